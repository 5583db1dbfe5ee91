"""Write the page's types for its messages, from their definitions in core/messages/.

PYTHONPATH=py .venv/bin/python tools/generate_messages.py [--check]
"""

import ast
import inspect
import json
import subprocess
import sys
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from tinkerbook.author.runtime.node import NODE
from tinkerbook.core import door, messages

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "site/src/runtime/messages.ts"
COMMAND = "PYTHONPATH=py .venv/bin/python tools/generate_messages.py"
ONLY_FOR_BUILDS = (".authoring", ".rendering")
_PLAIN = {
    bool: "boolean",
    int: "number",
    float: "number",
    NoneType: "null",
    object: "unknown",
    Any: "unknown",
}


def message_modules() -> list[ModuleType]:
    subjects = sorted(file.stem for file in Path(messages.__file__).parent.glob("[!_]*.py"))
    return [messages, *(import_module(f"{messages.__name__}.{each}") for each in subjects)]


class Translator:
    """Turns Python's types into TypeScript's."""

    def __init__(self) -> None:
        modules = message_modules()
        for_pages = [each for each in modules if not each.__name__.endswith(ONLY_FOR_BUILDS)]
        self.declared = [each for module in for_pages for each in _declared_in(module)]
        # An operation's file imports its messages only for type checkers, so it lacks their names.
        self._every_message = {k: v for module in modules for k, v in vars(module).items()}
        self._names = {value: name for name, value, _ in self.declared}

    def type_of(self, hint: Any) -> str:
        """A type's name in TypeScript, or the type written out if it has none."""
        return self._names.get(hint) or self._written_out(hint)

    def _written_out(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type_of, arguments)))
        if origin is list:
            return f"({self.type_of(arguments[0])})[]"
        if origin is tuple:
            return f"[{', '.join(map(self.type_of, arguments))}]"
        if origin is dict and arguments[0] is str:
            return f"Record<string, {self.type_of(arguments[1])}>"
        if isinstance(hint, type) and issubclass(hint, str):
            return "string"
        if hint in _PLAIN:
            return _PLAIN[hint]
        raise TypeError(f"A message cannot hold {hint}. Use JSON's types, or another message.")

    def declaration(self, name: str, value: Any, notes: dict[str, str]) -> str:
        head = _comment(notes.get(""))
        if not is_typeddict(value):
            return f"{head}export type {name} = {self._written_out(value)};"
        fields = [
            f"{_comment(notes.get(field))}{field}{'?' * (field in value.__optional_keys__)}: "
            f"{self.type_of(hint)};\n"
            for field, hint in get_type_hints(value).items()
        ]
        if not fields:
            return f"{head}export type {name} = Record<never, never>;"
        return f"{head}export interface {name} {{\n{''.join(fields)}}}"

    def operation(self, name: str) -> str | None:
        """An operation's entry in `Operations`, or None if only the build asks for it."""
        hints = get_type_hints(door.function_for(name), localns=self._every_message)
        request, reply = hints["request"], hints["return"]
        if not is_typeddict(request) or name not in get_args(get_type_hints(request).get("op")):
            raise TypeError(f'The request for "{name}" needs the field op: Literal["{name}"].')
        if request not in self._names:
            return None
        replies = get_args(reply) if get_origin(reply) in (Union, UnionType) else [reply]
        if not all(map(is_typeddict, replies)):
            raise TypeError(f'The reply to "{name}" must be a message in core/messages/.')
        return f"{name}: {{ request: {self.type_of(request)}; reply: {self.type_of(reply)} }};"


def _declared_in(module: ModuleType) -> list[tuple[str, Any, dict[str, str]]]:
    """Each class or alias, with its docstring under "" and those of its fields."""
    body = ast.parse(inspect.getsource(module)).body
    declared = []
    for node in body:
        match node:
            case ast.ClassDef(name):
                notes = {"": ast.get_docstring(node) or ""} | _notes(node.body)
            case ast.Assign([ast.Name(name)]):
                notes = {"": _notes(body).get(name, "")}
            case _:
                continue
        declared.append((name, getattr(module, name), notes))
    return declared


def _notes(body: list[ast.stmt]) -> dict[str, str]:
    """The string under each assignment or field. Python itself discards these."""
    notes = {}
    for node, following in pairwise(body):
        match node, following:
            case (
                ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)),
                ast.Expr(ast.Constant(str(text))),
            ):
                notes[name] = text
    return notes


def _comment(text: str | None) -> str:
    return f"/** {' '.join(text.split()).replace('None', 'Null')} */\n" if text else ""


def typescript() -> str:
    translator = Translator()
    operations = "\n".join(filter(None, map(translator.operation, door.OPERATIONS)))
    parts = [
        f"// Generated from py/tinkerbook/core/messages/. Edit that, and then run:\n// {COMMAND}",
        *(translator.declaration(*each) for each in translator.declared),
        f"/** What the page can ask of Python. */\nexport interface Operations {{\n{operations}}}",
    ]
    biome = ROOT / "node_modules/@biomejs/biome/bin/biome"
    command: list[str | Path] = [NODE, biome, "format", f"--stdin-file-path={TARGET.name}"]
    return subprocess.check_output(command, input="\n\n".join(parts), cwd=ROOT, encoding="utf-8")


def main() -> None:
    if "--check" not in sys.argv:
        TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
    elif TARGET.read_text(encoding="utf-8") != typescript():
        sys.exit(f"{TARGET.relative_to(ROOT)} is out of date. Run: {COMMAND}")


if __name__ == "__main__":
    main()
