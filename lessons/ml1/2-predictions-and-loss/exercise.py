import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot

exercise = Exercise()

KM = np.array([2.0, 3, 5, 7, 8])
FARE = np.array([3, 6.5, 6, 10.5, 9])


def numbers(rng, size):
    return (rng.integers(-20, 21, size) * rng.choice([1, 1, 0.1, 50, 1e-6])).round(6)


def line(rng):
    return {"w": round(rng.number(-3, 3), 1), "b": rng.integer(-9, 10) * rng.choice([1, 0.25])}


@exercise.solution
def predict(x, w, b):
    """Return the line's prediction for each number in the array x."""
    return w * x + b


predict.case("three rides", x=[0, 2, 10], w=0.5, b=4)
predict.case("a flat line", x=[1, 5], w=0, b=7)
predict.case("whole numbers in x", x=np.array([3, 1, 3]), w=0.5, b=-0.25)
predict.hint(r"$\hat y = wx + b$. Python needs a `*` to multiply.")
predict.generate(lambda rng: {"x": numbers(rng, rng.integer(1, 7)), **line(rng)})

predict.mistake("The intercept is missing. Add `b` to every prediction.", lambda x, w: w * x)
predict.mistake(
    "`w` and `b` have changed places. It is `w` that multiplies `x`.", lambda x, w, b: b * x + w
)


@exercise.solution
def mse(y, predicted):
    """Return the mean squared error: a single number."""
    return np.mean((y - predicted) ** 2)


mse.case("misses of 1, 0 and 5", y=[4, 2, 9], predicted=[3, 2, 4])
mse.case("misses that cancel", y=[5, 5], predicted=[2, 8])
mse.case("a perfect fit", y=[1, 2, 3], predicted=[1, 2, 3])
mse.case("the same miss twice", y=[3, 3, 5], predicted=[1, 1, 5])
mse.hint("`y - predicted` is an array of all the residuals.")
mse.hint("Put that in brackets, square it with `** 2`, and take `np.mean` of the result.")


@mse.generate
def _(rng):
    y, predicted = numbers(rng, (2, rng.integer(1, 8)))
    return {"y": y, "predicted": predicted}


mse.mistake(
    "That is the total of the squares. Take their mean.",
    lambda y, predicted: np.sum((y - predicted) ** 2),
)
mse.mistake(
    "You averaged and then squared, so the misses cancelled. Square first.",
    lambda y, predicted: np.mean(y - predicted) ** 2,
)
mse.mistake(
    "Only `predicted` was squared. Put the subtraction in brackets.",
    lambda y, predicted: np.mean(y - predicted**2),
)
mse.mistake(
    "That is the mean size of the misses. This loss squares them.",
    lambda y, predicted: np.mean(np.abs(y - predicted)),
)
mse.mistake(
    "Those are the squares, one for each row. Return their mean.",
    lambda y, predicted: (y - predicted) ** 2,
)


@exercise.solution
def line_loss(x, y, w, b):
    """Return the MSE of the line with weight w and intercept b."""
    return mse(y, predict(x, w, b))


line_loss.case("two points", x=[1, 3], y=[4, 4], w=2, b=1)
line_loss.case("a line through both", x=[0, 2], y=[1, 7], w=3, b=1)
line_loss.case("a flat line at 0", x=[1, 3], y=[4, 2], w=0, b=0)
line_loss.hint("Call your two functions: one makes the predictions, and the other scores them.")


@line_loss.generate
def _(rng):
    x, y = numbers(rng, (2, rng.integer(1, 8)))
    return {"x": x, "y": y, **line(rng)}


line_loss.mistake(
    "You compared the predictions with `x`. They are guesses at `y`.",
    lambda x, w, b: mse(x, predict(x, w, b)),
)


@line_loss.picture
def _(yours):
    weights = np.linspace(0, 2, 41)
    plot = Plot(
        Line(weights, [yours(KM, FARE, w, 2) for w in weights], color="red"),
        x=Axis("weight w", 0, 2),
        y=Axis("MSE", 0),
        title="Your loss on the five rides, for 41 lines with b = 2",
    )
    return [plot]
