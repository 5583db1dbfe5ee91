"""Convert values and dtypes from NumPy's 32-bit default integer to 64 bits.

C's `int` has 32 bits too, but is another type than `long`. It serves code that asks for `int32`, so
a `long` is always a default integer, and can always be widened.
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ..words import say

TYPES: dict[str, type] = {
    **dict.fromkeys(["int", "int_", "intp", "long", "l", "n", "p"], np.int64),
    **dict.fromkeys(["uint", "uintp", "ulong", "L", "N", "P"], np.uint64),
    **dict.fromkeys(["int32", "i4"], np.intc),
    **dict.fromkeys(["uint32", "u4"], np.uintc),
}
NUMPY_VALUE = (np.ndarray, np.generic)
_CODES = {name: np.dtype(kind).char for name, kind in TYPES.items()}
_WIDER: dict[str, Any] = {"l": np.dtype("q"), "L": np.dtype("Q")}


def is_default(value: Any) -> bool:
    """Whether a value has the 32-bit default integer type, as one from a package may."""
    return isinstance(value, NUMPY_VALUE) and value.dtype.char in _WIDER


def wide(value: Any) -> Any:
    """The value, with its default integers widened. Some functions return several arrays."""
    if isinstance(value, NUMPY_VALUE):
        kind = value.dtype
        wider = _wide_dtype(kind) if kind.char in "lLV" else kind
        return value if wider is kind else value.astype(wider)
    if isinstance(value, np.dtype):
        return _wide_dtype(value)
    if isinstance(value, (tuple, list)) and _has_default(value):
        return getattr(value, "_make", type(value))(map(wide, value))
    return value


def _has_default(values: Any) -> bool:
    return any(
        _has_default(each) if type(each) is tuple else is_default(each) for each in values[:32]
    )


def _wide_dtype(kind: Any) -> Any:
    if kind.names:
        fields = [(name, _wide_dtype(kind[name])) for name in kind.names]
        is_changed = any(field is not kind[name] for name, field in fields)
        return np.dtype((kind.type, fields)) if is_changed else kind
    if kind.subdtype and kind.base.char in _WIDER:
        return np.dtype((_WIDER[kind.base.char], kind.shape))
    return _WIDER.get(kind.char, kind)


def wide_type(value: Any) -> Any:
    """What a name for a type means on a laptop. A list or a dictionary describes a record."""
    kind = type(value)
    if kind is str:
        return re.sub(r"[A-Za-z]\w*", lambda word: _CODES.get(word[0], word[0]), value)
    if kind is tuple:
        return tuple(map(wide_type, value))
    if kind is list:
        return [(f[0], *wide_type(f[1:])) if type(f) is tuple else wide_type(f) for f in value]
    if kind is dict:
        return {key: v if key in ("names", "titles") else wide_type(v) for key, v in value.items()}
    return np.int64 if value is int else value


def change_in_place(target: Any, change: Callable[[Any], object]) -> None:
    """An array that a package made cannot grow wider, so what is put in it must fit."""
    change(changed := wide(target))
    if not np.array_equal(changed, changed.astype(target.dtype)):
        raise OverflowError(say("python.narrow_array"))
    np.copyto(target, changed, "unsafe")
