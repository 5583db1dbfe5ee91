from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

import tinkerbook as tb
from models.intervals import bootstrap_leads, middle_95
from tinkerbook import Floats, NotYet, require, show

BUDGET, ROWS = 20, 200
RATE, PENALTY = tb.Axis("log₁₀ learning rate", -4.2, 0.2), tb.Axis("log₁₀ penalty", -4.2, 0.2)
MAP = tb.Grid(RATE, PENALTY, size=36)
GRID = np.array([(x, y) for x in np.linspace(-4, 0, 5) for y in np.linspace(-3.5, -0.5, 4)])
SCALE = tb.Sequential("accuracy, %", 60, 92, color="green")


def true_accuracy(settings: Floats, best_rate: float) -> Floats:
    """A made-up percentage: a narrow range of rates is best, and the penalty hardly matters."""
    rate, penalty = settings.T
    peak = 9 * np.exp(-(((rate - best_rate) / 0.3) ** 4))
    return np.asarray(77 + peak - 2 * (rate - best_rate) ** 2 - 0.15 * (penalty + 2) ** 2)


@lru_cache(maxsize=512)
def validate(rate: float, penalty: float, best_rate: float) -> float:
    """Each setting has its own luck with the validation rows, which is the same on every try."""
    draws = tb.Seeded(f"{round(100 * rate)} {round(100 * penalty)}").uniform(0, 100, ROWS)
    return float(100 * np.mean(draws < true_accuracy(np.array([rate, penalty]), best_rate)))


@dataclass(frozen=True)
class Search:
    probe: tuple[float, float] = tb.position((-3, -2), x=(-4, 0), y=(-4, 0), step=0.05)
    trials: Floats = tb.stored(np.zeros((0, 2)), low=-4, high=0, rows=BUDGET)
    seed: int = tb.stored(0, low=0, high=10**6)
    opened: bool = tb.stored(False)
    best_rate: float = tb.stored(-1.5, low=-3, high=-1)

    @property
    def scores(self) -> Floats:
        return np.array([validate(x, y, self.best_rate) for x, y in self.trials.tolist()])

    @property
    def winner(self) -> Floats:
        return np.asarray(self.trials[self.scores.argmax()])

    @property
    def truth(self) -> float:
        return float(true_accuracy(self.winner, self.best_rate))


def trial_marks(s: Search) -> tb.Points:
    """On the open map, a point in the map's own colours would be lost."""
    if s.opened:
        return tb.Points(s.trials, color="ink", name="trial")
    return tb.Points(s.trials, values=s.scores, scale=SCALE)


def view(s: Search) -> list[tb.Part | None]:
    best = s.scores.max() if len(s.trials) else None
    is_open = s.opened and best is not None
    plot = tb.Plot(
        tb.Shading(MAP, true_accuracy(MAP.points, s.best_rate), SCALE) if is_open else None,
        trial_marks(s) if best else None,
        tb.Rings([s.winner], color="orange") if best else None,
        tb.Text(s.winner, show(best)) if best else None,
        None if is_open else tb.Handle(s.probe, moves="probe", label="Next trial", color="purple"),
        x=RATE,
        y=PENALTY,
        alt=f"{len(s.trials)} trials. "
        + (
            f"The best scores {show(best)}%, at {show(s.winner)}." if best else "The map is hidden."
        ),
    )
    return [
        plot,
        tb.Readout("Trials left", 0 if is_open else BUDGET - len(s.trials)),
        tb.Readout("Last", s.scores[-1], unit="%") if best else None,
        tb.Readout("Best", best, unit="%", color="orange") if best else None,
        tb.Readout("Its true accuracy", s.truth, unit="%", decimals=1) if is_open else None,
    ]


lab = tb.Lab(Search, view)


@dataclass(frozen=True)
class Method:
    method: str = tb.choice("Search", ["grid", "random 1", "random 2", "random 3"])


def method_view(s: Method) -> list[tb.Part | None]:
    """Its map is not that of the tasks, which must stay hidden."""
    trials = GRID if s.method == "grid" else tb.Seeded(s.method).uniform(-4, 0, (BUDGET, 2))
    plot, _, _, best, truth = view(Search(trials=trials, opened=True, best_rate=-2.5))
    return [plot, best, truth]


method_lab = tb.Lab(Method, method_view)


def spend(s: Search, settings: Floats) -> Search:
    """An open map ends the search, so the next trial starts a new one."""
    kept = s.trials[:0] if s.opened else s.trials
    return replace(s, trials=np.vstack([kept, settings])[:BUDGET], opened=False)


@lab.button("Try here")
def try_here(s: Search) -> Search:
    is_known = not s.opened and (s.trials == s.probe).all(axis=1).any()
    return s if is_known else spend(s, np.array([s.probe]))


@lab.button("5 at random")
def try_random(s: Search) -> Search:
    if len(s.trials) == BUDGET and not s.opened:
        return s
    return replace(spend(s, tb.Seeded(s.seed).uniform(-4, 0, (5, 2)).round(2)), seed=s.seed + 1)


@lab.button("New grid")
def try_grid(s: Search) -> Search:
    return replace(s, trials=GRID, opened=False)


@lab.button("Reveal")
def reveal(s: Search) -> Search:
    return replace(s, opened=len(s.trials) > 0)


def require_revealed(s: Search) -> None:
    require(s.opened and len(s.trials) > 0, "Finish your search, and then press Reveal.")


@lab.task(
    "Search the hidden map, and reveal a winner whose true accuracy is above 85%.",
    hint="Try many different learning rates. Then try again near the best one.",
    solution=[tb.Set(probe=(-1.5, -2)), tb.Press("try_here"), tb.Press("reveal")],
)
def find_the_peak(s: Search) -> bool | NotYet:
    require_revealed(s)
    return s.truth > 85 or NotYet(f"Your winner's true accuracy is {show(s.truth, 1)}%.")


@lab.task(
    "Now spend all 20 trials on a grid, and reveal what it missed.",
    hint="Press New grid, and then Reveal. How many different learning rates did it try?",
    solution=[tb.Press("try_grid"), tb.Press("reveal")],
)
def search_a_grid(s: Search) -> bool | NotYet:
    require_revealed(s)
    return np.array_equal(s.trials, GRID) or NotYet("These trials are not the grid.")


@lab.task(
    "Use luck: get a best score of 89% or more, although no setting is truly above 86%.",
    hint="Try many settings that are all about equally good. Each gets different luck.",
    solution=[
        move
        for penalty in (-1, -1.5, -2, -2.5)
        for move in (tb.Set(probe=(-1.55, penalty)), tb.Press("try_here"))
    ],
)
def get_lucky(s: Search) -> bool | NotYet:
    require(len(s.trials) > 0, "Make some trials first.")
    return bool(s.scores.max() >= 89) or NotYet(f"Your best score is {show(s.scores.max())}%.")


lab.ask(
    "chance_of_a_hit",
    "The good settings cover 10% of a map. What is the chance that 20 random trials hit them at "
    "least once?",
    hint="First find the chance that all 20 miss.",
    label="The chance is",
    start={"trials": GRID},
    answer=1 - 0.9**20,
    percent=True,
    tolerance=0.006,
    mistakes={0.9**20: "That is the chance that all 20 miss."},
    otherwise="Not yet. One trial misses with chance 0.9, and the trials are independent.",
)


@cache
def expected_best(candidates: int) -> float:
    """The mean of the best score, in percent, among equal models that are each 80% accurate."""
    _, chances = bootstrap_leads(ROWS, 0.8, 0)
    return float(100 * np.sum(1 - np.cumsum(chances[ROWS:-1]) ** candidates) / ROWS)


@dataclass(frozen=True)
class Duel:
    rows: int = tb.slider("Test rows", 100, 1000, step=100, start=200)
    only_a: int = tb.slider("Only A is right", 0, 12, start=8, unit="%")
    only_b: int = tb.slider("Only B is right", 0, 12, start=5, unit="%")

    @property
    def interval(self) -> tuple[float, float]:
        return middle_95(*leads(self))


@lru_cache(maxsize=64)
def leads(s: Duel) -> tuple[Floats, Floats]:
    values, chances = bootstrap_leads(s.rows, s.only_a / 100, s.only_b / 100)
    return 100 * values, chances


def duel_view(s: Duel) -> list[tb.Part]:
    values, chances = leads(s)
    low, high = s.interval
    seen, inside = chances > 1e-4, (values >= low) & (values <= high)
    width = 90 / s.rows
    plot = tb.Plot(
        tb.Bars(chances[seen & ~inside], at=values[seen & ~inside], width=width, color="grey"),
        tb.Bars(chances[inside], at=values[inside], width=width, color="blue", name="middle 95%"),
        tb.Rule(x=0, color="red", name="no lead"),
        x=tb.Axis("A's lead, percentage points", -20, 20),
        y=tb.Axis("share of samples", 0),
        aspect=2,
        alt=f"The middle 95% of the leads run from {show(low, 1)} to {show(high, 1)} points.",
    )
    return [
        plot,
        tb.Readout("Lead", s.only_a - s.only_b),
        tb.Readout("95% interval", f"{show(low, 1)} to {show(high, 1)}", color="blue"),
    ]


duel_lab = tb.Lab(Duel, duel_view)


def is_clear(s: Duel) -> bool | NotYet:
    return s.interval[0] > 0 or NotYet(f"The interval starts at {show(s.interval[0], 1)}.")


@duel_lab.task(
    "Keep the shares at 8% and 5%, and bring the whole interval above 0.",
    hint="Four times as many rows make the interval about half as wide.",
    solution=[tb.Set(rows=800)],
)
def more_rows(s: Duel) -> bool | NotYet:
    require((s.only_a, s.only_b) == (8, 5), "Set the shares to 8% and 5%.")
    return is_clear(s)


@duel_lab.task(
    "With only 200 rows and a lead of exactly 3 points, bring the whole interval above 0.",
    hint="Only rows on which the models disagree can move the lead. Make those rare.",
    solution=[tb.Set(only_a=3, only_b=0)],
)
def fewer_disagreements(s: Duel) -> bool | NotYet:
    require(s.rows == 200, "Use 200 rows.")
    require(s.only_a - s.only_b == 3, f"The lead is {show(s.only_a - s.only_b)} points.")
    return is_clear(s)


def a_nested_search(rng: tb.Seeded) -> dict[str, int]:
    return {
        "outer": rng.integer(3, 7),
        "inner": rng.integer(3, 6),
        "tried": rng.choice([8, 10, 20]),
    }
