"""An exercise's file, loaded and ready to grade against."""

import ast
from functools import cache
from pathlib import Path
from typing import Any

from ..faults import LessonError
from ..lesson import Lesson
from ..runner.whole_numbers import HELPERS, widen
from .cases import Suite
from .model import Exercise


def load_exercise(path: Path) -> Exercise:
    # Compiled as a student's code is, so that the solution's whole numbers behave as theirs do.
    tree = widen(ast.parse(path.read_bytes(), path))
    names: dict[str, Any] = {"__name__": "__main__", "__file__": str(path), **HELPERS}
    exec(compile(tree, path, "exec"), names)
    found = [value for value in names.values() if isinstance(value, Exercise)]
    if len(found) != 1 or not found[0].functions:
        raise LessonError(
            f"{path.name} must hold one exercise. Write `exercise = Exercise()`, "
            "then put @exercise.solution above each function."
        )
    return found[0]


@cache
def prepared(lesson: Lesson, stem: str) -> tuple[Exercise, list[Suite]]:
    exercise = load_exercise(lesson.folder / f"{stem.removesuffix('.py')}.py")
    return exercise, [Suite(function) for function in exercise.functions.values()]
