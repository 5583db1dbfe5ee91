"""pandas with 64-bit default integers, as on a laptop. See core/whole_numbers for NumPy's own.

This relies on the names of a few of pandas' inner functions, so look here when upgrading it.
"""

from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

import numpy as np

from ..core.whole_numbers.stand_ins import for_course_code
from ..core.whole_numbers.values import TYPES, is_default, wide, wide_type

_GIVING_POSITIONS = ("argmax", "argmin", "argsort", "searchsorted", "factorize", "get_indexer")


def _wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` takes the real function, and then its arguments."""
    real = getattr(owner, name)
    setattr(owner, name, wraps(real)(lambda *given, **named: wrapper(real, *given, **named)))


def _as_on_a_laptop(dtype: Any) -> Any:
    is_default = dtype is int or (type(dtype) is str and dtype in TYPES)
    return wide_type(dtype) if is_default else dtype


def widen_type_names(common: ModuleType) -> None:
    """Patch the function that reads every `dtype=` and `astype`, before anything imports it."""
    _wrap(common, "pandas_dtype", lambda real, dtype: real(_as_on_a_laptop(dtype)))


def widen_columns(construction: ModuleType) -> None:
    """Patch the function through which the data of every new column or index passes."""
    _wrap(construction, "sanitize_array", _widening)


def widen_blocks(blocks: ModuleType) -> None:
    """Patch the function through which every computed column passes."""
    _wrap(blocks, "maybe_coerce_values", _widening)


def _widening(real: Any, *given: Any, **named: Any) -> Any:
    values = real(*given, **named)
    return wide(values) if is_default(values) else values


def _giving_wide_positions(real: Callable[..., Any]) -> Callable[..., Any]:
    return for_course_code(real, lambda *given, **named: wide(real(*given, **named)))


def widen_results(pandas: ModuleType) -> None:
    for owner in (pandas, pandas.Series, pandas.Index, pandas.RangeIndex):
        for name in _GIVING_POSITIONS:
            if real := getattr(owner, name, None):
                setattr(owner, name, _giving_wide_positions(real))
    _wrap(pandas.core.ops.array_ops, "_na_arithmetic_op", _arithmetic)
    _wrap(pandas.core.nanops, "nanprod", _product)
    _wrap(pandas.core.nanops, "na_accum_func", _running_total)
    _wrap(pandas.Series, "_cmp_method", _comparison)
    for kind in (pandas.DataFrame, pandas.Series, pandas.Index):
        _wrap(kind, "to_numpy", _to_numpy)


def _arithmetic(real: Any, left: Any, right: Any, op: Any, is_cmp: bool = False) -> Any:
    return real(left, right, op, True) if is_cmp else real(wide(left), wide(right), op)


def _totalled(values: Any) -> Any:
    kind = values.dtype.kind
    if kind not in "biu" or not isinstance(values, np.ndarray):
        return values
    return values.astype(np.uint64 if kind == "u" else np.int64, copy=False)


def _product(real: Any, values: Any, **named: Any) -> Any:
    return real(_totalled(values), **named)


def _running_total(real: Any, values: Any, accumulate: Any, **named: Any) -> Any:
    is_total = accumulate in (np.cumsum, np.cumprod)
    return real(_totalled(values) if is_total else values, accumulate, **named)


def _comparison(real: Any, column: Any, other: Any, op: Any) -> Any:
    """As in `table.dtypes == int`."""
    is_of_types = other is int and any(isinstance(each, np.dtype) for each in column)
    return real(column, np.int64 if is_of_types else other, op)


def _to_numpy(real: Any, values: Any, dtype: Any = None, *given: Any, **named: Any) -> Any:
    return real(values, _as_on_a_laptop(dtype), *given, **named)
