"""One student's dealings with one lab. The page holds the session and sends it with each event."""

import json
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, Any

from ...marks.points import Handle
from ..faults import LessonError
from ..messages import Json
from ..view.plot.plot import plots_in
from ..view.plot.scales import Frame
from .notes import with_true_note
from .placement import Driver, Placement
from .tasks import NotYet, Task, Unmet

if TYPE_CHECKING:
    from ..messages.labs import Event, SavedSession

MOST_REMEMBERED = 100


class Session:
    def __init__(self, placement: Placement, saved: object = None) -> None:
        saved = saved if isinstance(saved, dict) else {}
        seen = saved.get("seen")
        self.placement = placement
        self.own = placement.repaired(saved.get("state"))
        self.seen: dict[str, list[Any]] = {
            task: keys[-MOST_REMEMBERED:]
            for task, keys in (seen.items() if isinstance(seen, dict) else ())
            if task in placement.tasks and isinstance(keys, list)
        }
        # During a challenge the student's own state waits, untouched.
        task = placement.tasks.get(str(saved.get("challenge")))
        self.challenge = task if task and task.is_challenge else None
        self.attempt: Json = {}
        if self.challenge:
            attempt = placement.repaired(saved.get("attempt"))
            fixed = placement.changed(placement.start, self.challenge.start or {})
            is_direct = all(name in placement.lab.controls for name in self.challenge.uses)
            locked = [name for name in fixed if is_direct and name not in self.challenge.uses]
            self.attempt = attempt | {name: fixed[name] for name in locked}
        if seen is None:
            self._remember()

    def to_json(self) -> "SavedSession":
        session: SavedSession = {"state": self.own, "seen": self.seen}
        if self.challenge:
            session["challenge"], session["attempt"] = self.challenge.id, self.attempt
        return session

    @property
    def stored(self) -> Json:
        """The state on show."""
        return self.attempt if self.challenge else self.own

    @stored.setter
    def stored(self, stored: Json) -> None:
        if self.challenge:
            self.attempt = stored
        else:
            self.own = stored

    @property
    def state(self) -> Any:
        return self.placement.read(self.stored)

    @property
    def locked(self) -> list[str]:
        uses = self.challenge.uses if self.challenge else self.placement.lab.actions
        return [name for name in self.placement.lab.actions if name not in uses]

    def apply(self, event: "Event") -> None:
        """Raises Unreadable, and changes nothing, if the student typed something unusable."""
        kind, name, placement = event["type"], event.get("name", ""), self.placement
        if kind == "begin":
            self.challenge = placement.tasks[name]
        elif kind == "leave":
            self.challenge = None
        if self.challenge and kind in ("begin", "reset"):
            self.attempt = placement.changed(placement.start, self.challenge.start or {})
        elif kind == "reset":
            self.own, self.seen = dict(placement.start), {}
        elif kind not in ("leave", "commit", "release") and name not in self.locked:
            self.stored = placement.followed(self.stored, self._after(event))
        if not event.get("passing"):
            self._remember()

    def judge(self, event: "Event | None", done: Collection[str]) -> dict[str, bool | NotYet]:
        """A verdict on each open task that this moment can earn."""
        if self.challenge:
            committed = event is not None and event["type"] == "commit"
            tasks = [self.challenge] if committed else []
        else:
            tasks = [t for t in self.placement.tasks.values() if not t.is_challenge]
            tasks = [task for task in tasks if task.id not in done]
        state = self.state
        return {t.id: with_true_note(partial(self.verdict, t, state), t.text) for t in tasks}

    def verdict(self, task: Task, state: Any) -> bool | NotYet:
        try:
            if task.box:
                box, text = self.placement.control(task.box), self.stored[task.box]
                verdict = task.check(box.read(text), text, box.label)
            elif task.remember:
                verdict = task.check(state, frozenset(map(_hashable, self.seen.get(task.id, []))))
            else:
                verdict = task.check(state)
        except Unmet as unmet:
            return unmet.verdict
        if isinstance(verdict, str | tuple) and verdict:
            # A message in place of NotYet(message) would count as true.
            raise LessonError(
                f"The task {task.id!r} returned {verdict!r}. Return True, False or NotYet(…)."
            )
        return verdict if isinstance(verdict, NotYet) else bool(verdict)

    def _after(self, event: "Event") -> Json:
        name, lab = event["name"], self.placement.lab
        if event["type"] == "press":
            button = lab.buttons[name]
            pressed = self.placement.through(self.stored, button.press)
            if pressed == self.stored and event.get("play") == "start" and button.rewind:
                return self.placement.through(self.stored, button.rewind)
            return pressed
        if "frame" in event:
            event = event | {"to": Frame.from_json(event["frame"]).point_at(*event["at"])}
        if isinstance(control := lab.controls.get(name), Driver):
            return control.drive(self.placement, self.stored, event)
        if name not in lab.drags:
            return self.stored | {name: lab.controls[name].after(self.stored[name], event)}
        if event["type"] == "nudge":
            return self._nudged(name, *event["by"])
        return self.placement.through(self.stored, lab.drags[name], *event["to"])

    def _nudged(self, name: str, right: float, up: float) -> Json:
        """Move a handle by the least that changes the state, which may snap to steps."""
        for plot in plots_in(self.placement.view(self.state)):
            for mark in plot.marks:
                if isinstance(mark, Handle) and mark.moves == name:
                    across, down = plot.frame.fractions(mark.at)[0].clip(0, 1)
                    for reach in (0.002 * 1.5**power for power in range(12)):
                        to = plot.frame.point_at(across + right * reach, down - up * reach)
                        moved = self.placement.through(
                            self.stored, self.placement.lab.drags[name], *to
                        )
                        if moved != self.stored:
                            return moved
        return self.stored

    def _remember(self) -> None:
        for task in self.placement.tasks.values():
            if task.remember and not self.challenge:
                key = task.remember(self.state)
                if key is not None:
                    # In the form that it will have when it comes back from the page.
                    key = json.loads(json.dumps(key, default=lambda number: number.item()))
                    others = [seen for seen in self.seen.get(task.id, []) if seen != key]
                    self.seen[task.id] = [*others, key][-MOST_REMEMBERED:]


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list | dict) else key
