"""Helpers that read a cell's Python without running it: its imports, names and strings."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator

_MAGIC_LINE = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)


def parsed(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError):
        return None


def past_magics(code: str) -> str:
    """With `pass` for each magic, so that its lines keep their numbers."""
    return code if parsed(code) else _MAGIC_LINE.sub(r"\1pass", code)


def parsed_past_magics(code: str) -> ast.Module | None:
    return parsed(past_magics(code))


def imported(node: ast.AST) -> list[str]:
    """The top-level modules of an import."""
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    is_from = isinstance(node, ast.ImportFrom) and not node.level
    return [str(vars(node)["module"]).partition(".")[0]] if is_from else []


def strings(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Constant(str(text)):
                yield text


def names_used(tree: ast.AST) -> set[str]:
    used = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {node.id for node in used if isinstance(node.ctx, ast.Load)}


def names_set(tree: ast.AST) -> set[str]:
    """The names that some code binds or changes for the code below it."""
    match tree:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.alias(name, alias):
            return {(alias or name).partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.Attribute(owner, _, ast.Store()) | ast.Subscript(owner, _, ast.Store()):
            return names_used(owner)
        case ast.Lambda() | ast.comprehension():
            return set()
    return {name for child in ast.iter_child_nodes(tree) for name in names_set(child)}


def called_name(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def without(code: str, statements: Iterable[ast.stmt]) -> str:
    """The code less some top-level statements. Others on the same line stay."""
    lines = code.encode().split(b"\n")
    for node in sorted(statements, key=lambda each: (each.lineno, each.col_offset), reverse=True):
        first = min(each.lineno for each in [node, *vars(node).get("decorator_list", ())])
        last = node.end_lineno or node.lineno
        after = lines[last - 1][node.end_col_offset :].lstrip(b"; ")
        rest = lines[first - 1][: node.col_offset] + (b"" if after.startswith(b"#") else after)
        lines[first - 1 : last] = [rest.rstrip(b"; ")] if rest.strip() else []
    return b"\n".join(lines).decode()
