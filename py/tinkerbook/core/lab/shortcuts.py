"""Ways in which a task can be earned without doing what it asks."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...marks.points import Points
from ..messages import Json
from ..seeded import Seeded
from ..view.plot.plot import plots_in
from .placement import Driver, Placement
from .plot_controls import Picks
from .session import Session
from .solutions import replay
from .tasks import Task

PICKINGS = 40
MOST_NEAR_MISSES = 30
# How many stops of a control a near miss lies from the solution.
STOPS_AWAY = (1, -1, 2, -2, 3, -3, 5, -5, 8, -8)


def earned_on_the_way(placement: Placement, task: Task) -> Iterator[str]:
    """Solving one task must leave the later ones still to be done."""
    tasks = [each for each in placement.tasks.values() if not each.is_challenge]
    later = tasks[tasks.index(task) + 1 :]
    for session in _stops(placement, task):
        state = session.state
        for other in [each for each in later if session.verdict(each, state)]:
            later.remove(other)
            yield (
                f"The solution of {task.id!r} also earns the later task {other.id!r}, which a "
                f"student then never works at. Make {other.id!r} ask for more, or solve "
                f"{task.id!r} another way."
            )


def _stops(placement: Placement, task: Task) -> Iterator[Session]:
    """Where a student who follows the solution is judged: after each move, and while training."""
    session = Session(placement)
    before = session.to_json()
    for event in replay(session, task):
        if isinstance(control := placement.lab.controls.get(event.get("name", "")), Driver):
            for stored in control.passes(placement, before["state"], event):
                yield Session(placement, {**before, "state": stored})
        yield session
        before = {"state": session.own, "seen": dict(session.seen)}


def earned_by_picking(placement: Placement, task: Task) -> Iterator[str]:
    """Deleting the awkward points must not earn a task that is about something else."""
    solved = Session(placement)
    touched = {event.get("name") for event in replay(solved, task)}
    deleting = _deleting_fields(placement, solved.state)
    for name, control in placement.lab.controls.items():
        is_apart = name not in touched and solved.stored[name] == placement.start[name]
        if not (isinstance(control, Picks) and is_apart):
            continue
        misses = _near_misses(solved, task) if name in deleting else []
        if not (found := _earning_pick(placement, task, name, [placement.start, *misses])):
            continue
        stored, picked = found
        moves = {field: v for field, v in stored.items() if v != placement.start[field]}
        how = f"by deleting {picked} in {name!r} from the state {moves}, which falls short"
        if not moves:
            how = f"just by picking {picked} in {name!r}, which its solution never touches"
        yield f"The task {task.id!r} can be earned {how}. Rule that out with require()."


def _deleting_fields(placement: Placement, state: Any) -> set[str | None]:
    """The fields whose picks leave a ghost in a point's place."""
    marks = [mark for plot in plots_in(placement.view(state)) for mark in plot.marks]
    return {mark.picks for mark in marks if isinstance(mark, Points) and mark.ghosts}


def _near_misses(solved: Session, task: Task) -> list[Json]:
    """States that do not earn the task, and differ from its solution's in one control."""
    placement, stored = solved.placement, solved.stored
    sweeps = {
        name: control.sweep()
        for name, control in placement.lab.controls.items()
        if stored[name] != placement.start[name]
    }

    def variants() -> Iterator[Json]:
        for stops in STOPS_AWAY:
            for name, values in sweeps.items():
                is_listed = stored[name] in values
                place = stops + (values.index(stored[name]) if is_listed else len(values) // 2)
                if 0 <= place < len(values):
                    yield stored | {name: values[place]}

    misses = (each for each in variants() if not _earns(placement, task, each))
    return list(islice(misses, MOST_NEAR_MISSES))


def _earning_pick(
    placement: Placement, task: Task, name: str, states: list[Json]
) -> tuple[Json, Any] | None:
    control, random = placement.lab.controls[name], Seeded(task.id)
    pickings = [*control.sweep()[:PICKINGS], *map(control.sample, [random] * PICKINGS)]
    # The picks change slowest, since a lab often keeps the model that it last fitted to them.
    for picked in {repr(each): each for each in pickings}.values():
        for stored in states:
            if _earns(placement, task, stored | {name: picked}):
                return stored, picked
    return None


def _earns(placement: Placement, task: Task, stored: Json) -> bool:
    session = Session(placement, {"state": stored})
    return bool(session.verdict(task, session.state))
