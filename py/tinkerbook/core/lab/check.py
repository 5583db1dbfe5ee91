"""`check` for a lab: its tasks can be done, its challenges can't be guessed, and no state fails."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..faults import LessonError, describe_error, no_such
from ..lesson import Lesson
from ..messages import Json
from ..numbers import NanOnShow
from ..seeded import Seeded
from . import walks
from .operations import draw
from .placement import Placement
from .rounded_notes import NoteWatcher
from .session import Session
from .shortcuts import earned_by_picking, earned_on_the_way
from .solutions import replay
from .tasks import Task
from .twin_mistakes import twin_mistakes

if TYPE_CHECKING:
    from ..messages.authoring import CheckLabRequest, LabProof
    from ..messages.common import Place
    from ..messages.labs import Event

MOST_PRESSES = 30
# Base 64 data, as in an image, can contain "nan" by chance.
_BASE_64 = re.compile(r"[\w+/]{40,}")


def check_lab(lesson: Lesson, request: "CheckLabRequest") -> "LabProof":
    placement = Placement.of(lesson, request["lab"])
    errors, warned = [], []

    def frames_at(line: int, function: str = "<module>") -> "list[Place]":
        return [{"file": f"{lesson.settings['folder']}/lab.py", "line": line, "function": function}]

    for task in placement.tasks.values():
        try:
            with _refusing_nan():
                (_prove_challenge if task.is_challenge else _prove_task)(placement, task)
            for find in () if task.is_challenge else (earned_on_the_way, earned_by_picking):
                warned += [(task, text) for text in find(placement, task)]
        except Exception as problem:
            error = describe_error(problem, lesson.root)
            errors.append(error | {"frames": error["frames"] or frames_at(task.line, task.id)})
    walker = _Walker(placement)
    try:
        with _refusing_nan():
            walker.walk(with_solutions=not errors)
    except Exception as problem:
        error = describe_error(problem, lesson.root)
        errors.append(error | {"message": error["message"] + walker.whereabouts})
    warned += walker.notes.warnings(placement.tasks)
    placed = [(frames_at(task.line, task.id), text) for task, text in warned]
    if placement.tasks and not errors:
        twins = twin_mistakes(lesson, request["lab"])
        placed += [(frames_at(line), text) for line, text in twins]
    return {
        "errors": errors,
        "doubts": [{"message": text, "frames": frames} for frames, text in placed],
    }


@contextmanager
def _refusing_nan() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("error", NanOnShow)
        yield


def _prove_task(placement: Placement, task: Task) -> None:
    session = Session(placement)
    if session.judge(None, ())[task.id]:
        raise LessonError(f"The task {task.id!r} is done at the start. Make it ask for more.")
    _solve(session, task)


def _prove_challenge(placement: Placement, task: Task) -> None:
    for name in task.uses:
        if name not in placement.lab.actions:
            raise no_such("control", name, placement.lab.actions)
    session = Session(placement)
    _solve(session, task)
    for way in _guesses(session, task):
        if session.judge({"type": "commit"}, ())[task.id]:
            raise LessonError(
                f"The challenge {task.id!r} can be earned {way}. Make it need two controls "
                "together, or a typed number that cannot be guessed."
            )


def _guesses(session: Session, task: Task) -> Iterator[str]:
    lab = session.placement.lab
    begin: Event = {"type": "begin", "name": task.id}
    session.apply(begin)
    yield "without a move"
    for name in task.uses:
        session.apply(begin)
        for value in lab.controls[name].sweep() if name in lab.controls else ():
            session.stored = session.stored | {name: value}
            yield f"by trying {name} = {value!r}"
        for _ in range(MOST_PRESSES if name in lab.buttons else 0):
            session.apply({"type": "press", "name": name})
            yield f"by pressing {name} again and again"


def _solve(session: Session, task: Task) -> None:
    view = ""
    for event in replay(session, task):
        if view and not _can_be_done(session.placement, event, view):
            raise LessonError(
                f"The solution of {task.id!r} changes {event['name']!r}, but the lab shows no "
                "control or mark for that. Show one, or solve the task another way."
            )
        view = draw(session)["view"]
    if not (verdict := session.judge({"type": "commit"}, ())[task.id]):
        said = f": {verdict.message}" if not isinstance(verdict, bool) else "."
        raise LessonError(f"The solution of {task.id!r} does not earn it{said} Fix one of the two.")


def _can_be_done(placement: Placement, event: "Event", view: str) -> bool:
    if event["type"] in ("pick", "drag"):
        return any(mark[1:] == (event["name"], str(event["key"])) for mark in walks.marks_in(view))
    return bool(placement.shown(event["name"]))


class _Walker:
    """Takes a lab through many states, and raises whatever a student would have met."""

    def __init__(self, placement: Placement) -> None:
        self.notes = NoteWatcher()
        self._placement = placement
        self._stored = placement.start
        self._views: dict[str, str] = {}

    @property
    def whereabouts(self) -> str:
        start = self._placement.start
        changes = {name: value for name, value in self._stored.items() if value != start[name]}
        return _BASE_64.sub("…", f" (in the state {changes})") if changes else ""

    def walk(self, *, with_solutions: bool) -> None:
        placement, random = self._placement, Seeded("moves")
        every = walks.every_state(placement)
        for stored in [placement.start, *(every or walks.some_states(placement))]:
            self._stored = stored
            self._visit(Session(placement, {"state": stored}))
            self._try_buttons_and_drags(stored)
        for session in walks.starting_points(placement) if with_solutions else ():
            for _ in range(walks.MOVES):
                if move := walks.some_move(session, self._visit(session), random):
                    session.apply(move)

    def _visit(self, session: Session) -> str:
        self._stored, lab = session.stored, self._placement.lab
        key = repr(session.stored)
        if key not in self._views:
            self._views[key] = draw(session)["view"]
        view = self._views[key]
        verdicts = session.judge({"type": "commit"}, ())
        said = " ".join(getattr(verdict, "message", "") for verdict in verdicts.values())
        if "nan" in view + said and re.search(r"\bnan\b", _BASE_64.sub("", view) + said):
            raise NanOnShow
        for _, name, _ in walks.marks_in(view):
            if name not in lab.actions:
                raise no_such("field or @lab.drag function", name, lab.actions)
        for name in verdicts:
            self.notes.watch(session, lab.tasks[name])
        return view

    def _try_buttons_and_drags(self, stored: Json) -> None:
        lab = self._placement.lab
        events: list[Event] = [{"type": "press", "name": name} for name in lab.buttons]
        events += [{"type": "nudge", "name": name, "by": [1, 1]} for name in lab.drags]
        for event in events:
            Session(self._placement, {"state": stored}).apply(event)
