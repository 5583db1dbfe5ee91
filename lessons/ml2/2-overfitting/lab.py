from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

import tinkerbook as tb
from models.linear import mse
from models.polynomial import Polynomial, fit_polynomial
from tinkerbook import Floats, NotYet, require, show

HEIGHTS = np.array([59.0, 39, 34, 35, 44, 56, 65, 66, 61, 42])
HILL = fit_polynomial(np.linspace(0, 10, len(HEIGHTS)), HEIGHTS, 9)
DEGREES = np.arange(12)
FEWEST, MOST, VALIDATION, TEST = 12, 100, 40, 200
SEALED, SEED = -1, 179
Readings = tuple[Floats, Floats]


@dataclass(frozen=True)
class Survey:
    """Readings of the hill. Adding rows keeps the earlier ones, and noise scales each miss."""

    seed: int
    rows: int = FEWEST
    noise: float = 6

    def readings(self, part: str, count: int) -> Readings:
        x = tb.Seeded(f"{part} x {self.seed}").uniform(0, 10, count)
        if part == "training":
            x[:FEWEST] = np.linspace(0, 10, FEWEST)
        return x, HILL(x) + tb.Seeded(f"{part} y {self.seed}").normal(0, self.noise, count)

    @cached_property
    def training(self) -> Readings:
        x, y = self.readings("training", MOST)
        return x[: self.rows], y[: self.rows]

    @cached_property
    def validation(self) -> Readings:
        return self.readings("validation", VALIDATION)

    @cached_property
    def fits(self) -> list[Polynomial]:
        return [fit_polynomial(*self.training, degree) for degree in DEGREES.tolist()]

    @cached_property
    def curves(self) -> tuple[Floats, Floats]:
        """The training error and the validation error of each degree."""
        return self.errors(*self.training), self.errors(*self.validation)

    @cached_property
    def test_errors(self) -> Floats:
        return self.errors(*self.readings("test", TEST))

    @property
    def best(self) -> int:
        return int(self.curves[1].argmin())

    @property
    def lowest(self) -> float:
        return float(self.curves[1].min())

    def errors(self, x: Floats, y: Floats) -> Floats:
        return np.array([mse(y, fit(x)) for fit in self.fits])


survey = lru_cache(maxsize=64)(Survey)


@lru_cache(maxsize=1)
def many_tests() -> Floats:
    """The test error of each degree, in each of 200 surveys."""
    return np.array([Survey(seed).test_errors for seed in range(200)])


@dataclass(frozen=True)
class Fit:
    degree: int = tb.slider("Degree $p$", 0, 11, start=0)
    rows: int = tb.slider("Training rows", FEWEST, MOST, step=4, start=FEWEST)
    noise: float = tb.slider(r"Noise $\sigma$", 0.5, 20, step=0.5, start=6, unit=" m")
    seed: int = tb.stored(SEED, low=0, high=999)
    tested: int = tb.stored(SEALED, low=SEALED, high=11)
    test_error: float | None = tb.stored(None)
    tested_on: str = tb.stored("")
    chose_well: bool = tb.stored(False)
    hidden: bool = tb.stored(False)

    @property
    def survey(self) -> Survey:
        return survey(self.seed, self.rows, self.noise)

    @property
    def signature(self) -> str:
        return f"{self.seed} {self.rows} {self.noise:g}"

    @property
    def errors(self) -> tuple[float, float]:
        training, validation = self.survey.curves
        return training[self.degree], validation[self.degree]


def hill_plot(s: Fit, *, aspect: float, training_only: bool = False) -> tb.Plot:
    name = "reading" if training_only else None
    unseen = [
        tb.Points(*s.survey.validation, color="orange", shape="square", small=True, faint=True),
        tb.Curve(HILL, color="green", dashed=True, name="truth"),
    ]
    return tb.Plot(
        *([] if training_only else unseen),
        tb.Points(*s.survey.training, color="blue", small=not training_only, name=name),
        tb.Curve(s.survey.fits[s.degree], color="purple", width=2.5, name="fit"),
        x=tb.Axis("distance, km", -0.2, 10.2),
        y=tb.Axis("height, m", 0, 100),
        aspect=aspect,
        alt=f"Degree {s.degree}, fitted to {s.rows} readings of a valley and a hill.",
    )


def error_plot(s: Fit) -> tb.Plot:
    training, validation = (np.column_stack([DEGREES, curve]) for curve in s.survey.curves)
    return tb.Plot(
        tb.Rule(x=s.degree, color="purple", dotted=True),
        tb.Line(*training.T, color="blue"),
        tb.Line(*validation.T, color="orange"),
        tb.Points(training, color="blue", small=True, name="training"),
        tb.Points(validation, color="orange", shape="square", small=True, name="validation"),
        tb.Handle(validation[s.degree], moves="move_degree", label="Degree", color="purple"),
        x=tb.Axis("degree p", -0.5, 11.5, ticks=[1, 3, 5, 7, 9, 11]),
        y=tb.Axis("error (MSE)", 0, 7 * s.noise**2 + 4),
        aspect=0.9,
        alt=f"Training error falls with the degree. Validation error is least at {s.survey.best}.",
    )


def readouts(s: Fit) -> list[tb.Part]:
    training, validation = s.errors
    return [
        tb.Readout("Training error", training, color="blue", decimals=2),
        tb.Readout("Validation error", validation, color="orange", decimals=2),
    ]


def training_view(s: Fit) -> list[tb.Part]:
    plot = hill_plot(s, aspect=1.8, training_only=True)
    return [plot, tb.Readout("Parameters", s.degree + 1), readouts(s)[0]]


def linked_view(s: Fit) -> list[tb.Part]:
    return [tb.Row(hill_plot(s, aspect=0.9), error_plot(s), stack=False), *readouts(s)]


def view(s: Fit) -> list[tb.Part]:
    if s.hidden:
        return [hill_plot(s, aspect=1.6)]
    score = "hidden" if s.tested == SEALED else f"{show(s.test_error, 1)} at p = {s.tested}"
    if s.tested_on not in ("", s.signature):
        score += ", on earlier data"
    return [*linked_view(s), tb.Readout("Test error, when used", score)]


lab = tb.Lab(Fit, view)
lab.drag_sliders("move_degree", x="degree")
lab.counter("resurvey", "New survey", counts="seed")


@lab.button("Use the test rows")
def unseal(s: Fit) -> Fit:
    """The verdict is kept, so that later changes to the survey earn no second try."""
    if s.tested != SEALED:
        return s
    error, chose_well = float(s.survey.test_errors[s.degree]), s.errors[1] <= 1.05 * s.survey.lowest
    return replace(
        s, tested=s.degree, tested_on=s.signature, test_error=error, chose_well=bool(chose_well)
    )


@lab.task(
    "Choose the degree that you would really use. Then use the test rows, once only.",
    hint="Choose by the orange curve, not the blue one.",
    solution=[tb.Set(degree=3), tb.Press("unseal")],
)
def choose_then_test(s: Fit) -> bool | NotYet:
    if s.tested == SEALED:
        return NotYet(f"Degree {s.degree} has a validation error of {show(s.errors[1], 1)}.")
    return s.chose_well or NotYet(
        f"Another degree beat {s.tested} on validation. Press Reset for unused test rows."
    )


@lab.task(
    "Overfit: get a training error under 1 with a validation error over 100.",
    hint="A polynomial with as many parameters as there are rows can pass through them all.",
    solution=[tb.Set(degree=11)],
)
def overfit(s: Fit) -> bool | NotYet:
    training, validation = s.errors
    return (training < 1 and validation > 100) or NotYet(
        f"Training {show(training, 1)}, validation {show(validation, 1)}."
    )


@lab.task(
    "Without lowering the noise, get the validation error of degree 11 under 50.",
    hint="The curve swings far away in the gaps between readings.",
    solution=[tb.Set(rows=100, degree=11)],
)
def rescue(s: Fit) -> bool | NotYet:
    require(s.degree == 11 and s.noise >= 6, "Use degree 11, and noise of at least 6 m.")
    return s.errors[1] < 50 or NotYet(f"The validation error is {show(s.errors[1], 1)}.")


@lab.task(
    "Underfit: with 100 rows, make your training error 10 times the lowest validation error.",
    hint="Choose a model that is too simple. Less noise helps the other degrees much more.",
    solution=[tb.Set(degree=1, rows=100, noise=1)],
)
def underfit(s: Fit) -> bool | NotYet:
    require(s.rows == MOST, "Use all 100 rows.")
    times = s.errors[0] / s.survey.lowest
    return times >= 10 or NotYet(f"It is {show(times, 1)} times the lowest, of any degree.")


@lab.task(
    "With only 12 rows, make the hill’s true degree, 9, the best on validation. Select it.",
    hint="The hill’s small bumps are real, but something larger hides them.",
    solution=[tb.Set(degree=9, noise=0.5)],
)
def truth_wins(s: Fit) -> bool | NotYet:
    require(s.degree == 9 and s.rows == FEWEST, "Use degree 9 and 12 rows.")
    return s.survey.best == 9 or NotYet(
        f"Degree {s.survey.best} still has the lowest validation error."
    )


NOISY = Fit(degree=3, rows=MOST, noise=15, hidden=True)


lab.ask(
    "noise_floor",
    "With 100 rows and noise of 15 m, predict the lowest validation error of any degree, to "
    "within 25%.",
    hint="Suppose that the fit were the hill itself. How far off would a typical reading still be?",
    label="Your answer",
    field="guess",
    start=NOISY,
    answer=NOISY.survey.lowest,
    tolerance=NOISY.survey.lowest / 4,
    solution=NOISY.noise**2,
    mistakes={
        (NOISY.noise, 3): "That is a typical miss, in metres. "
        "The error is a mean of squared misses."
    },
    otherwise="Not yet. No curve can predict the noise.",
)


@tb.first_draw(table=np.array([[50, 58, 55], [17, 24, 29], [3, 31, 27]]))
def three_degrees(rng: tb.Seeded) -> dict[str, object]:
    """Training, validation and test errors. The best on validation is never the best on test."""
    held_out = np.array([[58, 55], [23, 31], [33, 27]])[rng.choice([[0, 1, 2], [0, 2, 1]])]
    table = np.column_stack([[50, 17, 3], held_out])
    return {"table": table + rng.integers(0, 3, (3, 3)) + rng.integer(0, 30)}
