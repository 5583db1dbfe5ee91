"""Two models that look for no pattern, for better ones to be measured against."""

import numpy as np

from models.cross_validation import Predictor
from tinkerbook import Floats


def fit_mean(x: Floats, y: Floats) -> Predictor:
    """Ignore x, and always predict the mean of the training targets."""
    return lambda new: np.full(len(new), y.mean())


def fit_memoriser(x: Floats, y: Floats) -> Predictor:
    """Copy the target of the training row with the closest x. The earlier row wins a tie."""
    return lambda new: y[np.abs(new[:, None] - x).argmin(axis=1)]
