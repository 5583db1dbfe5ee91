import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points, Seeded

exercise = Exercise()


@exercise.given
def fit_predict(x_train, y_train, x_new, degree):
    """Fit a polynomial to the training rows, and predict at x_new."""
    w = np.linalg.lstsq(np.vander(x_train, degree + 1), y_train)[0]
    return np.vander(x_new, degree + 1) @ w


@exercise.solution(indices=True)
def fold_indices(order, K):
    """Cut the shuffled row numbers into a list of K arrays.

    Keep them in the order given. If K does not divide their count,
    the first folds get one extra row each. K is at least 2, and
    no more than the number of rows.
    """
    return np.array_split(order, K)


fold_indices.case("six rows, three folds", order=[4, 0, 3, 5, 1, 2], K=3)
fold_indices.case("two rows left over", order=[6, 2, 7, 0, 3, 5, 1, 4], K=3)
fold_indices.case("six rows, four folds", order=[3, 5, 0, 2, 4, 1], K=4)
fold_indices.case("leave one out", order=[2, 0, 1], K=3)
fold_indices.hint("Of `n` rows, every fold gets `n // K`, and the first `n % K` get one more.")
fold_indices.hint("Slice in a loop, or look up `np.array_split`, which cuts in just this way.")


@fold_indices.generate
def _(rng):
    n = rng.integer(4, 13)
    return {"order": rng.permutation(n), "K": rng.integer(2, min(n, 6) + 1)}


@fold_indices.generate(count=8)
def _(rng):
    """Many folds, with any number of rows left over."""
    K = rng.integer(7, 14)
    return {"order": rng.permutation(K + rng.integer(0, K)), "K": K}


fold_indices.mistake(
    "The longer folds are spread out. The first folds should get the extra rows.",
    lambda order, K: np.split(order, np.ceil(np.arange(1, K) * len(order) / K).astype(int)),
)


@fold_indices.mistake("The leftover rows are in no fold. Give one each to the first folds.")
def _(order, K):
    size = len(order) // K
    return [order[i * size : (i + 1) * size] for i in range(K)]


fold_indices.mistake(
    "The last fold got all the leftover rows. Give one each to the first folds.",
    lambda order, K: np.split(order, len(order) // K * np.arange(1, K)),
)
fold_indices.mistake(
    "Those folds ignore the shuffle. Cut up `order` itself.",
    lambda order, K: np.array_split(np.arange(len(order)), K),
)


@exercise.solution
def cv_score(x, y, folds, degree):
    """Return the mean of the folds' MSEs, for a polynomial fit.

    folds is a list of arrays: the held-out rows of each fold.
    Every row is in exactly one fold.
    """
    errors = []
    for held in folds:
        x_train, y_train = np.delete(x, held), np.delete(y, held)
        predicted = fit_predict(x_train, y_train, x[held], degree)
        errors.append(np.mean((y[held] - predicted) ** 2))
    return np.mean(errors)


cv_score.case(
    "the worked example", x=[0, 1, 2], y=[2, 4, 9], folds=fold_indices(np.arange(3), 3), degree=0
)
cv_score.case(
    "a line, in uneven folds",
    x=[0, 1, 2, 3, 4],
    y=[0, 2, 2, 4, 7],
    folds=[np.array([0, 2, 4]), np.array([1, 3])],
    degree=1,
)
cv_score.case(
    "two folds with one error",
    x=[0, 1, 2],
    y=[0, 0, 6],
    folds=fold_indices(np.arange(3), 3),
    degree=0,
)
cv_score.hint("Loop with `for held in folds`. Delete those rows from both `x` and `y`.")
cv_score.hint("Compare `fit_predict(x_train, y_train, x[held], degree)` with `y[held]`.")


@cv_score.generate
def _(rng):
    n = rng.integer(7, 11)
    return {
        "x": (rng.permutation(n) - 4) / 2,
        "y": rng.uniform(-5, 9, n).round(1) * rng.choice([1, 1, 2.0**-14, 1e6]),
        "folds": fold_indices(rng.permutation(n), rng.integer(2, 6)),
        "degree": rng.integer(0, 3),
    }


@cv_score.generate(count=8)
def _(rng):
    """Whole numbers that repeat, so that a value does not identify its row."""
    return {
        "x": rng.permutation(10) // 2 - 2,
        "y": rng.integers(-2, 4, 10),
        "folds": fold_indices(rng.permutation(10), rng.choice([4, 5, 10])),
        "degree": rng.integer(1, 4),
    }


@cv_score.mistake("The fit saw the held-out rows. Refit to each fold's training rows.")
def _(x, y, folds, degree):
    return np.mean([np.mean((y[held] - fit_predict(x, y, x[held], degree)) ** 2) for held in folds])


cv_score.mistake(
    "That is the sum of the folds' errors. Take their mean.",
    lambda right, folds: right * len(folds),
)
cv_score.mistake(
    "That is one fold's error. Keep them all, and return their mean after the loop.",
    lambda x, y, folds, degree: cv_score(x, y, folds[:1], degree),
)
cv_score.mistake(
    "That is one fold's error. Keep them all, and return their mean after the loop.",
    lambda x, y, folds, degree: cv_score(x, y, folds[-1:], degree),
)


@cv_score.mistake("That averages over rows, so big folds count for more. Average the folds' MSEs.")
def _(x, y, folds, degree):
    errors = [cv_score(x, y, [held], degree) for held in folds]
    return np.average(errors, weights=[len(held) for held in folds])


@cv_score.picture
def _(yours):
    x, degrees = np.linspace(-1, 1, 30), np.arange(9)
    y = np.sin(3 * x) + Seeded(0).normal(0, 0.25, 30)
    folds = fold_indices(Seeded(1).permutation(30), 5)
    right, theirs = ([score(x, y, folds, p) for p in range(9)] for score in (cv_score, yours))
    plot = Plot(
        Line(degrees, right, color="green", dashed=True, name="expected"),
        Points(degrees, theirs, color="purple", name="your score"),
        x=Axis("degree p"),
        y=Axis("5-fold score", 0),
        alt=f"Your score for each degree, on 30 noisy rows. It is lowest at {np.argmin(theirs)}.",
    )
    return [plot]
