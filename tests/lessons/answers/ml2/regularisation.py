import numpy as np


def solved(X, y, penalty):
    centred = X - X.mean(axis=0)
    left = centred.T @ centred / len(y) + penalty * np.eye(X.shape[1])
    w = np.linalg.inv(left) @ centred.T @ (y - y.mean()) / len(y)
    return w, np.mean(y - X @ w)


def right_ridge__inverse(X, y, penalty):
    return solved(X, y, penalty)


def right_ridge__column_of_ones(X, y, penalty):
    A = np.column_stack([X, np.ones(len(y))])
    w = np.linalg.solve(A.T @ A + len(y) * penalty * np.diag([1] * X.shape[1] + [0]), A.T @ y)
    return list(w[:-1]), w[-1]


def right_ridge__extra_rows(X, y, penalty):
    n, d = X.shape
    A = np.vstack([X - X.mean(axis=0), np.sqrt(n * penalty) * np.eye(d)])
    w = np.linalg.lstsq(A, np.append(y - y.mean(), np.zeros(d)))[0]
    return w, y.mean() - X.mean(axis=0) @ w


def wrong_ridge__ignores_a_small_penalty(X, y, penalty):
    return solved(X, y, penalty if penalty > 1e-4 else 0)


def wrong_ridge__always_adds_a_little(X, y, penalty):
    return solved(X, y, penalty + 1e-6)


def wrong_ridge__centred_copy_keeps_the_type(X, y, penalty):
    centred = X.copy()
    centred[:] = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + len(y) * penalty * np.eye(X.shape[1]), centred.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w


def right_soft_threshold__clip(z, t):
    return z - np.clip(z, -t, t)


def right_soft_threshold__loop(z, t):
    return [v - t if v > t else v + t if v < -t else 0 for v in z]


def wrong_soft_threshold__result_keeps_the_type(z, t):
    moved = np.zeros_like(z)
    moved[:] = z - np.clip(z, -t, t)
    return moved


def wrong_soft_threshold__divides_by_the_size(z, t):
    return z / abs(z) * np.maximum(abs(z) - t, 0)


def wrong_soft_threshold__leaves_the_threshold_itself(z, t):
    return np.where(abs(z) == t, z, z - np.clip(z, -t, t))


def wrong_soft_threshold__tidies_small_results_to_zero(z, t):
    moved = np.sign(z) * np.maximum(np.abs(z) - t, 0)
    return np.where(np.isclose(moved, 0), 0, moved)
