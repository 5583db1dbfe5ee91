"""What the solution has to say about a student's function: more edits, and which are likely.

It lends only small pieces, since an edit that pasted in a whole formula would make the function
pass without showing any slip.
"""

import ast
import math
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from keyword import iskeyword
from typing import Any

from .catalogue.arrays import is_axis
from .catalogue.calls import called, with_argument
from .catalogue.scope import Scope, bound_names
from .edits import Edit
from .listing import Listing
from .spelling import TOKEN, VARIABLE, in_their_names, root_of, squeezed, statements_in, word_count

_MOST_LENT = 7
"""The most names and numbers that one edit may take from the solution."""
_CALLED = re.compile(r"(\w+)\(")
_ELEMENTARY = {*dir(math), "abs", "len", "float", "int", "maximum", "minimum", "sign", "copy"}
_ELEMENTARY |= {"lower", "upper", "strip"}


class Model:
    def __init__(self, scope: Scope, source: str) -> None:
        """`source` is the solution's version of the function, or of the script."""
        self._code = code = Listing(in_their_names(source, scope))
        self._nodes = code.walk(root_of(code, scope))
        self._statements = statements_in(code, self._nodes)
        self._lines = set(map(squeezed, code.lines))
        self._text = "\n".join(map(squeezed, self._statements.values()))
        self._unknown = set(bound_names(self._nodes)) - set(scope.variables)
        # To a student who loops where the solution makes one call, that call is the whole answer.
        self._is_same_method = _loops(scope.nodes) <= _loops(self._nodes)
        self._steps = dict.fromkeys(each for node in self._nodes for each in self._steps_in(node))

    def weighed(self, edit: Edit, text: str) -> Edit:
        """A line that the solution has too is unlikely to be wrong, and likely to be the goal."""
        if "\n" in edit.text or "\n" in (old := text[edit.start : edit.end]):
            return edit
        end = text.find("\n", edit.end)
        before = text[text.rfind("\n", 0, edit.start) + 1 : edit.start]
        after = text[edit.end : end if end >= 0 else None]
        if squeezed(before + old + after) in self._lines:
            return edit._replace(cost=edit.cost + 2.5)
        if squeezed(before + edit.text + after) in self._lines:
            return edit._replace(cost=edit.cost / 10)
        new = squeezed(edit.text)
        is_quoted = new in self._text and len(new) > len(squeezed(old)) > 2
        return edit._replace(cost=edit.cost - 0.8) if is_quoted else edit

    def edits(self, scope: Scope) -> Iterator[Edit]:
        theirs = statements_in(scope.code, scope.nodes)
        their_text = "\n".join(map(squeezed, theirs.values()))
        same = set(map(squeezed, theirs.values())) & set(map(squeezed, self._statements.values()))
        lacking = {x: text for x, text in self._statements.items() if squeezed(text) not in same}
        for node in scope.reached:
            if node in theirs:
                for statement, text in lacking.items():
                    yield from self._missing_line(scope, node, statement, text)
                    if squeezed(theirs[node]) not in same:
                        yield from self._differences(scope.code.start(node), theirs[node], text)
            if isinstance(node, ast.Call):
                yield from self._arguments(scope, node)
            if isinstance(node, ast.Constant) and scope.is_read(node):
                yield from self._constants(scope, node)
            elif scope.is_read(node):
                yield from self._missing_steps(scope, node, their_text)

    def _can_lend(self, text: str) -> bool:
        if not self._is_same_method and not _ELEMENTARY.issuperset(_CALLED.findall(text)):
            return False
        return word_count(text) <= _MOST_LENT and self._unknown.isdisjoint(VARIABLE.findall(text))

    def _steps_in(self, node: Any) -> Iterator[tuple[str, str]]:
        """The text before and after an operand, in each small operation that the solution has."""
        code = self._code
        match node:
            case ast.BinOp(left, _, right):
                operands = [left, right]
            case ast.Call(ast.Attribute(owner), arguments):
                operands = [owner, *arguments[:1]]
            case ast.Call(_, [first, *_]) | ast.Subscript(first):
                operands = [first]
            case ast.Attribute(first) if getattr(code.parents[node], "func", None) is not node:
                operands = [first]
            case _:
                return
        for operand in (each for each in operands if code[each] not in ("np", "math")):
            before = code.text[code.start(node) : code.start(operand)]
            after = code.text[code.end(operand) : code.end(node)]
            if word_count(step := f"{before} {after}") <= 5 and self._can_lend(step):
                yield before, after

    def _constants(self, scope: Scope, node: ast.Constant) -> Iterator[Edit]:
        for other in (each for each in self._nodes if isinstance(each, ast.Constant)):
            is_alike = isinstance(other.value, str) == isinstance(node.value, str)
            if is_alike and not is_axis(scope, node):
                yield scope.code.replace(node, self._code[other], "constant", 2.2)

    def _missing_steps(self, scope: Scope, node: ast.expr, their_text: str) -> Iterator[Edit]:
        code = scope.code
        for before, after in self._steps:
            inner = code[node] if before.endswith("(") else code.operand(node)
            # A step that the student has nowhere is the likeliest to be the one that is missing.
            is_used = squeezed(before) in their_text and squeezed(after) in their_text
            yield code.replace(node, before + inner + after, "missing_step", 2.7 + is_used * 1.2)

    def _arguments(self, scope: Scope, node: ast.Call) -> Iterator[Edit]:
        name = called(node).removesuffix("ed")  # `sort` and `sorted` take the same arguments.
        for other in self._nodes:
            if isinstance(other, ast.Call) and called(other).removesuffix("ed") == name:
                for argument in (*other.keywords, *other.args[len(node.args) :][:1]):
                    if self._can_lend(text := self._code[argument]):
                        yield with_argument(scope, node, text, "missing_argument", 2.1)

    def _differences(self, origin: int, theirs: str, ours: str) -> Iterator[Edit]:
        """Each run of up to three places in which a line differs from a similar one of ours."""
        old, new = ([each[0] for each in TOKEN.finditer(text)] for text in (theirs, ours))
        matcher = SequenceMatcher(None, old, new)
        is_other_kind = old[0] != new[0] and (iskeyword(old[0]) or iskeyword(new[0]))
        if is_other_kind or matcher.quick_ratio() < 0.4 or matcher.ratio() < 0.4:
            return
        changes = [each[1:] for each in matcher.get_opcodes() if each[0] != "equal"]
        old_ends, new_ends = ([0, *(x.end() for x in TOKEN.finditer(t))] for t in (theirs, ours))
        for place, first in enumerate(changes):
            lent = lost = ""
            for a, b, c, d in changes[place : place + 3]:
                lost += f" {theirs[old_ends[a] : old_ends[b]]}"
                lent += f" {ours[new_ends[c] : new_ends[d]]}{'(' * (new[d : d + 1] == ['('])}"
                gained, kept = word_count(lent), word_count(theirs) - word_count(lost)
                is_small = gained + word_count(lost) <= _MOST_LENT + 1 and gained <= max(3, kept)
                if is_small and self._can_lend(lent):
                    start, end = old_ends[first[0]], old_ends[b]
                    text, quote = ours[new_ends[first[2]] : new_ends[d]], theirs[start:end].strip()
                    slip = "expression" if lost.strip() else "missing_part"
                    yield Edit(origin + start, origin + end, text, slip, 4, origin + start, quote)

    def _missing_line(self, scope: Scope, node: Any, lacked: ast.stmt, text: str) -> Iterator[Edit]:
        """A short statement of the solution's, put beside one of the student's."""
        code = scope.code
        if isinstance(lacked, ast.If) and len(lacked.body) == 1 and not lacked.orelse:
            text = f"{text}: {self._code[lacked.body[0]]}"
        elif not isinstance(lacked, ast.Assign | ast.AugAssign | ast.Expr):
            return
        if "\n" not in text and code.has_own_lines(node) and self._can_lend(text):
            line = code.margin(node) + text
            yield code.add_line(node.lineno - 1, line, "missing_line", 3.2, node)
            if node is scope.block_of(node)[-1] and not isinstance(node, ast.Return):
                yield code.add_line(node.end_lineno, line, "missing_line_after", 3.2, node)


def _loops(nodes: list[Any]) -> int:
    return sum(isinstance(each, ast.For | ast.While | ast.comprehension) for each in nodes)
