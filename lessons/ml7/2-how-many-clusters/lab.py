from dataclasses import dataclass
from functools import cache

import numpy as np

import tinkerbook as tb
from models.distances import euclidean
from models.kmeans import inertia
from models.linkage import Merge, cut, merges, silhouettes
from tinkerbook import Floats, Ints, NotYet, require, show

FILE = tb.read_csv("shapes.csv")
ROWS = np.column_stack([FILE.numbers("x1"), FILE.numbers("x2")])
SHAPES = {
    name: ROWS[np.array(FILE.text("shape")) == name] for name in ("blobs", "rings", "scatter")
}
DISTANCES = {name: euclidean(X, X) for name, X in SHAPES.items()}
COUNT = len(SHAPES["blobs"])
RING = np.repeat([0, 1], [10, 26])
MOST_COLORS = 10


@cache
def tree(shape: str, linkage: str) -> list[Merge]:
    return merges(DISTANCES[shape], linkage)


def into(k: int, shape: str, linkage: str = "complete") -> Ints:
    return cut(tree(shape, linkage), tree(shape, linkage)[-k].height)


def centres(shape: str, clusters: Ints) -> Floats:
    return np.array([SHAPES[shape][clusters == j].mean(axis=0) for j in range(clusters.max() + 1)])


def inertia_of(shape: str, clusters: Ints) -> float:
    return inertia(SHAPES[shape], clusters, centres(shape, clusters))


def silhouette_of(shape: str, clusters: Ints) -> float:
    return float(silhouettes(DISTANCES[shape], clusters).mean())


@cache
def branches(shape: str, linkage: str) -> Floats:
    """For each merge, the four corners of its bracket in the dendrogram."""
    members = {row: [row] for row in range(COUNT)}
    for merge in tree(shape, linkage):
        members[merge.kept] += members.pop(merge.joined)
    tops = {row: (place + 1.0, 0.0) for place, row in enumerate(members[0])}
    brackets = []
    for kept, joined, height in tree(shape, linkage):
        left, right = tops[kept], tops[joined]
        brackets.append([left, (left[0], height), (right[0], height), right])
        tops[kept] = ((left[0] + right[0]) / 2, height)
    return np.array(brackets)


@dataclass(frozen=True)
class Cut:
    shape: str = tb.choice("Points", SHAPES.keys())
    linkage: str = tb.choice("Linkage", ["complete", "single"])
    height: float = tb.slider("Height of the cut", 0, 11, step=0.05, start=9)

    @property
    def clusters(self) -> Ints:
        return cut(tree(self.shape, self.linkage), self.height)

    @property
    def k(self) -> int:
        return int(self.clusters.max()) + 1

    @property
    def silhouette(self) -> float | None:
        return silhouette_of(self.shape, self.clusters) if 1 < self.k < COUNT else None


def view(s: Cut) -> list[tb.Part]:
    X, clusters, k = SHAPES[s.shape], s.clusters, s.k
    points = tb.Plot(
        tb.Segments(X, centres(s.shape, clusters)[clusters], color="grey", faint=True),
        tb.Points(X, group=clusters, small=True) if k <= MOST_COLORS else tb.Points(X, small=True),
        x=tb.Axis("x₁", 0, 10),
        y=tb.Axis("x₂", 0, 10),
        equal=True,
        legend=False,
        alt=f"The {s.shape}, with each point joined to its cluster's mean. Clusters: {k}.",
    )
    corners = branches(s.shape, s.linkage)
    heights = ", ".join(show(merge.height, 1) for merge in tree(s.shape, s.linkage)[:-6:-1])
    dendrogram = tb.Plot(
        tb.Segments(corners[:, :-1].reshape(-1, 2), corners[:, 1:].reshape(-1, 2), width=1),
        tb.Rule(y=s.height, color="red", dashed=True),
        tb.Handle((COUNT + 2, s.height), moves="slide", label="The cut", color="red"),
        x=tb.Axis("points", 0, COUNT + 4, ticks=[]),
        y=tb.Axis("height", 0, 11),
        aspect=1,
        alt=f"A dendrogram cut at {show(s.height)}. Its highest merges are at {heights}.",
    )
    return [
        tb.Row(points, dendrogram, stack=False),
        tb.Readout("Clusters", k),
        tb.Readout("Inertia", inertia_of(s.shape, clusters), decimals=1),
        tb.Readout("Silhouette", "needs 2 clusters" if k == 1 else s.silhouette, decimals=3),
    ]


lab = tb.Lab(Cut, view)
lab.drag_sliders("slide", y="height")


def on(s: Cut, shape: str) -> None:
    require(s.shape == shape, f"Choose the {shape}.")


def silhouette_above(s: Cut, goal: float) -> bool | NotYet:
    if s.silhouette is None:
        return NotYet(f"A silhouette needs from 2 to {COUNT - 1} clusters.")
    return s.silhouette > goal or NotYet(f"The silhouette is {show(s.silhouette, 3)}.")


@lab.task(
    "Cut the blobs' tree so that the silhouette is above 0.7.",
    hint="Cut where the upright branches are longest.",
    solution=[tb.Set(height=4.5)],
)
def three_blobs(s: Cut) -> bool | NotYet:
    on(s, "blobs")
    return silhouette_above(s, 0.7)


@lab.task(
    "Find the cut with the least inertia. Is it useful?",
    hint="When is every point exactly at its cluster's mean?",
    solution=[tb.Set(height=0)],
)
def least_inertia(s: Cut) -> bool | NotYet:
    return s.k == COUNT or NotYet("Another cut has a lower inertia.")


@lab.task(
    "Make each of the two rings one cluster.",
    hint="Each point is near its neighbours on the ring, and far from the ring's other side. "
    "Which linkage looks only at near pairs?",
    solution=[tb.Set(shape="rings", linkage="single", height=1.8)],
)
def two_rings(s: Cut) -> bool | NotYet:
    on(s, "rings")
    require(s.k == 2, f"Clusters now: {s.k}. You need 2.")
    return np.array_equal(s.clusters, RING) or NotYet("These two clusters are not the two rings.")


@lab.task(
    "The true rings have a silhouette near 0. Break them up so that it is above 0.41.",
    hint="The silhouette rewards small, round clusters. Which linkage makes those?",
    solution=[tb.Set(shape="rings", height=4.9)],
)
def broken_rings(s: Cut) -> bool | NotYet:
    on(s, "rings")
    return silhouette_above(s, 0.41)


@lab.task(
    "The scatter is random, and has no true groups. Get a silhouette above 0.48 from it.",
    hint="Use the linkage that makes round clusters, and look for long branches.",
    solution=[tb.Set(shape="scatter", height=6)],
)
def clusters_in_nothing(s: Cut) -> bool | NotYet:
    on(s, "scatter")
    return silhouette_above(s, 0.48)


@lab.challenge(
    "Cut the scatter into exactly two clusters, so that one has over three quarters of the points.",
    hint="One linkage lets a large cluster keep growing, by one near neighbour after another.",
    start={"shape": "scatter"},
    uses=["linkage", "height", "slide"],
    solution=[tb.Set(linkage="single", height=1.8)],
)
def one_long_chain(s: Cut) -> bool | NotYet:
    require(s.k == 2, f"Clusters now: {s.k}. You need 2.")
    larger = np.bincount(s.clusters).max()
    return larger > 0.75 * COUNT or NotYet(f"The larger has {larger} of the {COUNT} points.")


@dataclass(frozen=True)
class Scores:
    score: str = tb.choice("Score", ["inertia", "silhouette"])


@cache
def curve(score: str, shape: str) -> tuple[range, list[float]]:
    counts, measure = (
        (range(1, 11), inertia_of) if score == "inertia" else (range(2, 11), silhouette_of)
    )
    return counts, [measure(shape, into(k, shape)) for k in counts]


def scores_view(s: Scores) -> list[tb.Part]:
    plot = tb.Plot(
        tb.Line(*curve(s.score, "blobs"), color="blue", name="three blobs"),
        tb.Line(*curve(s.score, "scatter"), color="orange", dashed=True, name="random scatter"),
        x=tb.Axis("clusters k", 1, 10, ticks=list(range(1, 11))),
        y=tb.Axis(s.score, 0),
        aspect=2,
        alt="Both inertias fall at every k. That of the blobs is almost level after k = 3."
        if s.score == "inertia"
        else "The blobs' silhouette has a high peak at k = 3, and the scatter's a low one at 4.",
    )
    return [plot]


scores_lab = tb.Lab(Scores, scores_view)


def a_point_between(rng: tb.Seeded) -> dict[str, object]:
    a = rng.integer(2, 5)
    return {"a": a, "b": a + rng.integer(1, 6), "far": rng.integer(12, 20)}
