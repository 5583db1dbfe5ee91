import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points, read_csv

exercise = Exercise()


def targets(rng, rows):
    unit = rng.choice([1, 1, 0.37, 1e-3, 1e4])
    return (rng.integers(-20, 60, rows) * unit).round(6)


@exercise.solution
def leaf_value(y):
    """Return the one prediction with the least squared error on y.

    y is not empty.
    """
    return y.mean()


leaf_value.case("three plants", y=[2, 4, 12])
leaf_value.case("one plant", y=[7])
leaf_value.generate(lambda rng: {"y": targets(rng, rng.integer(1, 9))})
leaf_value.hint("Which single number is the baseline for the mean squared error?")
leaf_value.mistake(
    "The median has the least absolute error. For squared error, use the mean.",
    lambda y: np.median(y),
)


@exercise.solution
def variance_gain(y, left):
    """Return how far a split lowers the variance of y.

    left has a boolean for each row: True if it goes left. Neither
    side is empty. A variance divides by n, not by n - 1.
    """
    share = left.mean()
    after = share * y[left].var() + (1 - share) * y[~left].var()
    return y.var() - after


variance_gain.case("two and two", y=[2, 4, 10, 12], left=[True, True, False, False])
variance_gain.case("one and three", y=[2, 4, 10, 12], left=[True, False, False, False])
variance_gain.case("equal means", y=[1, 5, 2, 4], left=[True, True, False, False])
variance_gain.case("a side of zeros", y=[0, 0, 3, 5], left=[True, True, False, False])
variance_gain.hint("It is the Gini gain, with `y.var()` in place of the impurity.")
variance_gain.hint("Weight `y[left].var()` by `left.mean()`, and the other side by the rest.")


@variance_gain.generate
def _(rng):
    rows = rng.integer(2, 10)
    return {"y": targets(rng, rows), "left": rng.permutation(rows) < rng.integer(1, rows)}


variance_gain.mistake(
    "The two sides count equally here. Weight each by its share of the rows.",
    lambda y, left: y.var() - (y[left].var() + y[~left].var()) / 2,
)
variance_gain.mistake(
    "That is the variance after the split. Subtract it from the variance before.",
    lambda right, y: y.var() - right,
)
variance_gain.mistake(
    "That is the fall in the total squared error. Divide by the number of rows.",
    lambda right, y: right * len(y),
)
variance_gain.mistake(
    "That uses standard deviations. Use their squares, the variances.",
    lambda y, left: y.std() - left.mean() * y[left].std() - (~left).mean() * y[~left].std(),
)


@exercise.given
def best_threshold(x, y):
    """The threshold with the most gain. x must vary.

    x is one feature's values, and y has a target for each.
    """
    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    errors = np.array(
        [sum(y[side].var() * side.sum() for side in (x <= t, x > t)) for t in thresholds]
    )
    return thresholds[np.argmax(errors <= errors.min() * (1 + 1e-9))]


@exercise.solution
def tree_predict(x, y, new, depth):
    """Return a regression tree's prediction for the number `new`.

    Up to `depth` times, split the rows at best_threshold, and keep
    the side that `new` is on. A value <= the threshold goes left.
    Stop early if the rows that are kept all have the same x.
    """
    for _ in range(depth):
        if x.min() == x.max():
            break
        threshold = best_threshold(x, y)
        keep = x <= threshold if new <= threshold else x > threshold
        x, y = x[keep], y[keep]
    return leaf_value(y)


FOUR = {"x": [1, 2, 3, 4], "y": [2, 4, 10, 12]}
tree_predict.case("no splits", **FOUR, new=1, depth=0)
tree_predict.case("a stump", **FOUR, new=1, depth=1)
tree_predict.case("far beyond the data", **FOUR, new=100, depth=2)
tree_predict.case("on the threshold", **FOUR, new=2.5, depth=1)
tree_predict.case("nothing left to split", x=[1, 1, 2], y=[3, 5, 9], new=0, depth=4)
tree_predict.case("tiny values of x", x=[1e-10, 3e-10], y=[2, 8], new=3e-10, depth=1)
tree_predict.hint("You need only one path of the tree, so a `for` loop is enough.")
tree_predict.hint("Make a mask `keep` for the side of `new`. Then set `x, y = x[keep], y[keep]`.")


@tree_predict.generate
def _(rng):
    rows = rng.integer(1, 10)
    return {
        "x": rng.integers(-5, 6, rows),
        "y": targets(rng, rows),
        "new": rng.integer(-14, 15) / 2,
        "depth": rng.integer(0, 5),
    }


tree_predict.mistake(
    "That makes only one split. Repeat it on the rows that you keep, up to `depth` times.",
    lambda x, y, new, depth: tree_predict(x, y, new, min(depth, 1)),
)
tree_predict.mistake(
    "That makes one split too many. A depth of 0 has no splits.",
    lambda x, y, new, depth: tree_predict(x, y, new, depth + 1),
)
tree_predict.mistake(
    "A value that equals the threshold goes left: use `<=`.",
    lambda x, y, new, depth: tree_predict(x, y, new + 1e-9, depth),
)


@tree_predict.picture
def _(yours):
    plants = read_csv("plants.csv")
    x, y = plants.numbers("day")[1::2], plants.numbers("height")[1::2]
    days = np.arange(2, 31, 2)
    heights = [float(yours(x, y, day, 2)) for day in days]
    plot = Plot(
        Line(np.add.outer(days, [-1, 1]).ravel(), np.repeat(heights, 2), color="purple"),
        Points(x, y, color="blue"),
        x=Axis("day", 0, 31),
        y=Axis("height in cm", 0, 110),
        title="Your tree of depth 2, on half of the plants",
        aspect=2,
        alt=f"Your tree predicts {heights[9]:.1f} cm on day 20, and {heights[-1]:.1f} on day 30.",
    )
    return [plot]
