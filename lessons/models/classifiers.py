"""Three families of classifier behind one signature, so that they can be compared.

Each learns from X and the labels y (0 and 1), and scores the queries: positive for class 1.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from models.distances import euclidean
from models.naive_bayes import fit_bells
from models.neighbours import majority_lead
from models.scaling import fit_scaler
from models.svm import fit_svm, linear_kernel, rbf_kernel
from tinkerbook import Floats, Ints

Classifier = Callable[[Floats, Ints, Floats], Floats]


def five_neighbours(X: Floats, y: Ints, queries: Floats) -> Floats:
    return majority_lead(euclidean(queries, X), y, 5, 1)


def naive_bayes(X: Floats, y: Ints, queries: Floats) -> Floats:
    scores = fit_bells(X, y).log_scores(queries)
    return scores[:, 1] - scores[:, 0]


def linear_svm(X: Floats, y: Ints, queries: Floats) -> Floats:
    """With C = 1."""
    return fit_svm(X, 2.0 * y - 1, 1, linear_kernel).decision(queries)


def rbf_svm(X: Floats, y: Ints, queries: Floats) -> Floats:
    """With C = 1, and γ = 1 / (features × variance of X), so that its reach suits the data."""
    kernel = partial(rbf_kernel, gamma=1 / (X.shape[1] * X.var()))
    return fit_svm(X, 2.0 * y - 1, 1, kernel).decision(queries)


def standardised(classifier: Classifier) -> Classifier:
    """The same classifier, behind a scaler that learns from the training rows alone."""

    def classify(X: Floats, y: Ints, queries: Floats) -> Floats:
        scaler = fit_scaler(X)
        return classifier(scaler(X), y, scaler(queries))

    return classify


def held_out_predictions(classifier: Classifier, X: Floats, y: Ints, folds: list[Ints]) -> Ints:
    """Each row's class, as predicted by a model that did not see that row's fold."""
    predicted = np.zeros_like(y)
    for rows in folds:
        predicted[rows] = classifier(np.delete(X, rows, axis=0), np.delete(y, rows), X[rows]) > 0
    return predicted
