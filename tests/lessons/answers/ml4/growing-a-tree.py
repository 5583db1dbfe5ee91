import numpy as np


def right_partition__row_numbers(X, y, column, threshold):
    left, right = np.where(X[:, column] <= threshold)[0], np.where(X[:, column] > threshold)[0]
    return [X[left], y[left], X[right], y[right]]


def wrong_partition__sorted(X, y, column, threshold):
    order, count = X[:, column].argsort(), np.sum(X[:, column] <= threshold)
    return X[order[:count]], y[order[:count]], X[order[count:]], y[order[count:]]


def right_grow__counts(X, y, depth):
    if not depth or len(set(y)) == 1 or not (split := best_split(X, y)):
        return np.bincount(y).argmax()
    left = X[:, split[0]] <= split[1]
    return (*split, *(right_grow__counts(X[s], y[s], depth - 1) for s in (left, ~left)))


def wrong_grow__splits_pure_nodes(X, y, depth):
    if not depth or not (split := best_split(X, y)):
        return np.bincount(y).argmax()
    left = X[:, split[0]] <= split[1]
    return (*split, *(wrong_grow__splits_pure_nodes(X[s], y[s], depth - 1) for s in (left, ~left)))


def right_predict__recursive(tree, row):
    if tree in (0, 1):
        return tree
    return right_predict__recursive(tree[3] if row[tree[0]] > tree[1] else tree[2], row)


def wrong_predict__two_levels(tree, row):
    for _ in range(2):
        if isinstance(tree, tuple):
            tree = tree[3] if row[tree[0]] > tree[1] else tree[2]
    return tree


def wrong_partition__close_goes_left(X, y, column, threshold):
    left = X[:, column] <= threshold + 1e-9
    return X[left], y[left], X[~left], y[~left]


def wrong_predict__close_goes_left(tree, row):
    while isinstance(tree, tuple):
        tree = tree[2] if row[tree[0]] < tree[1] or np.isclose(row[tree[0]], tree[1]) else tree[3]
    return tree


def wrong_grow__stops_when_nearly_pure(X, y, depth):
    if not depth or y.var() < 0.05 or not (split := best_split(X, y)):
        return np.bincount(y).argmax()
    left = X[:, split[0]] <= split[1]
    sides = (wrong_grow__stops_when_nearly_pure(X[s], y[s], depth - 1) for s in (left, ~left))
    return (*split, *sides)
