import numpy as np


def right_inertia__variances(X, clusters):
    return sum(X[clusters == c].var(axis=0).sum() * (clusters == c).sum() for c in set(clusters))


def wrong_inertia__names_count_from_zero(X, clusters):
    groups = [X[clusters == c] for c in range(clusters.max() + 1) if c in clusters]
    return sum(group.var(axis=0).sum() * len(group) for group in groups)


def wrong_cluster_distance__skips_zero(A, B, linkage):
    distances = np.linalg.norm(A[:, None] - B, axis=2)
    return distances[distances > 0].min() if linkage == "single" else distances.max()


def silhouette_by(mean, others, X, clusters, i):
    distances, own = pairwise_distances(X, X)[i], clusters == clusters[i]
    if own.sum() == 1:
        return 0.0
    a = mean(distances[own & others(distances)])
    b = min(mean(distances[clusters == name]) for name in set(clusters[~own]))
    return (b - a) / max(a, b)


def wrong_silhouette__finds_itself_by_isclose(X, clusters, i):
    return silhouette_by(np.mean, lambda distances: ~np.isclose(distances, 0), X, clusters, i)


def right_silhouette__finds_itself_at_zero(X, clusters, i):
    return silhouette_by(np.mean, lambda distances: distances > 0, X, clusters, i)


def wrong_silhouette__distances_in_a_set(X, clusters, i):
    return silhouette_by(lambda d: np.unique(d).mean(), lambda d: d > 0, X, clusters, i)


def wrong_cluster_distance__best_starts_at_a_billion(A, B, linkage):
    distances = pairwise_distances(A, B)
    return min(1e9, distances.min()) if linkage == "single" else distances.max()


def wrong_silhouette__skips_negative_names(X, clusters, i):
    distances, own = pairwise_distances(X, X)[i], clusters == clusters[i]
    if own.sum() == 1:
        return 0.0
    a = distances[own].sum() / (own.sum() - 1)
    others = [name for name in range(clusters.max() + 1) if name in clusters[~own]]
    b = min(distances[clusters == name].mean() for name in others)
    return (b - a) / max(a, b)
