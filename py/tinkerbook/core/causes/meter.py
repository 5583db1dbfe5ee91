"""Runs code with an allowance of lines, so that an edit which loops for ever costs little."""

import sys
from collections.abc import Callable, Container
from time import monotonic
from types import FrameType
from typing import Any

from ..results.values import settled

_CLOCKED_EVERY = 8
"""A list that doubles on each pass of a loop fills memory long before the lines run out."""


class Exhausted(BaseException):
    """No Exception, so that the student's `except Exception` can't hide it."""


class Meter:
    def __init__(self, files: Container[str], lines: int, seconds: float, *, notes: bool) -> None:
        """With `notes`, it also records which lines ran and what the variables last held."""
        self._files, self._notes = files, notes
        self._left, self._deadline = lines, monotonic() + seconds
        self._allowance, self._ticks = lines, 0
        self.lines: set[int] = set()
        self.values: dict[str, dict[str, Any]] = {}
        """By the name of the outermost function."""

    @property
    def used(self) -> int:
        return self._allowance - self._left

    def around(self, code: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            tracer = sys.gettrace()
            sys.settrace(self._enter)
            try:
                return settled(code(*arguments))  # A generator runs only as it is read.
            finally:
                sys.settrace(tracer)

        return call

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename not in self._files:
            return self._clock
        return self._note if self._notes else self._count

    def _clock(self, frame: FrameType, event: str, argument: Any) -> Any:
        """A library's lines are not counted, but a wrong argument can make it loop for ever too."""
        self._ticks += 1
        if self._ticks % 256 == 0 and monotonic() > self._deadline:
            raise Exhausted
        return self._clock

    def _count(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._left = left = self._left - 1
        if left < 0 or (left % _CLOCKED_EVERY == 0 and monotonic() > self._deadline):
            raise Exhausted
        return self._count

    def _note(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_lineno not in self.lines or event == "return":
            self.lines.add(frame.f_lineno)
            name = frame.f_code.co_qualname.partition(".<")[0]
            self.values.setdefault(name, {}).update(frame.f_locals)
        self._count(frame, event, argument)
        return self._note
