"""Decide which data files a project's code may open, and which rows are removed from them.

Nothing can tell which files hold the test rows, since a copy may have any format. So a file is
closed unless the exercise's own solution or cases need it.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from ..exercise.exercise import Exercise, HeldOut
from ..exercise.function import Function
from ..exercise.source import Definition, definition, file_of
from ..exercise.starter import solution
from ..faults import LessonError
from ..seeded import Seeded

_TEXT = (".csv", ".tsv", ".txt")
_HEADED = (".csv", ".tsv")
_COULD_BE_A_NAME = re.compile(r"(\.\./)*(\w|\*\.\w)[^\n\0]{0,200}")
# A file pattern needs a folder or a suffix, or else f"d{i}" would match digits.csv.
_PATTERN = re.compile(r".*/.*\*.*|.*\*.*\.[a-zA-Z]\w*")
# Where rows are fewer or more alike than this, two files can share them by chance.
_FEWEST_ROWS, _LEAST_DISTINCT = 10, 0.9


class OpenFiles:
    """Each path is a real one, with no link in it. `modules` has the course's loaded files."""

    def __init__(self, exercise: Exercise, modules: Iterable[Path]) -> None:
        scored = [each for each in exercise.functions.values() if each.scoring]
        earlier = [solution(each.exercise) for each in exercise.all_foundations()]
        code = ast.parse("\n".join([*earlier, solution(exercise)])).body
        targets = {name.partition(".")[0] for each in scored for name in each.targets}
        told = [_handed_by(each) for each in scored if each.is_called_directly]
        free = _files(chain(_strings(_reached_from(targets, code)), *told, exercise.offered))
        handed = _files(chain(_strings(code), *map(_handed_by, exercise.functions.values())))
        judges = _files(_named_by_the_judge(scored, modules))

        self.shortened = _shortened(exercise.held_out, free | handed, judges)
        """The text of each file that has had rows removed, as a run will find it."""
        whole = _real(self.shortened)
        self.free = (_real(free) | _real(handed) - _real(judges)) - whole
        """Any of the student's code may open these."""
        self.handed = _real(handed) - whole
        """The `loaders` may open these when the exercise calls them, as it may to split a file."""
        self.loaders = {each.name for each in code if isinstance(each, Definition)} - targets
        imported = [name.split(".") for name in _imported(code)]
        self.modules = {".".join(parts[: i + 1]) for parts in imported for i in range(len(parts))}
        """What the solution imports, which the student's code may import too."""


def _real(paths: Iterable[Path]) -> set[Path]:
    return {path.resolve() for path in paths}


def _handed_by(function: Function) -> Iterator[str]:
    """The strings that its scenario, cases and generators may pass to the student's code."""
    yield from _strings(map(definition, function.shown_with_call()))
    yield from _texts([case.arguments for case in function.cases])
    yield from _texts([generator(Seeded(0)) for generator, _ in function.generators])


def _named_by_the_judge(scored: list[Function], modules: Iterable[Path]) -> Iterator[str]:
    """The author's strings, less those that only set up the cases of unscored functions."""
    names = {each.solution.__name__ for each in scored}
    statements = file_of(scored[0].solution).statements
    yield from _strings(x for x in statements if not isinstance(x, ast.Expr) or _names(x) & names)
    yield from _strings(ast.parse(path.read_bytes()) for path in modules)
    yield from chain(*map(_handed_by, scored))


def _imported(code: list[ast.stmt]) -> Iterator[str]:
    for node in ast.walk(ast.Module(code, [])):
        match node:
            case ast.Import(names):
                yield from (each.name for each in names)
            case ast.ImportFrom(module, names):
                yield from (f"{module}.{each.name}" for each in names)


def _reached_from(names: set[str], code: list[ast.stmt]) -> list[ast.stmt]:
    """The calls at the top level, and whatever they or these names lead to."""

    def is_reached(node: ast.stmt) -> bool:
        if isinstance(node, Definition):
            return node.name in names
        return bool(_names(node) & names) or any(type(x) is ast.Call for x in ast.walk(node))

    reached: list[ast.stmt] = []
    while more := [each for each in code if each not in reached and is_reached(each)]:
        reached += more
        names = names.union(*map(_names, more))
    return reached


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _strings(code: Iterable[ast.AST]) -> Iterator[str]:
    """A gap in an f-string becomes a `*`."""
    for node in (inner for each in code for inner in ast.walk(each)):
        match node:
            case ast.Constant(str(text)):
                yield text
            case ast.JoinedStr(parts):
                yield "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in parts)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _files(names: Iterable[str]) -> set[Path]:
    """The files that these names match. A pattern or folder never matches a private `_` file."""
    found: set[Path] = set()
    for name in filter(_COULD_BE_A_NAME.fullmatch, set(names)):
        if len(name.encode(errors="replace")) > 255:
            continue
        if Path(name).is_file():
            found.add(Path(name))
        elif _PATTERN.fullmatch(name) or Path(name).is_dir():
            pattern = re.sub(r"\*+", "*", name) if "*" in name else f"{name}/**/*"
            found.update(p for p in Path().glob(pattern) if p.is_file() and p.name[0] != "_")
    return found


def _shortened(held_out: list[HeldOut], given: set[Path], judges: set[Path]) -> dict[Path, str]:
    """The files that lose rows: held-out rows, and copies of those or of a `_` file's rows."""
    lines = {Path(each.name): _lines(Path(each.name)) for each in held_out}
    judging = [
        _rows(path) for path in judges - given if path.name[0] == "_" and path.suffix in _TEXT
    ]
    for each in held_out:
        path = Path(each.name)
        start = _start(path) if each.header is None else int(each.header)
        try:
            gone = {*np.arange(start, len(lines[path]))[each.rows].tolist()}
        except IndexError as error:
            raise LessonError(f"These are not rows of {each.name}: {error}.") from None
        judging.append([lines[path][i].strip() for i in gone])
        lines[path] = [line for i, line in enumerate(lines[path]) if i not in gone]
    telling = [
        {*rows}
        for rows in judging
        if len({*rows}) >= max(_FEWEST_ROWS, _LEAST_DISTINCT * len(rows))
    ]
    for path in (each for each in given - lines.keys() if telling and each.suffix in _TEXT):
        rows = {*_rows(path)}
        # The scorer's table may contain all of this file, as its training part. That is no leak.
        if copied := rows & set().union(*(each for each in telling if not rows < each)):
            lines[path] = [line for line in _lines(path) if line.strip() not in copied]
    return {path: "".join(kept) for path, kept in lines.items()}


def _start(path: Path) -> int:
    return int(path.suffix in _HEADED)


def _lines(path: Path) -> list[str]:
    if not path.is_file():
        raise LessonError(f"There is no data file called {path}. Put it beside exercise.py.")
    with path.open(encoding="utf-8-sig") as file:
        return [line for line in file if line.strip()]


def _rows(path: Path) -> list[str]:
    return [line.strip() for line in _lines(path)[_start(path) :]]
