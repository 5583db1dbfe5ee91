"""Patch NumPy's memory, for changes that it has no API for. Look here first when upgrading it."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numpy as np

_IMMUTABLE_TYPE = 1 << 8
_START_OF_TYPE = 96  # In bytes. The flags are near its end.
_START_OF_UFUNC = 92  # Its last word is the function that chooses a loop.
SMALL_TYPES = "?bBhHi"
# The ufuncs that operators call. The others are reached only by name, and so through a stand-in.
_OPERATORS: tuple[np.ufunc, ...] = (
    np.add,
    np.subtract,
    np.multiply,
    np.matmul,
    np.floor_divide,
    np.remainder,
    np.divmod,
)
_OPERATORS += (
    np.power,
    np.left_shift,
    np.right_shift,
    np.bitwise_and,
    np.bitwise_or,
    np.bitwise_xor,
)


def _words(owner: object, size: int) -> Any:
    layout = {"version": 3, "data": (id(owner), False), "typestr": "<u4", "shape": (size // 4,)}
    return np.asarray(SimpleNamespace(__array_interface__=layout))


@contextmanager
def _replacing_word(owner: object, size: int, old: int, new: int) -> Iterator[None]:
    """Temporarily change a word in an object's memory.

    The word is found by its value, so a NumPy with another layout fails the build.
    """
    words = _words(owner, size)
    [place] = np.flatnonzero(words == old)
    words[place] = new
    try:
        yield
    finally:
        words[place] ^= old ^ new


def replace_methods(owner: type, methods: dict[str, Any]) -> None:
    """Python refuses to change a class that is written in C while a flag on it is set."""
    flags = owner.__flags__
    with _replacing_word(owner, _START_OF_TYPE, flags, flags & ~_IMMUTABLE_TYPE):
        for name, method in methods.items():
            setattr(owner, name, method)


def widen_operators() -> None:
    """Make `mask + 1`, `sum(mask)` and `pixels - [128, 64]` give 64 bits, at no cost to a run.

    A ufunc remembers the loop that it chose for each pair of types. So each is asked once, while
    the default integer poses as int64. package_support/package_numbers.py undoes this for packages.
    """
    narrow, wide, boolean = np.dtype("l"), np.dtype("q"), np.dtype(bool)
    kind = type(narrow)
    binary = {each for each in vars(np).values() if isinstance(each, np.ufunc) and each.nin == 2}
    ufuncs = [each for each in binary if {"ll->l", "ll->ll"} & {*each.types} and not each.signature]
    with _replacing_word(kind, type(kind).__basicsize__, id(narrow), id(wide)):
        for ufunc in _OPERATORS:
            # Some take the first loop that fits. They must choose as matmul does, by promotion.
            choosers = (int(_words(each, _START_OF_UFUNC)[-1]) for each in (ufunc, np.matmul))
            with _replacing_word(ufunc, _START_OF_UFUNC, *choosers):
                for small in SMALL_TYPES:
                    _choose_loops(ufunc, np.dtype(small), narrow)
        with _replacing_word(narrow, object.__basicsize__, id(kind), id(type(wide))):
            for ufunc in ufuncs:
                _choose_loops(ufunc, boolean, int)


def _choose_loops(ufunc: np.ufunc, first: Any, second: Any) -> None:
    for pair in ((first, second), (second, first)):
        ufunc.resolve_dtypes((*pair, *[None] * ufunc.nout))


def print_as_default() -> None:
    """Arrays print as `array([1, 2])`, with no `dtype=int64`."""
    import_module("numpy._core.arrayprint")._typelessdata.append(np.int64)
