import numpy as np

from tinkerbook import Axis, Bars, Exercise, Plot, read_csv

exercise = Exercise()

T, F = True, False
EIGHT = {
    "y": [T, T, F, F, T, T, T, F],
    "predicted": [T, T, T, F, T, F, F, F],
    "groups": [0, 0, 0, 0, 1, 1, 1, 1],
}


def people(rng):
    """Rows in which every group has both labels."""
    ids = (rng.permutation(9) - 1)[: rng.choice([1, 2, 2, 3, 3, 5])]
    extra = rng.integer(1, 8)
    groups = np.concatenate([ids, ids, ids[rng.integers(0, len(ids), extra)]])
    y = np.append(np.repeat([T, F], len(ids)), rng.uniform(0, 1, extra) < 0.6)
    order = rng.permutation(len(y))
    return {"y": y[order], "groups": groups[order]}


def decisions(rng):
    rows = people(rng)
    return {**rows, "predicted": rng.uniform(0, 1, len(rows["y"])) < 0.5}


def for_each_group(rates, y, predicted, groups):
    return {g: rates(y[groups == g], predicted[groups == g]) for g in set(groups.tolist())}


@exercise.solution
def rates_by_group(y, predicted, groups):
    """Return a dict from each group to a tuple of its three rates.

    They are (selection rate, recall, false positive rate), as
    fractions. Every group has both True and False in y.
    """
    rates = {}
    for group in np.unique(groups).tolist():
        truth, chosen = y[groups == group], predicted[groups == group]
        rates[group] = chosen.mean(), chosen[truth].mean(), chosen[~truth].mean()
    return rates


rates_by_group.case("two groups", **EIGHT)
rates_by_group.case("nobody is approved", y=[T, F], predicted=[F, F], groups=[7, 7])
rates_by_group.generate(decisions)
rates_by_group.hint("Loop over `np.unique(groups)`, and keep the rows where `groups == group`.")
rates_by_group.hint("Each rate is a mean of `predicted`: over all, over `y`, and over `~y`.")

rates_by_group.mistake(
    "The first rate is the share that is approved, so it comes from `predicted`, not `y`.",
    lambda y, predicted, groups: for_each_group(
        lambda t, p: (t.mean(), p[t].mean(), p[~t].mean()), y, predicted, groups
    ),
)
rates_by_group.mistake(
    "You divided by the whole group. Two of the rates count only its positives or negatives.",
    lambda y, predicted, groups: for_each_group(
        lambda t, p: (p.mean(), (p & t).mean(), (p & ~t).mean()), y, predicted, groups
    ),
)


@rates_by_group.picture
def _(yours):
    loans = read_csv("loans.csv")
    groups = (np.array(loans.text("group")) == "B").astype(int)
    rates = yours(loans.numbers("repays") == 1, loans.numbers("approved") == 1, groups)
    plot = Plot(
        Bars(rates[0], at=np.arange(3) - 0.2, width=0.36, color="blue", name="A", decimals=2),
        Bars(rates[1], at=np.arange(3) + 0.2, width=0.36, color="orange", name="B", decimals=2),
        title="The staff's past decisions, by your function",
        x=Axis("rate", names=["selection", "recall", "false positive"]),
        y=Axis("share", 0, 1.15),
        aspect=2,
        alt="Your three rates for each group, from the bank's file.",
    )
    return [plot]


@exercise.solution
def largest_gaps(y, predicted, groups):
    """Return three gaps, one for each rate of rates_by_group.

    A gap is the highest rate of any group minus the lowest.
    """
    return np.ptp(list(rates_by_group(y, predicted, groups).values()), axis=0)


largest_gaps.case("two groups", **EIGHT)
largest_gaps.case(
    "three groups", y=[T, F, T, F, T, F], predicted=[T, F, F, F, T, T], groups=[0, 0, 1, 1, 2, 2]
)
largest_gaps.generate(decisions)
largest_gaps.hint("`np.array(list(rates.values()))` has a row per group and a column per rate.")


@largest_gaps.mistake("That compares a group's rates with each other. Use `axis=0`.")
def _(y, predicted, groups):
    return np.ptp(list(rates_by_group(y, predicted, groups).values()), axis=1)


@largest_gaps.mistake("You compared only two of the groups. There can be more.")
def _(y, predicted, groups):
    return np.ptp(list(rates_by_group(y, predicted, groups).values())[:2], axis=0)


@exercise.solution
def equal_opportunity(y, scores, groups, recall):
    """Return a dict from each group to its threshold.

    A row is approved if its score >= the threshold. Give each
    group the highest threshold at which its recall is at least
    the one asked for, which is above 0 and at most 1.
    Every group has a True in y.
    """
    thresholds = {}
    for group in np.unique(groups).tolist():
        good = scores[y & (groups == group)]
        thresholds[group] = max(t for t in good if np.mean(good >= t) >= recall)
    return thresholds


SCORED = {
    "y": EIGHT["y"],
    "scores": [0.9, 0.7, 0.8, 0.1, 0.2, 0.6, 0.4, 0.5],
    "groups": EIGHT["groups"],
}
equal_opportunity.case("at least half", **SCORED, recall=0.5)
equal_opportunity.case("all who would repay", **SCORED, recall=1)
equal_opportunity.case("equal scores", y=[T, T, T], scores=[2, 2, 1], groups=[4, 4, 4], recall=0.25)
equal_opportunity.case("tiny scores", y=[T, T], scores=[2e-10, 1e-10], groups=[4, 4], recall=1)
equal_opportunity.case("just over half", y=[T, T], scores=[2, 1], groups=[4, 4], recall=0.500001)
equal_opportunity.hint("The threshold is always the score of one of the group's positive rows.")
equal_opportunity.hint("Try those scores from the highest down, until the recall is reached.")


@equal_opportunity.generate
def _(rng):
    rows = people(rng)
    scores = rng.uniform(-3, 3, len(rows["y"])).round(rng.choice([0, 2, 7]))
    return {**rows, "scores": scores, "recall": rng.choice([0.125, 0.375, 0.5, 0.75, 1])}


equal_opportunity.mistake(
    "That sets the selection rate. Recall counts only the rows where `y` is True.",
    lambda y, scores, groups, recall: equal_opportunity(y | True, scores, groups, recall),
)
equal_opportunity.mistake(
    "`np.quantile` gives a point between two scores, which may approve too few. Pick a score.",
    lambda y, scores, groups, recall: for_each_group(
        lambda t, s: np.quantile(s[t], 1 - recall), y, scores, groups
    ),
)
