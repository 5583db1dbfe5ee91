from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import tinkerbook as tb
from models.autograd import Tensor, unbroadcast
from tinkerbook import Floats, NotYet, near, require, show

G = np.array([[1.0, -2, 0], [3, 1, -1], [-2, 4, 2], [0, 2, -3]])
H = np.array([[2.0, 0, 1], [1, 3, 2], [0, 1, 4], [3, 2, -1]])
X = np.array([[1.0, 2], [0, -1], [3, 3], [2, 1]])
W = np.array([[2.0, -1, 3], [1, 0, 2]])
SCALE = tb.Diverging("value", -6, 6)


def grid(values: Floats, title: str, **settings: Any) -> tb.Matrix:
    return tb.Matrix(np.atleast_2d(values), title=title, scale=SCALE, legend=False, **settings)


@dataclass(frozen=True)
class Step:
    """One line of code, and the one number in it whose gradient is wanted."""

    code: str
    number: str
    shape: tuple[int, ...]
    place: tuple[int, ...]
    other_name: str
    other: Floats
    result: Callable[[Tensor, Tensor], Tensor]

    @property
    def slopes(self) -> Floats:
        """How far each cell of Z moves when the number rises by 1."""
        nudge = np.zeros(self.shape)
        before = self.result(Tensor(self.other), Tensor(nudge)).data
        nudge[self.place] = 1
        return self.result(Tensor(self.other), Tensor(nudge)).data - before

    @property
    def reached(self) -> frozenset[int]:
        return frozenset(np.flatnonzero(self.slopes).tolist())

    @property
    def gradient(self) -> float:
        array = Tensor(np.zeros(self.shape))
        self.result(Tensor(self.other), array).backward(G)
        return float(array.grad[self.place])


STEPS = {
    "bias": Step("H + b", "b[1]", (3,), (1,), "H", H, Tensor.__add__),
    "column": Step("H + c", "c[2, 0]", (4, 1), (2, 0), "H", H, Tensor.__add__),
    "scale": Step("H * s", "s[2]", (3,), (2,), "H", H, Tensor.__mul__),
    "weights": Step("X @ W", "W[1, 0]", (2, 3), (1, 0), "X", X, Tensor.__matmul__),
}
INPUTS = Step("X @ W", "X[3, 0]", (4, 2), (3, 0), "W", W, lambda W, X: X @ W)


@dataclass(frozen=True)
class Flow:
    step: str = tb.choice("Z is", {name: step.code for name, step in STEPS.items()})
    nudge: float = tb.slider("Nudge", -1, 1, step=0.5, start=0)
    guess: float | None = tb.answer("Its gradient")
    cells: frozenset[int] = tb.picks(G.size)
    to_inputs: bool = tb.stored(False)


def view(s: Flow) -> list[tb.Part]:
    step = INPUTS if s.to_inputs else STEPS[s.step]
    moved = f"{len(step.reached) if s.nudge else 0} cells of Z have moved."
    return [
        tb.Row(
            grid(step.other, step.other_name),
            grid(s.nudge * step.slopes, "Change in Z", alt=moved),
            grid(G, "G", picks="cells", picked=s.cells),
            stack=False,
        ),
        tb.Note(f"You nudge {step.number}. {step.number[0]} has the shape {step.shape}."),
    ]


lab = tb.Lab(Flow, view)


def chosen(s: Flow, name: str) -> Step:
    require(s.step == name and not s.to_inputs, f"Choose {STEPS[name].code}.")
    return STEPS[name]


def has_picked(s: Flow, step: Step) -> bool | NotYet:
    extra, missing = len(s.cells - step.reached), len(step.reached - s.cells)
    require(not extra, f"Picked cells that {step.number} does not move: {extra}. Click them again.")
    return not missing or NotYet(f"Cells still to pick: {missing}.")


def has_typed(s: Flow, step: Step) -> bool | NotYet:
    if s.guess is None:
        return NotYet("Type a number in the box “Its gradient”.")
    if near(s.guess, step.gradient):
        return True
    met = G[step.slopes != 0]
    if met.sum() != step.gradient:  # Where every cell moves by 1, adding them is right.
        advice = "That only adds cells of G. How far does each one move?"
        require(not near(s.guess, met.sum()), advice)
    require(not near(s.guess, step.gradient / met.size), "That is the mean. The effects add up.")
    return NotYet(f"It is not {show(s.guess)}. Use every cell that {step.number} moves.")


@lab.task(
    "With `H + b`, pick every cell of G that sends a gradient back to `b[1]`.",
    hint="Move the nudge, and see which cells of Z change. Click the same cells of G.",
    solution=[tb.Set(nudge=1, cells=set(STEPS["bias"].reached))],
)
def find_the_copies(s: Flow) -> bool | NotYet:
    return has_picked(s, chosen(s, "bias"))


@lab.task(
    "Type the gradient of `b[1]`.",
    hint="It is one number. When `b[1]` rises by 1, each cell that it moves changes the loss.",
    solution=[tb.Set(nudge=1, guess=STEPS["bias"].gradient)],
)
def bias_gradient(s: Flow) -> bool | NotYet:
    return has_typed(s, chosen(s, "bias"))


@lab.task(
    "In `H + c`, `c` is a column. Type the gradient of `c[2, 0]`.",
    hint="A column is copied sideways, so the sum runs along a row.",
    solution=[tb.Set(step="column", nudge=1, guess=STEPS["column"].gradient)],
)
def column_gradient(s: Flow) -> bool | NotYet:
    return has_typed(s, chosen(s, "column"))


@lab.task(
    "With `H * s`, type the gradient of `s[2]`.",
    hint="Nudge by 1. The cells move by different amounts: multiply each by its cell of G.",
    solution=[tb.Set(step="scale", nudge=1, guess=STEPS["scale"].gradient)],
)
def scale_gradient(s: Flow) -> bool | NotYet:
    return has_typed(s, chosen(s, "scale"))


@lab.task(
    "With `X @ W`, type the gradient of `W[1, 0]`.",
    hint="This weight joins input 1 to unit 0. Take column 1 of X, and column 0 of G.",
    solution=[tb.Set(step="weights", nudge=1, guess=STEPS["weights"].gradient)],
)
def weight_gradient(s: Flow) -> bool | NotYet:
    return has_typed(s, chosen(s, "weights"))


lab.ask(
    "input_gradient",
    "An earlier layer needs the gradient of `X` in `Z = X @ W`. With no nudge to help, what is "
    "the gradient of `X[3, 0]`?",
    hint="It reaches only row 3 of Z, through the weights in row 0 of W.",
    label="The gradient of `X[3, 0]` is",
    start={"step": "weights", "to_inputs": True},
    answer=INPUTS.gradient,
    mistakes={
        float(G[3].sum()): "That is the right row of G. Multiply each cell by its weight first.",
        float(G[3] @ W[1]): "That is for X[3, 1]. Input 0 uses row 0 of W.",
    },
    otherwise="Not yet. Which cells of Z does it move, and by how much?",
)


SHAPES = {"row": (3,), "column": (4, 1), "one": (1,)}


@dataclass(frozen=True)
class Copies:
    shape: str = tb.choice("Shape of `b`", {name: str(shape) for name, shape in SHAPES.items()})
    cell: frozenset[int] = tb.picks(G.size, start=[3], most=1)


def copies_view(s: Copies) -> list[tb.Part]:
    shape = SHAPES[s.shape]
    total = unbroadcast(G, shape)
    sources = np.broadcast_to(np.arange(total.size).reshape(shape), G.shape).ravel()
    source = int(sources[min(s.cell, default=0)])
    copies = np.flatnonzero(sources == source)
    rows, columns = np.divmod(copies, 3)
    window = tb.Window(rows[0], columns[0], len(set(rows)), len(set(columns)))
    terms = " + ".join(f"({show(g)})" if g < 0 else show(g) for g in G.flat[copies])
    return [
        tb.Row(
            tb.Matrix(G, window, title="G", scale=SCALE, legend=False, picks="cell", picked=s.cell),
            grid(total, "The gradient of b", picked=[source]),
            stack=False,
        ),
        tb.Note(f"{terms} = {show(total.flat[source])}"),
    ]


copies_lab = tb.Lab(Copies, copies_view)


def a_bias_gradient(rng: tb.Seeded) -> dict[str, object]:
    first, second = rng.integers(1, 6, 3), rng.integers(-6, 0, 3)
    return {"g": np.column_stack([first, second])}
