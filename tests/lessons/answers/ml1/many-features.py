import numpy as np


def with_ones(X):
    return np.c_[X, np.ones(len(X))]


def right_design__lists(X):
    return [[*row, 1] for row in X]


def right_design__padded(X):
    return np.pad(X, ((0, 0), (0, 1)), constant_values=1)


def wrong_design__whole_numbers(X):
    return with_ones(X).astype(int)


def wrong_design__single_precision(X):
    return with_ones(X).astype(np.float32)


def right_gradient__column_by_column(X, y, v):
    r = y - X @ v[:-1] - v[-1]
    return [-2 * np.mean(r * column) for column in X.T] + [-2 * r.mean()]


def right_gradient__multiplied_out(X, y, v):
    A = with_ones(X)
    return 2 * (A.T @ A @ v - A.T @ y) / len(y)


def wrong_gradient__writes_into_whole_numbers(X, y, v):
    result = np.zeros_like(v)
    result[:] = -2 / len(y) * with_ones(X).T @ (y - with_ones(X) @ v)
    return result


def right_fit__lstsq(X, y):
    return np.linalg.lstsq(with_ones(X), y)[0]


def right_fit__inverse(X, y):
    A = with_ones(X)
    return np.linalg.inv(A.T @ A) @ A.T @ y


def right_fit__pseudo_inverse(X, y):
    A = with_ones(X)
    return np.linalg.pinv(A.T @ A) @ A.T @ y


def right_fit__centred(X, y):
    C = X - X.mean(axis=0)
    w = np.linalg.solve(C.T @ C, C.T @ (y - y.mean()))
    return [*w, y.mean() - X.mean(axis=0) @ w]


def wrong_fit__small_penalty(X, y):
    A = with_ones(X)
    return np.linalg.solve(A.T @ A + 1e-10 * np.eye(A.shape[1]), A.T @ y)


def wrong_fit__drops_repeated_rows(X, y):
    X, first = np.unique(X, axis=0, return_index=True)
    return np.linalg.lstsq(with_ones(X), y[first])[0]


def wrong_design__skipped_if_the_last_column_is_ones(X):
    return X if (X[:, -1] == 1).all() else with_ones(X)


def wrong_design__no_one_for_a_row_of_zeros(X):
    return np.column_stack([X, X.any(axis=1)])
