"""Summarise a variable for Step through, quickly at any size and without running student code."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import numpy as np

_MOST_ITEMS = 40
_LONGEST_TEXT = 200
_DEEPEST = 4
_EDGE = 3
_BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
# Their own `repr` is short and quick.
_PLAIN_MODULES = ("datetime", "decimal", "fractions", "pathlib")
_PANDAS_SCALARS = ("Timestamp", "Timedelta", "Period", "Interval", "NAType", "NaTType")
CALLABLES = (FunctionType, BuiltinFunctionType, MethodType, type, np.ufunc)


def kind_of(value: Any) -> str:
    """Its type, with its shape or its length."""
    kind = type(value)
    if issubclass(kind, np.ndarray):
        return f"array {value.shape} {value.dtype}"
    if _is_table(value):
        return f"{kind.__name__} {value.shape} {value.dtype if value.ndim == 1 else ''}".strip()
    if kind in (*_BRACKETS, dict):
        return f"{kind.__name__} ({len(value)})"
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


class _Writer:
    def __init__(self) -> None:
        self._room = _MOST_ITEMS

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
        if kind.__module__.partition(".")[0] in _PLAIN_MODULES:
            return repr(value)
        if kind.__module__ != "__main__":
            return f"<{kind.__name__}>"
        state = object.__getstate__(value)  # The attributes, and then any slots.
        parts: Any = state if isinstance(state, tuple) else [state]
        fields = (field for part in parts if part for field in part.items())
        written = (f"{name}={self.write(each, depth + 1)}" for name, each in fields)
        return f"{kind.__name__}({self._listed(written)})"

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
