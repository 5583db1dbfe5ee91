# The starter uses the plain open(), and its skeletons name values that the student will use.
# ruff: noqa: PTH123, B007, F841
import csv

import numpy as np

from tinkerbook import Axis, Exercise, Grid, Plot, Points, Readout, Regions

exercise = Exercise()

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
BILL = ["bill_length_mm", "bill_depth_mm"]


@exercise.solution
def load_penguins(columns):
    """Read penguins.csv, and return the arrays (X, y).

    X has a row for each bird, in the file's order, and the named
    numeric columns, in the order given. y has each bird's position
    in SPECIES. Leave out a bird only if one of these columns is NA.
    """
    X, y = [], []
    with open("penguins.csv") as file:
        for bird in csv.DictReader(file):
            values = [bird[name] for name in columns]
            if "NA" not in values:
                X.append([float(value) for value in values])
                y.append(SPECIES.index(bird["species"]))
    return np.array(X), np.array(y)


@load_penguins.skeleton
def _(columns):
    X, y = [], []
    with open("penguins.csv") as file:
        for bird in csv.DictReader(file):
            # bird is a dict of text, as in bird["year"] == "2007".
            ...
    return np.array(X), np.array(y)


load_penguins.case("the bill", columns=BILL)
load_penguins.case("a column with no gaps", columns=["year"])
load_penguins.hint('`[bird[name] for name in columns]` gives the values. Is `"NA"` among them?')
load_penguins.hint('`float` turns text into a number, and `SPECIES.index("Gentoo")` is 2.')


@load_penguins.generate(count=2)
def _(rng):
    names = ["year", "body_mass_g", "flipper_length_mm", "bill_depth_mm"]
    return {"columns": names[: rng.integer(2, 5)]}


@load_penguins.mistake("That leaves out birds with `NA` in any column. Check only `columns`.")
def _(columns):
    with open("penguins.csv") as file:
        birds = [bird for bird in csv.DictReader(file) if "NA" not in bird.values()]
    X = np.array([[bird[name] for name in columns] for bird in birds], dtype=float)
    return X, np.array([SPECIES.index(bird["species"]) for bird in birds])


load_penguins.mistake(
    "The labels must follow `SPECIES`. The file has the species in another order.",
    lambda right: (right[0], np.array([0, 2, 1])[right[1]]),
)


@exercise.solution
def softmax(Z):
    """Return the probabilities for each row of scores in Z.

    Z has a row for each example, and a column for each class.
    Scores may be in the thousands, positive or negative.
    """
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


softmax.case("the worked example", Z=[[2, 1, 0]])
softmax.case("two examples", Z=[[0, 0], [3, 1]])
softmax.case("huge scores", Z=[[1002, 1001, 1000], [-2000, -1000, -1000]])
softmax.case("scores that are far apart", Z=[[3000, 0, -3000]])
softmax.hint("`Z.max(axis=1, keepdims=True)` is a column with each row's largest score.")
softmax.hint("Subtract that column, take `np.exp`, and divide by each row's sum in the same way.")


@softmax.generate
def _(rng):
    shape = rng.integer(1, 5), rng.integer(2, 6)
    return {"Z": (rng.integers(-6, 7, shape) * rng.choice([1, 0.37, 2.5])).round(2)}


def shared(amounts, axis):
    return amounts / amounts.sum(axis=axis, keepdims=True)


softmax.mistake(
    "`np.exp` overflows on huge scores. Subtract each row's largest score first.",
    lambda Z: shared(np.exp(Z), 1),
)
softmax.mistake(
    "Subtract each row's own largest score. With one for all rows, a low row becomes 0 / 0.",
    lambda Z: shared(np.exp(Z - Z.max()), 1),
)
softmax.mistake(
    "A score can be far above its row's mean, and still overflow. Subtract the largest score.",
    lambda Z: shared(np.exp(Z - Z.mean(axis=1, keepdims=True)), 1),
)
softmax.mistake(
    "Each row must add up to 1, so sum with `axis=1`.",
    lambda Z: shared(np.exp(Z - Z.max(axis=1, keepdims=True)), None),
)
softmax.mistake("Your columns add up to 1. Use `axis=1`, for rows.", lambda Z: softmax(Z.T).T)


@exercise.solution
def cross_entropy(P, y):
    """Return the mean of -log(the probability of the true class).

    P has a row of probabilities for each example, all above 0.
    y holds each example's class: the number of its column.
    """
    return -np.log(P[np.arange(len(y)), y]).mean()


cross_entropy.case("one example", P=[[0.7, 0.2, 0.1]], y=[1])
cross_entropy.case("two examples", P=[[0.5, 0.25, 0.25], [0.1, 0.1, 0.8]], y=[0, 2])
cross_entropy.case("a very sure mistake", P=[[1e-20, 0.5, 0.5]], y=[0])
cross_entropy.case("several very sure mistakes", P=[[1e-90, 1]] * 4, y=[0] * 4)
cross_entropy.case("a repeated example", P=[[0.5, 0.5], [0.5, 0.5], [0.1, 0.9]], y=[0, 0, 1])
cross_entropy.hint("`P[np.arange(len(y)), y]` takes one entry from each row.")


@cross_entropy.generate
def _(rng):
    rows, classes = rng.integer(1, 6), rng.integer(2, 6)
    P = rng.integers(1, 20, (rows, classes)) / 100
    P[:, -1] += 1 - P.sum(axis=1)
    return {"P": P.round(2), "y": rng.integers(0, classes, rows)}


cross_entropy.mistake("That is the sum. Take the mean.", lambda right, y: right * len(y))
cross_entropy.mistake("The minus sign is missing.", lambda right: -right)
cross_entropy.mistake(
    "Use the true class's probability, not the largest.", lambda P: -np.log(P.max(axis=1)).mean()
)
cross_entropy.mistake(
    "`P[:, y]` takes every label's column from every row. Take one entry from each row.",
    lambda P, y: -np.log(P[:, y]).mean(),
)
cross_entropy.mistake(
    "A product of many small probabilities rounds to 0. Take the logs first, and then their mean.",
    lambda P, y: -np.log(P[np.arange(len(y)), y].prod()) / len(y),
)
cross_entropy.mistake(
    "Add nothing inside the log. No probability is 0 here, and it hides the worst mistakes.",
    lambda P, y: cross_entropy(P + 1e-12, y),
)


@exercise.solution
def fit(X, y, classes, rate, steps):
    """Return (W, b) after that many steps down the cross-entropy.

    The scores are X @ W + b. W has a column for each of the
    classes, and b has an entry for each. Both start at 0.
    """
    W, b = np.zeros((X.shape[1], classes)), np.zeros(classes)
    one_hot = np.eye(classes)[y]
    for _ in range(steps):
        errors = softmax(X @ W + b) - one_hot
        W = W - rate * X.T @ errors / len(y)
        b = b - rate * errors.mean(axis=0)
    return W, b


@fit.skeleton
def _(X, y, classes, rate, steps):
    W, b = np.zeros((X.shape[1], classes)), np.zeros(classes)
    one_hot = np.eye(classes)[y]
    for _ in range(steps):
        errors = ...  # A row for each example, and a column for each class.
        W = ...
        b = ...
    return W, b


fit.case("one step", X=[[2, -1]], y=[1], classes=2, rate=1, steps=1)
fit.case(
    "three classes",
    X=[[1, 0], [0, 1], [-1, -1], [2, 0]],
    y=[0, 1, 2, 0],
    classes=3,
    rate=0.5,
    steps=3,
)
fit.case("long after all are right", X=[[1], [-1]], y=[0, 1], classes=2, rate=1, steps=120)
fit.hint("The errors are the probabilities minus `one_hot`.")
fit.hint("The gradients are `X.T @ errors / len(y)` and `errors.mean(axis=0)`.")


@fit.generate(count=10)
def _(rng):
    rows, classes = rng.integer(2, 7), rng.integer(2, 5)
    return {
        "X": rng.integers(-3, 4, (rows, rng.integer(1, 6))) * rng.choice([1, 0.5]),
        "y": rng.integers(0, classes, rows),
        "classes": classes,
        "rate": rng.choice([0.05, 0.2, 0.5]),
        "steps": rng.integer(0, 7),
    }


@fit.picture
def _(yours):
    X, y = load_penguins(BILL)
    test = np.arange(len(y)) % 3 == 0
    mean, std = X[~test].mean(axis=0), X[~test].std(axis=0)
    W, b = yours((X[~test] - mean) / std, y[~test], 3, 2, 100)
    right = np.sum((((X[test] - mean) / std) @ W + b).argmax(axis=1) == y[test])
    length, depth = Axis("bill length, mm", 30, 62), Axis("bill depth, mm", 12, 23)
    grid = Grid(length, depth)
    plot = Plot(
        Regions(grid, ((grid.points - mean) / std) @ W + b),
        Points(X[test], group=y[test], names=dict(enumerate(SPECIES)), small=True),
        x=length,
        y=depth,
        title="Your classifier, and the penguins that were held out",
        alt=f"Your three regions classify {right} of {test.sum()} held-out penguins correctly.",
    )
    return [plot, Readout("Test accuracy", 100 * right / test.sum(), unit="%", decimals=1)]


fit.mistake(
    "That goes uphill. The errors are the probabilities minus `one_hot`, and a step subtracts.",
    lambda X, y, classes, rate, steps: fit(X, y, classes, -rate, steps),
)
fit.mistake(
    "Those gradients are sums. Divide them by the number of examples.",
    lambda X, y, classes, rate, steps: fit(X, y, classes, rate * len(y), steps),
)
