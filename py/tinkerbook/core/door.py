"""The core's one function: a JSON request in, a JSON reply out."""

import json
import random
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import words
from .boot import library
from .boot.bytecode import reuse_dataclass_methods
from .faults import describe_error
from .lesson import Lesson
from .messages import Json
from .view.parts import Formula

if TYPE_CHECKING:
    from .messages.worker import Failure, Unfinished

Message = Mapping[str, object]

# Each is `function(lesson, request) -> reply`, imported only by a worker that is asked for it.
# The page's types for an operation are generated from its function's annotations.
OPERATIONS = {
    "lab": "lab.operations:react",
    "show": "lab.operations:show_solution",
    "open_lab": "lab.operations:warm_up",
    "rehearse": "lab.operations:rehearse",
    "mark": "quiz:mark",
    "render": "render:render",
    "open_runner": "run:open_runner",
    "run": "run:run",
    "resume": "run:resume",
    "pause": "run:resume",
    "find_causes": "causes.operations:find_causes",
    "download": "run:download",
    "import_ahead": "runner.cells:import_ahead",
    "describe_exercise": "grading.authoring:describe",
    "check_exercise": "grading.authoring:check",
    "numpy_signatures": "runner.signatures:numpy_signatures",
    "check_lab": "lab.check:check_lab",
}

_lesson: Lesson | None = None


def function_for(operation: str) -> Callable[[Lesson, Any], Message]:
    module, name = OPERATIONS[operation].split(":")
    function: Callable[[Lesson, Any], Message] = getattr(
        import_module(f"{__package__}.{module}"), name
    )
    return function


def handle(lesson: Lesson, request: Json) -> Message:
    function = function_for(request["op"])
    try:
        return function(lesson, request)
    except (Exception, KeyboardInterrupt, SystemExit) as error:
        failure: Failure = {"error": describe_error(error, lesson.root)}
        return failure


def answer() -> None:
    """Answer the request that the worker has left in a file."""
    request = json.loads(Path("/request").read_bytes())
    library.watch_imports()
    try:
        reply = _dispatch(request)
    except library.Abandoned:
        reply = {}
    if library.gate.need:
        unfinished: Unfinished = {"needs": library.gate.need}
        reply, library.gate.need = unfinished, None
    Path("/reply").write_bytes(json.dumps(reply, allow_nan=False).encode())


def _dispatch(request: Any) -> Message:
    """The worker's own two requests need no lesson. The first of any other kind loads it."""
    global _lesson
    if request["op"] == "isolate":
        library.isolate(request)
        return {}
    if request["op"] == "supplied":
        library.supplied(request)
        return {}
    if _lesson is None:
        _lesson = Lesson.mounted()
        reuse_dataclass_methods(_lesson.root)
        words.use(_lesson.settings["words"])
        Formula.typeset = _lesson.settings["formulas"]
        random.seed()  # A snapshot would give every visit the same numbers.
        if generator := sys.modules.get("numpy.random"):
            generator.seed()
    return handle(_lesson, request)
