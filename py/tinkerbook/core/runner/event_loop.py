"""asyncio without JavaScript, and `await` outside any function, as in a notebook."""

import asyncio
import time
from collections.abc import Coroutine
from functools import cache, wraps
from typing import Any

from .clock import raise_if_ended


class _TimerLoop(asyncio.BaseEventLoop):
    """An event loop with nothing to wait for but time. Pyodide's own would outlive the run."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[Any]:
        raise_if_ended()  # A task would otherwise swallow the exception that ends the run.
        time.sleep(1 if timeout is None else timeout)
        return []

    def _process_events(self, events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


@cache
def _loop() -> _TimerLoop:
    return _TimerLoop()


def run_to_the_end(program: Coroutine[Any, Any, Any]) -> None:
    """The loop outlives the program, so a cell can await a task that one above it made."""
    _loop().run_until_complete(program)


@wraps(asyncio.runners.run)
def _run(main: Any, **options: Any) -> Any:
    """Code that awaits is inside a loop already, which is set aside meanwhile."""
    outer = asyncio._get_running_loop()
    task = outer and asyncio.current_task()
    if outer and task:
        asyncio._leave_task(outer, task)
    asyncio._set_running_loop(None)
    try:
        return asyncio.runners.run(main, **options)
    finally:
        asyncio.set_event_loop(outer or _loop())
        asyncio._set_running_loop(outer)
        if outer and task:
            asyncio._enter_task(outer, task)


@wraps(asyncio.tasks.create_task)
def _create_task(coroutine: Any, **options: Any) -> Any:
    """A cell may start a task and await nothing."""
    return asyncio.get_event_loop().create_task(coroutine, **options)


def use_timer_loop() -> object:
    """Install the timer loop, and return the loop of Pyodide's that it replaces."""
    policy = vars(asyncio.events)["_get_event_loop_policy"]()
    replaced = policy.get_event_loop()
    asyncio._set_running_loop(None)
    policy.new_event_loop = _TimerLoop
    policy.set_event_loop(_loop())
    vars(asyncio).update(run=_run, create_task=_create_task)
    return replaced
