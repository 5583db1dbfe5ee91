"""Tries versions of a student's program on one function's cases, quickly and harmlessly."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from ..exercise.patching import patched
from ..exercise.scenario import made_among
from ..exercise.source import Code
from ..exercise.trials import Case, Trial
from ..grading.cases import Suite
from ..results.values import size
from ..runner.errors import FILENAME
from ..runner.program import Program
from .meter import Exhausted, Meter
from .pieces import SCRIPT

_FIRST_LINES = 300_000
_LEAST_SECONDS = 0.1


class Unfit(Exception):
    """This version of the program is not valid Python, or fails as it is defined."""


class Endless(Exception):
    """The error of a trial that used up its allowance."""


class Allowance(NamedTuple):
    lines: int
    seconds: float


class Trier:
    def __init__(self, program: Program, suite: Suite, files: set[str]) -> None:
        """`files` are those whose loops are counted: the student's, and the author's."""
        self.program, self.suite, self._files = program, suite, files
        self._allowances: dict[int, Allowance] = {}
        self._first_lines = _FIRST_LINES

    @contextmanager
    def using(self, pieces: dict[str, str]) -> Iterator[None]:
        """Put other versions of some functions or methods in the place of the program's."""
        program = self.program
        tree, made = program.tree, {}
        try:
            for name, source in pieces.items():
                code = compile(source, FILENAME, "exec")
                if name == SCRIPT:
                    program.tree = ast.parse(source)
                else:
                    made[name] = made_among(code, name, program.names)
        except Exception as error:
            raise Unfit from error
        try:
            with patched(program.names, made):
                yield
        finally:
            program.tree = tree

    def attempt(self, case: Case) -> Trial:
        """The first try of a case gets ample room. Later ones get a few times what that used."""
        if allowance := self._allowances.get(id(case)):
            return self._metered(case, Meter(self._files, *allowance, notes=False))
        started, meter = monotonic(), Meter(self._files, self._first_lines, 1, notes=False)
        trial = self._metered(case, meter)
        if isinstance(trial.error, Endless):
            self._first_lines = _FIRST_LINES // 50  # It may well loop on every case.
        if trial.error:  # It stopped short, so the solution is a better guide.
            started, meter = monotonic(), Meter(self._files, _FIRST_LINES, 1, notes=False)
            self._metered(case, meter, self.suite.function)
        lines = 500 + 8 * meter.used + 40 * size(case.arguments)
        self._allowances[id(case)] = Allowance(lines, _LEAST_SECONDS + 20 * (monotonic() - started))
        return trial

    def watch(self, case: Case) -> tuple[Trial, Meter]:
        if id(case) not in self._allowances:
            self.attempt(case)
        meter = Meter({FILENAME}, *self._allowances[id(case)], notes=True)
        return self._metered(case, meter), meter

    def _metered(self, case: Case, meter: Meter, code: Code | None = None) -> Trial:
        try:
            metered = meter.around(code or self.suite.function.theirs(self.program))
            return self.suite.attempt(metered, case, self.program)
        except (Exhausted, MemoryError, SystemExit):
            return Trial(case, error=Endless())

    def survey(self) -> list[Trial]:
        """Every case that the grader would try."""
        trials = [self.attempt(case) for case in self.suite.cases]
        if all(trial.passed for trial in trials):
            in_integers = map(self.attempt, self.suite.in_integers)
            trials += [trial for trial in in_integers if trial.difference and not trial.error]
        return trials

    def first_failure(self, cases: Sequence[Case]) -> Trial | None:
        return next((trial for trial in map(self.attempt, cases) if not trial.passed), None)

    def passes(self, cases: Sequence[Case]) -> bool:
        return not self.first_failure(cases)
