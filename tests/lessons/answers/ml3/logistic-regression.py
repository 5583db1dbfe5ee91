import numpy as np


def right_log_loss__two_terms(p, y):
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def wrong_log_loss__clips_very_little(p, y):
    return -np.log(np.clip(np.abs(1 - y - p), 1e-15, 1)).mean()


def wrong_log_loss__log_of_the_mean(p, y):
    return -np.log(np.where(y, p, 1 - p).mean())


def wrong_log_loss__limits_the_loss(p, y):
    return -np.log(np.clip(np.where(y, p, 1 - p), 0.001, 1)).mean()


def right_gradient__means(w, b, X, y):
    errors = 1 / (1 + np.exp(-X @ w - b)) - y
    return (X * errors[:, None]).mean(axis=0), errors.mean()


def wrong_gradient__hard_predictions(w, b, X, y):
    errors = (X @ w + b >= 0) - y
    return X.T @ errors / len(y), errors.mean()


def right_fit__design_matrix(X, y, rate, steps):
    A = np.column_stack([X, np.ones(len(X))])
    v = np.zeros(A.shape[1])
    for _ in range(steps):
        v -= rate * A.T @ (1 / (1 + np.exp(-A @ v)) - y) / len(y)
    return v[:-1], v[-1]


def wrong_fit__stops_when_all_are_right(X, y, rate, steps):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(steps):
        errors = 1 / (1 + np.exp(-X @ w - b)) - y
        if np.abs(errors).max() < 0.5:
            break
        w, b = w - rate * X.T @ errors / len(y), b - rate * errors.mean()
    return w, b


def right_log_loss__by_log1p(p, y):
    return -np.mean(y * np.log(p) + (1 - y) * np.log1p(-p))


def wrong_log_loss__the_log_of_a_product(p, y):
    return -np.log(np.prod(p**y * (1 - p) ** (1 - y))) / len(y)
