"""Enforce a run's time limit. The worker sends one SIGINT when it is reached, or on Stop."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NoReturn

from .errors import FILENAME

_endings: list[BaseException] = []


class TimeUp(BaseException):
    def __init__(self, line: int | None) -> None:
        self.line = line


def _sleep(seconds: float) -> None:
    """A `time.sleep` that can be interrupted. In the browser, the real one ignores signals."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _own_frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        if frame.f_code.co_filename == FILENAME:
            yield frame
        frame = frame.f_back


def _raise_again(frame: FrameType, event: str, argument: Any) -> Any:
    if event == "line" and _endings:
        raise _endings[0]
    return _raise_again


def end_run(reason: BaseException) -> NoReturn:
    """End the run by raising `reason`, and again on the next line if a bare `except:` hides it."""
    _endings.append(reason)
    for each in _own_frames(sys._getframe()):
        each.f_trace = _raise_again
    sys.settrace(lambda *_: None)
    raise _endings[0]


def raise_if_ended() -> None:
    if _endings:
        raise _endings[0]


def _interrupt(number: int, frame: FrameType | None) -> None:
    end_run(TimeUp(next((each.f_lineno for each in _own_frames(frame)), None)))


@contextmanager
def time_limited() -> Iterator[None]:
    tracer, sleep = sys.gettrace(), time.sleep
    handler = signal.signal(signal.SIGINT, _interrupt)
    time.sleep = _sleep  # type: ignore[assignment]
    try:
        yield
    finally:
        sys.settrace(tracer)
        signal.signal(signal.SIGINT, handler)
        time.sleep = sleep
        ended, _endings[:] = _endings[:1], []
    if ended:
        raise ended[0]
