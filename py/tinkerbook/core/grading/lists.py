"""Decide from a function's solution whether its cases' lists stay lists or become arrays."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..exercise.function import Function
from ..exercise.source import source_of
from ..faults import LessonError
from ..results.compare import Tolerance, difference
from ..results.values import as_lists, fresh, leaves, with_arrays
from ..whole_numbers import course_numpy

Given = dict[str, Any]


def takes_lists(function: Function, cases: list[Given]) -> bool:
    if function.lists is not None:
        return function.lists
    if function.scoring or _uses_numpy(function):
        return False
    on_lists, on_arrays = (_results(function, cases, form) for form in (as_lists, with_arrays))
    if on_lists is None or on_arrays is None:
        return on_lists is not None
    if not difference(on_arrays, on_lists, Tolerance(function.tolerance, 1e-9)):
        return not any(map(_is_numpy, function.solution.__globals__.values()))
    if any(map(_joins_lists, _nodes(function))):
        return True
    beside = function.solution.__globals__.values()
    if any(_uses_numpy(other) for other in beside if isinstance(other, Function)):
        return False
    if not any(isinstance(leaf, np.ndarray) for leaf in leaves(cases)):
        return True
    raise LessonError(
        f"{function.name} gives one result for lists and another for arrays. Say which it takes, "
        "with @exercise.solution(lists=True) or lists=False."
    )


def _results(
    function: Function, cases: list[Given], form: Callable[[Any], Any]
) -> list[Any] | None:
    def outcome(given: Given) -> Any:
        arguments, typed, _ = function.split(given)
        formed = {name: fresh(form(value)) for name, value in arguments.items()}
        return function.expect(partial(function, **formed), typed)

    try:
        return list(map(outcome, cases))
    except Exception:  # It was not written for this form.
        return None


def _nodes(function: Function) -> list[ast.AST]:
    return list(ast.walk(ast.parse(source_of(function.solution))))


def _is_numpy(value: Any) -> bool:
    """In the browser, a course's NumPy is a stand-in for the real module."""
    return value is np or value is course_numpy


def _uses_numpy(function: Function) -> bool:
    code = function.solution
    return any(
        isinstance(node, ast.MatMult) or _is_numpy(code.__globals__.get(getattr(node, "id", "")))
        for node in _nodes(function)
    )


def _joins_lists(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(left, ast.Add(), right) | ast.AugAssign(left, ast.Add(), right):
            return any(isinstance(side, ast.List | ast.ListComp) for side in (left, right))
    return False
