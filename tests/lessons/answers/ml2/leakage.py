import numpy as np


def sizes(X, y):
    return abs(np.corrcoef(X.T, y)[-1, :-1])


def fold_error(X, y, train, held, count):
    columns = np.argsort(-sizes(X[train], y[train]))[:count]
    A = np.column_stack([X[:, columns], np.ones(len(y))])
    return np.mean((A[held] @ np.linalg.lstsq(A[train], y[train])[0] - y[held]) ** 2)


def others(y, held):
    return [i for i in range(len(y)) if i not in held]


def right_strongest__sorted(X, y, count):
    size = sizes(X, y)
    return sorted(range(X.shape[1]), key=lambda j: -size[j])[:count]


def right_strongest__from_the_end(X, y, count):
    return np.argsort(sizes(X, y) ** 2)[-count:][::-1]


def wrong_strongest__covariance(X, y, count):
    return np.argsort(-abs((y - y.mean()) @ X))[:count]


def wrong_strongest__rounded(X, y, count):
    return np.argsort(-sizes(X, y).round(2), kind="stable")[:count]


def wrong_strongest__in_column_order(X, y, count):
    return np.sort(np.argsort(-sizes(X, y))[:count])


def right_honest_score__column_of_ones(X, y, folds, count):
    return sum(fold_error(X, y, others(y, held), held, count) for held in folds) / len(folds)


def wrong_honest_score__finds_rows_by_target(X, y, folds, count):
    return np.mean([fold_error(X, y, ~np.isin(y, y[held]), held, count) for held in folds])


def wrong_honest_score__averages_over_rows(X, y, folds, count):
    return sum(len(held) * fold_error(X, y, others(y, held), held, count) for held in folds) / len(
        y
    )


def wrong_honest_score__errors_take_the_type_of_y(X, y, folds, count):
    errors = [fold_error(X, y, others(y, held), held, count) for held in folds]
    return np.array(errors, y.dtype).mean()


def wrong_strongest__rounds_the_correlations(X, y, count):
    return np.argsort(-np.abs(correlations(X, y)).round(6))[:count]
