"""Write docs/reference/api.md from the signatures and docstrings of the names on `tinkerbook`.

PYTHONPATH=py .venv/bin/python tools/write_api_reference.py
"""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

import tinkerbook
from tinkerbook.core.data import Sheet
from tinkerbook.core.exercise.function import Function

PAGE = Path(__file__).resolve().parent.parent / "docs/reference/api.md"
INTRODUCTION = """\
<!-- tools/write_api_reference.py makes this page. Edit the docstrings, and then run it. -->

# API reference

This page describes all that a lesson's Python can import from `tinkerbook`. Each section links to
the guide that has examples. In a signature, the parameters after a `*` must be given by name, and
those before a `/` by position. A mark's `**style` stands for the settings that every mark takes:
`color`, `name`, `dashed`, `dotted` and `faint`. They are described under [`Mark`](#mark).
"""
LINE_LENGTH = 90


@dataclass
class Subject:
    title: str
    guides: str
    modules: list[str]
    """A name belongs to the subject that has its module, or else the nearest folder above that."""


SUBJECTS = [
    Subject("Labs", "[Labs](../writing/labs.md)", ["core.lab.lab"]),
    Subject(
        "Fields of a lab's state",
        "[State and controls](../writing/labs.md#state-and-controls) and "
        "[Training](../writing/training.md)",
        ["core.lab.fields", "on_demand"],
    ),
    Subject("Tasks and their solutions", "[Tasks](../writing/labs.md#tasks)", ["core.lab.tasks"]),
    Subject("Parts of a view", "[The view](../writing/labs.md#the-view)", ["core.view"]),
    Subject(
        "Plots and axes", "[Plots](../writing/plots.md)", ["core.view.plot", "core.view.colors"]
    ),
    Subject("Marks", "[Plots](../writing/plots.md#points)", ["marks"]),
    Subject(
        "Colour scales",
        "[Colour scales](../writing/plots.md#colour-scales)",
        ["marks.color_scales"],
    ),
    Subject(
        "Figures",
        "[Figures](../writing/plots.md#figures)",
        [f"marks.{name}" for name in ("matrix", "image", "gallery", "tree", "graph", "network")],
    ),
    Subject(
        "Exercises",
        "[Exercises](../writing/exercises.md) and "
        "[Classes, scripts and projects](../writing/grading.md)",
        ["core.exercise"],
    ),
    Subject("Data files", "[Data files](../writing/data.md)", ["core.data"]),
    Subject(
        "Numbers and arrays",
        "[Generated cases](../writing/exercises.md#generated-cases) and "
        "[Fresh numbers](../writing/lessons.md#fresh-numbers)",
        ["core.seeded", "core.numbers"],
    ),
]

# The methods and attributes that are for authors. The classes' other members are the engine's own.
MEMBERS = {
    "Exercise": "solution scenario script project given given_from builds_on hold_out offer main",
    "Function": "case generate mistake hint skeleton forbid require judge score picture",
    "Grid": "points",
    "Histogram": "edges counts",
    "Lab": "task challenge ask button counter drag drag_sliders",
    "Run": "steps loss at losses diverged plot",
    "Seeded": "integer number choice integers uniform normal permutation",
    "Sheet": "columns numbers text",
    "Tree": "regions",
}
# An author is handed these, and never imports them.
NOT_IMPORTED = [Function, Sheet]
# An author never makes one of these, so their entries have no signature.
NOT_CALLED = {"Function", "Sheet", "Run", "Part"}


@dataclass
class Entry:
    name: str
    signature: inspect.Signature | None
    docstring: str


def entries_by_subject() -> dict[str, list[Entry]]:
    """Within a subject, names are in the order of their modules, and then as they are defined."""
    modules = _exported() | {kind.__name__: kind.__module__ for kind in NOT_IMPORTED}
    found: dict[str, list[Entry]] = {subject.title: [] for subject in SUBJECTS}
    places = []
    for name, module in modules.items():
        subject, rank = _subject_of(module)
        places.append((rank, module, [*vars(import_module(module))].index(name), name, subject))
    for _, module, _, name, subject in sorted(places):
        found[subject] += _entries_for(import_module(module), name)
    return found


def _exported() -> dict[str, str]:
    """Each public name's module. A type alias does not know its own, so this reads the imports."""
    return {
        alias.name: f"tinkerbook.{node.module}"
        for node in ast.walk(ast.parse(inspect.getsource(tinkerbook)))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.name in vars(tinkerbook)["__all__"]
    }


def _subject_of(module: str) -> tuple[str, int]:
    """The subject's title, and the module's place in it."""
    matches = [
        (len(listed), subject.title, rank)
        for subject in SUBJECTS
        for rank, listed in enumerate(subject.modules)
        if f"{module}.".startswith(f"tinkerbook.{listed}.")
    ]
    if not matches:
        raise LookupError(f"Add {module} to one of the SUBJECTS in {Path(__file__).name}.")
    return max(matches)[1:]


def _entries_for(module: Any, name: str) -> Iterator[Entry]:
    value = vars(module)[name]
    is_defined = inspect.isfunction(value) or inspect.isclass(value)
    signature = inspect.signature(value) if is_defined and name not in NOT_CALLED else None
    if signature and inspect.isclass(value) and tinkerbook.Mark in value.__mro__[1:]:
        signature = _without_shared_settings(signature)
    yield Entry(name, signature, _docstrings_in(module).get(name, ""))
    for member in MEMBERS.get(name, "").split():
        method, signature = getattr(value, member, None), None
        if inspect.isfunction(method):
            signature = inspect.Signature([*inspect.signature(method).parameters.values()][1:])
        written = (_docstrings_in(owner).get(member) for owner in value.__mro__[:-1])
        yield Entry(f"{name}.{member}", signature, next(filter(None, written), ""))


def _without_shared_settings(mark: inspect.Signature) -> inspect.Signature:
    """A mark's signature, with `**style` for each shared setting that has its usual default."""
    shared = inspect.signature(tinkerbook.Mark).parameters
    own = [each for each in mark.parameters.values() if each != shared.get(each.name)]
    return inspect.Signature([*own, inspect.Parameter("style", inspect.Parameter.VAR_KEYWORD)])


def _docstrings_in(owner: Any) -> dict[str, str]:
    """Those of a module's or a class's members. An attribute's is the string that follows it.

    They are read from the source, since Python drops an attribute's and invents a dataclass's.
    """
    tree: Any = ast.parse(inspect.getsource(owner))
    body = tree.body[0].body if inspect.isclass(owner) else tree.body
    definitions = [node for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    found = {node.name: ast.get_docstring(node) or "" for node in definitions}
    for statements in [body, *(node.body for node in definitions if "init__" in node.name)]:
        for pair in pairwise(statements):
            match pair:
                case ast.Assign([target]) | ast.AnnAssign(target), ast.Expr(
                    ast.Constant(str(text))
                ):
                    found[ast.unparse(target).removeprefix("self.")] = inspect.cleandoc(text)
    return found


def _call(name: str, signature: inspect.Signature) -> str:
    """A signature without its annotations, which for arrays are longer than they are helpful."""
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    written = str(inspect.Signature(parameters)).replace("'", '"').replace("<factory>", "…")
    return textwrap.fill(name + written, LINE_LENGTH, subsequent_indent="    ")


def page() -> str:
    entries = entries_by_subject()
    contents, sections = ["| Subject | Names |", "|---|---|"], []
    for subject in SUBJECTS:
        names = [each.name for each in entries[subject.title] if "." not in each.name]
        links = ", ".join(f"[`{name}`](#{name.lower()})" for name in names)
        contents.append(f"| {subject.title} | {links} |")
        sections += [f"## {subject.title}", f"For examples, see {subject.guides}."]
        for each in entries[subject.title]:
            sections.append(f"{'####' if '.' in each.name else '###'} `{each.name}`")
            if each.signature is not None:
                sections.append(f"```text\n{_call(each.name, each.signature)}\n```")
            sections.append(each.docstring)
    return "\n\n".join([INTRODUCTION.strip(), "\n".join(contents), *sections]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
