"""Fit a polynomial by least squares."""

from dataclasses import dataclass

import numpy as np

from tinkerbook import Floats


def polynomial_features(x: Floats, degree: int) -> Floats:
    """One row for each x, with the columns 1, x, x², … up to x to the power `degree`."""
    return np.vander(x, degree + 1, increasing=True).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Polynomial:
    """The weights belong to powers of (x − centre) / reach, which stay between −1 and 1.

    Powers of the raw x would differ so much in size that the fit would lose every digit.
    """

    centre: float
    reach: float
    weights: Floats

    def __call__(self, x: Floats) -> Floats:
        scaled = (x - self.centre) / self.reach
        return polynomial_features(scaled, len(self.weights) - 1) @ self.weights


def fit_polynomial(x: Floats, y: Floats, degree: int) -> Polynomial:
    """Give `y` several columns to fit each of them at once; predictions then have as many."""
    centre = float(x.max() + x.min()) / 2
    reach = float(x.max() - centre) or 1.0
    features = polynomial_features((x - centre) / reach, degree)
    weights = np.linalg.lstsq(features, y, rcond=None)[0]
    return Polynomial(centre, reach, weights.astype(np.float64))
