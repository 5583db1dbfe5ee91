import numpy as np


def right_components__singular_vectors(X, k):
    return np.linalg.svd(X - X.mean(axis=0))[2][:k]


def wrong_components__not_centred(X, k):
    return np.linalg.svd(X)[2][:k]


def right_errors__pythagoras(X, mean, V):
    return ((X - mean) ** 2).sum(axis=1) - (((X - mean) @ V.T) ** 2).sum(axis=1)


def wrong_components__drops_those_with_no_variance(X, k):
    values, vectors = np.linalg.eigh(covariance(X))
    return vectors.T[values > 1e-12][::-1][:k]


def wrong_rebuild__in_the_type_of_the_rows(X, mean, V):
    return (mean + (X - mean) @ V.T @ V).astype(X.dtype)
