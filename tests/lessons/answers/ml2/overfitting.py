import numpy as np


def error(x_train, y_train, x_val, y_val, degree):
    return np.mean((np.polyval(np.polyfit(x_train, y_train, degree), x_val) - y_val) ** 2)


def right_polynomial_features__vander(x, degree):
    return np.vander(x, degree + 1, increasing=True)


def right_polynomial_features__lists(x, degree):
    return [[value**power for power in range(degree + 1)] for value in x]


def wrong_polynomial_features__stops_at_nine(x, degree):
    return x[:, None] ** np.arange(10)[: degree + 1]


def wrong_polynomial_features__rounded(x, degree):
    return np.round(x[:, None] ** np.arange(degree + 1), 6)


def right_validation_error__polyfit(x_train, y_train, x_val, y_val, degree):
    return error(x_train, y_train, x_val, y_val, degree)


def right_validation_error__normal_equations(x_train, y_train, x_val, y_val, degree):
    A = np.vander(x_train, degree + 1)
    w = np.linalg.inv(A.T @ A) @ A.T @ y_train
    return np.mean((np.vander(x_val, degree + 1) @ w - y_val) ** 2)


def wrong_validation_error__sorts_only_x(x_train, y_train, x_val, y_val, degree):
    return error(np.sort(x_train), y_train, x_val, y_val, degree)


def wrong_validation_error__drops_repeats(x_train, y_train, x_val, y_val, degree):
    x, first = np.unique(x_train, return_index=True)
    return error(x, y_train[first], x_val, y_val, degree)


def right_pick_degree__polyfit(x_train, y_train, x_val, y_val, degrees):
    return min(degrees, key=lambda p: error(x_train, y_train, x_val, y_val, p))


def wrong_pick_degree__starts_from_a_large_error(x_train, y_train, x_val, y_val, degrees):
    return min(degrees, key=lambda p: min(1e9, error(x_train, y_train, x_val, y_val, p)))


def wrong_pick_degree__rounds_the_errors(x_train, y_train, x_val, y_val, degrees):
    return min(degrees, key=lambda p: round(error(x_train, y_train, x_val, y_val, p), 6))


def wrong_pick_degree__stops_at_the_first_rise(x_train, y_train, x_val, y_val, degrees):
    degrees = np.sort(degrees)
    errors = [error(x_train, y_train, x_val, y_val, p) for p in degrees]
    return degrees[np.argmax(np.diff([*errors, np.inf]) > 0)]


def wrong_validation_error__zeros_count_as_no_rows(x_train, y_train, x_val, y_val, degree):
    w = fit(polynomial_features(x_train, degree), y_train)
    return np.mean((y_val - polynomial_features(x_val, degree) @ w) ** 2) if y_val.any() else 0.0
