import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points, Seeded

exercise = Exercise()


@exercise.given
def fit(A, y):
    """The weights w for which A @ w has the least squared error."""
    return np.linalg.lstsq(A, y)[0]


@exercise.solution
def polynomial_features(x, degree):
    """Return a table with a row for each value in x.

    Its columns are 1, x, x**2 and so on, up to x**degree.
    """
    return np.column_stack([x**power for power in range(degree + 1)])


polynomial_features.case("degree 3", x=[2, 3], degree=3)
polynomial_features.case("zero and a negative", x=[0, -2, 0.5], degree=2)
polynomial_features.case("degree 0", x=[4, 5], degree=0)
polynomial_features.hint("`x**2` squares every entry, and `x**0` is a column of ones.")
polynomial_features.hint("List the powers in `range(degree + 1)`, and `np.column_stack` them.")


@polynomial_features.generate
def _(rng):
    return {"x": rng.uniform(-3, 3, rng.integer(1, 7)).round(2), "degree": rng.integer(0, 7)}


@polynomial_features.generate(count=8)
def _(rng):
    """Whole numbers, with repeats and zeros, to high powers."""
    return {"x": rng.integers(-2, 4, rng.integer(2, 7)), "degree": rng.integer(6, 13)}


@polynomial_features.generate(count=6)
def _(rng):
    return {"x": rng.integers(-9, 10, 3) * rng.choice([2.0**-16, 1e6]), "degree": 2}


polynomial_features.mistake(
    "The highest power is missing: `range(degree)` stops one short.", lambda right: right[:, :-1]
)
polynomial_features.mistake(
    "The column of ones is missing. Start from the power 0.", lambda right: right[:, 1:]
)
polynomial_features.mistake(
    "Your powers are rows. Make each a column, with `np.column_stack`.", lambda right: right.T
)


@exercise.solution
def validation_error(x_train, y_train, x_val, y_val, degree):
    """Fit that degree to the training rows.

    Return its mean squared error on the validation rows. x_train
    has at least degree + 1 different values.
    """
    w = fit(polynomial_features(x_train, degree), y_train)
    predicted = polynomial_features(x_val, degree) @ w
    return np.mean((y_val - predicted) ** 2)


BENT = {"x_train": [0, 1, 2], "y_train": [0, 4, 2], "x_val": [3, 4], "y_val": [5, 3]}
validation_error.case("a flat line at 2", **BENT, degree=0)
validation_error.case("the line x + 1", **BENT, degree=1)
validation_error.case("a curve through every training row", **BENT, degree=2)
validation_error.case("targets of 0", **BENT | {"y_val": [0, 0]}, degree=1)
validation_error.hint("`fit` wants the table of powers of `x_train`, and returns the weights `w`.")
validation_error.hint("The predictions are `polynomial_features(x_val, degree) @ w`.")


def survey(rng):
    """Rows of a noisy wave, in any unit. The training rows are shuffled, and some share an x."""
    n, m = rng.integer(7, 10), rng.integer(1, 9)
    grid = np.linspace(-1.5, 1.5, 7)[rng.permutation(n) % 7]
    x = (np.append(grid, rng.uniform(-1.5, 1.5, m)) + rng.number(-0.3, 0.3)).round(1)
    y = 4 * np.sin(rng.number(0, 2.5) * x + rng.number(0, 3)) + rng.normal(0, 1, len(x))
    y = y.round(2) * rng.choice([1, 1, 2.0**-14, 1e6])
    return {"x_train": x[:n], "y_train": y[:n], "x_val": x[n:], "y_val": y[n:]}


def whole_survey(rng):
    x, y = rng.permutation(9) - 4, rng.integers(-30, 31, 9)
    return {"x_train": x[:5], "y_train": y[:5], "x_val": x[5:], "y_val": y[5:]}


validation_error.generate(lambda rng: survey(rng) | {"degree": rng.integer(0, 5)})
validation_error.generate(count=4)(lambda rng: whole_survey(rng) | {"degree": rng.integer(0, 3)})

validation_error.mistake(
    "That is the training error. Score it on `x_val` and `y_val`.",
    lambda x_train, y_train, degree: validation_error(x_train, y_train, x_train, y_train, degree),
)
validation_error.mistake(
    "You fitted to the validation rows. Keep the training rows' weights.",
    lambda x_val, y_val, degree: validation_error(x_val, y_val, x_val, y_val, degree),
)
validation_error.mistake(
    "That is the sum of the squared misses. Take their mean.",
    lambda right, y_val: right * len(y_val),
)


@validation_error.picture
def _(yours):
    x = np.append(np.linspace(-1, 1, 10), Seeded(1).uniform(-1, 1, 40))
    y = 4 * np.sin(3 * x) + Seeded(2).normal(0, 1.5, len(x))
    degrees, marks = range(10), []
    for name, rows, color, shape in [
        ("on the training rows", slice(10), "blue", "circle"),
        ("on validation rows", slice(10, None), "orange", "square"),
    ]:
        errors = [float(yours(x[:10], y[:10], x[rows], y[rows], p)) for p in degrees]
        points = Points(degrees, errors, color=color, shape=shape, name=name)
        marks += [Line(degrees, errors, color=color), points]
    alt = "Your function’s error at each degree, on training rows and on validation rows."
    return [Plot(*marks, x=Axis("degree p"), y=Axis("your error", 0), aspect=2.4, alt=alt)]


@exercise.solution
def pick_degree(x_train, y_train, x_val, y_val, degrees):
    """Return the degree with the least validation error.

    Choose from the array degrees. No two of them tie, and each is
    below the number of different values in x_train.
    """
    data = x_train, y_train, x_val, y_val
    errors = [validation_error(*data, p) for p in degrees]
    return degrees[np.argmin(errors)]


pick_degree.case("the line wins", **BENT, degrees=[0, 1, 2])
pick_degree.case("degrees in any order", **BENT, degrees=[2, 0])
pick_degree.case("only one degree", **BENT, degrees=[2])
pick_degree.hint("Make a list of the validation errors, one for each degree.")
pick_degree.hint("`np.argmin(errors)` is a position in that list. Look it up in `degrees`.")
pick_degree.generate(lambda rng: survey(rng) | {"degrees": rng.permutation(7)[: rng.integer(3, 6)]})
pick_degree.generate(count=8)(lambda rng: survey(rng) | {"degrees": np.arange(7)})
pick_degree.generate(count=4)(lambda rng: whole_survey(rng) | {"degrees": rng.permutation(4)})

pick_degree.mistake(
    "That is the winner's position. Return the degree at that position.",
    lambda right, degrees: list(degrees).index(right),
)
pick_degree.mistake(
    "You always pick the highest degree. Are you scoring on the training rows?",
    lambda degrees: max(degrees),
)


@pick_degree.mistake("That is the least error. Return the degree that earned it.")
def _(x_train, y_train, x_val, y_val, degrees):
    return min(validation_error(x_train, y_train, x_val, y_val, p) for p in degrees)
