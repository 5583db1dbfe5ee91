from dataclasses import dataclass

import numpy as np

import tinkerbook as tb
from models.outcomes import Outcomes, auc, confusion, roc_points, sweep
from tinkerbook import NotYet, require, show

FRAUD = [92, 81, 64, 56, 33, 17]
HONEST = [72, 45, 40, 27, 24, 21, 14, 12, 10, 8, 6, 4, 3, 2]
P = np.array(FRAUD + HONEST) / 100
Y = np.repeat([1, 0], [len(FRAUD), len(HONEST)])
PAIRS = len(FRAUD) * len(HONEST)
AUC = auc(P, Y)
CHOICES = sweep(P, Y)
ROC = roc_points(P, Y)
PRECISION_RECALL = np.array([(each.recall, each.precision) for each in CHOICES[1:]])
# Close payments stand at different heights, so that each can be counted.
SPOTS = np.column_stack([P, np.where(P < 0.15, 0.3 * (np.arange(len(P)) % 3 - 1), Y)])


def at(threshold: float) -> Outcomes:
    return confusion(Y, threshold <= P)


def least_cost(alarm: int, miss: int) -> float:
    return min(each.cost(alarm, miss) for each in CHOICES)


def two_prices(rng: tb.Seeded) -> dict[str, int]:
    return {"alarm": rng.choice([20, 30, 40, 50]), "miss": rng.choice([70, 80, 120, 150])}


@dataclass(frozen=True)
class Bank:
    threshold: float = tb.slider("Threshold", 0, 1, step=0.01, start=0.9)
    alarm: int = tb.slider("Price of a false alarm", 1, 10, start=1)
    miss: int = tb.slider("Price of a miss", 1, 10, start=1)
    curve: str = tb.choice("Curve", {"roc": "ROC", "precision": "Precision–recall"})

    @property
    def outcomes(self) -> Outcomes:
        return at(self.threshold)

    @property
    def cost(self) -> float:
        return self.outcomes.cost(self.alarm, self.miss)

    @property
    def cheapest(self) -> list[Outcomes]:
        least = least_cost(self.alarm, self.miss)
        return [each for each in CHOICES if each.cost(self.alarm, self.miss) == least]


def payments_plot(s: Bank) -> tb.Plot:
    seen = s.outcomes
    return tb.Plot(
        tb.Rectangles((s.threshold, -1), (1.03, 2), color="grey", faint=True),
        tb.Rule(x=s.threshold, color="purple"),
        tb.Points(SPOTS, group=Y, names={0: "honest", 1: "fraud"}),
        tb.Rings(SPOTS[(s.threshold <= P) != Y], color="red", radius=8),
        tb.Handle((s.threshold, 1.6), moves="slide", label="Threshold", color="purple"),
        x=tb.Axis("probability of fraud", -0.03, 1.03),
        y=tb.Axis("", -0.7, 2, names=["honest", "fraud"]),
        aspect=3.4,
        legend=False,
        alt=f"A threshold of {show(s.threshold)} flags {seen.tp} of {len(FRAUD)} frauds and "
        f"{seen.fp} of {len(HONEST)} honest payments.",
    )


def rate_axis(label: str) -> tb.Axis:
    return tb.Axis(label, -0.06, 1.08, ticks=[0, 0.5, 1])


def curve_plot(s: Bank) -> tb.Plot:
    seen = s.outcomes
    marks: list[tb.Mark]
    if s.curve == "roc":
        x, y, curve = "false positive rate", "true positive rate", ROC
        here = seen.false_positive_rate, seen.recall
        marks = [
            tb.Area(ROC[:, 0], 0, ROC[:, 1], color="green", faint=True),
            tb.Line([0, 1], [0, 1], color="grey", dotted=True),
        ]
    else:
        x, y, curve = "recall", "precision", PRECISION_RECALL
        here = seen.recall, seen.precision
        marks = [tb.Rule(y=float(Y.mean()), color="grey", dotted=True)]
    is_defined = not np.isnan(here[1])
    place = f"at {show(np.array(here), 2)}" if is_defined else "not on it, since nothing is flagged"
    return tb.Plot(
        *marks,
        tb.Line(*curve.T, color="green", width=2.5),
        tb.Points([here], color="purple", shape="diamond") if is_defined else None,
        x=rate_axis(x),
        y=rate_axis(y),
        aspect=2.3,
        alt=f"The curve of {y} against {x}. Your threshold is {place}.",
    )


def curve_view(s: Bank) -> list[tb.Part]:
    return [
        payments_plot(s),
        curve_plot(s),
        tb.Readout("False alarms", s.outcomes.fp),
        tb.Readout("Misses", s.outcomes.fn),
    ]


def view(s: Bank) -> list[tb.Part]:
    return [*curve_view(s), tb.Readout("Total cost", s.cost, color="red")]


lab = tb.Lab(Bank, view)
lab.drag_sliders("slide", x="threshold")


def is_cheapest(s: Bank) -> bool | NotYet:
    return s.outcomes in s.cheapest or NotYet(
        f"This threshold costs {show(s.cost)}. Another costs {show(least_cost(s.alarm, s.miss))}."
    )


@lab.task(
    "Catch every fraud, with as few false alarms as possible.",
    hint="Lower the threshold until the ROC curve first reaches the top.",
    solution=[tb.Set(threshold=0.16)],
)
def catch_all(s: Bank) -> bool | NotYet:
    seen, fewest = s.outcomes, at(min(FRAUD) / 100).fp
    require(seen.fn == 0, f"Frauds that are missed: {seen.fn}.")
    return seen.fp == fewest or NotYet(f"All are caught, but {seen.fp} false alarms are too many.")


@lab.task(
    "On the precision–recall curve, find the best precision that has a recall above 0.8.",
    hint="That recall needs five of the six frauds. Stop as soon as you have the fifth.",
    solution=[tb.Set(curve="precision", threshold=0.3)],
)
def best_precision(s: Bank) -> bool | NotYet:
    require(s.curve == "precision", "Choose the precision–recall curve.")
    seen = s.outcomes
    require(seen.recall > 0.8, f"The recall is {show(seen.recall, 2)}.")
    best = max(each.precision for each in CHOICES if each.recall > 0.8)
    return seen.precision == best or NotYet(
        f"The precision is {show(seen.precision, 2)}, and can be higher."
    )


@lab.task(
    "Make a miss five times as expensive as a false alarm, and find the cheapest threshold.",
    hint=r"Start from $c_\text{FP} / (c_\text{FP} + c_\text{FN})$.",
    solution=[tb.Set(miss=5, threshold=0.17)],
)
def costly_misses(s: Bank) -> bool | NotYet:
    require(s.miss == 5 * s.alarm, f"A miss costs {s.miss}, and a false alarm costs {s.alarm}.")
    return is_cheapest(s)


@lab.task(
    "Set prices for which it is cheapest to miss four of the six frauds, and for which no other "
    "choice is as cheap. Move the threshold there.",
    hint="Two more frauds can be caught for one false alarm. Make that a bad exchange.",
    solution=[tb.Set(alarm=3, threshold=0.75)],
)
def costly_alarms(s: Bank) -> bool | NotYet:
    fewest = min(each.fn for each in s.cheapest)
    missed = "none" if fewest == 0 else f"only {fewest}" if fewest < 4 else fewest
    require(fewest == 4, f"At these prices, a cheapest threshold misses {missed}.")
    return is_cheapest(s)


@lab.task(
    "Set prices for which two choices tie as the cheapest: missing one fraud, and missing none.",
    hint="Count the extra false alarms that it takes to catch the last fraud.",
    solution=[tb.Set(miss=3, threshold=0.3)],
)
def a_tie(s: Bank) -> bool | NotYet:
    misses = {each.fn for each in s.cheapest}
    one, none = (at(fraud / 100).cost(s.alarm, s.miss) for fraud in FRAUD[-2:])
    return misses == {0, 1} or NotYet(
        f"Missing one costs at least {show(one)}, and missing none costs at least {show(none)}."
    )


CORRECTED_AUC = auc(P, np.where(P == 0.72, 1, Y))

lab.ask(
    "corrected_auc",
    "The honest payment at 0.72 is found to be fraud after all. Work out the new AUC, "
    "to two decimals.",
    hint="For each of the 7 frauds, count the honest payments to its right. "
    "Those pairs are in the wrong order.",
    label="The AUC is",
    start={"threshold": 0},
    answer=CORRECTED_AUC,
    tolerance=0.005,
    percent=True,
    solution=0.92,
    mistakes={
        AUC: "That is the old AUC. There are now 7 frauds and 13 honest payments.",
        1 - CORRECTED_AUC: "That is the share of pairs in the wrong order.",
    },
    otherwise="Not yet. There are 7 × 13 pairs. How many are in the wrong order?",
)
