"""Explain an error to a student: a traceback of their own code, and advice in plain words."""

import linecache
import re
from contextlib import suppress
from dataclasses import dataclass
from types import TracebackType

from ..words import say
from . import additions
from .advice.choice import about_message, advice_on
from .advice.phrases import tell, together
from .advice.scene import Scene

FILENAME = "<your code>"
EARLIER_CELL = "<cell {}>"
_MOST_FRAMES = 12


class Refused(Exception):
    """Code asked for something that the page can't do. The message is for the student."""


@dataclass(frozen=True)
class Diagnosis:
    error: BaseException
    traceback: str
    last_line: str
    line: int | None

    @property
    def sentence(self) -> str:
        """It takes a look at the code and its values, so it is made only when it is wanted."""
        error, last_line, advice = self.error, self.last_line, None
        if isinstance(error, Refused):
            return last_line
        # Values can be odd in any way, and then the message alone must do.
        with suppress(Exception):
            if not isinstance(error, SyntaxError | MemoryError | RecursionError):
                advice = additions.current.advice_on(error, last_line)
                advice = advice or advice_on(error, last_line, scene_of(error))
        is_outside = not (_own_entries(error) or isinstance(error, SyntaxError | MemoryError))
        return together(advice or about_message(error, last_line), tell("outside") * is_outside)


def diagnose(error: BaseException) -> Diagnosis:
    entries = _own_entries(error)
    codes = [(each.tb_frame.f_code, each.tb_lineno) for each in entries]
    places = [(code.co_filename, line, f", in {code.co_name}") for code, line in codes]
    caret = ""
    if isinstance(error, SyntaxError) and error.filename == FILENAME and error.lineno:
        places.append((FILENAME, error.lineno, ""))
        text = linecache.getline(FILENAME, error.lineno)
        indent = len(text) - len(text.lstrip())
        caret = " " * (4 + min(200, max(0, (error.offset or 1) - 1 - indent))) + "^\n"
    line = next((line for file, line, _ in reversed(places) if file == FILENAME), None)
    if isinstance(error, Refused):
        return Diagnosis(error, "", str(error), line)
    last_line = _last_line(error)
    heading = "Traceback (most recent call last):\n" if entries else ""
    return Diagnosis(error, f"{heading}{_stack(places)}{caret}{last_line}", last_line, line)


def scene_of(error: BaseException) -> Scene:
    if not (entries := _own_entries(error)):
        return Scene(FILENAME)
    ended = entries[0].tb_frame.f_code.co_name == "<module>"
    return Scene(entries[-1].tb_frame.f_code.co_filename, entries[-1], ended=ended)


def _own_entries(error: BaseException) -> list[TracebackType]:
    entries, entry = [], error.__traceback__
    while entry:
        if _is_own(entry.tb_frame.f_code.co_filename):
            entries.append(entry)
        entry = entry.tb_next
    return entries


def _is_own(file: str) -> bool:
    return file == FILENAME or bool(re.fullmatch(EARLIER_CELL.format(r"\d+"), file))


def _stack(places: list[tuple[str, int, str]]) -> str:
    entries = [
        f'  File "{file}", line {line}{where}\n    {linecache.getline(file, line).strip()[:200]}\n'
        for file, line, where in places
    ]
    if len(entries) > _MOST_FRAMES:
        entries[3:-2] = [f"  [{say('runner.more_frames', count=len(entries) - 5)}]\n"]
    return "".join(entries)


def _last_line(error: BaseException) -> str:
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:  # The student's own exception class can be broken too.
        message = ""
    if isinstance(error, ModuleNotFoundError) and error.name:
        message = f"No module named {error.name!r}"  # Pyodide's own wording is about wheels.
    name = type(error).__name__.lstrip("_")
    return f"{name}: {message[:1000]}" if message else name


def warm_up() -> None:
    """Compile the patterns once, before the heap is copied."""
    about_message(None, "")
    advice_on(TypeError(), "TypeError", Scene(""))
