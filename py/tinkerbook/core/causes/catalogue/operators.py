"""Slips in comparisons, logic and arithmetic."""

import ast
from collections.abc import Iterator
from typing import Any

from ..edits import Edit
from .scope import Scope

SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.MatMult: "@", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.LShift: "<<", ast.RShift: ">>", ast.And: "and", ast.Or: "or"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"},
}
# Each operator, and those that it is mistaken for. The likeliest come first.
CONFUSED = {
    **{"+": ["-", "*"], "-": ["+", "/"], "*": ["/", "+", "**"], "/": ["*", "//", "-"]},
    **{"//": ["/", "%"], "%": ["//"], "**": ["*"], "@": ["*"], "&": ["|"], "|": ["&"], "^": ["**"]},
}
_CONFUSED_TESTS = {
    "<": ["<=", ">", ">=", "==", "!="],
    "<=": ["<", ">=", ">", "=="],
    ">": [">=", "<", "<=", "==", "!="],
    ">=": [">", "<=", "<", "=="],
    "==": ["!=", "in", "<=", ">=", "<", ">"],
    "!=": ["==", "not in", "<", ">"],
    "in": ["not in", "=="],
    "not in": ["in", "!="],
    "is": ["==", "is not"],
    "is not": ["!=", "is"],
}
EMPTY = {"[]", "()", "''", '""', "{}", "list()", "tuple()", "None", "False", "0"}


def edits(scope: Scope, node: Any) -> Iterator[Edit]:
    code = scope.code
    match node:
        case ast.Compare():
            yield from _comparisons(scope, node)
            yield from _emptiness(scope, node)
            yield from _by_part(scope, node)
        case ast.BoolOp():
            yield from _logic(scope, node)
        case ast.BinOp():
            yield from _arithmetic(scope, node)
            yield from _grouping(scope, node)
        case ast.UnaryOp(op, operand):
            slip = "sign" if isinstance(op, ast.USub) else "opposite"
            yield code.replace(node, code[operand], slip, 2)
        case ast.IfExp(test, body, other):
            yield code.replace(
                node, f"{code[other]} if {code[test]} else {code[body]}", "opposite", 2
            )
        case ast.Tuple(items) | ast.List(items):
            yield from swaps(scope, items, node)
    if isinstance(node, ast.If | ast.While | ast.IfExp):
        yield code.replace(node.test, f"not {code.operand(node.test)}", "opposite", 3)
    if scope.is_read(node) and _may_be_negated(scope, node):
        yield code.replace(node, f"-{code.operand(node)}", "sign", 3)


def swaps(scope: Scope, items: list[ast.expr], whole: ast.expr) -> Iterator[Edit]:
    code = scope.code
    for place, first in enumerate(items[:5]):
        for distance, second in enumerate(items[place + 1 : 6]):
            start = code.start(first)
            text = code[second] + code.text[code.end(first) : code.start(second)] + code[first]
            yield Edit(
                start, code.end(second), text, "swapped", 2 + distance / 2, start, code[whole]
            )


def _may_be_negated(scope: Scope, node: ast.expr) -> bool:
    """Negating one factor negates the product, so only the whole of a value is tried."""
    is_whole = not isinstance(scope.parent(node), ast.BinOp | ast.UnaryOp | ast.Attribute)
    is_number = not isinstance(node, ast.Compare | ast.BoolOp | ast.UnaryOp | ast.Constant)
    return is_whole and is_number and scope.may_be(node, "number", "array", "object")


def _with_sign(
    scope: Scope, left: ast.expr, right: ast.expr, old: str, new: str
) -> tuple[Any, ...]:
    """The start, end and text of an edit to the operator between two operands."""
    start, end = scope.code.end(left), scope.code.start(right)
    return start, end, scope.code.text[start:end].replace(old, new, 1)


def _comparisons(scope: Scope, node: ast.Compare) -> Iterator[Edit]:
    code, sides = scope.code, [node.left, *node.comparators]
    for left, op, right in zip(sides, node.ops, sides[1:], strict=False):
        sign = SIGNS[type(op)]
        for rank, other in enumerate(_CONFUSED_TESTS[sign]):
            is_tie = sign[0] in "<>" and sign[0] == other[0]
            slip, cost = ("tie", 1) if is_tie else ("comparison", 1.5 + rank / 3)
            start, end, text = _with_sign(scope, left, right, sign, other)
            text = f" {text.strip()} " if other[0].isalpha() else text
            yield Edit(start, end, text, slip, cost, code.start(node), code[node])
        if len(sides) > 2:
            yield code.replace(node, f"{code[left]} {sign} {code[right]}", "extra_condition", 2.5)
        elif sign.endswith("in"):
            yield from swaps(scope, sides, node)


def _emptiness(scope: Scope, node: ast.Compare) -> Iterator[Edit]:
    code, sign = scope.code, SIGNS[type(node.ops[0])]
    if code[node.comparators[0]] in EMPTY and scope.may_be(node.left, "sequence", "array", "text"):
        test = "==" if sign in ("==", "is") else ">"
        yield code.replace(node, f"len({code[node.left]}) {test} 0", "emptiness", 0.8)


def _by_part(scope: Scope, node: ast.Compare) -> Iterator[Edit]:
    """Records that are compared whole, or by the wrong part, are wrong on both sides."""
    code, sign, sides = scope.code, SIGNS[type(node.ops[0])], (node.left, node.comparators[0])
    choices = []
    if all(scope.may_be(side, "sequence") for side in sides):
        choices += [(sides, "whole_for_part")]
    if all(isinstance(side, ast.Subscript) for side in sides):
        choices += [(tuple(side.value for side in sides), "constant")]  # type: ignore[attr-defined]
    for (left, right), slip in choices if len(node.ops) == 1 else ():
        for part in (0, 1):
            text = f"{code.operand(left)}[{part}] {sign} {code.operand(right)}[{part}]"
            yield code.replace(node, text, slip, 2.5)


def _logic(scope: Scope, node: ast.BoolOp) -> Iterator[Edit]:
    code, sign = scope.code, SIGNS[type(node.op)]
    parts = [code[x] if isinstance(x, ast.Compare) else code.operand(x) for x in node.values]
    other = "or" if sign == "and" else "and"
    yield code.replace(node, f" {other} ".join(parts), "logic", 1.5)
    for place, dropped in enumerate(node.values):
        rest = f" {sign} ".join(parts[:place] + parts[place + 1 :])
        yield code.replace(node, rest, "extra_condition", 2.5, dropped)
    yield code.replace(node, f" {sign} ".join(parts[::-1]), "order_of_tests", 2.5)
    match node.values:
        case [ast.Compare(left, [op]) as first, *others] if type(others[0]) is not ast.Compare:
            tests = (f"{code[left]} {SIGNS[type(op)]} {code[each]}" for each in others)
            yield code.replace(node, f" {sign} ".join([code[first], *tests]), "half_a_test", 0.7)
    if scope.has_arrays:
        bitwise = " & " if sign == "and" else " | "
        yield code.replace(node, bitwise.join(map(code.operand, node.values)), "array_logic", 1.5)


def _arithmetic(scope: Scope, node: ast.BinOp) -> Iterator[Edit]:
    code, sign = scope.code, SIGNS[type(node.op)]
    left, right = code.operand(node.left), code.operand(node.right)
    others = CONFUSED.get(sign, []) + (["@"] if sign == "*" and scope.has_arrays else [])
    for rank, other in enumerate(others):
        slip = "product" if {sign, other} == {"*", "@"} else "operator"
        yield code.replace(node, f"{left} {other} {right}", slip, 2 + min(rank, 2) / 3)
    if sign not in "*&|" and (sign != "+" or scope.may_be(node.left, "sequence", "text")):
        yield code.replace(node, f"{right} {sign} {left}", "swapped", 2)
    is_by_one = sign in "+-" and right == "1"
    if is_by_one:
        yield code.replace(node, code[node.left], "off_by_one", 1.4)
    else:
        yield code.replace(node, code[node.left], "extra_term", 2.7, node.right)
    yield code.replace(node, code[node.right], "extra_term", 2.7, node.left)
    if sign == "+":
        for item, items in ((node.left, node.right), (node.right, node.left)):
            if scope.may_be(items, "sequence") and not scope.has_arrays:
                yield from in_a_container(scope, item, 2.5)


def in_a_container(scope: Scope, item: ast.expr, cost: float) -> Iterator[Edit]:
    for form in ("[{}]", "({},)"):
        yield scope.code.replace(item, form.format(scope.code[item]), "item_for_list", cost)


def _grouping(scope: Scope, node: ast.BinOp) -> Iterator[Edit]:
    """Move the brackets, as from `(a + b) / c` to `a + (b / c)` or back."""
    code, sign, operand = scope.code, SIGNS[type(node.op)], scope.code.operand
    if isinstance(inner := node.left, ast.BinOp):
        rest = f"({operand(inner.right)} {sign} {operand(node.right)})"
        text = f"{operand(inner.left)} {SIGNS[type(inner.op)]} {rest}"
        yield code.replace(node, text, "grouping", 2.3)
    if isinstance(inner := node.right, ast.BinOp):
        first = f"({operand(node.left)} {sign} {operand(inner.left)})"
        text = f"{first} {SIGNS[type(inner.op)]} {operand(inner.right)}"
        yield code.replace(node, text, "grouping", 2.3)
