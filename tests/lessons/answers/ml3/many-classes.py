import numpy as np


def right_load_penguins__genfromtxt(columns):
    birds = np.genfromtxt("penguins.csv", delimiter=",", dtype=str)
    text = birds[1:, [list(birds[0]).index(name) for name in columns]]
    known = (text != "NA").all(axis=1)
    return text[known].astype(float), np.unique(birds[1:, 0], return_inverse=True)[1][known]


def wrong_load_penguins__columns_in_the_files_order(columns):
    birds = np.genfromtxt("penguins.csv", delimiter=",", dtype=str)
    text = birds[1:, np.isin(birds[0], columns)]
    known = (text != "NA").all(axis=1)
    return text[known].astype(float), np.unique(birds[1:, 0], return_inverse=True)[1][known]


def right_softmax__log_sum(Z):
    return np.exp(Z - np.logaddexp.reduce(Z, axis=1)[:, None])


def wrong_softmax__clips_the_scores(Z):
    powers = np.exp(np.clip(Z, -500, 500))
    return powers / powers.sum(axis=1, keepdims=True)


def wrong_softmax__subtracts_the_first_score(Z):
    powers = np.exp(Z - Z[:, :1])
    return powers / powers.sum(axis=1, keepdims=True)


def right_cross_entropy__one_hot(P, y):
    return -(np.eye(P.shape[1])[y] * np.log(P)).sum() / len(y)


def wrong_cross_entropy__mean_over_cells(P, y):
    return -(np.eye(P.shape[1])[y] * np.log(P)).mean()


def wrong_fit__no_intercepts(X, y, classes, rate, steps):
    W = np.zeros((X.shape[1], classes))
    for _ in range(steps):
        powers = np.exp(X @ W)
        W -= rate * X.T @ (powers / powers.sum(axis=1)[:, None] - np.eye(classes)[y]) / len(y)
    return W, np.zeros(classes)


def wrong_softmax__subtracts_the_mean(Z):
    powers = np.exp(Z - Z.mean(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def wrong_cross_entropy__adds_a_little(P, y):
    return -np.log(P[np.arange(len(y)), y] + 1e-12).mean()


def wrong_cross_entropy__clips_very_little(P, y):
    return -np.log(np.clip(P[np.arange(len(y)), y], 1e-15, 1)).mean()


def wrong_softmax__in_the_type_of_the_scores(Z):
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return (powers / powers.sum(axis=1, keepdims=True)).astype(Z.dtype)


def wrong_cross_entropy__the_log_of_a_product(P, y):
    return -np.log(np.prod([row[label] for row, label in zip(P, y, strict=True)])) / len(y)


def wrong_fit__a_hundred_steps_at_most(X, y, classes, rate, steps):
    W, b = np.zeros((X.shape[1], classes)), np.zeros(classes)
    for _ in range(min(steps, 100)):
        errors = softmax(X @ W + b) - np.eye(classes)[y]
        W, b = W - rate * X.T @ errors / len(y), b - rate * errors.mean(axis=0)
    return W, b
