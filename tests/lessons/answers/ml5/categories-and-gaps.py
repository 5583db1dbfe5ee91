import numpy as np


def right_one_hot__broadcast(values, categories):
    return (np.array(values)[:, None] == np.array(categories)) * 1.0


def wrong_one_hot__part_of_a_name(values, categories):
    return [[int(c in v) for c in categories] for v in values]


def right_fill_gaps__in_place(X_train, X_new):
    for old, new in zip(X_train.T, X_new.T, strict=True):
        new[np.isnan(new)] = np.median(old[~np.isnan(old)])
    return X_new


def wrong_fill_gaps__gaps_count_as_zero(X_train, X_new):
    return np.where(np.isnan(X_new), np.median(np.nan_to_num(X_train), axis=0), X_new)


def wrong_with_indicators__gaps_in_either_table(X_train, X_new):
    gaps = np.isnan(X_new)
    filled = np.where(gaps, np.nanmedian(X_train, axis=0), X_new)
    return np.hstack([filled, gaps[:, np.isnan(X_train).any(axis=0) | gaps.any(axis=0)]])


def wrong_fill_gaps__median_of_the_different_values(X_train, X_new):
    medians = [np.nanmedian(np.unique(column)) for column in X_train.T]
    return np.where(np.isnan(X_new), medians, X_new)


def wrong_fill_gaps__zeros_count_as_gaps_in_training(X_train, X_new):
    medians = [np.median(column[np.nan_to_num(column) != 0]) for column in X_train.T]
    return np.where(np.isnan(X_new), medians, X_new)
