import math

import numpy as np


def bumps(A, B, gamma):
    return np.array([[math.exp(-gamma * math.dist(a, b) ** 2) for b in B] for a in A])


def right_rbf_kernel__loops(A, B, gamma):
    return bumps(A, B, gamma).tolist()


def right_rbf_kernel__product_over_features(A, B, gamma):
    return np.exp(-gamma * (A[:, None] - B) ** 2).prod(axis=2)


def wrong_rbf_kernel__keeps_whole_numbers(A, B, gamma):
    return bumps(A, B, gamma).astype(A.dtype)


def wrong_rbf_kernel__caps_the_distance(A, B, gamma):
    return np.exp(-gamma * np.minimum(((A[:, None] - B) ** 2).sum(2), 700))


def wrong_rbf_kernel__gamma_as_a_width(A, B, gamma):
    return bumps(A, B, 1 / (2 * gamma**2))


def right_decision__point_by_point(points, support, y, alpha, b, gamma):
    return [b + sum(alpha * y * row) for row in bumps(points, support, gamma)]


def wrong_decision__keeps_whole_numbers(points, support, y, alpha, b, gamma):
    return (bumps(points, support, gamma) @ (alpha * y) + b).astype(points.dtype)


def wrong_decision__b_for_each_support_vector(points, support, y, alpha, b, gamma):
    return (bumps(points, support, gamma) * alpha * y + b).sum(1)


def wrong_decision__caps_the_weights(points, support, y, alpha, b, gamma):
    return bumps(points, support, gamma) @ (alpha.clip(0, 10) * y) + b


def right_feature_map__another_order(x):
    return [1, *(2**0.5 * x), *(x * x), 2**0.5 * x.prod()]


def wrong_feature_map__keeps_whole_numbers(x):
    return np.array([1, *(2**0.5 * x), *(x * x), 2**0.5 * x.prod()], x.dtype)


def wrong_feature_map__loses_the_signs(x):
    return [1, *np.sqrt(2 * x * x), *(x * x), 2**0.5 * x.prod()]


def wrong_feature_map__sorted(x):
    return sorted([1, *(2**0.5 * x), *(x * x), 2**0.5 * x.prod()])


def wrong_feature_map__rounded_root(x):
    return [1, *(1.41421 * x), *(x * x), 1.41421 * x.prod()]


def wrong_decision__drops_small_weights(points, support, y, alpha, b, gamma):
    return rbf_kernel(points, support, gamma) @ (alpha * y * (alpha > 1e-8)) + b
