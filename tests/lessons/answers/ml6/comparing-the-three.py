import numpy as np


def dealt(y, K, labels):
    rows = [row for label in labels for row in range(len(y)) if y[row] == label]
    return [rows[fold::K] for fold in range(K)]


def right_deal_folds__classes_as_they_come(y, K):
    return dealt(y, K, dict.fromkeys(y))


def right_deal_folds__largest_label_first(y, K):
    return [np.sort(fold) for fold in dealt(y, K, np.unique(y)[::-1])]


def wrong_deal_folds__labels_from_zero(y, K):
    return dealt(y, K, range(y.max() + 1))


def wrong_deal_folds__labels_without_gaps(y, K):
    return dealt(y, K, range(y.min(), y.min() + 3))


def wrong_deal_folds__floats(y, K):
    return [np.append([], fold) for fold in dealt(y, K, set(y))]


def wrong_deal_folds__each_class_from_the_first_fold(y, K):
    return [np.concatenate([np.flatnonzero(y == c)[k::K] for c in set(y)]) for k in range(K)]


def predicted(classify, X, y, held_out, train=None):
    train = [row for row in range(len(y)) if row not in held_out] if train is None else train
    mean, std = X[train].mean(0), X[train].std(0)
    Z = (X - mean) / np.where(std == 0, 1, std)
    return classify(Z[train], y[train], Z[held_out])


def right_predict_fold__row_by_row(classify, X, y, held_out):
    train = np.setdiff1d(np.arange(len(y)), held_out)[::-1]
    return [predicted(classify, X, y, [row], train)[0] for row in held_out]


def wrong_predict_fold__in_row_order(classify, X, y, held_out):
    return predicted(classify, X, y, np.sort(held_out))


def wrong_predict_fold__removes_rows_by_value(classify, X, y, held_out):
    train = [row for row in range(len(y)) if X[row].tolist() not in X[held_out].tolist()]
    return predicted(classify, X, y, held_out, train)


def wrong_predict_fold__one_row_out_at_a_time(classify, X, y, held_out):
    return [predicted(classify, X, y, [row])[0] for row in held_out]


def right_cv_accuracy__weighted_mean(classify, X, y, folds):
    scores = [np.mean(predicted(classify, X, y, rows) == y[rows]) for rows in folds]
    return np.average(scores, weights=[len(rows) for rows in folds])


def wrong_cv_accuracy__fold_order_against_row_order(classify, X, y, folds):
    return np.mean(np.concatenate([predicted(classify, X, y, rows) for rows in folds]) == y)


def wrong_cv_accuracy__errors_as_differences(classify, X, y, folds):
    return 1 - sum(abs(predicted(classify, X, y, rows) - y[rows]).sum() for rows in folds) / len(y)


def wrong_cv_accuracy__five_folds_at_most(classify, X, y, folds):
    return sum((predicted(classify, X, y, rows) == y[rows]).sum() for rows in folds[:5]) / len(y)


def wrong_predict_fold__row_zero_counts_as_no_rows(classify, X, y, held_out):
    if not held_out.any():
        return []
    Z_train, Z_test = standardise(np.delete(X, held_out, axis=0), X[held_out])
    return classify(Z_train, np.delete(y, held_out), Z_test)
