import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points

exercise = Exercise()


@exercise.solution
def split(x, y, order, test_count):
    """Return (x_train, y_train, x_test, y_test).

    order holds the row numbers, shuffled. Its first test_count
    entries are the test rows, and the rest are the training rows.
    Keep the rows in the sequence that order gives.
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
