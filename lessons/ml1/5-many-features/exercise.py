import numpy as np

from tinkerbook import Axis, Curve, Exercise, Plot, Points

exercise = Exercise()

FLATS = {"X": [[30, 1], [40, 1], [50, 2], [60, 3], [70, 3]], "y": [117, 132, 172, 202, 227]}


def table(rng):
    """More rows than weights, and no column that the others can nearly make."""
    d = rng.integer(1, 5)
    n = d + rng.integer(2, 5)
    X = rng.uniform(-1, 1, (n, d)) + 6 * np.eye(n, d)
    X = X[rng.permutation(n)]
    X = rng.choice([X.round(1), X.round().astype(int), (X / 1000).round(4), (X * 100).round()])
    return {"X": X, "y": rng.integers(-9, 10, n) * rng.choice([1, 0.25, 1000])}


@exercise.solution
def design(X):
    """Return X with a column of ones added as its last column."""
    return np.column_stack([X, np.ones(len(X))])


design.case("three rows, two features", X=[[30, 1], [40, 1], [50, 2]])
design.case("one feature", X=[[5], [7]])
design.case("a feature that is always 1", X=[[30, 1], [40, 1]])
design.case("a repeated row, and zeros", X=[[0, 0], [2, 1], [2, 1]])
design.hint("`np.ones(len(X))` holds a 1 for each row. Stack it to the right of `X`.")


@design.generate
def _(rng):
    shape = rng.integer(1, 6), rng.integer(1, 5)
    return {"X": rng.integers(-99, 100, shape) / rng.choice([1, 10, 1e8])}


design.mistake(
    "The ones are in the first column. Here they go last, to match (w, b).",
    lambda X: np.column_stack([np.ones(len(X)), X]),
)
design.mistake(
    "That adds a row of ones. Every row needs a 1 of its own, in a new column.",
    lambda X: np.vstack([X, np.ones(X.shape[1])]),
)


@exercise.solution
def gradient(X, y, v):
    """Return the gradient of the MSE: one number for each weight.

    v holds a weight for each column of X, and then b.
    """
    A = design(X)
    r = y - A @ v
    return -2 / len(y) * (A.T @ r)


gradient.case("one row", v=[1, 1, 0], X=[[2, 3]], y=[6])
gradient.case("the flats, with b too low by 1", v=[2, 15, 39], **FLATS)
gradient.hint("With `A = design(X)`, the residuals are `y - A @ v`.")
gradient.hint(r"The gradient is $-\frac2n A^\top r$, and $A^\top r$ is `A.T @ r`.")


@gradient.generate
def _(rng):
    data = table(rng)
    v = rng.integers(-6, 7, data["X"].shape[1] + 1) * rng.choice([1, 0.25])
    return {"v": v, **data}


gradient.mistake(
    "The signs are reversed. With r = y − ŷ, the gradient begins with −2.", lambda right: -right
)
gradient.mistake("Those are sums. Divide by the number of rows.", lambda right, y: right * len(y))
gradient.mistake(
    "The factor of 2 is missing. It comes from the derivative of r².", lambda right: right / 2
)
gradient.mistake(
    "`v` ends with b, so `X` is a column short. Multiply `v` by the design matrix.",
    lambda X, y, v: -2 / len(y) * (X.T @ (y - X @ v)),
)
gradient.mistake(
    "The derivative for b is missing. Transpose the design matrix, not `X`.",
    lambda right: right[:-1],
)


@exercise.solution(tolerance=1e-7)
def fit(X, y):
    """Return the best v, with b last, from the normal equations.

    The equations always have exactly one solution.
    """
    A = design(X)
    return np.linalg.solve(A.T @ A, A.T @ y)


fit.case("the line y = 2x + 1", X=[[0], [1], [2]], y=[1, 3, 5])
fit.case("the five flats", **FLATS)
fit.case("as many rows as weights", X=[[1, 0], [0, 1], [1, 1]], y=[3, 4, 6])
fit.case("a repeated row", X=[[0], [0], [1], [2]], y=[1, 1, 4, 5])
fit.generate(table)
fit.hint(r"In $A^\top A\,v = A^\top y$, the matrix is `A.T @ A` and the right side is `A.T @ y`.")
fit.hint("Pass those two to `np.linalg.solve`.")

fit.mistake(
    "There is no intercept. Use the design matrix in place of `X`.",
    lambda X, y: np.linalg.solve(X.T @ X, X.T @ y),
)


@fit.picture
def _(yours):
    X, y = (np.array(values, dtype=float) for values in FLATS.values())
    alone, both = (np.column_stack([y, design(F) @ yours(F, y)]) for F in (X[:, 1:], X))
    return [
        Plot(
            Curve(lambda price: price, color="green", dashed=True, name="perfect"),
            Points(alone, color="grey", shape="triangle", name="rooms alone"),
            Points(both, color="purple", name="area and rooms"),
            x=Axis("real price", 100, 240),
            y=Axis("predicted price", 100, 240),
            title="Your fit of the five flats",
            alt="Predicted against real prices, from your fit with one feature and with two.",
        )
    ]
