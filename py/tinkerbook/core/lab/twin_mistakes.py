"""Find two listed mistakes with the same number, so that one would get the other's message."""

import ast
import sys
from collections.abc import Iterator
from itertools import combinations
from numbers import Real
from types import FrameType
from typing import Any

from ..lesson import Lesson
from ..numbers import near, show
from .controls import Answer
from .placement import Placement
from .session import Session
from .solutions import replay
from .tasks import Task

# A number that no task expects, so a task compares it with every answer and mistake that it knows.
_STRANGER = -987654.25
_REMEDY = "Choose numbers that keep them apart, or write one message that covers both."


def twin_mistakes(lesson: Lesson, block: str) -> Iterator[tuple[int, str]]:
    """Yield a warning for each such pair, with its line in lab.py."""
    placement, watcher = Placement.of(lesson, block), _DictWatcher()
    watched = Placement.of(watcher.copy_of(lesson), block)
    for task in placement.tasks.values():
        for session in _with_a_stranger_typed(placement, task):
            twin = Session(watched, session.to_json())
            for one, other in _overlaps(_expected(twin, watched.tasks[task.id])):
                cause = (
                    f"The task {task.id!r} cannot tell {one:g} from {other:g}, so a student who "
                    "means the second may be told about the first."
                )
                yield task.line, f"{cause} {_REMEDY}"
    yield from watcher.found.items()


class _DictWatcher(ast.NodeTransformer):
    """Finds repeated keys in lab.py's dict literals, by running a rewritten copy of the file."""

    def __init__(self) -> None:
        self.found: dict[int, str] = {}

    def copy_of(self, lesson: Lesson) -> Lesson:
        file = lesson.folder / f"{lesson.main}.py"
        tree = ast.fix_missing_locations(self.visit(ast.parse(file.read_bytes())))
        copy = Lesson(lesson.root, lesson.settings)
        kept = {name: lesson.names[name] for name in ("__name__", "__file__", "__builtins__")}
        copy.names = kept | {"_watched_dict": self._make}
        exec(compile(tree, file, "exec"), copy.names)
        return copy

    def visit_Dict(self, node: ast.Dict) -> ast.expr:
        self.generic_visit(node)
        entries: list[ast.expr] = [
            ast.Tuple([ast.Constant(key.lineno), key, value], ast.Load())
            for key, value in zip(node.keys, node.values, strict=True)
            if key
        ]
        if len(entries) < len(node.keys):  # It unpacks another, whose keys it may mean to replace.
            return node
        return ast.copy_location(ast.Call(ast.Name("_watched_dict", ast.Load()), entries, []), node)

    def _make(self, *entries: tuple[int, Any, Any]) -> dict[Any, Any]:
        made: dict[Any, Any] = {}
        lines: dict[Any, int] = {}
        for line, key, value in entries:
            number = key[0] if isinstance(key, tuple) and key else key
            is_mistake = key in made and isinstance(number, Real) and isinstance(value, str)
            if is_mistake and value != made[key]:
                self.found[line] = (
                    f"This key and the one on line {lines[key]} are both {show(number)}, so a "
                    f"student who makes the first mistake is told about the second. {_REMEDY}"
                )
            made[key], lines[key] = value, line
        return made


def _with_a_stranger_typed(placement: Placement, task: Task) -> Iterator[Session]:
    """The task's solution, with each number that it types replaced in turn."""
    session = Session(placement)
    touched = {event.get("name") for event in replay(session, task)}
    solved = session.stored
    for name, control in placement.lab.controls.items():
        if name in touched and isinstance(control, Answer):
            session.stored = solved | {name: control.store(_STRANGER)}
            yield session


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


def _overlaps(ranges: list[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    """Overlapping pairs. A wider range after a narrower is allowed, as for a "close" message."""
    for (one, within), (other, also_within) in combinations(ranges, 2):
        if also_within <= within and abs(one - other) <= (within + also_within) * (1 - 1e-9):
            yield one, other
