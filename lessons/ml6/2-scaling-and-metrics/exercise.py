import numpy as np

from tinkerbook import Axis, Exercise, Plot, Points, Rings

exercise = Exercise()


@exercise.solution
def standardise(X_train, X_test):
    """Return (Z_train, Z_test), both scaled by the training set.

    Each table has a row per example and a column per feature, and
    holds whole numbers or floats. Use the mean and the standard
    deviation (dividing by n) of each column of X_train alone.
    A column with no variance is divided by 1. Such a column holds
    whole numbers here, so its standard deviation is exactly 0.
    """
    mean = X_train.mean(axis=0)
    std = X_train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (X_train - mean) / std, (X_test - mean) / std


standardise.case("one column", X_train=[[1], [5]], X_test=[[3], [9]])
standardise.case("two units", X_train=[[50000, 20], [70000, 40]], X_test=[[52000, 30]])
standardise.case("a constant column", X_train=[[7, 0], [7, 4]], X_test=[[9, 6]])
standardise.case("a tiny spread is not none", X_train=[[1e-13], [5e-13]], X_test=[[9e-13]])
standardise.hint("`X_train.mean(axis=0)` gives one mean for each column, and `std` works alike.")
standardise.hint(
    "Scale both tables with those same two arrays: $z = (x - \\text{mean}) / \\text{std}$."
)
standardise.hint("`np.where(std == 0, 1, std)` swaps each zero for a 1 before you divide.")


def split(rng, table):
    """At least one row to train on, and one to test."""
    cut = len(table) - rng.integer(1, min(4, len(table)))
    return {"X_train": table[:cut], "X_test": table[cut:]}


@standardise.generate(count=12)
def _(rng):
    rows, columns = rng.integer(2, 10), rng.integer(1, 5)
    units = 10.0 ** np.array([rng.choice([-6, -3, 0, 0, 2, 4]) for _ in range(columns)])
    table = np.column_stack([rng.permutation(90)[:rows] - 40 for _ in range(columns)]) * units
    return split(rng, table.round(6))


@standardise.generate(count=8)
def _(rng):
    largest = rng.choice([3, 10, 90000])
    arguments = split(rng, rng.integers(-2, largest, (rng.integer(3, 9), rng.integer(2, 5))))
    # Small and whole, so that the column's standard deviation is exactly 0.
    arguments["X_train"][:, rng.integer(0, 2)] = rng.choice([0, 0, -2, 1, 4])
    return arguments


@standardise.generate(count=3)
def _(rng):
    # The spread is small beside the mean, but the column is not constant. Four whole numbers keep
    # every formula for the variance exact.
    table = np.column_stack([rng.permutation(8)[:6], rng.integers(0, 2, 6)]) + np.array([1e6, 0])
    return {"X_train": table[:4], "X_test": table[4:]}


@standardise.picture
def _(yours):
    incomes = [51000, 58000, 38000, 90000, 47000, 66000, 30000, 72000]
    people = np.column_stack([incomes, [58, 31, 27, 33, 45, 29, 52, 41]]).astype(float)
    query = np.array([[52000.0, 30]])
    train, test = yours(people, query)
    right = np.vstack(standardise(people, query))
    likeness = "Every point is" if np.allclose(np.vstack([train, test]), right) else "Some are not"
    plot = Plot(
        Rings(right, name="right place", color="grey"),
        Points(train, name="your Z_train", color="blue"),
        Points(test, name="your Z_test", color="purple", shape="star"),
        x=Axis("income, standardised", -2.5, 2.5),
        y=Axis("age, standardised", -1.75, 2.25),
        equal=True,
        alt=f"The eight people and the query, scaled by your function. {likeness} in place.",
    )
    return [plot]


def spread(std):
    return np.where(std == 0, 1, std)


def scaled(X, by):
    return (X - by.mean(axis=0)) / spread(by.std(axis=0))


standardise.mistake(
    "You scaled the test set by its own mean and spread. Use the training set's.",
    lambda X_train, X_test: (scaled(X_train, by=X_train), scaled(X_test, by=X_test)),
)


@standardise.mistake(
    "The test rows got into the mean and spread. Compute both from `X_train` alone."
)
def _(X_train, X_test):
    pooled = np.vstack([X_train, X_test])
    return scaled(X_train, by=pooled), scaled(X_test, by=pooled)


@standardise.mistake("That standard deviation divides by n − 1. Divide by n, as `np.std` does.")
def _(X_train, X_test):
    mean, std = X_train.mean(axis=0), spread(X_train.std(axis=0, ddof=1))
    return (X_train - mean) / std, (X_test - mean) / std


@standardise.mistake("You used one mean for all columns. Each needs its own: pass `axis=0`.")
def _(X_train, X_test):
    mean, std = X_train.mean(), spread(X_train.std())
    return (X_train - mean) / std, (X_test - mean) / std


@standardise.mistake("You used one mean for all columns. Each needs its own: pass `axis=0`.")
def _(X_train, X_test):
    mean, std = X_train.mean(), spread(X_train.std(axis=0))
    return (X_train - mean) / std, (X_test - mean) / std


@standardise.mistake(
    "A constant column has a standard deviation of 0. Divide that one by 1 instead."
)
def _(X_train, X_test):
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    return (X_train - mean) / std, (X_test - mean) / std


@standardise.mistake("You divided by the variance. The standard deviation is its square root.")
def _(X_train, X_test):
    mean, variance = X_train.mean(axis=0), spread(X_train.var(axis=0))
    return (X_train - mean) / variance, (X_test - mean) / variance


@standardise.mistake("A tiny standard deviation is not 0. Test for exactly 0, with `==`.")
def _(X_train, X_test):
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    std[np.isclose(std, 0)] = 1
    return (X_train - mean) / std, (X_test - mean) / std


@exercise.solution
def cosine_distance(a, b):
    """Return 1 - cos of the angle between the vectors a and b.

    If either has length 0 there is no angle: return 1.0.
    """
    lengths = np.linalg.norm(a) * np.linalg.norm(b)
    if lengths == 0:
        return 1.0
    return 1 - a @ b / lengths


cosine_distance.case("the same direction", a=[3, 4], b=[6, 8])
cosine_distance.case("a right angle", a=[2, 0], b=[0, 5])
cosine_distance.case("opposite directions", a=[3, 4], b=[-3, -4])
cosine_distance.case("a zero vector", a=[0, 0], b=[3, 4])
cosine_distance.case("a very short vector", a=[3e-13, 4e-13], b=[6, 8])
cosine_distance.hint("$\\cos\\theta = a \\cdot b \\,/\\, (\\|a\\| \\, \\|b\\|)$.")
cosine_distance.hint("`a @ b` is the dot product, and `np.linalg.norm(a)` is the length of `a`.")
cosine_distance.hint("Test for a length of 0 before you divide.")


def vector(rng, size, unit):
    entries = rng.integers(-9, 10, size)
    entries[rng.integer(0, size)] = rng.choice([-7, -2, 1, 3])
    return (entries * unit).round(6)


@cosine_distance.generate(count=16)
def _(rng):
    size = rng.integer(1, 7)
    units = rng.choice([(1, 1), (0.1, 0.5), (1e-6, 1e-6), (1e-6, 1e5), (10000, 100), (1, 0.25)])
    return {"a": vector(rng, size, units[0]), "b": vector(rng, size, units[1])}


@cosine_distance.generate(count=2)
def _(rng):
    size = rng.integer(1, 5)
    return {"a": vector(rng, size, 1), "b": np.zeros(size)}


@cosine_distance.generate(count=1)
def _(rng):
    return {"a": np.zeros(3), "b": np.zeros(3)}


@cosine_distance.generate(count=2)
def _(rng):
    # Entries that add up to 0, in a vector whose length is not 0.
    a, b = vector(rng, 2, 1), vector(rng, 2, 0.5)
    return {"a": np.r_[a, -a.sum()], "b": np.r_[-b.sum(), b]}


cosine_distance.mistake(
    "That is the cosine, a similarity. The distance is 1 minus it.",
    lambda right, a, b: 1 - right if a.any() and b.any() else 1.0,
)
cosine_distance.mistake(
    "That is the cosine, a similarity. The distance is 1 minus it.",
    lambda a, b: a @ b / (np.linalg.norm(a) * np.linalg.norm(b)),
)
cosine_distance.mistake(
    "That is the cosine, a similarity. The distance is 1 minus it.", lambda right: 1 - right
)
cosine_distance.mistake(
    "A vector of length 0 makes this 0 divided by 0. Return 1.0 for it first.",
    lambda a, b: 1 - a @ b / (np.linalg.norm(a) * np.linalg.norm(b)),
)
cosine_distance.mistake(
    "The dot product grows with both lengths. Divide by them to get the cosine.",
    lambda a, b: 1 - a @ b,
)
cosine_distance.mistake(
    "You divided by the squared lengths. A length needs the square root.",
    lambda a, b: 1 - a @ b / ((a @ a) * float(b @ b)) if a.any() and b.any() else 1.0,
)
cosine_distance.mistake(
    "Keep the cosine's sign: opposite directions are the farthest apart, at 2.",
    lambda right: 1 - abs(1 - right),
)
