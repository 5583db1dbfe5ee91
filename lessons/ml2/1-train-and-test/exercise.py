import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points

exercise = Exercise()


@exercise.solution
def split(x, y, order, test_count):
    """Return (x_train, y_train, x_test, y_test).

    order holds the row numbers, shuffled. Its first test_count
    entries are the test rows, and the rest are the training rows.
    Keep the rows in the sequence that order gives. x and y are
    1-D arrays, and each set gets at least one row.
    """
    test, train = order[:test_count], order[test_count:]
    return x[train], y[train], x[test], y[test]


split.case("one test row", x=[10, 20, 30], y=[1, 2, 3], order=[1, 2, 0], test_count=1)
split.case("two of five", x=[5, 6, 7, 8, 9], y=[4, 0, 3, 1, 2], order=[3, 0, 4, 1, 2], test_count=2)
split.hint("Cut `order` in two: `order[:test_count]` and `order[test_count:]`.")
split.hint("An array of row numbers picks those rows: `x[rows]`. Use the same ones for `y`.")


@split.generate
def _(rng):
    n = rng.integer(3, 10)
    x, y = rng.integers(-20, 40, (2, n)) / rng.choice([1, 2, 3])
    return {"x": x, "y": y, "order": rng.permutation(n), "test_count": rng.integer(1, n)}


@split.generate(count=6)
def _(rng):
    """Whole numbers that repeat, so that a value does not identify its row."""
    n = rng.integer(5, 10)
    x, y = rng.integers(0, 3, (2, n))
    return {"x": x, "y": y, "order": rng.permutation(n), "test_count": rng.integer(1, n)}


split.mistake(
    "Those rows are not shuffled. Cut `order`, and pick the rows that it names.",
    lambda x, y, test_count: split(x, y, np.arange(len(x)), test_count),
)
split.mistake(
    "You shuffled `x` but not `y`, so rows have lost their own targets.",
    lambda x, y, order, test_count: split(x[order], y, np.arange(len(x)), test_count),
)
split.mistake(
    "You tested on the end of `order`. The test rows are its first entries.",
    lambda x, y, order, test_count: split(x, y, np.roll(order, test_count), test_count),
)


@split.mistake("The right arrays, in the wrong sequence: `y_train` comes second.")
def _(x, y, order, test_count):
    x_train, y_train, x_test, y_test = split(x, y, order, test_count)
    return x_train, x_test, y_train, y_test


@exercise.solution
def baseline_error(y_train, y_test):
    """Return the test MSE of always predicting the training mean."""
    return np.mean((y_test - y_train.mean()) ** 2)


baseline_error.case("the worked example", y_train=[20, 30, 40], y_test=[26, 42])
baseline_error.case("one test row", y_train=[1, 2, 9], y_test=[7])
baseline_error.hint("The prediction is one number, `y_train.mean()`.")
baseline_error.hint("Subtract it from `y_test`, square each miss, and take the mean.")


@baseline_error.generate
def _(rng):
    y_train, y_test = (rng.normal(5, 20, rng.integer(2, 8)).round(1) for _ in range(2))
    return {"y_train": y_train, "y_test": y_test}


@baseline_error.generate(count=8)
def _(rng):
    """Whole numbers, with repeats and zeros."""
    y_train, y_test = (rng.integers(-2, 4, rng.integer(1, 9)) for _ in range(2))
    return {"y_train": y_train, "y_test": y_test}


@baseline_error.generate(count=8)
def _(rng):
    y = rng.integers(-9, 30, 7) * rng.choice([2.0**-16, 1e6])
    return {"y_train": y[:4], "y_test": y[4:]}


baseline_error.mistake(
    "The mean lost its fraction in an array of whole numbers. Subtract the mean itself.",
    lambda y_train, y_test: np.mean((y_test - np.full_like(y_test, y_train.mean())) ** 2),
)
baseline_error.mistake(
    "You predicted the test rows' own mean. The model may see only `y_train`.",
    lambda y_test: y_test.var(),
)
baseline_error.mistake(
    "The test rows got into the mean. Take it from `y_train` alone.",
    lambda y_train, y_test: baseline_error(np.append(y_train, y_test), y_test),
)
baseline_error.mistake(
    "That is the training error. Measure the misses on `y_test`.", lambda y_train: y_train.var()
)
baseline_error.mistake(
    "That is the sum of the squared misses. Take their mean.",
    lambda right, y_test: right * len(y_test),
)


@exercise.solution
def memorise(x_train, y_train, x_new):
    """Return an array with a prediction for each value in x_new.

    Each is the target of the training row whose x is closest.
    If two are equally close, use the earlier row.
    """
    closest = [np.abs(x_train - x).argmin() for x in x_new]
    return y_train[closest]


memorise.case("rows it has seen", x_train=[10, 20, 30], y_train=[5, 9, 7], x_new=[30, 10])
memorise.case("new rows", x_train=[10, 20, 30], y_train=[5, 9, 7], x_new=[12, 19, 99])
memorise.case("a tie", x_train=[4, 2], y_train=[40, 20], x_new=[3])
memorise.case("nearly a tie", x_train=[0, 1.999999999], y_train=[40, 20], x_new=[1])
memorise.hint("Take one new `x` at a time. `np.abs(x_train - x)` is its distance from every row.")
memorise.hint("`.argmin()` says where the first smallest value is. Look that row up in `y_train`.")


@memorise.generate
def _(rng):
    n = rng.integer(2, 8)
    return {
        "x_train": (rng.permutation(30)[:n] - 10) / 2,
        "y_train": rng.integers(-9, 60, n) / rng.choice([1, 2, 3]),
        "x_new": rng.integers(-30, 50, rng.integer(1, 6)) / 4,
    }


@memorise.generate(count=12)
def _(rng):
    """Whole numbers, with repeated rows and ties on both sides."""
    n = rng.integer(1, 9)
    return {
        "x_train": 2 * rng.integers(-2, 3, n),
        "y_train": rng.permutation(n) + rng.choice([0, 0.5]),
        "x_new": rng.integers(-5, 6, 5),
    }


@memorise.generate(count=8)
def _(rng):
    """Tiny and huge gaps. A power of 2 keeps ties exact."""
    x = (rng.permutation(30)[:8] - 10) * rng.choice([2.0**-32, 2.0**32])
    return {"x_train": x[:5], "y_train": rng.permutation(5), "x_new": x[5:]}


memorise.mistake(
    "When two rows are equally close, you use the later one. Use the earlier.",
    lambda x_train, y_train, x_new: memorise(x_train[::-1], y_train[::-1], x_new),
)
memorise.mistake(
    "A gap can be negative, and then it always looks smallest. Use `np.abs`.",
    lambda x_train, y_train, x_new: y_train[[(x_train - x).argmin() for x in x_new]],
)
memorise.mistake(
    "Those are the closest rows' positions. Return their targets, from `y_train`.",
    lambda x_train, x_new: memorise(x_train, np.arange(len(x_train)), x_new),
)


@memorise.picture
def _(yours):
    x, y = np.array([10.0, 13, 17, 20, 25, 28, 32]), np.array([18.0, 34, 31, 26, 54, 39, 61])
    new = np.linspace(8, 34, 131)
    plot = Plot(
        Line(new, memorise(x, y, new), color="grey", faint=True, width=7, name="the memoriser"),
        Line(new, yours(x, y, new), color="purple", name="your function"),
        Points(x, y, color="blue", name="training day"),
        x=Axis("temperature, °C", 8, 34),
        y=Axis("ice creams sold"),
        aspect=2.4,
        alt="Your predictions, over the memoriser’s steps through seven training days.",
    )
    return [plot]
