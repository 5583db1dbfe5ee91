"""Errors in a lesson's own code, and how they are described to its author."""

import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .messages.common import Place, Problem


class LessonError(Exception):
    """The lesson's Python uses the engine wrongly. The message gives the cause and the remedy."""


def no_such(kind: str, name: object, known: Iterable[str]) -> LessonError:
    options = ", ".join(known)
    remedy = f"Use one of: {options}." if options else "There are none yet: define one."
    return LessonError(f"There is no {kind} called {name!r}. {remedy}")


def describe_error(error: BaseException, root: Path) -> "Problem":
    """The error's message, with the frames that are in the course's own files."""
    frames = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 1, "<module>"))
        message = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, NameError | AttributeError):  # Python adds "Did you mean" as it prints.
        message = "".join(
            traceback.TracebackException.from_exception(error).format_exception_only()
        ).strip()
    elif isinstance(error, LessonError):
        message = str(error)
    elif isinstance(error, KeyboardInterrupt):
        message = "This code did not finish in time. Look for an endless loop."
    own: list[Place] = [
        {"file": Path(file).relative_to(root).as_posix(), "line": line, "function": function}
        for file, line, function in frames
        if Path(file).is_relative_to(root)
    ]
    return {"message": message, "frames": own[-8:]}


def authors_line() -> int:
    """The line of the lesson's own code that is running."""
    outside = (
        line
        for frame, line in traceback.walk_stack(sys._getframe())
        if not frame.f_globals["__name__"].startswith("tinkerbook.")
    )
    return next(outside, 1)
