"""One function that is to be edited, and what is known about its variables."""

import ast
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from ..listing import Listing

Loop = ast.For | ast.While


class Scope:
    def __init__(
        self,
        code: Listing,
        root: ast.FunctionDef | ast.Module,
        outside: Mapping[str, Any],
        values: Mapping[str, Any],
        lines: Container[int] | None = None,
    ) -> None:
        """`values` has a value of each variable from a run, and `lines` has the lines that ran."""
        self.code, self.root, self.outside, self.values = code, root, outside, values
        self.nodes = code.walk(root)
        self._lines = lines
        arguments = root.args.args if isinstance(root, ast.FunctionDef) else []
        self.parameters = [each.arg for each in arguments]
        self.variables = bound_names(self.nodes)

    @cached_property
    def reached(self) -> list[Any]:
        """The nodes that can matter: those that ran, and those just inside a block that ran."""
        placed = [each for each in self.nodes if isinstance(each, ast.expr | ast.stmt)]
        if (lines := self._lines) is None:
            return [self.root, *(each for each in placed if each is not self.root)]

        def has_run(node: Any) -> bool:
            statement = self.statement_of(node)
            return statement is self.root or node.lineno in lines or statement.lineno in lines

        def is_near(node: Any) -> bool:
            parent = self.code.parents[node]
            return isinstance(node, ast.stmt) and (parent is self.root or has_run(parent))

        inner = (each for each in placed if each is not self.root)
        return [self.root, *(each for each in inner if has_run(each) or is_near(each))]

    def parent(self, node: ast.AST) -> Any:
        return self.code.parents.get(node)

    def ancestors(self, node: ast.AST) -> Iterator[Any]:
        while node is not self.root:
            yield (node := self.code.parents[node])

    def statement_of(self, node: Any) -> Any:
        while not isinstance(node, ast.stmt):
            node = self.code.parents[node]
        return node

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        blocks = (value for _, value in ast.iter_fields(self.parent(statement)))
        return next(each for each in blocks if isinstance(each, list) and statement in each)

    def is_read(self, node: Any) -> bool:
        """Whether the node stands for a value, as opposed to a target, a function or a module."""
        return node in self._values_read

    @cached_property
    def _values_read(self) -> set[Any]:
        return set(filter(self._is_read, self.nodes))

    def _is_read(self, node: Any) -> bool:
        if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred | ast.Lambda):
            return False
        parent = self.parent(node)
        if (isinstance(parent, ast.Call) and parent.func is node) or isinstance(parent, ast.Expr):
            return False
        if isinstance(parent, ast.JoinedStr) or self.is_module(node):
            return False
        return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)

    def is_module(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Attribute):
            return node.attr in ("linalg", "random") and self.is_module(node.value)
        is_outside = isinstance(node, ast.Name) and node.id not in self.variables
        return is_outside and type(self.outside.get(node.id)) is type(ast)  # type: ignore[attr-defined]

    def kind(self, node: ast.expr | str) -> str | None:
        """Roughly what a variable or a simple expression holds, if that is known."""
        match node:
            case str(name) | ast.Name(name):
                return kind_of(self.values[name]) if name in self.values else None
            case ast.Constant(value):
                return kind_of(value)
            case ast.List() | ast.ListComp() | ast.Tuple():
                return "sequence"
            case ast.Call(ast.Name("len" | "int") | ast.Attribute(attr="index" | "count")):
                return "whole"
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.FloorDiv(), right):
                return self.kind(left) if self.kind(left) == self.kind(right) else None
            case ast.Subscript(ast.Name(name), place) if self.kind(name) == "sequence":
                items = self.values[name]
                if isinstance(place, ast.Slice):
                    return "sequence"
                return kind_of(items[0]) if len(items) else None
        return None

    def may_be(self, node: ast.expr | str, *kinds: str) -> bool:
        return self.kind(node) in (None, *kinds)

    def holding(self, *kinds: str) -> list[str]:
        return [name for name in self.variables if self.kind(name) in kinds]

    def simple_results(self) -> Iterator[tuple[str, float]]:
        """What a function of this kind might return, and how unlikely that is."""
        yield from ((name, 0) for name in reversed(self.variables))
        yield from ((f"len({name})", 0.2) for name in self.holding("sequence"))
        yield from ((f"{name} + 1", 0.6) for name in self.holding("whole"))
        yield from ((constant, 0.3) for constant in ("0", "False", "True", "[]", "-1", "None", "1"))

    @cached_property
    def unread(self) -> set[str]:
        """The variables that are set and never used."""
        return set(self.variables) - {getattr(each, "id", "") for each in self._values_read}

    @cached_property
    def has_arrays(self) -> bool:
        return any(self.kind(name) in ("array", "object") for name in self.values)

    @cached_property
    def numpy(self) -> str | None:
        """The name by which the program has imported NumPy."""
        modules = ((name, getattr(value, "__name__", "")) for name, value in self.outside.items())
        return next((name for name, module in modules if module == "numpy"), None)


def bound_names(nodes: list[Any]) -> list[str]:
    found = (
        each.arg if isinstance(each, ast.arg) else each.id
        for each in nodes
        if isinstance(each, ast.arg)
        or (isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))
    )
    return list(dict.fromkeys(found))


def kind_of(value: Any) -> str:
    match value:
        case None:
            return "none"
        case bool() | np.bool_():
            return "truth"
        case int() | np.integer():
            return "whole"
        case float() | np.floating():
            return "number"
        case str():
            return "text"
        case list() | tuple() | range():
            return "sequence"
        case dict() | set():
            return "collection"
        case np.ndarray():
            return "array"
    return "function" if callable(value) else "object"
