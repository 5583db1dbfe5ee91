import numpy as np


def right_slope__raw_sums(x, y):
    n = len(x)
    return (n * sum(x * y) - sum(x) * sum(y)) / (n * sum(x * x) - sum(x) ** 2)


def right_slope__covariance(x, y):
    return np.cov(x, y)[0, 1] / np.var(x, ddof=1)


def wrong_slope__nan_for_a_flat_line(x, y):
    return np.corrcoef(x, y)[0, 1] * y.std() / x.std()


def wrong_slope__padded_divisor(x, y):
    return np.mean((x - x.mean()) * y) / (x.var() + 1e-12)


def wrong_slope__one_row_for_each_x(x, y):
    x, first = np.unique(x, return_index=True)
    return np.polyfit(x, y[first], 1)[0]


def right_fit_line__polyfit(x, y):
    return np.polyfit(x, y, 1)


def right_fit_line__lstsq(x, y):
    return np.linalg.lstsq(np.column_stack([x, np.ones(len(x))]), y)[0]


def wrong_fit_line__through_the_first_point(x, y):
    w = np.polyfit(x, y, 1)[0]
    return w, y[0] - w * x[0]


def wrong_fit_line__drops_repeated_rows(x, y):
    return np.polyfit(*np.unique([x, y], axis=1), 1)


def right_r_squared__sums(y, predicted):
    total = sum((y - np.mean(y)) ** 2)
    return (total - sum((y - predicted) ** 2)) / total


def wrong_r_squared__never_negative(y, predicted):
    return max(0, 1 - np.mean((y - predicted) ** 2) / y.var())


def wrong_r_squared__variance_of_residuals(y, predicted):
    return 1 - np.var(y - predicted) / y.var()


def wrong_r_squared__padded_divisor(y, predicted):
    return 1 - np.mean((y - predicted) ** 2) / (y.var() + 1e-12)


def wrong_slope__floor_under_the_spread(x, y):
    return np.sum((x - x.mean()) * y) / max(np.sum((x - x.mean()) ** 2), 1e-12)


def wrong_r_squared__small_variance_counts_as_none(y, predicted):
    return 0.0 if np.isclose(y.var(), 0) else 1 - np.mean((y - predicted) ** 2) / y.var()
