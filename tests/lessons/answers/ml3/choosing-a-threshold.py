import numpy as np


def right_roc_points__lists(p, y):
    thresholds = [2, *sorted(set(p), reverse=True)]
    return [[np.mean(p[y == label] >= t) for t in thresholds] for label in (0, 1)]


def wrong_roc_points__one_is_above_all(p, y):
    thresholds = [1, *sorted(set(p), reverse=True)]
    return [[np.mean(p[y == label] >= t) for t in thresholds] for label in (0, 1)]


def wrong_roc_points__a_point_per_row(p, y):
    ranked = y[np.argsort(-p)]
    return [np.append(0, np.cumsum(ranked == k)) / np.sum(y == k) for k in (0, 1)]


def right_auc__trapezoids(p, y):
    thresholds = [2, *sorted(set(p), reverse=True)]
    x, height = ([np.mean(p[y == label] >= t) for t in thresholds] for label in (0, 1))
    return np.trapezoid(height, x)


def wrong_auc__never_below_half(p, y):
    area = (np.sign(p[y == 1][:, None] - p[y == 0]).mean() + 1) / 2
    return max(area, 1 - area)


def right_cheapest_threshold__min_with_a_key(p, y, thresholds, fp_cost, fn_cost):
    return min(
        thresholds, key=lambda t: fp_cost * sum(p[y == 0] >= t) + fn_cost * sum(p[y == 1] < t)
    )


def wrong_cheapest_threshold__prices_the_rates(p, y, thresholds, fp_cost, fn_cost):
    return min(
        thresholds,
        key=lambda t: fp_cost * np.mean(p[y == 0] >= t) + fn_cost * np.mean(p[y == 1] < t),
    )


def wrong_cheapest_threshold__starts_from_a_thousand(p, y, thresholds, fp_cost, fn_cost):
    least, best = 1000, thresholds[0]
    for t in thresholds:
        cost = fp_cost * sum(p[y == 0] >= t) + fn_cost * sum(p[y == 1] < t)
        if cost < least:
            least, best = cost, t
    return best


def wrong_roc_points__rounds_the_thresholds(p, y):
    flagged = p.round(9) >= np.append(np.inf, np.unique(p.round(9))[::-1])[:, None]
    return flagged[:, y == 0].mean(axis=1), flagged[:, y == 1].mean(axis=1)


def wrong_auc__a_tolerance_for_ties(p, y):
    leads = p[y == 1][:, None] - p[y == 0]
    return np.where(np.abs(leads) < 1e-9, 0.5, leads > 0).mean()


def costs_at(p, y, thresholds, fp_cost, fn_cost):
    return np.array([np.where(p >= t, fp_cost * (1 - y), fn_cost * y).sum() for t in thresholds])


def wrong_cheapest_threshold__close_costs_tie(p, y, thresholds, fp_cost, fn_cost):
    costs = costs_at(p, y, thresholds, fp_cost, fn_cost)
    return thresholds[np.isclose(costs, costs.min())][0]


def wrong_cheapest_threshold__best_starts_at_a_billion(p, y, thresholds, fp_cost, fn_cost):
    return thresholds[np.minimum(costs_at(p, y, thresholds, fp_cost, fn_cost), 1e9).argmin()]


def wrong_cheapest_threshold__rounds_the_costs(p, y, thresholds, fp_cost, fn_cost):
    return thresholds[costs_at(p, y, thresholds, fp_cost, fn_cost).round(9).argmin()]


def wrong_cheapest_threshold__flags_what_is_close(p, y, thresholds, fp_cost, fn_cost):
    return thresholds[costs_at(p + 1e-9, y, thresholds, fp_cost, fn_cost).argmin()]
