import numpy as np


def right_sigmoid__tanh(z):
    return (1 + np.tanh(z / 2)) / 2


def right_sigmoid__odds(z):
    return np.exp(z) / (1 + np.exp(z))


def wrong_sigmoid__clipped_scores(z):
    return 1 / (1 + np.exp(-np.clip(z, -10, 10)))


def wrong_sigmoid__short_e(z):
    return 1 / (1 + 2.718**-z)


def right_probabilities__row_by_row(w, b, X):
    return [1 / (1 + np.exp(-sum(w * row) - b)) for row in X]


def wrong_probabilities__first_feature(w, b, X):
    return 1 / (1 + np.exp(-w[0] * X[:, 0] - b))


def right_accuracy__one_minus_errors(p, y):
    return 1 - np.abs((p >= 0.5) - y).mean()


def wrong_accuracy__rounds_half_to_even(p, y):
    return np.mean(np.round(p) == y)


def wrong_accuracy__half_is_always_right(p, y):
    return np.mean(np.abs(p - y) <= 0.5)


def wrong_accuracy__close_counts_as_half(p, y):
    return np.mean(((p > 0.5) | np.isclose(p, 0.5)) == y)


def wrong_sigmoid__in_the_type_of_the_scores(z):
    return (1 / (1 + np.exp(-z))).astype(z.dtype)
