"""A task's solution as events. `check`, the browser tests and "Show me" all replay these."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..faults import LessonError, no_such
from ..numbers import Unreadable
from .placement import Driver
from .session import Session
from .tasks import Drag, Draw, Move, Press, Set, Task, Train

if TYPE_CHECKING:
    from ..messages.labs import Event


def replay(session: Session, task: Task) -> "Iterator[Event]":
    """Solve the task from the start, yielding each event just after it is applied."""
    session.challenge = None
    first: Event = {"type": "begin", "name": task.id} if task.is_challenge else {"type": "reset"}
    session.apply(first)
    yield first
    for move in task.solution:
        for event in _events(session, move):
            if event["name"] in session.locked:
                raise LessonError(
                    f"The solution of {task.id!r} changes {event['name']!r}, which is locked "
                    "during the challenge. Add it to `uses`."
                )
            session.apply(event)
            yield event


def _events(session: Session, move: Move) -> "Iterator[Event]":
    lab = session.placement.lab
    if isinstance(move, Press):
        if move.button not in lab.buttons:
            raise no_such("button", move.button, lab.buttons)
        press: Event = {"type": "press", "name": move.button}
        yield from [press] * move.times
    elif isinstance(move, Drag):
        if move.handle not in lab.drags:
            raise no_such("@lab.drag function", move.handle, lab.drags)
        yield {"type": "drag", "name": move.handle, "key": "0", "to": list(map(float, move.to))}
    elif isinstance(move, Train):
        runs = [name for name, control in lab.controls.items() if isinstance(control, Driver)]
        if len(runs) != 1:
            raise LessonError(f"{move!r} needs one field that is made by training().")
        yield from _events(session, Set(**{runs[0]: move}))
    elif isinstance(move, Draw):
        yield from _events(session, Set(**{move.pad: move}))
    elif isinstance(move, Set):
        for name, value in move.values.items():
            try:
                yield from session.placement.control(name).events_to(
                    name, session.stored[name], value
                )
            except Unreadable:
                raise LessonError(
                    f"A solution sets {name!r} to {value!r}. Use a value that its control allows."
                ) from None
    else:
        raise LessonError(f"{move!r} is not a move. Use Set, Press, Drag, Train or Draw.")
