import numpy as np

from tinkerbook import Axis, Exercise, Plot, Points

exercise = Exercise()


@exercise.solution
def lag_table(series, k):
    """Return (X, y): each value of the series, and the k before it.

    y holds the values that have k earlier ones, in order. In X,
    column 0 is lag 1, column 1 is lag 2, and so on.
    k is at least 1, and less than len(series).
    """
    X = np.column_stack([series[k - lag : -lag] for lag in range(1, k + 1)])
    return X, series[k:]


lag_table.case("two lags", series=[3, 5, 4, 8, 9], k=2)
lag_table.case("one lag", series=[3, 5, 4], k=1)
lag_table.case("only one row", series=[1.5, 2.5, 4, 7], k=3)
lag_table.case("zeros and repeats", series=[0, 0, 5, 5, 0], k=2)
lag_table.hint("The targets are `series[k:]`.")
lag_table.hint("The row for time `t` is `series[t - k : t]`, reversed with `[::-1]`.")


@lag_table.generate
def _(rng):
    n = rng.integer(2, 10)
    return {"series": rng.uniform(-9, 9, n).round(rng.choice([0, 1, 7])), "k": rng.integer(1, n)}


lag_table.mistake(
    "The columns are reversed. Column 0 is lag 1, the newest value.",
    lambda right: (right[0][:, ::-1], right[1]),
)
lag_table.mistake(
    "Column 0 is the target itself, which is a leak. Start from the value before it.",
    lambda right: (np.column_stack([right[1], right[0][:, :-1]]), right[1]),
)
lag_table.mistake(
    "The last row is missing. The last value of the series is a target too.",
    lambda right: (right[0][:-1], right[1][:-1]),
)


@exercise.solution(indices=True)
def forward_folds(n, size, count):
    """Return a list of count pairs: (training rows, held-out rows).

    The rows are 0 to n - 1. Each fold holds out the next size
    rows, and trains on all the rows before them. The last fold
    ends at the last row. n is more than size * count.
    """
    starts = range(n - size * count, n, size)
    return [(np.arange(start), np.arange(start, start + size)) for start in starts]


forward_folds.case("two folds of two", n=7, size=2, count=2)
forward_folds.case("one fold", n=5, size=3, count=1)
forward_folds.hint("The first held-out row is `n - size * count`. Each fold starts `size` later.")


@forward_folds.generate
def _(rng):
    size, count = rng.integer(1, 4), rng.integer(1, 5)
    return {"n": size * count + rng.integer(1, 6), "size": size, "count": count}


forward_folds.mistake(
    "Some folds train on rows that come later than their held-out rows.",
    lambda right, n: [(np.delete(np.arange(n), held), held) for _, held in right],
)
forward_folds.mistake(
    "The training rows must grow: each fold trains on everything before its held-out rows.",
    lambda right: [(right[0][0], held) for _, held in right],
)
forward_folds.mistake("List the earliest fold first.", lambda right: right[::-1])


@forward_folds.picture
def _(yours):
    places = [
        (row, fold + 1, side)
        for fold, pair in enumerate(yours(20, 3, 4))
        for side, rows in enumerate(pair)
        for row in rows
    ]
    row, fold, side = np.array(places).T
    plot = Plot(
        Points(row, fold, group=side, names={0: "training", 1: "held out"}),
        x=Axis("row", -1, 20),
        y=Axis("fold", 0.5, 4.5, ticks=[1, 2, 3, 4]),
        aspect=2.4,
        alt="Your four folds of 20 rows. Each should hold out 3, after all its training rows.",
    )
    return [plot]


@exercise.solution(indices=True)
def group_folds(groups, K):
    """Return each row's fold number, from 0 to K - 1.

    groups has a whole number for each row. Sort the different
    groups, and give them the folds 0, 1, ..., K - 1, 0, 1, ...
    in turn. Each row gets the fold of its group.
    """
    return np.searchsorted(np.unique(groups), groups) % K


group_folds.case("three patients", groups=[0, 0, 1, 1, 2, 2], K=2)
group_folds.case("any numbers, in any order", groups=[40, 10, 40, 22, 10, 8], K=3)
group_folds.case("negative numbers", groups=[-1, 3, -2, 0], K=3)
group_folds.hint("`np.unique(groups)` gives the different groups, sorted.")
group_folds.hint("The group in place `i` of that list gets the fold `i % K`.")


@group_folds.generate
def _(rng):
    ids = rng.integers(-5, 200, 6)
    return {"groups": ids[rng.integers(0, 6, rng.integer(4, 10))], "K": rng.integer(2, 5)}


group_folds.mistake(
    "You gave out the rows in turn, so one group lands in several folds.",
    lambda groups, K: np.arange(len(groups)) % K,
)
group_folds.mistake(
    "Use a group's place in the sorted list, not its own number, or a fold may stay empty.",
    lambda groups, K: groups % K,
)
group_folds.mistake(
    "You took the groups in the order that they appear. Sort them first.",
    lambda groups, K: np.array([list(dict.fromkeys(groups)).index(g) % K for g in groups]),
)
