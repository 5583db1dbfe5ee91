"""The request that follows a failed run, and asks why it failed."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ..grading.loading import prepared, sealed
from ..lesson import Lesson
from ..runner.clock import TimeUp
from ..runner.plain_python import become_plain_python
from ..runner.program import Program
from .finding import Finder
from .telling import told

if TYPE_CHECKING:
    from ..messages.runs import Causes, CausesRequest, FoundCause


def find_causes(lesson: Lesson, request: "CausesRequest") -> "Causes":
    exercise, suites = prepared(lesson, request["exercise"])
    become_plain_python()
    program = Program(request["code"])
    program.output.silence()
    program.keyboard.is_attended = False
    found: list[FoundCause] = []
    with sealed(lesson, exercise), suppress(TimeUp), program.running():
        finder = Finder(exercise, suites, program.code, request["earlier"])
        for cause in finder.causes(request["functions"], request["seconds"]):
            found.append(told(cause))
    return {"causes": found}
