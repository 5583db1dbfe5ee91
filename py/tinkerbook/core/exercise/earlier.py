"""Load the earlier lessons that an exercise imports: the student's code, or else the solution."""

import ast
import sys
from collections.abc import Iterator, Mapping
from types import ModuleType

from ..runner.program import Program
from .exercise import Exercise, Foundation
from .source import Definition, File, first_line, globals_read
from .starter import solution

Own = Mapping[str, str]
"""The code that passed in each lesson, by the lesson's address."""


def source_for(foundation: Foundation, own: Own) -> str:
    if foundation.address not in own:
        return solution(foundation.exercise, with_script=False)
    return _without_experiments(own[foundation.address], set(foundation.names))


def load(foundation: Foundation, own: Own, program: Program) -> ModuleType:
    """Make one lesson's module, ready to be imported."""
    module = sys.modules[foundation.module] = ModuleType(foundation.module)
    vars(module)["__builtins__"] = program.names["__builtins__"]
    with program.output.recording(aloud=False):
        exec(compile(source_for(foundation, own), foundation.address, "exec"), vars(module))
    return module


def install(exercise: Exercise, own: Own, program: Program) -> None:
    for foundation in exercise.all_foundations():
        load(foundation, own, program)


def _without_experiments(code: str, wanted: set[str]) -> str:
    file = File(code)
    kept = needed_statements(file.statements, wanted)
    dropped = {line for each in file.statements if each not in kept for line in _lines(each)}
    dropped -= {line for each in kept for line in _lines(each)}
    return "\n".join(text for line, text in enumerate(file.lines, 1) if line not in dropped)


def needed_statements(statements: list[ast.stmt], wanted: set[str]) -> list[ast.stmt]:
    """Keep the functions and classes, and what they need, so that experiments are not rerun."""
    defined = {each.name for each in statements if isinstance(each, Definition)}
    changes = {each: set(_changed_by(each, defined)) for each in statements}
    needed, kept = {"*", *defined, *wanted}, set[ast.stmt]()
    while more := [each for each in changes if each not in kept and changes[each] & needed]:
        kept.update(more)
        needed.update(*map(globals_read, more))
    return [each for each in statements if each in kept]


def _lines(statement: ast.stmt) -> range:
    return range(first_line(statement), (statement.end_lineno or statement.lineno) + 1)


def _changed_by(node: ast.AST, defined: set[str]) -> Iterator[str]:
    """The names that a statement binds, or whose values it may change."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            yield name
            return
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return
        case ast.alias(name, asname):
            yield asname or name.partition(".")[0]
        case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield _root(node)
        case ast.Subscript(ctx=ast.Store()):
            yield _root(node)
        case ast.Expr(ast.Call(ast.Name("setattr"), [owner, *_])):
            yield _root(owner)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))):
            if name not in defined and any(hasattr(kind, method) for kind in (list, dict, set)):
                yield name
    for child in ast.iter_child_nodes(node):
        yield from _changed_by(child, defined)


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", "")
