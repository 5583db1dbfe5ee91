import math

import numpy as np


def right_hinge_loss__only_the_violations(w, b, X, y):
    return sum(1 - m for m in y * (X @ w + b) if m < 1)


def wrong_hinge_loss__distances_for_scores(w, b, X, y):
    return np.maximum(0, 1 - y * (X @ w + b) / math.hypot(*w)).sum()


def wrong_hinge_loss__equal_losses_once(w, b, X, y):
    return sum(set(np.maximum(0, 1 - y * (X @ w + b))))


def wrong_hinge_loss__keeps_whole_numbers(w, b, X, y):
    return np.maximum(0, 1 - y * (X @ w + b)).astype(y.dtype).sum()


def right_margin_width__hypot(w):
    return 2 / math.hypot(*w)


def wrong_margin_width__length_at_least_tiny(w):
    return 2 / max(math.hypot(*w), 1e-4)


def right_support_mask__score_against_label(w, b, X, y, tol=1e-6):
    return [math.fabs(label - (x @ w + b)) < tol for x, label in zip(X, y, strict=True)]


def wrong_support_mask__another_default(w, b, X, y, tol=1e-5):
    return abs(y * (X @ w + b) - 1) < tol


def wrong_support_mask__row_numbers(w, b, X, y, tol=1e-6):
    return np.flatnonzero(abs(y * (X @ w + b) - 1) < tol)


def right_svm_objective__loops(w, b, X, y, C):
    return sum(v * v / 2 for v in w) + sum(C * max(0, 1 - m) for m in y * (X @ w + b))


def wrong_svm_objective__halves_both(w, b, X, y, C):
    return (w @ w + C * np.maximum(0, 1 - y * (X @ w + b)).sum()) / 2


def wrong_svm_objective__penalty_inside_the_hinge(w, b, X, y, C):
    return w @ w / 2 + np.maximum(0, 1 - C * y * (X @ w + b)).sum()


def wrong_margin_width__floor_under_the_length(w):
    return 2 / max(np.linalg.norm(w), 1e-12)
