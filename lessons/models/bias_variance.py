"""Split a model's distance from the truth into squared bias and variance."""

from dataclasses import dataclass

import numpy as np

from models.polynomial import fit_polynomial
from tinkerbook import Floats


@dataclass(frozen=True, eq=False)
class Decomposition:
    """How the refits behave at each of some places."""

    average: Floats
    bias: Floats
    variance: Floats


def decompose(predictions: Floats, truth: Floats) -> Decomposition:
    """`predictions` has a row for each refit and a column for each place."""
    average = predictions.mean(axis=0)
    return Decomposition(average, average - truth, predictions.var(axis=0))


def decompose_polynomial(
    x: Floats, noiseless_y: Floats, noise: float, degree: int, places: Floats, truth: Floats
) -> Decomposition:
    """What endless refits would give, each at the same x with fresh noise of that std.

    A least-squares prediction is a weighted sum of the targets, so its mean and its variance
    follow exactly from the weights.
    """
    weights = fit_polynomial(x, np.eye(len(x)), degree)(places)
    average = weights @ noiseless_y
    return Decomposition(average, average - truth, noise**2 * (weights**2).sum(axis=1))
