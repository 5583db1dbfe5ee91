"""Pass lists to SciPy and scikit-learn as 64-bit arrays, since they would make 32-bit ones."""

from contextlib import suppress
from importlib import import_module
from inspect import isfunction
from types import ModuleType
from typing import Any

import numpy as np

from ..core.whole_numbers.calls import Function, wide_operands
from ..core.whole_numbers.stand_ins import for_course_code, stand_in
from ..core.whole_numbers.values import is_default, wide, wide_type

# Their other modules compute with floats.
_OF_SCIPY = (
    "integrate linalg ndimage signal sparse spatial.distance special stats stats.contingency"
)
MODULES = ("sklearn.metrics", *(f"scipy.{name}" for name in _OF_SCIPY.split()))
# After the first argument, a list of numbers below this may name axes, so must stay a list.
_LEAST_DATA = 64


def widen_arguments(module: ModuleType) -> None:
    for name in module.__all__:
        member: Any = vars(module).get(name)
        if isfunction(member):
            setattr(module, name, wrapper := _taking_wide_values(member))
            wrapper.__module__ = module.__name__  # Where pickle looks for it.
        elif module.__name__ == "scipy.sparse" and hasattr(member, "astype"):
            member.__init__ = _taking_wide_values(member.__init__, data_at=1)
            member.astype = _taking_wide_values(member.astype)
    if module.__name__ == "scipy.stats":
        stand_in(import_module("numpy.random"))  # This mends RandomState, which it draws from.


def widen_distributions(module: ModuleType) -> None:
    """The variance of `beta(1000, 2000)` is worked out from powers of its whole parameters.

    Each distribution makes its own parsers of them. The one for `rvs` stays as it is, since
    RandomState takes only 32 bits.
    """
    attach = module.rv_generic._attach_argparser_methods

    def attach_widely(distribution: Any) -> None:
        attach(distribution)
        for name in ("_parse_args", "_parse_args_stats"):
            setattr(distribution, name, _parsing_widely(getattr(distribution, name)))

    module.rv_generic._attach_argparser_methods = attach_widely


def keep_large_counts(module: ModuleType) -> None:
    """Distributions cast their counts to `int`, which would wrap those past 32 bits around."""
    numpy = vars(module)["np"] = ModuleType(np.__name__)
    vars(numpy).update(vars(np), array=_losing_nothing(np.array))
    vars(numpy).update(asarray=_losing_nothing(np.asarray))


def _losing_nothing(convert: Function) -> Function:
    def converted(values: Any, *given: Any, **named: Any) -> Any:
        if named.get("dtype") is int and np.any(np.abs(values) > np.iinfo(int).max):
            named["dtype"] = np.int64
        return convert(values, *given, **named)

    return converted


def _parsing_widely(parse: Function) -> Function:
    def parsed(*given: Any, **named: Any) -> Any:
        shapes, *others = parse(*given, **named)
        return (tuple(map(_wide_one, shapes)), *map(_wide_one, others))

    return parsed


def _wide_one(value: Any) -> Any:
    return wide_operands([value])[0]


def _taking_wide_values(real: Function, data_at: int = 0) -> Function:
    def call(*given: Any, **named: Any) -> Any:
        arguments = [_widened(each, place == data_at) for place, each in enumerate(given)]
        for key in named.keys() - {"args", "output", "out"}:
            named[key] = (
                wide_type(named[key]) if key == "dtype" else _widened(named[key], not given)
            )
        return real(*arguments, **named)

    return for_course_code(real, call)


def _widened(value: Any, is_data: bool) -> Any:
    if type(value) is tuple and is_data and value:  # As in `csr_array((values, (rows, columns)))`.
        return (_widened(value[0], is_data), *value[1:]) if type(value[0]) is not int else value
    if type(value) in (list, range) and _starts_with_whole_number(value):
        with suppress(ValueError):  # A ragged list is for the function to accept or refuse.
            array = np.asarray(value)
            if is_default(array) and (is_data or np.abs(array).max() >= _LEAST_DATA):
                return wide(array)
    if value is int:
        return np.int64
    return wide(value) if is_default(value) else value


def _starts_with_whole_number(value: Any) -> bool:
    while type(value) in (list, tuple, range) and value:
        value = value[0]
    return type(value) is int or (isinstance(value, np.generic) and is_default(value))
