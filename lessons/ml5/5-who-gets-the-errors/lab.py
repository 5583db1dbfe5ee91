from dataclasses import dataclass
from functools import cache

import numpy as np

import tinkerbook as tb
from models.linear import fit_linear
from tinkerbook import Bools, Floats, NotYet, require, show

LOANS = tb.read_csv("loans.csv")
IN_B = np.array(LOANS.text("group")) == "B"
INCOME, SOUTH, APPROVED = map(LOANS.numbers, ["income", "south", "approved"])
REPAYS = LOANS.numbers("repays") == 1
GROUPS = {"A": ~IN_B, "B": IN_B}
EDGES = np.linspace(-0.5, 1.5, 21)
COLUMNS = {"all": [INCOME, SOUTH, IN_B], "address": [INCOME, SOUTH], "income": [INCOME]}


@cache
def scores(columns: str) -> Floats:
    """The model learns to imitate the bank's past decisions."""
    X = np.column_stack(COLUMNS[columns])
    w, b = fit_linear(X, APPROVED)
    return np.asarray(X @ w + b)


def percent(flags: Bools) -> float:
    return float(100 * flags.mean()) if len(flags) else np.nan


@dataclass(frozen=True)
class Bank:
    columns: str = tb.choice(
        "The model sees income",
        {"all": "+ address + group", "address": "+ address", "income": "alone"},
    )
    cut_a: float = tb.slider("Threshold for A", 0, 1, step=0.01, start=0.5)
    cut_b: float = tb.slider("Threshold for B", 0, 1, step=0.01, start=0.5)

    @property
    def approved(self) -> Bools:
        return scores(self.columns) >= np.where(IN_B, self.cut_b, self.cut_a)

    def rates(self, among: Bools | bool = True) -> Floats:
        """The percentage of each group that is approved, among some of its people."""
        return np.array([percent(self.approved[rows & among]) for rows in GROUPS.values()])

    def gap(self, among: Bools | bool = True) -> float:
        return float(np.ptp(self.rates(among)))


def view(s: Bank) -> list[tb.Part]:
    selection, recall, false_positive = s.rates(), s.rates(REPAYS), s.rates(~REPAYS)
    names = {False: "A, would repay", True: "B, would repay"}
    plot = tb.Plot(
        tb.Histogram(scores(s.columns)[REPAYS], EDGES, group=IN_B[REPAYS], names=names),
        tb.Rule(x=s.cut_a, color="blue"),
        tb.Rule(x=s.cut_b, color="orange", dashed=True),
        tb.Handle((s.cut_a, 32), moves="move_a", label="Threshold for A", color="blue"),
        tb.Handle((s.cut_b, 22), moves="move_b", label="Threshold for B", color="orange"),
        x=tb.Axis("score: approved from the threshold up", -0.5, 1.5),
        y=tb.Axis("people", 0, 36),
        aspect=2,
        alt=f"Of those who would repay, {show(recall[0], 0)}% are approved in group A, and "
        f"{show(recall[1], 0)}% in group B.",
    )
    rates = {"Selection rate": selection, "Recall": recall, "False positive rate": false_positive}
    rows = [[name, *values, np.ptp(values)] for name, values in rates.items()]
    return [plot, tb.Table(["%", "A", "B", "Gap"], rows, decimals=1)]


lab = tb.Lab(Bank, view)
lab.drag_sliders("move_a", x="cut_a")
lab.drag_sliders("move_b", x="cut_b")


def within(gap: float, limit: float, name: str) -> bool | NotYet:
    return gap < limit or NotYet(f"The gap in {name} is {show(gap, 1)} points.")


def require_both_decisions(s: Bank, most: int = 70) -> None:
    share = percent(s.approved)
    advice = f"Approve 30% to {most}% of all applicants. You approve {show(share, 0)}%."
    require(30 <= share <= most, advice)


@lab.task(
    "With both thresholds at 0.5, bring the gap in recall below 20 points.",
    hint="Which other column tells the model a person's group?",
    solution=[tb.Set(columns="income")],
)
def drop_the_proxy(s: Bank) -> bool | NotYet:
    require(s.cut_a == s.cut_b == 0.5, "Put both thresholds at 0.5.")
    return within(s.gap(REPAYS), 20, "recall")


@lab.task(
    "Give equal opportunity: recalls that are both from 80% to 90%, and under 2 points apart.",
    hint="Set one group's threshold for a recall near 85%. Then match it with the other.",
    solution=[tb.Set(columns="income", cut_a=0.4, cut_b=0.26)],
)
def equal_opportunity(s: Bank) -> bool | NotYet:
    for name, recall in zip(GROUPS, s.rates(REPAYS), strict=True):
        require(80 <= recall <= 90, f"The recall in group {name} is {show(recall, 1)}%.")
    return within(s.gap(REPAYS), 2, "recall")


@lab.task(
    "Give demographic parity, to under 2 points, while you approve 30% to 70% of all applicants.",
    hint="Demographic parity compares the selection rates. Watch what happens to the other gaps.",
    solution=[tb.Set(columns="income", cut_a=0.5, cut_b=0.32)],
)
def demographic_parity(s: Bank) -> bool | NotYet:
    require_both_decisions(s)
    return within(s.gap(), 2, "selection rate")


@lab.task(
    "Approve only 30% to 50%, with the gaps in recall and in false positive rate both below 5.",
    hint="Raise both thresholds, and match the recalls. Then see which gap has stayed open.",
    solution=[tb.Set(columns="income", cut_a=0.65, cut_b=0.55)],
)
def equal_errors(s: Bank) -> bool | NotYet:
    require_both_decisions(s, most=50)
    require(s.gap(REPAYS) < 5, f"The gap in recall is {show(s.gap(REPAYS), 1)} points.")
    return within(s.gap(~REPAYS), 5, "false positive rate")


lab.ask(
    "precision_in_a_group",
    "In two groups, recall is 80% and the false positive rate is 20%. In the first, 50 of 100 "
    "people would repay, so precision is 80%. In the second, 25 of 100 would. What is the "
    "precision there?",
    hint="Count the approved people among the 25 who would repay, and among the 75 who would not.",
    label="The precision is",
    start={"columns": "income"},
    answer=20 / (20 + 15),
    percent=True,
    mistakes={
        0.8: "Equal error rates do not give equal precision. Count the people.",
        0.35: "That is the selection rate. What share of those people would repay?",
    },
    otherwise="Not yet. Precision is true positives divided by all who are approved.",
)


def two_groups(rng: tb.Seeded) -> dict[str, int]:
    return {
        "share": rng.choice([5, 10, 20]),
        "large": rng.integer(92, 99),
        "small": rng.integer(50, 75),
    }
