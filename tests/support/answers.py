"""The right and wrong answers in tests/lessons/answers, as whole programs."""

import ast
import re
from typing import NamedTuple

from tinkerbook.core.exercise.source import find

from .sites import ROOT

ANSWERS = ROOT / "tests/lessons/answers"
_NAME = re.compile(r"(right|wrong)_(\w+?)__(\w+)")


class Answer(NamedTuple):
    name: str
    is_right: bool
    function: str
    targets: list[str]
    """The function, or the methods of the class, that it replaces."""
    code: str


def answers_to(lesson_id, solution):
    file = ANSWERS / f"{lesson_id}.py"
    nodes = ast.parse(file.read_text(encoding="utf-8")).body if file.exists() else []
    named = {node: match for node in nodes if (match := _NAME.match(getattr(node, "name", "")))}
    shared = "\n".join(ast.unparse(node) for node in nodes if node not in named)
    for node, match in named.items():
        kind, function, _ = match.groups()
        code = f"import math\n{shared}\n{_answered(solution, node, function)}"
        methods = node.body if isinstance(node, ast.ClassDef) else []
        targets = [f"{function}.{x.name}" for x in methods if isinstance(x, ast.FunctionDef)]
        yield Answer(node.name, kind == "right", function, targets or [function], code)


def _answered(solution, node, name):
    answer = ast.unparse(node).replace(node.name, name)
    if not isinstance(node, ast.ClassDef):
        return f"{solution}\n{answer}"
    tree = ast.parse(solution)
    find(tree.body, name).body += ast.parse(answer).body[0].body
    return ast.unparse(tree)
