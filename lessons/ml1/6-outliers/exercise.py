import numpy as np

from tinkerbook import Axis, Boundary, Exercise, Plot, Points

exercise = Exercise()

MISSES = {"y": [6, 4, 15], "predicted": [5, 5, 5]}
FLAT_LINE = {"w": 0, "b": 5, "x": [1, 2, 3], "y": [6, 4, 15]}
DELTAS = [0.5, 1.5, 2, 4]


def predictions(rng):
    n = rng.integer(1, 8)
    return {"y": rng.integers(-6, 7, n), "predicted": rng.uniform(-3, 3, n).round(1)}


def scaled_predictions(rng):
    """Whole numbers, or fractions, or very small or large numbers, with a delta to match."""
    scale = rng.choice([1, 1, 0.25, 1e-5, 10_000])
    y, predicted = (rng.integers(-4, 5, (2, rng.integer(2, 8))) * scale).round(5)
    return {"y": y, "predicted": predicted, "delta": round(rng.integer(1, 4) * scale, 5)}


def line_and_rows(rng):
    # Halves and quarters are exact, so rounding cannot change a residual's sign.
    n = rng.integer(1, 8)
    line = {"w": rng.integer(-4, 5) / 2, "b": rng.integer(-6, 7) / 2}
    return {**line, "x": rng.integers(-6, 7, n) / 2, "y": rng.integers(-6, 7, n)}


def whole_line_and_rows(rng):
    x, y = rng.integers(-4, 5, (2, rng.integer(2, 8)))
    return {"w": rng.integer(-2, 3), "b": rng.integer(-3, 4), "x": x, "y": y}


def from_pulls(pull, x):
    return -np.mean(pull * x), -np.mean(pull)


@exercise.solution
def absolute_loss(y, predicted):
    """Return the mean absolute error."""
    return np.mean(np.abs(y - predicted))


absolute_loss.case("misses of 1, -1 and 10", **MISSES)
absolute_loss.case("an exact prediction", y=[2.5, 0], predicted=[2.5, 3])
absolute_loss.case("tiny misses", y=[2e-7, 0], predicted=[0, 5e-7])
absolute_loss.case("large misses", y=[300_000, 0], predicted=[0, 50_000])
absolute_loss.generate(predictions)
absolute_loss.hint("`np.abs` drops the sign of every residual at once. Then take the mean.")

absolute_loss.mistake(
    "Misses above and below are cancelling. Take `np.abs` before the mean.",
    lambda y, predicted: abs(np.mean(y - predicted)),
)
absolute_loss.mistake("That is the sum. Take the mean.", lambda right, y: right * len(y))


@exercise.solution
def huber_loss(y, predicted, delta):
    """Return the mean of the rows' Huber losses, for delta > 0."""
    size = np.abs(y - predicted)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * (size - delta / 2)))


huber_loss.case("a small miss", y=[6], predicted=[5], delta=2)
huber_loss.case("a large miss, below the line", y=[0], predicted=[10], delta=3)
huber_loss.case("the worked example", **MISSES, delta=2)
huber_loss.generate(lambda rng: {**predictions(rng), "delta": rng.choice(DELTAS)})
huber_loss.generate(scaled_predictions)
huber_loss.hint("Work out both pieces for every row, from `size = np.abs(y - predicted)`.")
huber_loss.hint("`np.where(size <= delta, small, large)` chooses between them row by row.")


@huber_loss.mistake("Large negative residuals are being squared. Compare |r| with `delta`, not r.")
def _(y, predicted, delta):
    r = y - predicted
    return np.mean(np.where(r <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2)))


@huber_loss.mistake("The squared piece needs its half: ½r².")
def _(y, predicted, delta):
    size = np.abs(y - predicted)
    return np.mean(np.where(size <= delta, size**2, delta * (size - delta / 2)))


@huber_loss.mistake("The two pieces do not meet. The straight one is δ(|r| − ½δ).")
def _(y, predicted, delta):
    size = np.abs(y - predicted)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * size))


@exercise.solution
def absolute_gradient(x, y, w, b):
    """Return (dw, db) for the mean absolute error of w * x + b.

    A row whose residual is exactly 0 has a pull of 0.
    """
    pull = np.sign(y - (w * x + b))
    return -np.mean(pull * x), -np.mean(pull)


absolute_gradient.case("two above, one below", **FLAT_LINE)
absolute_gradient.case("a point on the line", w=2, b=1, x=[3], y=[7])
absolute_gradient.case("tiny misses", w=0, b=0, x=[1, 2, 4], y=[1e-7, -1e-7, 3e-7])
absolute_gradient.case("a hair off the line", w=0, b=0, x=[3], y=[1e-13])
absolute_gradient.generate(line_and_rows)
absolute_gradient.hint("`np.sign(r)` is +1, −1 or 0 for each residual: those are the pulls.")

absolute_gradient.mistake(
    "The signs are reversed. With r = y − ŷ, both begin with a minus.",
    lambda x, y, w, b: from_pulls(-np.sign(y - (w * x + b)), x),
)
absolute_gradient.mistake(
    "|r| is the loss. The pull is its slope, which is the sign of r.",
    lambda x, y, w, b: from_pulls(np.abs(y - (w * x + b)), x),
)
absolute_gradient.mistake(
    "The factor of 2 came from squaring. This loss has none.",
    lambda x, y, w, b: from_pulls(2 * np.sign(y - (w * x + b)), x),
)


@exercise.solution
def huber_gradient(x, y, w, b, delta):
    """Return (dw, db) for the mean Huber loss of w * x + b.

    delta is above 0.
    """
    pull = np.clip(y - (w * x + b), -delta, delta)
    return -np.mean(pull * x), -np.mean(pull)


huber_gradient.case("the worked example's residuals", **FLAT_LINE, delta=2)
huber_gradient.case("far below the line", w=1, b=0, x=[4], y=[-20], delta=3)
huber_gradient.generate(lambda rng: {**line_and_rows(rng), "delta": rng.choice(DELTAS)})
huber_gradient.generate(lambda rng: {**whole_line_and_rows(rng), "delta": 1.5}, count=5)
huber_gradient.hint("`np.clip(r, -delta, delta)` caps each residual on both sides.")

huber_gradient.mistake(
    "Only the upward pulls are capped. Cap them at `-delta` too.",
    lambda x, y, w, b, delta: from_pulls(np.minimum(y - (w * x + b), delta), x),
)
huber_gradient.mistake(
    "The signs are reversed. With r = y − ŷ, both begin with a minus.",
    lambda x, y, w, b, delta: from_pulls(-np.clip(y - (w * x + b), -delta, delta), x),
)


@huber_gradient.picture
def _(yours):
    x, y = np.arange(-3.0, 4), np.array([2.2, 2.7, 4.3, 4.8, 6.2, 6.9, -6])
    lines = []
    for delta, color in [(100, "grey"), (1, "purple")]:
        line = np.zeros(2)
        for _ in range(150):
            line = line - 0.3 * np.array(yours(x, y, *line, delta))
        look = {"color": color, "dashed": delta > 1, "name": f"δ = {delta}"}
        lines.append(Boundary((line[0], -1), line[1], **look))
    return [
        Plot(
            *lines,
            Points(x, y, color="blue"),
            x=Axis("x", -3.5, 3.5),
            y=Axis("y", -7, 10),
            title="Descent with your gradient",
            alt="Six points on a line, an outlier, and the lines that your gradient leads to.",
        )
    ]
