from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

import tinkerbook as tb
from models.ensembles import bootstrap, out_of_bag_vote
from models.trees import accuracy, grow, predict
from tinkerbook import Bools, Floats, NotYet, require, show

WELLS = tb.read_csv("wells.csv")
X = np.column_stack([WELLS.numbers("east"), WELLS.numbers("north")])
Y = WELLS.numbers("water")
NEW = tb.Seeded(100).uniform(0.3, 9.7, (500, 2)).round(1)
NEW_Y = 1.0 * (((NEW - 5) ** 2).sum(axis=1) < 14)
EAST, NORTH = tb.Axis("km east", 0, 10), tb.Axis("km north", 0, 10)
GRID = tb.Grid(EAST, NORTH, size=48)
PLACES = np.vstack([X, NEW, GRID.points])
CLASSES = {0: "dry", 1: "water"}
MOST = 60


class Votes(NamedTuple):
    """Each has a row for each tree. `unseen` flags the wells that were not in its sample."""

    unseen: Bools
    wells: Bools
    new: Bools
    grid: Bools


@cache
def one_tree(seed: int, resample: bool, one_feature: bool, stumps: bool) -> Bools:
    rows = bootstrap(len(Y), seed) if resample else np.arange(len(Y))
    subsets = (1, tb.Seeded(500 + seed)) if one_feature else None
    tree = grow(X[rows], Y[rows], 1 if stumps else 30, subsets=subsets)
    return np.append(np.bincount(rows, minlength=len(Y)) == 0, predict(tree, PLACES) > 0.5)


@lru_cache(maxsize=16)
def forest(trees: int, resample: bool, one_feature: bool, stumps: bool) -> Votes:
    # With nothing random, every tree is the first one.
    seeds = range(trees) if resample or one_feature else [0] * trees
    table = np.array([one_tree(seed, resample, one_feature, stumps) for seed in seeds])
    return Votes(*np.split(table, np.cumsum([len(Y), len(Y), len(NEW)]), axis=1))


@dataclass(frozen=True)
class Forest:
    trees: int = tb.slider("Trees", 1, MOST, start=1)
    resample: bool = tb.checkbox("Bootstrap samples")
    one_feature: bool = tb.checkbox("Random feature")
    stumps: bool = tb.checkbox("Stumps only")
    well: frozenset[int] = tb.picks(len(Y), most=1)

    @property
    def votes(self) -> Votes:
        return forest(self.trees, self.resample, self.one_feature, self.stumps)

    @property
    def errors(self) -> Floats:
        """The percentage of new places that are wrong, after each tree is added."""
        majority = 2 * self.votes.new.cumsum(axis=0) > np.arange(1, self.trees + 1)[:, None]
        return np.asarray(100 * (majority != NEW_Y).mean(axis=1))

    @property
    def error(self) -> float:
        return float(self.errors[-1])

    @property
    def training_error(self) -> float:
        return 100 * (1 - accuracy(self.votes.wells.mean(axis=0), Y))

    @property
    def oob_error(self) -> float | None:
        shares = out_of_bag_vote(self.votes.wells, self.votes.unseen)
        judged = ~np.isnan(shares)
        return 100 * (1 - accuracy(shares[judged], Y[judged])) if judged.any() else None


def random_forest(trees: int = MOST) -> Forest:
    return Forest(trees, resample=True, one_feature=True)


def map_plot(shares: Floats, *marks: tb.Mark, alt: str) -> tb.Plot:
    shading = tb.Shading(
        GRID, shares, tb.Diverging("share for water", 0, 1, middle=0.5), faint=True
    )
    return tb.Plot(shading, *marks, x=EAST, y=NORTH, aspect=1.35, legend=False, alt=alt)


def vote_plot(s: Forest, picks: str | None = None) -> tb.Plot:
    return map_plot(
        s.votes.grid.mean(axis=0),
        tb.Points(X, group=Y, names=CLASSES, picks=picks, picked=s.well, ghosts=False),
        tb.Rings(X[sorted(s.well)], color="purple"),
        alt=f"The vote across the map. Trees: {s.trees}. Validation error: {show(s.error, 1)}%.",
    )


def error_readouts(s: Forest) -> list[tb.Part]:
    oob_error = "none left out" if s.oob_error is None else f"{show(s.oob_error, 1)}%"
    return [
        tb.Readout("Training error", s.training_error, unit="%", decimals=1),
        tb.Readout("Validation error", s.error, unit="%", decimals=1),
        tb.Readout("Out-of-bag error", oob_error),
    ]


def well_note(s: Forest) -> str:
    if not s.well:
        return "Click a well to see its votes."
    [well] = s.well
    votes, unseen = s.votes.wells[:, well], s.votes.unseen[:, well]
    return (
        f"Recorded: {CLASSES[int(Y[well])]}. Votes for water: {votes.sum()} of {s.trees}. "
        f"Out of bag: {votes[unseen].sum()} of {unseen.sum()}."
    )


def view(s: Forest) -> list[tb.Part]:
    return [vote_plot(s, picks="well"), tb.Note(well_note(s)), *error_readouts(s)]


def sample_view(s: Forest) -> list[tb.Part]:
    unseen = s.votes.unseen[-1]
    newest = map_plot(
        s.votes.grid[-1].astype(float),
        tb.Points(X, group=Y, names=CLASSES),
        tb.Rings(X[unseen], color="grey", radius=8),
        alt=f"Tree {s.trees} alone. Its sample missed {unseen.sum()} of the {len(Y)} wells.",
    )
    return [tb.Row(newest, vote_plot(s)), tb.Readout("Wells not drawn", unseen.sum())]


def curve_view(s: Forest) -> list[tb.Part]:
    plot = tb.Plot(
        tb.Rule(y=Forest().error, color="grey", dashed=True, name="one tree, on all the wells"),
        tb.Line(np.arange(1, s.trees + 1), s.errors, color="purple", name="forest"),
        tb.Points(s.trees, s.error, color="purple"),
        x=tb.Axis("trees", 0, MOST + 1),
        y=tb.Axis("validation error, %", 0, 25),
        aspect=2.2,
        alt=f"The validation error goes from {show(s.errors[0], 1)}% to {show(s.error, 1)}%.",
    )
    return [plot, *error_readouts(s)]


lab = tb.Lab(Forest, view)
lab.counter("add_tree", "Add a tree", counts="trees", play=0.25)


def require_many(s: Forest) -> None:
    require(s.trees >= 20, f"Use at least 20 trees. You have {s.trees}.")


def disputed(s: Forest) -> float:
    """The percentage of the map on which the trees do not all agree."""
    return float(100 * np.mean(s.votes.grid.any(axis=0) != s.votes.grid.all(axis=0)))


@lab.task(
    "Make 20 or more trees that disagree, though each is trained on every well.",
    hint="Equal rows give equal trees, unless something else is random.",
    solution=[tb.Set(one_feature=True, trees=20)],
)
def same_rows_different_trees(s: Forest) -> bool | NotYet:
    require_many(s)
    require(not s.resample, "A bootstrap sample leaves some wells out.")
    return disputed(s) > 0 or NotYet("All these trees are the same, so voting changes nothing.")


@lab.task(
    "With 20 or more trees, bring the validation error below 11%.",
    hint="Use deep trees, and make them differ as much as you can.",
    solution=[tb.Set(resample=True, one_feature=True, trees=40)],
)
def beat_one_tree(s: Forest) -> bool | NotYet:
    require_many(s)
    return round(s.error, 1) < 11 or NotYet(
        f"It is {show(s.error, 1)}%. The trees disagree on {show(disputed(s), 0)}% of the map."
    )


@lab.task(
    "With 20 or more trees, click a well that the whole forest gets right, but its out-of-bag "
    "trees get wrong.",
    hint="Use bootstrap samples and deep trees. Look for a well among wells of the other class.",
    solution=[tb.Set(resample=True, trees=40, well={0})],
)
def memorised_well(s: Forest) -> bool | NotYet:
    require_many(s)
    require(bool(s.well), "Click a well.")
    [well] = s.well
    votes, unseen = s.votes.wells[:, well], s.votes.unseen[:, well]
    require(bool(unseen.any()), "Every tree has seen this well, so none is out of bag.")
    require((votes.mean() > 0.5) == Y[well], "The whole forest gets this well wrong.")
    also = NotYet("The trees that never saw this well get it right too.")
    return bool((votes[unseen].mean() > 0.5) != Y[well]) or also


@lab.task(
    "Make a forest of 60 different trees that is worse than one deep tree.",
    hint="Voting reduces variance. Which trees have an error that is mostly bias?",
    solution=[tb.Set(resample=True, stumps=True, trees=MOST)],
)
def bias_remains(s: Forest) -> bool | NotYet:
    require(s.trees == MOST, f"Use all {MOST} trees.")
    require(disputed(s) > 0, "These trees are all the same.")
    require(s.resample or not s.stumps, "On the same rows, there are only two different stumps.")
    return s.error > Forest().error or NotYet(
        f"Its error is {show(s.error, 1)}%. One deep tree has {show(Forest().error, 1)}%."
    )


lab.ask(
    "majority_of_three",
    "Three trees are each wrong with a chance of 0.2, independently of one another. What is the "
    "chance that their vote is wrong? Give three decimals.",
    hint="Either all three are wrong, or exactly two are. There are three ways to choose the two.",
    label="The chance is",
    start=random_forest(3),
    answer=0.2**3 + 3 * 0.2**2 * 0.8,
    tolerance=0.002,
    percent=True,
    mistakes={
        0.2**3: "That is all three. Two wrong trees also win the vote.",
        3 * 0.2**2 * 0.8: "That is exactly two. Add the chance that all three are wrong.",
        0.2**3 + 0.2**2 * 0.8: "Any of the three trees can be the one that is right.",
    },
    otherwise="Not yet. One way to lose is wrong, wrong, right: 0.2 × 0.2 × 0.8.",
)


def a_sample(rng: tb.Seeded) -> dict[str, object]:
    drawn = rng.integers(1, 10, 9).tolist()
    return {"drawn": ", ".join(map(str, drawn)), "seen": len(set(drawn))}
