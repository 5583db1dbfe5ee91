import numpy as np


def right_responsibilities__in_logs(x, shares, means, stds):
    logs = np.log(shares / stds) - ((x[:, None] - means) / stds) ** 2 / 2
    return np.exp(logs - np.logaddexp.reduce(logs, axis=1, keepdims=True))


def right_m_step__mean_of_squares(x, r):
    counts = r.sum(axis=0)
    means = x @ r / counts
    return r.mean(axis=0), means, np.sqrt(x**2 @ r / counts - means**2)


def wrong_m_step__hard_clusters(x, r):
    groups = [x[r.argmax(axis=1) == j] for j in range(r.shape[1])]
    return r.mean(axis=0), [g.mean() for g in groups], [g.std() for g in groups]


def wrong_density__floor_under_the_std(x, mean, std):
    std = max(std, 1e-12)
    return np.exp(-(((x - mean) / std) ** 2) / 2) / (std * np.sqrt(2 * np.pi))


def bells(x, r, counts, least_std=0):
    means = x @ r / counts
    stds = np.sqrt((r * (x[:, None] - means) ** 2).sum(axis=0) / counts)
    return counts / len(x), means, np.maximum(stds, least_std)


def wrong_m_step__adds_a_little_to_the_counts(x, r):
    return bells(x, r, r.sum(axis=0) + 1e-15)


def wrong_m_step__floor_under_the_stds(x, r):
    return bells(x, r, r.sum(axis=0), 1e-6)


def right_m_step__by_the_mean_square(x, r):
    counts = r.sum(axis=0)
    return counts / len(x), x @ r / counts, np.sqrt(x**2 @ r / counts - (x @ r / counts) ** 2)
