"""Training in a lab: the field that counts its steps, and takes them a slice at a time."""

import json
import math
import time
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.faults import LessonError
from ...core.lab.controls import Shown, Slider
from ...core.lab.fields import field_of
from ...core.lab.placement import Driver, Placement
from ...core.lab.stored import Stored
from ...core.lab.tasks import Train
from ...core.markup import join
from ...core.messages import Json
from ...core.numbers import Unreadable
from ...core.seeded import Seeded
from ...core.words import say
from .loss_history import DIVERGED, MOST_POINTS, History

if TYPE_CHECKING:
    from ...core.messages.labs import Display, Event

Step = Callable[[Any], tuple[Any, Any]]

STEPS_IN_A_WALK = 3
STOPS_IN_A_REPLAY = 12


class Run(History):
    """A run is what a `training` field holds: the steps taken so far, and their losses.

    The engine makes it, and a view or a task reads it from the state.
    """

    diverged = False
    """This is true if training stopped because a loss or a stored number passed 1e20."""
    until = 0
    """The step at which Train stops."""


def training(
    step: Step,
    *,
    most: int,
    curves: Sequence[str] = (),
    per_second: float | None = None,
    restart: Callable[[Any], Any] | None = None,
    restart_on: Sequence[str] = (),
    shown: Shown = True,
) -> Any:
    """Declare a field that holds a `Run`, and has controls that train a model.

    `step` is a function that takes the state, and returns the next state and its loss. Training
    ends after `most` steps, and `per_second` limits how many it takes in a second. If `curves`
    names several losses, the loss is a tuple with a number for each.

    Start again puts the fields that `step` changes back to their start, unless `restart` is a
    function from a state to one with fresh weights. A change to any field named in `restart_on`
    also starts again. `shown=False` keeps the control off the page, and `shown="challenge"` shows
    it only during a challenge that uses it.
    """
    start = Run(tuple(curves))
    start.until = most
    label = "Train"  # The page has its own words for it.
    return field_of(Training(label, start, step, per_second, restart, restart_on, shown=shown))


@dataclass
class Training(Driver):
    kind = "training"
    step: Step
    per_second: float | None
    restart: Callable[[Any], Any] | None
    restart_on: Sequence[str]

    def __post_init__(self) -> None:
        self.most: int = self.start.until
        if not (isinstance(self.most, int) and self.most > 0 and (self.per_second or 1) > 0):
            raise LessonError("In training(), `most` and `per_second` count steps. Give 1 or more.")
        self._until = Slider(self.label, self.most, 1, self.most, 1)
        self._form = Stored(self.label, self._as_dict(self.start), rows=MOST_POINTS)
        self._replayed: dict[str, list[Json]] = {}

    def _as_dict(self, run: Run) -> Json:
        means = np.array(run.means, float).reshape(-1, len(run.sums))
        plain = ("steps", "until", "diverged", "sums", "latest")
        return {name: getattr(run, name) for name in plain} | {"means": means}

    def read(self, stored: Any) -> Run:
        if isinstance(stored, Run):
            return stored
        run, values = Run(self.start.curves), self._form.read(stored)
        vars(run).update(values, means=values["means"].tolist())
        if not (0 <= run.steps <= self.most and len(run.means) == run.steps // run.stride):
            raise self.refuse()
        if not _is_tame([values["means"] / 2, run.latest]):
            raise self.refuse()
        run.until = min(max(run.until, 1), self.most)
        return run

    def store(self, value: Run) -> Any:
        return self._form.store(self._as_dict(value))

    def display(self, stored: Json) -> "Display":
        steps, diverged = stored["steps"], stored["diverged"]
        return {
            "value": steps < stored["until"] and not diverged,
            "text": str(stored["until"]),
            "html": join(steps),
            "problem": say("training.diverged", step=steps + 1) if diverged else "",
        }

    def describe(self) -> Json:
        return {"per_second": self.per_second, "digits": len(str(self.most))}

    def sweep(self) -> list[Any]:
        return [self.store(self.start)]

    def some_event(self, name: str, stored: Json, random: Seeded) -> "Event":
        if random.integer(0, 4) == 0:
            return {"type": "restart", "name": name}
        return {"type": "train", "name": name, "value": STEPS_IN_A_WALK}

    def events_to(self, name: str, stored: Json, wanted: Any) -> "list[Event]":
        if not isinstance(wanted, Train):
            raise LessonError(f"A student cannot set {name!r}. Use a move such as Train(200).")
        first: list[Event] = [{"type": "restart", "name": name}] if wanted.afresh else []
        until = wanted.steps + (0 if wanted.afresh else stored["steps"])
        if wanted.steps < 1 or until > self.most:
            raise LessonError(f"{wanted} must end between step 1 and `most`, which is {self.most}.")
        train: Event = {"type": "train", "name": name, "play": "start"}
        return [*first, {"type": "set", "name": name, "value": until}, train]

    def caption(self, stored: Json, event: "Event") -> str:
        steps = stored["until" if event["type"] == "set" else "steps"]
        key = {"set": "training.step_set", "train": "training.step_train"}.get(event["type"])
        return say(key or "training.restart", steps=steps)

    def follow(self, placement: Placement, name: str, before: Json, after: Json) -> Json:
        for field in self.restart_on:
            placement.control(field)
        is_changed = any(before[field] != after[field] for field in self.restart_on)
        return self._restarted(placement, name, after) if is_changed else after

    def drive(self, placement: Placement, stored: Json, event: "Event") -> Json:
        return self.passes(placement, stored, event)[-1]

    def passes(self, placement: Placement, stored: Json, event: "Event") -> list[Json]:
        name = event["name"]
        own = stored[name]
        if event["type"] == "restart":
            return [self._restarted(placement, name, stored)]
        if event["type"] == "set":
            return [stored | {name: own | {"until": self._until.after(own["until"], event)}}]
        if event.get("play") == "start":
            if own["steps"] == self.most:
                raise Unreadable(say("training.finished"))
            until = own["until"] if own["steps"] < own["until"] else self.most
            own = own | {"until": until, "diverged": False}
            stored = stored | {name: own}
        left = 0 if own["diverged"] else own["until"] - own["steps"]
        if "value" not in event and "seconds" not in event:
            return self._replay(placement, name, stored, left)
        count = min(left, event.get("value", left))
        return [self._trained(placement, name, stored, count, event.get("seconds", math.inf))]

    def _restarted(self, placement: Placement, name: str, stored: Json) -> Json:
        fresh = {name: self.store(self.start) | {"until": stored[name]["until"]}}
        if self.restart:
            return placement.through(stored | fresh, self.restart)
        # With no word from the author, whatever a step changes goes back to its start.
        before = placement.read(stored | fresh)
        with np.errstate(all="ignore"):
            after, _ = self._one_step(before)
        moved = [f for f in placement.lab.fields if getattr(after, f) is not getattr(before, f)]
        return stored | {field: placement.start[field] for field in moved} | fresh

    def _replay(self, placement: Placement, name: str, stored: Json, count: int) -> list[Json]:
        """Stops along a solution's training, which `check` comes back to many times."""
        key = json.dumps(stored)
        if key not in self._replayed:
            singly, few = stored, min(count, STEPS_IN_A_WALK)
            for _ in range(few):
                singly = self._trained(placement, name, singly, 1)
            if singly != self._trained(placement, name, stored, few):
                raise LessonError(
                    f"{self.step.__name__} gives another result after a pause. Keep all that it "
                    f"changes in the state, as float64, and seed it with Seeded(s.{name}.steps)."
                )
            stops, stride = [singly], math.ceil(count / STOPS_IN_A_REPLAY) or 1
            for done in range(few, count, stride):
                stops.append(self._trained(placement, name, stops[-1], min(stride, count - done)))
                if stops[-1][name]["diverged"]:
                    break
            self._replayed[key] = stops
        return self._replayed[key]

    def _trained(
        self, placement: Placement, name: str, stored: Json, count: int, seconds: float = math.inf
    ) -> Json:
        def train(state: Any) -> Any:
            after = self._steps(placement, name, state, count, seconds, watchful=False)
            if _is_tame(vars(after)):
                return after
            # To look at every weight after every step is slow, so that waits until it is needed.
            return self._steps(placement, name, state, count, math.inf, watchful=True)

        return placement.through(stored, train) if count > 0 else stored

    def _steps(
        self,
        placement: Placement,
        name: str,
        state: Any,
        count: int,
        seconds: float,
        *,
        watchful: bool,
    ) -> Any:
        deadline = time.perf_counter() + seconds
        run = copy(getattr(state, name))
        run.means = list(run.means)
        state = replace(state, **{name: run})
        # A slice ends by snapping each field to its control, so each step must do the same.
        snapping = {
            field: control
            for field, control in placement.lab.controls.items()
            if field in placement.lab.fields  # The box of a typed challenge is not in the state.
            if not (isinstance(control, Stored) and control.low == -control.high == -math.inf)
        }
        with np.errstate(all="ignore"):
            for _ in range(count):
                after, losses = self._one_step(state)
                moved = [f for f in snapping if getattr(after, f) is not getattr(state, f)]
                is_wild = (watchful or moved) and not _is_tame(vars(after))
                if is_wild or not sum(map(abs, losses)) < DIVERGED:
                    run.diverged = True
                    break
                for field in moved:
                    snapped = snapping[field].read(snapping[field].store(getattr(after, field)))
                    after = replace(after, **{field: snapped})
                state = after
                run.add(losses)
                if time.perf_counter() > deadline:
                    break
        return state

    def _one_step(self, state: Any) -> tuple[Any, tuple[float, ...]]:
        try:
            result = self.step(state)
        except OverflowError:
            return state, (math.inf,)
        try:
            after, loss = result
            losses = tuple(map(float, loss)) if self.start.curves else (float(loss),)
            if type(after) is type(state) and len(losses) == len(self.start.sums):
                return after, losses
        except (TypeError, ValueError):
            pass
        raise LessonError(
            f"{self.step.__name__} must return a state and its loss: `return replace(s, …), loss`. "
            "With `curves`, the loss is a tuple with a number for each."
        )


def _is_tame(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return not value.size or value.dtype.kind != "f" or bool(abs(value).max() < DIVERGED)
    if isinstance(value, Mapping | tuple | list):
        return all(map(_is_tame, value.values() if isinstance(value, Mapping) else value))
    return not isinstance(value, float) or abs(value) < DIVERGED
