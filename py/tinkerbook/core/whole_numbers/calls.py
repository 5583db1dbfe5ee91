"""Wrap a NumPy function so that it returns what it would with 64-bit default integers."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np

from .values import NUMPY_VALUE, change_in_place, is_default, wide, wide_type

Function = Callable[..., Any]

_PYTHON_VALUE = {list, tuple, range, int}
_MAY_NAME_A_TYPE = {type, str, list, dict, type(np.dtype("l"))}
_FLOAT = np.dtype(float)

# These compute with the arguments in these places, so widening the result would come too late.
_OPERANDS = {
    name: places
    for places, names in [
        (slice(1), "sum prod cumsum cumprod cumulative_sum cumulative_prod nansum nanprod"),
        (slice(1), "nancumsum nancumprod trace diff ediff1d ptp vander matrix_power polyder"),
        (slice(1), "reduce accumulate reduceat full_like zeros_like ones_like empty_like"),
        (slice(1), "pad insert piecewise multi_dot unwrap poly1d matrix round around"),
        (slice(1), "percentile quantile nanpercentile nanquantile histogram polyint product"),
        (slice(2), "dot vdot inner outer kron cross tensordot matmul vecdot convolve correlate"),
        (slice(2), "polyval polyadd polysub polymul trapezoid innerproduct outerproduct"),
        (slice(3), "clip"),
        (slice(1, 2), "apply_over_axes"),
        (slice(2, 3), "apply_along_axis"),
        (slice(None), "where einsum"),
    ]
    for name in names.split()
}
_OPERANDS_BY_NAME = ("weights", "prepend", "append", "to_begin", "to_end")
# These sum small integer types into a default integer. The number is the position of `dtype`.
_TOTALS = {
    **dict.fromkeys(["sum", "prod", "cumsum", "cumprod", "cumulative_sum", "cumulative_prod"], 2),
    **dict.fromkeys(["nansum", "nanprod", "nancumsum", "nancumprod", "reduce", "accumulate"], 2),
    "product": 2,
    "reduceat": 3,
    "trace": 4,
}
_TOTALLING = (np.add, np.multiply)
# These make an array of the default integer unless they are given a `dtype`, in this place.
_MAKERS = {"randint": 3, "indices": 1}
# These take the type of their result from the first answer of a function.
_CALLERS = ("apply_along_axis", "vectorize")
# These change their first argument.
_WRITERS = ("at", "copyto", "put", "putmask", "place", "put_along_axis", "fill_diagonal")
# These read bytes, so a package's own dtype must keep its size.
_READERS = ("view", "frombuffer", "fromfile")


def widened(function: Function, name: str, is_method: bool = False) -> Function:
    """Wrap a function. Labs make many small calls, so as much as possible is decided here, once."""
    owner = getattr(function, "__self__", None)
    is_ufunc = isinstance(function, np.ufunc)
    # np.ma and np.emath have functions that are named after ufuncs, and call them.
    ufunc = function if is_ufunc else vars(np).get(name)
    operands = slice(ufunc.nin) if isinstance(ufunc, np.ufunc) else _OPERANDS.get(name)
    is_total = name in _TOTALS and (not isinstance(owner, np.ufunc) or owner in _TOTALLING)
    keeps_floats, is_caller = is_ufunc or is_total, name in _CALLERS
    count_with_out = (
        ufunc.nargs if isinstance(ufunc, np.ufunc) and is_ufunc and ufunc.nout == 1 else -1
    )
    maker_place = _MAKERS[name] + is_method if name in _MAKERS else -1

    def call(*given: Any, **named: Any) -> Any:
        if keeps_floats and 0 < len(given) < 3 and getattr(given[0], "dtype", 0) is _FLOAT:
            if "dtype" not in named:
                return function(*given, **named)
        elif name in _WRITERS and given and is_default(given[0]):
            return change_in_place(given[0], lambda first: call(first, *given[1:], **named))
        elif len(given) == count_with_out and is_default(given[-1]):
            given, named["out"] = given[:-1], given[-1]
        if named:
            if is_default(out := named.get("out")):
                change_in_place(out, lambda wider: call(*given, **named | {"out": wider}))
                return out
            given = _in_their_places(function, given, named, operands)
            _widen_keywords(name, named)
        arguments = [*given]
        for place, each in enumerate(() if is_ufunc else given):
            if type(each) in _MAY_NAME_A_TYPE and _is_type(function, place, each):
                arguments[place] = _type_for(name, each)
        if operands:
            arguments[operands] = wide_operands(arguments[operands])
        if is_total and 0 < len(given) <= _TOTALS[name]:
            _total_widely(arguments[0], named)
        if len(given) <= maker_place:
            named.setdefault("dtype", np.int64)
        if is_caller and given and callable(given[0]):
            arguments[0] = _answering_widely(given[0])
        try:
            result = function(*arguments, **named)
        except TypeError as error:
            if "dtype('int64') to dtype('int32')" not in str(error):
                raise
            result = _with_narrow_counts(function, arguments, named)
        if type(result) is np.ndarray and result.dtype is _FLOAT:
            return result
        if name == "randint" and type(result) is np.int64:
            return int(result)
        wider = wide(result)
        stays = wider is result or (_is_view(result) and any(map(is_default, given)))
        return result if stays else wider

    return call


@cache
def _parameters(function: Function) -> list[str]:
    with suppress(TypeError, ValueError):
        return list(inspect.signature(function).parameters)
    return []


def _in_their_places(
    function: Function, given: tuple[Any, ...], named: dict[str, Any], operands: slice | None
) -> tuple[Any, ...]:
    """Move operands that were passed by keyword out of `named`, into their positions."""
    if operands and len(given) < (operands.stop or 0):
        for parameter in _parameters(function)[len(given) : operands.stop]:
            if parameter not in named:
                break
            given = (*given, named.pop(parameter))
    return given


def _widen_keywords(name: str, named: dict[str, Any]) -> None:
    for key, value in named.items():
        if key in ("dtype", "formats", "otypes", "int_type"):
            named[key] = _type_for(name, value)
        elif key in _OPERANDS_BY_NAME and type(value) is not int:
            [named[key]] = wide_operands([value])
        elif key in ("func1d", "pyfunc"):
            named[key] = _answering_widely(value)


def _type_for(name: str, value: Any) -> Any:
    return wide(value) if isinstance(value, np.dtype) and name not in _READERS else wide_type(value)


def _is_view(value: Any) -> bool:
    first = value[0] if type(value) in (list, tuple) and value else value
    return isinstance(first, np.ndarray) and first.base is not None


def _is_type(function: Function, place: int, value: Any) -> bool:
    """Whether an argument names a type that must change. What looks like a name could be data."""
    if type(value) is list:
        first = value[0] if value else None
        if not (type(first) is tuple and len(first) > 1 and type(first[0]) is str):
            return False
    elif type(value) not in (str, dict):
        return True
    elif type(value) is str and wide_type(value) == value:
        return False
    return any("type" in each for each in _parameters(function)[place : place + 1])


def wide_operands(operands: list[Any]) -> list[Any]:
    for place, operand in enumerate(operands):
        if is_default(operand):
            operands[place] = wide(operand)
    if _PYTHON_VALUE.isdisjoint(map(type, operands)):
        return operands
    # Beside an array of numbers, a Python int takes that array's type, as it should.
    is_typed = False
    for each in operands:
        is_typed = is_typed or (isinstance(each, NUMPY_VALUE) and each.dtype.kind != "b")
    for place, operand in enumerate(operands):
        if type(operand) in _PYTHON_VALUE and not (is_typed and type(operand) is int):
            with suppress(ValueError):  # A ragged list is for the function to accept or refuse.
                if (array := np.asarray(operand)).dtype.char in "lLq":
                    operands[place] = wide(array)[()]
    return operands


def _total_widely(values: Any, named: dict[str, Any]) -> None:
    if named.get("dtype") is None and named.get("out") is None:
        values = np.asarray(values) if type(values) in _PYTHON_VALUE else values
        if isinstance(values, NUMPY_VALUE) and values.dtype.kind in "biu":
            named["dtype"] = np.uint64 if values.dtype.kind == "u" else np.int64


def _answering_widely(function: Function) -> Function:
    def answer(*arguments: Any, **named: Any) -> Any:
        result = function(*arguments, **named)
        return wide_operands([result])[0] if type(result) in (int, list) else wide(result)

    return answer


def _with_narrow_counts(function: Function, arguments: list[Any], named: dict[str, Any]) -> Any:
    """Some functions refuse 64-bit counts and indices. The first argument is usually the data."""
    call = partial(function, **{key: _narrow(value) for key, value in named.items()})
    with suppress(TypeError):
        return call(*arguments[:1], *map(_narrow, arguments[1:]))
    return call(*map(_narrow, arguments))


def _narrow(value: Any) -> Any:
    if isinstance(value, NUMPY_VALUE) and value.dtype.char == "q":
        narrow = value.astype(np.intp)
        return narrow if np.array_equal(narrow, value) else value
    return value
