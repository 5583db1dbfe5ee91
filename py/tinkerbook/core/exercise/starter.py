"""Make the text of an exercise's starter code and solution, as a student sees them."""

import ast
import re
from functools import cache
from itertools import chain
from textwrap import dedent, indent

from ..words import say
from .exercise import Exercise
from .function import Function
from .source import Code, Definition, File, definition, file_of, find, free_names, source_of


def starter(exercise: Exercise, opening: str = "") -> str:
    """`opening` sets the variables that a script starts with."""
    texts = {code: _blanked(exercise, code) for code in exercise.written.values()}
    if script := exercise.the_script:
        return _assemble(exercise, texts, _script_text(script, opening, _blank(script.outline)))
    return _assemble(exercise, texts)


@cache
def solution(exercise: Exercise, opening: str = "", *, with_script: bool = True) -> str:
    texts = {code: source_of(code) for code in exercise.written.values()}
    if with_script and (script := exercise.the_script):
        body = _script_body(script.solution, _docstring_end(definition(script.solution)))
        return _assemble(exercise, texts, _script_text(script, opening, body))
    return _assemble(exercise, texts)


def _docstring_end(node: Definition) -> int:
    first = node.body[0]
    return (first.end_lineno or first.lineno) if ast.get_docstring(node) else first.lineno - 1


def _header_end(code: Code) -> int:
    line = definition(code).lineno
    while not re.search(r":\s*(#.*)?$", file_of(code).lines[line - 1]):
        line += 1
    return line


def _blank(outline: Code | None) -> str:
    if outline is None:
        return f"...  # {say('runner.your_code_here')}"
    return dedent(file_of(outline).cut(_header_end(outline) + 1, definition(outline).end_lineno))


def _blanked(exercise: Exercise, code: Code) -> str:
    """A function or class, less the bodies that are the student's to write."""
    graded = exercise.functions.values()
    outlines = {each.targets[0]: each.outline for each in graded if each.outline and each.targets}
    file = File(source_of(code))
    targets = {target for each in graded for target in each.targets}
    found = [(node, name) for name in targets if (node := find(file.statements, name))]
    for node, name in sorted(found, key=lambda pair: -pair[0].lineno):
        body = indent(_blank(outlines.get(name)), " " * node.body[0].col_offset)
        file.lines[_docstring_end(node) : node.end_lineno] = [body]
    return "\n".join(file.lines)


def _script_body(code: Code, after: int) -> str:
    last = definition(code).body[-1]
    end = last.lineno - 1 if isinstance(last, ast.Return) else last.end_lineno
    return dedent(file_of(code).cut(after + 1, end)).strip("\n")


def _script_text(script: Function, opening: str, body: str) -> str:
    task = ast.get_docstring(definition(script.solution)) or ""
    comment = "\n".join(f"# {line}".rstrip() for line in task.splitlines())
    return "\n\n".join(filter(None, [opening, f"{comment}\n{body}"]))


def preamble(codes: list[Code], defined: set[str], always: set[str]) -> tuple[list[str], ...]:
    """The imports, and then the constants, that these functions use."""
    files = dict.fromkeys(map(file_of, codes))
    wanted = [always.union(*(free_names(c) for c in codes if file_of(c) is file)) for file in files]
    needs = [_needs(file, names, defined) for file, names in zip(files, wanted, strict=True)]
    return tuple(list(dict.fromkeys(chain(*lines))) for lines in zip(*needs, strict=True))


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, context)}


def _needs(file: File, wanted: set[str], defined: set[str]) -> tuple[list[str], list[str]]:
    imports: list[str] = []
    constants: list[str] = []
    for node in reversed(file.statements):
        if isinstance(node, ast.Import | ast.ImportFrom):
            used = [a for a in node.names if (a.asname or a.name.split(".")[0]) in wanted]
            start = "" if isinstance(node, ast.Import) else f"from {node.module} "
            if used:
                imports.insert(0, f"{start}import {', '.join(map(ast.unparse, used))}")
        elif isinstance(node, ast.Assign) and _names(node, ast.Store) & (wanted - defined):
            wanted = wanted | _names(node, ast.Load)
            constants.insert(0, file.cut(node.lineno, node.end_lineno))
    return imports, constants


def _assemble(exercise: Exercise, texts: dict[Code, str], script: str = "") -> str:
    graded = exercise.functions.values()
    codes = [code for each in graded for code in (each.solution, each.outline) if code]
    codes += [code for each in graded for code in each.shown_with_call()]
    defined = {*exercise.definitions, *exercise.imported}
    # A failing call is shown using np and pd, so their imports stay even if the solution needs
    # neither.
    imports, constants = preamble([*codes, *exercise.definitions.values()], defined, {"np", "pd"})
    earlier = [each.import_line for each in exercise.foundations.values()]
    top = "\n\n".join("\n".join(group) for group in (imports, earlier, constants) if group)
    # Given functions come first. Classes keep their order, since one may extend another.
    ordered = sorted(exercise.definitions.values(), key=lambda c: c in texts or isinstance(c, type))
    parts = [top, *(texts.get(code) or source_of(code) for code in ordered), script]
    return "\n\n\n".join(filter(None, parts)) + "\n"
