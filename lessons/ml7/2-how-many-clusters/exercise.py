import numpy as np

from tinkerbook import Axis, Bars, Exercise, Plot, Seeded

exercise = Exercise()

pairwise_distances = exercise.given_from("ml6/nearest-neighbours", "pairwise_distances")

FIVE = [[1], [2], [4], [8], [10]]


def distinct_rows(rng, rows):
    X = rng.integers(-9, 10, (rows, rng.integer(1, 6)))
    X[:, 0] = rng.permutation(19)[:rows] - 9
    return (X * rng.choice([1, 1, 0.37, 1e-4, 1e4])).round(6)


def clustered(rng):
    rows = rng.integer(2, 9)
    clusters = np.append([0, 1], rng.integers(0, 3, rows - 2))[rng.permutation(rows)]
    names = np.array(rng.choice([[0, 1, 2], [0, 1, 2], [7, -1, 3]]))
    return {"X": distinct_rows(rng, rows), "clusters": names[clusters]}


@exercise.solution
def inertia(X, clusters):
    """Return the summed squared distances to the clusters' means.

    Each row is measured to the mean of its own cluster. Clusters
    can have any whole numbers as names.
    """
    total = 0
    for name in np.unique(clusters):
        own = X[clusters == name]
        total += ((own - own.mean(axis=0)) ** 2).sum()
    return total


inertia.case("two pairs", X=[[0, 0], [2, 0], [5, 1], [5, 5]], clusters=[0, 0, 1, 1])
inertia.case("each row alone", X=[[0, 0], [2, 0]], clusters=[5, 2])
inertia.case("one cluster, with a repeated row", X=[[1], [1], [4]], clusters=[0, 0, 0])
inertia.generate(clustered)
inertia.hint("Loop over `np.unique(clusters)`. `X[clusters == name]` holds one cluster's rows.")
inertia.mistake("That is the mean. The inertia is the sum.", lambda right, X: right / len(X))
inertia.mistake(
    "That measures to the mean of all the rows. Each cluster has its own mean.",
    lambda X, clusters: inertia(X, 0 * clusters),
)
inertia.mistake(
    "Each feature needs its own mean. Use `mean(axis=0)`.",
    lambda X, clusters: inertia(X.reshape(-1, 1), np.repeat(clusters, X.shape[1])),
)


@exercise.solution
def silhouette(X, clusters, i):
    """Return the silhouette of row i, or 0 if it is alone.

    There are at least two clusters, with any whole numbers as
    names. No two rows are equal.
    """
    distances = pairwise_distances(X, X)[i]
    own = clusters == clusters[i]
    if own.sum() == 1:
        return 0.0
    a = distances[own].sum() / (own.sum() - 1)
    b = min(distances[clusters == name].mean() for name in set(clusters[~own]))
    return (b - a) / max(a, b)


silhouette.case("the worked example", X=FIVE, clusters=[0, 0, 0, 1, 1], i=2)
silhouette.case("in the wrong cluster", X=FIVE, clusters=[0, 0, 1, 1, 1], i=2)
silhouette.case("three clusters", X=FIVE, clusters=[0, 0, 2, 1, 1], i=0)
silhouette.case("a cluster named -1", X=FIVE, clusters=[0, 0, -1, 1, 1], i=0)
silhouette.case("alone", X=FIVE, clusters=[0, 0, 2, 1, 1], i=2)
silhouette.case("equal distances", X=[[0], [1], [5], [-5], [8]], clusters=[0, 0, 1, 1, 1], i=0)
silhouette.case("tiny distances", X=[[0], [1e-13], [5e-13]], clusters=[0, 0, 1], i=0)
silhouette.hint("`pairwise_distances(X, X)[i]` holds the distance from row `i` to every row.")
silhouette.hint("Row `i` is 0 from itself. For $a$, divide the sum by the cluster's size minus 1.")


@silhouette.generate
def _(rng):
    case = clustered(rng)
    return {**case, "i": rng.integer(0, len(case["X"]))}


@silhouette.mistake("Row `i` counts itself in a. Take the mean over the other rows of its cluster.")
def _(X, clusters, i):
    distances, own = pairwise_distances(X, X)[i], clusters == clusters[i]
    a = distances[own].mean()
    b = min(distances[clusters == name].mean() for name in set(clusters[~own]))
    return (b - a) / max(a, b) if a else 0.0


silhouette.mistake(
    "That puts all the other clusters together. For b, use only the nearest one.",
    lambda X, clusters, i: silhouette(X, clusters == clusters[i], i),
)
silhouette.mistake("The sign is reversed. Use b - a.", lambda right: -right)


@silhouette.picture
def _(yours):
    clusters = np.repeat([0, 1], 14)
    X = np.array([(3, 2.5), (7, 2.5)])[clusters] + Seeded(2).normal(0, 0.8, (28, 2))
    clusters[0] = 1
    scores = [float(yours(X, clusters, i)) for i in range(len(X))]
    plot = Plot(
        Bars(scores[:1], color="red", name="misplaced"),
        Bars(scores[1:14], at=np.arange(1, 14), color="blue", name="left blob"),
        Bars(scores[14:], at=np.arange(14, 28), color="orange", name="right blob"),
        x=Axis("row"),
        y=Axis("your silhouette", -1, 1),
        aspect=2.2,
        title="Two blobs, with row 0 in the wrong cluster",
        alt=f"Two blobs. Your silhouette for the misplaced point is {scores[0]:.2f}.",
    )
    return [plot]


@exercise.solution
def cluster_distance(A, B, linkage):
    """Return the distance between the clusters A and B.

    Each has a row per point. linkage is "single" or "complete".
    """
    distances = pairwise_distances(A, B)
    return distances.min() if linkage == "single" else distances.max()


cluster_distance.case("single", A=FIVE[:3], B=FIVE[3:], linkage="single")
cluster_distance.case("complete", A=FIVE[:3], B=FIVE[3:], linkage="complete")
cluster_distance.case("a shared point", A=[[0, 0], [3, 4]], B=[[3, 4]], linkage="single")
cluster_distance.case("far apart", A=[[0]], B=[[3e12], [5e12]], linkage="single")
cluster_distance.hint("`pairwise_distances(A, B)` holds every pair with one point from each.")


@cluster_distance.generate
def _(rng):
    X, size = distinct_rows(rng, rng.integer(5, 9)), rng.integer(1, 5)
    return {"A": X[:size], "B": X[size:], "linkage": rng.choice(["single", "complete"])}


cluster_distance.mistake(
    "They are swapped. Single linkage uses the closest pair.",
    lambda A, B, linkage: cluster_distance(A, B, "complete" if linkage == "single" else "single"),
)
cluster_distance.mistake(
    "That is the distance between the means. Use a pair of points.",
    lambda A, B: np.linalg.norm(A.mean(axis=0) - B.mean(axis=0)),
)
