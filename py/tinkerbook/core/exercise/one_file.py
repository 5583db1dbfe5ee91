"""Join an exercise and the lessons that it builds on into one Python file for a laptop.

The lessons follow one another, and each is registered as a module so that the import lines work
unchanged. They now share their globals, so a name that a later one uses differently is renamed.
"""

import ast
import base64
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from ..words import say
from .earlier import Own, source_for
from .exercise import Exercise
from .source import Definition, globals_read, source_of
from .starter import preamble

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

_UNPACKING = """# {comment}
def _unpack_data():
    import base64, pathlib, zlib

    files = {{
{files}    }}
    for name, packed in files.items():
        path = pathlib.Path(name)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.decompress(base64.b64decode(packed)))


_unpack_data()


"""

# A line's number, the start and end columns in UTF-8 bytes, and the replacement text.
Edit = tuple[int, int, int, str]


def one_file(exercise: Exercise, own: Own, code: str) -> str:
    last = f"{code.strip()}\n"
    if main := exercise.on_a_laptop:
        imports, constants = preamble([main], {*exercise.definitions, *exercise.imported}, set())
        top = "\n".join(line for line in (*imports, *constants) if f"{line}\n" not in last)
        call = f'if __name__ == "__main__":\n    {main.__name__}()\n'
        last = "\n\n\n".join(filter(None, [last.strip(), top, source_of(main), call]))
    if not exercise.foundations:
        return last
    sections = [f"# {say('grading.file_this_lesson')}\n\n{last}"]
    later = {("sys", "sys"), ("types", "types"), *_meanings(ast.parse(last), "").items()}
    for each in reversed(exercise.all_foundations()):
        text = source_for(each, own).strip()
        tree = ast.parse(text)
        meanings = _meanings(tree, each.module)
        bound = [name for name, meaning in meanings.items() if meaning]
        clashes = {name for name, meaning in later if name in bound and meaning != meanings[name]}
        renamed = {name: f"{name}_{each.module}" for name in clashes}
        later |= {pair for pair in meanings.items() if pair[0] not in clashes}
        members = "".join(f"    {name}={renamed.get(name, name)},\n" for name in bound)
        whose = "grading.file_own" if each.address in own else "grading.file_reference"
        sections.append(
            f"# {say(whose, lesson=each.address)}\n\n{_renamed(text, tree, renamed)}\n\n\n"
            f'sys.modules["{each.module}"] = types.SimpleNamespace(\n{members})\n'
        )
    return "\n\n".join(["import sys\nimport types\n", *reversed(sections)])


def with_data(program: str, folder: Path) -> str:
    """The program, made to write out each of the lesson's data files that it names."""
    constants = (each.value for each in ast.walk(ast.parse(program)) if type(each) is ast.Constant)
    names = sorted({each for each in constants if isinstance(each, str) and _is_data(each, folder)})
    packed = {name: base64.b64encode(zlib.compress((folder / name).read_bytes())) for name in names}
    files = "".join(f"        {name!r}: {content!r},\n" for name, content in packed.items())
    unpacking = _UNPACKING.format(comment=say("grading.file_data"), files=files)
    return unpacking + program if names else program


def _is_data(name: str, folder: Path) -> bool:
    path = Path(name)
    is_inside = not path.is_absolute() and ".." not in path.parts
    could_be = is_inside and path.suffix != ".py" and len(name.encode(errors="replace")) < 256
    return could_be and (folder / name).is_file()


def _bindings(node: ast.AST) -> Iterator[tuple[str, str]]:
    """The names that a scope binds, each with what it imports, if it does."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.alias) and child.name != "*":
            name = child.asname or child.name.partition(".")[0]
            if isinstance(node, ast.ImportFrom):
                yield name, f"{node.module}.{child.name}"
            else:
                yield name, child.name if child.asname else name
        elif isinstance(child, Definition):
            yield child.name, ""
        elif isinstance(child, ast.arg):
            yield child.arg, ""
        elif isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id, ""
        elif not isinstance(child, _SCOPES):
            yield from _bindings(child)


def _meanings(tree: ast.Module, module: str) -> dict[str, str]:
    """Where each global comes from. One that is only read, as a built-in is, has no origin."""
    read = {name: "" for statement in tree.body for name in sorted(globals_read(statement))}
    return read | {name: origin or f"{module}.{name}" for name, origin in _bindings(tree)}


def _renamed(text: str, tree: ast.Module, names: dict[str, str]) -> str:
    lines = [line.encode() for line in text.split("\n")]
    for line, start, end, new in sorted(_edits(tree, names, lines, True), reverse=True):
        lines[line - 1] = lines[line - 1][:start] + new.encode() + lines[line - 1][end:]
    return b"\n".join(lines).decode()


def _edits(node: ast.AST, names: dict[str, str], lines: list[bytes], top: bool) -> Iterator[Edit]:
    def whole(node: ast.expr | ast.stmt | ast.alias, new: str) -> Edit:
        return node.lineno, node.col_offset, node.end_col_offset or 0, new

    match node:
        case ast.Name(name) if name in names:
            yield whole(node, names[name])
        case ast.Global(listed):
            yield whole(node, f"global {', '.join(names.get(name, name) for name in listed)}")
        case ast.alias(name, asname) if top and (asname or name) in names:
            yield whole(node, f"{name} as {names[asname or name]}")
        case ast.FunctionDef(name) | ast.ClassDef(name) if top and name in names:
            if found := re.search(rb"(?:def|class)\s+([^\s(:\[]+)", lines[node.lineno - 1]):
                yield node.lineno, *found.span(1), names[name]
    inside = names
    if isinstance(node, _SCOPES):
        shared = {x for each in ast.walk(node) if isinstance(each, ast.Global) for x in each.names}
        local = {name for name, _ in _bindings(node)} - shared
        inside = {name: new for name, new in names.items() if name not in local}
    for child in ast.iter_child_nodes(node):
        # A default is worked out in the scope around its function.
        visible = names if isinstance(child, ast.arguments) else inside
        yield from _edits(child, visible, lines, top and not isinstance(node, Definition))
