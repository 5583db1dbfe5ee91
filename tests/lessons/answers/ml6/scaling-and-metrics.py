import math

import numpy as np


def scaled(A, B, constant):
    std = np.where(constant, 1, A.std(0))
    return (A - A.mean(0)) / std, (B - A.mean(0)) / std


def right_standardise__compares_with_the_first_row(A, B):
    return scaled(A, B, (A[0] == A).all(0))


def right_standardise__counts_distinct_values(A, B):
    return scaled(A, B, [len(set(column)) == 1 for column in A.T])


def wrong_standardise__nearly_equal_counts_as_constant(A, B):
    return scaled(A, B, np.isclose(A, A[0]).all(0))


def wrong_standardise__constant_in_both_sets(A, B):
    return scaled(A, B, np.vstack([A, B]).std(0) == 0)


def wrong_standardise__compares_the_ends(A, B):
    return scaled(A, B, A[0] == A[-1])


def wrong_standardise__leaves_a_constant_column_alone(A, B):
    Z_train, Z_test = scaled(A, B, A.std(0) == 0)
    return np.where(A.std(0) == 0, A, Z_train), np.where(A.std(0) == 0, B, Z_test)


def right_cosine_distance__law_of_cosines(a, b):
    if not a.any() or not b.any():
        return 1
    return math.dist(a / math.hypot(*a), b / math.hypot(*b)) ** 2 / 2


def wrong_cosine_distance__close_to_zero_counts_as_zero(a, b):
    lengths = math.hypot(*a) * math.hypot(*b)
    return 1.0 if np.isclose(lengths, 0) else 1 - a @ b / lengths


def wrong_cosine_distance__positive_entries_only(a, b):
    if a.max() <= 0 or b.max() <= 0:
        return 1.0
    return 1 - a @ b / math.hypot(*a) / math.hypot(*b)


def wrong_standardise__isclose_for_no_variance(X_train, X_test):
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    std[np.isclose(std, 0)] = 1
    return (X_train - mean) / std, (X_test - mean) / std


def wrong_cosine_distance__isclose_for_each_length(a, b):
    lengths = np.linalg.norm([a, b], axis=1)
    return 1.0 if np.isclose(lengths, 0).any() else 1 - a @ b / lengths.prod()
