import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot

exercise = Exercise()


@exercise.solution
def sigmoid(z):
    """Return 1 / (1 + exp(-z)) for each score in the array z.

    The scores are between -500 and 500.
    """
    return 1 / (1 + np.exp(-z))


sigmoid.case("a score of 0", z=[0])
sigmoid.case("opposite scores", z=[-2, 2])
sigmoid.case("far from the boundary", z=[-500, -15, 15, 500])
sigmoid.hint("`np.exp(-z)` works on a whole array. Put brackets round all of the denominator.")


@sigmoid.generate
def _(rng):
    return {"z": rng.integers(-9, 10, rng.integer(1, 7)) * rng.choice([1, 1, 0.37, 1e-4, 2.5, 50])}


@sigmoid.picture
def _(yours):
    z = np.linspace(-6, 6, 49)
    theirs = yours(z)
    likeness = "lies on" if np.allclose(theirs, sigmoid(z)) else "departs from"
    plot = Plot(
        Line(z, sigmoid(z), name="the sigmoid", color="grey", faint=True, width=7),
        Line(z, theirs, name="your function", color="purple"),
        x=Axis("score", -6, 6),
        y=Axis("probability", -0.2, 1.2, ticks=[0, 0.5, 1]),
        aspect=2.2,
        alt=f"Your curve {likeness} the sigmoid, which rises from 0 to 1.",
    )
    return [plot]


sigmoid.mistake("Your curve falls as the score rises. The exponent is `-z`.", lambda z: sigmoid(-z))
sigmoid.mistake(
    "The brackets are missing: divide 1 by all of `1 + np.exp(-z)`.", lambda z: 1 + np.exp(-z)
)


@exercise.solution
def probabilities(w, b, X):
    """Return the probability of class 1 for each row of X.

    w has a weight for each column, and b is one number.
    """
    return sigmoid(X @ w + b)


probabilities.case("6 and 8 hours", w=[0.5], b=-3, X=[[6], [8]])
probabilities.case("two features", w=[1, -2], b=1, X=[[1, 1], [3, 1], [0, 2]])
probabilities.hint("`X @ w + b` gives every row's score. You have already written `sigmoid`.")


@probabilities.generate
def _(rng):
    rows, columns = rng.integer(1, 7), rng.integer(1, 5)
    w_unit, x_unit = rng.choice([(1, 1), (0.31, 0.7), (0.25, 1), (1e-5, 2e4)])
    return {
        "w": (rng.integers(-3, 4, columns) * w_unit).round(6),
        "b": rng.choice([0, 2, round(rng.number(-3, 3), 2)]),
        "X": (rng.integers(-4, 5, (rows, columns)) * x_unit).round(6),
    }


probabilities.mistake(
    "Those are the scores. Put them through `sigmoid`.", lambda w, b, X: X @ w + b
)
probabilities.mistake("`b` is left out of the score.", lambda w, X: sigmoid(X @ w))
probabilities.mistake(
    "`b` is part of the score, so it goes inside the sigmoid.", lambda w, b, X: sigmoid(X @ w) + b
)
probabilities.mistake(
    "`X * w` keeps the features apart. `X @ w` adds them into one score for each row.",
    lambda w, b, X: sigmoid(X * w + b),
)


@exercise.solution
def accuracy(p, y):
    """Return the share of examples predicted correctly, 0 to 1.

    p holds probabilities of class 1, and y the labels, 0 or 1.
    Predict 1 where p is 0.5 or more. There is at least one example.
    """
    return np.mean((p >= 0.5) == y)


accuracy.case("three of four", p=[0.9, 0.2, 0.4, 0.1], y=[1, 0, 1, 0])
accuracy.case("exactly 0.5", p=[0.5, 0.5, 0.5], y=[1, 1, 0])
accuracy.case("only class 0", p=[0.499, 0.0], y=[0, 0])
accuracy.case("a hair below 0.5", p=[0.499999999999], y=[0])
accuracy.hint("`p >= 0.5` gives the predictions, and `True == 1`.")
accuracy.hint("The mean of an array of booleans is the share that are `True`.")


@accuracy.generate
def _(rng):
    rows = rng.integer(1, 10)
    return {"p": rng.integers(0, 21, rows) / 20, "y": rng.integers(0, 2, rows)}


accuracy.mistake(
    "That is a count. Divide by the number of examples.", lambda right, y: right * len(y)
)
accuracy.mistake("Return a share from 0 to 1, not a percentage.", lambda right: 100 * right)
accuracy.mistake("That is the share of wrong predictions.", lambda right: 1 - right)
accuracy.mistake(
    "A probability of exactly 0.5 predicts class 1. Compare with `>=`.",
    lambda p, y: np.mean((p > 0.5) == y),
)
accuracy.mistake(
    "Turn the probabilities into predictions before you compare them with the labels.",
    lambda p, y: np.mean(p == y),
)
accuracy.mistake(
    "That is the share predicted as class 1. Compare the predictions with `y`.",
    lambda p: np.mean(p >= 0.5),
)
