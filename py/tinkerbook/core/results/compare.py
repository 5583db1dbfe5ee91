"""Find where a result differs from the expected one, whose type decides how they are compared."""

import math
import sys
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from numbers import Number, Rational, Real
from typing import Any

import numpy as np

from ..words import say
from .notation import Path, Style, literal, subscripts
from .values import Observation, from_pandas, is_frame, is_huge, magnitude

_ARRAY_LIKE = (np.ndarray, list, tuple, range)
_NUMERIC = (np.ndarray, np.number, np.bool_, Real)
SHORT_FLOAT = "short_float"


@dataclass(frozen=True)
class Tolerance:
    relative: float
    noise: float  # An absolute tolerance, for rounding error where 0 is expected.
    indices: bool = False

    def accepts(self, actual: float, expected: float) -> bool:
        if not math.isfinite(expected):
            return actual == expected or (math.isnan(actual) and math.isnan(expected))
        return abs(actual - expected) <= self.relative * abs(expected) + self.noise


@dataclass(frozen=True)
class Difference:
    key: str
    path: Path = ()
    slots: dict[str, Any] = field(default_factory=dict)
    style: Style = Style()
    is_named: bool = False  # The path starts with a variable's name.

    def sentence(self) -> str:
        subject = say("runner.the_result")
        if self.is_named:
            subject = f"`{self.path[0]}{subscripts(self.path[1:])}`"
        elif self.path:
            subject = say("runner.the_item", at=subscripts(self.path))
        return say(f"runner.{self.key}", subject=subject, **self.slots)


def objection(text: str) -> Difference:
    return Difference("objection", slots={"text": text})


def difference(
    actual: Any, expected: Any, tolerance: Tolerance, path: Path = ()
) -> Difference | None:
    if isinstance(expected, Observation):
        found: Difference | None = expected.differs(actual, tolerance)
        return found
    if is_frame(expected):
        return _in_frame(actual, expected, tolerance, path)
    actual, expected = _without_pandas(actual), _without_pandas(expected)
    if is_huge(expected) or (is_huge(actual) and isinstance(expected, Real)):
        return _in_huge(actual, expected, tolerance, path)
    if isinstance(expected, _NUMERIC) and np.asarray(expected).dtype.kind in "biuf":
        return _in_array(actual, np.asarray(expected), tolerance, path)
    if isinstance(expected, np.ndarray):
        return difference(actual, expected.tolist(), tolerance, path)
    if isinstance(expected, list | tuple):
        return _in_sequence(actual, expected, tolerance, path)
    if isinstance(expected, Mapping):
        return _in_mapping(actual, expected, tolerance, path)
    if isinstance(expected, Set):
        if not isinstance(actual, Set):
            return wrong_kind(actual, expected, path)
        return _in_keys(actual, expected, path)
    if not isinstance(actual, str if isinstance(expected, str) else type(expected)):
        return wrong_kind(actual, expected, path)
    return None if actual == expected else _wrong_value(actual, expected, path, Style())


def _without_pandas(value: Any) -> Any:
    """A series or an index will do where an array or a list is asked for."""
    return np.asarray(value) if from_pandas(value) and np.ndim(value) else value


def _in_sequence(actual: Any, expected: Any, tolerance: Tolerance, path: Path) -> Difference | None:
    if not isinstance(actual, _ARRAY_LIKE) or getattr(actual, "ndim", 1) == 0:
        return wrong_kind(actual, expected, path)
    if len(actual) != len(expected):
        return wrong_kind(actual, expected, path)
    for index, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
        if found := difference(got, wanted, tolerance, (*path, index)):
            return found
    return None


def _in_mapping(actual: Any, expected: Any, tolerance: Tolerance, path: Path) -> Difference | None:
    if not isinstance(actual, Mapping):
        return wrong_kind(actual, expected, path)
    inside = (difference(actual[key], expected[key], tolerance, (*path, key)) for key in expected)
    return _in_keys(actual, expected, path) or next(filter(None, inside), None)


def _in_keys(actual: Any, expected: Any, path: Path) -> Difference | None:
    for key, here, there in (("lacks_key", expected, actual), ("extra_key", actual, expected)):
        if odd := [item for item in here if item not in there]:
            return Difference(key, path, {"item": literal(odd[0])[:80]})
    return None


def _in_huge(actual: Any, expected: Any, tolerance: Tolerance, path: Path) -> Difference | None:
    is_number = isinstance(actual, Real)
    if not is_number:
        return wrong_kind(actual, expected, path)
    if not isinstance(expected, Rational) and abs(actual) < sys.float_info.max:
        return difference(float(actual), expected, tolerance, path)
    # NumPy would turn the other number into a float to compare them.
    actual, expected = (x.item() if isinstance(x, np.generic) else x for x in (actual, expected))
    if actual == expected:
        return None
    key = "inexact" if isinstance(actual, float) else "wrong_value"
    return _wrong_value(actual, expected, path, Style(), key)


def _numbers(value: Any) -> Any:
    """The value as an array of real numbers or booleans, or None if it is nothing of the kind."""
    if not isinstance(value, (*_ARRAY_LIKE, *_NUMERIC, Number)) or np.ma.is_masked(value):
        return None
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and all(isinstance(x, Number | np.bool_) for x in array.flat):
            array = np.array(array.tolist())
            array = array.astype(np.float64) if array.dtype.kind == "O" else array
    except (ValueError, TypeError, OverflowError):
        return None
    return array if array.dtype.kind in "biuf" else None


def _in_array(actual: Any, expected: Any, tolerance: Tolerance, path: Path) -> Difference | None:
    array = _numbers(actual)
    if array is None:
        return wrong_kind(actual, expected, path)
    if expected.size == 0 and array.shape in (expected.shape, (0,)):
        return None
    if array.shape != expected.shape:
        # A list stands for an array only where an array is asked for.
        return wrong_kind(array if expected.ndim else actual, expected, path)
    if (array.dtype.kind == "b") != (expected.dtype.kind == "b"):
        return Difference("not_numbers" if array.dtype.kind == "b" else "not_booleans", path)
    if tolerance.indices and expected.dtype.kind in "iu" and array.dtype.kind == "f":
        return Difference("not_indices", path)
    pairs = zip(array.ravel().tolist(), expected.ravel().tolist(), strict=True)
    is_exact = array.dtype.kind in "iu" and expected.dtype.kind in "iu"
    for position, (got, wanted) in enumerate(pairs):
        if got != wanted and (is_exact or not tolerance.accepts(got, wanted)):
            at = (*path, *map(int, np.unravel_index(position, expected.shape)))
            if kind := _short_float(array, expected):
                slots = {"type": kind.name, "digits": np.finfo(kind).precision + 1}
                return Difference(SHORT_FLOAT, at, slots, Style(13))
            return _wrong_number(got, wanted, at, tolerance)
    return None


def _short_float(actual: Any, expected: Any) -> np.dtype[Any] | None:
    """The result's float type, such as float32, if its low precision is all that is wrong."""
    if actual.dtype.kind != "f":
        return None
    with np.errstate(all="ignore"):
        # `float()` and `.tolist()` hide the type, but not that each number fits it exactly.
        if (actual == actual.astype(np.float32)).all() and (actual != actual.round(6)).any():
            actual = actual.astype(np.float32) if actual.itemsize > 4 else actual
        slack = 50 * float(np.finfo(actual.dtype).eps) * magnitude(expected)
        is_near = (np.abs(actual.astype(np.float64) - expected) <= slack) | (actual == expected)
    return actual.dtype if actual.itemsize < 8 and is_near.all() else None


def _wrong_number(actual: float, expected: float, path: Path, tolerance: Tolerance) -> Difference:
    style = Style(noise=min(tolerance.noise, 1e-12))
    if not math.isfinite(actual):
        return _wrong_value(actual, expected, path, style, "nan" if math.isnan(actual) else "inf")
    gap = abs(actual - expected)
    rounded = any(actual == round(expected, places) for places in range(2, 13)) and actual != 0
    if isinstance(expected, float) and (rounded or gap < 1e-5 * abs(expected)):
        key = "rounded" if rounded else "nearly"
        return _wrong_value(actual, expected, path, Style(13, style.noise), key)
    return _wrong_value(actual, expected, path, style)


def _wrong_value(
    actual: Any, expected: Any, path: Path, style: Style, key: str = "wrong_value"
) -> Difference:
    slots = {"actual": style.brief(actual), "expected": style.brief(expected)}
    return Difference(key, path, slots, style)


def wrong_kind(actual: Any, expected: Any, path: Path) -> Difference:
    if actual is None and not path:
        return Difference("returns_none")
    return Difference("wrong_kind", path, {"actual": _kind(actual), "expected": _kind(expected)})


def _kind(value: Any) -> str:
    if is_frame(value):
        return say("grading.kind_frame", type=type(value).__name__, shape=value.shape)
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        if value.ndim:
            return say("runner.kind_array", shape=value.shape)
        value = value.item()
    if isinstance(value, bool | np.bool_):
        return say("runner.kind_boolean")
    if isinstance(value, Real):
        return say("runner.kind_number")
    if isinstance(value, np.ndarray):
        return say("runner.kind_other_array", type=value.dtype.name, shape=value.shape)
    if isinstance(value, list | tuple):
        return say("runner.kind_sequence", type=type(value).__name__, length=len(value))
    return "`None`" if value is None else say("runner.kind_other", type=type(value).__name__)


def _in_frame(actual: Any, expected: Any, tolerance: Tolerance, path: Path) -> Difference | None:
    """Columns may be in any order. Rows may not."""
    if not is_frame(actual) or actual.ndim != expected.ndim:
        return wrong_kind(actual, expected, path)
    if expected.ndim == 2:
        for key, here, there in (("lacks_key", expected, actual), ("extra_key", actual, expected)):
            if odd := [name for name in here.columns if name not in there.columns]:
                return Difference(key, path, {"item": literal(odd[0])[:80]})
    if actual.shape != expected.shape:
        return wrong_kind(actual, expected, path)
    if _is_meaningful(expected.index):
        for row, labels in enumerate(
            zip(_cells(actual.index), _cells(expected.index), strict=True)
        ):
            if difference(labels[0], labels[1], tolerance):
                got, wanted = (literal(label)[:80] for label in labels)
                return objection(say("grading.wrong_label", row=row, actual=got, expected=wanted))
    if expected.ndim == 2:
        inside = (
            _in_frame(actual[c], expected[c], tolerance, (*path, c)) for c in expected.columns
        )
        return next(filter(None, inside), None)
    for label, got, wanted in zip(actual.index, _cells(actual), _cells(expected), strict=True):
        if got != wanted and (found := difference(got, wanted, tolerance, (*path, label))):
            return found
    return None


def _is_meaningful(index: Any) -> bool:
    """Whether to compare an index. One of unnamed integers only holds old row numbers."""
    return index.name is not None or index.dtype.kind not in "iu"


def _cells(column: Any) -> list[Any]:
    """A column's values, with every kind of missing value as nan."""
    is_gap = sys.modules["pandas"].isna
    return [np.nan if is_gap(cell) is True else cell for cell in column.tolist()]
