"""NumPy's whole numbers, 64 bits wide as on a laptop.

In the browser NumPy's default integer is C's `long`, of 32 bits, and overflows silently. The
default is compiled in, so code is rewritten instead: each call to NumPy has its arguments and its
result widened. C's `int` is a different type of the same size, so it serves code that really asks
for `int32`.
"""

import ast
import builtins
from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import numpy as np

_IS_NARROW = np.dtype(int).itemsize < 8

_TYPE_NAMES = {"int32": "intc", "i4": "intc", "int": "int64", "int_": "int64", "intp": "int64"}
_BUILT_IN = set(dir(builtins)) - {"sum"}
_CONTAINER_METHODS = {*dir(list), *dir(dict), *dir(set)} - {*dir(np.ndarray)}
_INDEX_TRICKS = {"r_", "c_", "mgrid", "ogrid"}
# These, and all ufuncs, can overflow inside, so this many leading arguments are widened first.
_ARITHMETIC = {
    **dict.fromkeys(["sum", "prod", "cumsum", "cumprod", "nansum", "nanprod", "trace", "diff"], 1),
    **dict.fromkeys(["ptp", "vander", "matrix_power", "reduce", "accumulate", "reduceat"], 1),
    "full_like": 1,
    **dict.fromkeys(["dot", "vdot", "inner", "outer", "kron", "cross", "tensordot"], 2),
    **dict.fromkeys(["convolve", "correlate", "polyval"], 2),
    **dict.fromkeys(["where", "einsum"], 32),
}


def _is_default(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype.char == "l"


def _wide(value: Any) -> Any:
    kind = type(value)
    if kind is float or kind is int:
        return value
    return value.astype(np.int64) if _is_default(value) else value


def _wide_result(value: Any) -> Any:
    if isinstance(value, tuple | list) and value and any(map(_is_default, value[:4])):
        return getattr(value, "_make", type(value))(map(_wide, value))
    return _wide(value)


def _wide_type(value: Any) -> Any:
    if isinstance(value, str) and value in _TYPE_NAMES:
        return getattr(np, _TYPE_NAMES[value])
    return np.int64 if value is int else value


def _wide_operands(operands: list[Any]) -> list[Any]:
    # Beside an array of numbers, a Python int takes that array's type, as it should.
    typed = any(isinstance(x, np.ndarray | np.generic) and x.dtype.kind != "b" for x in operands)
    plain = (list, tuple, range) if typed else (list, tuple, range, int)
    arrays = [np.asarray(x) if type(x) in plain else None for x in operands]
    return [
        (_wide(array)[()] if _is_default(array) else operand)
        for operand, array in zip(operands, arrays, strict=True)
    ]


def _call(function: Any, /, *given: Any, **named: Any) -> Any:
    name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
    arguments = [np.int64 if each is int else each for each in given]
    if name in ("astype", "dtype"):
        arguments = list(map(_wide_type, arguments))
    if "dtype" in named:
        named["dtype"] = _wide_type(named["dtype"])
    if isinstance(function, np.ufunc) or (name in _ARITHMETIC and not hasattr(owner, "dtype")):
        count = getattr(function, "nin", None) or _ARITHMETIC[name]
        arguments[:count] = _wide_operands(arguments[:count])
    if name == "reduceat" and len(arguments) > 1:
        arguments[1] = np.asarray(arguments[1], dtype=np.intp)
    if name == "randint" and len(arguments) < 4 and "dtype" not in named:
        drawn = function(*arguments, **named, dtype=np.int64)
        return drawn if np.ndim(drawn) else int(drawn)
    result = function(*arguments, **named)
    # A view of an array that slipped through must stay a view.
    if isinstance(result, np.ndarray) and any(map(_is_default, (owner, *given))):
        return result
    return _wide_result(result)


def _callee(function: Any) -> Any:
    """The function itself, unless it is NumPy's."""
    kind = type(function)
    home = kind.__module__
    if kind is FunctionType or isinstance(function, type):
        home = function.__module__
    elif kind is BuiltinFunctionType or kind is MethodType:
        home = function.__module__ or type(function.__self__).__module__
    if function is sum:  # A sum of NumPy's booleans is a default integer.
        return lambda *arguments, **named: _wide(sum(*arguments, **named))
    is_numpy = home == "numpy" or str(home).startswith("numpy.")
    return partial(_call, function) if is_numpy else function


HELPERS: dict[str, Callable[[Any], Any]] = {
    "__callee__": _callee,
    "__wide__": _wide,
    "__wide_result__": _wide_result,
    "__wide_type__": _wide_type,
}


def _through(helper: str, node: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(helper, ast.Load()), node)
    return ast.copy_location(ast.Call(name, [node], []), node)


class _Widener(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        nodes = list(ast.walk(tree))
        aliases = [node for node in nodes if isinstance(node, ast.alias)]
        self._imported = {alias.asname or alias.name.split(".")[0] for alias in aliases}
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        self._plain = set() if "*" in self._imported else (_BUILT_IN | defined) - self._imported

    def _may_be_numpy(self, callee: ast.expr) -> bool:
        """Calls that plainly aren't are left alone, so that Python loops keep their speed."""
        if isinstance(callee, ast.Attribute) and callee.attr in _CONTAINER_METHODS:
            return getattr(callee.value, "id", "") in self._imported
        return not (isinstance(callee, ast.Name) and callee.id in self._plain)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if self._may_be_numpy(node.func):
            node.func = _through("__callee__", node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)  # Booleans times a Python int make default integers.
        return _through("__wide__", node) if isinstance(node.op, ast.Mult) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        is_trick = getattr(node.value, "attr", "") in _INDEX_TRICKS and type(node.ctx) is ast.Load
        return _through("__wide_result__", node) if is_trick else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if getattr(node.value, "id", "") in ("np", "numpy") and node.attr not in ("int", "i4"):
            node.attr = _TYPE_NAMES.get(node.attr, node.attr)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if getattr(node.left, "attr", "") == "dtype":
            node.comparators = [_through("__wide_type__", each) for each in node.comparators]
        return node


def widen(tree: ast.Module) -> ast.Module:
    """Rewrite the tree, which must then run with `HELPERS` among its names."""
    if _IS_NARROW:
        _Widener(tree).visit(tree)
    return tree


if _IS_NARROW:  # Arrays print as `array([1, 2])`, with no `dtype=int64`.
    import_module("numpy._core.arrayprint")._typelessdata.append(np.int64)
