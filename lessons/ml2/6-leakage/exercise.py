import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points, Rule, Seeded

exercise = Exercise()


@exercise.given
def correlations(X, y):
    """Each column's correlation with y. No column may be constant."""
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return Z.T @ (y - y.mean()) / y.std() / len(y)


@exercise.given
def fit_predict(X_train, y_train, X_new):
    """Fit by least squares, with an intercept, and predict X_new."""
    centre = X_train.mean(axis=0)
    w = np.linalg.lstsq(X_train - centre, y_train - y_train.mean())[0]
    return (X_new - centre) @ w + y_train.mean()


@exercise.solution(indices=True)
def strongest(X, y, count):
    """Return the numbers of the count columns that follow y best.

    Best means the correlation farthest from 0, of either sign.
    Put the strongest first. There are no ties, no column is
    constant, and X has at least count columns.
    """
    return np.argsort(-np.abs(correlations(X, y)))[:count]


X = [[1, 2, 9], [3, 1, 7], [2, 4, 5], [5, 2, 3]]
strongest.case("a falling column wins", X=X, y=[1, 2, 3, 4], count=1)
strongest.case("strongest first", X=X, y=[1, 2, 3, 4], count=2)
strongest.case(
    "nearly a tie",
    X=[[1, 1, 1], [2, 2, 2], [4, 4, 4], [3.0000001, 3.0000002, 3]],
    y=[1, 2, 3, 4],
    count=3,
)
strongest.hint("`np.argsort(values)` gives the positions of the values, from the smallest up.")
strongest.hint("Sort by `-np.abs(correlations(X, y))`, and keep the first `count` positions.")


def table(rng, n):
    """Columns in different units, and a target that may be tiny or huge."""
    d = rng.integer(4, 7)
    X = rng.uniform(-9, 9, (n, d)).round(2) * 4.0 ** rng.integers(0, 4, d)
    return X, rng.uniform(-9, 9, n).round(2) * rng.choice([1, 1, 2.0**-14, 1e6]), rng.integer(1, 4)


@strongest.generate
def _(rng):
    X, y, count = table(rng, rng.integer(4, 9))
    return {"X": X, "y": y, "count": count}


@strongest.generate(count=6)
def _(rng):
    """Whole numbers, and enough columns for some correlations to be close."""
    X, y = rng.integers(0, 200, (5, 12)), rng.permutation(5)
    return {"X": X, "y": y, "count": rng.choice([7, 12])}


strongest.mistake(
    "A correlation of −0.9 is as useful as one of 0.9. Rank them by size.",
    lambda X, y, count: np.argsort(-correlations(X, y))[:count],
)
strongest.mistake(
    "Those are the weakest. `np.argsort` puts the smallest first.",
    lambda X, y, count: np.argsort(np.abs(correlations(X, y)))[:count],
)
strongest.mistake(
    "Those are the right columns, in reverse. Put the strongest first.", lambda right: right[::-1]
)


@exercise.solution
def honest_score(X, y, folds, count):
    """Return the mean of the folds' MSEs, with nothing leaked.

    Each fold keeps count columns, fits to them and predicts.
    folds is a list of arrays: the held-out rows of each fold.
    Every row is in exactly one fold. In each fold's training rows,
    no column is constant and no correlations tie.
    """
    errors = []
    for held in folds:
        X_train, y_train = np.delete(X, held, axis=0), np.delete(y, held)
        columns = strongest(X_train, y_train, count)
        predicted = fit_predict(X_train[:, columns], y_train, X[held][:, columns])
        errors.append(np.mean((y[held] - predicted) ** 2))
    return np.mean(errors)


honest_score.case(
    "the two folds choose differently",
    X=[[1, 2], [2, 1], [3, 3], [3, 1], [1, 2], [5, 3]],
    y=[1, 2, 3, 1, 2, 3],
    folds=[np.arange(3), np.arange(3, 6)],
    count=1,
)
honest_score.hint("For each fold, delete its rows from `X` and `y` to get `X_train` and `y_train`.")
honest_score.hint("Call `strongest` inside the loop, on `X_train` and `y_train` alone.")
honest_score.hint("Fit to `X_train[:, columns]`. `X[held]` needs the very same columns.")


@honest_score.generate
def _(rng):
    X, y, count = table(rng, rng.integer(9, 11))
    folds = np.array_split(rng.permutation(len(y)), rng.integer(3, 5))
    return {"X": X, "y": y, "folds": folds, "count": count}


@honest_score.generate(count=6)
def _(rng):
    """Whole numbers, with targets that repeat."""
    X, y = rng.integers(-50, 99, (8, 3)), rng.permutation(8) // 2
    folds = np.array_split(rng.permutation(8), rng.choice([3, 8]))
    return {"X": X, "y": y, "folds": folds, "count": rng.integer(1, 4)}


@honest_score.mistake("That is the leak: all rows chose the columns. Use the training rows.")
def leaky_score(X, y, folds, count):
    return honest_score(X[:, strongest(X, y, count)], y, folds, count)


honest_score.mistake(
    "The fit used every column. Pass it only the selected ones.",
    lambda X, y, folds: honest_score(X, y, folds, X.shape[1]),
)
honest_score.mistake(
    "That is the sum of the folds' errors. Take their mean.",
    lambda right, folds: right * len(folds),
)


@honest_score.picture
def _(yours):
    # A right `strongest` may work out every correlation again for each column, so keep them few.
    X, y = Seeded(0).normal(0, 1, (50, 200)), Seeded(1).normal(0, 1, 50)
    folds, widths = np.array_split(np.arange(50), 5), [10, 20, 50, 100, 200]
    theirs, leaky = ([f(X[:, :d], y, folds, 10) for d in widths] for f in (yours, leaky_score))
    plot = Plot(
        Rule(y=y.var(), color="grey", dashed=True, name="predicting the mean"),
        Line(widths, leaky, color="red", dotted=True, name="with the leak"),
        Line(widths, theirs, color="purple"),
        Points(widths, theirs, color="purple", name="your score"),
        x=Axis("columns of pure noise, of which 10 are kept", log=True),
        y=Axis("5-fold MSE", 0),
        alt="Your score on pure noise, beside a leaky score that falls as columns are added.",
    )
    return [plot]
