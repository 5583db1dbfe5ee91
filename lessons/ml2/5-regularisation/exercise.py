import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Seeded

exercise = Exercise()


@exercise.solution
def ridge(X, y, penalty):
    """Return the (w, b) that minimise MSE + penalty * sum(w ** 2).

    X has n rows and d columns. The intercept b is not penalised.
    penalty is 0 or more. It is 0 only where one answer is best.
    """
    n, d = X.shape
    centred = X - X.mean(axis=0)
    left = centred.T @ centred + n * penalty * np.eye(d)
    w = np.linalg.solve(left, centred.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w


ridge.case("the worked example", X=[[-1], [1]], y=[-3, 3], penalty=1)
ridge.case("no penalty", X=[[1], [2], [3]], y=[2, 6, 4], penalty=0)
ridge.case("twin features share", X=[[0, 0], [2, 2]], y=[4, 10], penalty=1)
ridge.hint("Centre with `X - X.mean(axis=0)`. `np.linalg.solve(A, v)` finds the $w$ in $Aw = v$.")
ridge.hint("The fit passes through the means, so `b = y.mean() - X.mean(axis=0) @ w`.")


@ridge.generate
def _(rng):
    n, d = rng.integer(3, 8), rng.integer(1, 4)
    X, y = rng.uniform(-3, 6, (n, d)).round(1), rng.uniform(-9, 20, n).round(1)
    return {"X": X, "y": y, "penalty": rng.choice([0.1, 0.5, 2, 30])}


@ridge.generate(count=8)
def _(rng):
    """Whole numbers, with a constant column, and often more columns than rows."""
    n = rng.integer(2, 5)
    X = rng.integers(-3, 6, (n, 4))
    X[:, rng.integer(0, 4)] = rng.integer(0, 3)
    return {"X": X, "y": rng.integers(-9, 20, n), "penalty": rng.choice([0.3, 2])}


@ridge.generate(count=10)
def _(rng):
    """Extreme penalties and units. The diagonal keeps the columns far from dependent."""
    X = rng.uniform(-1, 1, (5, 2)).round(1) + 6 * np.eye(5, 2)
    y = rng.uniform(-9, 20, 5).round(1) * rng.choice([2.0**-14, 1e5])
    return {"X": X, "y": y, "penalty": rng.choice([0, 1e-5, 1e4])}


ridge.mistake(
    "The MSE is a mean, so the equations need `n * penalty`. The `n` is missing.",
    lambda X, y, penalty: ridge(X, y, penalty / len(y)),
)


@ridge.mistake("You penalised the intercept too. Centre, solve for `w`, then work out `b`.")
def _(X, y, penalty):
    A = np.column_stack([X, np.ones(len(y))])
    w = np.linalg.solve(A.T @ A + len(y) * penalty * np.eye(A.shape[1]), A.T @ y)
    return w[:-1], w[-1]


@ridge.mistake("The penalty went into every entry. `np.eye(d)` keeps it on the diagonal.")
def _(X, y, penalty):
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + len(y) * penalty, centred.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w


@ridge.mistake("Centre the columns of `X` before you build the equations.")
def _(X, y, penalty):
    w = np.linalg.solve(X.T @ X + len(y) * penalty * np.eye(X.shape[1]), X.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w


ridge.mistake(
    "`w` is right. For `b`, subtract `X.mean(axis=0) @ w`, using the original `X`.",
    lambda right, y: (right[0], y.mean()),
)


@exercise.solution
def soft_threshold(z, t):
    """Move each entry of z towards 0 by t, stopping at 0.

    z is a 1-D array, and t is a number that is 0 or more.
    """
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


soft_threshold.case("the worked example", z=[3, 0.4], t=0.5)
soft_threshold.case("negative entries", z=[-5, -1, 0, 2], t=2)
soft_threshold.case("tiny entries", z=[3e-9, -2e-9], t=1e-9)
soft_threshold.hint("Shrink the size, `np.abs(z)`, and then put the sign back with `np.sign(z)`.")
soft_threshold.hint("`np.maximum(sizes, 0)` replaces each negative entry with 0.")


@soft_threshold.generate
def _(rng):
    z, unit = rng.uniform(-5, 5, rng.integer(3, 8)), rng.choice([1, 1, 1e-6, 1000])
    return {"z": (z * unit).round(8 if unit < 1 else 1), "t": rng.choice([0, 0.25, 1, 3]) * unit}


@soft_threshold.generate(count=8)
def _(rng):
    """Whole numbers, with zeros and entries exactly at the threshold."""
    return {"z": rng.integers(-3, 4, rng.integer(1, 8)), "t": rng.choice([0.5, 1.5, 2])}


soft_threshold.mistake(
    "That is a hard threshold. Entries that survive must shrink by `t` too.",
    lambda z, t: np.where(np.abs(z) > t, z, 0),
)
soft_threshold.mistake(
    "Small entries went past 0 and changed sign. Stop them at 0.", lambda z, t: z - t * np.sign(z)
)
soft_threshold.mistake(
    "Every negative entry became 0. Those below `-t` should move up by `t`.",
    lambda z, t: np.maximum(z - t, 0),
)
soft_threshold.mistake(
    "The sizes are right, but the signs are lost. Multiply by `np.sign(z)`.",
    lambda right: np.abs(right),
)


def lasso_paths(threshold, penalties):
    """Alternate a gradient step on the MSE with a threshold."""
    X = Seeded(0).normal(0, 1, (30, 4))
    y, w, found = X @ [3, -2, 1, 0.3], np.zeros(4), []
    for penalty in penalties:
        for _ in range(20):
            w = threshold(w + 0.3 * 2 * X.T @ (y - X @ w) / len(y), 0.3 * penalty)
        found.append(w)
    return np.transpose(found)


@soft_threshold.picture
def _(yours):
    penalties = np.linspace(0, 8, 25)
    theirs, right = lasso_paths(yours, penalties), lasso_paths(soft_threshold, penalties)
    plot = Plot(
        Line(penalties, theirs, color="purple", width=3, name="with your threshold"),
        Line(penalties, right, color="green", dashed=True, name="the lasso"),
        x=Axis("penalty λ", 0, 8),
        y=Axis("weight", -3, 4),
        alt="The paths of four weights, found by gradient steps and your threshold.",
    )
    return [plot]
