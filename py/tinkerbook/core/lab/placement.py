"""A lab as one block of a page places it: its view, its controls and its start."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..faults import LessonError, no_such
from ..lesson import Lesson
from ..messages import Json
from ..numbers import Unreadable
from ..view.parts import Part
from .controls import Answer, Control, Shown
from .lab import Lab
from .tasks import Task

if TYPE_CHECKING:
    from ..messages.labs import Event


class Driver(Control):
    """A control whose events change other fields too, as training changes weights."""

    def drive(self, placement: "Placement", stored: Json, event: "Event") -> Json:
        """The whole state, once the student has acted."""
        raise NotImplementedError

    def passes(self, placement: "Placement", stored: Json, event: "Event") -> list[Json]:
        """Some of the states that a student sees while a solution's event takes its course."""
        raise NotImplementedError

    def follow(self, placement: "Placement", name: str, before: Json, after: Json) -> Json:
        """The whole state, once any change to it has had its effect on this field."""
        raise NotImplementedError


@dataclass
class Placement:
    """Its states are in stored form, as the page holds them."""

    lab: Lab[Any]
    view: Callable[[Any], Sequence[Part | None]]
    offered: Sequence[str]
    start: Json
    tasks: dict[str, Task]

    @classmethod
    def of(cls, lesson: Lesson, block_id: str) -> "Placement":
        block, names = lesson.settings["labs"][block_id], lesson.names
        lab = names.get(block["lab"])
        if not isinstance(lab, Lab):
            labs = [name for name, value in names.items() if isinstance(value, Lab)]
            raise no_such("Lab in lab.py", block["lab"], labs)
        view = names.get(block["view"]) if block["view"] else lab.view
        if not callable(view):
            raise no_such("function in lab.py", block["view"], [n for n in names if "view" in n])
        offered = lab.actions if block["controls"] is None else block["controls"]
        if block["tasks"]:
            boxes = [task.box for task in lab.tasks.values() if task.box]
            offered = list(dict.fromkeys([*offered, *boxes]))
        for name in offered:
            if name not in lab.actions:
                raise no_such("control", name, lab.actions)
        defaults = {name: control.store(control.start) for name, control in lab.controls.items()}
        placement = cls(lab, view, offered, defaults, lab.tasks if block["tasks"] else {})
        placement.start = placement.changed(defaults, block["start"])
        return placement

    def control(self, name: str) -> Control:
        if name not in self.lab.controls:
            raise no_such("field", name, self.lab.controls)
        return self.lab.controls[name]

    def changed(self, stored: Json, values: Mapping[str, Any]) -> Json:
        """`stored`, with the values that an author wrote."""
        changed = dict(stored)
        for name, value in values.items():
            control = self.control(name)
            try:
                is_text = isinstance(control, Answer)
                changed[name] = control.store(value if is_text else control.read(value))
            except Unreadable:
                raise LessonError(
                    f"The field {name!r} cannot be {value!r}. Use a value that its control allows."
                ) from None
        return self.followed(stored, changed) | {name: changed[name] for name in values}

    def followed(self, before: Json, after: Json) -> Json:
        for name, control in self.lab.controls.items():
            if isinstance(control, Driver):
                after = control.follow(self, name, before, after)
        return after

    def repaired(self, stored: object) -> Json:
        """A saved state, less whatever today's lesson no longer allows."""
        repaired = dict(self.start)
        for name, value in stored.items() if isinstance(stored, dict) else ():
            with suppress(KeyError, Unreadable):
                repaired[name] = self.lab.controls[name].repaired(value)
        return repaired

    def read(self, stored: Json) -> Any:
        """The state as the lesson sees it."""
        controls = self.lab.controls
        return self.lab.state(
            **{name: controls[name].read(stored[name]) for name in self.lab.fields}
        )

    def through(self, stored: Json, function: Callable[..., Any], *arguments: float) -> Json:
        """Apply a button or a drag. What it changes is snapped to its control's range and step."""
        before = self.read(stored)
        after = function(before, *arguments)
        if not isinstance(after, self.lab.state):
            raise LessonError(f"{function.__name__} must return a state: use dataclasses.replace.")
        return stored | {
            name: self.lab.controls[name].store(getattr(after, name))
            for name in self.lab.fields
            if getattr(after, name) is not getattr(before, name)
        }

    def shown(self, name: str) -> Shown:
        """Whether a field or button has an input on this part of the page."""
        declared = self.lab.controls.get(name) or self.lab.buttons.get(name)
        if not declared or name not in self.offered:
            return False
        return declared.shown if self.tasks or declared.shown is True else False
