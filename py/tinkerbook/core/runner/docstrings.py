"""Restore docstrings on demand, for the modules that ship without them.

The library has the source of Python's own modules, and one file with all the engine's docstrings.
"""

import ast
import inspect
import json
import pydoc
import sys
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

from ..whole_numbers.stand_ins import original

_OF_THE_ENGINE = Path(__file__).parents[2] / "docstrings.json"
_restored: set[str] = set()


def documented(found: Any) -> Any:
    """The same object, once its module and those of its classes have their docstrings."""
    kind = found if isinstance(found, type) else type(getattr(found, "__self__", found))
    function = getattr(found, "fget", found)
    homes = {str(getattr(each, "__module__", None)) for each in (function, *kind.__mro__)}
    for name in {*homes, str(getattr(found, "__name__", None))} - _restored:
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        if file and name.partition(".")[0] == "tinkerbook" and _OF_THE_ENGINE.exists():
            _restored.add(name)
            _restore_engine(name)
        elif file.endswith(".pyc") and (source := Path(file).with_suffix(".py")).exists():
            _restored.add(name)
            _restore(sys.modules[name], ast.parse(source.read_bytes()))
    return found


def restore_when_read(tree: ast.Module, builtins: dict[str, Any]) -> None:
    """Change some code so that it finds a docstring wherever it looks for one."""
    builtins["__documented__"] = documented
    for node in list(ast.walk(tree)):
        match node:
            case ast.Attribute(owner, "__doc__", ast.Load()):
                node.value = _passed_to_documented(owner)
            case ast.Call(ast.Name("getattr"), [owner, ast.Constant("__doc__"), *_]):
                node.args[0] = _passed_to_documented(owner)


def _passed_to_documented(value: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name("__documented__", ast.Load()), [value], [])
    return ast.fix_missing_locations(ast.copy_location(call, value))


def show_help(*things: Any) -> None:
    pydoc.help(*map(original, things))


def _restore_engine(module: str) -> None:
    for path, docstring in json.loads(_OF_THE_ENGINE.read_bytes()).get(module, {}).items():
        owner = reduce(getattr, filter(None, path.split(".")), sys.modules[module])
        getattr(owner, "__func__", owner).__doc__ = docstring


def _restore(owner: Any, node: ast.Module | ast.ClassDef | ast.FunctionDef) -> None:
    owner = getattr(owner, "__func__", owner)
    with suppress(AttributeError, TypeError):  # One that is written in C has its own.
        owner.__doc__ = owner.__doc__ or ast.get_docstring(node)
    if not isinstance(node, ast.FunctionDef):
        _restore_members(getattr(owner, "__dict__", {}), node)


def _restore_members(members: Any, node: ast.AST) -> None:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.ClassDef | ast.FunctionDef):
            if not isinstance(child, ast.expr):  # Some are defined under `if` or `try`.
                _restore_members(members, child)
        elif child.name in members:
            _restore(members[child.name], child)


def _documenting(module: Any, name: str) -> None:
    real = getattr(module, name)
    setattr(module, name, lambda found, *more, **named: real(documented(found), *more, **named))


_documenting(inspect, "getdoc")
_documenting(pydoc, "_getdoc")
