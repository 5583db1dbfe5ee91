"""The engine's rarer marks and fields travel in the pack of each lesson that names one."""

import ast
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ... import ON_DEMAND
from ..cache.folders import PACKAGE
from ..runtime.engine_docstrings import without_docstrings
from ..runtime.packs import SITE_PACKAGES

_FOLDERS = PACKAGE / "marks", PACKAGE / "on_demand"


def on_demand_files(programs: Iterable[str]) -> dict[str, bytes]:
    """The files that these programs need and the runtime lacks, by where Python looks for them."""
    code = "\n".join(programs)
    named = [_file_of(PACKAGE, ON_DEMAND[name]) for name in ON_DEMAND if _is_used(name, code)]
    files = _with_imports(named) - _in_the_runtime()
    return dict(map(_packed, sorted(files)))


@cache
def _in_the_runtime() -> set[Path]:
    return _with_imports(_imported_by(PACKAGE / "__init__.py"))


@cache
def _packed(file: Path) -> tuple[str, bytes]:
    name = file.relative_to(PACKAGE.parent).as_posix()
    return f"{SITE_PACKAGES}/{name}", without_docstrings(file.read_bytes())


def _is_used(name: str, code: str) -> bool:
    # An exercise's project is trained, and its losses are drawn, by the code of `training`.
    if "tinkerbook import *" in code or (name == "training" and ".project(" in code):
        return True
    # The fields' names are common words, so only a call counts.
    ending = r"\b" if ON_DEMAND[name].startswith("marks.") else r"\("
    return bool(re.search(rf"\b{name}{ending}", code))


def _with_imports(files: Iterable[Path]) -> set[Path]:
    """These files, and all in `_FOLDERS` that loading them would load."""
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        if file not in found and any(map(file.is_relative_to, _FOLDERS)):
            found.add(file)
            waiting += [*_imported_by(file), *(folder / "__init__.py" for folder in file.parents)]
    return found


@cache
def _imported_by(file: Path) -> list[Path]:
    """The engine's modules that a file imports at its top level, and so not on demand."""
    return [
        _file_of(file.parents[node.level - 1], node.module)
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.ImportFrom) and node.level and node.module
    ]


def _file_of(folder: Path, module: str) -> Path:
    return folder.joinpath(*module.split(".")).with_suffix(".py")
