"""Slips in what a statement does, and statements that are missing or not needed."""

import ast
from collections.abc import Iterator
from typing import Any

from ..edits import Edit
from ..listing import is_inert
from .calls import IN_PLACE, called
from .names import is_undefined
from .operators import CONFUSED, EMPTY, SIGNS, in_a_container
from .scope import Loop, Scope

_SIMPLE = ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Break | ast.Continue | ast.Delete


def edits(scope: Scope, node: Any) -> Iterator[Edit]:
    code = scope.code
    match node:
        case ast.FunctionDef():
            yield from _missing_return(scope, node)
        case ast.Return():
            yield from _other_results(scope, node)
        case ast.Assign([_]):
            yield from _other_assignments(scope, node)
        case ast.AugAssign():
            yield from _other_updates(scope, node)
        case ast.Expr():
            yield from _unused_values(scope, node)
        case ast.Break() | ast.Continue() | ast.Pass():
            for word in ("break", "continue"):
                yield code.replace(node, word, "loop_exit", 2)
        case ast.If():
            yield from _other_branches(scope, node)
    if node is scope.root:
        yield from _missing_start(scope)
        yield from _missing_empty_case(scope)
    elif isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield from _removal(scope, node)


def _missing_return(scope: Scope, node: ast.FunctionDef) -> Iterator[Edit]:
    code, last = scope.code, node.body[-1]
    if isinstance(last, ast.Return):
        return
    has_other = any(isinstance(each, ast.Return) for each in scope.nodes)
    slip = "runs_off_the_end" if has_other else "no_return"
    for result, rarity in scope.simple_results():
        line = f"{code.margin(last)}return {result}"
        yield code.add_line(last.end_lineno, line, slip, 1.1 + rarity, last)


def _other_results(scope: Scope, node: ast.Return) -> Iterator[Edit]:
    code = scope.code
    # Replacing a long formula would make it pass, perhaps, but would not show the slip in it.
    if not node.value or sum(isinstance(each, ast.expr) for each in ast.walk(node.value)) <= 4:
        for result, rarity in scope.simple_results():
            yield code.replace(node, f"return {result}", "result", 1.7 + rarity)
    if any(isinstance(each, Loop) for each in scope.ancestors(node)):
        for word in ("break", "continue"):
            yield code.replace(node, word, "returns_early", 2.4)


def _other_assignments(scope: Scope, node: ast.Assign) -> Iterator[Edit]:
    code, target, value = scope.code, scope.code[node.targets[0]], scope.code[node.value]
    for sign in "+-*" if not isinstance(node.targets[0], ast.Tuple) else "":
        text = f"{target} {sign}= {value.removeprefix(sign).lstrip()}"  # As for `=+ 1`.
        yield code.replace(node, text, "overwrites", 1.8 if sign == "+" else 2.8)
    if scope.may_be(node.value, "whole", "number", "text", "sequence") and not scope.has_arrays:
        yield code.replace(node, f"{target}.append({value})", "overwrites", 2.8)
    if isinstance(node.value, ast.Name | ast.Subscript | ast.Attribute):
        yield code.replace(node, f"{value} = {target}", "swapped", 2.6)
    if isinstance(entry := node.targets[0], ast.Subscript):
        text = f"{code[entry.value]}[{value}] = {code[entry.slice]}"
        yield code.replace(node, text, "swapped", 2.8)
    block = scope.block_of(node)
    for after in block[block.index(node) + 1 :][:1]:
        if isinstance(after, ast.Assign) and code[after.targets[0]] == value:
            text, start = f"{target}, {value} = {value}, {code[after.value]}", code.start(node)
            yield Edit(start, code.end(after), text, "lost_in_a_swap", 1.2, start, target)


def _other_updates(scope: Scope, node: ast.AugAssign) -> Iterator[Edit]:
    code, sign = scope.code, SIGNS[type(node.op)]
    target, value = code[node.target], code[node.value]
    yield code.replace(node, f"{target} = {value}", "accumulates", 2.2)
    for other in CONFUSED.get(sign, []):
        yield code.replace(node, f"{target} {other}= {value}", "operator", 2)
    if isinstance(entry := node.target, ast.Subscript) and scope.kind(entry.value) == "collection":
        old = f"{code[entry.value]}.get({code[entry.slice]}, 0)"
        yield code.replace(node, f"{target} = {old} {sign} {value}", "missing_key", 1.5, entry)
    if scope.may_be(node.target, "array", "sequence"):
        text = f"{target} = {target} {sign} {code.operand(node.value)}"
        yield code.replace(node, text, "in_place", 2.2)
    if sign == "+" and scope.may_be(node.target, "sequence"):
        yield from in_a_container(scope, node.value, 1.2)


def _unused_values(scope: Scope, node: ast.Expr) -> Iterator[Edit]:
    code, text = scope.code, scope.code[node]
    match node.value:
        case ast.Call(ast.Name("print"), [shown]):
            yield code.replace(node, f"return {code[shown]}", "prints", 1)
        case ast.Compare(left, [ast.Eq()], [right]):
            yield code.replace(node, f"{code[left]} = {code[right]}", "compares", 0.5)
        case ast.Call(ast.Attribute(owner, "append" | "add"), [item]) if (
            scope.kind(owner) == "sequence" and type(scope.values.get(code[owner])) is tuple
        ):
            yield code.replace(node, f"{code[owner]} += ({code[item]},)", "container", 2)
        case value:
            yield code.replace(node, f"return {text}", "not_returned", 2)
            if isinstance(value, ast.Call) and called(value) in IN_PLACE:
                return
            used = (each for each in ast.walk(value) if isinstance(each, ast.Name))
            for name in dict.fromkeys(each.id for each in used if each.id in scope.variables):
                yield code.replace(node, f"{name} = {text}", "discarded", 1.8)


def _other_branches(scope: Scope, node: ast.If) -> Iterator[Edit]:
    code, start = scope.code, scope.code.start(node)
    quote = code[node.test]
    if code.text.startswith("elif", start):
        yield Edit(start, start + 4, "if", "branch", 2.6, start, quote)
    else:
        yield Edit(start, start + 2, "elif", "branch", 2.6, start, quote)
        yield Edit(start, start + 2, "while", "only_once", 3, start, quote)
    if any(isinstance(each, Loop) for each in scope.ancestors(node)):
        last = node.body[-1]
        if not isinstance(last, ast.Return | ast.Break | ast.Continue) and code.has_own_lines(last):
            yield code.add_line(last.end_lineno, f"{code.margin(last)}break", "no_break", 2.2, last)


def _removal(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    code = scope.code
    size = (node.end_lineno or 0) - node.lineno
    if isinstance(node, ast.Pass) or not code.has_own_lines(node) or size > 3:
        return
    is_alone = len(scope.block_of(node)) == 1 and not code[node].startswith("elif")
    start, end = code.line_start(node.lineno) - 1, code.line_end(node.end_lineno)
    text = f"\n{code.margin(node)}pass" if is_alone else ""
    slip = "returns_early" if isinstance(node, ast.Return) else "extra_line"
    cost = 2.6 if isinstance(node, _SIMPLE) else 3
    yield Edit(max(start, 0), end, text, slip, cost, code.start(node))


def _at_the_top(scope: Scope, lines: list[str], slip: str, cost: float, at: Any) -> Edit:
    code = scope.code
    first = next((each for each in scope.root.body if not is_inert(each)), scope.root.body[-1])
    start = code.line_start(first.lineno)
    text = "".join(f"{code.margin(first)}{line}\n" for line in lines)
    return Edit(start, start, text, slip, cost, code.start(at))


def _missing_start(scope: Scope) -> Iterator[Edit]:
    """A variable that is added to, but that never gets a first value inside the function."""
    names = [each for each in scope.reached if isinstance(each, ast.Name)]
    for name in dict.fromkeys(each.id for each in names):
        uses = [each for each in names if each.id == name]
        is_unset = name in scope.variables and name not in scope.values
        is_shared = name not in scope.variables and type(scope.outside.get(name)) in (list, dict)
        if is_shared or is_unset or is_undefined(scope, uses[0]):
            slip = "kept_between_calls" if is_shared else "no_first_value"
            for value in ("[]", "0", "{}", "False", "True"):
                edit = _at_the_top(scope, [f"{name} = {value}"], slip, 1.6, uses[0])
                yield edit._replace(quote=name)


def _missing_empty_case(scope: Scope) -> Iterator[Edit]:
    code = scope.code
    for name in scope.parameters:
        if scope.kind(name) in ("sequence", "text", "collection", "array"):
            test = f"len({name}) == 0"
            if not (why := _why_empty_fails(scope, name)):
                continue
            slip, cost, at = why
        elif scope.kind(name) == "whole":
            test, slip, cost, at = f"{name} == 0", "zero", 3.5, scope.root
        else:
            continue
        step = code.margin(scope.root.body[0]).removeprefix(code.margin(scope.root))
        for result in ("0", "[]", "False", "True", "None", "''", "{}", "1"):
            lines = [f"if {test}:", f"{step}return {result}"]
            yield _at_the_top(scope, lines, slip, cost, at)._replace(quote=name)


def _why_empty_fails(scope: Scope, name: str) -> tuple[str, float, Any] | None:
    """The slip, its cost and its place. A student who does test for it has a fault in that test."""
    code, use = scope.code, _needs_an_item(scope, name)
    tests = (each for each in scope.nodes if isinstance(each, ast.Compare | ast.UnaryOp))
    forms = {f"not {name}", f"len({name}) == 0", *(f"{name} == {empty}" for empty in EMPTY)}
    if not (test := next((each for each in tests if code[each] in forms), None)):
        return "empty", 1.3, use
    if any(isinstance(each, Loop) for each in scope.ancestors(test)):
        return "empty_test_in_loop", 0.9, test
    if use is not scope.root and code.start(use) < code.start(test):
        return "empty_test_too_late", 1.3, test
    return None


def _needs_an_item(scope: Scope, name: str) -> Any:
    """The first place that takes it for granted that a sequence is not empty."""
    for node in scope.reached:
        match node:
            case ast.Subscript(ast.Name(used), place) if not isinstance(place, ast.Slice):
                pass
            case ast.Call(ast.Name("min" | "max"), [ast.Name(used)]):
                pass
            case ast.For(iter=items) | ast.While(test=items):
                used = name if name in scope.code[items] else ""
            case _:
                continue
        if used == name:
            return node
    return scope.root
