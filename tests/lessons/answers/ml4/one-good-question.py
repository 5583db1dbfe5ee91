import numpy as np


def right_gini__squared_shares(y):
    return 1 - sum((np.sum(y == k) / len(y)) ** 2 for k in (0, 1)) if len(y) else 0


def wrong_gini__share_of_the_minority(y):
    return min(y.mean(), 1 - y.mean()) if len(y) else 0


def wrong_gini__without_replacement(y):
    return 2 * y.var(ddof=1) if len(y) > 1 else 0


def right_gain__from_variances(y, left):
    return 2 * (y.var() - sum(s.var() * len(s) for s in (y[left], y[~left]) if len(s)) / len(y))


def wrong_gain__empty_side_gives_nan(y, left):
    return 2 * (y.var() - sum(s.var() * len(s) for s in (y[left], y[~left])) / len(y))


def spread(x, y, t):
    return sum(side.var() * len(side) for side in (y[x <= t], y[x > t]) if len(side))


def right_best_threshold__last_of_a_tie(x, y):
    values = sorted(set(x), reverse=True)
    return min(np.convolve(values, [0.5, 0.5], "valid"), key=lambda t: spread(x, y, t))


def wrong_best_threshold__not_sorted(x, y):
    return min((x[1:] + x[:-1]) / 2, key=lambda t: spread(x, y, t))


def wrong_best_threshold__a_half_further(x, y):
    return min(np.unique(x)[:-1] + 0.5, key=lambda t: spread(x, y, t))


def wrong_best_threshold__fewest_mistakes(x, y):
    def mistakes(t):
        return sum(min(side.sum(), len(side) - side.sum()) for side in (y[x <= t], y[x > t]))

    return min(np.convolve(np.unique(x), [0.5, 0.5], "valid"), key=mistakes)


def wrong_best_threshold__close_values_count_as_equal(x, y):
    x, y = np.sort(x), y[np.argsort(x)]
    halfway = ((x[:-1] + x[1:]) / 2)[~np.isclose(x[:-1], x[1:])]
    return max(halfway, key=lambda t: gain(y, x <= t))


def wrong_best_threshold__zero_counts_as_none_yet(x, y):
    best, values = None, np.unique(x)
    for t in (values[:-1] + values[1:]) / 2:
        if not best or gain(y, x <= t) > gain(y, x <= best):
            best = t
    return best
