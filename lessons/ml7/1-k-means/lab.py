from dataclasses import dataclass, replace

import numpy as np

import tinkerbook as tb
from models.kmeans import assign, inertia, k_means, move
from tinkerbook import Floats, Ints, NotYet, require, show

LEFT = [(1, 6), (2, 7), (2, 5), (3, 6), (1, 2), (2, 3), (2, 1), (3, 2)]
RIGHT = [(8, 3), (9, 2), (10, 3), (8, 5), (9, 6), (10, 5)]
X = np.array(LEFT + RIGHT, dtype=float)
COLORS: list[tb.Color] = ["blue", "orange", "green"]
CORNER = (11, 8)
STARTS = {
    "A": np.array([(5.0, 5.0), (7.0, 7.0), (7.0, 1.0)]),
    "B": np.array([(4.0, 7.5), (5.0, 1.0), (6.0, 4.0)]),
}
UNASSIGNED = np.full(len(X), -1)


def final_inertia(start: Floats) -> float:
    return inertia(X, *k_means(X, start))


POOR, BEST = final_inertia(STARTS["A"]), final_inertia(STARTS["B"])


@dataclass(frozen=True)
class Clustering:
    start: Floats = tb.stored(STARTS["A"], low=0, high=11)
    centres: Floats = tb.stored(STARTS["A"], low=0, high=11)
    clusters: Ints = tb.stored(UNASSIGNED, low=-1, high=2)

    @property
    def is_assigned(self) -> bool:
        return bool(self.clusters.min() >= 0)

    @property
    def inertia(self) -> float:
        return inertia(X, self.clusters, self.centres)

    @property
    def next_step(self) -> str | None:
        if self.is_assigned and not np.allclose(self.centres, move(X, self.clusters, self.centres)):
            return "Move"
        return None if np.array_equal(self.clusters, assign(X, self.centres)) else "Assign"


def cluster_marks(s: Clustering, j: int) -> list[tb.Mark]:
    own, color = X[s.clusters == j], COLORS[j]
    return [
        tb.Segments(s.centres[j], own, color=color, faint=True),
        tb.Points(own, color=color, shape=("circle", "square", "triangle")[j]),
        tb.Points([s.start[j]], color=color, shape="cross", faint=True),
    ]


def cluster_plot(s: Clustering, *centres: tb.Mark) -> tb.Plot:
    sizes = [int((s.clusters == j).sum()) for j in range(3)]
    return tb.Plot(
        tb.Points(X[s.clusters < 0], color="grey"),
        *(mark for j in range(3) for mark in cluster_marks(s, j)),
        *centres,
        x=tb.Axis("x₁", 0, CORNER[0]),
        y=tb.Axis("x₂", 0, CORNER[1]),
        equal=True,
        alt="Two groups of four points on the left, and one of six on the right. "
        f"The three centres have {sizes[0]}, {sizes[1]} and {sizes[2]} points.",
    )


def readouts(s: Clustering) -> list[tb.Part]:
    return [
        tb.Readout("Inertia", s.inertia if s.is_assigned else "none yet", decimals=2),
        tb.Readout("Next step", s.next_step or "none: converged"),
    ]


def view(s: Clustering) -> list[tb.Part]:
    handles = [
        tb.Handle(centre, moves=f"place_{color}", label=f"The {color} centre", color=color)
        for centre, color in zip(s.centres, COLORS, strict=True)
    ]
    return [cluster_plot(s, *handles), *readouts(s)]


lab = tb.Lab(Clustering, view)


@lab.button("Step", play=0.6)
def step(s: Clustering) -> Clustering:
    if s.next_step == "Move":
        return replace(s, centres=move(X, s.clusters, s.centres))
    return replace(s, clusters=assign(X, s.centres)) if s.next_step else s


def placed(s: Clustering, j: int, x: float, y: float) -> Clustering:
    """Moving a centre by hand makes a new start."""
    centres = s.centres.copy()
    centres[j] = np.clip((x, y), 0, CORNER).round(1)
    return replace(s, start=centres, centres=centres, clusters=UNASSIGNED)


@lab.drag
def place_blue(s: Clustering, x: float, y: float) -> Clustering:
    return placed(s, 0, x, y)


@lab.drag
def place_orange(s: Clustering, x: float, y: float) -> Clustering:
    return placed(s, 1, x, y)


@lab.drag
def place_green(s: Clustering, x: float, y: float) -> Clustering:
    return placed(s, 2, x, y)


def run_from(*centres: tuple[float, float]) -> list[tb.Drag | tb.Press]:
    drags = [tb.Drag(f"place_{color}", at) for color, at in zip(COLORS, centres, strict=True)]
    return [*drags, tb.Press("step", 2)]


def converged(s: Clustering) -> None:
    require(s.next_step is None, "This run has not converged yet. Press Step or Play.")


def is_best(s: Clustering) -> bool | NotYet:
    converged(s)
    return s.inertia < BEST + 0.01 or NotYet(f"This start ends at {show(s.inertia, 2)}.")


@lab.task(
    "Press Step until k-means converges.",
    hint="Assign and Move take turns. Watch the inertia after each.",
    solution=[tb.Press("step", 2)],
)
def converge(s: Clustering) -> bool:
    converged(s)
    return True


@lab.task(
    f"Drag the centres to a start that ends with an inertia of {show(BEST)}.",
    hint="Give each of the three groups a centre of its own.",
    solution=run_from((4, 7), (4, 1), (7, 4)),
)
def best_end(s: Clustering) -> bool | NotYet:
    return is_best(s)


@lab.task(
    "Make it converge with one centre that has no points.",
    hint="A centre gets a point only by being the nearest to it. Try a far corner.",
    solution=run_from((2, 4.5), (9, 4.5), (5.5, 8)),
)
def empty_cluster(s: Clustering) -> bool | NotYet:
    converged(s)
    used = len(set(s.clusters))
    return used == 2 or NotYet(f"Centres with points: {used}. You need 2.")


@lab.task(
    "Make it converge with an inertia above 50, though every centre has points.",
    hint="Let one centre take the whole left side. The other two can share the right side badly.",
    solution=run_from((3, 4), (7.5, 4), (10, 4)),
)
def worse_end(s: Clustering) -> bool | NotYet:
    converged(s)
    require(len(set(s.clusters)) == 3, "A centre has no points.")
    return s.inertia > 50 or NotYet(f"This start ends at {show(s.inertia, 2)}.")


@lab.task(
    f"Start all three centres to the right of $x_1 = 6$, and still end at {show(BEST)}.",
    hint="A centre need not be near a group. It must only be nearer to it than the others are.",
    solution=run_from((6.5, 7.5), (6.5, 0.5), (10, 4)),
)
def from_the_right(s: Clustering) -> bool | NotYet:
    leftmost = s.start[:, 0].min()
    require(leftmost > 6, f"One centre starts at x₁ = {show(leftmost, 1)}.")
    return is_best(s)


IN_A_ROW = np.array([(1.0, 4.0), (4.0, 4.0), (9.0, 4.0)])

lab.ask(
    "one_round_by_hand",
    "The centres are at (1, 4), (4, 4) and (9, 4). After one Assign and one Move, how much does "
    "the left centre's cluster add to the inertia? Give one decimal.",
    hint="Which points are nearest to (1, 4)? Find their mean, and their squared distances to it.",
    label="It adds",
    start={"start": IN_A_ROW, "centres": IN_A_ROW},
    answer=6 * X[X[:, 0] < 2.5].var(axis=0).sum(),
    tolerance=0.06,
    mistakes={
        32: "That is before Move. The centre first goes to the mean of its points.",
        28: "That counts only the gaps in x₂. Add those in x₁.",
    },
    otherwise="Not yet. Six points are nearest to (1, 4).",
)


@dataclass(frozen=True)
class Replay:
    steps: int = tb.slider("Steps taken", 0, 6, start=1)


def replay_view(s: Replay) -> list[tb.Part]:
    start = np.array([(0.5, 7.5), (4.0, 5.0), (10.5, 7.5)])
    state = Clustering(start=start, centres=start)
    for _ in range(s.steps):
        state = step(state)
    return [cluster_plot(state, tb.Points(state.centres, shape="star")), *readouts(state)]


replay_lab = tb.Lab(Replay, replay_view)


def two_centres(rng: tb.Seeded) -> dict[str, object]:
    low = rng.integer(1, 9)
    values = low + np.array([0, 1, rng.choice([2, 5]), rng.choice([9, 11]), 20])
    return {"values": values, "left": low - 2, "right": low + 16}
