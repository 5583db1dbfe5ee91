"""Three families of classifier behind one signature, so that they can be compared.

Each learns from X and the labels y (−1 and +1), and returns a function that scores new rows. The
sign of a score is the predicted class.
"""

from functools import partial

import numpy as np

from models.cross_validation import Fit, Predictor
from models.distances import euclidean
from models.naive_bayes import fit_bells
from models.neighbours import majority_lead
from models.scaling import fit_scaler
from models.svm import fit_svm, linear_kernel, rbf_kernel
from tinkerbook import Floats


def five_neighbours(X: Floats, y: Floats) -> Predictor:
    return lambda rows: majority_lead(euclidean(rows, X), (y > 0).astype(np.int64), 5, 1)


def naive_bayes(X: Floats, y: Floats) -> Predictor:
    bells = fit_bells(X, (y > 0).astype(np.int64))
    return lambda rows: np.diff(bells.log_scores(rows)).ravel()


def linear_svm(X: Floats, y: Floats) -> Predictor:
    """With C = 1."""
    return fit_svm(X, y, 1, linear_kernel).decision


def rbf_svm(X: Floats, y: Floats) -> Predictor:
    """With C = 1, and γ = 1 / (features × variance of X), so that its reach suits the data."""
    return fit_svm(X, y, 1, partial(rbf_kernel, gamma=1 / (X.shape[1] * X.var()))).decision


def standardised(fit: Fit) -> Fit:
    """The same model, behind a scaler that learns from the training rows alone."""

    def fit_scaled(X: Floats, y: Floats) -> Predictor:
        scaler = fit_scaler(X)
        predict = fit(scaler(X), y)
        return lambda rows: predict(scaler(rows))

    return fit_scaled
