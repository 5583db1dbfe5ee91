import numpy as np


def right_random_search__through_logarithms(score, low, high, u):
    values = np.exp(np.log(low) + u * np.log(high / low))
    return values[np.argmax([score(value) for value in values])]


def wrong_random_search__best_starts_at_zero(score, low, high, u):
    values = low * (high / low) ** u
    return values[np.argmax([max(score(value), 0) for value in values])]


def wrong_random_search__smallest_wins_a_tie(score, low, high, u):
    return max(np.sort(low * (high / low) ** u), key=score)


def wrong_nested_score__all_tied_winners(inner, outer):
    return outer[inner == inner.max(axis=1, keepdims=True)].mean()


def right_lead_interval__from_differences(right_a, right_b, samples):
    wins = right_a.astype(int) - right_b
    return np.quantile([wins[rows].mean() for rows in samples], [0.025, 0.975])


def wrong_lead_interval__each_row_once(right_a, right_b, samples):
    wins = right_a.astype(int) - right_b
    return np.quantile([wins[np.unique(rows)].mean() for rows in samples], [0.025, 0.975])


def wrong_random_search__close_scores_tie(score, low, high, u):
    values = low * (high / low) ** u
    scores = [score(value) for value in values]
    return values[np.isclose(scores, max(scores))][0]


def wrong_nested_score__close_scores_tie(inner, outer):
    chosen = np.isclose(inner, inner.max(axis=1, keepdims=True)).argmax(axis=1)
    return outer[np.arange(len(outer)), chosen].mean()
