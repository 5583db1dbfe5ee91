from dataclasses import dataclass, replace

import numpy as np

import tinkerbook as tb
from models.autograd import Tensor
from models.graphs import Nodes, edges, gradients, run_rules
from tinkerbook import Bools, Floats, NotYet, near, require, show

NAMES = ["w", "x", "p", "h", "s"]
INPUTS = {"first": (3, 2), "second": (-1, 2), "third": (-1, -2)}
LABELS = {"first": "3, 2", "second": "−1, 2", "third": "−1, −2"}


def squared_error(s: Tensor, target: float) -> Tensor:
    return Tensor((s.data - target) ** 2, (s,), lambda g: (g * 2 * (s.data - target),))


def graph(inputs: str, nudged: str = "", nudge: float = 0) -> Nodes:
    nodes: dict[str, Tensor] = {}

    def keep(name: str, node: Tensor) -> Tensor:
        node.data = node.data + nudge * (name == nudged)
        nodes[name] = node
        return node

    w, x = (keep(name, Tensor(value)) for name, value in zip("wx", INPUTS[inputs], strict=True))
    h = keep("h", keep("p", w * x).relu())
    keep("L", squared_error(keep("s", h + x), 5))
    return nodes


@dataclass(frozen=True)
class Sheet:
    guess: float | None = tb.answer("Its gradient")
    nudge: float = tb.slider("Nudge it", -0.1, 0.1, step=0.01, start=0)
    inputs: str = tb.choice("$w, x$", LABELS)
    node: str = tb.choice("Box", [*NAMES, "L"], start="s", shown=False)
    # A row for each pair of inputs, and a column for each of NAMES.
    written: Floats = tb.stored(np.zeros((3, 5)), low=-1e6, high=1e6)
    is_written: Bools = tb.stored(np.zeros((3, 5), bool))

    def place(self, name: str) -> tuple[int, int]:
        return list(INPUTS).index(self.inputs), NAMES.index(name)

    def entry(self, name: str) -> float | None:
        if name == "L":
            return 1
        return float(self.written[self.place(name)]) if self.is_written[self.place(name)] else None


def view(s: Sheet) -> list[tb.Part]:
    resting, nodes = graph(s.inputs), graph(s.inputs, s.node, s.nudge)
    texts, colors = {}, dict[str, tb.Color]()
    for name, right in gradients(resting).items():
        entry, mark = s.entry(name), "?"
        if entry is not None:
            colors[name] = "green" if near(entry, right) else "red"
            mark = f"{show(entry, 2)} {'✓' if near(entry, right) else '✗'}"
        texts[name] = f"{name}\n{show(float(nodes[name].data), 2)}\n∇ {mark}"
    links = [edge[:2] for edge in edges(nodes)]
    return [
        tb.Graph(texts, links, colors=colors, picks="node", picked={s.node}),
        tb.Note("p = w × x, h = ReLU(p), s = h + x, L = (s − 5)²"),
        tb.Readout("Picked", s.node),
        tb.Readout("Change in L", float(nodes["L"].data - resting["L"].data)),
    ]


lab = tb.Lab(Sheet, view)


@lab.button("Write it in")
def write(s: Sheet) -> Sheet:
    if s.guess is None or s.node not in NAMES:
        return s
    written, is_written = s.written.copy(), s.is_written.copy()
    written[s.place(s.node)], is_written[s.place(s.node)] = s.guess, True
    return replace(s, written=written, is_written=is_written)


def filled(s: Sheet, inputs: str, names: str) -> bool | NotYet:
    require(s.inputs == inputs, f"Choose the inputs {LABELS[inputs]}.")
    right = gradients(graph(inputs))
    for name in names:
        entry = s.entry(name)
        require(entry is not None, f"Click {name}, type its gradient, and press “Write it in”.")
        if not near(entry, right[name]):
            paths = (right["s"], right["x"] - right["s"]) if name == "x" else ()
            require(not any(near(entry, path) for path in paths), "That is one of x's two paths.")
            return NotYet(f"The gradient of {name} is wrong. Nudge it by 0.01, and watch L.")
    return True


def writing(inputs: str, names: str) -> list[tb.Set | tb.Press]:
    right = gradients(graph(inputs))
    moves: list[tb.Set | tb.Press] = []
    for name in names:
        moves += [tb.Set(inputs=inputs, node=name, guess=right[name]), tb.Press("write")]
    return moves


@lab.task(
    "Find the gradient of $s$, and write it in.",
    hint="The derivative of $(s - 5)^2$ is $2(s - 5)$. Check it with a nudge of 0.01.",
    solution=writing("first", "s"),
)
def last_step(s: Sheet) -> bool | NotYet:
    return filled(s, "first", "s")


@lab.task(
    "Work backwards: write in the gradients of $h$, $p$ and $w$.",
    hint="A sum passes the gradient on, and so does an active ReLU. A product multiplies it by "
    "the other factor.",
    solution=writing("first", "shpw"),
)
def along_the_chain(s: Sheet) -> bool | NotYet:
    return filled(s, "first", "hpw")


@lab.task(
    "Write in the gradient of $x$.",
    hint="Two arrows leave $x$. Find what comes back along each, and add.",
    solution=writing("first", "spx"),
)
def two_paths(s: Sheet) -> bool | NotYet:
    return filled(s, "first", "x")


@lab.task(
    "With the inputs −1, 2, write in the gradients of $w$ and $x$.",
    hint="Now $p$ is negative. Does a small nudge to $p$ get through the ReLU?",
    solution=writing("second", "swx"),
)
def blocked_path(s: Sheet) -> bool | NotYet:
    return filled(s, "second", "wx")


@lab.task(
    "With the inputs −1, −2, write in the gradients of $w$ and $x$.",
    hint="Both paths from $x$ are open. Look at their signs.",
    solution=writing("third", "spwx"),
)
def paths_that_cancel(s: Sheet) -> bool | NotYet:
    return filled(s, "third", "wx")


lab.ask(
    "three_paths",
    r"Keep $w = 3$ and $x = 2$, but change the last step to $L = s \times s \times x$. What is "
    "the gradient of $x$ now?",
    hint="Find the gradient of $s$ first. Then $x$ gets something from $p$, from $s$ and from $L$.",
    label="The gradient of $x$ is",
    answer=32 * 3 + 32 + 64,
    mistakes={
        # Since s is a multiple of x, these two slips have one value for any w and x.
        32 * 3 + 32: "Two slips give that: leaving out that L now uses x directly, or forgetting "
        "that s is used twice, so that its gradient is 2 × s × x.",
        64: "That is the direct path only. x also changes s.",
    },
    otherwise="Not yet. Three arrows now leave x.",
)


def chain() -> Nodes:
    w, x, b = Tensor(2), Tensor(3), Tensor(-1)
    p = w * x
    z = p + b
    return {"w": w, "x": x, "p": p, "b": b, "z": z, "L": squared_error(z, 0)}


CHAIN = gradients(chain())
STORY = [
    "The forward pass is done. L changes exactly as fast as itself, so its gradient is 1.",
    "L = z², so the local derivative is 2z = 10. The gradient of z is 1 × 10.",
    "z = p + b. Both local derivatives are 1, so p and b each get 10 × 1.",
    "p = w × x. So w gets 10 × 3, and x gets 10 × 2.",
]


@dataclass(frozen=True)
class Walk:
    step: int = tb.slider("Steps back", 0, 3, start=0)


def walk_view(s: Walk) -> list[tb.Part]:
    nodes, done = chain(), "Lzp"[: s.step]
    grads = run_rules(nodes, done)
    texts = {
        name: f"{name} = {show(float(node.data))}\n∇ {show(grads[name]) if grads[name] else '?'}"
        for name, node in nodes.items()
    }
    links = [(a, b, slope if b in done else None) for a, b, slope in edges(nodes)]
    colors: dict[object, tb.Color] = {name: "green" for name in nodes if grads[name]}
    colors |= {(a, b): "purple" for a, b, _ in links if b == done[-1:]}
    return [tb.Graph(texts, links, colors=colors), tb.Note(STORY[s.step])]


walk_lab = tb.Lab(Walk, walk_view)
walk_lab.counter("back", "Step back", counts="step", wrap=True)


@dataclass(frozen=True)
class Square:
    nudge: float = tb.slider("Nudge to $a$", 0.05, 1, step=0.05, start=0.5)


def square_view(s: Square) -> list[tb.Part]:
    side = 3 + s.nudge
    plot = tb.Plot(
        tb.Rectangles((0, 0), (3, 3), color="grey", name="a × a"),
        tb.Rectangles((3, 0), (side, 3), color="blue", name="from the first a"),
        tb.Rectangles((0, 3), (3, side), color="orange", name="from the second a"),
        tb.Rectangles((3, 3), (side, side), color="red"),
        x=tb.Axis("width", 0, 8),
        y=tb.Axis("height", 0, 4.2),
        equal=True,
        alt=f"A square of side 3 grows by two strips, each of area {show(3 * s.nudge)}.",
    )
    return [plot, tb.Readout("Growth ÷ nudge", (side**2 - 9) / s.nudge)]


square_lab = tb.Lab(Square, square_view)


def a_shared_value(rng: tb.Seeded) -> dict[str, object]:
    return {"a": rng.integer(2, 5), "b": rng.integer(5, 10)}
