from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

import tinkerbook as tb
from models.cross_validation import Predictor, fold_errors, held_out_predictions
from models.linear import fit_linear, r_squared
from models.selection import strongest
from models.splits import folds
from tinkerbook import Floats, Ints, NotYet, require, show

SHEET = tb.read_csv("heart.csv")
MEASURED = ["age", "sex", "pain", "bp", "chol", "sugar", "ecg", "angina", "dip", "slope"]
PATIENTS = np.column_stack([SHEET.numbers(name) for name in [*MEASURED, "peak"]])
N, MOST = 50, 1000
NOISE = 90, 210  # As wide as the heart rates, so that one plot suits both.
FOLDS = folds(N, 5, None)  # Each sample is already in a random order.
DATA = {"noise": "Pure noise", "patients": "Patients"}


@lru_cache(maxsize=4)
def sample(data: str, seed: int) -> tuple[Floats, Floats, Floats]:
    """X and y to study, and the rows left over: ten features, the target, then spare noise."""
    random = tb.Seeded(seed)
    if data == "patients":
        table = PATIENTS[random.permutation(len(PATIENTS))]
    else:
        table = random.uniform(*NOISE, PATIENTS.shape)
    X = np.hstack([table[:N, :-1], random.uniform(*NOISE, (N, MOST - len(MEASURED)))])
    return X, table[:N, -1], np.hstack([table[N:], random.uniform(*NOISE, (len(table) - N, 10))])


def fit_columns(X: Floats, y: Floats, columns: Ints) -> Predictor:
    w, b = fit_linear(X[:, columns], y)
    return lambda rows: rows[:, columns] @ w + b


@dataclass(frozen=True, eq=False)
class Study:
    y: Floats
    predicted: Floats
    chosen: list[Ints]
    score: float
    on_new_rows: float


@lru_cache(maxsize=256)
def study(data: str, seed: int, candidates: int, keep: int, where: str) -> Study:
    X, y, rest = sample(data, seed)
    X, chosen = X[:, :candidates], []
    overall = strongest(X, y, keep)

    def fit(X_train: Floats, y_train: Floats) -> Predictor:
        columns = strongest(X_train, y_train, keep) if where == "inside" else overall
        chosen.append(columns)
        return fit_columns(X_train, y_train, columns)

    predicted = held_out_predictions(fit, X, y, FOLDS)
    w, b = fit_linear(X[:, overall], y)
    # One noise column is as good as another, so new rows need only as many as were kept.
    target = len(MEASURED)
    new = rest[:, np.where(overall < target, overall, target + 1 + np.arange(keep))]
    return Study(
        y, predicted, chosen, r_squared(y, predicted), r_squared(rest[:, target], new @ w + b)
    )


STEPS = {
    "Convert pounds to kilograms": False,
    "Fill gaps with the column’s mean": True,
    "Add the square of each age": False,
    "Standardise each column": True,
    "Keep what the lasso keeps": True,
    "Divide weight by height squared": False,
}


@dataclass(frozen=True)
class Pipeline:
    data: str = tb.choice("Data", DATA)
    candidates: int = tb.slider("Candidate features", 10, MOST, step=10, start=100)
    keep: int = tb.slider("Features kept", 1, 10, start=3)
    where: str = tb.choice(
        "Select the features", {"outside": "Outside the folds", "inside": "Inside each fold"}
    )
    seed: int = tb.stored(0, low=0, high=99)
    auditing: bool = tb.stored(False)
    flagged: frozenset[int] = tb.picks(len(STEPS))

    @property
    def honest_on_real_data(self) -> bool:
        return (self.data, self.where, self.candidates) == ("patients", "inside", len(MEASURED))

    @property
    def result(self) -> Study:
        return study(self.data, self.seed, self.candidates, self.keep, self.where)


def feature(data: str, column: int) -> tb.Cell:
    real = data == "patients" and column < len(MEASURED)
    return tb.Cell(MEASURED[column], color="green") if real else tb.Cell(f"#{column + 1}")


def view(s: Pipeline) -> list[tb.Part]:
    if s.auditing:
        steps = [
            [tb.Cell(step, picks="flagged", key=i, picked=i in s.flagged)]
            for i, step in enumerate(STEPS)
        ]
        return [tb.Table(["step"], steps, title="Preparing a table of patients")]
    result = s.result
    plot = tb.Plot(
        tb.Segments((50, 50), (250, 250), color="grey", dashed=True, name="perfect"),
        tb.Points(result.y, result.predicted, color="orange", shape="square", name="held-out row"),
        x=tb.Axis("target", 50, 250),
        y=tb.Axis("prediction", 50, 250),
        aspect=1.5,
        alt=f"Held-out predictions against the targets of {N} rows. R² is {show(result.score, 2)}.",
    )
    rows = [
        [fold, *(feature(s.data, columns[i]) if i < s.keep else "" for i in range(3))]
        for fold, columns in enumerate(result.chosen, 1)
    ]
    kept = tb.Table(["fold", "1st", "2nd", "3rd"], rows, title="The strongest features kept")
    return [
        tb.Readout("Cross-validated R²", result.score, color="orange", decimals=2),
        tb.Readout("R² on new rows", result.on_new_rows, color="green", decimals=2),
        tb.Row(plot, kept),
    ]


lab = tb.Lab(Pipeline, view)
lab.counter("new_sample", "New sample", counts="seed", wrap=True)


@lab.task(
    "Fake a discovery: on pure noise, get a cross-validated $R^2$ above 0.4.",
    hint="With more candidates, more of them match by luck. Keep more of those, too.",
    solution=[tb.Set(candidates=1000, keep=10)],
)
def fake_a_discovery(s: Pipeline) -> bool | NotYet:
    require(s.data == "noise", "These are real patients. Switch to pure noise.")
    return s.result.score > 0.4 or NotYet(f"R² is {show(s.result.score, 2)}.")


@lab.task(
    "On pure noise with 500 candidates or more, close the leak. Check three samples.",
    hint="The held-out rows must not help to choose the features.",
    solution=[tb.Set(candidates=500, where="inside"), tb.Press("new_sample", 2)],
    remember=lambda s: (
        s.seed if (s.data, s.where) == ("noise", "inside") and s.candidates >= 500 else None
    ),
)
def close_the_leak(s: Pipeline, seen: frozenset[int]) -> bool | NotYet:
    return len(seen) >= 3 or NotYet(
        f"Leak-free samples seen, with that many candidates: {len(seen)} of 3."
    )


@lab.task(
    "Select outside the folds, and yet make a leak impossible.",
    hint="The leak travels through a choice. When is there no choice to make?",
    solution=[tb.Set(keep=10, candidates=10)],
)
def nothing_to_choose(s: Pipeline) -> bool | NotYet:
    require(s.where == "outside", "You are selecting inside each fold.")
    return s.keep == s.candidates or NotYet(
        f"The held-out rows still help to pick {s.keep} out of {s.candidates}."
    )


@lab.task(
    "On the patients, use the leak to make the cross-validated $R^2$ beat new rows by 0.3.",
    hint="Add many noise features to the real ones, and keep more features than are useful.",
    solution=[tb.Set(data="patients", candidates=1000, keep=10)],
)
def flatter_real_data(s: Pipeline) -> bool | NotYet:
    if s.data != "patients":
        return NotYet("This is pure noise. Switch to the patients.")
    if s.where == "inside" or s.keep == s.candidates:
        return NotYet("Nothing leaks here, so any gap is luck.")
    gap = s.result.score - s.result.on_new_rows
    return gap >= 0.3 or NotYet(f"Cross-validated minus new rows is {show(gap, 2)}.")


@lab.task(
    "With just the patients’ ten measurements and no leak, find the best number to keep.",
    hint="Select inside each fold, from ten candidates. Go by the cross-validated score: a real "
    "study has no new rows to tune on.",
    solution=[
        tb.Set(data="patients", where="inside", candidates=10),
        tb.Set(keep=2),
        tb.Set(keep=3),
        tb.Set(keep=4),
    ],
    remember=lambda s: s.keep if s.honest_on_real_data else None,
)
def tune_honestly(s: Pipeline, seen: frozenset[int]) -> bool | NotYet:
    if not s.honest_on_real_data:
        return NotYet("Use the patients and ten candidates, and select inside.")
    best = max(replace(s, keep=keep).result.score for keep in range(1, 11))
    if s.result.score < best - 0.005:
        return NotYet(f"Keeping {s.keep} scores {show(s.result.score, 2)}. Another number wins.")
    return len(seen) >= 3 or NotYet("That looks good. Stop at three numbers or more, to compare.")


@lab.challenge(
    "Pick the steps that could leak, and so must run inside each fold.",
    hint="Could you do the step to one row, without seeing any other? Then it learns nothing.",
    start={"auditing": True},
    uses=["flagged"],
    solution=[tb.Set(flagged={i for i, learns in enumerate(STEPS.values()) if learns})],
)
def audit(s: Pipeline) -> bool | NotYet:
    right = all((i in s.flagged) == learns for i, learns in enumerate(STEPS.values()))
    return right or NotYet("Not yet. Ask of each step whether other rows affect its result.")


def repeated(data: str, count: int) -> Floats:
    """For each sample: R² when selecting outside, when selecting inside, and on new rows."""
    rows = []
    for seed in range(count):
        leaky, honest = (study(data, seed, MOST, 10, where) for where in ("outside", "inside"))
        rows.append([leaky.score, honest.score, honest.on_new_rows])
    return np.array(rows)


@dataclass(frozen=True)
class Repeats:
    data: str = tb.choice("Data", DATA, start="patients")
    count: int = tb.stored(6, low=1, high=30)


def repeats_view(s: Repeats) -> list[tb.Part]:
    scores, names = repeated(s.data, s.count), ["outside", "inside", "new rows"]
    heights = np.arange(3) + (np.arange(s.count)[:, None] * 0.618 % 1 - 0.5) / 2
    dots, means = np.stack([scores, heights], axis=-1), scores.mean(axis=0)
    plot = tb.Plot(
        tb.Rule(x=0, color="grey", dashed=True, name="predicting the mean"),
        tb.Points(dots[:, 0], color="red", shape="triangle"),
        tb.Points(dots[:, 1], color="orange", shape="square"),
        tb.Points(dots[:, 2], color="green", shape="diamond"),
        x=tb.Axis("R²", -1.6, 1),
        y=tb.Axis("", 2.5, -0.5, names=names),
        aspect=1.8,
        alt=f"Mean R² in {s.count} samples, outside, inside and on new rows: {show(means, 2)}.",
    )
    averages = [
        tb.Readout(f"Mean, {name}", mean, decimals=2)
        for name, mean in zip(names, means, strict=True)
    ]
    return [plot, tb.Readout("Samples", s.count), *averages]


repeats_lab = tb.Lab(Repeats, repeats_view)
repeats_lab.counter("another", "Another sample", counts="count", play=0.3)


def fit_strongest(X: Floats, y: Floats, keep: int) -> Predictor:
    return fit_columns(X, y, strongest(X, y, keep))


def error_on_all_patients(keep: int) -> float:
    """The mean MSE of five unshuffled folds, each of which selects its own features."""
    fit, every_fold = partial(fit_strongest, keep=keep), folds(len(PATIENTS), 5, None)
    return float(fold_errors(fit, PATIENTS[:, :-1], PATIENTS[:, -1], every_fold).mean())


@tb.first_draw(rarity=200, columns=6000)
def random_columns(rng: tb.Seeded) -> dict[str, object]:
    return {"rarity": rng.choice([100, 200, 250, 500]), "columns": 1000 * rng.integer(2, 10)}
