from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

import numpy as np

import tinkerbook as tb
from models.linear import design
from models.logistic import descend, fit_logistic, gradient, log_losses, sigmoid
from tinkerbook import Floats, Ints, NotYet, require, show

BLUE = [(-3, 0), (-2, 2), (-2, -2), (0, -1), (2, -2)]
ORANGE = [(0, 1), (1, 0), (1, 2), (3, -1), (3, 1)]
X = np.array(BLUE + ORANGE, dtype=float)
A = design(X)
Y = np.repeat([0, 1], 5)
NAMES = list("ABCDEFGHIJ")
CLASSES = {0: "class 0", 1: "class 1"}
START = np.array([0.5, -1, 0])
RATE = 0.5
COIN = float(np.log(2))
FLAT = 1e-4  # Training stops at a gradient this short, if the loss has a lowest point.
LONGEST = 100
SLOW_TO_SHRINK = 20


@lru_cache(maxsize=64)
def overlap(labels: tuple[int, ...]) -> bool:
    """Whether every line has a point strictly on its wrong side.

    If some line has none, it can be moved until it passes through two points. So those are tried.
    """
    first, second = np.triu_indices(len(A), 1)
    margins = np.cross(A[first], A[second]) @ A.T * (2 * np.array(labels) - 1)
    return bool(((margins < 0).any(axis=1) & (margins > 0).any(axis=1)).all())


@dataclass(frozen=True)
class Training:
    penalty: float = tb.slider(r"Penalty $\lambda$", 0, 0.2, step=0.01, start=0)
    changed: frozenset[int] = tb.picks(len(X))
    v: Floats = tb.stored(START, low=-10 * LONGEST, high=10 * LONGEST)
    steps: int = tb.stored(0, low=0)

    @property
    def y(self) -> Ints:
        return np.where(np.isin(np.arange(len(Y)), list(self.changed)), 1 - Y, Y)

    @property
    def losses(self) -> Floats:
        return log_losses(A @ self.v, self.y)

    @property
    def loss(self) -> float:
        return float(self.losses.mean())

    @property
    def wrong(self) -> tb.Bools:
        return np.asarray((A @ self.v >= 0) != self.y)

    @property
    def right(self) -> int:
        return int((~self.wrong).sum())

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.v[:2]))

    @property
    def can_double(self) -> bool:
        return bool(np.abs(self.v).max() < LONGEST)

    @property
    def has_best(self) -> bool:
        # With one class, even a penalty leaves the intercept free to grow.
        return bool(self.penalty and np.ptp(self.y)) or overlap(tuple(self.y.tolist()))

    @property
    def is_settled(self) -> bool:
        slope = gradient(self.v, A, self.y, self.penalty)
        return self.has_best and bool(np.linalg.norm(slope) < FLAT)


def trained(s: Training, steps: int) -> Training:
    if s.is_settled:
        return s
    return replace(s, v=descend(s.v, A, s.y, RATE, steps, s.penalty), steps=s.steps + steps)


def after(steps: int) -> Training:
    return trained(Training(v=START), steps)


def steps_until_right() -> int:
    return next(steps for steps in count() if after(steps).right == len(X))


def best(penalty: float) -> Training:
    return Training(v=np.append(*fit_logistic(X, Y, penalty)))


def a_probability(rng: tb.Seeded) -> dict[str, float]:
    return {"p": rng.choice([0.15, 0.2, 0.25, 0.35, 0.6, 0.7, 0.8, 0.95])}


def progress(s: Training, picks: str | None) -> list[tb.Part]:
    w, b = s.v[:2], float(s.v[2])
    points = tb.Plot(
        tb.Boundary(w, b, color="purple", name="50%"),
        tb.Boundary(w, b, np.log(9), color="orange", dashed=True, name="90%"),
        tb.Boundary(w, b, -np.log(9), color="blue", dashed=True, name="10%"),
        tb.Points(
            X, group=s.y, names=CLASSES, labels=NAMES, picks=picks, picked=s.changed, ghosts=False
        ),
        tb.Rings(X[s.wrong], color="red"),
        x=tb.Axis("x₁", -4.5, 4.5),
        y=tb.Axis("x₂", -2.7, 2.7),
        equal=True,
        alt=f"After {s.steps} steps, the boundary has {s.right} of the ten on the correct side.",
    )
    bars = tb.Plot(
        tb.Bars(s.losses * ~s.wrong, color="grey"),
        tb.Bars(s.losses * s.wrong, color="red"),
        tb.Rule(y=COIN, dashed=True),
        x=tb.Axis("point", names=NAMES),
        y=tb.Axis("log loss", 0, max(1.5, 1.1 * s.losses.max())),
        aspect=3.2,
        alt=f"Point {NAMES[s.losses.argmax()]} has the largest loss, {show(s.losses.max(), 3)}.",
    )
    return [points, *readouts(s), bars]


def readouts(s: Training) -> list[tb.Part]:
    return [
        tb.Readout("Steps", s.steps),
        tb.Readout("Right", s.right),
        tb.Readout("Loss", s.loss, decimals=3, tiny=True),
        tb.Readout("‖w‖", s.length, decimals=2, color="purple"),
    ]


def descent_view(s: Training) -> list[tb.Part]:
    return progress(s, None)


def view(s: Training) -> list[tb.Part | None]:
    settled = tb.Note("Training has settled: the weights no longer change.", color="green")
    return [*progress(s, "changed"), settled if s.is_settled else None]


lab = tb.Lab(Training, view)


@lab.button("Step", play=0.25)
def step(s: Training) -> Training:
    return trained(s, 1)


@lab.button("100 steps")
def hundred_steps(s: Training) -> Training:
    return trained(s, 100)


@lab.button("Double w and b")
def double(s: Training) -> Training:
    return replace(s, v=2 * s.v) if s.can_double else s


@lab.button("Start again")
def start_again(s: Training) -> Training:
    return replace(s, v=START, steps=0)


def require_original_labels(s: Training) -> None:
    names = ", ".join(NAMES[row] for row in sorted(s.changed))
    require(not s.changed, f"This needs the original labels. Click to change back: {names}.")


@lab.task(
    "Train until all ten points are on the correct side.",
    hint="Press Play, and watch the red bars fall below the dashed line.",
    solution=[tb.Press("step", 15)],
)
def all_right(s: Training) -> bool | NotYet:
    require_original_labels(s)
    return s.right == len(X) or NotYet(f"{s.right} are right so far.")


@lab.task(
    "Bring the loss below 0.001. Training alone would need thousands of steps.",
    hint="Once all ten are right, what does doubling the weights do to each point's loss?",
    solution=[tb.Press("hundred_steps"), tb.Press("double", 3)],
)
def tiny_loss(s: Training) -> bool | NotYet:
    require_original_labels(s)
    if s.loss < 0.001:
        return True
    require(s.right == len(X), f"The loss is {show(s.loss)}, with {s.right} right.")
    require(
        s.can_double,
        f"The lab cannot double again, and {NAMES[s.losses.argmax()]} is almost on the boundary. "
        "Start again, and train for longer before you double.",
    )
    return NotYet(f"All are right, and the loss is {show(s.loss)}.")


@lab.task(
    "Get 9 of the ten right, with a loss above 0.693: worse than always saying 50%.",
    hint="Make the model very sure. Then change the label of a point far from the boundary.",
    solution=[tb.Press("hundred_steps"), tb.Press("double"), tb.Set(changed={9})],
)
def sure_and_wrong(s: Training) -> bool | NotYet:
    require(s.right == 9, f"{s.right} are right. This needs exactly one mistake.")
    return s.loss > COIN or NotYet(f"The loss is only {show(s.loss, 2)}.")


@lab.task(
    r"With $\lambda = 0$, choose labels for which training settles, and train until it does.",
    hint="Change a label so that no straight line can get all ten right. Then press “100 steps” "
    "a few times.",
    solution=[tb.Set(changed={9}), tb.Press("hundred_steps", 2)],
)
def settle_by_overlap(s: Training) -> bool | NotYet:
    require(s.penalty == 0, "Set λ to 0.")
    require(bool(np.ptp(s.y)), "With only one class, the intercept would grow for ever.")
    require(s.has_best, "A line can still split these labels, so the weights would grow for ever.")
    require(
        s.is_settled or s.length < SLOW_TO_SHRINK,
        "The classes overlap now, but such long weights shrink slowly. “Start again” is quicker.",
    )
    return s.is_settled or NotYet("The classes overlap now. Keep training.")


@lab.task(
    r"With the original labels, make training settle with $\lVert w \rVert$ between 1 and 1.2.",
    hint="A larger penalty gives shorter weights. Train again after each change.",
    solution=[tb.Set(penalty=0.08), tb.Press("hundred_steps", 3)],
)
def settle_by_penalty(s: Training) -> bool | NotYet:
    require_original_labels(s)
    require(s.has_best, "With λ = 0, these weights would grow for ever.")
    require(s.is_settled, "It has not settled yet. Keep training.")
    return 1 <= s.length <= 1.2 or NotYet(f"It settled with ‖w‖ = {show(s.length, 2)}.")


FIRST_SLOPE = float(gradient(np.zeros(3), A, Y)[0])

lab.ask(
    "first_step",
    "Here $w$ and $b$ are 0, so every $p$ is 0.5. The $x_1$ values add up to −5 in class 0, and to "
    "8 in class 1. What will $w_1$ be after one step at the rate 0.5?",
    hint=r"The error $p - y$ is 0.5 in class 0 and −0.5 in class 1. "
    r"Find the mean of $(p - y)\,x_1$ over the ten, and step against it.",
    label="$w_1$ will be",
    start={"v": np.zeros(3)},
    answer=-RATE * FIRST_SLOPE,
    tolerance=0.006,
    mistakes={
        FIRST_SLOPE: "That is the gradient. Subtract the rate times that from 0.",
        -FIRST_SLOPE: "The direction is right. Now multiply by the rate.",
        RATE * FIRST_SLOPE: "That goes uphill. A step subtracts the gradient.",
        -RATE * FIRST_SLOPE * len(X): "That uses the sum. The gradient is a mean over ten points.",
    },
    otherwise="Not yet. Begin with 0.5 × (−5) + (−0.5) × 8.",
)


@dataclass(frozen=True)
class OneExample:
    p: float = tb.slider("Probability of the true label", 0.01, 1, step=0.01, start=0.45)


def surprise_view(s: OneExample) -> list[tb.Part]:
    p, loss = sigmoid(np.linspace(-5.5, 8, 60)), -np.log(s.p)
    plot = tb.Plot(
        tb.Line(p, -np.log(p), color="red", width=2.5),
        tb.Handle((s.p, loss), moves="move_example", label="The example"),
        x=tb.Axis("probability of the true label", 0, 1),
        y=tb.Axis("log loss", -0.3, 5),
        aspect=2.1,
        alt=f"The loss falls as the probability rises. At {show(s.p)} it is {show(loss, 2)}.",
    )
    return [plot, tb.Formula(r"-\log \slot{p} = \red{\slot{loss}}", p=s.p, loss=loss)]


surprise_lab = tb.Lab(OneExample, surprise_view)
surprise_lab.drag_sliders("move_example", x="p")
