import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points, Seeded

exercise = Exercise()

FOUR = [[0, 0], [2, 0], [8, 4], [9, 7]]


def points_and_centres(rng):
    rows, k, columns = rng.integer(1, 9), rng.integer(1, 5), rng.integer(1, 6)
    unit = rng.choice([1, 1, 1e-5, 1e5])
    both = (rng.uniform(-9, 9, (rows + k, columns)).round(3) * unit).round(8)
    return {"X": both[:rows], "centres": both[rows:]}


def whole_numbers(rng):
    return {"X": rng.integers(-3, 4, (7, 2)), "centres": rng.integers(-3, 4, (3, 2))}


@exercise.solution(indices=True)
def assign(X, centres):
    """Return an array with the number of each row's nearest centre.

    Use the Euclidean distance. A tie goes to the lower number.
    """
    # One centre at a time, so that many centres need little memory.
    squared = [((X - c) ** 2).sum(axis=1) for c in centres]
    return np.argmin(squared, axis=0)


assign.case("two groups", X=FOUR, centres=[[9, 5], [1, 1]])
assign.case("a tie", X=[[2, 0]], centres=[[9, 9], [1, 0], [3, 0]])
assign.case("along a diagonal", X=[[0, 0]], centres=[[5, 0], [3, 3]])
assign.case("far from every centre", X=[[0, 0]], centres=[[9e4, 0], [0, -7e4]])
assign.case("nearly a tie", X=[[0]], centres=[[-1.000000001], [1]])
assign.generate(points_and_centres)
assign.generate(count=6)(whole_numbers)
assign.hint("For one centre `c`, `((X - c) ** 2).sum(axis=1)` is each row's squared distance.")
assign.hint("Make a list of those, one for each centre. Then take `np.argmin` with `axis=0`.")
assign.mistake(
    "That gives each centre its nearest point. Give each point its nearest centre.",
    lambda X, centres: assign(centres, X),
)
assign.mistake(
    "That is the Manhattan distance. Square each gap before you add.",
    lambda X, centres: np.abs(X[:, None] - centres).sum(axis=2).argmin(axis=1),
)
assign.mistake(
    "A tie must go to the lower number.",
    lambda X, centres: len(centres) - 1 - assign(X, centres[::-1]),
)


@exercise.solution
def move(X, clusters, centres):
    """Return new centres: the mean of each cluster's rows.

    clusters holds each row's cluster. A centre with no rows
    stays where it is. The arrays may hold whole numbers.
    """
    moved = centres.astype(float)
    for j in range(len(centres)):
        if j in clusters:
            moved[j] = X[clusters == j].mean(axis=0)
    return moved


move.case("two groups", X=FOUR, clusters=[1, 1, 0, 0], centres=[[9, 5], [1, 1]])
move.case("a centre with no rows", X=FOUR, clusters=[0, 0, 2, 2], centres=[[1, 1], [5, 9], [9, 5]])
move.case(
    "a cluster of one row, at 0",
    X=[[0, 0], [4, 2]],
    clusters=[2, 0],
    centres=[[5, 5], [9, 9], [1, 1]],
)
move.hint("`X[clusters == j]` holds the rows of cluster `j`. Take their mean with `axis=0`.")
move.hint("Start from `centres.astype(float)`, and change only the centres that have rows.")


@move.generate
def _(rng):
    case = rng.choice([points_and_centres, whole_numbers])(rng)
    return {**case, "clusters": rng.integers(0, len(case["centres"]), len(case["X"]))}


move.mistake(
    "A centre with no rows went to 0. It must stay where it is.",
    lambda X, clusters, centres: move(X, clusters, 0 * centres),
)
move.mistake(
    "The mean of no rows is nan. A centre with no rows must stay where it is.",
    lambda X, clusters, centres: move(X, clusters, np.nan * centres),
)
move.mistake(
    "An array of whole numbers cut off your decimals. Start from `centres.astype(float)`.",
    lambda right, centres: right.astype(centres.dtype),
)


@move.mistake("A cluster whose rows are all 0 is not empty. Count its rows, with `len`.")
def _(right, X, clusters, centres):
    has_numbers = [[X[clusters == j].any()] for j in range(len(centres))]
    return np.where(has_numbers, right, centres)


@exercise.solution
def k_means(X, centres, rounds):
    """Return the centres after this many rounds (0 or more).

    A round is one assign and then one move.
    """
    for _ in range(rounds):
        centres = move(X, assign(X, centres), centres)
    return centres


SLOW = {"X": [[0], [2], [3], [7], [20]], "centres": [[0], [1]]}
k_means.case("one round", **SLOW, rounds=1)
k_means.case("points change sides", **SLOW, rounds=3)
k_means.case("no rounds", **SLOW, rounds=0)
k_means.case(
    "small moves, far from 0", **{name: np.add(x, 1e6) for name, x in SLOW.items()}, rounds=3
)
k_means.case("tiny numbers", **{name: np.divide(x, 1e4) for name, x in SLOW.items()}, rounds=3)
k_means.case(
    "a long way down",
    X=[[-1], [-2], [-3], [-5], [-8], [-13], [-20], [-28], [-40], [-60]],
    centres=[[0], [-2], [-3]],
    rounds=12,
)
k_means.generate(lambda rng: {**points_and_centres(rng), "rounds": rng.integer(0, 6)})


@k_means.generate(count=1)
def _(rng):
    # These centres are still moving in round 16.
    X = np.arange(30.0)[:, None] ** 2
    return {"X": X, "centres": X[:5], "rounds": 20}


k_means.hint("In each round, call `assign` with the newest centres, and give its result to `move`.")
k_means.mistake(
    "The clusters never change. Call `assign` again in every round, with the newest centres.",
    lambda X, centres, rounds: k_means(X, centres, min(rounds, 1)),
)
k_means.mistake(
    "That is one round too many.", lambda X, centres, rounds: k_means(X, centres, rounds + 1)
)


@k_means.mistake("That stops while the centres are still moving a little. Take every round.")
def _(X, centres, rounds):
    for _ in range(rounds):
        old, centres = centres, k_means(X, centres, 1)
        if np.allclose(old, centres):
            break
    return centres


@k_means.mistake("That stops when one centre stays put, while others still move. Take every round.")
def _(X, centres, rounds):
    for _ in range(rounds):
        old, centres = centres, k_means(X, centres, 1)
        if (old == centres).all(axis=1).any():
            break
    return centres


@k_means.picture
def _(yours):
    X = np.repeat([(2, 2), (4, 6), (9, 3)], 15, axis=0) + Seeded(1).normal(0, 0.7, (45, 2))
    start = np.array([(0.5, 7.0), (3.0, 7.5), (5.0, 7.5)])
    path = np.array([yours(X, start, rounds) for rounds in range(7)], dtype=float)
    plot = Plot(
        Points(X, group=assign(X, path[-1]), small=True),
        *(Line(*path[:, j].T, color="purple") for j in range(3)),
        Points(path[-1], shape="star", name="your centres after 6 rounds"),
        x=Axis("x₁", 0, 11),
        y=Axis("x₂", 0, 8),
        equal=True,
        alt="The paths of your three centres, from a start at the top left.",
    )
    return [plot]
