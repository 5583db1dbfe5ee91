import numpy as np


def error(x, y, train, held, degree):
    return np.mean((np.polyval(np.polyfit(x[train], y[train], degree), x[held]) - y[held]) ** 2)


def right_fold_indices__slices(order, K):
    size, extra = divmod(len(order), K)
    edges = [k * size + min(k, extra) for k in range(K + 1)]
    return [list(order[edges[k] : edges[k + 1]]) for k in range(K)]


def wrong_fold_indices__ceil_of_linspace(order, K):
    edges = np.ceil(np.linspace(0, len(order), K + 1)).astype(int)
    return np.split(order, edges[1:-1])


def wrong_fold_indices__rounded_linspace(order, K):
    edges = np.round(np.linspace(0, len(order), K + 1)).astype(int)
    return np.split(order, edges[1:-1])


def wrong_fold_indices__last_fold_is_short(order, K):
    return np.split(order, -(-len(order) // K) * np.arange(1, K))


def wrong_fold_indices__dealt_in_turn(order, K):
    return [order[k::K] for k in range(K)]


def right_cv_score__joins_the_other_folds(x, y, folds, degree):
    others = [np.concatenate(folds[:k] + folds[k + 1 :]) for k in range(len(folds))]
    return sum(error(x, y, others[k], held, degree) for k, held in enumerate(folds)) / len(folds)


def wrong_cv_score__finds_rows_by_value(x, y, folds, degree):
    return np.mean([error(x, y, ~np.isin(x, x[held]), held, degree) for held in folds])


def wrong_cv_score__errors_take_the_type_of_y(x, y, folds, degree):
    errors = np.zeros(len(folds), y.dtype)
    errors[:] = [error(x, y, np.delete(np.arange(len(x)), held), held, degree) for held in folds]
    return errors.mean()


def wrong_cv_score__five_folds_at_most(x, y, folds, degree):
    rows = np.arange(len(x))
    return np.mean([error(x, y, np.delete(rows, held), held, degree) for held in folds[:5]])


def wrong_cv_score__errors_in_a_set(x, y, folds, degree):
    rows = np.arange(len(x))
    return np.mean(list({error(x, y, np.delete(rows, held), held, degree) for held in folds}))


def wrong_cv_score__row_zero_counts_as_no_rows(x, y, folds, degree):
    rows = np.arange(len(x))
    return np.mean([error(x, y, np.delete(rows, f), f, degree) for f in folds if f.any()])
