"""Slips in which value is used: a wrong variable, constant, index or slice."""

import ast
import builtins
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from ..edits import Edit
from .arrays import is_axis
from .scope import Scope

_SPELT_OUT = {"true": "True", "false": "False", "none": "None"}


def edits(scope: Scope, node: Any) -> Iterator[Edit]:
    match node:
        case ast.Name() if is_undefined(scope, node):
            yield from _misspelt(scope, node)
        case ast.Name():
            yield from _other_variables(scope, node)
            if scope.is_read(node):
                yield from _index_for_item(scope, node)
        case ast.Attribute() if scope.is_read(node) or isinstance(node.ctx, ast.Store):
            yield from _other_attributes(scope, node)
        case ast.Constant() if scope.is_read(node) and not is_axis(scope, node):
            yield from _other_constants(scope, node)
        case ast.Subscript():
            yield from _other_subscripts(scope, node)
        case ast.Slice():
            yield from _other_slices(scope, node)
    if scope.is_read(node) and not isinstance(node, ast.Constant):
        yield from _off_by_one(scope, node)


def is_undefined(scope: Scope, node: ast.Name) -> bool:
    """A built-in such as `list` counts too, where it stands in the place of a variable."""
    if node.id in scope.variables or node.id in scope.outside:
        return False
    if any(isinstance(each, ast.FunctionDef) and each.name == node.id for each in scope.nodes):
        return False
    is_argument = isinstance(parent := scope.parent(node), ast.keyword) or (
        isinstance(parent, ast.Call) and ast.unparse(parent.func).endswith(("isinstance", "type"))
    )
    return not hasattr(builtins, node.id) or (scope.is_read(node) and not is_argument)


def _misspelt(scope: Scope, node: ast.Name) -> Iterator[Edit]:
    """Rename every use at once, as mending one would only move the error to the next."""
    code = scope.code
    uses = [each for each in scope.nodes if isinstance(each, ast.Name) and each.id == node.id]
    uses.sort(key=code.start)
    start, end = code.start(uses[0]), code.end(uses[-1])
    between = [code.text[code.end(a) : code.start(b)] for a, b in pairwise(uses)]
    known = [*scope.outside, *_SPELT_OUT.values(), "len", "range", "list", "sorted", "enumerate"]
    for name in [*scope.variables, *known]:
        likeness = SequenceMatcher(None, name.lower(), node.id.lower()).ratio()
        if likeness > 0.6 or name in scope.variables:
            text = name.join(["", *between, ""])
            yield Edit(start, end, text, "undefined", 1.2 - likeness, start, node.id)
            yield code.replace(node, name, "undefined", 2.2 - likeness)
    if scope.numpy and hasattr(scope.outside[scope.numpy], node.id):
        yield code.replace(node, f"{scope.numpy}.{node.id}", "undefined", 1)
    if hasattr(scope.values.get("self"), node.id):
        yield code.replace(node, f"self.{node.id}", "undefined", 0.5)


def _other_variables(scope: Scope, node: ast.Name) -> Iterator[Edit]:
    if node.id not in scope.variables:
        return
    is_stored = isinstance(node.ctx, ast.Store)
    if is_stored and not isinstance(scope.parent(node), ast.Assign | ast.AugAssign):
        return
    kind = scope.kind(node)
    for name in scope.variables:
        if name != node.id:
            is_alike = kind is None or scope.may_be(name, kind)
            yield scope.code.replace(node, name, "variable", 2 + is_stored + (not is_alike) * 0.8)
    if hasattr(scope.values.get("self"), node.id):
        yield scope.code.replace(node, f"self.{node.id}", "variable", 1.5)


def _other_attributes(scope: Scope, node: ast.Attribute) -> Iterator[Edit]:
    if scope.is_module(node.value):
        return
    code = scope.code
    owner = scope.values.get(code[node.value])
    used = (each.attr for each in scope.nodes if isinstance(each, ast.Attribute))
    for name in dict.fromkeys(getattr(owner, "__dict__", None) or used):
        if name != node.attr:
            yield code.replace(node, f"{code.operand(node.value)}.{name}", "variable", 2.5)
    yield code.replace(node, code[node.value], "extra_step", 3)


def _index_for_item(scope: Scope, node: ast.Name) -> Iterator[Edit]:
    code, name, parent = scope.code, node.id, scope.parent(node)
    is_owner = isinstance(parent, ast.Attribute)
    if scope.may_be(node, "whole") and not is_owner:
        for items in scope.holding("sequence", "array", "text"):
            yield code.replace(node, f"{items}[{name}]", "index_for_item", 2.5)
    if isinstance(parent, ast.Return | ast.Assign | ast.Subscript | ast.Call):
        for items in scope.holding("sequence"):
            if items != name:
                yield code.replace(node, f"{items}.index({name})", "item_for_index", 3)
    if scope.may_be(node, "sequence", "array", "text", "collection") and not is_owner:
        yield code.replace(node, f"len({name})", "length", 2.5)
        for place in (0, 1, -1, *scope.holding("whole")):
            yield code.replace(node, f"{name}[{place}]", "whole_for_part", 3)
    if scope.kind(node) == "object" and not is_owner:
        for attribute in getattr(scope.values[name], "__dict__", ()):
            yield code.replace(node, f"{name}.{attribute}", "whole_for_part", 2.5)


def _counts(scope: Scope, node: ast.expr) -> bool:
    """Whether the node is an index or the limit of a range."""
    match parent := scope.parent(node):
        case ast.UnaryOp():
            return _counts(scope, parent)
        case ast.Subscript():
            return parent.slice is node
    is_limit = isinstance(parent, ast.Call) and getattr(parent.func, "id", "") == "range"
    return is_limit or isinstance(parent, ast.Slice)


def _other_constants(scope: Scope, node: ast.Constant) -> Iterator[Edit]:
    replace = scope.code.replace
    match node.value:
        case bool(value):
            yield replace(node, str(not value), "constant", 1.5)
        case str(value) if value.lower() in _SPELT_OUT:
            yield replace(node, _SPELT_OUT[value.lower()], "quoted", 1)
        case int(value):
            slip, cost = ("off_by_one", 1.5) if _counts(scope, node) else ("constant", 2)
            yield replace(node, str(value + 1), slip, cost)
            yield replace(node, str(value - 1), slip, cost if value else 3.2)
            for other in sorted({0, 1, -1, -value} - {value - 1, value, value + 1}):
                yield replace(node, str(other), "constant", 3)
        case float(value):
            for number in (value * 2, value / 2, value + 1, value - 1, 0.0, 1.0):
                yield replace(node, str(number), "constant", 3)
    if type(node.value) in (int, float):
        for name in scope.holding("whole", "number"):
            yield replace(node, name, "fixed", 3)
        for name in scope.holding("sequence", "array"):
            yield replace(node, f"len({name})", "fixed", 3.5)


def _off_by_one(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    is_outermost = not isinstance(scope.parent(node), ast.BinOp | ast.Attribute | ast.UnaryOp)
    if _counts(scope, node) and not isinstance(node, ast.Tuple):
        cost = 1.5
    elif scope.kind(node) == "whole":
        cost = 2 if is_outermost else 3
    elif is_outermost and isinstance(scope.parent(node), ast.Return | ast.Assign):
        cost = 3.5
    else:
        return
    for step in ("+ 1", "- 1"):
        yield scope.code.replace(node, f"{scope.code[node]} {step}", "off_by_one", cost)


def _other_subscripts(scope: Scope, node: ast.Subscript) -> Iterator[Edit]:
    code = scope.code
    whole, place = code[node.value], code[node.slice]
    yield code.replace(node, whole, "part_for_whole", 2.5)
    if isinstance(node.slice, ast.Slice | ast.Tuple) or not isinstance(node.ctx, ast.Load):
        return
    yield code.replace(node, place, "item_for_index", 2.5)
    for default in ("0", "[]") if scope.kind(node.value) == "collection" else ():
        yield code.replace(node, f"{whole}.get({place}, {default})", "missing_key", 1.8)
    for other in (f":{place}", f"{place}:"):
        yield code.replace(node, f"{whole}[{other}]", "slice", 3)
    if scope.may_be(node, "sequence"):
        for inner in (0, 1):
            yield code.replace(node, f"{code[node]}[{inner}]", "whole_for_part", 3)
    if scope.may_be(node.value, "function"):
        yield code.replace(node, f"{whole}({place})", "brackets", 2)


def _other_slices(scope: Scope, node: ast.Slice) -> Iterator[Edit]:
    code, quote = scope.code, scope.parent(node)
    low, high, step = (code[each] if each else "" for each in (node.lower, node.upper, node.step))
    rest = f":{step}" if step else ""
    others = [f"{high}:{low}{rest}", f":{high}{rest}", f"{low}:{rest}", f"{low}:{high}"]
    others += [f"{low or 1}:{high}{rest}", f"{low}:{high or -1}{rest}"]
    others += [f"-{code.operand(node.upper)}:"] if node.upper and not low else []
    for other in others:
        yield code.replace(node, other, "slice", 2.5, quote)
