"""Two mistakes with one value: a student who makes the one is told about the other."""

import ast
import sys
from collections.abc import Iterator
from itertools import combinations
from types import FrameType

from ..lesson import Lesson
from ..numbers import near, show
from .controls import Answer
from .placement import Placement
from .session import Session
from .solutions import replay
from .tasks import Task

# No task expects it, so it is compared with every number that the task knows.
_STRANGER = -987654.25
_REMEDY = "Choose numbers that keep them apart, or write one message that covers both."


def lost_messages(lesson: Lesson) -> Iterator[tuple[int, str]]:
    """Each with its line. A dict keeps one of two equal keys, so only the source shows both."""
    source = (lesson.folder / f"{lesson.main}.py").read_bytes()
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Dict):
            continue
        lines: dict[object, int] = {}
        for key in filter(None, node.keys):
            if (value := _number_of(lesson, key)) is None:
                continue
            if value in lines:
                cause = (
                    f"This key and the one on line {lines[value]} are both {show(value)}, so a "
                    "student who makes the first mistake is told about the second."
                )
                yield key.lineno, f"{cause} {_REMEDY}"
            lines[value] = key.lineno


def _number_of(lesson: Lesson, key: ast.expr) -> object:
    """The key of a mistake is a number, or a number and its tolerance."""
    try:
        value = lesson.evaluate(ast.unparse(key))
    except Exception:  # It needs the variables of the function that it is in.
        return None
    parts = value if isinstance(value, tuple) else (value,)
    return value if all(hasattr(part, "__float__") for part in parts) else None


def overlapping_mistakes(placement: Placement, task: Task) -> Iterator[str]:
    """A wider range after a narrower one is meant, as when "close" follows the right answer."""
    session = Session(placement)
    touched = {event.get("name") for event in replay(session, task)}
    solved = session.stored
    for name, control in placement.lab.controls.items():
        if name not in touched or not isinstance(control, Answer):
            continue
        session.stored = solved | {name: control.store(_STRANGER)}
        for (one, within), (other, also_within) in combinations(_expected(session, task), 2):
            if also_within <= within and abs(one - other) < within + also_within + 1e-9 * abs(one):
                yield (
                    f"The task {task.id!r} cannot tell {one:g} from {other:g}, so a student who "
                    f"means the second may be told about the first. {_REMEDY}"
                )


def _expected(session: Session, task: Task) -> list[tuple[float, float]]:
    """The numbers that the task passes to near() with the typed one, and their tolerances."""
    calls: list[tuple[float, float]] = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code is near.__code__:
            given = frame.f_locals
            if given["value"] == _STRANGER:
                calls.append((given["target"], given["tolerance"]))

    state = session.state
    sys.setprofile(watch)
    try:
        session.verdict(task, state)
    finally:
        sys.setprofile(None)
    return calls
