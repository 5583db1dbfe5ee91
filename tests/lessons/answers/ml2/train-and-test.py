import numpy as np


def right_split__lists(x, y, order, test_count):
    test, train = list(order)[:test_count], list(order)[test_count:]
    return [[column[i] for i in rows] for rows in (train, test) for column in (x, y)]


def right_split__counted_from_the_end(x, y, order, test_count):
    train = order[-(len(x) - test_count) :]
    return x[train], y[train], x[order[:test_count]], y[order[:test_count]]


def wrong_split__finds_rows_by_value(x, y, order, test_count):
    test = order[:test_count]
    train = [i for i in order if x[i] not in x[test]]
    return x[train], y[train], x[test], y[test]


def wrong_split__training_rows_sorted(x, y, order, test_count):
    test = order[:test_count]
    return np.delete(x, test), np.delete(y, test), x[test], y[test]


def right_baseline_error__loop(y_train, y_test):
    mean = sum(y_train) / len(y_train)
    return sum((y - mean) ** 2 for y in y_test) / len(y_test)


def right_baseline_error__variance_and_offset(y_train, y_test):
    return y_test.var() + (y_test.mean() - y_train.mean()) ** 2


def wrong_baseline_error__full_like(y_train, y_test):
    return np.mean((y_test - np.full_like(y_test, y_train.mean())) ** 2)


def wrong_baseline_error__drops_repeats(y_train, y_test):
    return np.mean((y_test - np.unique(y_train).mean()) ** 2)


def wrong_baseline_error__rounded(y_train, y_test):
    return round(np.mean((y_test - y_train.mean()) ** 2), 10)


def right_memorise__squared_gaps(x_train, y_train, x_new):
    return y_train[((x_new[:, None] - x_train) ** 2).argmin(axis=1)]


def right_memorise__min_with_a_key(x_train, y_train, x_new):
    return [min(zip(x_train, y_train, strict=True), key=lambda r: abs(r[0] - x))[1] for x in x_new]


def wrong_memorise__starts_from_a_large_gap(x_train, y_train, x_new):
    gaps = np.minimum(abs(x_new[:, None] - x_train), 1e9)
    return y_train[gaps.argmin(axis=1)]


def wrong_memorise__dict_keeps_the_last_repeat(x_train, y_train, x_new):
    table = dict(zip(x_train, y_train, strict=True))
    return [table[min(table, key=lambda seen: abs(seen - x))] for x in x_new]


def wrong_memorise__results_take_the_type_of_x(x_train, y_train, x_new):
    found = np.zeros_like(x_new)
    found[:] = y_train[abs(x_new[:, None] - x_train).argmin(axis=1)]
    return found


def wrong_memorise__tie_goes_to_the_larger_x(x_train, y_train, x_new):
    return [y_train[np.lexsort((-x_train, abs(x_train - x)))[0]] for x in x_new]


def wrong_memorise__close_counts_as_a_tie(x_train, y_train, x_new):
    gaps = abs(x_new[:, None] - x_train)
    return y_train[np.isclose(gaps, gaps.min(axis=1, keepdims=True)).argmax(axis=1)]


def wrong_memorise__a_relative_tolerance_for_ties(x_train, y_train, x_new):
    gaps = np.abs(x_new[:, None] - x_train)
    return y_train[(gaps <= gaps.min(axis=1, keepdims=True) * (1 + 1e-6)).argmax(axis=1)]
