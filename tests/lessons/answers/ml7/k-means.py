import numpy as np


def right_assign__norms(X, centres):
    return [int(np.argmin([np.linalg.norm(x - centre) for centre in centres])) for x in X]


def wrong_assign__best_starts_at_a_thousand(X, centres):
    return np.minimum(((X[:, None] - centres) ** 2).sum(axis=2), 1000).argmin(axis=1)


def wrong_move__keeps_whole_numbers(X, clusters, centres):
    for j in set(clusters):
        centres[j] = X[clusters == j].mean(axis=0)
    return centres


def wrong_move__drops_empty_clusters(X, clusters, centres):
    return np.array([X[clusters == j].mean(axis=0) for j in np.unique(clusters)])


def moved(X, clusters, centres, has_rows):
    groups = [np.flatnonzero(clusters == j) for j in range(len(centres))]
    return [X[rows].mean(axis=0) if has_rows(rows) else centres[j] for j, rows in enumerate(groups)]


def wrong_move__zeros_count_as_no_rows(X, clusters, centres):
    return moved(X, clusters, centres, lambda rows: np.any(X[rows]))


def wrong_move__a_sum_of_zero_counts_as_no_rows(X, clusters, centres):
    return moved(X, clusters, centres, lambda rows: X[rows].sum() != 0)


def wrong_move__row_zero_counts_as_no_rows(X, clusters, centres):
    return moved(X, clusters, centres, np.any)


def right_move__by_counting_rows(X, clusters, centres):
    return np.array(moved(X, clusters, centres, len))


def wrong_assign__a_relative_tolerance_for_ties(X, centres):
    squared = ((X[:, None] - centres) ** 2).sum(axis=2)
    return (squared <= squared.min(axis=1, keepdims=True) * (1 + 1e-6)).argmax(axis=1)


def wrong_k_means__stops_when_it_is_close(X, centres, rounds):
    for _ in range(rounds):
        old, centres = centres, move(X, assign(X, centres), centres)
        if np.allclose(old, centres):
            break
    return centres


def wrong_k_means__stops_when_no_centre_rises(X, centres, rounds):
    for _ in range(rounds):
        old, centres = centres, move(X, assign(X, centres), centres)
        if (centres - old).max() <= 0:
            break
    return centres


def wrong_k_means__five_rounds_at_most(X, centres, rounds):
    for _ in range(min(rounds, 5)):
        centres = move(X, assign(X, centres), centres)
    return centres


def wrong_k_means__ten_rounds_at_most(X, centres, rounds):
    for _ in range(min(rounds, 10)):
        centres = move(X, assign(X, centres), centres)
    return centres


def wrong_k_means__stops_at_small_moves(X, centres, rounds):
    for _ in range(rounds):
        old, centres = centres, move(X, assign(X, centres), centres)
        if abs(centres - old).max() < 0.01:
            break
    return centres
