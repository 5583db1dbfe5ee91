import math
from collections import Counter

import numpy as np


def right_pairwise_distances__lists(A, B):
    return [[math.dist(a, b) for b in B] for a in A]


def right_pairwise_distances__norm(A, B):
    return np.stack([np.linalg.norm(A - b, axis=1) for b in B], axis=1)


def right_pairwise_distances__expanded_square(A, B):
    return np.sqrt(np.maximum(0, (A**2).sum(1)[:, None] + (B**2).sum(1) - 2 * A @ B.T))


def wrong_pairwise_distances__two_features(A, B):
    return [[math.dist(a[:2], b[:2]) for b in B] for a in A]


def wrong_pairwise_distances__keeps_whole_numbers(A, B):
    return np.linalg.norm(A[:, None] - B, axis=2).astype(A.dtype)


def wrong_pairwise_distances__small_number_added(A, B):
    return np.sqrt(((A[:, None] - B) ** 2).sum(2) + 1e-12)


def right_k_nearest__sorted(distances, k):
    return sorted(range(len(distances)), key=lambda i: distances[i])[:k]


def right_k_nearest__looks_each_up(distances, k):
    return [list(distances).index(d) for d in sorted(distances)[:k]]


def wrong_k_nearest__skips_zero(distances, k):
    return [i for i in np.argsort(distances) if distances[i] > 0][:k]


def wrong_k_nearest__marks_with_a_large_number(distances, k):
    found = []
    for _ in range(k):
        found.append(np.argmin(distances))
        distances[found[-1]] = 1e9
    return found


def wrong_k_nearest__rounds(distances, k):
    return np.argsort(distances.round(6))[:k]


def wrong_k_nearest__in_row_order(distances, k):
    return np.sort(np.argsort(distances)[:k])


def ballots(X, y, queries, k, order=2):
    return [y[np.argsort(np.linalg.norm(X - q, order, axis=1))[:k]].tolist() for q in queries]


def right_predict__counter(X, y, queries, k):
    return [Counter(votes).most_common(1)[0][0] for votes in ballots(X, y, queries, k)]


def right_predict__fills_floats(X, y, queries, k):
    return np.array([max(votes, key=votes.count) for votes in ballots(X, y, queries, k)], float)


def wrong_predict__tie_to_the_nearest_of_all(X, y, queries, k):
    found = []
    for votes in ballots(X, y, queries, k):
        top = Counter(votes).most_common(2)
        found.append(votes[0] if len(top) > 1 and top[0][1] == top[1][1] else top[0][0])
    return found


def wrong_predict__ten_classes_at_most(X, y, queries, k):
    return [max(v, key=lambda c: v.count(c) if c < 10 else 0) for v in ballots(X, y, queries, k)]


def wrong_predict__skips_an_equal_row(X, y, queries, k):
    others = [(q != X).any(axis=1) for q in queries]
    votes = [ballots(X[o], y[o], [q], k)[0] for o, q in zip(others, queries, strict=True)]
    return [max(v, key=v.count) for v in votes]


def wrong_predict__manhattan(X, y, queries, k):
    return [max(votes, key=votes.count) for votes in ballots(X, y, queries, k, 1)]


def wrong_predict__five_voters_at_most(X, y, queries, k):
    return [max(votes, key=votes.count) for votes in ballots(X, y, queries, min(k, 5))]


def wrong_k_nearest__in_float32(distances, k):
    return np.argsort(distances.astype(np.float32), kind="stable")[:k]


def wrong_predict__ties_by_total_rank(X, y, queries, k):
    def winner(labels):
        return min(labels, key=lambda c: (-(labels == c).sum(), np.flatnonzero(labels == c).sum()))

    return np.array([winner(y[k_nearest(row, k)]) for row in pairwise_distances(queries, X)])
