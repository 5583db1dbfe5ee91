"""Finds a cause for each failing function in a student's program, within a time limit."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

import numpy as np

from ..exercise.earlier import Own, needed_statements
from ..exercise.earlier import install as install_earlier
from ..exercise.exercise import Exercise
from ..exercise.patching import patched
from ..exercise.starter import solution, starter
from ..exercise.trials import Trial
from ..exercise.unfinished import why_uncallable, why_unwritten
from ..grading.cases import Suite
from ..grading.grade import right_versions
from ..runner.errors import FILENAME
from ..runner.keyboard import reseed
from ..runner.program import Program, compiled, run_code
from .edits import Edit, Patch
from .listing import Listing
from .meter import Exhausted, Meter
from .pieces import SCRIPT, Suspects
from .proof import Proof
from .search import Search
from .trying import Trier, Unfit

MOST_TRIES = 5000


@dataclass
class Cause:
    function: str
    patch: Patch
    """With it, the function passes its cases and some new ones. It fails without any one edit."""
    edit: Edit
    """The one to tell the student about."""

    @property
    def line(self) -> int:
        return self.patch.original.count("\n", 0, self.edit.at) + 1


class Finder:
    def __init__(self, exercise: Exercise, suites: list[Suite], code: str, own: Own) -> None:
        """Use it inside `Program.running()`, which enforces the time limit and Stop."""
        self._exercise, self._code, self._own = exercise, code, own
        # A score has no one right answer, so an edit that raises it proves no slip.
        self._suites = [suite for suite in suites if not suite.function.scoring]
        self._solution, self._starter = Listing(solution(exercise)), Listing(starter(exercise))
        self._files = {FILENAME, *(each.function.solution.__code__.co_filename for each in suites)}
        self._wanted = {*exercise.imported, *exercise.definitions, "np", "pd"}
        self._trials: dict[Suite, list[Trial]] = {}

    def causes(self, wanted: list[str], seconds: float) -> Iterator[Cause]:
        deadline = monotonic() + seconds
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), suppress(Unfit):
            program = self._loaded(self._code)
            names = [each.function.name for each in self._suites]
            for suite in self._suites:
                if not why_uncallable(program, suite.function, names):
                    self._trials[suite] = self._trier(program, suite).survey()
            failing = [
                suite
                for suite in self._trials
                if suite.function.name in wanted and not self._passes(suite)
                if not why_unwritten(program, suite.function)
            ]
            for place, suite in enumerate(failing):
                share = (deadline - monotonic()) / (len(failing) - place)
                if cause := self._cause(program, suite, monotonic() + share):
                    yield cause

    def _passes(self, suite: Suite) -> bool:
        return suite in self._trials and all(trial.passed for trial in self._trials[suite])

    def _trier(self, program: Program, suite: Suite) -> Trier:
        return Trier(program, suite, self._files)

    def _loaded(self, code: str) -> Program:
        """A program's definitions. Its experiments could be slow, or could wait for an answer."""
        program = Program(code)
        program.output.silence()
        program.keyboard.is_attended = False
        install_earlier(self._exercise, self._own, program)
        reseed(0)
        try:
            program.tree = ast.parse(code)
            kept = compiled(ast.Module(needed_statements(program.tree.body, self._wanted), []))
            Meter({FILENAME}, 100_000, 1, notes=False).around(run_code)(kept, program.names)
        except (Exception, Exhausted) as error:
            raise Unfit from error
        return program

    def _stand_ins(self, program: Program, suite: Suite) -> dict[str, Any]:
        """Right versions of the other failing functions, whose slips would hide this one's."""
        found: dict[str, Any] = {}
        for other in self._suites:
            if other is not suite and not self._passes(other):
                found |= right_versions(other, program, lambda: None)
        return {key: each for key, each in found.items() if key not in suite.function.targets}

    def _suspects(self, program: Program, suite: Suite) -> Suspects:
        """Its own code and the student's helpers, less whatever has passed cases of its own."""
        passing = [each.function for each in self._suites if self._passes(each)]
        proven = {each.name for each in passing if each.is_called_directly}
        graded = {name for each in self._suites for name in each.function.targets}
        given = {name: ast.dump(node) for name, node in _functions(self._starter.tree)}
        helpers = [
            name
            for name, node in _functions(program.tree)
            if name not in graded and ast.dump(node) != given.get(name)
        ]
        names = [SCRIPT] if suite.function.is_script else [*suite.function.targets, *helpers]
        return Suspects([x for x in names if x not in proven], self._solution, self._starter)

    def _cause(self, program: Program, suite: Suite, deadline: float) -> Cause | None:
        trier, trials = self._trier(program, suite), self._trials[suite]
        stand_ins = self._stand_ins(program, suite)
        with patched(program.names, stand_ins):
            helped = trier.survey() if stand_ins else trials
        # A right method may not fit the student's class, which can keep its data another way.
        is_helped = _errors(helped) <= _errors(trials) or not any("." in x for x in stand_ins)
        trials = helped if is_helped else trials
        if all(trial.passed for trial in trials):
            return None

        def load(code: str) -> AbstractContextManager[Trier]:
            return self._afresh(code, suite, is_helped)

        proof, found = Proof(self._code, trials, load), None
        with patched(program.names, stand_ins if is_helped else {}):
            search = Search(trier, self._suspects(program, suite), trials)
            for patch in search.mends(lambda: search.tried < MOST_TRIES and monotonic() < deadline):
                if proof.holds(patch) and self._spares_the_others(patch):
                    found, search.most_edits = patch, 1  # One edit would be a better cause.
                    if len(patch.edits) == 1:
                        break
                elif proof.refuted_by:
                    search.also_pass(proof.refuted_by)
        if not found:
            return None
        found = proof.least(found)
        return Cause(suite.function.name, found, proof.chief(found))

    @contextmanager
    def _afresh(self, code: str, suite: Suite, is_helped: bool) -> Iterator[Trier]:
        """A whole program, free of anything that earlier tries left in its variables."""
        program = self._loaded(code)
        with patched(program.names, self._stand_ins(program, suite) if is_helped else {}):
            yield self._trier(program, suite)

    def _spares_the_others(self, patch: Patch) -> bool:
        """An edit that breaks a function which passed has only moved the slip."""
        program = self._loaded(patch.result)
        passing = (each for each in self._suites if self._passes(each))
        return all(self._trier(program, each).passes(each.cases) for each in passing)


def _functions(tree: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
            yield from ((f"{node.name}.{each.name}", each) for each in methods)


def _errors(trials: list[Trial]) -> int:
    return sum(trial.error is not None for trial in trials)
