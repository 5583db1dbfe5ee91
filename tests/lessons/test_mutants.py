"""The cases of every lesson's exercise catch any small change to a solution."""

import ast
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

from support.exercises import Bench
from support.mutants import mutants
from support.sites import ROOT
from tinkerbook.core.exercise.earlier import install
from tinkerbook.core.exercise.source import find
from tinkerbook.core.grading.loading import prepared, sealed
from tinkerbook.core.results.values import leaves, map_leaves
from tinkerbook.core.runner.errors import FILENAME
from tinkerbook.core.runner.program import Program

EQUIVALENT = Path(__file__).with_name("equivalent_mutants")
MOST_LINES = 200_000  # A mutant that runs longer on one case has an endless loop.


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
