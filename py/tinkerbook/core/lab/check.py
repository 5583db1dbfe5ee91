"""Prove a lab: its tasks can be earned, its challenges cannot be guessed, and it never breaks."""

import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial

from ..faults import LessonError, describe_error, no_such
from ..lesson import Lesson
from ..numbers import NanOnShow
from ..seeded import Seeded
from .controls import Json
from .operations import draw
from .placement import Placement
from .session import Session
from .solutions import replay
from .tasks import Task

GENERATED_STATES = 40
MOST_PRESSES = 30


def check_lab(lesson: Lesson, request: Json) -> Json:
    placement = Placement.of(lesson, request["lab"])
    errors = []

    def attempt(prove: Callable[[], None], task: Task | None = None, context: str = "") -> bool:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error", NanOnShow)
                prove()
        except Exception as problem:
            error = describe_error(problem, lesson.root)
            if task and not error["frames"]:
                file = f"{lesson.settings['folder']}/lab.py"
                line = task.check.__code__.co_firstlineno
                error["frames"] = [{"file": file, "line": line, "function": task.id}]
            errors.append(error | {"message": error["message"] + context})
            return False
        return True

    for task in placement.tasks.values():
        prove = _prove_challenge if task.is_challenge else _prove_task
        attempt(partial(prove, placement, task), task)
    for stored in _states(placement):
        changes = {name: value for name, value in stored.items() if value != placement.start[name]}
        context = f" (in the state {changes})" if changes else ""
        if not attempt(partial(_survive, placement, stored), None, context):
            break
    return {"errors": errors}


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
    lab, begin = session.placement.lab, {"type": "begin", "name": task.id}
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


def _can_be_done(placement: Placement, event: Json, view: str) -> bool:
    if event["type"] in ("pick", "drag"):
        return f'="{event["name"]}" data-key="{event["key"]}"' in view
    return bool(placement.shown(event["name"]))


def _states(placement: Placement) -> Iterator[Json]:
    """Each control at its ends, all of them at once, and then seeded mixtures."""
    controls = placement.lab.controls
    sweeps = {name: control.sweep() for name, control in controls.items()}
    yield placement.start
    for end in (0, -1):
        yield from (placement.start | {name: values[end]} for name, values in sweeps.items())
        yield {name: values[end] for name, values in sweeps.items()}
    random = Seeded("states")
    for _ in range(GENERATED_STATES):
        yield {name: control.sample(random) for name, control in controls.items()}


def _survive(placement: Placement, stored: Json) -> None:
    session = Session(placement, {"state": stored})
    view = draw(session)["view"]
    said = " ".join(getattr(verdict, "message", "") for verdict in session.judge(None, ()).values())
    if re.search(r"\bnan\b", view + said):
        raise NanOnShow
    for name in re.findall(r'data-(?:picks|moves)="([^"]*)"', view):
        if name not in placement.lab.actions:
            raise no_such("field or @lab.drag function", name, placement.lab.actions)
    for name in placement.lab.buttons:
        Session(placement, {"state": stored}).apply({"type": "press", "name": name})
    for name in placement.lab.drags:
        Session(placement, {"state": stored}).apply({"type": "nudge", "name": name, "by": [1, 1]})
