"""The Lab class, with which an author declares a lab's view, tasks, buttons and drags."""

import dataclasses
import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from ..faults import LessonError, no_such
from ..view.parts import Part
from .asking import Mistakes, Otherwise, judge_of
from .controls import Answer, Control, Shown, Slider
from .stored import Stored
from .tasks import Move, Set, Task

State = TypeVar("State")
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Button:
    label: str
    press: Callable[[Any], Any]
    play: float | None
    shown: Shown
    rewind: Callable[[Any], Any] | None = None
    """Where Play starts again from, once it has reached the end."""


class Lab(Generic[State]):
    """Make a lab, which is an interactive figure with controls and tasks.

    `state` is a frozen dataclass, each of whose fields is declared with a control such as `slider`.
    `view` is a function that takes a state and returns a list of parts, such as a `Plot` and a
    `Readout`. It must depend on the state alone.
    """

    def __init__(self, state: type[State], view: Callable[[State], Sequence[Part | None]]) -> None:
        self.state = state
        self.view = view
        self.controls = _controls_of(state)
        self.fields = list(self.controls)
        self.buttons: dict[str, Button] = {}
        self.drags: dict[str, Callable[[State, float, float], State]] = {}
        self.tasks: dict[str, Task] = {}

    def task(
        self,
        text: str,
        *,
        hint: str,
        solution: Sequence[Move],
        remember: Callable[[State], Hashable] | None = None,
    ) -> Callable[[Function], Function]:
        """Decorate a function of the state, to add a task that ticks once it returns true.

        The function's name is the task's id. `text` says what to do, and `hint` helps with it.
        `solution` lists the moves, such as `Set` and `Press`, that solve it from the lab's start.

        `remember` is a function of the state, for a task that is about several states. The task's
        function then takes `(state, seen)`, where `seen` is the set of all that `remember` has
        returned so far, apart from None.
        """
        return self._adder(
            self.tasks, lambda check: Task(check.__name__, text, hint, solution, check, remember)
        )

    def challenge(
        self,
        text: str,
        *,
        hint: str,
        solution: Sequence[Move],
        uses: Sequence[str],
        start: State | Mapping[str, Any] | None = None,
    ) -> Callable[[Function], Function]:
        """Decorate a function of the state, to add an optional task called a challenge.

        A challenge is judged only when the student commits to an answer. It begins at `start`,
        which is a whole state or a dict of the fields that differ, and only the controls named in
        `uses` work during it. `text`, `hint` and `solution` are as for `task`.
        """
        values = self._values(start)
        return self._adder(
            self.tasks,
            lambda check: Task(check.__name__, text, hint, solution, check, None, values, uses),
        )

    def ask(
        self,
        name: str,
        text: str,
        *,
        answer: float,
        hint: str,
        label: str = "",
        tolerance: float = 0.005,
        percent: bool = False,
        start: State | Mapping[str, Any] | None = None,
        mistakes: Mistakes | None = None,
        otherwise: Otherwise = "",
        solution: float | None = None,
        uses: Sequence[str] = (),
        field: str = "",
    ) -> None:
        """Add a challenge that the student answers by typing a number. `name` is its id.

        A number within `tolerance` of `answer` is right, and `percent` also accepts 62 for 0.62.
        `mistakes` maps wrong numbers to their messages. `otherwise` is the message for any other
        number, or a function from that number to a message. `solution` is what Show me types, if
        that should be rounder than the answer.

        `label` makes a new box to type in, which is saved under `field`, or else under `name`. With
        no label, `field` names an `answer` field of the state. `uses` lists other controls that
        work meanwhile, and `text`, `hint` and `start` are as for `challenge`.
        """
        box = field or name
        if label:
            self._add(self.controls, box, Answer(label, None, shown="challenge"))
        elif not isinstance(self.controls.get(box), Answer):
            raise LessonError(
                f'The challenge {name!r} has no box to type in. Give it one, as in label="It is".'
            )
        check = judge_of(answer, tolerance, percent, mistakes or {}, otherwise)
        moves = [Set(**{box: answer if solution is None else solution})]
        task = Task(name, text, hint, moves, check, None, self._values(start), [box, *uses], box)
        self._add(self.tasks, name, task)

    def button(
        self, label: str, *, play: float | None = None, shown: Shown = True
    ) -> Callable[[Function], Function]:
        """Decorate a function from a state to a new state, to add a button called `label`.

        `play` adds Play and Pause, which press the button every `play` seconds until it changes
        nothing. `shown=False` keeps the control off the page, and `shown="challenge"` shows it only
        during a challenge that uses it.
        """
        return self._adder(self.buttons, lambda press: Button(label, press, play, shown))

    def counter(
        self, name: str, label: str, *, counts: str, play: float | None = None, wrap: bool = False
    ) -> None:
        """Add a button called `label`, which moves the field named by `counts` up by one step.

        That field is a slider or a stored number. At its top the button stops, or starts again if
        you set `wrap`. `name` is what a `Press` calls the button, and `play` is as for `button`.
        """
        counted = self.controls.get(counts)
        slider = counted if isinstance(counted, Stored) else self._slider(counts)
        if isinstance(slider, Slider) and slider.log:
            raise LessonError(f"The slider {counts!r} is logarithmic. Step it with @lab.button.")
        first = slider.low if math.isfinite(slider.low) else slider.start

        def press(state: Any) -> Any:
            value = getattr(state, counts)
            wraps = wrap and value == slider.high
            return replace(state, **{counts: first if wraps else value + slider.step})

        def rewind(state: Any) -> Any:
            return replace(state, **{counts: first})

        self._add(self.buttons, name, Button(label, press, play, True, rewind))

    def drag(self, move: Function) -> Function:
        """Decorate a function that says what dragging a `Handle` does.

        `move` takes `(state, x, y)`, and returns the state once the handle is at (x, y). Give the
        function's name to the handle as `moves`.
        """
        return self._adder(self.drags, lambda function: function)(move)

    def drag_sliders(self, name: str, *, x: str | None = None, y: str | None = None) -> None:
        """Let a `Handle` set sliders. Give `name` to the handle as `moves`.

        `x` and `y` name the sliders that take the handle's x and y. Leave one out to follow a
        single axis.
        """
        axes = {field: axis for axis, field in enumerate((x, y)) if field}
        if not axes:
            raise LessonError(f'The drag {name!r} moves nothing. Name a slider, as in x="size".')
        for field in axes:
            self._slider(field)

        def move(state: Any, *to: float) -> Any:
            return replace(state, **{field: to[axis] for field, axis in axes.items()})

        self._add(self.drags, name, move)

    @property
    def actions(self) -> list[str]:
        """The names of all that a student can change or press."""
        return [*self.controls, *self.buttons, *self.drags]

    def _values(self, start: Any) -> Mapping[str, Any]:
        if isinstance(start, self.state):
            return {name: getattr(start, name) for name in self.fields}
        return start or {}

    def _adder(
        self, table: dict[str, Any], make: Callable[[Callable[..., Any]], Any]
    ) -> Callable[[Function], Function]:
        def add(function: Function) -> Function:
            self._add(table, function.__name__, make(function))
            return function

        return add

    def _add(self, table: dict[str, Any], name: str, entry: object) -> None:
        if name in (self.tasks if table is self.tasks else self.actions):
            raise LessonError(f"This lab already uses the name {name!r}. Choose another.")
        table[name] = entry

    def _slider(self, field: str) -> Slider:
        sliders = {name: each for name, each in self.controls.items() if isinstance(each, Slider)}
        if field not in sliders:
            raise no_such("slider", field, sliders)
        return sliders[field]


def _controls_of(state: type) -> dict[str, Control]:
    if not dataclasses.is_dataclass(state):
        raise LessonError(f"{state.__name__} is not a dataclass. Add @dataclass(frozen=True).")
    for field in dataclasses.fields(state):
        if "control" not in field.metadata:
            raise LessonError(
                f"The field {field.name!r} has no control. Declare it with slider(), choice() or "
                "another control, or with stored() if it needs none."
            )
    return {field.name: field.metadata["control"] for field in dataclasses.fields(state)}
