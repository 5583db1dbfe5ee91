import numpy as np

from tinkerbook import Axis, Bars, Exercise, Plot

exercise = Exercise()


def labels(rng, rows):
    return (rng.uniform(0, 1, rows) < rng.choice([0.3, 0.5, 0.7])).astype(int)


@exercise.solution
def gini(y):
    """Return the Gini impurity of the labels y, each 0 or 1.

    If y is empty, return 0.
    """
    if len(y) == 0:
        return 0.0
    p = y.mean()
    return 2 * p * (1 - p)


gini.case("half and half", y=[0, 1, 1, 0])
gini.case("one in five", y=[0, 0, 1, 0, 0])
gini.case("pure", y=[1, 1, 1])
gini.case("empty", y=np.zeros(0, dtype=int))
gini.generate(lambda rng: {"y": labels(rng, rng.integer(1, 14))})
gini.hint("The mean of labels that are 0 or 1 is $p$, the share of class 1.")
gini.hint("Test `len(y) == 0` first, since an empty array has no mean.")
gini.mistake("The 2 is missing: the impurity is 2p(1 − p).", lambda right: right / 2)
gini.mistake(
    "That is the chance that two labels agree. The impurity is the chance that they differ.",
    lambda right, y: 1 - right if len(y) else 0,
)
gini.mistake(
    "An empty array has no mean. Return 0 for it, before you work out p.",
    lambda right, y: right if len(y) else np.nan,
)


@exercise.solution
def gain(y, left):
    """Return how far a split lowers the Gini impurity of y.

    left has a boolean for each label: True if its row goes left.
    y is not empty, but one side may be.
    """
    share = left.mean()
    after = share * gini(y[left]) + (1 - share) * gini(y[~left])
    return gini(y) - after


gain.case("two pure sides", y=[0, 0, 1, 1], left=[True, True, False, False])
gain.case("unequal sides", y=[0, 0, 1, 1], left=[True, False, False, False])
gain.case("the same mix on each side", y=[0, 1, 0, 1], left=[True, True, False, False])
gain.case("all go left", y=[0, 1, 1], left=[True, True, True])
gain.hint("`y[left]` holds the labels on the left, and `y[~left]` those on the right.")
gain.hint("`left.mean()` is the left side's share of the rows.")


@gain.generate
def _(rng):
    rows = rng.integer(1, 12)
    return {"y": labels(rng, rows), "left": labels(rng, rows) == 1}


gain.mistake(
    "The two sides count equally here. Weight each by its share of the rows.",
    lambda y, left: gini(y) - (gini(y[left]) + gini(y[~left])) / 2,
)
gain.mistake(
    "The weights are missing. Multiply each side's impurity by its share of the rows.",
    lambda y, left: gini(y) - gini(y[left]) - gini(y[~left]),
)
gain.mistake(
    "That is the impurity after the split. Subtract it from the impurity before.",
    lambda right, y: gini(y) - right,
)
gain.mistake("The sign is reversed: the gain is before minus after.", lambda right: -right)


@gain.picture
def _(yours):
    minutes, good = np.arange(20, 50, 2), np.repeat([0, 1, 0], [6, 4, 5])
    thresholds = minutes[1:] - 1
    theirs = [float(yours(good, minutes <= t)) for t in thresholds]
    right = [gain(good, minutes <= t) for t in thresholds]
    plot = Plot(
        Bars(right, at=thresholds, width=1.6, color="grey", faint=True, name="the right gain"),
        Bars(theirs, at=thresholds, width=0.7, color="purple", name="your gain"),
        x=Axis("threshold, in minutes"),
        y=Axis("gain"),
        aspect=2.4,
        alt=f"For the cakes, your gain is largest at {thresholds[np.argmax(theirs)]} minutes.",
    )
    return [plot]


@exercise.solution
def best_threshold(x, y):
    """Return the t for which the split x <= t has the largest gain.

    Try each t halfway between two neighbouring, different values
    of x. If several tie, return any one of them. x is in any
    order and may have repeats, and is not constant.
    """
    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    return max(thresholds, key=lambda t: gain(y, x <= t))


def halfway(x):
    values = np.unique(x)
    return (values[:-1] + values[1:]) / 2


@best_threshold.judge
def _(result, x, y):
    if np.ndim(result) or not np.isclose(halfway(x), result, rtol=1e-9, atol=1e-14).any():
        return "That is not a number halfway between two neighbouring values of `x`."
    if gain(y, x <= result) < gain(y, x <= best_threshold(x, y)) - 1e-9:
        return "Another threshold has a larger gain."
    return None


best_threshold.case("a clean split", x=[1, 2, 4, 8], y=[0, 0, 1, 1])
best_threshold.case("out of order", x=[8, 1, 4, 2], y=[1, 0, 0, 0])
best_threshold.case("repeated values", x=[1, 1, 1, 3, 3], y=[0, 0, 1, 1, 1])
best_threshold.case("nothing to gain", x=[1, 2], y=[1, 1])
best_threshold.case("close together, far from 0", x=[1000001, 1000002, 1000004], y=[0, 1, 1])
best_threshold.case("a threshold of 0", x=[-1, 1, 3], y=[0, 1, 1])
best_threshold.hint("`np.unique(x)` gives the different values, in order.")
best_threshold.hint("`(values[:-1] + values[1:]) / 2` gives every threshold. Call `gain` for each.")


@best_threshold.generate
def _(rng):
    x = np.append(rng.integers(-9, 10, rng.integer(2, 9)), [-3, 4])
    unit = rng.choice([1, 1, 0.1, 1.3e-6, 1e5])
    return {"x": (x * unit).round(9), "y": labels(rng, len(x))}


best_threshold.mistake(
    "That is the largest gain. Return the threshold that gives it.",
    lambda right, x, y: gain(y, x <= right),
)
best_threshold.mistake(
    "That is a value of `x`. Put the threshold halfway to the next value.",
    lambda right, x: x[x <= right].max(),
)
best_threshold.mistake(
    "That split has the smallest gain. Look for the largest.",
    lambda x, y: min(halfway(x), key=lambda t: gain(y, x <= t)),
)
