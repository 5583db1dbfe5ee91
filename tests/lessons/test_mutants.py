"""The cases of every lesson's exercise catch any small change to a solution."""

import ast
import copy
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

from support.exercises import Bench
from support.sites import ROOT
from tinkerbook.core.exercise.earlier import install
from tinkerbook.core.exercise.source import find
from tinkerbook.core.grading.loading import prepared, sealed
from tinkerbook.core.results.values import leaves, map_leaves
from tinkerbook.core.runner.errors import FILENAME
from tinkerbook.core.runner.program import Program

EQUIVALENT = Path(__file__).with_name("equivalent_mutants")
MOST_LINES = 200_000  # A mutant that runs longer on one case has an endless loop.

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


def label(name, before, after):
    old, new = next(
        pair
        for pair in zip(before.split("\n"), after.split("\n"), strict=False)
        if pair[0] != pair[1]
    )
    return f"{name}: {old.strip()} -> {new.strip()}"


def survives(suites, tree):
    def count_lines(frame, event, argument):
        nonlocal lines
        lines += 1
        if lines > MOST_LINES:
            raise TimeoutError
        return count_lines

    program = Program("")
    tracer = sys.gettrace()
    try:
        exec(compile(ast.unparse(tree), FILENAME, "exec"), program.names)
        for suite in suites:
            for case in suite.cases:
                lines = 0
                sys.settrace(
                    lambda f, *_: count_lines if f.f_code.co_filename == FILENAME else None
                )
                if not suite.attempt(suite.function.theirs(program), case, program).passed:
                    return False
    finally:
        sys.settrace(tracer)
    return True


def surviving_mutants(exercise, suites, solution):
    """A project is left out, since many programs beat its bar."""
    install(exercise, {}, Program(""))
    suites = [suite for suite in suites if not suite.function.scoring]
    tree = ast.parse(solution)
    for target in {name for suite in suites for name in suite.function.targets}:
        graders = [suite for suite in suites if target in suite.function.targets]
        assert survives(graders, tree)
        node = find(tree.body, target)
        original, fields = ast.unparse(node), dict(vars(node))
        for source in set(map(ast.unparse, mutants(node))) - {original}:
            vars(node).update(vars(ast.parse(source).body[0]))
            if survives(graders, tree):
                yield label(target, original, source)
        vars(node).update(fields)
    for suite in suites:
        if rounding_survives(suite):
            yield f"{suite.function.name}: result rounded to 6 decimals"


def rounding_survives(suite):
    """Only where some result has a fraction to lose."""

    def is_float(value):
        return np.asarray(value).dtype.kind == "f"

    def rounded(*arguments):
        return map_leaves(
            lambda x: np.round(x, 6) if is_float(x) else x, suite.function(*arguments)
        )

    floats = [x for case in suite.cases for x in leaves(case.expected) if is_float(x)]
    has_fractions = any(np.any(x != np.round(x)) for x in floats)
    return has_fractions and all(suite.attempt(rounded, case).passed for case in suite.cases)


@pytest.mark.filterwarnings("ignore")
def test_the_methods_of_a_class_are_mutated():
    bench = Bench(ROOT / "tests/growing_course", "grow/1-values")
    survivors = surviving_mutants(*prepared(bench.lesson, "exercise"), bench.describe()["solution"])
    # Its scenario sees all of the first factor's gradient, and only the sign of the second's.
    lines = {each.partition(" -> ")[2] for each in survivors}
    assert "other.grad = self.data * out.grad" in lines
    assert "self.grad = other.data * out.grad" not in lines


@pytest.mark.full
@pytest.mark.filterwarnings("ignore")
def test_every_mutant_fails_or_is_recorded_as_equivalent(bench, lesson_id):
    solution = bench.describe()["solution"]
    exercise, suites = prepared(bench.lesson, "exercise")
    with sealed(bench.lesson, exercise):
        survivors = set(surviving_mutants(exercise, suites, solution))
    record = EQUIVALENT / f"{lesson_id}.toml"
    reasons = tomllib.loads(record.read_text(encoding="utf-8")) if record.exists() else {}
    unexplained = sorted(name for name in survivors if not reasons.get(name))
    assert not unexplained, "These still pass:\n" + "\n".join(unexplained)
    assert survivors == set(reasons), f"{record.name} lists mutants that no longer survive."
