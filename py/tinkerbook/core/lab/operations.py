"""What the page can ask of a lab."""

from collections.abc import Collection
from copy import deepcopy
from typing import TYPE_CHECKING

from ..boot import library
from ..lesson import Lesson
from ..numbers import Unreadable
from ..view.parts import render_parts
from ..view.plot.plot import plots_in
from ..words import say
from .captions import caption
from .placement import Placement
from .session import Session
from .solutions import replay
from .stored import Stored
from .tasks import NotYet

if TYPE_CHECKING:
    from ..messages.common import Done
    from ..messages.labs import (
        BadLink,
        Drawing,
        Event,
        LabRequest,
        OpenLabRequest,
        Reaction,
        Refusal,
        RehearseRequest,
        ShowRequest,
        Solution,
    )

MOST_FRAMES = 24


def draw(session: Session) -> "Drawing":
    """All that the page shows of a session."""
    placement = session.placement
    parts = placement.view(session.state)
    return {
        "session": session.to_json(),
        "view": render_parts(parts),
        "description": " ".join(plot.alt for plot in plots_in(parts)),
        "challenge": session.challenge.id if session.challenge else None,
        "locked": session.locked,
        "controls": {
            name: control.display(session.stored[name])
            for name, control in placement.lab.controls.items()
            if placement.shown(name)
        },
    }


def react(lesson: Lesson, request: "LabRequest") -> "Reaction | BadLink":
    placement = Placement.of(lesson, request["lab"])
    event = request.get("event")
    if event and event["type"] == "link":
        return _open_link(placement, event["state"])
    session = Session(placement, request.get("session"))
    before = session.stored
    refusal: Refusal | None = None
    if event:
        try:
            session.apply(event)
        except Unreadable as problem:
            refusal, event = {"name": event["name"], "problem": str(problem)}, None
    if request.get("guest"):
        reaction = _draw_for_guest(session, event)
    else:
        reaction = judged(session, event, request.get("done", []))
    return {**reaction, "changed": session.stored != before, "refusal": refusal}


def judged(
    session: Session, event: "Event | None" = None, done: Collection[str] = ()
) -> "Reaction":
    """Only an event can earn a task, and a gesture earns one only where it ends."""
    verdicts = session.judge(event, done)
    can_earn = event and not event.get("passing")
    earned = [task for task, verdict in verdicts.items() if verdict and can_earn]
    notes = _notes(session, verdicts, "")
    return {**draw(session), "earned": earned, "notes": notes, "changed": False, "refusal": None}


def _notes(session: Session, verdicts: dict[str, bool | NotYet], when_met: str) -> dict[str, str]:
    unmet = say("lab.not_yet") if session.challenge else ""
    return {
        task: verdict.message if isinstance(verdict, NotYet) else when_met if verdict else unmet
        for task, verdict in verdicts.items()
    }


def _draw_for_guest(session: Session, event: "Event | None" = None) -> "Reaction":
    """A solution or a shared example is judged like the student's own work, but earns nothing."""
    notes = _notes(session, session.judge(event, ()), say("lab.met_by_guest"))
    return {**draw(session), "earned": [], "notes": notes, "changed": False, "refusal": None}


def _open_link(placement: Placement, state: object) -> "Reaction | BadLink":
    session = Session(placement, {"state": state})
    if not isinstance(state, dict) or not all(_kept(session, *each) for each in state.items()):
        return {"badLink": say("lab.bad_link")}
    return _draw_for_guest(session)


def _kept(session: Session, name: str, value: object) -> bool:
    control = session.placement.lab.controls.get(name)
    if isinstance(control, Stored):
        return control.allows(value)
    return bool(session.own.get(name, "") == value)


def show_solution(lesson: Lesson, request: "ShowRequest") -> "Solution":
    """The frames of "Show me". A long solution is thinned, keeping both ends."""
    placement = Placement.of(lesson, request["lab"])
    session = Session(placement)
    events = replay(session, placement.tasks[request["task"]])
    steps = [(deepcopy(session.to_json()), event) for event in events]
    count = min(len(steps), MOST_FRAMES)
    kept = [steps[round(i * (len(steps) - 1) / max(count - 1, 1))] for i in range(count)]
    solution: Solution = {"frames": [], "captions": []}
    for saved, event in kept:
        shown = Session(placement, saved)
        solution["frames"].append(frame := _draw_for_guest(shown))
        solution["captions"].append(caption(shown, event, frame["view"]))
    return solution


def warm_up(lesson: Lesson, request: "OpenLabRequest") -> "Done":
    """Load the lesson. Drawing a lab too fetches whatever its view imports."""
    for block in list(lesson.settings["labs"])[-1:]:
        session = Session(Placement.of(lesson, block))
        if request["draw"]:
            draw(session)
    return {}


def rehearse(lesson: Lesson, request: "RehearseRequest") -> "Reaction | Done":
    """Draw the labs in turn, for nobody, so that the browser optimises the code before a drag."""
    if labs := list(lesson.settings["labs"]):
        with library.without_fetching():
            return judged(Session(Placement.of(lesson, labs[request["turn"] % len(labs)])))
    return {}
