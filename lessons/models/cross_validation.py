"""Score a way of fitting by holding out each fold in turn."""

from collections.abc import Callable, Sequence

import numpy as np

from models.linear import mse
from tinkerbook import Floats, Ints

Predictor = Callable[[Floats], Floats]
Fit = Callable[[Floats, Floats], Predictor]


def training_rows(n: int, held_out: Ints) -> Ints:
    """The rows below n that are not held out, in order."""
    return np.delete(np.arange(n, dtype=np.int64), held_out)


def held_out_predictions(fit: Fit, X: Floats, y: Floats, folds: Sequence[Ints]) -> Floats:
    """Each row's prediction, by the model that was fitted without that row's fold."""
    predicted = np.full(len(y), np.nan)
    for held_out in folds:
        train = training_rows(len(y), held_out)
        predicted[held_out] = fit(X[train], y[train])(X[held_out])
    return predicted


def fold_errors(fit: Fit, X: Floats, y: Floats, folds: Sequence[Ints]) -> Floats:
    """The MSE on each fold. Their mean is the cross-validation score."""
    predicted = held_out_predictions(fit, X, y, folds)
    return np.array([mse(y[held_out], predicted[held_out]) for held_out in folds])
