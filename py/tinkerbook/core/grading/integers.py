"""Repeat cases with integer arrays, to catch code that stores fractions in the input's dtype."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..exercise.function import Function
from ..exercise.trials import Case
from ..results.values import is_float_array, leaves

_LARGEST = 100  # No honest formula overflows 64 bits with numbers as small as this.
_FOR_EACH_ARGUMENT = 3


def may_get_integers(function: Function) -> bool:
    """Not if the docstring mentions floats, since it may promise the student floats."""
    is_plain = function.is_called_directly and not function.scoring
    return is_plain and "float" not in (function.solution.__doc__ or "").lower()


def with_integers(cases: list[Case]) -> list[Case]:
    """A few cases for each argument, chosen from those whose expected result has a fraction."""
    chosen, tried = [], list[int]()
    for case in cases:
        whole = [place for place, value in enumerate(case.arguments) if _is_whole(value)]
        is_needed = any(tried.count(place) < _FOR_EACH_ARGUMENT for place in whole)
        if is_needed and any(map(_has_fraction, leaves(case.expected))):
            tried += whole
            arguments = (x.astype(np.int64) if _is_whole(x) else x for x in case.arguments)
            chosen.append(replace(case, name=None, arguments=tuple(arguments)))
    return chosen


def _is_whole(value: Any) -> bool:
    return is_float_array(value) and bool(
        np.all((value == value.round()) & (abs(value) <= _LARGEST))
    )


def _has_fraction(value: Any) -> bool:
    is_float = isinstance(value, float) or is_float_array(value)
    return is_float and bool(np.any(value != np.round(value)))
