"""Explain an error to a student: a traceback of their own code, and one plain sentence."""

import linecache
import re
import sys
import traceback
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from ..words import say
from . import additions

FILENAME = "<your code>"
EARLIER_CELL = "<cell {}>"
_MOST_FRAMES = 12

# The first pattern found in "Type: message" picks the sentence; its named groups fill the slots.
_SENTENCES = {
    "memory": r"^\w*MemoryError|array is too big|Maximum allowed|^Overflow.*cannot fit",
    "plot": r"^LessonError: (?P<text>.*)",
    "recursion": r"^RecursionError",
    "exit": r"^SystemExit",
    "tabs": r"^TabError",
    "needs_indent": r"expected an indented block",
    "indent": r"^IndentationError",
    "unclosed": r"^SyntaxError: '(?P<bracket>.)' was never closed",
    "unmatched": r"^SyntaxError: (unmatched|closing parenthesis)",
    "colon": r"^SyntaxError: expected ':'",
    "string": r"^SyntaxError: unterminated",
    "equals": r"^SyntaxError.*'=='",
    "return_outside": r"^SyntaxError: 'return' outside",
    "syntax": r"^SyntaxError",
    "unassigned": r"^UnboundLocalError.*'(?P<name>\w+)'",
    "none": r"'NoneType'|NoneType and|: NoneType",
    "broadcast": r"broadcast together with shapes (?P<first>\(.*?\)) (?P<second>\(.*?\))",
    "assign_shape": r"could not broadcast|non-broadcastable|shape mismatch",
    "product": r"matmul: Input operand|shapes .* not aligned",
    "truth": r"truth value of an (empty )?array",
    "axis": r"axis (?P<axis>-?\d+) is out of bounds for array of dimension (?P<count>\d+)",
    "in_place": r"Cannot cast ufunc .* output from",
    "ragged": r"inhomogeneous|setting an array element with a sequence",
    "not_scalar": r"only (0-dimensional|length-1|size-1|integer scalar) arrays can be converted",
    "reshape": r"cannot reshape array",
    "too_many_indices": r"too many indices|invalid index to scalar|object is not subscriptable",
    "float_index": r"indices must be (of )?integer|are valid indices|as an integer",
    "index": r"^IndexError",
    "key": r"^KeyError",
    "power": r"for \^|'bitwise_xor'",
    "list_arithmetic": r"multiply sequence|operand.*'list'|concatenate list|'list' object has no",
    "method": r"operand.*'(builtin_function_or_method|method|function)'",
    "not_callable": r"object is not callable",
    "unpack": r"values to unpack|cannot unpack",
    "arguments": r"required positional argument|positional arguments? but|unexpected keyword",
    "zero": r"^ZeroDivisionError",
    "assertion": r"^AssertionError",
    "singular": r"Singular matrix",
}
_TERMINAL = r"^OSError: .Errno (29|59)|UnsupportedOperation: fileno|'/dev/tty'"
_NARROW = r"^Overflow.*(C (long|ssize_t)|to long)|lam value too|invalid dims|for int32|'intp'|64bit"
# Lines copied from a notebook, a terminal or Python's own prompt.
_COPIED = {
    "install": r"[!%]?\s*(pip3?|conda) install\b",
    "notebook": r"[!%]+[a-z]",
    "prompt": r">>>|In \[\d*\]:",
    "fence": r"```",
}
_INSTEAD = {
    "plots": ("matplotlib", "seaborn", "plotly", "pylab"),
    "windows": ("turtle", "turtledemo", "tkinter", "idlelib", "pygame", "PyQt5", "PyQt6", "wx"),
    "models": ("sklearn", "torch", "tensorflow", "keras", "jax", "xgboost"),
    "maths": ("scipy", "sympy", "statsmodels"),
    "tables": ("pandas", "polars"),
}


class Refused(Exception):
    """Code asked for something that the page can't do. The message is for the student."""


@dataclass(frozen=True)
class Diagnosis:
    sentence: str
    traceback: str
    last_line: str
    line: int | None


def diagnose(error: BaseException) -> Diagnosis:
    frames = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _is_own(frame.f_code.co_filename)
    ]
    places = [
        (each.f_code.co_filename, line, f", in {each.f_code.co_name}") for each, line in frames
    ]
    caret = ""
    if isinstance(error, SyntaxError) and error.filename == FILENAME and error.lineno:
        places.append((FILENAME, error.lineno, ""))
        text = linecache.getline(FILENAME, error.lineno)
        indent = len(text) - len(text.lstrip())
        caret = " " * (4 + min(200, max(0, (error.offset or 1) - 1 - indent))) + "^\n"
    line = next((line for file, line, _ in reversed(places) if file == FILENAME), None)
    if isinstance(error, Refused):
        return Diagnosis(str(error), "", str(error), line)
    last_line = _last_line(error)
    known = {**frames[-1][0].f_builtins, **frames[-1][0].f_globals} if frames else {}
    known |= dict.fromkeys(frames[-1][0].f_code.co_varnames if frames else ())
    sentence = (
        additions.current.advice_on(error, last_line)
        or _about_name(error, known)
        or _about_copying(error)
        or _about_message(last_line)
    )
    heading = "Traceback (most recent call last):\n" if frames else ""
    return Diagnosis(sentence, f"{heading}{_stack(places)}{caret}{last_line}", last_line, line)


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


def closest(name: str, known: Any) -> str | None:
    by_lower_case = {str(each).lower(): str(each) for each in known if str(each)[:1] != "_"}
    close = get_close_matches(name.lower(), by_lower_case, 1, 0.7)
    return by_lower_case[close[0]] if close else None


def _about_name(error: BaseException, known: dict[str, Any]) -> str | None:
    name = getattr(error, "name", None)
    if not isinstance(name, str) or isinstance(error, UnboundLocalError):
        return None
    if isinstance(error, ModuleNotFoundError):
        return _about_module(name)
    if isinstance(error, NameError):
        if name in ("np", "numpy", "math", "random"):
            statement = "import numpy as np" if name == "np" else f"import {name}"
            return say("runner.error_not_imported", name=name, statement=statement)
        close = closest(name, known)
        return say(f"runner.error_name{'_close' if close else ''}", name=name, close=close)
    if isinstance(error, AttributeError) and not isinstance(error.obj, list | None):
        close = closest(name, dir(error.obj))
        return say(f"runner.error_attribute{'_close' if close else ''}", name=name, close=close)
    return None


def _about_copying(error: BaseException) -> str | None:
    if isinstance(error, SyntaxError):
        for key, pattern in _COPIED.items():
            if re.match(pattern, (error.text or "").lstrip()):
                return say(f"runner.error_copied_{key}")
    return None


def _about_module(name: str) -> str:
    package = name.split(".")[0]
    for kind, packages in _INSTEAD.items():
        if package in packages:
            return say(f"runner.error_module_{kind}", name=package)
    if name in sys.stdlib_module_names:
        return say("runner.error_module_left_out", name=name)
    close = closest(name, ["numpy"]) or closest(name, sys.stdlib_module_names)
    if close and close != package:
        return say("runner.error_module_close", name=name, close=close)
    return say("runner.error_module", name=name)


def _about_message(last_line: str) -> str:
    for key, pattern in [("narrow", _NARROW), ("terminal", _TERMINAL)]:
        if re.search(pattern, last_line):
            return say(f"python.error_{key}")
    for key, pattern in _SENTENCES.items():
        if match := re.search(pattern, last_line):
            return say(f"runner.error_{key}", **match.groupdict())
    return say("runner.error_other", error=last_line.split(":")[0])


def warm_up() -> None:
    """Compile the patterns once, before the heap is copied."""
    _about_message("")
