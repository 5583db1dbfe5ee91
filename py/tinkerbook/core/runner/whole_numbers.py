"""NumPy's whole numbers, 64 bits wide as on a laptop."""

import ast
from typing import Any

HELPERS: dict[str, Any] = {}


def widen(tree: ast.Module) -> ast.Module:
    return tree
