"""Capture what a student's code prints, and pass it to the page up to a limit."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from ..words import say

OUTPUT_LIMIT = 100_000
_PLACE = "\ufffc"
_RECORDING_LIMIT = 1_000


class Stream(io.TextIOBase):
    """The base class for a run's stdin, stdout and stderr."""

    encoding = "utf-8"

    @cached_property
    def buffer(self) -> io.BufferedIOBase:
        from .terminal import Bytes

        return Bytes(self)

    def reconfigure(self, **_: object) -> None:
        pass


class Output(Stream):
    """Nothing is buffered: a run that is killed a moment later must not lose what it printed."""

    def __init__(self) -> None:
        self._room = OUTPUT_LIMIT
        self._aloud = True
        self._recording: io.StringIO | None = None
        self.listener: Callable[[str], None] | None = None

    def silence(self) -> None:
        self._aloud = False

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self.listener:
            self.listener(text)
        if self._recording:
            self._recording.write(text[: _RECORDING_LIMIT - self._recording.tell()])
        if text and self._aloud and self._room >= 0:
            shown = text[: self._room].replace(_PLACE, "\ufffd")
            self._room -= len(text)
            if self._room < 0:
                shown += f"\n{say('runner.output_cut', limit=OUTPUT_LIMIT)}\n"
            os.write(1, shown.encode(errors="backslashreplace"))
        return len(text)

    @property
    def is_aloud(self) -> bool:
        return self._aloud

    def leave_place(self) -> None:
        """Print a marker, which the page replaces with the next figure or table in the report."""
        os.write(1, _PLACE.encode())

    @contextmanager
    def recording(self, *, aloud: bool) -> Iterator[io.StringIO]:
        """Keep the start of what is printed, and show it only if `aloud`."""
        before = self._aloud, self._recording
        self._aloud, self._recording = aloud and self._aloud, io.StringIO()
        try:
            yield self._recording
        finally:
            self._aloud, self._recording = before
