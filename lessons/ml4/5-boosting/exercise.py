import numpy as np

from models.trees import staircase
from tinkerbook import Axis, Exercise, Line, Plot, Points, read_csv

exercise = Exercise()
best_threshold = exercise.given_from("ml4/trees-for-numbers", "best_threshold")

FOUR = {"x": [1, 2, 3, 4], "y": [2, 4, 10, 16]}


def rows(rng):
    x = np.append(rng.integers(-5, 6, rng.integer(0, 6)), [2, -1])
    y = rng.normal(10, 20, len(x)).round(2) * rng.choice([1, 1, 1e-3, 1e4])
    return {"x": x, "y": y.round(6)}


@exercise.solution
def stump(x, y):
    """Return the best stump's prediction for each row, as floats.

    Split at best_threshold(x, y). Each row gets the mean of y on
    its own side. x is in any order, and is not constant.
    """
    left = x <= best_threshold(x, y)
    return np.where(left, y[left].mean(), y[~left].mean())


stump.case("two and two", **FOUR)
stump.case("out of order", x=[3, 1, 2], y=[9, 1, 2])
stump.case("whole numbers", x=[1, 2, 3], y=np.array([1, 2, 9]))
stump.case("tiny x, and zeros", x=[1e-10, 2e-10, 3e-10, 4e-10], y=[0, 0, 3, 20])
stump.generate(rows, count=12)
stump.hint("`np.where(left, a, b)` gives `a` where `left` is true, and `b` elsewhere.")


@stump.mistake("Those are the two leaves' values. Return a prediction for each row.")
def _(right, x):
    return right[[x.argmin(), x.argmax()]]


@stump.mistake("The sides are swapped. Each row gets the mean of its own side.")
def _(right):
    return right.min() + right.max() - right


stump.mistake(
    "The fractions are lost. `np.zeros_like(y)` holds whole numbers if `y` does.",
    lambda right, y: right.astype(y.dtype),
)


@exercise.solution
def boost(x, y, rate, rounds):
    """Return the prediction for each row, after that many rounds.

    Start every row at the mean of y. In each round, fit a stump to
    the residuals, and add rate times its predictions. rounds may
    be 0.
    """
    predicted = np.full(len(y), y.mean())
    for _ in range(rounds):
        predicted = predicted + rate * stump(x, y - predicted)
    return predicted


boost.case("no rounds", **FOUR, rate=0.5, rounds=0)
boost.case("one full step", **FOUR, rate=1, rounds=1)
boost.case("one half step", **FOUR, rate=0.5, rounds=1)
boost.case("two half steps", **FOUR, rate=0.5, rounds=2)
boost.case("whole numbers", x=[1, 2, 3], y=np.array([1, 2, 8]), rate=0.5, rounds=0)
boost.case("tiny targets", x=[1, 2, 3], y=[2e-9, 2e-9, 9e-9], rate=0.5, rounds=2)
boost.case("many small steps", **FOUR, rate=0.01, rounds=30)
boost.hint("`np.full(len(y), y.mean())` is the prediction before any round.")
boost.hint("Inside the loop, the residuals are `y - predicted`. Pass them to `stump` as its `y`.")


@boost.generate(count=10)
def _(rng):
    return {**rows(rng), "rate": rng.choice([0.1, 0.3, 0.75, 1]), "rounds": rng.integer(0, 6)}


boost.mistake(
    "`rate` is left out. Multiply each stump by it.", lambda x, y, rounds: boost(x, y, 1, rounds)
)
boost.mistake(
    "The residuals never change. Work them out again in each round.",
    lambda x, y, rate, rounds: y.mean() + rounds * rate * stump(x, y - y.mean()),
)
boost.mistake(
    "Each stump is fitted to `y`. Fit it to the residuals, `y - predicted`.",
    lambda x, y, rate, rounds: y.mean() + rounds * rate * stump(x, y),
)
boost.mistake(
    "The mean loses its fraction. `np.full_like(y, …)` holds whole numbers if `y` does.",
    lambda right, y: right.astype(y.dtype),
)
boost.mistake(
    "The predictions start at 0. Start them at the mean of `y`.",
    lambda right, y, rate, rounds: right - y.mean() * (1 - rate) ** rounds,
)


@boost.picture
def _(yours):
    day = read_csv("bikes.csv")
    x, y = day.numbers("hour"), day.numbers("bikes")
    early, later = yours(x, y, 0.5, 1), yours(x, y, 0.5, 6)
    plot = Plot(
        Points(x, y, color="blue", small=True),
        Line(*staircase(x, early), color="grey", name="1 round"),
        Line(*staircase(x, later), color="purple", name="6 rounds"),
        x=Axis("hour"),
        y=Axis("bikes"),
        title="Your model, with a learning rate of 0.5",
        aspect=2,
        alt=f"After 6 rounds, your model's MSE is {np.mean((y - later) ** 2):.1f}.",
    )
    return [plot]


@exercise.solution(indices=True)
def best_round(stages, y):
    """Return the number of rounds with the least MSE against y.

    stages[k] holds the predictions for the validation rows after k
    rounds, from k = 0. If several tie, return the smallest k.
    """
    return np.argmin(((stages - y) ** 2).mean(axis=1))


best_round.case("down, then up", stages=[[0, 0], [2, 3], [5, 9]], y=[2, 4])
best_round.case("a second, lower dip", stages=[[5], [3], [4], [1], [2]], y=[0])
best_round.case("a tie", stages=[[3, 3], [1, 2], [2, 1]], y=[1, 1])
best_round.case("one large miss", stages=[[0, 5], [3, 3]], y=[0, 0])
best_round.case("tiny errors", stages=[[3e-9], [1e-9]], y=[0])
best_round.case("huge errors that nearly tie", stages=[[1000001], [1000000]], y=[0])
best_round.hint("`((stages - y) ** 2).mean(axis=1)` has an MSE for each round. Use `np.argmin`.")


@best_round.generate
def _(rng):
    rounds, size, unit = rng.integer(1, 8), rng.integer(1, 5), rng.choice([1, 0.25, 4096.0])
    stages, y = rng.integers(-9, 10, (rounds, size)), rng.integers(-9, 10, size)
    return {"stages": stages * unit, "y": y * unit}


best_round.mistake("Row 0 is the model after 0 rounds, so do not add 1.", lambda right: right + 1)
best_round.mistake(
    "That is the least error. Return the round at which it occurs.",
    lambda right, stages, y: ((stages[right] - y) ** 2).mean(),
)
best_round.mistake(
    "That uses absolute errors. Square them.",
    lambda stages, y: np.abs(stages - y).mean(axis=1).argmin(),
)
