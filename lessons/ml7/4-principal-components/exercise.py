import numpy as np

from tinkerbook import Axis, Exercise, Plot, Points, Seeded, Segments

exercise = Exercise()

THREE = [[1, 2], [2, 6], [6, 4]]
LEANING = [[3, 2], [2, 6]]


def some_rows(rng):
    X = rng.integers(-9, 10, (rng.integer(1, 8), rng.integer(1, 5)))
    return (X * rng.choice([1, 1, 0.37, 1e-4, 1e3])).round(6)


@exercise.solution
def covariance(X):
    """Return the covariance matrix of the columns of X.

    Divide by the number of rows. The result is always 2-D.
    """
    centred = X - X.mean(axis=0)
    return centred.T @ centred / len(X)


covariance.case("already centred", X=[[1, 2], [-1, -2]])
covariance.case("three rows", X=THREE)
covariance.case("a repeated row", X=[[1, 2], [1, 2], [4, -1]])
covariance.generate(lambda rng: {"X": some_rows(rng)})
covariance.hint("Subtract `X.mean(axis=0)`. Then use the transpose, `.T`, and `@`.")
covariance.mistake("Centre the columns first.", lambda X: X.T @ X / len(X))
covariance.mistake("Divide by the number of rows.", lambda right, X: right * len(X))
covariance.mistake(
    "That divides by n - 1, as `np.cov` does. Here, divide by n.",
    lambda right, X: right * len(X) / (len(X) - 1),
)


@exercise.solution
def power_iteration(C, u, steps):
    """Return u after this many steps (1 or more).

    A step multiplies u by the covariance matrix C, and then
    scales it to length 1. C @ u is never all 0.
    """
    for _ in range(steps):
        u = C @ u
        u = u / np.linalg.norm(u)
    return u


power_iteration.case("one step", C=[[3, 0], [0, 4]], u=[1, 1], steps=1)
power_iteration.case("three steps", C=LEANING, u=[1, 0], steps=3)
power_iteration.case("many steps", C=[[1000, 0], [0, 990]], u=[-1, 1], steps=150)
power_iteration.case("long after it settles", C=LEANING, u=[1, 0], steps=30)
power_iteration.case("tiny variances", C=[[3e-13, 0], [0, 4e-13]], u=[1, 1], steps=1)
power_iteration.hint("`np.linalg.norm(u)` is the length. Divide by it inside the loop.")


@power_iteration.generate
def _(rng):
    size = rng.integer(1, 5)
    A = rng.integers(-3, 4, (size, size))
    C = (A.T @ A + np.eye(size, dtype=int)) * rng.choice([1, 1e-6, 1e4])
    u = np.append(rng.choice([-2, 1, 3]), rng.integers(-3, 4, size - 1))
    return {"C": C.round(8), "u": u, "steps": rng.integer(1, 7)}


power_iteration.mistake(
    "Every step starts from the first `u`. Keep each result for the next step.",
    lambda C, u: power_iteration(C, u, 1),
)
power_iteration.mistake(
    "Scale `u` to length 1 after multiplying.",
    lambda C, u, steps: np.linalg.matrix_power(C, steps) @ u,
)


@exercise.solution
def project(X, u):
    """Return each row's position along u, as a 1-D array.

    u has length 1. Measure from the mean of the rows.
    """
    return (X - X.mean(axis=0)) @ u


project.case("along the first feature", X=THREE, u=[1, 0])
project.case("a leaning axis", X=THREE, u=[0.6, -0.8])
project.hint("Centre `X`. Then `@ u` takes every row's dot product at once.")


@project.generate
def _(rng):
    X = some_rows(rng)
    u = rng.normal(0, 1, X.shape[1])
    return {"X": X, "u": u / np.linalg.norm(u)}


project.mistake("Subtract the mean of the rows first.", lambda X, u: X @ u)
project.mistake(
    "Each feature needs its own mean. Use `mean(axis=0)`.", lambda X, u: (X - X.mean()) @ u
)
project.mistake(
    "Those are the projected points. Give one number for each row: its position along `u`.",
    lambda right, u: np.outer(right, u),
)


@project.picture
def _(yours):
    X = Seeded(3).normal(0, 1, (20, 2)) @ [[1.6, 0.7], [-0.2, 0.5]] + (5, 3)
    u = power_iteration(covariance(X), np.ones(2), 20)
    feet = X.mean(axis=0) + np.outer(yours(X, u), u)
    plot = Plot(
        Segments(X, feet, color="red"),
        Points(X, name="rows"),
        Points(feet, color="purple", small=True, name="your projections"),
        x=Axis("x₁", 0, 10),
        y=Axis("x₂", 0, 6),
        equal=True,
        alt="Twenty points, each joined to the place that you gave it on the first component.",
    )
    return [plot]
