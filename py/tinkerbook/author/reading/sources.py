"""Find the course's Python files that a lesson needs. No others are published."""

import ast
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from ...core.addresses import exercise_at
from ..faults import Faults
from ..runtime import time_zones
from .files import composed, read_text
from .on_demand import on_demand_files


class Sources:
    """The entry files, and the models that they import."""

    def __init__(self, root: Path, entries: Iterable[Path], faults: Faults) -> None:
        self.root = root
        self.texts: dict[Path, str] = {}
        self.formulas: dict[str, tuple[Path, int]] = {}
        self.labs: dict[str, tuple[Path, int]] = {}
        """Where each lab is made, by name."""
        self.labs_with_tasks: set[str] = set()
        self.unreadable: set[Path] = set()
        self._faults = faults
        self._add(entries)

    def _add(self, files: Iterable[Path]) -> None:
        waiting = list(files)
        while waiting:
            file = waiting.pop()
            if file not in self.texts and file.is_file():
                with self._faults.collected():
                    self.texts[file] = read_text(file)
                    waiting += self._needed_by(file)
                if file not in self.texts:
                    self.unreadable.add(file)

    def add_imported_by(self, code: str, folder: Path) -> None:
        """Add the modules that a snippet imports, from beside the lesson or from models/."""
        waiting, seen = [(code, folder / "cell.py")], set()
        while waiting:
            text, file = waiting.pop()
            for helper in self._imported_by(_nodes_of(text), file, [folder, self.root]):
                if helper not in seen and helper.is_file() and not _holds_answers(helper):
                    seen.add(helper)
                    self._add([helper])
                    waiting.append((self.texts.get(helper, ""), helper))

    def _imported_by(self, nodes: list[ast.AST], file: Path, homes: list[Path]) -> Iterator[Path]:
        for node, home in product(nodes, homes):
            match node:
                case ast.Import(names):
                    for alias in names:
                        yield from self._module_files(home, alias.name)
                case ast.ImportFrom(module, names, level):
                    package = file.parents[level - 1] if level else home
                    if package.is_relative_to(self.root):
                        for alias in names:
                            yield from self._module_files(package, f"{module or ''}.{alias.name}")

    def _needed_by(self, file: Path) -> Iterator[Path]:
        nodes = _nodes_of(self.texts[file])
        yield from self._imported_by(nodes, file, [self.root])
        for node in nodes:
            match node:
                case ast.Call(
                    ast.Name("Formula") | ast.Attribute(attr="Formula"), [ast.Constant(str(tex))]
                ):
                    self.formulas[tex] = file, node.lineno
                case ast.Assign([ast.Name(lab)], made) | ast.AnnAssign(ast.Name(lab), _, made) if (
                    file.name == "lab.py" and node.col_offset == 0 and _is_a_lab(made)
                ):
                    self.labs[lab] = file, node.lineno
                case ast.Call(
                    ast.Attribute(attr="given_from" | "builds_on"), [ast.Constant(str(lesson)), *_]
                ):
                    yield from filter(None, [exercise_at(self.root, lesson)])
                case ast.Call(ast.Attribute(ast.Name(lab), "task" | "challenge" | "ask")):
                    self.labs_with_tasks.add(lab)

    def _module_files(self, folder: Path, dotted: str) -> Iterator[Path]:
        for name in filter(None, dotted.split(".")):
            yield folder / f"{name}.py"
            folder /= name
            yield folder / "__init__.py"

    def mounted(self) -> dict[str, bytes]:
        own = {f"/course/{self.name(file)}": text.encode() for file, text in self.texts.items()}
        return own | on_demand_files(self.texts.values()) | time_zones.mounted()

    def name(self, path: Path) -> str:
        return composed(path.relative_to(self.root).as_posix())


def _nodes_of(code: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):
        return []  # Pyodide reports it, in the words of the Python that will run it.


def _holds_answers(file: Path) -> bool:
    return file.name in ("lab.py", "review.py") or b"Exercise(" in file.read_bytes()


def _is_a_lab(value: ast.expr | None) -> bool:
    return isinstance(value, ast.Call) and ast.unparse(value.func).split(".")[-1] == "Lab"
