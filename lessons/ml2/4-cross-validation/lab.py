from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

import tinkerbook as tb
from models.cross_validation import fold_errors, training_rows
from models.polynomial import fit_polynomial
from models.splits import folds
from tinkerbook import Floats, NotYet, near, require, show

N = 20
RANDOM = tb.Seeded(0)
X = (np.linspace(0.4, 9.6, N) + RANDOM.uniform(-0.15, 0.15, N)).round(1)
Y = (5 + 2.5 * np.sin(0.62 * X) + RANDOM.normal(0, 0.9, N)).round(1)
ROWS = np.column_stack([X, Y])
DEGREES = np.arange(1, 8)


@lru_cache(maxsize=512)
def errors(degree: int, K: int = 5, seed: int | None = 0) -> Floats:
    return fold_errors(partial(fit_polynomial, degree=degree), X, Y, folds(N, K, seed))


def data_plot(*marks: tb.Mark, alt: str) -> tb.Plot:
    return tb.Plot(*marks, x=tb.Axis("x", 0, 10), y=tb.Axis("y", 0, 10), alt=alt, aspect=2.6)


def fold_plot(degree: int, K: int, seed: int | None, fold: int) -> tb.Plot:
    held = folds(N, K, seed)[fold]
    train = training_rows(N, held)
    curve = fit_polynomial(X[train], Y[train], degree)
    return data_plot(
        tb.Residuals(X[held], Y[held], curve(X[held]), width=2),
        tb.Curve(curve, color="purple", width=2.5, name="fit"),
        tb.Points(ROWS[train], color="blue", name="training"),
        tb.Points(ROWS[held], color="orange", shape="square", name="held out"),
        alt=f"A curve of degree {degree}, fitted to {len(train)} rows. Its error on fold "
        f"{fold + 1} of {K} is {show(errors(degree, K, seed)[fold], 2)}.",
    )


@dataclass(frozen=True)
class Tour:
    fold: int = tb.slider("Fold held out", 1, 5, start=1)


def tour_view(s: Tour) -> list[tb.Part]:
    so_far = errors(3)[: s.fold]
    marks: list[tb.Mark] = []
    for i, held in enumerate(folds(N, 5, 0)[: s.fold]):
        marks += [
            tb.Points(X[training_rows(N, held)], i, color="blue", small=True, faint=i + 1 < s.fold),
            tb.Points(X[held], i, color="orange", shape="square"),
        ]
    turns = tb.Plot(
        *marks,
        x=tb.Axis("x", 0, 10),
        y=tb.Axis("fold held out", 4.5, -0.5, names=list("12345")),
        aspect=4,
        alt=f"So far, {4 * s.fold} of the {N} rows have been held out, each of them once.",
    )
    return [
        fold_plot(3, 5, 0, s.fold - 1),
        turns,
        tb.Readout("This fold’s MSE", so_far[-1], color="orange", decimals=2),
        tb.Readout("Mean so far", so_far.mean(), color="red", decimals=2),
    ]


tour_lab = tb.Lab(Tour, tour_view)
tour_lab.counter("step", "Step", counts="fold", play=1)


@dataclass(frozen=True)
class Shuffles:
    count: int = tb.slider("Shuffles", 1, 20, start=6)


def error_curves(shuffles: int, folds_used: int) -> Floats:
    """A row for each shuffle and a column for each degree."""
    return np.array(
        [[errors(int(p), 5, seed)[:folds_used].mean() for p in DEGREES] for seed in range(shuffles)]
    )


def winners(shuffles: int, folds_used: int) -> list[int]:
    return [int(p) for p in DEGREES[error_curves(shuffles, folds_used).argmin(axis=1)]]


def shuffles_view(s: Shuffles) -> list[tb.Part]:
    plots, readouts = [], []
    for title, used in (("One split", 1), ("Five folds", 5)):
        curves, best = error_curves(s.count, used), winners(s.count, used)
        verdict = f"{best.count(3)} of {s.count}"
        plot = tb.Plot(
            tb.Line(DEGREES, curves, color="orange", width=1.2),
            tb.Points(best, curves.min(axis=1), color="green", shape="diamond"),
            x=tb.Axis("degree p", 0.6, 7.4, ticks=[1, 3, 5, 7]),
            y=tb.Axis("held-out MSE", 0.05, 20, log=True),
            title=title,
            aspect=1,
            alt=f"{title}: error against degree. Degree 3 wins in {verdict} shuffles.",
        )
        plots.append(plot)
        readouts.append(tb.Readout(f"{title}: degree 3 wins", verdict))
    return [tb.Row(*plots, stack=False), *readouts]


shuffles_lab = tb.Lab(Shuffles, shuffles_view)


@dataclass(frozen=True)
class Folds:
    degree: int = tb.slider("Degree $p$", 1, 7, start=1)
    K: int = tb.slider("Folds $K$", 2, N, start=5)
    shuffled: bool = tb.checkbox("Shuffle the rows first", start=True)
    shuffle: int = tb.stored(0, low=0, high=99)
    turn: int = tb.stored(0, low=0, high=N - 1)
    guessing: bool = tb.stored(False)
    lead: float | None = tb.answer("Degree 2 wins by")
    suspects: frozenset[int] = tb.picks(N)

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


def guessing_plot(s: Folds) -> tb.Plot:
    return data_plot(
        tb.Curve(fit_polynomial(X, Y, s.degree), color="purple", width=2.5, name="fit to all rows"),
        tb.Points(ROWS, color="blue", picks="suspects", picked=s.suspects),
        tb.Rings(ROWS[sorted(s.suspects)], color="red", name="your pick"),
        alt=f"A curve of degree {s.degree}, fitted to all {N} rows.",
    )


def view(s: Folds) -> list[tb.Part]:
    if s.guessing:
        return [guessing_plot(s)]
    each = s.errors_at(s.degree)
    bars = tb.Plot(
        tb.Bars(each, at=np.arange(s.K) + 1, color="grey", faint=True),
        tb.Bars(
            each[s.fold], at=s.fold + 1, color="orange", decimals=2 if each[s.fold] > 0.005 else 4
        ),
        tb.Rule(y=s.score, color="red", dashed=True),
        x=tb.Axis("fold", 0.4, s.K + 0.6, ticks=range(1, s.K + 1, 1 + s.K // 8)),
        y=tb.Axis("held-out MSE", 0, max(4, 1.3 * each.max())),
        aspect=4,
        alt=f"The {s.K} folds’ errors run from {show(each.min(), 2)} to {show(each.max(), 2)}.",
    )
    return [
        tb.Readout(f"MSE on fold {s.fold + 1}", each[s.fold], color="orange", decimals=2),
        tb.Readout("Score: the mean, dashed", s.score, color="red", decimals=2),
        fold_plot(s.degree, s.K, s.seed, s.fold),
        bars,
    ]


lab = tb.Lab(Folds, view)


@lab.button("Next fold")
def next_fold(s: Folds) -> Folds:
    return replace(s, turn=(s.fold + 1) % s.K)


@lab.button("Reshuffle")
def reshuffle(s: Folds) -> Folds:
    return replace(s, shuffled=True, shuffle=(s.shuffle + 1) % 100)


@lab.task(
    "Find the degree that scores best. Try the degrees on either side, then return to it.",
    hint="Go by the score, which is the mean of the bars. Lower is better.",
    solution=[tb.Set(degree=2), tb.Set(degree=4), tb.Set(degree=3)],
    remember=lambda s: s.degree,
)
def best_degree(s: Folds, seen: frozenset[int]) -> bool | NotYet:
    said = f"Degree {s.degree} scores {show(s.score, 2)}."
    if untried := {s.degree - 1, s.degree + 1} & set(DEGREES.tolist()) - seen:
        return NotYet(f"{said} Stop at {max(untried)} too.")
    beaten = any(s.errors_at(int(p)).mean() < s.score for p in DEGREES)
    return not beaten or NotYet(f"{said} Another beats that.")


@lab.task(
    "Set degree 2, and find a misleading fold: one where it beats degree 3. Type by how much.",
    hint="Switch between degrees 2 and 3. Which bar is shorter at 2? Step to that fold, and "
    "subtract its two errors.",
    solution=[
        tb.Set(degree=2),
        tb.Press("next_fold", 3),
        tb.Set(lead=round(errors(3)[3] - errors(2)[3], 2)),
    ],
)
def misleading_fold(s: Folds) -> bool | NotYet:
    require(s.degree == 2, "Set the degree to 2.")
    leads = s.errors_at(3) - s.errors_at(2)
    require((leads > 0).any(), "None of these folds misleads. Reshuffle.")
    if s.lead is None:
        return NotYet("Compare a fold’s error at degrees 2 and 3, and type the difference.")
    require(s.lead > 0, "A win is by more than 0. Take degree 2’s error from degree 3’s.")
    # Each of the two errors is read to two decimals. The note is the same on every fold, so that
    # stepping through them gives nothing away.
    return bool(leads[s.fold] > 0 and near(s.lead, leads[s.fold], 0.01)) or NotYet(
        f"On fold {s.fold + 1}, degree 2 does not win by that. Compare it with degree 3."
    )


@lab.task(
    "Choose $K$ so that reshuffling cannot change the score. Show it on three shuffles.",
    hint="A shuffle decides which rows share a fold. When is there nothing to decide?",
    solution=[tb.Set(K=N), tb.Press("reshuffle", 2)],
    remember=lambda s: s.seed if s.K == N else None,
)
def no_luck_left(s: Folds, seen: frozenset[int]) -> bool | NotYet:
    if len(seen) < 3 and s.K < N:
        return NotYet(f"At K = {s.K}, the score depends on which rows share a fold.")
    return len(seen) >= 3 or NotYet(f"Shuffles seen: {len(seen)} of 3.")


@lab.task(
    "Make degree 3 look very bad, with a score above 100.",
    hint="The rows are stored in order of $x$. Make the curve predict far from its training rows.",
    solution=[tb.Set(degree=3, K=2, shuffled=False)],
)
def sorted_folds(s: Folds) -> bool | NotYet:
    require(s.degree == 3, "Set the degree to 3.")
    return s.score > 100 or NotYet(f"The score is only {show(s.score, 2)}.")


@lab.challenge(
    "Each row will be held out alone, and this degree 7 curve refitted. Pick the two rows that it "
    "will miss by most.",
    hint="Without that row, where would the curve have training rows on one side only?",
    start={"degree": 7, "K": N, "guessing": True},
    uses=["suspects"],
    solution=[tb.Set(suspects={0, N - 1})],
)
def worst_misses(s: Folds) -> bool | NotYet:
    require(len(s.suspects) == 2, f"Pick exactly two rows; you have picked {len(s.suspects)}.")
    misses = np.sqrt(errors(s.degree, N, None))
    worst, yours = np.sort(misses)[-2:], np.sort(misses[list(s.suspects)])
    return bool((yours == worst).all()) or NotYet(
        f"Yours are missed by {show(yours, 1)}, and the worst two by {show(worst, 1)}."
    )


@tb.first_draw(degrees=6, K=4, size=15)
def a_search(rng: tb.Seeded) -> dict[str, object]:
    sizes = {"K": rng.choice([3, 4, 5, 10]), "size": rng.choice([10, 12, 20, 25])}
    return {**sizes, "degrees": rng.integer(3, 10)}
