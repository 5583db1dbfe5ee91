"""Extract the source of functions and classes from the author's file."""

import ast
import dis
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from ..faults import LessonError

Code = Callable[..., Any]
Definition = ast.FunctionDef | ast.ClassDef

# The file of each class. A function records its own file, but a class does not.
CLASS_FILES: dict[Code, str] = {}


class File:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.statements = ast.parse(text).body

    def cut(self, first: int, last: int | None) -> str:
        return "\n".join(self.lines[first - 1 : last])


_parse = cache(File)


def file_of(code: Code) -> File:
    name = CLASS_FILES[code] if isinstance(code, type) else code.__code__.co_filename
    return _parse(Path(name).read_text(encoding="utf-8-sig"))


def first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def definition(code: Code) -> Definition:
    for node in file_of(code).statements:
        if isinstance(code, type):
            if isinstance(node, ast.ClassDef) and node.name == code.__name__:
                return node
        elif isinstance(node, ast.FunctionDef) and first_line(node) == code.__code__.co_firstlineno:
            return node
    raise LessonError(
        f"Students are shown the source of {code.__name__}. "
        "Write it with `def` or `class`, at the top level of the file."
    )


def _as_shown(code: Code) -> Definition:
    """The definition as students see it. A function loses all decorators, a class its first."""
    node = copy(definition(code))
    node.decorator_list = node.decorator_list[1:] if isinstance(code, type) else []
    return node


def source_of(code: Code) -> str:
    node = _as_shown(code)
    return file_of(code).cut(first_line(node), node.end_lineno)


def find(statements: Iterable[ast.stmt], name: str) -> Definition | None:
    """The last definition of a name such as `area` or `Value.backward`."""
    first, _, rest = name.partition(".")
    found = [each for each in statements if isinstance(each, Definition) and each.name == first]
    if not found:
        return None
    return find(found[-1].body, rest) if rest else found[-1]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def globals_read(statement: ast.stmt) -> set[str]:
    steps = _instructions(compile(ast.Module([statement], []), "", "exec"))
    return {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


def free_names(code: Code) -> set[str]:
    return globals_read(_as_shown(code))


def with_callees(code: Code, known: Mapping[str, Code]) -> list[Code]:
    """The known functions and classes that `code` needs, in the order of their definitions."""
    needed, waiting = set(), [code]
    while waiting:
        if (each := waiting.pop()) not in needed:
            needed.add(each)
            waiting += [known[name] for name in free_names(each) if name in known]
    return [each for each in known.values() if each in needed]
