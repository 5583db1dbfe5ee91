"""Tasks, and the moves that solve them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..faults import LessonError, authors_line


@dataclass(frozen=True)
class NotYet:
    """Return this from a task in place of False, to say how close the student is.

    The page shows `message` as a note under the task.
    """

    message: str

    def __bool__(self) -> bool:
        return False


class Unmet(LessonError):
    """Carries a NotYet out of a task's check. Anywhere else, it is the author's mistake."""

    def __init__(self, verdict: NotYet) -> None:
        super().__init__("require() works only while a task is judged. Use `if` here.")
        self.verdict = verdict


def require(condition: object, message: str) -> None:
    """End a task's function with `NotYet(message)`, unless `condition` is true.

    `message` tells the student what is missing. This also works in a helper that the task calls.
    """
    if not condition:
        raise Unmet(NotYet(message))


class Set:
    """This move in a task's solution changes fields, as in `Set(speed=11, world="mars")`.

    The fields are brought to `values` in order, through their controls or marks.
    """

    def __init__(self, **values: Any) -> None:
        self.values = values


@dataclass(frozen=True)
class Press:
    """This move in a task's solution presses a button so many `times`.

    `button` is the name of the button's function.
    """

    button: str
    times: int = 1


@dataclass(frozen=True)
class Drag:
    """This move in a task's solution drags a `Handle` to the point `to` on its plot.

    `handle` is the name of the `@lab.drag` function or the `Lab.drag_sliders` that it moves.
    """

    handle: str
    to: tuple[float, float]


@dataclass(frozen=True)
class Train:
    """This move in a task's solution trains for so many more `steps`.

    With `afresh`, it presses Start again first.
    """

    steps: int
    afresh: bool = False


class Draw:
    """This move in a task's solution clears a drawing pad, and draws on it.

    `pad` is the name of the field. Each of `strokes` is a list of pixels, as (column, row).
    """

    def __init__(self, pad: str, *strokes: Sequence[tuple[int, int]]) -> None:
        self.pad = pad
        self.strokes = strokes


Move = Set | Press | Drag | Train | Draw


@dataclass(frozen=True)
class Task:
    id: str
    text: str
    hint: str
    solution: Sequence[Move]
    check: Callable[..., Any]
    remember: Callable[[Any], Hashable] | None = None
    # A challenge has these two: its own start, and the only controls that work during it.
    start: Mapping[str, Any] | None = None
    uses: Sequence[str] = ()
    # One from `Lab.ask` is judged on the number in this box, and not on the state.
    box: str = ""
    line: int = field(default_factory=authors_line)

    @property
    def is_challenge(self) -> bool:
        return self.start is not None
