"""The states that `check` tries: all those of a small lab, and a student's wanderings in any."""

import math
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import TYPE_CHECKING

from ..markup import unescape
from ..messages import Json
from ..seeded import Seeded
from .placement import Placement
from .session import Session
from .solutions import replay

if TYPE_CHECKING:
    from ..messages.labs import Event

SMALL = 400
GENERATED_STATES = 30
MOVES = 12
WALKS_FROM_THE_START = 6

_MARK = re.compile(r'data-(picks|moves)="([^"]*)" data-key="([^"]*)"(?:[^>]*? data-count="(\d+)")?')


def every_state(placement: Placement) -> list[Json] | None:
    """All that the controls on offer can make, or None if that is too many."""
    controls = placement.lab.controls
    moved_indirectly = any(name not in controls for name in placement.offered)
    values = {
        name: list(islice(control.every(), SMALL + 1))
        for name, control in controls.items()
        if name in placement.offered or moved_indirectly
    }
    if math.prod(map(len, values.values())) > SMALL:
        return None
    mixtures = product(*values.values())
    return [placement.start | dict(zip(values, each, strict=True)) for each in mixtures]


def some_states(placement: Placement) -> Iterator[Json]:
    """Each control at its ends, all of them at once, and then seeded mixtures."""
    controls = placement.lab.controls
    sweeps = {name: control.sweep() for name, control in controls.items()}
    for end in (0, -1):
        yield from (placement.start | {name: values[end]} for name, values in sweeps.items())
        yield {name: values[end] for name, values in sweeps.items()}
    random = Seeded("states")
    for _ in range(GENERATED_STATES):
        yield {name: control.sample(random) for name, control in controls.items()}


def starting_points(placement: Placement) -> Iterator[Session]:
    """The start, and each task half-way through its solution and at the end of it."""
    yield from (Session(placement) for _ in range(WALKS_FROM_THE_START))
    for task in placement.tasks.values():
        count = len(list(replay(Session(placement), task)))
        for steps in sorted({(count + 1) // 2, count}):
            session = Session(placement)
            list(islice(replay(session, task), steps))
            yield session


def marks_in(view: str) -> list[tuple[str, str, str]]:
    """What can be picked or moved, as (how, name, key)."""
    return [
        (how, name, each)
        for how, name, key, count in _MARK.findall(view)
        # A crowd's one button stands for all its keys.
        for each in (map(str, range(int(count))) if count else [unescape(key)])
    ]


def some_move(session: Session, view: str, random: Seeded) -> "Event | None":
    """Something that a student could do next, with a control or a mark that is on show."""
    placement, marks = session.placement, marks_in(view)
    names = {name for _, name, _ in marks} | set(filter(placement.shown, placement.offered))
    if not (usable := sorted(names - set(session.locked))):
        return None
    name = random.choice(usable)
    if name in placement.lab.buttons:
        return {"type": "press", "name": name}
    if own := [mark for mark in marks if mark[1] == name]:
        how, _, key = random.choice(own)
        if how == "picks":
            return {"type": "pick", "name": name, "key": key}
        by = [random.choice([-25, -5, -1, 0, 1, 5, 25]) for _ in "xy"]
        return {"type": "nudge", "name": name, "key": key, "by": by}
    return placement.lab.controls[name].some_event(name, session.stored[name], random)
