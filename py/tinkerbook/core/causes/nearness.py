"""How close a trial came to passing."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from ..exercise.trials import Trial
from ..results.values import plain
from .catalogue.scope import kind_of
from .trying import Endless


def nearness(trial: Trial) -> float:
    """From 0 to 1. It tells the search that an edit has helped, though the case still fails."""
    if trial.passed:
        return 1
    if isinstance(trial.error, NameError):
        return 0
    if trial.error:
        return 0.02 if isinstance(trial.error, Endless) else 0.1
    try:
        return _likeness(plain(trial.result), plain(trial.case.expected))
    except Exception:  # A wrong result can be anything, such as a number too long to write out.
        return 0.15


def _likeness(result: Any, expected: Any) -> float:
    if result is None:
        return 0.15
    if kind_of(result) != kind_of(expected):
        return 0.2
    if isinstance(expected, np.ndarray):
        return 0.4 if result.shape == expected.shape else 0.3
    if isinstance(expected, dict) and isinstance(result, dict):
        same = _shared(result.items(), expected.items())
        return 0.3 + 0.1 * _shared(result, expected) + 0.1 * same
    if isinstance(expected, list | tuple | str):
        in_place = _shared(enumerate(result), enumerate(expected))
        return 0.3 + 0.1 * _shared(result, expected) + 0.1 * in_place
    return 0.3


def _shared(ours: Iterable[Any], theirs: Iterable[Any]) -> float:
    """The share of their first items that two collections have in common."""
    a, b = ({str(each) for each in islice(items, 20)} for items in (ours, theirs))
    return len(a & b) / max(len(a | b), 1)
