"""Slips with NumPy's arrays: a wrong axis, shape or type."""

import ast
from collections.abc import Iterator
from typing import Any

from ..edits import Edit
from .calls import called, with_argument
from .scope import Scope

_ALONG_AN_AXIS = {
    *("sum", "mean", "max", "min", "std", "var", "prod", "median", "any", "all", "norm"),
    *("argmax", "argmin", "argsort", "sort", "cumsum", "concatenate", "stack", "repeat", "diff"),
}


def edits(scope: Scope, node: Any) -> Iterator[Edit]:
    if not scope.has_arrays:
        return
    code = scope.code
    match node:
        case ast.Call() if called(node) in _ALONG_AN_AXIS:
            yield from _axes(scope, node)
        case ast.Call() if called(node).endswith(("array", "_like", "full")):
            yield with_argument(scope, node, "dtype=float", "dtype", 2)
        case ast.Call() if called(node) in ("zeros", "ones", "empty"):
            yield with_argument(scope, node, "dtype=int", "dtype", 2.5)
        case ast.Attribute(value, "T"):
            yield code.replace(node, code[value], "transpose", 1.8)
        case ast.Subscript(value, place) if not isinstance(place, ast.Tuple):
            yield code.replace(node, f"{code.operand(value)}[:, {code[place]}]", "axis", 2.6)
    if scope.is_read(node) and scope.may_be(node, "array", "object"):
        yield from _shapes(scope, node)


def is_axis(scope: Scope, node: ast.expr) -> bool:
    """Whether a number is the axis of a call, by name or by place."""
    parent = scope.parent(node)
    if isinstance(parent, ast.UnaryOp):
        return is_axis(scope, parent)
    if isinstance(parent, ast.Call) and isinstance(parent.func, ast.Attribute):
        place = int(scope.is_module(parent.func.value))
        return (
            called(parent) in _ALONG_AN_AXIS - {"repeat", "norm"} and [node] == parent.args[place:]
        )
    return isinstance(parent, ast.keyword) and parent.arg == "axis"


def _axes(scope: Scope, node: ast.Call) -> Iterator[Edit]:
    for axis in (0, 1, -1):
        if node.args and is_axis(scope, node.args[-1]):
            yield scope.code.replace(node.args[-1], str(axis), "axis", 1.4, node)
        yield with_argument(scope, node, f"axis={axis}", "axis", 1.4)
        yield with_argument(scope, node, f"axis={axis}, keepdims=True", "axis", 2.6)
    yield with_argument(scope, node, "keepdims=True", "keepdims", 1.4)
    if called(node) in ("std", "var"):
        yield with_argument(scope, node, "ddof=1", "missing_argument", 2.6)


def _shapes(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    code, parent, text = scope.code, scope.parent(node), scope.code.operand(node)
    is_multiplied = isinstance(getattr(parent, "op", None), ast.MatMult)
    if getattr(node, "attr", "") != "T" and not isinstance(parent, ast.Attribute):
        yield code.replace(node, f"{text}.T", "transpose", 1.8 if is_multiplied else 3.2)
    if isinstance(parent, ast.BinOp | ast.Compare | ast.AugAssign):
        yield code.replace(node, f"{text}[:, None]", "broadcast", 2.8)
    if isinstance(parent, ast.Return | ast.Assign):
        yield code.replace(node, f"{text}.astype(float)", "dtype", 3.4)
        yield code.replace(node, f"{text}.astype(int)", "dtype", 3.6)
