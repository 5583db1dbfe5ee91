"""Advice on NumPy's errors, where its message alone does not settle the cause."""

import ast
import re

import numpy as np

from .phrases import in_words, kind_of, tell, together
from .scene import UNKNOWN, Scene


def about_arrays(scene: Scene, last_line: str) -> str | None:
    if re.search(r"matmul: Input operand . has a mismatch|shapes .* not aligned", last_line):
        return _about_product(scene, last_line)
    if re.search(r"only (0-dimensional|length-1|size-1) arrays can be converted", last_line):
        is_math = scene.step and scene.text(scene.node).startswith("math.")
        return together(tell("not_scalar"), tell("math") if is_math else None)
    if re.search("are valid indices|indices must be of integer", last_line):
        index = getattr(scene.node, "slice", None) if scene.step else None
        for part in getattr(index, "elts", [index] if index else []):
            value = scene.value(part)
            if value is not UNKNOWN and kind_of(value) in ("float", "float64", "str"):
                fact = tell("is", subject=f"`{scene.text(part)}`", kind=in_words(kind_of(value)))
                is_quotient = any(type(each) is ast.Div for each in ast.walk(part))
                return together(tell("so_position", fact=fact), tell("float_index") * is_quotient)
        return tell("array_index")
    return None


def _about_product(scene: Scene, last_line: str) -> str:
    match scene.node:
        case (
            ast.BinOp(left, ast.MatMult(), right)
            | ast.Call(ast.Attribute(_, "dot" | "matmul"), [left, right])
            | ast.Call(ast.Attribute(left, "dot"), [right])
        ):
            first, second = scene.value(left), scene.value(right)
        case _:
            first = second = None
    if not (type(first) is type(second) is np.ndarray and first.ndim and second.ndim):
        sizes = re.search(r"size (\d+) is different from (\d+)", last_line)
        return together(tell("product"), sizes and tell("sizes", first=sizes[2], second=sizes[1]))
    fact = together(tell("product"), tell("shapes", first=first.shape, second=second.shape))
    # In a class's own `@`, the caller holds objects of that class, which may have no `.T`.
    if "matmul" in getattr(scene.scope, "name", "") or max(first.ndim, second.ndim) > 2:
        return fact
    fits = {left: first.shape[0] == second.shape[0], right: first.shape[-1] == second.shape[-1]}
    turned = [f"`{scene.text(node)}`" for node in fits if fits[node]]
    return together(fact, tell("transpose", code=turned[0]) if len(turned) == 1 else None)
