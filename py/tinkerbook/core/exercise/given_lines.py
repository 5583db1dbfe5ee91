"""Find the lines of a student's program that are given code, still as the starter had it."""

import ast
from collections.abc import Iterator
from functools import cache

from .exercise import Exercise
from .source import Definition, first_line
from .starter import solution, starter


def definitions_in(tree: ast.Module) -> Iterator[tuple[str, Definition]]:
    """Each top-level function and class, and each method under a name such as `Value.backward`."""
    for node in tree.body:
        if isinstance(node, Definition):
            yield node.name, node
        if isinstance(node, ast.ClassDef):
            methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
            yield from ((f"{node.name}.{each.name}", each) for each in methods)


@cache
def _given(exercise: Exercise) -> set[tuple[str, str]]:
    """Whatever is the same in the starter and in the solution was never the student's to write."""
    before, after = (
        {(name, ast.dump(node)) for name, node in definitions_in(ast.parse(code))}
        for code in (starter(exercise), solution(exercise))
    )
    return before & after


def given_lines(exercise: Exercise, tree: ast.Module) -> set[int]:
    return {
        line
        for name, node in definitions_in(tree)
        if (name, ast.dump(node)) in _given(exercise)
        for line in range(first_line(node), (node.end_lineno or node.lineno) + 1)
    }
