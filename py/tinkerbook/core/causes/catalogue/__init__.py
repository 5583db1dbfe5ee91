"""The small edits that undo common slips. Each is written once, for any exercise."""

from collections.abc import Iterator

from ..edits import Edit
from . import arrays, calls, layout, loops, names, operators, statements, terms
from .scope import Scope

_SUBJECTS = (names, operators, calls, arrays, statements, layout, loops, terms)


def edits_in(scope: Scope) -> Iterator[Edit]:
    """Every edit in the catalogue, at each place in one function where it could apply."""
    for node in scope.reached:
        for subject in _SUBJECTS:
            yield from subject.edits(scope, node)
