import csv

import numpy as np


def right_read_column__by_position(text, name):
    names, *rows = csv.reader(text.splitlines())
    cells = [row[names.index(name)] for row in rows]
    values = np.array([cell for cell in cells if cell and cell != "NA"], float)
    return values[values != -999]


def wrong_read_column__drops_whole_rows(text, name):
    rows = [row for row in csv.DictReader(text.splitlines()) if not {"", "NA"} & {*row.values()}]
    return [float(row[name]) for row in rows if float(row[name]) != -999]


def wrong_read_column__drops_all_below_the_code(text, name):
    cells = [row[name] for row in csv.DictReader(text.splitlines())]
    return [float(cell) for cell in cells if cell not in ("", "NA") and float(cell) > -999]


def right_summarise__percentiles(values):
    return np.percentile(values, [0, 50, 100])


def wrong_summarise__equal_values_once(values):
    return np.percentile(np.unique(values), [0, 50, 100])


def right_duplicates__all_but_the_firsts(X):
    return np.delete(np.arange(len(X)), np.unique(X, axis=0, return_index=True)[1])


def wrong_duplicates__nearly_equal(X):
    return [i for i in range(len(X)) if any(np.allclose(X[i], row) for row in X[:i])]


def wrong_duplicates__in_any_order(X):
    return [i for i in range(len(X)) if any(set(X[i]) == set(row) for row in X[:i])]


def wrong_read_column__close_to_the_sentinel(text, name):
    cells = [row[name] for row in csv.DictReader(text.splitlines())]
    return [float(c) for c in cells if c not in ("", "NA") and not np.isclose(float(c), -999)]


def wrong_read_column__starts_like_the_sentinel(text, name):
    cells = [row[name] for row in csv.DictReader(text.splitlines())]
    return [float(c) for c in cells if c not in ("", "NA") and not c.startswith("-999")]


def wrong_summarise__largest_starts_at_zero(values):
    return min(values), np.median(values), max(0, *values)


def wrong_summarise__smallest_starts_at_a_billion(values):
    return min(1e9, *values), np.median(values), max(values)


def wrong_duplicates__joined_as_text(X):
    keys = ["".join(map(str, row)) for row in X]
    return [i for i, key in enumerate(keys) if key in keys[:i]]


def wrong_duplicates__same_date(X):
    dates = [tuple(row[:3]) for row in X]
    return [i for i, date in enumerate(dates) if date in dates[:i]]
