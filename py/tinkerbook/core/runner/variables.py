"""Summarise a variable for Step through, quickly at any size and without running student code."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, NamedTuple

import numpy as np

_MOST_ITEMS = 40
_LONGEST_TEXT = 200
_DEEPEST = 4
_EDGE = 3
_MOST_FIELDS = 6
_LARGEST_INNER_ARRAY = 4
_BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
# Their own `repr` is short and quick.
_PLAIN_MODULES = ("datetime", "decimal", "fractions", "pathlib")
_PANDAS_SCALARS = ("Timestamp", "Timedelta", "Period", "Interval", "NAType", "NaTType")
_ADDRESS: Any = object.__repr__
CALLABLES = (FunctionType, BuiltinFunctionType, MethodType, type, np.ufunc)


class Extent(NamedTuple):
    """The shape of an array or a number, or the length of a container."""

    shape: tuple[int, ...]
    is_length: bool = False

    def differs_from(self, other: "Extent") -> bool:
        """A list of rows can stand for an array, so only their lengths are compared."""
        if self.is_length or other.is_length:
            return bool(self.shape and other.shape) and self.shape[0] != other.shape[0]
        return self.shape != other.shape


def extent_of(value: Any) -> Extent | None:
    kind = type(value)
    if kind in (int, float) or issubclass(kind, np.number):
        return Extent(())
    if issubclass(kind, np.ndarray) or _is_table(value):
        return Extent(value.shape)
    if kind in (*_BRACKETS, dict):
        return Extent((len(value),), is_length=True)
    # An object such as a Tensor has the shape of the array that it wraps.
    data = _fields(value).get("data") if _is_from_the_course(kind) else None
    return Extent(data.shape) if type(data) is np.ndarray else None


def kind_of(value: Any) -> str:
    """Its type, with its shape or its length."""
    kind = type(value)
    if issubclass(kind, np.ndarray):
        return f"array {value.shape} {value.dtype}"
    if _is_table(value):
        return f"{kind.__name__} {value.shape} {value.dtype if value.ndim == 1 else ''}".strip()
    if kind in (*_BRACKETS, dict):
        return f"{kind.__name__} ({len(value)})"
    if (extent := extent_of(value)) and extent.shape:
        return f"{kind.__name__} {extent.shape}"
    return "" if value is None else kind.__name__


def text_of(value: Any) -> str:
    try:
        return _Writer().write(value, 0)[: 10 * _LONGEST_TEXT]
    except Exception:  # Its __init__ may not have finished.
        return f"<{type(value).__name__}>"


def _is_table(value: Any) -> bool:
    name = _name_in_pandas(value)
    return name in ("DataFrame", "Series") or name.endswith("Index")


def _name_in_pandas(value: Any) -> str:
    kind = type(value)
    return kind.__name__ if kind.__module__.partition(".")[0] == "pandas" else ""


def _is_from_the_course(kind: type) -> bool:
    """Whether a class is from an editor, an earlier lesson or a helper module, not a library."""
    if kind.__module__ == "__main__":
        return True
    if not (module := sys.modules.get(kind.__module__)):
        return False
    spec = vars(module).get("__spec__")  # An earlier lesson's module has none.
    return spec is None or (spec.has_location and "/lib/" not in spec.origin.lower())


def _fields(value: Any) -> dict[str, Any]:
    """An object's attributes, in the order that they were set, with private ones last."""
    try:
        state = object.__getstate__(value)  # The attributes, and then any slots.
    except Exception:  # It extends a built-in type that keeps its state to itself.
        return {}
    parts: Any = state if isinstance(state, tuple) else [state]
    fields = (field for part in parts if part for field in part.items())
    return dict(sorted(fields, key=lambda field: str(field[0]).startswith("_")))


class _Writer:
    def __init__(self) -> None:
        self._room = _MOST_ITEMS
        self._open_objects = 0

    def write(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind in (str, bytes, bytearray):
            return repr(value[:_LONGEST_TEXT]) + "…" * (len(value) > _LONGEST_TEXT)
        if kind is int and value.bit_length() > 3 * _LONGEST_TEXT:
            return f"≈ {'-' * (value < 0)}2**{value.bit_length() - 1}"
        if value is None or kind in (bool, int, float, complex, range):
            return repr(value)
        if issubclass(kind, np.generic) or _name_in_pandas(value) in _PANDAS_SCALARS:
            return str(value)
        if depth > _DEEPEST:
            return "…"
        if issubclass(kind, np.ndarray):
            return self._array(np.asarray(value), depth)
        if _is_table(value):
            return self._table(value, depth)
        if issubclass(kind, dict):
            return f"{{{self._listed(self._pairs(dict.items(value), depth))}}}"
        for base, brackets in _BRACKETS.items():
            if issubclass(kind, base):
                items = base.__iter__(value)
                inside = self._listed(self.write(item, depth + 1) for item in items)
                if not inside and brackets == "{}":
                    return "set()"
                comma = "," * (kind is tuple and len(value) == 1)
                return brackets[0] + inside + comma + brackets[1]
        return self._object(value, depth)

    def _table(self, table: Any, depth: int) -> str:
        """A series pairs each label with its value. A data frame shows only its columns."""
        first = slice(_MOST_ITEMS + 1)
        if _name_in_pandas(table) == "Series":
            pairs = zip(table.index[first], table.array[first], strict=True)
            return f"{{{self._listed(self._pairs(pairs, depth))}}}"
        labels = table.columns if table.ndim == 2 else table
        return self.write(list(labels[first]), depth)

    def _object(self, value: Any, depth: int) -> str:
        kind = type(value)
        if issubclass(kind, CALLABLES):
            return str(value.__name__)
        if issubclass(kind, BaseException):
            return f"{kind.__name__}({self._listed(self.write(a, depth + 1) for a in value.args)})"
        if kind.__module__.partition(".")[0] in _PLAIN_MODULES and kind.__repr__ is not _ADDRESS:
            return repr(value)
        if not _is_from_the_course(kind):
            return f"<{kind.__name__}>"
        # An object inside another shows only its first field, and one inside that shows none.
        fields, most = _fields(value), (_MOST_FIELDS, 1, 0)[self._open_objects]
        self._open_objects += 1
        first = islice(fields.items(), most)
        text = self._listed(f"{name}={self.write(each, depth + 1)}" for name, each in first)
        self._open_objects -= 1
        if len(fields) > most and not text.endswith("…"):
            text = f"{text}, …" if text else "…"
        return f"{kind.__name__}({text})"

    def _pairs(self, pairs: Iterable[tuple[Any, Any]], depth: int) -> Iterator[str]:
        return (f"{self.write(k, depth + 1)}: {self.write(v, depth + 1)}" for k, v in pairs)

    def _listed(self, items: Iterable[str]) -> str:
        shown: list[str] = []
        for item in items:
            if self._room <= 0:
                return ", ".join([*shown, "…"])
            self._room -= 1
            shown.append(item)
        return ", ".join(shown)

    def _array(self, array: np.ndarray, depth: int) -> str:
        if self._open_objects > 1 and array.size > _LARGEST_INNER_ARRAY:
            return f"array {array.shape}"
        if array.dtype.hasobject or array.ndim > _DEEPEST or not array.itemsize:
            items = islice(array.flat, _MOST_ITEMS + 1)
            return f"[{self._listed(self.write(item, depth + 1) for item in items)}]"
        is_cut = array.size > _MOST_ITEMS
        if is_cut:
            # Keep one item more than the edges, which NumPy replaces with "...".
            edges = [*range(_EDGE + 1), *range(-_EDGE, 0)]
            array = array[np.ix_(*(edges if n > len(edges) else range(n) for n in array.shape))]
        self._room -= min(array.size, 10)
        text = _printed(array.tobytes(), array.shape, array.dtype, is_cut)
        return " ".join(text.split()) if depth else text


@lru_cache(maxsize=256)
def _printed(content: bytes, shape: tuple[int, ...], dtype: np.dtype[Any], is_cut: bool) -> str:
    """NumPy is slow to print, and most arrays are the same as at the last step."""
    array = np.frombuffer(content, dtype).reshape(shape)
    most = 0 if is_cut else _MOST_ITEMS
    return np.array2string(array, 75, 6, threshold=most, edgeitems=_EDGE, separator=", ")
