"""Widen the 32-bit arrays and numbers that packages return, when a course's code uses them.

This slows every operator on arrays, so it is installed only in lessons with packages.
"""

from functools import wraps
from typing import Any

import numpy as np

from ..core.whole_numbers.calls import Function
from ..core.whole_numbers.insides import SMALL_TYPES, replace_methods
from ..core.whole_numbers.stand_ins import is_called_by_course
from ..core.whole_numbers.values import NUMPY_VALUE, change_in_place, is_default, wide

_NARROW = "lL"
_GROWING = ("add", "sub", "mul", "matmul", "pow", "lshift")
_OTHERS = ("floordiv", "mod", "divmod", "rshift", "and", "or", "xor")
_WHOLE = _NARROW + SMALL_TYPES


def _binary(real: Function) -> Function:
    @wraps(real)
    def operator(own: Any, other: Any, *modulus: Any) -> Any:
        if own.dtype.char not in _WHOLE:
            return real(own, other, *modulus)
        if is_called_by_course():
            if isinstance(own, np.generic) and is_default(own):
                return getattr(wide(own), real.__name__)(other, *modulus)
            return real(wide(own), wide(other) if is_default(other) else other, *modulus)
        result = real(own, other, *modulus)
        return result.astype("l") if _is_widened_index(own, other, result) else result

    return operator


def _is_widened_index(own: Any, other: Any, result: Any) -> bool:
    """Whether a package's 32-bit index was widened by an operator, as in `places - is_missing`.

    The package may go on to pass it to compiled code, which needs 32 bits.
    """
    if not (isinstance(other, NUMPY_VALUE) and isinstance(result, NUMPY_VALUE)):
        return False
    pair = own.dtype.char + other.dtype.char
    return result.dtype.char == "q" and pair.strip(SMALL_TYPES) == "l"


def _in_place(real: Function) -> Function:
    @wraps(real)
    def operator(own: Any, other: Any) -> Any:
        if own.dtype.char not in _NARROW or not is_called_by_course():
            return real(own, other)
        change_in_place(own, lambda wider: real(wider, other))
        return own

    return operator


def _assigning(real: Function) -> Function:
    @wraps(real)
    def assign(own: Any, key: Any, value: Any) -> None:
        # NumPy itself refuses a single number that does not fit.
        if own.dtype.char in _NARROW and hasattr(value, "__len__") and is_called_by_course():
            change_in_place(own, lambda wider: real(wider, key, value))
        else:
            real(own, key, value)

    return assign


def widen_operators() -> None:
    scalars: list[type] = [np.dtype(code).type for code in _NARROW]
    for kind in [np.ndarray, *scalars]:
        names = [f"__{side}{name}__" for name in (*_GROWING, *_OTHERS) for side in ("", "r")]
        replace_methods(kind, {n: _binary(getattr(kind, n)) for n in names if hasattr(kind, n)})
    names = [f"__i{name}__" for name in (*_GROWING, "or", "xor")]
    changing = {name: _in_place(getattr(np.ndarray, name)) for name in names}
    replace_methods(np.ndarray, changing | {"__setitem__": _assigning(np.ndarray.__setitem__)})
