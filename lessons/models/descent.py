"""Gradient descent on the MSE of the predictions A @ weights, and the shape of that loss."""

import numpy as np

from tinkerbook import Floats


def gradient(weights: Floats, A: Floats, y: Floats) -> Floats:
    return np.asarray(-2 / len(y) * (A.T @ (y - A @ weights)))


def descend(start: Floats, A: Floats, y: Floats, rate: float, steps: int) -> Floats:
    """The path taken: a row for the start, and one for the weights after each step."""
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1], A, y))
    return np.array(path)


def curvatures(A: Floats) -> Floats:
    """How fast the loss's slope changes along each axis of its valley, gentlest first."""
    return np.asarray(np.linalg.eigvalsh(2 / len(A) * (A.T @ A)), dtype=float)


def stretch(A: Floats) -> float:
    """A contour's length over its width: 1 for a round bowl."""
    gentlest, steepest = curvatures(A)[[0, -1]]
    return float(np.sqrt(steepest / gentlest))


def rate_limit(A: Floats) -> float:
    """Descent diverges at any rate above this."""
    return float(2 / curvatures(A)[-1])


def best_rate(A: Floats) -> float:
    """The fixed rate that closes in fastest from the worst start."""
    return float(2 / curvatures(A)[[0, -1]].sum())
