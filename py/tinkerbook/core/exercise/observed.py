"""Capture what code does besides returning a value: its input, its output and its variables."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from ..markup import Html, join, tag
from ..results.compare import Difference, Tolerance, difference, objection
from ..results.notation import Path, Style
from ..results.values import Observation
from ..runner.errors import Refused
from ..runner.output import OUTPUT_LIMIT, Stream
from ..runner.program import Program
from ..whole_numbers import BUILTINS
from ..words import say
from .patching import patched

UNSET = type("Unset", (), {})()
"""The value of a variable that a script did not make."""

_MOST_LINES, _WIDEST = 24, 200


class _NoMoreInput(Refused, EOFError):
    """It is an EOFError, so that a program may read until its input ends."""


class Console(Stream):
    """Standard input and output for one case. Prompts are not compared, so any wording passes."""

    def __init__(self, typed: Sequence[str], program: Program | None) -> None:
        self._count, self._lines = len(typed), iter(typed)
        self._show: Callable[[str], object] = program.output.write if program else len
        self.printed = io.StringIO()

    def write(self, text: str) -> int:
        self.printed.write(text[: OUTPUT_LIMIT - self.printed.tell()])
        self._show(text)
        return len(text)

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        line = next((f"{line}\n" for line in self._lines), "")
        self._show(line)
        return line

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))

    def input(self, prompt: object = "") -> str:
        self._show(str(prompt))
        if line := self.readline():
            return line[:-1]
        raise _NoMoreInput(say("grading.no_more_input", count=self._count))


@contextmanager
def at_console(typed: Sequence[str], program: Program | None) -> Iterator[Console]:
    """Redirect input and output to a Console. Without `program`, it is for the author's code."""
    console = Console(typed, program)
    builtins = program.names["__builtins__"] if program else BUILTINS
    streams = {"stdin": console, "stdout": console}
    with patched(vars(sys), streams), patched(builtins, {"input": console.input}):
        yield console


@dataclass
class Raised(Observation):
    """The exception that a case expects. It goes by name, since a student's class is their own."""

    name: str

    @property
    def plain(self) -> Any:
        return self.name

    def accepts(self, error: Exception) -> bool:
        return self.name in (kind.__name__ for kind in type(error).__mro__)

    def differs(self, actual: Any, tolerance: Tolerance) -> Difference | None:
        if isinstance(actual, Raised) and actual.name == self.name:
            return None
        return objection(say("grading.should_raise", name=self.name))

    def html(self, style: Style, marked: Path | None) -> Html:
        return join(say("grading.raises", name=self.name))


@dataclass
class Observed(Observation):
    value: Any
    labels: Sequence[str]
    """What the value is called, or each of its items: a variable, or an expression."""
    printed: str | None

    def __post_init__(self) -> None:
        values = [self.value] if len(self.labels) == 1 else self.value if self.labels else []
        self.named = dict(zip(self.labels, values, strict=True))
        text = (self.printed or "").rstrip()
        self.lines = [line.rstrip() for line in text.split("\n")] if text else []

    @property
    def plain(self) -> Any:
        if self.printed is None:
            return self.value
        return self.printed if self.value is None else (self.value, self.printed)

    def differs(self, actual: Any, tolerance: Tolerance) -> Difference | None:
        if not isinstance(actual, Observed):
            return Difference("not_right")
        for label, wanted in self.named.items():
            if actual.named[label] is UNSET and wanted is not UNSET:
                return objection(say("grading.no_variable", name=label))
            if found := difference(actual.named[label], wanted, tolerance, (label,)):
                return replace(found, is_named=True)
        returns = not self.labels and self.value is not None
        found = difference(actual.value, self.value, tolerance) if returns else None
        return found or self._in_print(actual)

    def _in_print(self, actual: "Observed") -> Difference | None:
        if self.lines and not actual.lines:
            return objection(say("grading.printed_nothing"))
        for number, (got, wanted) in enumerate(zip_longest(actual.lines, self.lines), 1):
            if got != wanted:
                key = "extra" if wanted is None else "missing" if got is None else "wrong"
                slots = {"number": number, "actual": _quoted(got), "expected": _quoted(wanted)}
                found = objection(say(f"grading.line_{key}", **slots))
                return replace(found, path=(print, number))
        return None

    def html(self, style: Style, marked: Path | None) -> Html:
        first, *rest = marked or (None,)
        rows = [
            join(label, " = ", style.html(value, tuple(rest) if label == first else None))
            for label, value in self.named.items()
            if value is not UNSET
        ]
        if not self.labels and self.value is not None:
            rows.append(style.html(self.value, marked))
        rows += self._lines_around(rest[0] if first is print else 0)
        return join(*[piece for row in rows for piece in ("\n", row)][1:])

    def _lines_around(self, marked: int) -> list[Html]:
        start = max(0, marked - _MOST_LINES + 2)
        shown = enumerate(self.lines[start : start + _MOST_LINES], start + 1)
        rows = [tag("mark", t[:_WIDEST]) if n == marked else join(t[:_WIDEST]) for n, t in shown]
        more = [join("…")]
        return more * (start > 0) + rows + more * (len(self.lines) > start + _MOST_LINES)


def _quoted(line: str | None) -> str:
    """Quotes make its spaces visible. A backtick would end the code that it is shown as."""
    return repr((line or "")[:_WIDEST]).replace("`", "\\x60")
