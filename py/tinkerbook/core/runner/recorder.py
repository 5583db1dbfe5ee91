"""A record of each line that a student's code runs, with its variables."""

import inspect
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from dis import opname
from itertools import islice
from time import monotonic
from types import FrameType, ModuleType
from typing import TYPE_CHECKING, Any

from ..words import say
from .clock import end_run
from .errors import FILENAME
from .output import OUTPUT_LIMIT, Output
from .variables import CALLABLES, Extent, extent_of, kind_of, text_of

if TYPE_CHECKING:
    from ..messages.runs import Call, Step, Variable

STEP_LIMIT = 2_000
VARIABLE_LIMIT = 50
_MOST_CHARACTERS = 2_000_000
_INNER_CALLS = 4

LastExtents = dict[str, tuple[Extent | None, int]]
"""The last extent of each variable in a call, with the step since which it has had it."""


class Overlong(BaseException):
    """Ends a run that has gone on for longer than can be stepped through."""


@dataclass
class _Open:
    frame: FrameType
    seen: set[int] = field(default_factory=set)
    is_unwinding: bool = False
    extents: LastExtents = field(default_factory=dict)


@contextmanager
def tracing(
    hear: Callable[[FrameType, str, Any], None], skipped: Container[int] = ()
) -> Iterator[None]:
    """Pass on each event in the student's own code, but for definitions on `skipped` lines."""

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename != FILENAME:
            return None
        if code.co_firstlineno in skipped and code.co_name != "<module>":
            return None
        hear(frame, event, argument)
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)


def _is_awaiting(frame: FrameType) -> bool:
    """Python reports a coroutine's pause as a return."""
    code = frame.f_code
    is_coroutine = bool(code.co_flags & inspect.CO_COROUTINE)
    return is_coroutine and not opname[code.co_code[frame.f_lasti]].startswith("RETURN")


class Recorder:
    """Once it is full it ends the run, but not before `patience` seconds have passed."""

    def __init__(self, output: Output, patience: float = 0, skipped: Container[int] = ()) -> None:
        self.steps: list[Step] = []
        self.variables: dict[Variable, int] = {}
        self.is_full = False
        self.line_starts: list[int] = []
        """The steps at which a line is about to run."""
        self.last_return: int | None = None
        """The step at which the outermost function returned."""
        self.extents: list[tuple[str, LastExtents]] = []
        """For each call, with the name of its function."""
        self._output, self._skipped = output, skipped
        self._deadline = monotonic() + patience
        self._stack: list[_Open] = []
        self._characters = 0
        self._printed: list[str] = []
        self._print_room = OUTPUT_LIMIT
        self._raised: list[tuple[BaseException, int]] = []

    @contextmanager
    def recording(self) -> Iterator[None]:
        self._output.listener = self._print
        try:
            with tracing(self._hear, self._skipped):
                yield
        finally:
            self._output.listener = None

    def step_that_raised(self, error: BaseException | None) -> int | None:
        return next((step for each, step in self._raised if each is error), None)

    def finish(self, note: str, line: int | None = None) -> None:
        """Add a last step that says how the run ended."""
        blank: Step = {"line": 0, "note": "", "printed": "", "calls": []}
        last = self.steps[-1] if self.steps else blank
        if self.is_full:
            note, line = say("steps.limit", count=len(self.steps)), last["line"]
        elif line and line in self._skipped:  # The step stays on the line that called it.
            line = last["line"]
        if self.steps and not last["note"]:
            self._printed.insert(0, self.steps.pop()["printed"])
            calls = last["calls"]
        else:
            calls = [each | {"changed": []} for each in last["calls"]]
        printed = "".join(self._printed)
        self.steps.append({"line": line or 0, "note": note, "printed": printed, "calls": calls})

    def _print(self, text: str) -> None:
        if self._print_room > 0 and not self.is_full:
            self._printed.append(text[: self._print_room])
            self._print_room -= len(text)

    def _hear(self, frame: FrameType, event: str, argument: Any) -> None:
        self.is_full = len(self.steps) >= STEP_LIMIT or self._characters > _MOST_CHARACTERS
        if self.is_full:
            if event == "line" and monotonic() >= self._deadline:
                end_run(Overlong())
            return
        if event == "call":
            self._stack.append(_Open(frame))
            self.extents.append((frame.f_code.co_qualname, self._stack[-1].extents))
            return
        current, code = self._stack[-1], frame.f_code
        if event == "line":
            self.line_starts.append(len(self.steps))
            self._add(say("steps.next", line=frame.f_lineno))
        elif event == "exception":
            self._add_error(argument[1])
        elif not (current.is_unwinding or _is_awaiting(frame)):
            if code.co_flags & inspect.CO_OPTIMIZED:
                value = " ".join(text_of(argument).split()).replace("`", "\\x60")
                is_generator = code.co_flags & inspect.CO_GENERATOR
                key = "steps.yields" if is_generator else "steps.returns"
                if len(self._stack) == 1 and not is_generator:
                    self.last_return = len(self.steps)
                self._add(say(key, name=code.co_name, value=value))
            elif len(self._stack) == 1:
                self._add("")  # The program's last values, for `finish` to put its note on.
        current.is_unwinding = event == "exception" and argument[0] is not StopIteration
        if event == "return":
            self._stack.pop()

    def _add_error(self, error: BaseException) -> None:
        """Once, where it is raised. The ordinary end of a loop is not worth a step."""
        is_new = not self._raised or error is not self._raised[-1][0]
        if is_new and not isinstance(error, StopIteration | GeneratorExit):
            self._raised.append((error, len(self.steps)))
            line = self._stack[-1].frame.f_lineno
            self._add(say("steps.raises", line=line, name=type(error).__name__))

    def _add(self, note: str) -> None:
        stack = self._stack
        calls = [self._call(each) for each in stack[: -_INNER_CALLS - 1 : -1]]
        if (between := len(stack) - _INNER_CALLS - 1) > 0:
            title = say("steps.between", count=between)
            calls.append({"title": title, "variables": [], "changed": []})
        if between >= 0:
            calls.append(self._call(stack[0]))
        line, printed = stack[-1].frame.f_lineno or 0, "".join(self._printed)
        self._printed.clear()
        self._characters += len(note)
        self.steps.append({"line": line, "note": note, "printed": printed, "calls": calls})

    def _call(self, call: _Open) -> "Call":
        frame, code = call.frame, call.frame.f_code
        is_top = code.co_name == "<module>"
        # Inside a comprehension, the top level's own names are only the comprehension's.
        names = {**frame.f_globals, **frame.f_locals} if is_top else frame.f_locals
        hidden = (ModuleType, *CALLABLES) if is_top else ModuleType
        shown = (
            (name, value)
            for name, value in names.items()
            if not (name.startswith(("__", ".")) or issubclass(type(value), hidden))
        )
        # The newest matter most, where a page's cells have left many.
        newest = [*islice(reversed([*shown]), VARIABLE_LIMIT)]
        places = [self._place(*each) for each in newest][::-1]
        for name, value in newest if call is self._stack[-1] else ():
            extent = extent_of(value)
            if name not in call.extents or call.extents[name][0] != extent:
                call.extents[name] = extent, len(self.steps)
        changed = [place for place in places if place not in call.seen]
        call.seen = set(places)
        name = say("steps.top") if is_top else code.co_qualname.replace("<locals>.", "")
        title = say("steps.call", name=name, line=frame.f_lineno)
        return {"title": title, "variables": places, "changed": changed}

    def _place(self, name: str, value: Any) -> int:
        variable = name, kind_of(value), text_of(value)
        if variable not in self.variables:
            self.variables[variable] = len(self.variables)
            self._characters += sum(map(len, variable))
        return self.variables[variable]
