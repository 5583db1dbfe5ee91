"""A step or a term that is left out of a formula.

There are many ways to put one back, so these are tried last. The solution suggests likelier ones.
"""

import ast
from collections.abc import Iterator
from typing import Any

from ..edits import Edit
from .scope import Scope

_NUMERIC = ("whole", "number", "array")


def edits(scope: Scope, node: Any) -> Iterator[Edit]:
    if not scope.is_read(node) or isinstance(node, ast.Tuple | ast.List | ast.Compare | ast.BoolOp):
        return
    code, text = scope.code, scope.code.operand(node)
    if isinstance(node, ast.Constant):
        if type(node.value) is int:
            for name in scope.holding("whole"):
                for sign in "+-":
                    yield code.replace(node, f"{name} {sign} {text}", "missing_term", 3.9)
        return
    if scope.may_be(node, "sequence", "array"):
        yield code.replace(node, f"sorted({code[node]})", "missing_step", 4)
    if not scope.may_be(node, *_NUMERIC):
        return
    forms = ["abs({})", "{} ** 2", "2 * {}", "{} / 2", "1 - {}", "1 / {}"]
    for form in [*forms, "~{}"] if scope.has_arrays else forms:
        yield code.replace(node, form.format(text), "missing_step", 4)
    for name in scope.holding("sequence", "array"):
        yield code.replace(node, f"{text} / len({name})", "missing_term", 4.1)
    inside = ast.walk(scope.statement_of(node))
    used_here = {each.id for each in inside if isinstance(each, ast.Name)}
    for name in scope.holding(*_NUMERIC):
        # A variable that nothing reads was surely meant to go somewhere.
        cost = 3 if name in scope.unread else 4.4 + (name in used_here) * 0.3
        for form in ("{1} * {0}", "{0} + {1}", "{0} - {1}", "{0} / {1}"):
            yield code.replace(node, form.format(text, name), "missing_term", cost)
