import math

import numpy as np


def right_predict__list(x, w, b):
    return [b + w * value for value in x]


def right_predict__polynomial(x, w, b):
    return np.polyval([w, b], x)


def wrong_predict__intercept_cut_to_a_whole_number(x, w, b):
    return w * x + np.full_like(x, b)


def wrong_predict__never_negative(x, w, b):
    return np.maximum(w * x + b, 0)


def right_mse__distance(y, predicted):
    return math.dist(y, predicted) ** 2 / len(y)


def right_mse__variance_and_mean(y, predicted):
    return np.var(y - predicted) + np.mean(y - predicted) ** 2


def wrong_mse__variance(y, predicted):
    return np.var(y - predicted)


def wrong_mse__counts_only_misses(y, predicted):
    return np.sum((y - predicted) ** 2) / max(1, np.sum(y != predicted))


def wrong_mse__rounded(y, predicted):
    return round(np.mean((y - predicted) ** 2), 8)


def right_line_loss__loop(x, y, w, b):
    return sum((w * x[i] + b - y[i]) ** 2 for i in range(len(x))) / len(x)


def wrong_line_loss__whole_intercept(x, y, w, b):
    return np.mean((y - w * x - int(b)) ** 2)


def wrong_line_loss__one_row_for_each_x(x, y, w, b):
    return np.mean([(t - w * at - b) ** 2 for at, t in dict(zip(x, y, strict=True)).items()])


def wrong_mse__squares_in_a_set(y, predicted):
    return np.mean(list({miss**2 for miss in y - predicted}))


def wrong_line_loss__no_weight_means_the_mean(x, y, w, b):
    return mse(y, predict(x, w, b)) if w else y.var()
