"""Linear fits that pay for their weights. The intercept b is never penalised.

Ridge minimises MSE + λ‖w‖², and the lasso MSE + λΣ|w|. Each is solved once for every λ, so that
moving a slider refits nothing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from tinkerbook import Floats

_NOISE = 1e-11


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """The best fit at every penalty. Given an array of penalties, results have a row for each."""

    centre: Floats
    mean_y: float

    def weights(self, penalty: ArrayLike) -> Floats:
        raise NotImplementedError

    def predict(self, X: Floats, penalty: ArrayLike) -> Floats:
        return self.weights(penalty) @ (X - self.centre).T + self.mean_y


@dataclass(frozen=True, eq=False)
class RidgePath(PenaltyPath):
    """Along each principal direction of X, the penalty just adds to the variance."""

    directions: Floats
    variances: Floats
    covariances: Floats

    def weights(self, penalty: ArrayLike) -> Floats:
        along = self.covariances / np.add.outer(penalty, self.variances)
        return np.asarray(along @ self.directions)


@dataclass(frozen=True, eq=False)
class LassoPath(PenaltyPath):
    """Weights run straight between knots: the penalties at which one leaves 0 or returns to it."""

    knots: Floats
    at_knots: Floats

    def weights(self, penalty: ArrayLike) -> Floats:
        penalties = np.asarray(penalty, dtype=float)
        return np.array([np.interp(penalties, self.knots, w) for w in self.at_knots.T]).T


def ridge_path(X: Floats, y: Floats) -> RidgePath:
    centre, n = X.mean(axis=0), len(y)
    left, sizes, directions = np.linalg.svd(X - centre, full_matrices=False)
    covariances = sizes * ((y - y.mean()) @ left) / n
    real = sizes > _NOISE * sizes[0]
    return RidgePath(
        centre, float(y.mean()), directions[real], sizes[real] ** 2 / n, covariances[real]
    )


def lasso_path(X: Floats, y: Floats) -> LassoPath:
    """Follow the solution down from the penalty that zeroes every weight.

    A weight's pull is how fast the MSE falls as it grows. At the optimum the pull is ±λ on each
    weight in use, and weaker on each weight that is 0.
    """
    centre = X.mean(axis=0)
    centred = X - centre
    curvature = 2 * centred.T @ centred / len(y)
    first_pull = 2 * centred.T @ (y - y.mean()) / len(y)
    noise = _NOISE * np.abs(first_pull).max()
    signs = np.zeros(len(centre))
    knots: list[float] = []
    at_knots: list[Floats] = []
    while not knots or knots[-1] > 0:
        # Until the next knot, w = base − λ·slope, and the pull is spare + λ·drift.
        used = signs != 0
        base, slope = np.zeros((2, len(signs)))
        targets = np.column_stack([first_pull, signs])[used]
        base[used], slope[used] = np.linalg.solve(curvature[used][:, used], targets).T
        spare, drift = first_pull - curvature @ base, curvature @ slope
        joins, leaves = ~used & (np.abs(spare) > noise), base * signs < 0
        events = np.zeros(len(signs))
        events[joins] = np.abs(spare[joins]) / (1 - np.sign(spare[joins]) * drift[joins])
        events[leaves] = base[leaves] / slope[leaves]
        first = int(events.argmax())
        knots.append(min([float(events[first]), *knots[-1:]]))
        w = base - knots[-1] * slope
        if leaves[first]:
            w[first] = 0
        at_knots.append(w)
        signs[first] = 0 if used[first] else np.sign(spare[first])
    return LassoPath(centre, float(y.mean()), np.array(knots[::-1]), np.array(at_knots[::-1]))
