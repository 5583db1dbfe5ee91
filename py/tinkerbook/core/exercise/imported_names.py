"""Describe the names that a starter imports: signatures and docstrings, never bodies."""

import ast
import re
from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING

from .exercise import Exercise
from .source import Definition, definition

if TYPE_CHECKING:
    from ..messages.authoring import BuildsOn, Documented, ImportedName

_ARITHMETIC = {
    "add": "+", "sub": "-", "mul": "*", "matmul": "@", "truediv": "/", "floordiv": "//",
    "mod": "%", "pow": "**", "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>",
}  # fmt: skip
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_BUILT_INS = ("len", "abs", "iter", "next", "reversed", "bool", "int", "float", "round", "str")

# How each special method is used. The slots are its parameters, in order.
_USES = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in (_ARITHMETIC | _COMPARISONS).items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _ARITHMETIC.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in _ARITHMETIC.items()},
    **{f"__{name}__": f"{name}({{0}})" for name in _BUILT_INS},
    "__neg__": "-{0}",
    "__pos__": "+{0}",
    "__invert__": "~{0}",
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]",
    "__contains__": "{1} in {0}",
    "__enter__": "with {0}:",
}


def earlier_lessons(exercise: Exercise) -> list["BuildsOn"]:
    """Every lesson that this builds on, with what its starter imports from each."""
    return [
        {
            "lesson": each.address,
            "imported": [
                _described(each.exercise, name)
                for name, source in exercise.imported.items()
                if source.address == each.address
            ],
        }
        for each in exercise.all_foundations()
    ]


def _described(home: Exercise, name: str) -> "ImportedName":
    node = definition(home.definitions[name])
    if isinstance(node, ast.FunctionDef):
        signature = _signature(node, is_bound=False)
        return {"name": name, "signature": signature, "doc": _doc(node), "members": []}
    statements = list(_with_inherited(home, node))
    methods = {each.name: each for _, each in statements if isinstance(each, ast.FunctionDef)}
    maker = methods.get("__init__")
    fields = [each for _, each in statements if isinstance(each, ast.AnnAssign)]
    members = {each["name"]: each for pair in statements for each in _members(*pair)}
    return {
        "name": name,
        "signature": _signature(maker) if maker else f"({', '.join(map(_field, fields))})",
        "doc": "\n".join(filter(None, [_doc(node), _doc(maker) if maker else ""])),
        "members": list(members.values()),
    }


def _with_inherited(home: Exercise, node: ast.ClassDef) -> Iterator[tuple[bool, ast.stmt]]:
    """A class's statements, after its bases'. Each comes with whether its starter shows it."""
    for base in map(ast.unparse, reversed(node.bases)):
        owner = home.imported[base].exercise if base in home.imported else home
        code = owner.definitions.get(base)
        if code and isinstance(parent := definition(code), ast.ClassDef) and parent is not node:
            yield from _with_inherited(owner, parent)
    graded = {target for each in home.functions.values() for target in each.targets}
    for each in node.body:
        is_blank = (
            node.name in home.written and f"{node.name}.{getattr(each, 'name', '')}" in graded
        )
        yield not is_blank, each


def _members(is_shown: bool, node: ast.stmt) -> Iterator["Documented"]:
    match node:
        case ast.FunctionDef("__init__") if is_shown:
            # A student who wrote `__init__` may have chosen other names, so theirs aren't listed.
            for each in ast.walk(node):
                match each:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()) if name[0] != "_":
                        yield {"name": f".{name}", "signature": "", "doc": ""}
        case ast.AnnAssign(ast.Name(name)) if name[0] != "_":
            yield {"name": f".{name}", "signature": "", "doc": ""}
        case ast.FunctionDef("__call__"):
            yield {"name": "self", "signature": _signature(node), "doc": _doc(node)}
        case ast.FunctionDef(name) if name in _USES:
            names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
            yield {"name": _USES[name].format(*names, *"………"), "signature": "", "doc": _doc(node)}
        case ast.FunctionDef(name) if name[0] != "_":
            marks = {ast.unparse(each).rpartition(".")[2] for each in node.decorator_list}
            if not marks & {"setter", "deleter"}:
                is_called = not marks & {"property", "cached_property"}
                signature = _signature(node, is_bound="staticmethod" not in marks)
                yield {"name": f".{name}", "signature": signature * is_called, "doc": _doc(node)}


def _signature(node: ast.FunctionDef, *, is_bound: bool = True) -> str:
    parameters = copy(node.args)
    if is_bound and parameters.posonlyargs:
        parameters.posonlyargs = parameters.posonlyargs[1:]
    elif is_bound:
        parameters.args = parameters.args[1:]
    return f"({ast.unparse(parameters)})"


def _field(node: ast.AnnAssign) -> str:
    return "=".join(ast.unparse(each) for each in (node.target, node.value) if each)


def _doc(node: Definition) -> str:
    """A line for each paragraph, to wrap at any width. Examples and lists keep their lines."""
    paragraphs = (ast.get_docstring(node) or "").split("\n\n")
    return "\n".join(
        each if re.search(r"(?m)^(\s|>>>|[-*] )", each) else each.replace("\n", " ")
        for each in paragraphs
    )
