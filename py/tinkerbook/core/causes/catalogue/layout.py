"""Slips in where a statement stands: its indentation, or its place among the others."""

import ast
from collections.abc import Iterator
from typing import Any

from ..edits import Edit
from ..listing import is_inert
from .scope import Loop, Scope

_BLOCK = ast.For | ast.While | ast.If | ast.With


def edits(scope: Scope, node: Any) -> Iterator[Edit]:
    if node is scope.root or not isinstance(node, ast.stmt) or not scope.code.has_own_lines(node):
        return
    if scope.code[node].startswith("elif"):
        return
    block = scope.block_of(node)
    place = block.index(node)
    yield from _out_of_blocks(scope, node, block)
    if place and not is_inert(before := block[place - 1]):
        yield from _into_block(scope, node, before)
        yield _before(scope, node, before, "too_late", 2.8)
    for loop in block[place + 1 : place + 2] if isinstance(node, ast.Assign) else ():
        if isinstance(loop, Loop) and scope.code.has_own_lines(loop.body[0]):
            yield _at_start_of(scope, node, loop)


def _cut(scope: Scope, node: ast.stmt, last: ast.stmt) -> tuple[int, int, str]:
    """The span that holds a run of statements, and what must be left in its place."""
    code, block, parent = scope.code, scope.block_of(node), scope.parent(node)
    start, end = code.line_start(node.lineno) - 1, code.line_end(last.end_lineno)
    if node is not block[0] or last is not block[-1]:
        return start, end, ""
    if block is getattr(parent, "orelse", None):  # An `else` with nothing in it goes too.
        return code.line_end(parent.body[-1].end_lineno), end, ""
    return start, end, f"\n{code.margin(node)}pass"


def _out_of_blocks(scope: Scope, node: ast.stmt, block: list[ast.stmt]) -> Iterator[Edit]:
    code = scope.code
    for depth, outer in enumerate(scope.ancestors(node)):
        if not isinstance(outer, _BLOCK):
            return
        if code[outer].startswith("elif"):
            continue
        is_early = isinstance(node, ast.Return) and isinstance(outer, Loop)
        for last in dict.fromkeys([node, block[-1]]):
            start, end, left = _cut(scope, node, last)
            stop = code.line_end(outer.end_lineno)
            moved = code.lines_of(node, last, code.margin(outer))
            cost = (
                (0.9 if isinstance(node, ast.Return) else 1.7) + min(depth, 3) / 20 + (end != stop)
            )
            slip = "returns_early" if is_early else "indented_too_far"
            text = f"{left}{code.text[end:stop]}\n{moved}"
            yield Edit(start, stop, text, slip, cost, code.start(node))
        if isinstance(outer, Loop) and isinstance(node, ast.Assign):
            yield _before(scope, node, outer, "starts_again", 1.8)


def _before(scope: Scope, node: ast.stmt, other: ast.stmt, slip: str, cost: float) -> Edit:
    code = scope.code
    start, end, left = _cut(scope, node, node)
    first = code.line_start(other.lineno)
    text = f"{code.lines_of(node, node, code.margin(other))}\n{code.text[first:start]}{left}"
    return Edit(first, end, text, slip, cost, code.start(node))


def _into_block(scope: Scope, node: ast.stmt, before: ast.stmt) -> Iterator[Edit]:
    code = scope.code
    start, end = code.line_start(node.lineno), code.line_end(node.end_lineno)
    while isinstance(before, _BLOCK):
        before = (getattr(before, "orelse", None) or before.body)[-1]
        text = code.lines_of(node, node, code.margin(before))
        yield Edit(start, end, text, "not_indented", 2, code.start(node))


def _at_start_of(scope: Scope, node: ast.stmt, loop: Loop) -> Edit:
    """A value that is set once before a loop, and should be set on each pass."""
    code, first = scope.code, loop.body[0]
    start, end = code.line_start(node.lineno), code.line_start(first.lineno)
    heading = code.text[code.line_start(loop.lineno) : end]
    text = f"{heading}{code.lines_of(node, node, code.margin(first))}\n"
    return Edit(start, end, text, "set_once", 2.2, code.start(node))
