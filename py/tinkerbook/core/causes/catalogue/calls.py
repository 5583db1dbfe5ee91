"""Slips in calls: the wrong function or arguments, a lost result, or the wrong container."""

import ast
from collections.abc import Iterator
from typing import Any

from ..edits import Edit
from .operators import in_a_container, swaps
from .scope import Scope

# Each group holds functions and methods that are mistaken for one another.
_FAMILIES = """append extend add, remove pop, index count, min max, any all, list tuple set sorted,
    sum len, sort sorted, reverse reversed, int round float, keys values items, lower upper,
    sum mean, mean median, min argmin, max argmax, argmin argmax, minimum maximum, min minimum,
    max maximum, sort argsort, std var, zeros ones empty, zeros_like ones_like, exp log,
    log log2 log10, sqrt square, sum cumsum prod, floor ceil, sin cos, vstack hstack column_stack,
    stack concatenate, repeat tile, triu tril, dot outer multiply, range enumerate, abs sign"""
_RELATIVES: dict[str, list[str]] = {}
for _family in map(str.split, _FAMILIES.split(",")):
    for _name in _family:
        _RELATIVES.setdefault(_name, []).extend(each for each in _family if each != _name)

IN_PLACE = ("sort", "reverse", "append", "extend", "insert", "remove", "add", "update", "shuffle")
_ORDERING = ("sort", "sorted", "min", "max")


def edits(scope: Scope, node: Any) -> Iterator[Edit]:
    code = scope.code
    match node:
        case ast.Call():
            yield from _other_functions(scope, node)
            yield from _other_arguments(scope, node)
            yield from _result_of_none(scope, node)
        case ast.Attribute(attr=name) if isinstance(node.ctx, ast.Load) and name in _RELATIVES:
            if getattr(scope.parent(node), "func", None) is not node:
                yield code.replace(node, f"{code[node]}()", "not_called", 1)
                for other in _RELATIVES[name]:
                    yield code.replace(node, f"{code[node.value]}.{other}", "function", 2.5)
        case ast.Attribute(attr="copy" | "clear" | "split" | "strip"):
            yield code.replace(node, f"{code[node]}()", "not_called", 2)
        case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()):
            inside = ", ".join(code[each] for each in items)
            as_tuple = f"({inside},)" if len(items) == 1 else f"({inside})"
            other = as_tuple if isinstance(node, ast.List) else f"[{inside}]"
            yield code.replace(node, other, "container", 2)
            if len(items) == 1:
                yield code.replace(node, inside, "list_for_item", 2)
        case ast.Dict([]) | ast.Constant("" | 0 | None) if isinstance(
            scope.parent(node), ast.Assign
        ):
            yield from (code.replace(node, each, "container", 2.5) for each in ("[]", "set()"))
        case ast.For(iter=items) | ast.ListComp(generators=[ast.comprehension(iter=items), *_]):
            yield from _other_iterables(scope, items)
        case ast.Return(ast.expr() as value) | ast.Assign(value=value):
            yield from _other_forms(scope, value)
    if scope.is_read(node) and not (
        scope.has_arrays or isinstance(node, ast.Constant | ast.Compare)
    ):
        yield from _conversions(scope, node)


def _conversions(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    code, kind = scope.code, scope.kind(node)
    if kind == "whole" or kind is None:
        yield code.replace(node, f"str({code[node]})", "number_for_text", 2.9 if kind else 3.4)
    if kind == "text" or kind is None:
        yield code.replace(node, f"int({code[node]})", "text_for_number", 2.4 if kind else 3.4)
    if kind == "sequence":
        yield code.replace(node, f"set({code[node]})", "repeats", 3.3)
        yield code.replace(node, f"sorted({code[node]})", "order", 3.3)


def called(node: ast.Call) -> str:
    return getattr(node.func, "attr", None) or getattr(node.func, "id", "")


def with_argument(scope: Scope, node: ast.Call, argument: str, slip: str, cost: float) -> Edit:
    """A named argument takes the place of any that has its name."""
    code = scope.code
    listed: dict[object, str] = {each: code[each] for each in node.args}
    named: dict[object, str] = {each.arg: code[each] for each in node.keywords}
    if (name := argument.partition("=")[0]) == argument or not name.isidentifier():
        listed = {**listed, "": argument, **named}
    else:
        listed |= named | {name: argument}
    return code.replace(node, f"{code[node.func]}({', '.join(listed.values())})", slip, cost)


def _other_functions(scope: Scope, node: ast.Call) -> Iterator[Edit]:
    code, name, end = scope.code, called(node), scope.code.end(node.func)
    others = _RELATIVES.get(name, [])
    if isinstance(node.func, ast.Name) and scope.kind(name) is None and name in scope.outside:
        others = [key for key, value in scope.outside.items() if type(value) is type(called)]
    for other in others:
        yield Edit(end - len(name), end, other, "function", 2, end - 1, code[node.func])
    if node.args:
        yield code.replace(node, code[node.args[0]], "extra_step", 2.6, node.func)
    match node:
        case ast.Call(ast.Name(), [place]) if scope.kind(name) in (
            "sequence",
            "array",
            "collection",
        ):
            yield code.replace(node, f"{name}[{code[place]}]", "brackets", 0.5)
        case ast.Call(ast.Attribute(owner)) if not scope.is_module(owner):
            yield code.replace(node, code[owner], "extra_step", 2.6, node.func)
            if not node.args:
                yield code.replace(node, code[node.func], "not_a_function", 3)
                yield code.replace(node, f"{name}({code[owner]})", "function", 3, node.func)
            if name == "insert" and len(node.args) == 2:
                yield code.replace(node, f"{code[owner]}.append({code[node.args[1]]})", "order", 2)
            if name == "append" and node.args:
                yield code.replace(
                    node, f"{code[owner]}.insert(0, {code[node.args[0]]})", "order", 3
                )


def _other_arguments(scope: Scope, node: ast.Call) -> Iterator[Edit]:
    code, name = scope.code, called(node)
    yield from swaps(scope, node.args, node)
    arguments = [*node.args, *node.keywords]
    for dropped in arguments if len(arguments) > 1 or node.keywords or name == "pop" else ():
        rest = ", ".join(code[each] for each in arguments if each is not dropped)
        yield code.replace(node, f"{code[node.func]}({rest})", "extra_argument", 2.6, dropped)
    if name in _ORDERING and not scope.has_arrays:
        for part in (0, 1):
            yield with_argument(scope, node, f"key=lambda item: item[{part}]", "key", 2)
    if name in _ORDERING[:2]:
        yield with_argument(scope, node, "reverse=True", "order", 1.5)
    if name == "range" and len(node.args) == 1:
        yield code.replace(node, f"range(1, {code[node.args[0]]})", "off_by_one", 2)
    if name == "range" and len(node.args) == 2:
        yield with_argument(scope, node, "-1", "missing_argument", 2.5)
    if name == "pop" and not node.args:
        yield with_argument(scope, node, "0", "missing_argument", 2)
    if name == "extend" and node.args:
        yield from in_a_container(scope, node.args[0], 2.5)
    if name in scope.outside or name == "pop":
        for variable in scope.variables:
            yield with_argument(scope, node, variable, "missing_argument", 3.3)


def _result_of_none(scope: Scope, node: ast.Call) -> Iterator[Edit]:
    """A method that changes its list returns None."""
    code, name, parent = scope.code, called(node), scope.parent(node)
    if name not in IN_PLACE or isinstance(parent, ast.Expr):
        return
    owner = code[getattr(node.func, "value", node.func)]
    arguments = [code[each] for each in (*node.args, *node.keywords)]
    if isinstance(parent, ast.Assign | ast.AugAssign) and parent.value is node:
        yield code.replace(parent, code[node], "result_is_none", 0.6, node)
    if isinstance(parent, ast.Return):
        text = f"{code[node]}\n{code.margin(parent)}return {owner}"
        yield code.replace(parent, text, "result_is_none", 0.6, node)
    copies = {
        "sort": f"sorted({', '.join([owner, *arguments])})",
        "reverse": f"{owner}[::-1]",
        "append": f"{owner} + [{', '.join(arguments)}]",
        "extend": f"{owner} + {', '.join(arguments)}",
    }
    if name in copies:
        yield code.replace(node, copies[name], "result_is_none", 0.5)


def _other_iterables(scope: Scope, items: ast.expr) -> Iterator[Edit]:
    code, text = scope.code, scope.code[items]
    if scope.may_be(items, "whole"):
        yield code.replace(items, f"range({text})", "needs_range", 1.5)
    if scope.may_be(items, "sequence", "array", "text"):
        yield code.replace(items, f"range(len({text}))", "item_for_index", 2)
        yield code.replace(items, f"enumerate({text})", "item_for_index", 3)
        yield code.replace(items, f"list({text})", "changed_while_looping", 1.8)
        yield code.replace(items, f"reversed({text})", "order", 2.8)
    if scope.kind(items) == "collection":
        for view in ("items", "values"):
            yield code.replace(items, f"{text}.{view}()", "keys_only", 2)
    match items:
        case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [inner])]):
            yield code.replace(items, code[inner], "index_for_item", 2)
        case ast.Call(ast.Name("range"), [inner]) if scope.kind(inner) == "sequence":
            yield code.replace(items, code[inner], "extra_step", 1, items.func)


def _other_forms(scope: Scope, value: ast.expr) -> Iterator[Edit]:
    code, text = scope.code, scope.code[value]
    is_returned = isinstance(scope.parent(value), ast.Return)
    is_alias = isinstance(value, ast.Name | ast.Attribute) and not is_returned
    if is_alias and scope.may_be(value, "sequence", "array", "collection"):
        yield code.replace(value, f"{text}.copy()", "shared", 2)
    if isinstance(value, ast.Constant) or scope.kind(value) in ("truth", "none"):
        return
    if is_returned or not scope.has_arrays:
        yield from in_a_container(scope, value, 2.8)
    if not scope.may_be(value, "whole", "number") or scope.kind(value) is None:
        yield code.replace(value, f"list({text})", "container", 2.6)
        yield code.replace(value, f"{code.operand(value)}[::-1]", "order", 2.6)
        for count in scope.parameters if is_returned else ():
            if scope.kind(count) == "whole":
                yield code.replace(value, f"{code.operand(value)}[:{count}]", "too_many", 2.6)
