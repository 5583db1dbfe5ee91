from dataclasses import dataclass
from functools import lru_cache

import numpy as np

import tinkerbook as tb
from models.cross_validation import training_rows
from models.distances import circle
from models.linear import fit_line, mse
from models.polynomial import polynomial_features
from models.regularised import PenaltyPath, lasso_path, ridge_path
from models.scaling import fit_scaler
from models.splits import folds
from tinkerbook import Floats, NotYet, near, require, show

METHODS = {"ridge": "Ridge", "lasso": "Lasso"}


def truth(x: Floats) -> Floats:
    return np.asarray(2 * np.sin(2.5 * x))


def powers(x: Floats) -> Floats:
    return polynomial_features(x, 9)[:, 1:]


X, NEW_X = np.linspace(-1, 1, 11), np.linspace(-1, 1, 200)
RANDOM = tb.Seeded(2)
Y, NEW_Y = (truth(x) + RANDOM.normal(0, 0.5, len(x)) for x in (X, NEW_X))
WAVE = ridge_path(powers(X), Y)


def wave(x: Floats, penalty: float) -> Floats:
    return WAVE.predict(powers(x), penalty)


def wave_errors(penalty: float) -> tuple[float, float]:
    """The MSE on the training rows, and on new rows."""
    return mse(Y, wave(X, penalty)), mse(NEW_Y, wave(NEW_X, penalty))


@dataclass(frozen=True)
class Wave:
    penalty: float = tb.slider(r"Penalty $\lambda$", 1e-9, 100, log=True, step=0.2, start=1e-9)


def wave_view(s: Wave) -> list[tb.Part]:
    train, new = wave_errors(s.penalty)
    largest = np.abs(WAVE.weights(s.penalty)).max()
    plot = tb.Plot(
        tb.Curve(truth, color="green", dashed=True, name="truth"),
        tb.Curve(lambda x: wave(x, s.penalty), color="purple", width=2.5, name="degree 9 fit"),
        tb.Points(X, Y, color="blue", name="training rows"),
        x=tb.Axis("x", -1.05, 1.05),
        y=tb.Axis("y", -5, 5),
        aspect=1.8,
        alt=f"A curve with error {show(train, 2)} on its own rows and {show(new, 2)} on new ones.",
    )
    return [
        plot,
        tb.Readout("Largest |w|", largest, color="purple", decimals=2),
        tb.Readout("Training MSE", train, color="blue", decimals=2),
        tb.Readout("MSE on new rows", new, color="orange", decimals=2),
    ]


wave_lab = tb.Lab(Wave, wave_view)

CIRCLE = circle((0, 0), 1, sides=2400)
EDGES = {"ridge": CIRCLE, "lasso": CIRCLE / np.abs(CIRCLE).sum(axis=1, keepdims=True)}
STRETCH = np.array([[1, -0.3], [-0.3, 1]])  # Turns a circle into a ring of equal MSE.
UNSTRETCH = np.linalg.inv(STRETCH)


@dataclass(frozen=True)
class Budget:
    method: str = tb.choice("Method", METHODS, start="lasso")
    budget: float = tb.slider("Budget", 0.2, 3, step=0.1, start=1.2)
    free: tuple[float, float] = tb.position((2.2, 0.5), x=(-3, 3), y=(-2.2, 2.2))


def budget_view(s: Budget) -> list[tb.Part]:
    free, edge = np.array(s.free), s.budget * EDGES[s.method]
    affordable = np.linalg.norm(free, 1 if s.method == "lasso" else 2) <= s.budget
    options = free[None] if affordable else edge
    reach = np.linalg.norm((options - free) @ UNSTRETCH, axis=1)
    best, ring = options[reach.argmin()], reach.min() * CIRCLE[::40] @ STRETCH
    plot = tb.Plot(
        tb.Rule(x=0, color="grey", width=1),
        tb.Rule(y=0, color="grey", width=1),
        tb.Polygon(edge[::40], color="purple", name="within budget"),
        *(tb.Line(*(free + ring * i / 4).T, color="red", faint=True, width=1) for i in (1, 2, 3)),
        tb.Line(*(free + ring).T, color="red", width=2, name="equal MSE"),
        tb.Handle(free, moves="free", label="Least squares", name="least squares"),
        tb.Points(best, color="green", shape="star", name="best within budget"),
        x=tb.Axis("w₁", -3.5, 3.5),
        y=tb.Axis("w₂", -2.5, 2.5),
        equal=True,
        alt=f"Least squares is at {show(free)}. The best {s.method} weights are {show(best, 2)}.",
    )
    return [
        plot,
        tb.Readout("w₁", best[0], color="green", decimals=2),
        tb.Readout("w₂", best[1], color="green", decimals=2),
    ]


budget_lab = tb.Lab(Budget, budget_view)

FEATURES = ["area", "rooms", "distance", "door no.", "owner age", "day listed"]
AREA, ROOMS, DISTANCE, DOOR = range(4)
PENALTIES = np.logspace(-2, 2, 81)


def invent_flats(n: int) -> tuple[Floats, Floats]:
    """Rent, in hundreds, depends on the first three features. Area and rooms rise together."""
    random = tb.Seeded(10)
    Z = random.normal(0, 1, (n, 6))
    Z[:, ROOMS] = 0.9 * Z[:, AREA] + 0.44 * Z[:, ROOMS]
    Z = fit_scaler(Z)(Z)
    rent = 12 + Z @ [3, 0.5, -1.5, 0, 0, 0] + random.normal(0, 2, n)
    return Z * [18, 1, 2, 30, 10, 6] + [70, 3, 6, 80, 50, 15], rent


FLATS, RENT = invent_flats(20)
FOLDS = folds(len(RENT), 5, 0)


@lru_cache(maxsize=24)
def fitted(method: str, standardise: bool, fold: int | None = None) -> tuple[PenaltyPath, Floats]:
    """The path fitted without one fold, and every flat in the units that it uses."""
    rows = np.arange(len(RENT)) if fold is None else training_rows(len(RENT), FOLDS[fold])
    table = fit_scaler(FLATS[rows])(FLATS) if standardise else FLATS
    solve = ridge_path if method == "ridge" else lasso_path
    return solve(table[rows], RENT[rows]), table


@lru_cache(maxsize=128)
def score(method: str, standardise: bool, penalty: float) -> float:
    errors = []
    for fold, held in enumerate(FOLDS):
        path, table = fitted(method, standardise, fold)
        errors.append(mse(RENT[held], path.predict(table[held], penalty)))
    return float(np.mean(errors))


@lru_cache(maxsize=1)
def best_penalty() -> float:
    """The stop of the slider at which ridge scores lowest."""
    stops = PENALTIES[::2]
    return float(stops[np.argmin([score("ridge", True, penalty) for penalty in stops])])


@dataclass(frozen=True)
class Flats:
    method: str = tb.choice("Method", METHODS)
    penalty: float = tb.slider(r"Penalty $\lambda$", 0.01, 100, log=True, start=0.01)
    standardise: bool = tb.checkbox("Standardise the features", start=True)

    def weights(self, penalty: float | Floats | None = None) -> Floats:
        """Per standard deviation, so that weights compare whatever units they were fitted in."""
        path, table = fitted(self.method, self.standardise)
        return np.asarray(
            path.weights(self.penalty if penalty is None else penalty) * table.std(axis=0)
        )

    @property
    def kept(self) -> int:
        return int(np.count_nonzero(self.weights()))

    @property
    def score(self) -> float:
        return score(self.method, self.standardise, self.penalty)


def view(s: Flats) -> list[tb.Part]:
    paths, now = s.weights(PENALTIES).T, s.weights()
    lines = tb.Plot(
        tb.Line(PENALTIES, paths[3:], color="grey", dashed=True, width=1.5, name="useless"),
        tb.Line(PENALTIES, paths[:3], color="purple", width=2, name="real"),
        tb.Rule(x=s.penalty, color="ink", width=1),
        tb.Points(s.penalty, now, color="purple", small=True),
        *(tb.Text((0.01, paths[j, 0]), FEATURES[j], below=j != AREA) for j in (AREA, ROOMS)),
        x=tb.Axis("penalty λ", 0.01, 100, log=True, ticks=[0.01, 1, 100]),
        y=tb.Axis("weight per std", -4, 6.5, ticks=[-3, 0, 3, 6]),
        aspect=2.3,
        alt=f"The paths of six {s.method} weights. At {show(s.penalty)}, {s.kept} are not 0.",
    )
    bars = tb.Plot(
        tb.Bars(now, horizontal=True, color="purple", decimals=4),
        x=tb.Axis("", -4.5, 6.5),
        y=tb.Axis("", 5.5, -0.5, names=FEATURES),
        aspect=2.8,
        alt=", ".join(f"{name} {show(w)}" for name, w in zip(FEATURES, now, strict=True)),
    )
    path, table = fitted(s.method, s.standardise)
    training = mse(RENT, path.predict(table, s.penalty))
    return [
        tb.Readout("Training MSE", training, color="blue", decimals=2),
        tb.Readout("5-fold score", s.score, color="orange", decimals=2),
        bars,
        lines,
    ]


lab = tb.Lab(Flats, view)


@lab.task(
    "This fit says that more rooms lower the rent. Get the weight of rooms above 0.3.",
    hint="Area and rooms rise together. Two small weights have a lower penalty than a large "
    "positive one and a large negative one.",
    solution=[tb.Set(penalty=0.5)],
)
def share_the_weight(s: Flats) -> bool | NotYet:
    rooms = s.weights()[ROOMS]
    return bool(rooms > 0.3) or NotYet(f"The weight of rooms is {show(rooms, 3)}.")


@lab.task(
    r"Find the $\lambda$ with ridge’s lowest 5-fold score. Go past it to be sure, then return.",
    hint="Standardise. Ignore the training MSE, which always prefers the smallest penalty.",
    solution=[tb.Set(penalty=1), tb.Set(penalty=0.158)],
    remember=lambda s: (
        s.penalty > 1.1 * best_penalty() if s.method == "ridge" and s.standardise else None
    ),
)
def tune(s: Flats, seen: frozenset[bool]) -> bool | NotYet:
    require(s.method == "ridge" and s.standardise, "Use ridge, on standardised features.")
    at_best = near(s.penalty, best_penalty(), best_penalty() / 10)
    require(at_best, f"The score is {show(s.score, 2)}. It can go lower.")
    return True in seen or NotYet("That is low. Stop at a larger penalty: is it better still?")


@lab.task(
    "Make a model that uses area and distance, and nothing else.",
    hint="Small is not enough. Which method sets weights to exactly 0?",
    solution=[tb.Set(method="lasso", penalty=1)],
)
def two_features(s: Flats) -> bool | NotYet:
    used = np.flatnonzero(s.weights()).tolist()
    names = ", ".join(FEATURES[j] for j in used) or "none"
    return used == [AREA, DISTANCE] or NotYet(f"In use: {names}.")


@lab.task(
    r"Find one $\lambda$ at which one method keeps all six features and the other keeps none.",
    hint=r"Only one method sets weights to exactly 0. Try both at the same large $\lambda$.",
    solution=[tb.Set(penalty=10), tb.Set(method="lasso")],
    remember=lambda s: (s.penalty, s.kept) if s.kept in (0, len(FEATURES)) else None,
)
def small_but_alive(s: Flats, seen: frozenset[tuple[float, int]]) -> bool | NotYet:
    return {(s.penalty, 0), (s.penalty, len(FEATURES))} <= seen or NotYet(
        f"Here {s.method} keeps {s.kept}. Look at both methods."
    )


@lab.task(
    "Mislead the lasso: make it keep the door number, and drop the distance.",
    hint="Door numbers spread far wider than distances in km. Left in its own units, a feature "
    "with a wide spread needs only a small weight, which has almost no penalty.",
    solution=[tb.Set(method="lasso", standardise=False, penalty=3.98)],
)
def units_decide(s: Flats) -> bool | NotYet:
    door, distance = s.weights()[[DOOR, DISTANCE]]
    return bool(door != 0 and distance == 0) or NotYet(
        f"The door number has weight {show(door, 3)}, and the distance {show(distance, 3)}."
    )


AREA_ALONE = fit_line(fit_scaler(FLATS)(FLATS)[:, AREA], RENT)[0]


lab.ask(
    "last_to_go",
    "Area is the last feature that the lasso drops. Fitted alone by least squares, its weight is "
    f"{show(AREA_ALONE, 2)}. At what $\\lambda$ does it reach 0?",
    hint="Once the others have gone, this is the worked example: one standardised feature.",
    label=r"It reaches 0 at $\lambda =$",
    field="last_penalty",
    start={"method": "lasso", "penalty": 1},
    answer=2 * AREA_ALONE,
    tolerance=0.02,
    solution=round(2 * AREA_ALONE, 2),
    mistakes=dict.fromkeys(
        [AREA_ALONE, AREA_ALONE / 2], "The lasso takes λ/2 off the weight. When is that all of it?"
    ),
    otherwise="Not yet. How much does the lasso take off a lone weight?",
)


@tb.first_draw(u=-2, strength=3)
def a_lone_weight(rng: tb.Seeded) -> dict[str, object]:
    """Half of the strength stops short of 0, and all of it would go past."""
    size = rng.integer(3, 10)
    return {"u": -size, "strength": rng.integer(size + 1, 2 * size)}
