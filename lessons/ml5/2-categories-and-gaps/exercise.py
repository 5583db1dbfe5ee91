import numpy as np

from tinkerbook import Axis, Exercise, Plot, Points

exercise = Exercise()

GAP = np.nan


@exercise.solution
def one_hot(values, categories):
    """Return an array of the numbers 0 and 1, with a row per value.

    Column j is 1 where the value equals categories[j]. A value
    that is not in categories gets a row of zeros. Both are
    lists of strings, and neither is empty.
    """
    return np.array([[int(v == c) for c in categories] for v in values])


one_hot.case("two districts", values=["Hill", "Docks", "Hill"], categories=["Docks", "Hill"])
one_hot.case("a new district", values=["Hill", "Bay"], categories=["Docks", "Hill", "Park"])
one_hot.case("keep the given order", values=["Docks", "Park"], categories=["Park", "Docks"])
one_hot.hint("Start from `np.zeros((len(values), len(categories)))`, and set the ones.")


@one_hot.generate
def _(rng):
    names = ["Docks", "Hill", "Hillside", "hill", "Park"]
    return {
        "values": [rng.choice(names) for _ in range(rng.integer(1, 7))],
        "categories": [names[i] for i in rng.permutation(5)[: rng.integer(1, 6)]],
    }


one_hot.mistake("Rows and columns are swapped. Each value needs a row.", lambda right: right.T)
one_hot.mistake(
    "The columns come from `values`. Use `categories`, so that new rows get the same columns.",
    lambda values: one_hot(values, sorted(set(values))),
)
one_hot.mistake(
    "Keep the columns in the order of `categories`, without sorting them.",
    lambda values, categories: one_hot(values, sorted(categories)),
)


@one_hot.picture
def _(yours):
    values, categories = ["Hill", "Docks", "Park", "Hill", "Bay"], ["Docks", "Hill", "Park"]
    table = np.array(yours(values, categories), float)
    row, column = np.nonzero(table)
    plot = Plot(
        Points(row, column, color="purple", shape="square", name="a 1 in your table"),
        x=Axis("value of each row", -0.5, 4.5, names=values),
        y=Axis("column", -0.5, 2.5, names=categories),
        aspect=2.4,
        alt="The ones in your table. Bay is a new district, so it should have none.",
    )
    return [plot]


def with_gaps(rng, rows, columns, unit):
    values = (rng.integers(-9, 30, (rows, columns)) * unit).round(8)
    return np.where(rng.uniform(0, 1, values.shape) < 0.3, GAP, values)


def two_tables(rng):
    rows, columns, unit = rng.integer(1, 7), rng.integer(1, 6), rng.choice([1, 0.1, 1e-7, 1e4])
    train = with_gaps(rng, rows, columns, unit)
    train[rng.integer(0, rows)] = (rng.integers(-9, 30, columns) * unit).round(8)
    return {"X_train": train, "X_new": with_gaps(rng, rng.integer(1, 5), columns, unit)}


TRAIN = [[30, 1], [GAP, 2], [50, 4], [100, 9]]


@exercise.solution
def fill_gaps(X_train, X_new):
    """Return X_new with each nan replaced by its column's median.

    Take the medians from the known values of X_train alone.
    Each column of X_train has at least one known value.
    """
    return np.where(np.isnan(X_new), np.nanmedian(X_train, axis=0), X_new)


fill_gaps.case("a gap in each column", X_train=TRAIN, X_new=[[GAP, 7], [80, GAP]])
fill_gaps.case("a zero is not a gap", X_train=TRAIN, X_new=[[0, 0]])
fill_gaps.generate(two_tables)
fill_gaps.hint("`np.nanmedian(X_train, axis=0)` gives each column's median, and skips the gaps.")
fill_gaps.hint("`np.where(mask, a, b)` takes `a` where the mask is true, and `b` elsewhere.")

fill_gaps.mistake(
    "Those fills are means. Use the medians.",
    lambda X_train, X_new: np.where(np.isnan(X_new), np.nanmean(X_train, axis=0), X_new),
)
fill_gaps.mistake(
    "The new rows helped to choose the fill, which is a leak. Use `X_train` alone.",
    lambda X_train, X_new: fill_gaps(np.vstack([X_train, X_new]), X_new),
)
fill_gaps.mistake(
    "That is one median for the whole table. Give `axis=0` to get one for each column.",
    lambda X_train, X_new: np.where(np.isnan(X_new), np.nanmedian(X_train), X_new),
)
fill_gaps.mistake(
    "No gap was filled. `x == np.nan` is always false, so use `np.isnan`.", lambda X_new: X_new
)


@exercise.solution
def with_indicators(X_train, X_new):
    """Return the filled X_new, followed by missing indicators.

    Add one for each column that has a gap in X_train, in the
    columns' order. It is 1 where X_new had a gap, and else 0.
    """
    had_gaps = np.isnan(X_train).any(axis=0)
    return np.hstack([fill_gaps(X_train, X_new), np.isnan(X_new)[:, had_gaps]])


with_indicators.case("one column had gaps", X_train=TRAIN, X_new=[[GAP, 7], [80, GAP]])
with_indicators.case("no new gaps, same columns", X_train=TRAIN, X_new=[[40, 3]])
with_indicators.generate(two_tables)
with_indicators.hint("`np.isnan(X_train).any(axis=0)` marks the columns that need an indicator.")
with_indicators.hint("`np.hstack([a, b])` puts two tables side by side.")

with_indicators.mistake(
    "Every column got an indicator. Add one only where `X_train` has a gap.",
    lambda X_train, X_new: np.hstack([fill_gaps(X_train, X_new), np.isnan(X_new)]),
)
with_indicators.mistake(
    "`X_new` chose the indicators. The model needs the same columns as it had in training.",
    lambda X_train, X_new: np.hstack(
        [fill_gaps(X_train, X_new), np.isnan(X_new)[:, np.isnan(X_new).any(axis=0)]]
    ),
)
with_indicators.mistake(
    "Your indicators are all 0. Find the gaps before you fill them.",
    lambda X_train, X_new: with_indicators(X_train, fill_gaps(X_train, X_new)),
)
