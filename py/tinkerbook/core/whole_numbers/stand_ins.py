"""NumPy as a course's code sees it: the same names, with each call widened."""

import builtins
import csv
import sys
from functools import partial, wraps
from types import ModuleType
from typing import Any

import numpy as np

from . import insides
from .calls import Function, widened
from .values import TYPES, wide, wide_type

_ARRAY_METHODS = (
    *("sum", "prod", "cumsum", "cumprod", "trace", "dot", "astype", "view", "nonzero"),
    *("argmax", "argmin", "argsort", "argpartition", "searchsorted"),
    *("repeat", "take", "put", "choose", "clip"),
)
# Other classes are left as they are, since calling them makes no default integer.
_CLASSES = ("dtype", "iinfo", "vectorize", "poly1d", "matrix", "MaskedArray", "masked_array")
# RandomState draws these as C's `long`, and so cuts off their tails.
_LONG_TAILED = ("geometric", "zipf", "negative_binomial", "logseries", "tomaxint")
_INDEX_TRICKS = ("r_", "c_", "mgrid", "ogrid")
_modules: dict[str, ModuleType] = {}


class _Object(partial[Any]):
    """Stands in for a ufunc, a class, or an object such as `np.r_`."""

    __wrapped__: Any

    def __new__(cls, real: Any, name: str = "") -> "_Object":
        call = widened(real, name)
        self = super().__new__(cls, _vectorizing(call) if real is np.vectorize else call)
        vars(self).update(__wrapped__=real, __doc__=real.__doc__)
        return self

    def __get__(self, *_: Any) -> "_Object":
        return self  # Unlike a partial, a ufunc that is kept in a class does not become a method.

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.__wrapped__, name)
        is_method = callable(value) and not name.startswith("_")
        return wraps(value)(widened(value, name)) if is_method else value

    def __getitem__(self, key: Any) -> Any:
        return wide(self.__wrapped__[key])

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self.__wrapped__)

    def __instancecheck__(self, value: Any) -> bool:
        return isinstance(value, self.__wrapped__)

    def __subclasscheck__(self, kind: type) -> bool:
        return issubclass(kind, self.__wrapped__)

    def __mro_entries__(self, _: Any) -> tuple[type]:
        return (self.__wrapped__,)

    def __or__(self, other: Any) -> Any:
        return self.__wrapped__ | other

    def __ror__(self, other: Any) -> Any:
        return other | self.__wrapped__

    def __eq__(self, other: object) -> bool:
        return other is self or other is self.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __reduce_ex__(self, _: Any) -> Any:
        return _Object, (self.__wrapped__, getattr(self.__wrapped__, "__name__", ""))

    def __dir__(self) -> list[str]:
        return dir(self.__wrapped__)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)


def _vectorizing(vectorize: Function) -> Function:
    return lambda *arguments, **named: _Object(vectorize(*arguments, **named))


def original(value: Any) -> Any:
    """What a value stands in for, or else the value."""
    if type(value) is _Object:
        return value.__wrapped__
    return sys.modules[value.__name__] if any(value is m for m in _modules.values()) else value


def stand_in(real: ModuleType) -> ModuleType:
    """A NumPy module whose functions are wrapped on first use. Other modules are unchanged."""
    package, *parts = real.__name__.split(".")
    if package != "numpy" or any(part[0] == "_" or part in ("testing", "typing") for part in parts):
        return real
    if real.__name__ not in _modules:
        module = _modules[real.__name__] = ModuleType(real.__name__, real.__doc__)

        def make(name: str) -> Any:
            value = vars(module)[name] = _member(getattr(real, name), name)
            return value

        vars(module).update(__getattr__=make, __dir__=lambda: dir(real), __spec__=real.__spec__)
        if parts == ["random"]:
            draws = {
                name: _drawing_widely(getattr(real.RandomState, name)) for name in _LONG_TAILED
            }
            insides.replace_methods(real.RandomState, draws)
            for kind in (real.Generator, real.RandomState):
                _widen_methods(kind, [name for name in vars(kind) if name[0] != "_"])
        elif parts == ["ma"]:
            _widen_own_methods(real.MaskedArray)
            real.core.default_filler["i"] = np.int64(real.core.default_filler["i"])
    return _modules[real.__name__]


def _drawing_widely(real: Function) -> Function:
    @wraps(real)
    def draw(*arguments: Any, **named: Any) -> Any:
        from . import long_tails  # Few lessons need it, so it is not part of the start.

        return getattr(long_tails, real.__name__)(real, *arguments, **named)

    return draw


def _member(value: Any, name: str) -> Any:
    if name in _LONG_TAILED:
        value = getattr(value.__self__, name)
    if name in ("matrix", "chararray"):
        _widen_own_methods(value)
    if isinstance(value, ModuleType):
        return stand_in(value)
    if isinstance(value, np.ufunc) and "l" not in "".join(value.types):
        return value
    if hasattr(type(value), "reduce") or name in _CLASSES or name in _INDEX_TRICKS:
        return _Object(value, name)
    if isinstance(value, type):
        return TYPES.get(name, value)
    if name[0] == "_" or not (callable(value) and hasattr(value, "__name__")):
        return value
    return wraps(value)(widened(value, name))


def course_import(name: str, *context: Any, **named: Any) -> Any:
    module = builtins.__import__(name, *context, **named)
    if module is sys and "maxsize" in vars(sys):
        _widen_maxsize()
    return stand_in(module) if name.startswith("numpy") else module


def is_called_by_course() -> bool:
    """Whether the function that calls this was itself called by a course's code."""
    caller = sys._getframe(1).f_back
    return caller is not None and caller.f_builtins.get("__import__") is course_import


def _widen_maxsize() -> None:
    narrow, limit = vars(sys).pop("maxsize"), csv.field_size_limit
    vars(sys)["__getattr__"] = _maxsize
    # Programs often pass sys.maxsize to csv.field_size_limit, which takes only 32 bits.
    vars(csv)["field_size_limit"] = lambda *size: limit(*(min(each, narrow) for each in size))


def _maxsize(name: str) -> int:
    """Programs use `sys.maxsize` for infinity, and packages to learn how wide an index is."""
    if name != "maxsize":
        raise AttributeError(f"module 'sys' has no attribute {name!r}")
    return 2**63 - 1 if is_called_by_course() else 2**31 - 1


def for_course_code(real: Function, wide_version: Function) -> Function:
    """NumPy itself and packages call the same method, and must get the real one."""

    @wraps(real)
    def method(*arguments: Any, **named: Any) -> Any:
        if sys._getframe(1).f_builtins.get("__import__") is course_import:
            return wide_version(*arguments, **named)
        return real(*arguments, **named)

    method.__module__ = getattr(real, "__module__", "numpy")
    return method


def _widen_methods(kind: type, names: Any) -> None:
    methods = {name: real for name in names if callable(real := getattr(kind, name))}
    for name, real in methods.items():
        methods[name] = for_course_code(real, widened(real, name, is_method=True))
    insides.replace_methods(kind, methods)


def _widen_own_methods(kind: type) -> None:
    """Widen an array subclass's methods. They are NumPy's code, so would call the real ones."""
    names = {*_ARRAY_METHODS, "count", "find", "rfind", "index", "rindex"}
    _widen_methods(kind, names & vars(kind).keys())


def _start_widely(array: Any, *_: Any, **__: Any) -> None:
    """For `np.ndarray(shape, int)`. That class has no stand-in, so the array is made again."""
    if array.base is None and is_called_by_course() and (wider := wide(array)) is not array:
        np.ndarray.__setstate__(array, np.ndarray.__reduce__(wider)[2])  # type: ignore[arg-type]


def _compare_widely(name: str) -> Function:
    real = getattr(np.dtype, name)
    return for_course_code(real, lambda dtype, other: real(dtype, wide_type(other)))


def install() -> None:
    insides.widen_operators()
    insides.print_as_default()
    _widen_methods(np.ndarray, _ARRAY_METHODS)
    insides.replace_methods(np.ndarray, {"__init__": _start_widely})
    _widen_methods(np.generic, ["astype", "view", "sum", "prod"])
    comparisons = {name: _compare_widely(name) for name in ("__eq__", "__ne__")}
    for kind in (np.int64, np.intc):
        insides.replace_methods(type(np.dtype(kind)), comparisons)
