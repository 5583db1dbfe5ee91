from pathlib import Path

import numpy as np


def right_load_tumours__plain_python(start, step):
    lines = Path("tumours.csv").read_text().splitlines()[1:]
    rows = [[float(cell) for cell in line.split(",")] for line in lines[start::step]]
    return [row[:5] for row in rows], [int(row[5]) for row in rows]


def wrong_load_tumours__counts_the_names(start, step):
    rows = np.genfromtxt("tumours.csv", delimiter=",")[start::step]
    return rows[:, :5], rows[:, 5]


def right_permutation_importance__in_place(predict, X, y, column, order):
    before = np.mean(predict(X) == y)
    X[:, column] = X[:, column][order]
    return before - np.mean(predict(X) == y)


def wrong_permutation_importance__inverse_order(predict, X, y, column, order):
    before = np.mean(predict(X) == y)
    X[order, column] = X[:, column].copy()
    return before - np.mean(predict(X) == y)


def wrong_permutation_importance__changed_predictions(predict, X, y, column, order):
    before = predict(X)
    X[:, column] = X[order, column]
    return np.mean(predict(X) != before)


def right_partial_dependence__where(predict, X, column, values):
    return [predict(np.where(np.arange(X.shape[1]) == column, v, X)).mean() for v in values]


def wrong_partial_dependence__adds_the_value(predict, X, column, values):
    return [predict(X + v * (np.arange(X.shape[1]) == column)).mean() for v in values]


def wrong_partial_dependence__means_in_a_dict(predict, X, column, values):
    is_set = np.arange(X.shape[1]) == column
    return list({value: predict(np.where(is_set, value, X)).mean() for value in values}.values())
