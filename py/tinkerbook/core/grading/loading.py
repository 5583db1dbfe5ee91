"""Load an exercise's file and prepare its cases, once for all runs."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import TYPE_CHECKING

from ..exercise.exercise import Exercise, load_exercise
from ..lesson import Lesson
from .cases import Suite

if TYPE_CHECKING:
    from .seal import Seal


@cache
def prepared(lesson: Lesson, stem: str) -> tuple[Exercise, list[Suite]]:
    exercise = load_exercise(lesson.folder / f"{stem.removesuffix('.py')}.py")
    with sealed(lesson, exercise):  # The solution must find the same files as the student.
        return exercise, [Suite(function) for function in exercise.functions.values()]


def sealed(lesson: Lesson, exercise: Exercise | None) -> AbstractContextManager[None]:
    """Hide a scored exercise's test data (seal.py). Always run a student's code inside this."""
    if exercise and any(each.scoring for each in exercise.functions.values()):
        return _seal(lesson, exercise).in_force()
    return nullcontext()


@cache
def _seal(lesson: Lesson, exercise: Exercise) -> "Seal":
    from .seal import Seal

    return Seal(exercise, lesson.root)
