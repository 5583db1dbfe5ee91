"""`input()`. Python cannot wait for the page, so a run ends at its first unanswered question.

The page then runs it again with one more answer. For that to look like one run, it must draw the
same random numbers, and not sit through the same pauses.
"""

import random
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from ..words import say
from .clock import end_run
from .errors import Refused
from .output import Output, Stream

if TYPE_CHECKING:
    from ..messages.runs import Typing

ANSWER_LIMIT = 1_000


class Unanswered(BaseException):
    """Ends a run that has asked for more than has been typed."""


class _Ended(Refused, EOFError):
    """It is an EOFError, so that a program may read until its input ends."""


def reseed(seed: int | None) -> None:
    """Every run starts from one copy of the heap, and so would draw the same random numbers."""
    random.seed(seed)
    if generator := sys.modules.get("numpy.random"):
        generator.seed(seed and seed % 2**32)


class Keyboard(Stream):
    """Without `typing` nobody is there to ask, as in a build."""

    def __init__(self, output: Output, typing: "Typing | None") -> None:
        self._output = output
        self._seed = int(typing["seed"], 16) if typing else None
        self._answers = deque(typing["answers"] if typing else ())
        self._count = 0
        self._unread = ""
        self._has_ended = False
        self._skipped = 0.0
        self.is_attended = typing is not None
        self.question: str | None = None
        """The prompt at which the run ended, if it did."""

    def readable(self) -> bool:
        return True

    def input(self, prompt: object = "", /) -> str:
        if line := self._next_line(str(prompt)):
            return line.removesuffix("\n")
        raise _Ended(say("editor.input_ended"))

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        line = self._next_line("")
        if size is not None and size >= 0:
            line, self._unread = line[:size], line[size:]
        return line

    def read(self, size: int | None = -1, /) -> str:
        if size is None or size < 0:
            return "".join(iter(self.readline, ""))
        return self.readline(size)

    def _next_line(self, prompt: str) -> str:
        if not self.is_attended:
            raise Refused(say("runner.no_input"))
        self._output.write(prompt)
        if self._unread or self._has_ended:
            line, self._unread = self._unread, ""
            return line
        if self._count == ANSWER_LIMIT:
            end_run(Refused(say("editor.too_many_answers", limit=ANSWER_LIMIT)))
        if not self._answers:
            self.question = prompt if self.question is None else self.question
            self._output.silence()  # A `finally` must not print before its time.
            end_run(Unanswered())
        answer = self._answers.popleft()
        self._count += 1
        self._skipped += answer["seconds"]
        self._has_ended = answer["text"] is None
        line = f"{answer['text'] or ''}\n"
        self._output.write(line)
        return "" if self._has_ended else line

    @contextmanager
    def repeatable(self) -> Iterator[None]:
        """Make chance and time behave as they did before the last answer was typed."""
        reseed(self._seed)
        changes = [*self._chance(), *self._time()]
        before = [(owner, name, getattr(owner, name)) for owner, name, _ in changes]
        for change in changes:
            setattr(*change)
        try:
            yield
        finally:
            for change in before:
                setattr(*change)

    def _chance(self) -> Iterator[tuple[object, str, Any]]:
        if self._seed is None:
            return
        entropy = random.Random(self._seed + 1)

        def seeded(seed: Callable[..., None], a: Any = None, version: int = 2) -> None:
            seed(entropy.getrandbits(128) if a is None else a, version)

        method = random.Random.seed
        yield random, "_urandom", entropy.randbytes  # NumPy's unseeded generators start here.
        yield random, "seed", partial(seeded, random.seed)
        yield random.Random, "seed", lambda own, *a, **k: seeded(partial(method, own), *a, **k)

    def _time(self) -> Iterator[tuple[object, str, Any]]:
        """The clocks are set back, and jump on by as long as each answer took to type."""
        if not self._answers:
            return
        self._skipped = -sum(answer["seconds"] for answer in self._answers)
        real_sleep = time.sleep

        def sleep(seconds: float) -> None:
            if self._answers:
                self._skipped += seconds
            else:
                real_sleep(seconds)

        yield time, "sleep", sleep
        for name in ("time", "monotonic", "perf_counter"):
            yield time, name, partial(lambda clock: clock() + self._skipped, getattr(time, name))
