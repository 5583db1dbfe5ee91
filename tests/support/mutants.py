"""Small changes to a function's syntax tree. They are independent of the engine's catalogue."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
PAIRS = "sum mean, min max, minimum maximum, argmin argmax, std var, any all, zeros ones, exp log"
SWAPS = {a: b for pair in PAIRS.split(", ") for a, b in (pair.split(), pair.split()[::-1])}
DROPPABLE = {"abs", "sqrt", "exp", "log", "sign", "sort", "sorted", "square"}


def changed(node, **fields):
    mutant = copy.copy(node)
    vars(mutant).update(fields)
    return mutant


def variants(node):
    """Each small change to this one node."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(node, op=new()) for new in OPERATORS.get(type(op), []))
            if isinstance(node, ast.BinOp):
                yield from (node.left, node.right)
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Attribute):
                yield ast.Assign([node.target], node.value, lineno=node.lineno)
        case ast.Compare(ops=[op, *rest]):
            yield from (changed(node, ops=[new(), *rest]) for new in OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1 if value == int(value) else value * 2)
        case ast.If() | ast.IfExp():
            yield changed(node, test=ast.Constant(False))
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Attribute(attr=name) if name in SWAPS:
            yield changed(node, attr=SWAPS[name])
        case ast.Name(id="min" | "max" | "any" | "all"):
            yield changed(node, id=SWAPS[node.id])
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
            if name in DROPPABLE and node.args:
                yield node.args[0]
            if any(keyword.arg == "axis" for keyword in node.keywords):
                yield changed(node, keywords=[k for k in node.keywords if k.arg != "axis"])


def mutants(node):
    """Every tree that differs from this one at a single node."""
    yield from variants(node)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (changed(node, **{field: new}) for new in mutants(value))
        elif isinstance(value, list):
            for i, item in enumerate(value):
                for new in mutants(item) if isinstance(item, ast.AST) else ():
                    yield changed(node, **{field: [*value[:i], new, *value[i + 1 :]]})
