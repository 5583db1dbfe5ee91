import numpy as np


def right_covariance__numpy(X):
    return np.atleast_2d(np.cov(X, rowvar=False, bias=True))


def wrong_power_iteration__scales_only_at_the_end(C, u, steps):
    u = np.linalg.matrix_power(C, steps) @ u
    return u / np.linalg.norm(u)


def right_project__centres_afterwards(X, u):
    return X @ u - (X @ u).mean()


def wrong_covariance__drops_repeated_rows(X):
    return np.atleast_2d(np.cov(np.unique(X, axis=0), rowvar=False, bias=True))


def wrong_power_iteration__stops_when_it_is_close(C, u, steps):
    for _ in range(steps):
        old, u = u, C @ u / np.linalg.norm(C @ u)
        if np.allclose(old, u):
            break
    return u


def wrong_power_iteration__floor_under_the_length(C, u, steps):
    for _ in range(steps):
        u = C @ u / max(np.linalg.norm(C @ u), 1e-12)
    return u
