"""The time limit. The worker sends one SIGINT when it is reached, or on Stop."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from .errors import FILENAME


class TimeUp(BaseException):
    def __init__(self, line: int | None) -> None:
        self.line = line


def _sleep(seconds: float) -> None:
    """The real one is deaf to signals in the browser."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


@contextmanager
def time_limited() -> Iterator[None]:
    expired: list[TimeUp] = []

    def raise_again(frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            raise expired[0]
        return raise_again

    def interrupt(number: int, frame: FrameType | None) -> None:
        own = []
        while frame:
            if frame.f_code.co_filename == FILENAME:
                own.append(frame)
            frame = frame.f_back
        expired.append(TimeUp(own[0].f_lineno if own else None))
        # A bare `except:` would swallow it, so it is raised again on the next line that runs.
        for each in own:
            each.f_trace = raise_again
        sys.settrace(lambda *_: None)
        raise expired[0]

    tracer, sleep = sys.gettrace(), time.sleep
    handler = signal.signal(signal.SIGINT, interrupt)
    time.sleep = _sleep  # type: ignore[assignment]
    try:
        yield
    finally:
        sys.settrace(tracer)
        signal.signal(signal.SIGINT, handler)
        time.sleep = sleep
    if expired:
        raise expired[0]
