import numpy as np

from tinkerbook import Axis, Exercise, Grid, Plot, Points, Regions

exercise = Exercise()


@exercise.solution
def pairwise_distances(A, B):
    """Return the distance from each row of A to each row of B.

    The result has a row for each row of A, and a column for each
    row of B. Points can have any number of features.
    """
    gaps = A[:, None] - B
    return np.sqrt((gaps**2).sum(axis=2))


pairwise_distances.case("a 3-4-5 triangle", A=[[0, 0]], B=[[3, 4]])
pairwise_distances.case("two against three", A=[[0, 0], [3, 0]], B=[[3, 4], [0, 0], [-1, 0]])
pairwise_distances.case("three features", A=[[1, 1, 1]], B=[[2, 3, 3], [1, 1, 5]])
pairwise_distances.hint(
    "For two rows `a` and `b`, the distance is `np.sqrt(((a - b) ** 2).sum())`."
)
pairwise_distances.hint(
    "`A[:, None] - B` subtracts every pair at once. Its axes are: row of `A`, row of `B`, feature. "
    "Sum over the last with `axis=2`."
)


@pairwise_distances.generate
def _(rng):
    features, unit = rng.integer(1, 5), rng.choice([1, 1, 0.1, 0.001, 1000])
    A, B = (rng.integers(-9, 10, (rng.integer(1, 6), features)) * unit for _ in "AB")
    return {"A": A.round(6), "B": B.round(6)}


@pairwise_distances.generate(count=3)
def _(rng):
    # A table against itself, with a repeated row. Whole numbers keep the zeros exact.
    A = rng.integers(-9, 10, (3, rng.integer(1, 9)))[[0, 1, 2, 1]]
    return {"A": A, "B": A}


pairwise_distances.mistake(
    "Those are the squared distances. Take the square root.", lambda right: right**2
)
pairwise_distances.mistake(
    "You added the sizes of the gaps. Square them, add, then take the root.",
    lambda A, B: np.abs(A[:, None] - B).sum(axis=2),
)
pairwise_distances.mistake(
    "Rows and columns are swapped: each row of `A` gets a row of the result.",
    lambda A, B: pairwise_distances(B, A),
)


@exercise.solution(indices=True)
def k_nearest(distances, k):
    """Return the positions of the k smallest distances, nearest first.

    distances is one query's row of distances. No two are equal,
    and one can be 0. k is from 1 to len(distances).
    """
    return np.argsort(distances)[:k]


k_nearest.case("the nearest", distances=[4.0, 0.5, 2.0], k=1)
k_nearest.case("three of five", distances=[3.5, 9.0, 1.5, 7.0, 2.5], k=3)
k_nearest.case("the query is on a stored point", distances=[2.0, 0.0, 1.0], k=2)
k_nearest.case("nearly a tie", distances=[1.000000000002, 1.000000000001, 1.000000000003], k=3)
k_nearest.hint("`np.argsort(values)` lists the positions, from the smallest value to the largest.")


@k_nearest.generate
def _(rng):
    n = rng.integer(1, 9)
    return {"distances": rng.permutation(40)[:n] / 4, "k": rng.integer(1, n + 1)}


@k_nearest.generate(count=6)
def _(rng):
    n, unit = rng.integer(4, 9), rng.choice([1e-9, 1e-9, 1e4, 1e12])
    return {"distances": (rng.permutation(n) * unit).round(9), "k": rng.integer(3, n + 1)}


@k_nearest.generate(count=3)
def _(rng):
    # On a short row, np.argpartition happens to sort everything.
    return {"distances": rng.permutation(16) * 10**10, "k": 11}


k_nearest.mistake(
    "You skipped a distance of 0. A stored point at the query's own place is the nearest of all.",
    lambda distances, k: np.array([i for i in np.argsort(distances) if distances[i] > 0])[:k],
)
k_nearest.mistake(
    "Those are the distances themselves. `np.argsort` gives their positions.",
    lambda distances, k: np.sort(distances)[:k],
)
k_nearest.mistake(
    "Those are the farthest. The smallest distances come first in the sorted order.",
    lambda distances, k: np.argsort(distances)[-k:],
)
k_nearest.mistake(
    "You skipped the nearest. Every stored row can be a neighbour, so keep it.",
    lambda distances, k: np.argsort(distances)[1 : k + 1],
)


@exercise.solution
def predict(X, y, queries, k):
    """Return an array with the predicted class of each query.

    The k nearest rows of X vote, with their labels in y. If classes
    tie for the most votes, take the one that has the nearest voter.
    Labels are whole numbers from 0 up, and some may be unused.
    No two rows of X are equally far from a query.
    """
    predicted = []
    for distances in pairwise_distances(queries, X):
        labels = y[k_nearest(distances, k)]
        votes = np.bincount(labels)
        predicted.append(labels[np.argmax(votes[labels])])
    return np.array(predicted)


FRUIT = {"X": [[6, 4], [4, 3], [5, 6], [9, 4]], "y": [1, 0, 0, 1]}
predict.case("one voter", **FRUIT, queries=[[5, 4], [3, 3]], k=1)
predict.case("the nearest is outvoted", **FRUIT, queries=[[5, 4]], k=3)
predict.case("a tie", **FRUIT, queries=[[5, 4], [4, 2]], k=2)
predict.case("three classes", X=[[1], [2], [3], [4]], y=[0, 2, 2, 1], queries=[[0]], k=3)
predict.case(
    "the nearest is not in the tie",
    X=[[1], [2], [3], [4], [9]],
    y=[0, 2, 1, 1, 2],
    queries=[[0]],
    k=5,
)
predict.case(
    "one near voter settles a tie",
    X=[[1], [2], [3], [4], [8], [9]],
    y=[1, 0, 0, 0, 1, 1],
    queries=[[0]],
    k=6,
)
predict.case("the query is a stored row", **FRUIT, queries=[[6, 4]], k=1)
predict.hint("Loop over the rows of `pairwise_distances(queries, X)`: there is one for each query.")
predict.hint("`y[k_nearest(distances, k)]` holds the voters' labels. `np.bincount` counts them.")
predict.hint(
    "`votes[labels]` gives each voter the total of its own class. `np.argmax` finds the first of "
    "the largest, and the voters are in order of distance."
)


@predict.generate
def _(rng):
    n, features = rng.integer(5, 10), rng.integer(1, 6)
    while True:
        X, queries = (rng.uniform(-9, 9, (rows, features)).round(1) for rows in (n, 3))
        if np.diff(np.sort(pairwise_distances(queries, X))).min() > 1e-6:
            y = rng.integers(0, rng.choice([2, 3, 4]), n)
            return {"X": X, "y": y, "queries": queries, "k": rng.integer(1, n + 1)}


@predict.generate(count=8)
def _(rng):
    n, unit = rng.integer(6, 10), rng.choice([1, 1, 1e-6, 1e5])
    while True:
        X = rng.integers(-30, 31, (n, rng.integer(2, 6)))
        if np.diff(np.sort(pairwise_distances(X[:3], X))).min() > 1e-6:
            X, y = (X * unit).round(6), np.array([3, 7, 12, 40])[rng.integers(0, 4, n)]
            return {"X": X, "y": y, "queries": X[:3], "k": rng.integer(1, n + 1)}


def voters(X, y, queries, k):
    return [y[k_nearest(row, k)] for row in pairwise_distances(queries, X)]


@predict.mistake("Your ties go to the lowest class number. Give them to the nearest voter.")
def _(X, y, queries, k):
    return np.array([np.bincount(labels).argmax() for labels in voters(X, y, queries, k)])


@predict.mistake("You averaged the labels. Class 1 is not half-way from 0 to 2: count the votes.")
def _(X, y, queries, k):
    return np.array([round(labels.mean()) for labels in voters(X, y, queries, k)])


predict.mistake(
    "Only the nearest row gets a say. Let all `k` vote.",
    lambda X, y, queries: predict(X, y, queries, 1),
)


@predict.picture
def _(yours):
    X = np.array(
        [(1, 1), (2, 4), (3, 2), (1, 5), (7, 1), (8, 3), (6, 2.5), (5, 5), (6, 5.5), (8, 5)]
    )
    y = np.repeat([0, 1, 2], [4, 3, 3])
    across, up = Axis("x₁", 0, 9), Axis("x₂", 0, 6)
    grid = Grid(across, up, 36)
    wins = yours(X, y, grid.points, 3)[:, None] == np.arange(3)
    title = "Your decision regions, with k = 3"
    return [Plot(Regions(grid, wins), Points(X, group=y), x=across, y=up, equal=True, title=title)]
