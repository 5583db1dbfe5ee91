from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from models.classifiers import five_neighbours, linear_svm, naive_bayes, rbf_svm, standardised
from models.cross_validation import Fit, held_out_predictions
from models.splits import folds
from models.wine import load_wine
from tinkerbook import (
    Axis,
    Bars,
    Bools,
    Floats,
    Grid,
    Lab,
    NotYet,
    Part,
    Plot,
    Points,
    Press,
    Regions,
    Row,
    Rule,
    Seeded,
    Set,
    Table,
    checkbox,
    choice,
    show,
    slider,
)

K, ROWS = 5, 80
NOISE_COUNTS = [0, 2, 10, 40]
FITS = {"5 nearest": five_neighbours, "Bayes": naive_bayes, "SVM": linear_svm, "RBF SVM": rbf_svm}


@cache
def data_set(name: str) -> tuple[Floats, Floats]:
    """The features, of which the first two are drawn, and the labels."""
    if name == "wine":
        names, X, variety = load_wine()
        drawn = [names.index("flavanoids"), names.index("colour intensity")]
        X = np.hstack([X[:, drawn], np.delete(X, drawn, axis=1)])
        return X[variety > 0], np.where(variety[variety > 0] == 1, -1.0, 1.0)
    random, y = Seeded(2), np.resize([-1.0, 1.0], ROWS)
    a, b = random.normal(0, 1, (2, ROWS))
    angle, along = random.uniform(0, 2 * np.pi, ROWS), random.uniform(-2.4, 2.4, ROWS)
    corner = np.resize([1, 1, -1, -1], ROWS)
    columns = {
        "rings": (1.4 + 0.7 * y + 0.2 * a) * [np.cos(angle), np.sin(angle)],
        "stripes": [along + 0.35 * y + 0.15 * a, along - 0.35 * y + 0.15 * b],
        "layers": [200 * along, y + 0.35 * a],
        "chequers": [corner + 0.35 * a, corner * y + 0.35 * b],
    }
    return np.array(columns[name]).T, y


@dataclass(frozen=True)
class Trial:
    """One family on one data set."""

    family: str
    data: str
    noise: int = 0
    standardise: bool = False

    @property
    def fit(self) -> Fit:
        return standardised(FITS[self.family]) if self.standardise else FITS[self.family]

    @property
    def rows(self) -> tuple[Floats, Floats]:
        X, y = data_set(self.data)
        noise = Seeded("noise").normal(0, 1, (NOISE_COUNTS[-1], len(y)))
        return np.hstack([X, noise[: self.noise].T]), y


@lru_cache(maxsize=256)
def right(trial: Trial, shuffle: int) -> Bools:
    """Whether each row is predicted correctly when its fold is held out."""
    X, y = trial.rows
    return held_out_predictions(trial.fit, X, y, folds(len(y), K, shuffle)) * y > 0


def accuracy(trial: Trial, shuffle: int = 0) -> int:
    return round(100 * float(right(trial, shuffle).mean()))


@lru_cache(maxsize=64)
def region_plot(trial: Trial, shaded: bool) -> Plot:
    X, y = trial.rows
    across, up = (Axis(ticks=[]).fitted(column) for column in X.T[:2])
    grid = Grid(across, up, 28)
    places = np.tile(X.mean(axis=0), (len(grid.points), 1))
    places[:, :2] = grid.points
    scores = trial.fit(X, y)(places)
    return Plot(
        Regions(grid, scores) if shaded else None,
        Points(X[:, :2], group=y, small=True),
        x=across,
        y=up,
        aspect=1,
        legend=False,
        title=trial.family,
        alt=f"The {trial.data} data. {trial.family} gives the second class "
        f"{np.mean(scores > 0):.0%} "
        "of the plot."
        if shaded
        else "Four clusters in a square. Opposite corners share a class.",
    )


@dataclass(frozen=True)
class Contest:
    data: str = choice("Data", ["rings", "stripes", "layers", "wine"])
    noise: int = choice("Noise features", NOISE_COUNTS)
    standardise: bool = checkbox("Standardise in each fold")
    rbf: bool = checkbox("RBF kernel for the SVM")
    shuffle: int = slider("Shuffle", 0, 99, start=0, shown=False)
    mystery: bool = checkbox("Mystery data", shown=False)
    back_neighbours: bool = checkbox("Neighbours will pass", shown="challenge")
    back_bayes: bool = checkbox("Naive Bayes will pass", shown="challenge")
    back_svm: bool = checkbox("The RBF SVM will pass", shown="challenge")

    @property
    def trials(self) -> list[Trial]:
        families = ["5 nearest", "Bayes", "RBF SVM" if self.rbf else "SVM"]
        data = "chequers" if self.mystery else self.data
        return [Trial(family, data, self.noise, self.standardise) for family in families]

    @property
    def scores(self) -> list[int]:
        return [accuracy(trial, self.shuffle) for trial in self.trials]


def view(s: Contest) -> list[Part]:
    plots = Row(*(region_plot(trial, not s.mystery) for trial in s.trials), stack=False)
    if s.mystery:
        return [plots]
    y, names = data_set(s.data)[1], [trial.family for trial in s.trials]
    bars = Plot(
        Rule(
            x=100 * max(np.mean(y > 0), np.mean(y < 0)),
            color="grey",
            dashed=True,
            name="always guessing one class",
        ),
        Bars(s.scores, horizontal=True, decimals=0, color="purple", faint=True),
        x=Axis("cross-validated accuracy, %", 0, 115, ticks=[0, 25, 50, 75, 100]),
        y=Axis("", 2.5, -0.5, names=names),
        aspect=3.6,
        alt=", ".join(f"{name} {score}%" for name, score in zip(names, s.scores, strict=True)),
    )
    return [plots, bars]


def folds_view(s: Contest) -> list[Part]:
    hits = [right(trial, s.shuffle) for trial in s.trials]
    rows = [
        [fold, len(held_out), *(np.sum(~each[held_out]) for each in hits)]
        for fold, held_out in enumerate(folds(len(hits[0]), K, s.shuffle), 1)
    ]
    total = ["all", len(hits[0]), *(np.sum(~each) for each in hits)]
    columns = ["fold", "wines", *(trial.family for trial in s.trials)]
    title = f"Mistakes on held-out wines, in shuffle {s.shuffle + 1}"
    return [Table(columns, [*rows, total], title=title, shade=[K])]


lab = Lab(Contest, view)


@lab.button("Reshuffle the folds")
def reshuffle(s: Contest) -> Contest:
    return replace(s, shuffle=(s.shuffle + 1) % 100)


@lab.task(
    "With no noise, make naive Bayes trail both the others by 20 points.",
    hint="It looks at one feature at a time. Where is neither feature much use alone?",
    solution=[Set(data="stripes")],
)
def break_bayes(s: Contest) -> bool | NotYet:
    neighbours, bayes, svm = s.scores
    gap = min(neighbours, svm) - bayes
    if s.noise:
        return NotYet("Take the noise features away first.")
    return gap >= 20 or NotYet(f"It trails both by {gap}." if gap > 0 else "It is not last here.")


@lab.task(
    "On the layers, bring all three to 95% or more.",
    hint="One feature runs into the hundreds, and says nothing about the class.",
    solution=[Set(data="layers", standardise=True)],
)
def mend_the_distance(s: Contest) -> bool | NotYet:
    if s.data != "layers":
        return NotYet("Choose the layers.")
    return min(s.scores) >= 95 or NotYet(f"The lowest score is {min(s.scores)}%.")


@lab.task(
    "Make the SVM the only one above 90%, with both others under 65%.",
    hint="Start where naive Bayes already fails. Then spoil the distances, and keep the SVM "
    "clear of them.",
    solution=[Set(data="stripes", noise=10)],
)
def only_the_svm(s: Contest) -> bool | NotYet:
    *others, svm = s.scores
    return (svm > 90 and max(others) < 65) or NotYet(
        f"The SVM has {svm}%, and the better of the others {max(others)}%."
    )


@lab.task(
    "On the rings, put the SVM first, with neighbours at least 10 points behind it.",
    hint="The SVM needs a curved boundary. A little noise hurts five voters more than it hurts a "
    "sum of bumps.",
    solution=[Set(rbf=True, noise=2)],
)
def bend_the_line(s: Contest) -> bool | NotYet:
    neighbours, bayes, svm = s.scores
    if s.data != "rings":
        return NotYet("Choose the rings.")
    if svm < max(neighbours, bayes):
        return NotYet(f"The SVM is {max(neighbours, bayes) - svm} behind the leader.")
    return svm - neighbours >= 10 or NotYet(f"Neighbours is only {svm - neighbours} behind.")


@lab.task(
    "On the wine, with no noise, get neighbours over 90%. Then reshuffle until its score changes.",
    hint="The features have very different units. Once that is mended, only the folds need change.",
    solution=[Set(data="wine", standardise=True), Press("reshuffle", 2)],
    remember=lambda s: (
        s.scores[0] if s.data == "wine" and not s.noise and s.scores[0] > 90 else None
    ),
)
def luck_of_the_folds(s: Contest, seen: frozenset[int]) -> bool | NotYet:
    if len(seen) > 1:
        return True
    if s.data != "wine" or s.noise:
        return NotYet("Choose the wine, with no noise features.")
    return NotYet(
        f"Neighbours scores {show(s.scores[0])}%." + " Now reshuffle." * (s.scores[0] > 90)
    )


@lab.challenge(
    "Here is a new data set, with the scores hidden. Tick every classifier that will pass 90%.",
    hint="Cover one axis at a time. Could you tell the classes apart from the other axis alone?",
    start={"mystery": True, "rbf": True},
    uses=["back_neighbours", "back_bayes", "back_svm"],
    solution=[Set(back_neighbours=True, back_svm=True)],
)
def call_the_race(s: Contest) -> bool | NotYet:
    bets = [s.back_neighbours, s.back_bayes, s.back_svm]
    return bets == [score > 90 for score in s.scores] or NotYet(
        "Not yet. Take each one's assumption in turn, and ask whether it holds here."
    )
