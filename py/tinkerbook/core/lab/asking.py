"""Judge a number that a student has typed as the answer to a lab's task."""

from collections.abc import Callable, Mapping
from typing import Any

from ..faults import LessonError
from ..numbers import asks_for_percent, has_percent_sign, near
from ..words import say
from .tasks import NotYet

Mistakes = Mapping[Any, str]
"""A message for each wrong number. A key may be `(number, tolerance)`."""
Otherwise = str | Callable[[float], str]


def judge_of(
    answer: float, tolerance: float, percent: bool, mistakes: Mistakes, otherwise: Otherwise
) -> Callable[[float | None, str, str], bool | NotYet]:
    """A check of the number in a box, given also the box's text and its label."""
    wrong = {
        key if isinstance(key, tuple) else (key, tolerance): words
        for key, words in mistakes.items()
    }
    for number, within in wrong:
        if near(number, answer, tolerance + within):
            raise LessonError(
                f"The mistake {number:g} is too near the answer, {answer:g}. Lower the "
                "tolerance, or choose other numbers."
            )

    def check(typed: float | None, text: str, label: str) -> bool | NotYet:
        if near(typed, answer, tolerance):
            return True
        for (number, within), words in wrong.items():
            if near(typed, number, within):
                return NotYet(words)
        if percent and near(typed, 100 * answer, 100 * tolerance):
            return True
        if typed and abs(answer) > 1 and near(100 * typed, answer, tolerance):
            if asks_for_percent(label):
                return NotYet(say("typed.as_percent"))
            if has_percent_sign(text):
                return NotYet(say("typed.hundredth"))
        if callable(otherwise):
            return typed is not None and NotYet(otherwise(typed))
        return NotYet(otherwise) if otherwise else False

    return check
