import numpy as np

from tinkerbook import Axis, Bars, Exercise, Plot, Seeded

exercise = Exercise()

NAMES = ["radius", "perimeter", "texture", "smoothness", "symmetry"]


@exercise.solution
def load_tumours(start, step):
    """Read tumours.csv. Return (X, y) for some of its rows.

    The first line has the columns' names. The last column is y, and
    the other five are X. Number the tumours from 0, and keep those
    at start, start + step, start + 2 * step, and so on to the end.
    """
    table = np.loadtxt("tumours.csv", delimiter=",", skiprows=1)
    rows = table[start::step]
    return rows[:, :-1], rows[:, -1]


load_tumours.case("the first, and one more", start=0, step=500)
load_tumours.case("the last two", start=567, step=1)
load_tumours.generate(
    lambda rng: {"start": rng.integer(0, 99), "step": rng.integer(90, 300)}, count=3
)
load_tumours.hint('`np.loadtxt("tumours.csv", delimiter=",", skiprows=1)` reads the whole table.')
load_tumours.hint("`table[start::step]` takes the rows. `[:, :-1]` is all but the last column.")
load_tumours.mistake(
    "`X` still holds the last column, which is the answer. Leave it out.",
    lambda right: (np.column_stack(right), right[1]),
)
load_tumours.mistake(
    "The first tumour is lost. Skip only the one line of names.",
    lambda start, step: load_tumours(start + 1, step),
)


def first_is_large(X):
    return (X[:, 0] > 2).astype(int)


def ends_are_large(X):
    return (X[:, 0] + X[:, -1] > 4).astype(int)


def product_of_ends(X):
    return X[:, 0] * X[:, -1]


def table(rng):
    X = rng.integers(0, 6, (rng.integer(3, 10), rng.integer(2, 6))) * rng.choice([1, 0.75])
    return {"X": X, "column": rng.choice([0, 0, 1, X.shape[1] - 1])}


@exercise.solution
def permutation_importance(predict, X, y, column, order):
    """Return the accuracy, minus that with one column shuffled.

    predict(X) gives a label for each row. An accuracy is a share,
    from 0 to 1. In the shuffled table, row i has the value that
    row order[i] had in that column. The result may be negative.
    """
    shuffled = X.copy()
    shuffled[:, column] = X[order, column]
    return np.mean(predict(X) == y) - np.mean(predict(shuffled) == y)


FOUR = {"predict": first_is_large, "X": [[1, 7], [2, 5], [3, 8], [4, 6]]}
permutation_importance.case("a used column", **FOUR, y=[0, 0, 1, 1], column=0, order=[2, 1, 0, 3])
permutation_importance.case("an unused one", **FOUR, y=[0, 0, 1, 1], column=1, order=[2, 1, 0, 3])
permutation_importance.case("a lucky shuffle", **FOUR, y=[0, 1, 1, 0], column=0, order=[1, 2, 3, 0])
permutation_importance.hint("Make `shuffled = X.copy()`, so that `X` keeps its own values.")
permutation_importance.hint("`X[order, column]` is that column in its new order.")


@permutation_importance.generate
def _(rng):
    data, predict = table(rng), rng.choice([first_is_large, ends_are_large])
    rows = len(data["X"])
    y = predict(data["X"]) ^ (rng.uniform(0, 1, rows) < 0.2)
    return {**data, "predict": predict, "y": y, "order": rng.permutation(rows)}


permutation_importance.mistake(
    "The sign is reversed. Subtract the shuffled accuracy from the original one.",
    lambda right: -right,
)
permutation_importance.mistake(
    "That is the accuracy after shuffling. Return how far it fell.",
    lambda right, predict, X, y: np.mean(predict(X) == y) - right,
)
permutation_importance.mistake(
    "Whole rows are shuffled. Move the values of only one column.",
    lambda predict, X, y, order: np.mean(predict(X) == y) - np.mean(predict(X[order]) == y),
)
permutation_importance.mistake(
    "The result is always 0. Shuffle a copy of `X`, so that the two tables differ.",
    lambda: 0.0,
)


def small_tree(X):
    perimeter, texture = X[:, 1], X[:, 2]
    return ((perimeter > 114.45) | ((perimeter > 101.65) & (texture > 23.74))).astype(int)


@permutation_importance.picture
def _(yours):
    X, y = load_tumours(0, 3)
    order = Seeded(0).permutation(len(y))
    falls = [100 * float(yours(small_tree, X.copy(), y, j, order)) for j in range(len(NAMES))]
    plot = Plot(
        Bars(falls[::-1], horizontal=True, color="purple", decimals=1),
        x=Axis("fall in accuracy, in points"),
        y=Axis("", names=NAMES[::-1]),
        title="Your importances, for a small tree",
        aspect=2.2,
        alt=f"By your function, the tree depends most on the {NAMES[np.argmax(falls)]}.",
    )
    return [plot]


@exercise.solution
def partial_dependence(predict, X, column, values):
    """Return the mean prediction for each of the values.

    For each value, set that column to it in every row of X, and
    take the mean of predict's results. X holds floats.
    """
    means = []
    for value in values:
        changed = X.copy()
        changed[:, column] = value
        means.append(predict(changed).mean())
    return np.array(means)


TWO = {"X": [[1, 2], [3, 6]], "values": [0, 2.5]}
partial_dependence.case("a product", predict=product_of_ends, **TWO, column=0)
partial_dependence.case("an unused column", predict=first_is_large, **TWO, column=1)
partial_dependence.case("a threshold", predict=ends_are_large, **TWO, column=0)
partial_dependence.hint("`changed[:, column] = value` sets the column in every row of a copy.")


@partial_dependence.generate
def _(rng):
    data = table(rng)
    return {
        "predict": rng.choice([ends_are_large, product_of_ends]),
        "X": data["X"].astype(float),
        "column": data["column"],
        "values": rng.integers(-4, 12, rng.integer(1, 5)) / 2,
    }


partial_dependence.mistake(
    "That predicts for one average row. Predict for every row, and average the predictions.",
    lambda predict, X, column, values: partial_dependence(
        predict, X.mean(axis=0, keepdims=True), column, values
    ),
)
partial_dependence.mistake(
    "That is the sum of the predictions. Take their mean.", lambda right, X: right * len(X)
)
