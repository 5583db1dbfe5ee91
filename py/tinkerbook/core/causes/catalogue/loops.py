"""Slips that keep a loop from getting anywhere: a step that it lacks, or a name that it hides."""

import ast
from collections.abc import Iterator
from typing import Any

from ..edits import Edit
from .scope import Loop, Scope, bound_names


def edits(scope: Scope, node: Any) -> Iterator[Edit]:
    if not isinstance(node, Loop) or not scope.code.has_own_lines(node.body[-1]):
        return
    if not node.orelse and any(isinstance(each, ast.Break) for each in ast.walk(node)):
        yield from _missing_not_found(scope, node)
    if isinstance(node, ast.While):
        yield from _missing_update(scope, node)
    yield from _missing_change(scope, node)


def _at_the_end(scope: Scope, loop: Loop, line: str, slip: str, cost: float) -> Edit:
    last = loop.body[-1]
    return scope.code.add_line(last.end_lineno, scope.code.margin(last) + line, slip, cost, loop)


def _missing_not_found(scope: Scope, loop: Loop) -> Iterator[Edit]:
    """A loop that stops when it finds something, and is treated alike when it doesn't."""
    code = scope.code
    lines = [(f"return {result}", rarity) for result, rarity in scope.simple_results()]
    lines += [(f"{a}.append({b})", 0.5) for a in scope.holding("sequence") for b in scope.variables]
    for line, rarity in lines:
        text = f"{code.margin(loop)}else:\n{code.margin(loop.body[0])}{line}"
        yield code.add_line(loop.end_lineno, text, "not_found", 2 + rarity, loop)


def _missing_update(scope: Scope, loop: ast.While) -> Iterator[Edit]:
    tested = dict.fromkeys(x.id for x in ast.walk(loop.test) if isinstance(x, ast.Name))
    for name in (each for each in tested if scope.kind(each) == "whole"):
        for sign in "+-":
            yield _at_the_end(scope, loop, f"{name} {sign}= 1", "never_moves", 2.1)
    for before in scope.block_of(loop):
        is_earlier = isinstance(before, ast.Assign) and before.lineno < loop.lineno
        if is_earlier and tested.keys() & bound_names([*ast.walk(before)]):
            yield _at_the_end(scope, loop, scope.code[before], "never_moves", 2.4)


def _missing_change(scope: Scope, loop: Loop) -> Iterator[Edit]:
    """Each pass picks an item, and should add it to one list or take it from another."""
    picked = bound_names([each for statement in loop.body for each in ast.walk(statement)])
    for items in scope.holding("sequence"):
        for item in (each for each in picked if each != items):
            for method in ("pop",) if scope.kind(item) == "whole" else ():
                yield _at_the_end(scope, loop, f"{items}.{method}({item})", "loop_lacks_step", 3.2)
            for method in ("remove", "append"):
                yield _at_the_end(scope, loop, f"{items}.{method}({item})", "loop_lacks_step", 3.1)
