from dataclasses import dataclass, replace

from tinkerbook import (
    Axis,
    Cell,
    Drag,
    Formula,
    Handle,
    Lab,
    Note,
    NotYet,
    Plot,
    Points,
    Press,
    Readout,
    Set,
    Table,
    answer,
    checkbox,
    choice,
    near,
    picks,
    position,
    positions,
    slider,
    tokens,
)


@dataclass(frozen=True)
class State:
    size: int = slider("Size", 0, 100, start=10, unit=" cm")
    rate: float = slider("Rate", 0.001, 100, start=1, log=True)
    fruit: str = choice("Fruit", {"apple": "Apple", "pear": "Pear </script> & <b>"})
    lit: bool = checkbox("Lit")
    count: float | None = answer("Count")
    words: tuple[str, ...] = tokens("Words", ["red", "fox"], most=3)
    gone: frozenset[int] = picks(3)
    spot: tuple[float, float] = position((2, 2), x=(0, 10), y=(0, 10), step=0.5)
    pair: tuple[tuple[float, float], ...] = positions(
        [(8, 1), (9, 3)], x=(0, 10), y=(0, 10), step=1
    )
    column: str = choice("Column", ["a", "b"], shown=False)
    steps: int = slider("Steps", 0, 5, start=0, shown=False)
    guess: float | None = answer("Guess", shown="challenge")


def view(s):
    headings = [Cell(name, picks="column", key=name, picked=name == s.column) for name in "ab"]
    return [
        Plot(
            Points([(1, 8), (4, 8), (7, 8)], picks="gone", picked=s.gone),
            Points(s.pair, moves="pair", color="orange", shape="square"),
            Handle(s.spot, moves="spot", label="Spot"),
            Handle((s.size / 10, 5), moves="resize", label="Size"),
            x=Axis("x", 0, 10),
            y=Axis("y", 0, 10),
            alt=f"The size is {s.size}.",
        ),
        Readout("Size", s.size),
        Readout("Rate", s.rate),
        Readout("Steps", s.steps),
        Formula(r"2 \times \slot{size} = \slot{twice}", size=s.size, twice=2 * s.size),
        Table(headings, [[1, 2]], title="Columns"),
        Note(f"<i>{s.fruit}</i>"),
    ]


lab = Lab(State, view)


@lab.button("Step", play=0.05)
def step(s):
    return replace(s, steps=s.steps + 1)


@lab.drag
def resize(s, x, y):
    return replace(s, size=10 * x)


@lab.task("Make the size 42.", hint="Slide it.", solution=[Set(size=42)])
def grow(s):
    return s.size == 42 or NotYet(f"{abs(42 - s.size)} to go.")


@lab.task(
    "Light both fruits.",
    hint="Visit both.",
    solution=[Set(lit=True, fruit="pear")],
    remember=lambda s: s.fruit if s.lit else None,
)
def visit(s, seen):
    return len(seen) == 2


@lab.task("Count to three.", hint="Type it.", solution=[Set(count=3)])
def count_three(s):
    return near(s.count, 3)


@lab.task(
    "Use the rest.",
    hint="All of them.",
    solution=[
        Set(
            rate=0.01,
            words=["red", "fox"],
            gone={0, 2},
            spot=(5, 1.5),
            pair=[(8, 1), (6, 2)],
            column="b",
        ),
        Press("step", 2),
        Drag("resize", (7, 5)),
    ],
)
def the_rest(s):
    wanted = State(
        70, 0.01, words=("red", "fox"), gone={0, 2}, spot=(5, 1.5), pair=((8, 1), (6, 2))
    )
    return s == replace(wanted, column="b", steps=2)


@lab.challenge(
    "Type the size over seven.",
    hint="Divide.",
    start={"size": 30},
    uses=["guess"],
    solution=[Set(guess=30 / 7)],
)
def divide(s):
    return near(s.guess, s.size / 7)
