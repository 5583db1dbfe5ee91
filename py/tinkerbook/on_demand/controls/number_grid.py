"""A small matrix that the student edits: they pick a cell, and one slider sets it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ...core.faults import LessonError
from ...core.lab.controls import Control, Shown, Slider
from ...core.lab.fields import field_of
from ...core.markup import join, tag
from ...core.messages import Json
from ...core.numbers import show
from ...core.seeded import Floats, Seeded
from ...core.words import say

if TYPE_CHECKING:
    from ...core.messages.labs import Display, Event

LARGEST = 5


def number_grid(
    label: str, low: float, high: float, *, start: ArrayLike, step: float = 1, shown: Shown = True
) -> Any:
    """Declare a field that holds a 2-D array of floats, which is edited in a grid called `label`.

    The array begins as `start`, and keeps that shape. The student picks a cell, and sets it to a
    number from `low` to `high`, in steps of `step`. `shown=False` keeps the control off the page,
    and `shown="challenge"` shows it only during a challenge that uses it.
    """
    first = np.asarray(start, float)
    if first.ndim != 2 or not first.size or max(first.shape) > LARGEST:
        raise LessonError(
            f"The grid {label!r} has up to {LARGEST} rows and columns. Start it with such rows."
        )
    # Each slider refuses a start that it cannot stop at.
    cell, *_ = (Slider(label, value, low, high, step) for value in first.ravel().tolist())
    return field_of(NumberGrid(label, first, cell, shown=shown))


@dataclass
class NumberGrid(Control):
    """It is stored as its cells, row after row, and the place of the one that is picked."""

    kind = "grid"
    cell: Slider

    def read(self, stored: Any) -> Floats:
        if isinstance(stored, dict):
            cells = stored.get("cells")
        elif isinstance(stored, np.ndarray):
            cells = stored.ravel().tolist()
        elif isinstance(stored, list | tuple) and all(isinstance(r, list | tuple) for r in stored):
            cells = [value for row in stored for value in row]
        else:
            cells = None
        if not isinstance(cells, list) or len(cells) != self.start.size:
            raise self.refuse()
        return np.array([self.cell.read(value) for value in cells], float).reshape(self.start.shape)

    def store(self, value: ArrayLike) -> Json:
        if np.shape(value) != self.start.shape:
            raise LessonError(f"The grid {self.label!r} must keep the shape {self.start.shape}.")
        return {"cells": [self.cell.store(each) for each in np.ravel(value).tolist()], "at": 0}

    def repaired(self, stored: Any) -> Json:
        repaired = self.store(self.read(stored))
        at = stored.get("at") if isinstance(stored, dict) else 0
        return repaired | {"at": int(at or 0) if at in range(self.start.size) else 0}

    def after(self, stored: Json, event: "Event") -> Json:
        if event["type"] == "choose":
            return self.repaired(stored | {"at": int(event["key"])})
        cells, at = list(stored["cells"]), stored["at"]
        cells[at] = self.cell.after(cells[at], event)
        return stored | {"cells": cells}

    def display(self, stored: Json) -> "Display":
        reach = max(abs(self.cell.low), abs(self.cell.high)) or 1
        buttons = [
            tag(
                "button",
                show(value),
                type="button",
                class_="below" if value < 0 else None,
                style=f"--strength:{abs(value) / reach:.2f}",
                aria_label=f"{self._place(key)}: {show(value)}",
                aria_pressed=str(key == stored["at"]).lower(),
                data_choose=key,
            )
            for key, value in enumerate(stored["cells"])
        ]
        place = tag("span", self._place(stored["at"]), class_="unseen")
        return self.cell.display(stored["cells"][stored["at"]]) | {"html": join(*buttons, place)}

    def _place(self, key: int) -> str:
        row, column = divmod(key, self.start.shape[1])
        return say("figures.cell", row=row, column=column)

    def describe(self) -> Json:
        return self.cell.describe() | {"columns": self.start.shape[1]}

    def sweep(self) -> list[Json]:
        ends = [np.full(self.start.shape, end) for end in (self.cell.low, 0, self.cell.high)]
        return list(map(self.store, [*ends[:2], self.start, ends[2]]))

    def sample(self, random: Seeded) -> Json:
        return self.store(random.uniform(self.cell.low, self.cell.high, self.start.shape))

    def some_event(self, name: str, stored: Json, random: Seeded) -> "Event":
        if random.integer(0, 2):
            return {"type": "choose", "name": name, "key": str(random.integer(0, self.start.size))}
        return self.cell.some_event(name, None, random)

    def events_to(self, name: str, stored: Json, wanted: Any) -> "list[Event]":
        goal = self.store(self.read(wanted))["cells"]
        events: list[Event] = []
        for key, (now, value) in enumerate(zip(stored["cells"], goal, strict=True)):
            if now != value:
                events.append({"type": "choose", "name": name, "key": str(key)})
                events += self.cell.events_to(name, now, value)
        return events

    def caption(self, stored: Json, event: "Event") -> str:
        place = self._place(stored["at"])
        if event["type"] == "choose":
            return say("drawing.step_cell", place=place)
        return say("lab.step_set", label=place, value=show(stored["cells"][stored["at"]]))
