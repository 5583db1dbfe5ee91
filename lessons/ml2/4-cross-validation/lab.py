from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from models.cross_validation import fold_errors, training_rows
from models.polynomial import fit_polynomial
from models.splits import folds
from tinkerbook import (
    Axis,
    Bars,
    Curve,
    Floats,
    Lab,
    Line,
    Mark,
    NotYet,
    Part,
    Plot,
    Points,
    Press,
    Readout,
    Rings,
    Row,
    Rule,
    Seeded,
    Segments,
    Set,
    checkbox,
    picks,
    show,
    slider,
)

N = 20
RANDOM = Seeded(0)
X = (np.linspace(0.4, 9.6, N) + RANDOM.uniform(-0.15, 0.15, N)).round(1)
Y = (5 + 2.5 * np.sin(0.62 * X) + RANDOM.normal(0, 0.9, N)).round(1)
ROWS = np.column_stack([X, Y])
DEGREES = np.arange(1, 8)


@lru_cache(maxsize=512)
def errors(degree: int, K: int = 5, seed: int | None = 0) -> Floats:
    return fold_errors(partial(fit_polynomial, degree=degree), X, Y, folds(N, K, seed))


def data_plot(*marks: Mark, alt: str) -> Plot:
    return Plot(*marks, x=Axis("x", 0, 10), y=Axis("y", 0, 10), alt=alt, aspect=2.6)


def fold_plot(degree: int, K: int, seed: int | None, fold: int) -> Plot:
    held = folds(N, K, seed)[fold]
    train = training_rows(N, held)
    curve = fit_polynomial(X[train], Y[train], degree)
    return data_plot(
        Segments(ROWS[held], np.column_stack([X[held], curve(X[held])]), color="red", width=2),
        Curve(curve, color="purple", width=2.5, name="fit"),
        Points(ROWS[train], color="blue", name="training"),
        Points(ROWS[held], color="orange", shape="square", name="held out"),
        alt=f"A curve of degree {degree}, fitted to {len(train)} rows. Its error on fold "
        f"{fold + 1} of {K} is {show(errors(degree, K, seed)[fold], 2)}.",
    )


@dataclass(frozen=True)
class Tour:
    fold: int = slider("Fold held out", 1, 5, start=1)


def tour_view(s: Tour) -> list[Part]:
    so_far = errors(3)[: s.fold]
    marks: list[Mark] = []
    for i, held in enumerate(folds(N, 5, 0)[: s.fold]):
        turn = np.column_stack([X, np.full(N, i)])
        marks += [
            Points(turn[training_rows(N, held)], color="blue", small=True, faint=i + 1 < s.fold),
            Points(turn[held], color="orange", shape="square"),
        ]
    turns = Plot(
        *marks,
        x=Axis("x", 0, 10),
        y=Axis("fold held out", 4.5, -0.5, names=list("12345")),
        aspect=4,
        alt=f"So far, {4 * s.fold} of the {N} rows have been held out, each of them once.",
    )
    return [
        fold_plot(3, 5, 0, s.fold - 1),
        turns,
        Readout("This fold’s MSE", so_far[-1], color="orange", decimals=2),
        Readout("Mean so far", so_far.mean(), color="red", decimals=2),
    ]


tour_lab = Lab(Tour, tour_view)


@tour_lab.button("Step", play=1)
def step(s: Tour) -> Tour:
    return Tour(min(s.fold + 1, 5))


@dataclass(frozen=True)
class Shuffles:
    count: int = slider("Shuffles", 1, 20, start=6)


def error_curves(shuffles: int, folds_used: int) -> Floats:
    """A row for each shuffle and a column for each degree."""
    return np.array(
        [[errors(int(p), 5, seed)[:folds_used].mean() for p in DEGREES] for seed in range(shuffles)]
    )


def winners(shuffles: int, folds_used: int) -> list[int]:
    return [int(p) for p in DEGREES[error_curves(shuffles, folds_used).argmin(axis=1)]]


def shuffles_view(s: Shuffles) -> list[Part]:
    plots, readouts = [], []
    for title, used in (("One split", 1), ("Five folds", 5)):
        curves, best = error_curves(s.count, used), winners(s.count, used)
        verdict = f"{best.count(3)} of {s.count}"
        plot = Plot(
            Line(DEGREES, curves, color="orange", width=1.2),
            Points(np.column_stack([best, curves.min(axis=1)]), color="green", shape="diamond"),
            x=Axis("degree p", 0.6, 7.4, ticks=[1, 3, 5, 7]),
            y=Axis("held-out MSE", 0.05, 20, log=True),
            title=title,
            aspect=1,
            alt=f"{title}: error against degree. Degree 3 wins in {verdict} shuffles.",
        )
        plots.append(plot)
        readouts.append(Readout(f"{title}: degree 3 wins", verdict))
    return [Row(*plots, stack=False), *readouts]


shuffles_lab = Lab(Shuffles, shuffles_view)


@dataclass(frozen=True)
class Folds:
    degree: int = slider("Degree $p$", 1, 7, start=1)
    K: int = slider("Folds $K$", 2, N, start=5)
    shuffled: bool = checkbox("Shuffle the rows first", start=True)
    shuffle: int = slider("Shuffle", 0, 99, start=0, shown=False)
    turn: int = slider("Turn", 0, N - 1, start=0, shown=False)
    guessing: bool = checkbox("Hide the folds", shown=False)
    suspects: frozenset[int] = picks(N)

    @property
    def seed(self) -> int | None:
        return self.shuffle if self.shuffled else None

    @property
    def fold(self) -> int:
        return min(self.turn, self.K - 1)

    def errors_at(self, degree: int) -> Floats:
        return errors(degree, self.K, self.seed)

    @property
    def score(self) -> float:
        return float(self.errors_at(self.degree).mean())


def guessing_plot(s: Folds) -> Plot:
    return data_plot(
        Curve(fit_polynomial(X, Y, s.degree), color="purple", width=2.5, name="fit to all rows"),
        Points(ROWS, color="blue", picks="suspects", picked=s.suspects),
        Rings(ROWS[sorted(s.suspects)], color="red", name="your pick"),
        alt=f"A curve of degree {s.degree}, fitted to all {N} rows.",
    )


def view(s: Folds) -> list[Part]:
    if s.guessing:
        return [guessing_plot(s)]
    each = s.errors_at(s.degree)
    bars = Plot(
        Bars(each, at=np.arange(s.K) + 1, color="grey", faint=True),
        Bars(each[s.fold], at=s.fold + 1, color="orange", decimals=2),
        Rule(y=s.score, color="red", dashed=True),
        x=Axis("fold", 0.4, s.K + 0.6, ticks=range(1, s.K + 1, 1 + s.K // 8)),
        y=Axis("held-out MSE", 0, max(4, 1.3 * each.max())),
        aspect=4,
        alt=f"The {s.K} folds’ errors run from {show(each.min(), 2)} to {show(each.max(), 2)}.",
    )
    return [
        Readout(f"MSE on fold {s.fold + 1}", each[s.fold], color="orange", decimals=2),
        Readout("Score: the mean, dashed", s.score, color="red", decimals=2),
        fold_plot(s.degree, s.K, s.seed, s.fold),
        bars,
    ]


lab = Lab(Folds, view)


@lab.button("Next fold")
def next_fold(s: Folds) -> Folds:
    return replace(s, turn=(s.fold + 1) % s.K)


@lab.button("Reshuffle")
def reshuffle(s: Folds) -> Folds:
    return replace(s, shuffled=True, shuffle=(s.shuffle + 1) % 100)


@lab.task(
    "Find the degree that scores best. Try the degrees on either side, then return to it.",
    hint="Go by the score, which is the mean of the bars. Lower is better.",
    solution=[Set(degree=2), Set(degree=4), Set(degree=3)],
    remember=lambda s: s.degree,
)
def best_degree(s: Folds, seen: frozenset[int]) -> bool | NotYet:
    said = f"Degree {s.degree} scores {show(s.score, 2)}."
    if untried := {s.degree - 1, s.degree + 1} & set(DEGREES.tolist()) - seen:
        return NotYet(f"{said} What about {max(untried)}?")
    beaten = any(s.errors_at(int(p)).mean() < s.score for p in DEGREES)
    return not beaten or NotYet(f"{said} Another beats that.")


@lab.task(
    "Set degree 2, and find a misleading fold: one where it beats degree 3.",
    hint="Flip between degrees 2 and 3. Which bar is shorter at 2? Step to that fold.",
    solution=[Set(degree=2), Press("next_fold", 3)],
)
def misleading_fold(s: Folds) -> bool | NotYet:
    if s.degree != 2:
        return NotYet("Set the degree to 2.")
    two, three = s.errors_at(2), s.errors_at(3)
    if (two >= three).all():
        return NotYet("None of these folds misleads. Reshuffle.")
    return bool(two[s.fold] < three[s.fold]) or NotYet(
        f"Here degree 2 gets {show(two[s.fold], 2)}, and degree 3 gets {show(three[s.fold], 2)}."
    )


@lab.task(
    "Choose $K$ so that reshuffling cannot change the score. Show it on three shuffles.",
    hint="A shuffle decides which rows share a fold. When is there nothing to decide?",
    solution=[Set(K=N), Press("reshuffle", 2)],
    remember=lambda s: s.seed if s.K == N else None,
)
def no_luck_left(s: Folds, seen: frozenset[int]) -> bool | NotYet:
    if len(seen) < 3 and s.K < N:
        return NotYet(f"At K = {s.K}, the score depends on which rows share a fold.")
    return len(seen) >= 3 or NotYet(f"Shuffles seen: {len(seen)} of 3.")


@lab.task(
    "Make degree 3 look hopeless, with a score above 100.",
    hint="The rows are stored in order of $x$. Make the curve predict far from its training rows.",
    solution=[Set(degree=3, K=2, shuffled=False)],
)
def sorted_folds(s: Folds) -> bool | NotYet:
    if s.degree != 3:
        return NotYet("Set the degree to 3.")
    return s.score > 100 or NotYet(f"The score is only {show(s.score, 2)}.")


@lab.challenge(
    "Each row will be held out alone, and this degree 7 curve refitted. Pick the two rows that it "
    "will miss by most.",
    hint="Where would the curve have nothing to hold it, if that one row were gone?",
    start={"degree": 7, "K": N, "guessing": True},
    uses=["suspects"],
    solution=[Set(suspects={0, N - 1})],
)
def worst_misses(s: Folds) -> bool | NotYet:
    if len(s.suspects) != 2:
        return NotYet(f"Pick exactly two rows; you have picked {len(s.suspects)}.")
    misses = np.sqrt(errors(s.degree, N, None))
    worst, yours = np.sort(misses)[-2:], np.sort(misses[list(s.suspects)])
    return bool((yours == worst).all()) or NotYet(
        f"Yours are missed by {show(yours, 1)}, and the worst two by {show(worst, 1)}."
    )
