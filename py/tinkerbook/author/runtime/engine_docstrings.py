"""The engine's docstrings travel apart from its code, so that no lesson waits for them.

They go in the library as one file, from which core/runner/docstrings.py puts them back for `help`.
"""

import ast
import json
from collections.abc import Iterator, Mapping
from functools import cache

FILE = "tinkerbook/docstrings.json"


@cache
def without_docstrings(source: bytes) -> bytes:
    """The same code, on the same lines."""
    nodes = list(ast.walk(ast.parse(source)))
    # A dataclass with no docstring at all would make one from its signature, which is slow.
    of_classes = {node.body[0] for node in nodes if isinstance(node, ast.ClassDef)}
    lines = source.splitlines(keepends=True)
    for node in nodes:
        match node:
            case ast.Expr(ast.Constant(str()), lineno=first, end_lineno=int(last)):
                stub = b'"..."' if node in of_classes else b"..."
                indent = lines[first - 1][: node.col_offset]
                lines[first - 1 : last] = [indent + stub + b"\n", *[b"\n"] * (last - first)]
    return b"".join(lines)


def docstrings_of(sources: Mapping[str, bytes]) -> bytes:
    """The contents of FILE: for each module, its docstrings by their owners' dotted names."""
    modules = {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): ast.parse(source)
        for path, source in sources.items()
    }
    found = {name: dict(_docstrings_in(module, [])) for name, module in modules.items()}
    return json.dumps(found, ensure_ascii=False).encode()


def _docstrings_in(
    node: ast.Module | ast.ClassDef | ast.FunctionDef, names: list[str]
) -> Iterator[tuple[str, str]]:
    if docstring := ast.get_docstring(node):
        yield ".".join(names), docstring
    for child in [] if isinstance(node, ast.FunctionDef) else node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef) and not child.name.startswith("_"):
            yield from _docstrings_in(child, [*names, child.name])
