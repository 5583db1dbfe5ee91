"""Compares pieces of code as text, without regard to their spacing or their variables' names."""

import ast
import re
from difflib import SequenceMatcher
from typing import Any

from .catalogue.scope import Scope, bound_names
from .listing import Listing

TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|\d[\d.]*(?:e-?\d+)?|\w+|[*/<>=!+-]=|\*\*|//|\S""")
VARIABLE = re.compile(r"(?<![\w.])[^\W\d]\w*\b(?!=[^=])")
_UNIMPORTANT = re.compile(r"#.*|[\s()]")
_ALIKE = 0.45


def squeezed(text: str) -> str:
    return _UNIMPORTANT.sub("", text)


def word_count(text: str) -> int:
    return len(re.findall(r"[\w.]+", text))


def statements_in(code: Listing, nodes: list[Any]) -> dict[ast.stmt, str]:
    """The text of each statement under the first node, without any block that it opens."""
    found = {}
    for node in nodes[1:]:
        if isinstance(node, ast.stmt):
            start, body = code.start(node), getattr(node, "body", None)
            end = code.text.rfind(":", start, code.start(body[0])) if body else code.end(node)
            found[node] = code.text[start:end]
    return found


def in_their_names(source: str, scope: Scope) -> str:
    """Rewrite the solution's function with the student's names for its variables.

    Parameters are matched by place, and other variables by name or by how they are first set.
    """
    code = Listing(source)
    nodes = code.walk(root := root_of(code, scope))
    parameters = [each.arg for each in root.args.args] if isinstance(root, ast.FunctionDef) else []
    names = dict(zip(parameters, scope.parameters, strict=False))
    taken = {*names, *names.values()}
    names |= {x: x for x in bound_names(nodes) if x in scope.variables and x not in taken}
    theirs = statements_in(scope.code, scope.nodes)
    for statement, text in statements_in(code, nodes).items():
        new = [each for each in _set_by(statement) if each not in names]
        wanted, best, matched = TOKEN.findall(_renamed(text, names)), _ALIKE, []
        for other, other_text in theirs.items() if new else ():
            free = [each for each in _set_by(other) if each not in names.values()]
            if len(free) == len(new) and type(other) is type(statement):
                tokens = TOKEN.findall(_renamed(other_text, dict(zip(free, new, strict=True))))
                if (likeness := SequenceMatcher(None, wanted, tokens).ratio()) > best:
                    best, matched = likeness, free
        names |= dict(zip(new, matched, strict=False))
    return _renamed(source, names)


def root_of(solution: Listing, scope: Scope) -> ast.AST:
    return solution.tree if isinstance(scope.root, ast.Module) else solution.tree.body[0]


def _renamed(text: str, names: dict[str, str]) -> str:
    return VARIABLE.sub(lambda found: names.get(found[0], found[0]), text)


def _set_by(node: ast.stmt) -> list[str]:
    targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
    return bound_names([each for target in targets if target for each in ast.walk(target)])
