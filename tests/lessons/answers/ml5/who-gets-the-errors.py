import math

import numpy as np


def right_rates_by_group__masks(y, predicted, groups):
    return {g: [predicted[(groups == g) & m].mean() for m in (True, y, ~y)] for g in set(groups)}


def wrong_rates_by_group__numbered_from_zero(y, predicted, groups):
    masks = [groups == g for g in np.unique(groups)]
    return {k: [predicted[g & m].mean() for m in (True, y, ~y)] for k, g in enumerate(masks)}


def wrong_largest_gaps__first_against_last(y, predicted, groups):
    first, last = groups == groups.min(), groups == groups.max()
    return [abs(predicted[first & m].mean() - predicted[last & m].mean()) for m in (True, y, ~y)]


def right_equal_opportunity__by_counting(y, scores, groups, recall):
    good = {g: np.sort(scores[y & (groups == g)]) for g in set(groups)}
    return {g: s[-math.ceil(recall * len(s))] for g, s in good.items()}


def wrong_equal_opportunity__rounds_the_count(y, scores, groups, recall):
    good = {g: np.sort(scores[y & (groups == g)]) for g in set(groups)}
    return {g: s[-max(1, round(recall * len(s)))] for g, s in good.items()}


def thresholds_by(is_enough, y, scores, groups):
    good = {group: scores[y & (groups == group)] for group in set(groups.tolist())}
    return {group: max(t for t in own if is_enough(own, t)) for group, own in good.items()}


def wrong_equal_opportunity__approves_close_scores(y, scores, groups, recall):
    return thresholds_by(lambda own, t: np.mean(own >= t - 1e-9) >= recall, y, scores, groups)


def wrong_equal_opportunity__rounds_the_recall(y, scores, groups, recall):
    return thresholds_by(lambda own, t: np.mean(own >= t) >= round(recall, 3), y, scores, groups)


def wrong_rates_by_group__three_groups_at_most(y, predicted, groups):
    rows = {group: groups == group for group in np.unique(groups)[:3]}
    return {g: tuple(predicted[s].mean() for s in (r, r & y, r & ~y)) for g, r in rows.items()}
