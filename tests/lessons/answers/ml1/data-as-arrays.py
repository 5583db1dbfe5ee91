import numpy as np


def right_column_means__lists(X):
    return [sum(column) / len(column) for column in zip(*X.tolist(), strict=True)]


def right_column_means__matrix_product(X):
    return np.full(len(X), 1 / len(X)) @ X


def wrong_column_means__keeps_whole_numbers(X):
    return X.mean(axis=0).astype(X.dtype)


def wrong_column_means__skips_zeros(X):
    return X.sum(axis=0) / np.maximum((X != 0).sum(axis=0), 1)


def wrong_column_means__squeezed(X):
    return X.mean(axis=0, keepdims=True).squeeze()


def right_centre__in_place_on_floats(X):
    X = X.astype(float)
    for column in X.T:
        column -= column.mean()
    return X


def wrong_centre__writes_into_whole_numbers(X):
    centred = np.zeros_like(X)
    centred[:] = X - X.mean(axis=0)
    return centred


def wrong_centre__mean_changes_in_the_loop(X):
    X = X.astype(float)
    for row in X:
        row -= X.mean(axis=0)
    return X


def right_rows_above__list_of_rows(X, column, limit):
    return [row for row in X if row[column] > limit]


def right_rows_above__deletes_the_rest(X, column, limit):
    return np.delete(X, np.flatnonzero(X[:, column] <= limit), axis=0)


def wrong_rows_above__fails_with_no_rows(X, column, limit):
    return np.vstack([row for row in X if row[column] > limit])


def wrong_rows_above__drops_repeats(X, column, limit):
    return list(dict.fromkeys(tuple(row) for row in X if row[column] > limit))


def wrong_rows_above__sorted(X, column, limit):
    return sorted((row for row in X if row[column] > limit), key=lambda row: row[column])


def wrong_rows_above__assumes_whole_numbers(X, column, limit):
    return X[X[:, column] >= limit + 1]


def wrong_rows_above__zero_means_no_limit(X, column, limit):
    return X[X[:, column] > limit] if limit else X


def wrong_rows_above__close_counts_as_equal(X, column, limit):
    return X[(X[:, column] > limit) & ~np.isclose(X[:, column], limit)]


def wrong_rows_above__zeros_count_as_no_rows(X, column, limit):
    rows = X[X[:, column] > limit]
    return rows if rows.any() else X[:0]
