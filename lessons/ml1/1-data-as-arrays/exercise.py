import numpy as np

from tinkerbook import Axis, Exercise, Plot, Points, Rule, Seeded

exercise = Exercise()


def table(rng):
    shape = rng.integer(1, 7), rng.integer(1, 5)
    return (rng.integers(-9, 20, shape) * rng.choice([1, 1, 0.1, 1000, 1e-7])).round(7)


@exercise.solution
def column_means(X):
    """Return an array with the mean of each column of X."""
    return X.mean(axis=0)


column_means.case("three rows, two columns", X=[[1, 10], [2, 20], [6, 60]])
column_means.case("a square table", X=[[0, 2], [4, 10]])
column_means.case("a single row", X=[[3, 5, 7]])
column_means.hint("`X.mean(axis=...)` does the work. The axis that you name disappears.")
column_means.hint("You want the rows to disappear, and axis 0 counts the rows.")
column_means.generate(lambda rng: {"X": table(rng)})

column_means.mistake(
    "Those are the means of the rows. Name the axis that should disappear.",
    lambda X: X.mean(axis=1),
)
column_means.mistake(
    "That is one mean for the whole table. Give `mean` an `axis`.", lambda X: X.mean()
)
column_means.mistake(
    "The right numbers, in a table of one row. Leave out `keepdims` here.",
    lambda X: X.mean(axis=0, keepdims=True),
)


@exercise.solution
def centre(X):
    """Return X with each column's mean subtracted from that column."""
    return X - column_means(X)


centre.case("three rows, two columns", X=[[1, 10], [2, 20], [6, 60]])
centre.case("a square table", X=[[0, 2], [4, 10]])
centre.hint("You can call `column_means(X)`, which you have just written.")
centre.hint("Subtract it from `X`. Broadcasting copies the means down the rows.")
centre.generate(lambda rng: {"X": table(rng)})

centre.mistake(
    "You took one mean from every cell. Each column needs its own.", lambda X: X - X.mean()
)
centre.mistake(
    "You subtracted the means of the rows. Centring uses the columns' means.",
    lambda X: X - X.mean(axis=1, keepdims=True),
)
centre.mistake(
    "You subtracted the means of the rows. Centring uses the columns' means.",
    lambda X: X - X.mean(axis=1),
)


@centre.picture
def _(yours):
    cloud = Seeded(1).normal(0, 1, (30, 2)) @ np.array([[1.5, 0.7], [0, 0.8]]) + (8, 5)
    plot = Plot(
        Rule(x=0, color="grey"),
        Rule(y=0, color="grey"),
        Points(cloud, color="blue", hollow=True, name="30 rows of X"),
        Points(yours(cloud), color="purple", name="after your centre"),
        x=Axis("column 0", -6, 13),
        y=Axis("column 1", -4, 9),
        title="Centring should move the points to (0, 0), and keep their pattern",
    )
    return [plot]


@exercise.solution
def rows_above(X, column, limit):
    """Return the rows of X whose value in that column is above limit.

    Keep their order. A value equal to the limit is not above it.
    If no row is above it, the result has no rows.
    """
    return X[X[:, column] > limit]


rows_above.case("by column 0", X=[[1, 9], [5, 2], [7, 4]], column=0, limit=3)
rows_above.case("a value at the limit", X=[[1, 9], [5, 2], [7, 4]], column=1, limit=4)
rows_above.case("no row is above", X=[[1, 9], [5, 2]], column=0, limit=8)
rows_above.case("a repeated row", X=[[5, 2], [1, 9], [5, 2]], column=0, limit=3)
rows_above.case("a limit of 0", X=[[1, -4], [2, 0.5], [3, 0]], column=1, limit=0)
rows_above.case("a hair above", X=[[2, 3], [2.000000000001, 1]], column=0, limit=2)
rows_above.case("a row of zeros", X=[[0, 0], [-2, 1]], column=0, limit=-1)
rows_above.hint("`X[:, column]` is that column. Compare it with `limit` to get a mask.")
rows_above.hint("`X[mask]` keeps the rows where the mask is `True`.")


@rows_above.generate
def _(rng):
    X = table(rng)
    column = rng.integer(0, X.shape[1])
    values = sorted(set(X[:, column].tolist()))
    return {"X": X, "column": column, "limit": rng.choice([round(values[0] - 1), *values[:-1]])}


rows_above.mistake(
    "That is the mask. Put it in square brackets after `X` to get the rows.",
    lambda X, column, limit: X[:, column] > limit,
)
rows_above.mistake(
    "A value equal to the limit got through. Use `>`, not `>=`.",
    lambda X, column, limit: X[X[:, column] >= limit],
)
rows_above.mistake(
    "`X[column]` is a row. The column is `X[:, column]`.",
    lambda X, column, limit: X[X[column] > limit],
)
rows_above.mistake(
    "Those are the values from one column. Use the mask on all of `X`.",
    lambda X, column, limit: X[:, column][X[:, column] > limit],
)
