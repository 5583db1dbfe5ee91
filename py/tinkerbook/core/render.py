"""What the build asks for, so that a page is whole before Python arrives."""

import math
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from .boot.bytecode import bytecode_of
from .faults import LessonError, describe_error
from .lab.operations import judged
from .lab.placement import Placement
from .lab.session import Session
from .lab.solutions import replay
from .lesson import Lesson
from .numbers import NanOnShow, show
from .seeded import Seeded
from .view.plot.plot import plots_in

if TYPE_CHECKING:
    from .messages.rendering import Draw, Drawer, LabDescription, Outcome, Rendering, RenderRequest

T = TypeVar("T")


def render(lesson: Lesson, request: "RenderRequest") -> "Rendering":
    """Each value, number and lab succeeds or fails alone, so that all faults show."""
    _ = lesson.names  # If lab.py does not load, that is the one fault worth reporting.

    def outcome(compute: Callable[[str], T], key: str) -> "Outcome[T]":
        try:
            return {"value": compute(key), "error": None}
        except Exception as error:
            return {"value": None, "error": describe_error(error, lesson.root)}

    def each(keys: Iterable[str], compute: Callable[[str], T]) -> "dict[str, Outcome[T]]":
        return {key: outcome(compute, key) for key in keys}

    return {
        "values": each(request["values"], lambda source: _value(lesson.evaluate(source))),
        "numbers": each(request["numbers"], lambda source: _number(lesson.evaluate(source))),
        "draws": each(request["draws"], lambda name: _draws(lesson, request["draws"][name])),
        "labs": each(lesson.settings["labs"], partial(_describe_lab, lesson)),
        "bytecode": bytecode_of(lesson.root),
    }


def _value(value: Any) -> str:
    with warnings.catch_warnings():
        warnings.simplefilter("error", NanOnShow)
        return show(value)


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise LessonError(f"An answer cannot be {value}. Give a number that a student can type.")
    return float(value)


def _draws(lesson: Lesson, drawer: "Drawer") -> "list[Draw]":
    name = drawer["function"]
    function = lesson.names.get(name)
    if not callable(function):
        raise LessonError(f"{lesson.main}.py has no function called {name!r}. Add one.")

    def draw(seed: int) -> "Draw":
        is_given = seed == 0 and hasattr(function, "first_draw")
        names = vars(function)["first_draw"] if is_given else function(Seeded(seed))
        if not isinstance(names, dict):
            raise LessonError(
                f"{name}() gave {type(names).__name__}. Return the question's names in a dict, "
                'such as {"x": rng.integer(1, 9)}.'
            )

        def computed(source: str, read: Callable[[Any], T]) -> T:
            try:
                return read(lesson.evaluate(source, names))
            except Exception as error:
                cause = describe_error(error, lesson.root)["message"]
                message = f"{cause} (in {{{{ {source} }}}}, with the draw {names})"
                raise LessonError(message).with_traceback(error.__traceback__) from None

        return {
            "values": {source: computed(source, _value) for source in drawer["values"]},
            "numbers": {source: computed(source, _number) for source in drawer["numbers"]},
        }

    draws = [draw(seed) for seed in range(drawer["seeds"])]
    if any(draw(seed) != draws[seed] for seed in range(3)):
        raise LessonError(
            f"{name}() gave two results for one seed. Take every random number from "
            "the Seeded that it is given."
        )
    return draws


def _describe_lab(lesson: Lesson, block: str) -> "LabDescription":
    placement = Placement.of(lesson, block)
    lab = placement.lab
    offered = [name for name in placement.offered if placement.shown(name)]
    plots = plots_in(placement.view(placement.read(placement.start)))
    return {
        "first": judged(Session(placement)),
        "picture": plots[0].picture() if plots else None,
        "controls": [
            {
                "name": name,
                "kind": control.kind,
                "label": control.label,
                "shown": control.shown,
                "details": control.describe(),
            }
            for name in offered
            if (control := lab.controls.get(name))
        ],
        "buttons": [
            {"name": name, "label": button.label, "play": button.play, "shown": button.shown}
            for name in offered
            if (button := lab.buttons.get(name))
        ],
        "tasks": [
            {
                "id": task.id,
                "text": task.text,
                "hint": task.hint,
                "challenge": task.is_challenge,
                "uses": list(task.uses),
                "events": list(replay(Session(placement), task)),
            }
            for task in placement.tasks.values()
        ],
    }
