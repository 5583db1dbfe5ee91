"""Cells that build on each other. The worker resumes the heap that the cell above left."""

import _imp
import ast
import contextlib
import linecache
import random
import sys
import warnings
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from ..lesson import Lesson
from .errors import EARLIER_CELL, FILENAME
from .program import Program

if TYPE_CHECKING:
    from ..messages.common import Done
    from ..messages.runs import CellsRequest, Typing


class _Settings:
    """What every run sets afresh, as a cell left it."""

    def __init__(self) -> None:
        self._seed = random.getstate()
        self._numpy = sys.modules.get("numpy.random")
        self._numpy_seed = self._numpy and self._numpy.get_state(legacy=False)
        self._filters, self._depth = list(warnings.filters), sys.getrecursionlimit()

    def put_back(self) -> None:
        random.setstate(self._seed)
        if self._numpy:
            self._numpy.set_state(self._numpy_seed)
        warnings.filters[:] = self._filters  # type: ignore[index]
        sys.setrecursionlimit(self._depth)


class Cell(Program):
    """A program that takes over the names, seeds and settings of the one before it."""

    latest: "Cell | None" = None

    def __init__(self, code: str, number: int, typing: "Typing | None" = None) -> None:
        super().__init__(code, typing)
        self._number = number
        self._above = Cell.latest if number > 1 else None
        self._left: _Settings | None = None
        if self._above:
            # Functions from above hold these builtins, and must display into this cell.
            self._above.names["__builtins__"].update(self.names["__builtins__"])
            self._module, self.names = self._above._module, self._above.names
        Cell.latest = self

    def execute(self) -> None:
        if self._above and self._above._left:
            self._above._left.put_back()
        super().execute()
        self._left = _Settings()
        self._sign_code()

    def _sign_code(self) -> None:
        """Its functions may fail in a later cell, whose own lines must not get the blame."""
        name = EARLIER_CELL.format(self._number)
        linecache.cache[name] = linecache.cache[FILENAME]
        _imp._fix_co_filename(self.compiled, name)  # type: ignore[attr-defined]


def import_ahead(lesson: Lesson, request: "CellsRequest") -> "Done":
    """Load now what the page's cells import, since loading it later would start them all again."""
    for code in request["cells"]:
        with contextlib.suppress(SyntaxError, ValueError):
            for name in modules_in(ast.parse(code)):
                if name.partition(".")[0] in {"numpy", *sys.stdlib_module_names}:
                    with contextlib.suppress(Exception):
                        import_module(name)
    return {}


def modules_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module)):
                yield module
            case ast.Attribute(ast.Name("np" | "numpy"), "random" | "fft" | "polynomial" as part):
                yield f"numpy.{part}"
