"""What the build asks for, so that a page is whole before Python arrives."""

import base64
import marshal
import math
import sys
import warnings
from collections.abc import Callable
from functools import partial
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from typing import Any

from .faults import LessonError, describe_error
from .lab.operations import react
from .lab.placement import Placement
from .lab.session import Session
from .lab.solutions import replay
from .lesson import Lesson
from .numbers import NanOnShow, show
from .plot.plot import plots_in

Json = dict[str, Any]

# The header of a .pyc file that Python uses without looking at its source.
_NEVER_STALE = b"\x01" + bytes(11)


def render(lesson: Lesson, request: Json) -> Json:
    """Each value, number and lab comes back as `ok` or as `error`, so that all faults show."""
    _ = lesson.names  # If lab.py does not load, that is the one fault worth reporting.

    def each(keys: Any, compute: Callable[[str], Any]) -> Json:
        results: Json = {}
        for key in keys:
            try:
                results[key] = {"ok": compute(key)}
            except Exception as error:
                results[key] = {"error": describe_error(error, lesson.root)}
        return results

    return {
        "values": each(request["values"], lambda source: _value(lesson.evaluate(source))),
        "numbers": each(request["numbers"], lambda source: _number(lesson.evaluate(source))),
        "labs": each(lesson.settings["labs"], partial(_describe_lab, lesson)),
        "bytecode": _bytecode(lesson),
    }


def _bytecode(lesson: Lesson) -> dict[str, str]:
    """The lesson's modules, compiled, by the path where Python will look for each."""
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    compiled = {}
    for file in sorted(file for file in files if file.startswith(f"{lesson.root}/")):
        code = compile(Path(file).read_bytes(), file, "exec", dont_inherit=True)
        content = MAGIC_NUMBER + _NEVER_STALE + marshal.dumps(code)
        compiled[cache_from_source(file)] = base64.b64encode(content).decode()
    return compiled


def _value(value: Any) -> str:
    with warnings.catch_warnings():
        warnings.simplefilter("error", NanOnShow)
        return show(value)


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise LessonError(f"An answer cannot be {value}. Give a number that a student can type.")
    return float(value)


def _describe_lab(lesson: Lesson, block: str) -> Json:
    placement = Placement.of(lesson, block)
    lab = placement.lab
    offered = [name for name in placement.offered if placement.shown(name)]
    plots = plots_in(placement.view(placement.read(placement.start)))
    return {
        "first": react(lesson, {"lab": block}),
        "picture": plots[0].picture() if plots else None,
        "controls": [
            {"name": name, "kind": control.kind, "label": control.label, "shown": control.shown}
            | control.describe()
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
