"""Add to a student's code the parts of the starter that it lacks, such as a new function."""

import ast
from textwrap import dedent, indent

from ..runner.program import Program
from .exercise import Exercise
from .source import Definition, File, find, first_line
from .starter import starter


def with_missing_parts(exercise: Exercise, program: Program) -> str | None:
    """The code with those parts added, or None if it lacks none. No existing line changes."""
    targets = {target for each in exercise.functions.values() for target in each.targets}
    if all(_has(program, target) for target in targets):
        return None
    fresh, lines = File(starter(exercise)), program.code.rstrip().split("\n")
    classes = [each for each in program.tree.body if isinstance(each, ast.ClassDef)]
    for own in reversed(classes):  # From the end, so that the earlier ones keep their lines.
        lines[own.end_lineno : own.end_lineno] = _missing_methods(fresh, own, program)
    imports: list[str] = []
    parts: list[str] = []
    for node in fresh.statements:
        if not all(_has(program, name) for name in _names_bound(node)):
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            (imports if is_import else parts).append(fresh.cut(first_line(node), node.end_lineno))
    code = "\n\n\n".join(filter(None, ["\n".join([*imports, *lines]), *parts]))
    return code if code != program.code.rstrip() else None


def _has(program: Program, target: str) -> bool:
    """Whether the code defines `target`. A wrongly indented one counts: it has its own message."""
    name, _, method = target.partition(".")
    if not method:
        nested = (each for each in ast.walk(program.tree) if isinstance(each, Definition))
        return name in program.names or any(each.name == name for each in nested)
    ancestors = getattr(program.names.get(name), "__mro__", ())[:-1]
    return any(method in vars(each) for each in ancestors)


def _missing_methods(fresh: File, own: ast.ClassDef, program: Program) -> list[str]:
    model = find(fresh.statements, own.name)
    margin = program.code.split("\n")[own.body[0].lineno - 1][: own.body[0].col_offset]
    if not model or margin.strip():  # A class on one line has no place for them.
        return []
    methods = [each for each in model.body if isinstance(each, ast.FunctionDef)]
    return [
        "\n" + indent(dedent(fresh.cut(first_line(each), each.end_lineno)), margin)
        for each in methods
        if not _has(program, f"{own.name}.{each.name}")
    ]


def _names_bound(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Import(names) | ast.ImportFrom(names=names):
            return [each.asname or each.name.partition(".")[0] for each in names]
        case ast.Assign([ast.Name(name)]):
            return [name]
    return []
