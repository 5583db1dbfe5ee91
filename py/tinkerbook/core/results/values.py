"""Copy and convert arguments and results: numbers and arrays, alone or inside containers."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, ValuesView
from itertools import filterfalse, islice
from numbers import Rational, Real
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from ..markup import Html

_MOST_YIELDED = 10_000


class Observation(ABC):
    """An outcome that is more than a returned value. It compares and shows itself."""

    @property
    @abstractmethod
    def plain(self) -> Any:
        """What a judge or a picture is given."""

    @abstractmethod
    def differs(self, actual: Any, tolerance: Any) -> Any: ...

    @abstractmethod
    def html(self, style: Any, marked: Any) -> "Html": ...


def plain(value: Any) -> Any:
    return value.plain if isinstance(value, Observation) else value


def from_pandas(value: Any) -> bool:
    return type(value).__module__.partition(".")[0] == "pandas"


def is_frame(value: Any) -> bool:
    """A data frame or a series, told without importing pandas."""
    return from_pandas(value) and hasattr(value, "iloc")


def map_leaves(change: Callable[[Any], Any], value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)([map_leaves(change, item) for item in value])
    if type(value) is dict:
        return {key: map_leaves(change, item) for key, item in value.items()}
    return change(value)


def leaves(value: Any) -> Iterator[Any]:
    value = plain(value)
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def fresh(value: Any) -> Any:
    """A copy that code may change in place."""
    return map_leaves(
        lambda x: x.copy() if isinstance(x, np.ndarray | set) or is_frame(x) else x, value
    )


def settled(result: Any) -> Any:
    """A copy of a result, in which generators and other iterators have become lists."""

    def listed(value: Any) -> Any:
        if isinstance(value, Iterator | ValuesView | deque):
            # It may be endless, and may yield one changing array again and again.
            return [settled(item) for item in islice(value, _MOST_YIELDED)]
        return fresh(value)

    return map_leaves(listed, result)


def as_lists(value: Any) -> Any:
    return map_leaves(lambda x: x.tolist() if isinstance(x, np.ndarray | np.generic) else x, value)


def is_whole_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "iu"


def is_huge(value: Any) -> bool:
    """An exact number, such as 21 factorial, that NumPy's integers cannot hold."""
    is_exact = isinstance(value, Rational)
    return is_exact and not -(2**63) <= int(value) < 2**63


def as_floats(value: Any) -> Any:
    return map_leaves(lambda x: x.astype(np.float64) if is_whole_array(x) else x, value)


def with_arrays(value: Any, *, whole: bool = True) -> Any:
    """Lists of numbers become arrays: of floats, unless `whole` lets integers stay integers."""
    if type(value) is list and all(isinstance(x, Real | np.bool_) for x in leaves(value)):
        if any(map(is_huge, leaves(value))):
            return value
        try:
            array = np.array(value)
        except ValueError:  # Its rows differ in length.
            return [with_arrays(item, whole=whole) for item in value]
        return with_arrays(array if whole else as_floats(array))
    if type(value) in (list, tuple):
        return type(value)([with_arrays(item, whole=whole) for item in value])
    return map_leaves(lambda x: x.astype(np.int64) if is_whole_array(x) else x, value)


def is_finite(value: Any) -> bool:
    floats = (x for x in leaves(value) if isinstance(x, float) or is_float_array(x))
    return all(np.isfinite(x).all() for x in floats)


def is_float_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind == "f"


def size(value: Any) -> int:
    return sum(x.size if isinstance(x, np.ndarray) or is_frame(x) else 1 for x in leaves(value))


def magnitude(value: Any) -> float:
    """The size of the largest finite number inside. Huge integers are exact, so are skipped."""
    largest = 0.0
    for leaf in filterfalse(is_huge, leaves(value)):
        if is_frame(leaf):
            table = leaf.to_frame() if leaf.ndim == 1 else leaf
            numbers = table.select_dtypes(["integer", "floating"], exclude="timedelta")
            leaf = numbers.to_numpy(dtype=float, na_value=np.nan)
        if isinstance(leaf, Real) or (isinstance(leaf, np.ndarray) and leaf.dtype.kind in "iuf"):
            sizes = np.abs(np.asarray(leaf, dtype=np.float64))
            largest = max(largest, float(np.max(sizes, initial=0, where=np.isfinite(sizes))))
    return largest
