import numpy as np


def right_lag_table__row_by_row(series, k):
    return [series[t - k : t][::-1] for t in range(k, len(series))], list(series[k:])


def wrong_lag_table__wraps_round(series, k):
    return np.column_stack([np.roll(series, lag + 1) for lag in range(k)]), series


def right_forward_folds__lists(n, size, count):
    rows = list(range(n))
    return [(rows[: n - k * size], rows[n - k * size :][:size]) for k in range(count, 0, -1)]


def wrong_forward_folds__from_the_start(n, size, count):
    return [(np.arange(k * size), k * size + np.arange(size)) for k in range(1, count + 1)]


def right_group_folds__by_index(groups, K):
    return [sorted(set(groups)).index(group) % K for group in groups]


def wrong_group_folds__sorted_as_text(groups, K):
    return [sorted(set(groups), key=str).index(group) % K for group in groups]


def wrong_lag_table__zeros_count_as_gaps(series, k):
    X = np.column_stack([series[k - lag : -lag] for lag in range(1, k + 1)])
    return X[X.any(axis=1)], series[k:][X.any(axis=1)]


def wrong_group_folds__a_table_indexed_by_group(groups, K):
    folds = np.zeros(groups.max() + 1, dtype=int)
    folds[np.unique(groups)] = np.arange(len(np.unique(groups))) % K
    return folds[groups]
