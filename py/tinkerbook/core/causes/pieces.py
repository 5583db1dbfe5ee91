"""The functions that may be edited, and the edits to them, ranked from likely to unlikely."""

import ast
from collections.abc import Mapping
from textwrap import dedent
from typing import Any, NamedTuple

from ..exercise.source import find, first_line
from .catalogue import edits_in
from .catalogue.scope import Scope
from .edits import Edit, repeated
from .listing import Listing
from .model import Model
from .spelling import squeezed

SCRIPT = "<module>"
"""The name of the piece that is a whole program."""

Values = Mapping[str, Mapping[str, Any]]


class Piece(NamedTuple):
    """One function or method. Compiling it alone is much quicker than compiling its program."""

    name: str
    root: ast.FunctionDef | ast.Module
    text: str
    """The whole program."""
    start: int
    end: int
    heading: str
    """It keeps the piece at its own line numbers, and a method inside a class."""

    def source_with(self, edit: Edit) -> str:
        before, after = self.text[self.start : edit.start], self.text[edit.end : self.end]
        return self.heading + before + edit.text + after


def piece_of(code: Listing, name: str) -> Piece | None:
    if name == SCRIPT:
        return Piece(name, code.tree, code.text, 0, len(code.text), "")
    if not isinstance(root := find(code.tree.body, name), ast.FunctionDef):
        return None
    owner, first = name.rpartition(".")[0], first_line(root)
    heading = "\n" * (first - 2) + f"class {owner}:\n" if owner else "\n" * (first - 1)
    start, end = code.line_start(first), code.line_end(root.end_lineno)
    return Piece(name, root, code.text, start, end, heading)


def _text_of(code: Listing, name: str) -> str:
    piece = piece_of(code, name)
    return dedent(code.text[piece.start : piece.end]) if piece else ""


class Suspects:
    def __init__(self, names: list[str], solution: Listing, starter: Listing) -> None:
        self._solutions = {name: _text_of(solution, name) for name in names}
        self._given = {
            name: set(map(squeezed, _text_of(starter, name).split("\n"))) for name in names
        }
        self._models: dict[str, Model] = {}

    def edits(
        self, text: str, outside: Mapping[str, Any], values: Values, lines: set[int]
    ) -> list[tuple[Piece, Edit]]:
        """`values` and `lines` come from runs of this text. The costliest edit comes first."""
        code, found = Listing(text), []
        for name in self._solutions:
            if name in values and (piece := piece_of(code, name)):
                scope = Scope(code, piece.root, outside, values[name], lines)
                edits = self._not_in_given_lines(name, code, self._edits_to(name, scope))
                found += [(piece, edit) for edit in (*edits, *repeated(edits, text))]
        return sorted(found, key=lambda each: each[1].cost)[::-1]

    def _not_in_given_lines(self, name: str, code: Listing, edits: list[Edit]) -> list[Edit]:
        """Lines that the starter came with are right, though they may be moved or added to."""
        given = self._given[name] - {""}
        places = {place for place, line in enumerate(code.lines) if squeezed(line) in given}
        return [x for x in edits if "\n" in x.text or code.text.count("\n", 0, x.at) not in places]

    def _edits_to(self, name: str, scope: Scope) -> list[Edit]:
        edits = list(edits_in(scope))
        if not self._solutions[name]:
            return edits
        if name not in self._models:
            self._models[name] = Model(scope, self._solutions[name])
        model = self._models[name]
        return [model.weighed(each, scope.code.text) for each in (*edits, *model.edits(scope))]
