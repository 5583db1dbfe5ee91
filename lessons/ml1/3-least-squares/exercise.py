import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points, Seeded

exercise = Exercise()


def varied(rng, size):
    """Numbers that are all different, so that they have a spread."""
    return ((rng.permutation(30)[:size] - 10) * rng.choice([1, 1, 0.001, 0.1, 100])).round(3)


def points(rng):
    size = rng.integer(2, 8)
    return {"x": varied(rng, size), "y": varied(rng, size)}


def repeated_points(rng):
    """Whole numbers, with two rows at one x and one row given twice."""
    x = rng.permutation(9)[:3] - 3
    rows = rng.permutation(5)
    return {"x": x[[0, 0, 1, 1, 2]][rows], "y": rng.integers(-5, 9, 4)[[0, 1, 2, 2, 3]][rows]}


@exercise.solution
def slope(x, y):
    """Return the least squares slope. x is never constant."""
    dx = x - x.mean()
    dy = y - y.mean()
    return np.sum(dx * dy) / np.sum(dx**2)


slope.case("points on a line", x=[0, 1, 2], y=[1, 3, 5])
slope.case("the five pupils", x=[1, 2, 3, 4, 5], y=[4, 3, 7, 7, 9])
slope.case("a falling line", x=[2, 6], y=[5, 3])
slope.case("a flat line", x=[1, 2, 6], y=[4, 4, 4])
slope.case("tiny values of x", x=[1e-9, 2e-9, 4e-9], y=[1, 3, 4])
slope.generate(points)
slope.generate(repeated_points, count=5)
slope.hint("Centre both arrays first: `dx = x - x.mean()`, and likewise `dy`.")
slope.hint("`dx * dy` holds the products. Divide their sum by the sum of `dx ** 2`.")

slope.mistake(
    "That is the best line through (0, 0). Centre `x` and `y` first.",
    lambda x, y: np.sum(x * y) / np.sum(x**2),
)
slope.mistake(
    "You divided by the squares of the centred `y`. Use those of the centred `x`.",
    lambda x, y: slope(y, x),
)
slope.mistake(
    "The bottom of the fraction needs the centred `x` too.",
    lambda x, y: np.sum((x - x.mean()) * y) / np.sum(x**2),
)
slope.mistake(
    "You divided a sum by a mean. Use sums above and below, or means for both.",
    lambda right, x: len(x) * right,
)


@exercise.solution
def fit_line(x, y):
    """Return (w, b): the least squares slope and intercept.

    x is never constant.
    """
    w = slope(x, y)
    return w, y.mean() - w * x.mean()


fit_line.case("points on a line", x=[0, 1, 2], y=[1, 3, 5])
fit_line.case("the five pupils", x=[1, 2, 3, 4, 5], y=[4, 3, 7, 7, 9])
fit_line.case("a flat line", x=[1, 2, 6], y=[4, 4, 4])
fit_line.generate(points)
fit_line.generate(repeated_points, count=5)
fit_line.hint(r"Get $w$ from your `slope`. Then $b = \bar y - w \bar x$.")

fit_line.mistake(
    "The mean of `y` is the line's height at the mean of `x`. `b` is its height at 0.",
    lambda x, y: (slope(x, y), y.mean()),
)
fit_line.mistake(
    "Going back from the mean point to x = 0 takes height away: subtract.",
    lambda x, y: (slope(x, y), y.mean() + slope(x, y) * x.mean()),
)
fit_line.mistake(
    "The right numbers, the wrong way round. Return `w` first.", lambda right: right[::-1]
)


@fit_line.picture
def _(yours):
    rng, ends = Seeded(3), np.array([0, 6])
    x = rng.uniform(0.3, 5.7, 40)
    y = 1.4 * x + rng.normal(2, 1, 40)
    (w, b), (best_w, best_b) = yours(x, y), fit_line(x, y)
    plot = Plot(
        Points(x, y, color="blue", small=True),
        Line(ends, w * ends + b, color="purple", width=4, faint=True, name="your fit"),
        Line(ends, best_w * ends + best_b, color="green", dashed=True, name="least squares"),
        x=Axis("hours x", 0, 6),
        y=Axis("mark y", 0, 13),
        title="Your code on 40 made-up pupils",
    )
    return [plot]


@exercise.solution
def r_squared(y, predicted):
    """Return R squared. y is never constant."""
    mse = np.mean((y - predicted) ** 2)
    variance = np.mean((y - y.mean()) ** 2)
    return 1 - mse / variance


r_squared.case("a close fit", y=[1, 3, 5], predicted=[2, 3, 4])
r_squared.case("guessing the mean", y=[1, 3, 5], predicted=[3, 3, 3])
r_squared.case("worse than the mean", y=[1, 3, 5], predicted=[6, 4, 2])
r_squared.case("a perfect fit", y=[1, 3, 5], predicted=[1, 3, 5])
r_squared.case("repeated targets", y=[0, 0, 6], predicted=[1, 1, 2])
r_squared.case("tiny targets", y=[1e-9, 3e-9, 5e-9], predicted=[2e-9, 3e-9, 4e-9])
r_squared.hint("Work out two MSEs: one for `predicted`, and one for always guessing `y.mean()`.")
r_squared.hint("Divide the first by the second, and subtract the result from 1.")


@r_squared.generate
def _(rng):
    y = varied(rng, rng.integer(2, 8))
    return {"y": y, "predicted": (y + rng.normal(0, y.std(), len(y))).round(4)}


r_squared.mistake(
    "That is the share of the loss that remains. Subtract it from 1.", lambda right: 1 - right
)
r_squared.mistake(
    "You divided by the variance of the predictions. Use the variance of `y`.",
    lambda y, predicted: 1 - np.mean((y - predicted) ** 2) / predicted.var(),
)
r_squared.mistake(
    "You divided a sum by a mean. Use sums above and below, or means for both.",
    lambda y, predicted: 1 - np.sum((y - predicted) ** 2) / y.var(),
)
