"""A run that does not pass on the student's earlier code is made again on the reference.

The page sends the two as separate requests, so that each has the whole time limit. If the second
does better, its grade stands, and the time that is left goes to finding the earlier fault.

A project that misses its bar takes long to train again. So its first losses are compared,
and it trains on the reference only if they differ or if the student has changed some given code.
"""

import ast
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from ..exercise.earlier import Own, install, load
from ..exercise.exercise import Exercise, Foundation
from ..exercise.patching import patched
from ..exercise.project import Project
from ..exercise.scenario import right_version
from ..exercise.source import with_callees
from ..markup import Html
from ..results.values import fresh
from ..runner.clock import TimeUp
from ..runner.errors import diagnose
from ..runner.keyboard import reseed
from ..runner.program import Program
from ..runner.prose import paragraph
from ..words import say
from .cases import Suite
from .given import changed_parts
from .grade import Grader, Verdict, project_to_train

if TYPE_CHECKING:
    from ..messages.runs import Doubt, RunRequest

# Enough for an optimiser's memory of its past steps to tell.
_COMPARED_STEPS = 5


class _OutOfTime(Exception):
    pass


class Foundations:
    """The earlier code in one run."""

    def __init__(self, exercise: Exercise, suites: list[Suite], request: "RunRequest") -> None:
        self._exercise, self._suites, self._code = exercise, suites, request["code"]
        self._all = exercise.all_foundations()
        self._own = request.get("earlier") or {}
        self._theirs = [each for each in self._all if each.address in self._own]
        self._first = request.get("doubt")
        self._suspects = {each.address: each.names for each in self._theirs}
        self._started = time.monotonic()
        self._slowest = 0.0
        self._project: Suite | None = None
        """The project, if the first run got as far as training it too."""
        self._losses: list[float] = []
        self.doubt: Doubt = {"standing": [-1], "stuck": None}
        """How far this run got."""

    def install(self, program: Program) -> None:
        self._program = program
        install(self._exercise, {} if self._first else self._own, program)
        self.doubt["standing"] = [0]

    def graded(self, verdicts: list[Verdict]) -> None:
        standing = self.doubt["standing"] = _standing(verdicts)
        if self._first and self._first["standing"][: len(standing)] == standing:
            self._project = project_to_train(verdicts)

    def is_worth_training_again(self) -> bool:
        """For a project that the first run trained, and that did not pass."""
        if not self._project:
            return False
        with suppress(Exception), self._program_on({}) as program:
            self._losses = _first_losses(self._project, program)
        with suppress(_OutOfTime):
            if self._does_as_well(self._own):
                changed = {each.address: self._changed(each) for each in self._theirs}
                self._suspects = {lesson: names for lesson, names in changed.items() if names}
                return bool(self._suspects)
            self._narrow_down()
        return True

    def trained(self, verdict: Verdict) -> None:
        """A better score is a better run, even if both miss the bar."""
        if (merit := verdict.trials[0].merit) is not None:
            millionths = round(max(-1e9, min(merit, 1e9)) * 1e6)
            self.doubt["standing"] += [int(verdict.state == "passed"), millionths]

    def _changed(self, foundation: Foundation) -> list[str]:
        """The given code that the student changed there, and that a later lesson uses."""
        known = foundation.exercise.definitions
        used = {x.__name__ for name in foundation.names for x in with_callees(known[name], known)}
        changed = changed_parts(foundation.exercise, ast.parse(self._own[foundation.address]).body)
        return [each for each in changed if each.partition(".")[0] in used]

    def ended(self, error: BaseException) -> None:
        """The run ended before it had any verdicts."""
        if self.doubt["standing"] == [0] and not isinstance(error, TimeUp):
            self.doubt["standing"] = [0, diagnose(error).line or 0]
        if isinstance(error, TimeUp | MemoryError):
            for frame, _ in traceback.walk_tb(error.__traceback__):
                if (code := frame.f_code).co_filename in self._own:
                    name = code.co_qualname.partition(".<")[0]
                    self.doubt["stuck"] = {"lesson": code.co_filename, "name": name}

    @property
    def overrules(self) -> bool:
        return self._first is not None and self.doubt["standing"] > self._first["standing"]

    def note(self) -> Html:
        if not self.overrules:
            return paragraph(say("training.on_the_reference")) if self._project else Html()
        assert self._first
        stuck = self._first["stuck"]
        suspects = {stuck["lesson"]: [stuck["name"]]} if stuck else self._suspects
        places = [
            say("grading.place", names=", ".join(f"`{name}`" for name in names), lesson=lesson)
            for lesson, names in suspects.items()
        ]
        key = "grading.earlier_slow" if stuck else "grading.earlier_fault"
        return paragraph(say(key, places="; ".join(places)))

    def find_fault(self) -> None:
        if self._first and self.overrules and not self._first["stuck"]:
            self._slowest = time.monotonic() - self._started
            with suppress(_OutOfTime):
                self._narrow_down()

    def _narrow_down(self) -> None:
        """Bring the student's lessons back one by one, then mend the guilty one piece by piece."""
        own: dict[str, str] = {}
        for each in self._theirs:
            own[each.address] = self._own[each.address]
            if each is self._theirs[-1] or not self._does_as_well(own):
                break
        changed = self._changed(each)
        self._suspects = {each.address: list(dict.fromkeys([*changed, *each.names]))}
        graded = each.exercise.functions.values()
        for target in dict.fromkeys([*changed, *(name for f in graded for name in f.targets)]):
            if self._does_as_well(own, each, target):
                self._suspects = {each.address: [target]}
                return

    def _does_as_well(self, own: Own, mended: Foundation | None = None, target: str = "") -> bool:
        if time.monotonic() - self._started + self._slowest > self._exercise.time_limit / 2:
            raise _OutOfTime
        with suppress(Exception), self._program_on(own, mended, target) as program:
            if self._project:
                return np.allclose(_first_losses(self._project, program), self._losses, 1e-7, 0)
            return _standing(Grader(program, self._suites).grade()) >= self.doubt["standing"]
        return False

    @contextmanager
    def _program_on(
        self, own: Own, mended: Foundation | None = None, target: str = ""
    ) -> Iterator[Program]:
        """This lesson's code, run again in silence on that earlier code."""
        program = Program(self._code)
        with ExitStack() as stack:
            stack.enter_context(program.output.recording(aloud=False))
            stack.enter_context(self._program.output.recording(aloud=False))
            for each in self._all:
                stack.callback(sys.modules.__setitem__, each.module, sys.modules[each.module])
                names = vars(load(each, own, program))
                if each is mended:
                    # The right version may need an import that the student's does without.
                    for name, source in each.exercise.imported.items():
                        names.setdefault(name, getattr(sys.modules[source.module], name, None))
                    right = right_version(each.exercise, target, names, lambda: None)
                    stack.enter_context(patched(names, {target: right}))
            Grader(program, self._suites).execute()
            yield program


def _first_losses(suite: Suite, program: Program) -> list[float]:
    assert isinstance(suite.function, Project)
    reseed(0)
    steps = suite.function.steps(program, fresh(suite.cases[0].arguments))
    return [np.asarray(loss).item() for loss in islice(steps, _COMPARED_STEPS)]


def _standing(verdicts: list[Verdict]) -> list[int]:
    """Lists that compare as greater are better runs."""
    trials = [trial for verdict in verdicts for trial in verdict.trials]
    return [
        1,
        sum(verdict.state == "passed" for verdict in verdicts),
        sum(trial.passed for trial in trials),
        -sum(trial.error is not None for trial in trials),
        sum(verdict.mistake is not None for verdict in verdicts),
    ]
