import numpy as np


def nearest(A, B):
    return ((B**2).sum(axis=1) - 2 * A @ B.T).argmin(axis=1)


def right_read_digits__one_label_at_a_time(pool, ask, X_new):
    centres = pool[200:230]
    for _ in range(8):
        clusters = nearest(pool, centres)
        centres = np.array([pool[clusters == j].mean(axis=0) for j in range(30)])
    labels = [ask(int(row)) for row in nearest(centres, pool)]
    return [labels[j] for j in nearest(X_new, centres)]


def wrong_read_digits__asks_in_batches(pool, ask, X_new):
    labels = np.concatenate([ask(range(first, first + 30)) for first in range(0, 600, 30)])
    return labels[nearest(X_new, pool[:600])]


def wrong_read_digits__no_clusters(pool, ask, X_new):
    return ask(np.arange(30))[nearest(X_new, pool[:30])]


def nearly_nearest(A, B):
    squared = ((A[:, None] - B) ** 2).sum(axis=2)
    return np.isclose(squared, squared.min(axis=1, keepdims=True)).argmax(axis=1)


def wrong_representatives__close_distances_tie(X, centres):
    return nearly_nearest(centres, X)


def wrong_spread__close_distances_tie(labelled, labels, X):
    return labels[nearly_nearest(X, labelled)]
