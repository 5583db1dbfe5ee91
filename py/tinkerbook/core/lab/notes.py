"""Add decimals to the numbers in a task's note, so that 0.3 never reads as "0 m to go"."""

import re
from collections.abc import Callable
from functools import lru_cache

from ..numbers import Shown, apart_from, decimals_apart
from .tasks import NotYet

NUMBER = re.compile(r"[-−]?\d+(?:\.\d+)?")


@lru_cache(maxsize=256)
def numbers_in(text: str) -> tuple[float, ...]:
    return tuple(float(found.replace("−", "-")) for found in NUMBER.findall(text))


def with_true_note(judge: Callable[[], bool | NotYet], task_text: str) -> bool | NotYet:
    """Judge a task, so that no number in its note is rounded to look like a goal.

    The goals are 0, the numbers in the task's text, and the note's other numbers.
    """
    goals = {0.0, *(sign * number for number in numbers_in(task_text) for sign in (1, -1))}
    with apart_from(goals) as shown:
        verdict = judge()
    if not isinstance(verdict, NotYet):
        return verdict
    goals |= {number for number, _ in shown} | set(written_out(verdict.message, shown))
    if all(decimals_apart(number, decimals, goals) == decimals for number, decimals in shown):
        return verdict
    with apart_from(goals):
        return judge()


def written_out(note: str, shown: Shown) -> list[float]:
    """The numbers in a note that did not come from `show`."""
    numbers = list(numbers_in(note))
    for number, decimals in shown:
        if round(number, decimals) in numbers:
            numbers.remove(round(number, decimals))
    return numbers
