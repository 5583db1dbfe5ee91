"""State with no control: only buttons, drags and a challenge's start change it."""

import binascii
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from ..faults import LessonError
from ..numbers import Unreadable, read_number
from .controls import Control

if TYPE_CHECKING:
    from ..messages.labs import Display, Event

MOST_NUMBERS = 25_000
MOST_CHARACTERS = 1_000
# A float holds every whole number up to this, and so the page's JSON does too.
LARGEST_WHOLE = 2**53
_TYPES = {"b": np.dtype("?"), "i": np.dtype("<i8"), "u": np.dtype("<i8"), "f": np.dtype("<f8")}


@dataclass
class Stored(Control):
    """A value always has the form of its start, so a link cannot bring one of another kind."""

    kind = "stored"
    low: float = -math.inf
    high: float = math.inf
    rows: int | None = None
    step = 1

    def __post_init__(self) -> None:
        if self._room(self.start) > MOST_NUMBERS:
            raise LessonError(
                f"A stored field holds at most {MOST_NUMBERS:,} numbers. Keep a seed that makes "
                "them again, or put what never changes in a constant."
            )

    def read(self, stored: Any) -> Any:
        try:
            return self._read(stored, self.start)
        except (ValueError, TypeError, KeyError, OverflowError):
            raise self.refuse() from None

    def allows(self, stored: Any) -> bool:
        try:
            self.read(stored)
        except Unreadable:
            return False
        return True

    def store(self, value: Any) -> Any:
        try:
            stored = self._store(value, self.start)
            self._read(stored, self.start)
        except (ValueError, TypeError, KeyError, OverflowError) as problem:
            raise LessonError(
                f"A stored field must stay finite and keep the form of its start: {problem}."
            ) from None
        return stored

    def after(self, stored: Any, event: "Event") -> Any:
        raise self.refuse()

    def display(self, stored: Any) -> "Display":
        return {}

    def sweep(self) -> list[Any]:
        if isinstance(self.start, bool):
            return [False, True]
        if isinstance(self.start, int) and math.isfinite(self.high - self.low):
            stops = np.linspace(self.low, self.high, min(int(self.high - self.low), 400) + 1)
            return list(map(round, stops.tolist()))
        return [self.store(self.start)]

    def events_to(self, name: str, stored: Any, wanted: Any) -> "list[Event]":
        raise LessonError(f"A student cannot set {name!r}. Press the button that changes it.")

    def _room(self, like: Any) -> int:
        if isinstance(like, np.ndarray):
            return like.size if self.rows is None else self.rows * math.prod(like.shape[1:])
        if isinstance(like, Mapping | tuple | list):
            return sum(map(self._room, like.values() if isinstance(like, Mapping) else like))
        return 1

    def _store(self, value: Any, like: Any) -> Any:
        if isinstance(like, np.ndarray):
            numbers = np.asarray(value)
            if like.dtype.kind != "b" and (self.low, self.high) != (-math.inf, math.inf):
                numbers = numbers.clip(self.low, self.high)
            self._check_shape(numbers.shape, like)
            if like.dtype.kind in "iu":
                _check_whole(numbers)
            raw = numbers.astype(_TYPES[like.dtype.kind]).tobytes()
            return binascii.b2a_base64(raw, newline=False).decode()
        if isinstance(like, Mapping):
            if set(value) != set(like) or not all(isinstance(key, str) for key in like):
                raise ValueError("a dict's keys must be text, and always the same")
            return {key: self._store(value[key], like[key]) for key in like}
        if isinstance(like, tuple | list):
            return [self._store(*pair) for pair in zip(value, like, strict=True)]
        if isinstance(like, bool | np.bool_):
            return bool(value)
        if isinstance(like, str) or (like is None and value is None):
            return value
        number = min(max(value, self.low), self.high)
        if not isinstance(like, int | np.integer):
            return float(number)
        _check_whole(number)
        return int(number)

    def _read(self, stored: Any, like: Any) -> Any:
        """`stored` may also be in the lesson's own form, as a challenge's start is."""
        if isinstance(like, np.ndarray):
            return self._read_array(stored, like)
        if isinstance(like, Mapping):
            return {key: self._read(stored[key], like[key]) for key in like}
        if isinstance(like, tuple | list):
            if not isinstance(stored, tuple | list):
                raise TypeError("this is no tuple")
            return tuple(self._read(*pair) for pair in zip(stored, like, strict=True))
        if isinstance(like, str):
            if not isinstance(stored, str) or len(stored) > MOST_CHARACTERS:
                raise TypeError(f"this is no text of up to {MOST_CHARACTERS:,} characters")
            return stored
        return self._read_number(stored, like)

    def _read_number(self, stored: Any, like: Any) -> Any:
        if like is None and isinstance(stored, str):
            # The field was an `answer` when this was saved, and so held text.
            stored = read_number(stored) if stored else None
        if like is None and stored is None:
            return None
        is_flag = isinstance(like, bool | np.bool_)
        if isinstance(stored, bool | np.bool_) != is_flag or not (
            is_flag or isinstance(stored, Real)
        ):
            raise TypeError(f"{stored!r} is not like {like!r}")
        if is_flag:
            return bool(stored)
        self._check_range([stored])
        if not isinstance(like, int | np.integer):
            return float(stored)
        if stored != int(stored) or abs(stored) > LARGEST_WHOLE:
            raise ValueError(f"{stored} is no whole number")
        return int(stored)

    def _read_array(self, stored: Any, like: Any) -> Any:
        kind = _TYPES[like.dtype.kind]
        if isinstance(stored, str):
            if len(stored) > 11 * MOST_NUMBERS:
                raise ValueError("it is too large")
            numbers = np.frombuffer(binascii.a2b_base64(stored, strict_mode=True), kind)
            numbers = numbers.reshape(like.shape if self.rows is None else (-1, *like.shape[1:]))
        else:
            numbers = np.array(stored, kind)
        self._check_shape(numbers.shape, like)
        if numbers.size and like.dtype.kind != "b":
            self._check_range([numbers.min(), numbers.max()])
        return numbers

    def _check_shape(self, shape: tuple[int, ...], like: Any) -> None:
        grows = self.rows is not None and len(shape) == like.ndim and shape[0] <= self.rows
        if shape != like.shape and not (grows and shape[1:] == like.shape[1:]):
            raise ValueError(f"the shape {shape} does not suit {like.shape}")

    def _check_range(self, numbers: Iterable[Any]) -> None:
        for number in numbers:
            if not (math.isfinite(number) and self.low <= number <= self.high):
                raise ValueError(f"it would hold {number}")


def _check_whole(numbers: Any) -> None:
    """Rounding in silence would lose every small step of a weight that started as 0."""
    if not np.all(np.isfinite(numbers) & (np.floor(numbers) == numbers)):
        raise ValueError("it starts with whole numbers, so round it, or start with 0.0 for 0")
