import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Seeded

exercise = Exercise()

FOUR = {"p": [0.9, 0.6, 0.4, 0.2], "y": [1, 0, 1, 0]}
UNSORTED = {"p": [0.3, 0.8, 0.1, 0.7, 0.5], "y": [1, 1, 0, 0, 0]}
TIED = {"p": [0.5, 0.5, 0.2], "y": [1, 0, 0]}


def both_classes(rng):
    rows = rng.integer(2, 9)
    y = (rng.permutation(rows) < rng.integer(1, rows)).astype(int)
    levels = rng.choice([4, 10, 100])
    return {"p": rng.integers(0, levels + 1, rows) / levels, "y": y}


@exercise.solution
def roc_points(p, y):
    """Return two arrays: the false and the true positive rates.

    Both start with 0, for flagging nothing. Then each distinct
    value in p is the threshold, from highest to lowest.
    y has at least one 0 and one 1.
    """
    false_rates, true_rates = [0.0], [0.0]
    for threshold in np.unique(p)[::-1]:
        flagged = p >= threshold
        false_rates.append(flagged[y == 0].mean())
        true_rates.append(flagged[y == 1].mean())
    return np.array(false_rates), np.array(true_rates)


roc_points.case("four payments", **FOUR)
roc_points.case("not in order", **UNSORTED)
roc_points.case("a tie", **TIED)
roc_points.case("nearly a tie", p=[0.5, 0.500000000001], y=[1, 0])
roc_points.generate(both_classes)
roc_points.hint("`np.unique(p)[::-1]` gives the distinct values, from highest to lowest.")
roc_points.hint(
    "With `flagged = p >= threshold`, the true positive rate is `flagged[y == 1].mean()`."
)


@roc_points.picture
def _(yours):
    y = np.arange(40) % 2
    noise = Seeded(3).normal(0, 1, 40)
    curves = [
        Line(*yours(1 / (1 + np.exp(-noise - gap * y)), y), color=color, name=name)
        for gap, color, name in [(2.5, "green", "a strong model"), (0.8, "purple", "a weak one")]
    ]
    plot = Plot(
        Line([0, 1], [0, 1], color="grey", dotted=True),
        *curves,
        x=Axis("false positive rate", -0.05, 1.05),
        y=Axis("true positive rate", -0.05, 1.05),
        alt="Your ROC curves for two models. The strong one should pass nearer the top left.",
    )
    return [plot]


def rates(p, y, thresholds):
    flagged = p >= np.asarray(thresholds)[:, None]
    return flagged[:, y == 0].mean(axis=1), flagged[:, y == 1].mean(axis=1)


roc_points.mistake("Return the false positive rates first.", lambda right: right[::-1])
roc_points.mistake(
    "The first point is missing. Start both arrays with 0.",
    lambda right: (right[0][1:], right[1][1:]),
)
roc_points.mistake(
    "The thresholds must run from highest to lowest.",
    lambda p, y: rates(p, y, [np.inf, *np.unique(p)]),
)
roc_points.mistake(
    "Equal probabilities make one threshold, and so one point. Use `np.unique`.",
    lambda p, y: rates(p, y, [np.inf, *np.sort(p)[::-1]]),
)
roc_points.mistake(
    "An example exactly at the threshold is flagged. Compare with `>=`.",
    lambda right: (np.append(0, right[0][:-1]), np.append(0, right[1][:-1])),
)
roc_points.mistake(
    "Divide each count by the size of its own class, not by all the examples.",
    lambda right, y: (right[0] * (1 - y.mean()), right[1] * y.mean()),
)


@exercise.solution
def auc(p, y):
    """Return the share of (positive, negative) pairs in which the
    positive example has the higher p. A tie counts as half.

    y has at least one 0 and one 1.
    """
    leads = p[y == 1][:, None] - p[y == 0]
    return np.mean(leads > 0) + np.mean(leads == 0) / 2


auc.case("four payments", **FOUR)
auc.case("not in order", **UNSORTED)
auc.case("a tie", **TIED)
auc.case("the wrong order, narrowly", p=[0.5, 0.500001], y=[1, 0])
auc.case("the right order, by a hair", p=[0.500000000001, 0.5], y=[1, 0])
auc.generate(both_classes)
auc.hint("Two loops will do: one over `p[y == 1]`, and one over `p[y == 0]` inside it.")
auc.mistake("That is the share of pairs in the wrong order.", lambda right: 1 - right)
auc.mistake(
    "A tie counts as half of a pair. You count it as nothing.",
    lambda p, y: np.mean(p[y == 1][:, None] > p[y == 0]),
)
auc.mistake(
    "A tie counts as half of a pair. You count it in full.",
    lambda p, y: np.mean(p[y == 1][:, None] >= p[y == 0]),
)
auc.mistake(
    "That is a count. Divide by the number of pairs.",
    lambda right, y: right * y.sum() * (1 - y).sum(),
)


@exercise.solution
def cheapest_threshold(p, y, thresholds, fp_cost, fn_cost):
    """Return the one of thresholds with the lowest total cost.

    Each false positive costs fp_cost, and each false negative
    costs fn_cost. thresholds is in rising order. If several are
    equally cheap, return the lowest of them.
    """
    flagged = p >= thresholds[:, None]
    false_positives = (flagged & (y == 0)).sum(axis=1)
    false_negatives = (~flagged & (y == 1)).sum(axis=1)
    costs = fp_cost * false_positives + fn_cost * false_negatives
    return thresholds[np.argmin(costs)]


THREE = [0.3, 0.5, 0.7]
cheapest_threshold.case("costly misses", **FOUR, thresholds=THREE, fp_cost=1, fn_cost=5)
cheapest_threshold.case("costly false alarms", **FOUR, thresholds=THREE, fp_cost=5, fn_cost=1)
cheapest_threshold.case("equally cheap", **FOUR, thresholds=THREE, fp_cost=2, fn_cost=2)
cheapest_threshold.case("on a threshold", **FOUR, thresholds=[0.2, 0.4], fp_cost=1, fn_cost=5)
cheapest_threshold.case("thirds", **FOUR, thresholds=[1 / 3, 2 / 3], fp_cost=2, fn_cost=1)
cheapest_threshold.case(
    "classes of unequal size", **UNSORTED, thresholds=[0.2, 0.75], fp_cost=3, fn_cost=5
)
cheapest_threshold.case(
    "a hair below a threshold",
    p=[0.499999999999, 0.9],
    y=[0, 1],
    thresholds=[0.5, 0.7],
    fp_cost=1,
    fn_cost=1,
)
cheapest_threshold.case("huge costs", **FOUR, thresholds=THREE, fp_cost=3e12 + 1, fn_cost=3e12)
cheapest_threshold.case("tiny costs", **FOUR, thresholds=THREE, fp_cost=2e-12, fn_cost=1e-12)
cheapest_threshold.hint(
    "Make a list with each threshold's cost. `np.argmin` finds its first lowest."
)


@cheapest_threshold.generate
def _(rng):
    unit = rng.choice([1, 1, 0.25, 100_000])
    return {
        **both_classes(rng),
        "thresholds": np.sort(rng.permutation(11)[: rng.integer(2, 7)]) / 10,
        "fp_cost": rng.integer(1, 6) * unit,
        "fn_cost": rng.integer(1, 6) * unit,
    }


cheapest_threshold.mistake(
    "The two prices are swapped. A false positive is a flagged example with the label 0.",
    lambda p, y, thresholds, fp_cost, fn_cost: cheapest_threshold(
        p, y, thresholds, fn_cost, fp_cost
    ),
)
cheapest_threshold.mistake(
    "Of equally cheap thresholds, return the lowest.",
    lambda p, y, thresholds, fp_cost, fn_cost: cheapest_threshold(
        p, y, thresholds[::-1], fp_cost, fn_cost
    ),
)
cheapest_threshold.mistake(
    "An example exactly at the threshold is flagged. Compare with `>=`.",
    lambda p, y, thresholds, fp_cost, fn_cost: cheapest_threshold(
        p - 1e-9, y, thresholds, fp_cost, fn_cost
    ),
)
cheapest_threshold.mistake(
    "That is the threshold's position in the array. Return the threshold itself.",
    lambda right, thresholds: np.searchsorted(thresholds, right),
)
cheapest_threshold.mistake(
    "That is the rule from the lesson. Here, count the mistakes at each of `thresholds`.",
    lambda fp_cost, fn_cost: fp_cost / (fp_cost + fn_cost),
)
