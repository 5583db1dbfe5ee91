"""A program's text together with its syntax tree, so that a node can be rewritten in place."""

import ast
from itertools import accumulate
from typing import Any

from .edits import Edit

_ATOMS = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Call, ast.Starred, ast.Slice),
    *(ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.JoinedStr),
)
_OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare)


class Listing:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = ast.parse(text)
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parents: dict[ast.AST, Any] = {}
        """Filled by `walk`."""

    def walk(self, root: ast.AST) -> list[Any]:
        """The nodes under `root`, in reading order, without those that no edit should touch."""
        found, waiting = [], [root]
        while waiting:
            found.append(node := waiting.pop())
            for field, value in reversed([*ast.iter_fields(node)]):
                if field in ("decorator_list", "annotation", "returns", "ctx"):
                    continue
                for child in reversed(value) if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST) and not is_inert(child):
                        self.parents[child] = node
                        waiting.append(child)
        return found

    def line_start(self, line: int) -> int:
        return self._starts[line - 1]

    def line_end(self, line: int | None) -> int:
        assert line
        return self._starts[line] - 1

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        # The tree counts columns in bytes.
        return self._starts[line - 1] + (
            column if text.isascii() else len(text.encode()[:column].decode())
        )

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def __getitem__(self, node: Any) -> str:
        return self.text[self.start(node) : self.end(node)]

    def operand(self, node: ast.expr) -> str:
        """The node's text, in brackets if an operator beside it could otherwise split it."""
        return self[node] if isinstance(node, _ATOMS) else f"({self[node]})"

    def margin(self, node: Any) -> str:
        line: str = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def has_own_lines(self, node: ast.stmt) -> bool:
        return len(self.margin(node)) == node.col_offset

    def lines_of(self, first: ast.stmt, last: ast.stmt, margin: str) -> str:
        """A run of statements, moved sideways to a new margin."""
        old = self.margin(first)
        lines = self.lines[first.lineno - 1 : last.end_lineno]
        return "\n".join(margin + line.removeprefix(old) if line else "" for line in lines)

    def replace(self, node: Any, text: str, slip: str, cost: float, quote: Any = None) -> Edit:
        """`quote` is the node that the sentence is about, if that is not the one replaced."""
        parent = self.parents.get(node)
        is_tight = isinstance(parent, _OPERATIONS) or (
            isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node
        )
        if is_tight and (" " in text or "\n" in text or text[0] == "-"):
            text = f"({text})"
        start = self.start(node)
        return Edit(start, self.end(node), text, slip, cost, start, self[quote or node])

    def add_line(self, after: int | None, line: str, slip: str, cost: float, at: Any) -> Edit:
        end = self.line_end(after)
        return Edit(end, end, f"\n{line}", slip, cost, self.start(at))


def is_inert(node: ast.AST) -> bool:
    """A docstring does nothing, and the places inside an f-string differ between Pythons."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.FormattedValue)
