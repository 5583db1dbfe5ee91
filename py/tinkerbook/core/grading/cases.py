"""Build a function's test cases with their expected results, and run code on them."""

import inspect
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from typing import Any

import numpy as np

from ..exercise.function import Function, Mistake
from ..exercise.source import Code
from ..exercise.trials import Case, Objection, Trial, smallest
from ..faults import LessonError
from ..results.compare import SHORT_FLOAT, Difference, Tolerance, difference, objection
from ..results.values import (
    as_lists,
    fresh,
    is_finite,
    is_whole_array,
    magnitude,
    plain,
    with_arrays,
)
from ..runner.keyboard import reseed
from ..runner.program import Program
from ..seeded import Seeded
from ..words import say
from .integers import may_get_integers, with_integers
from .lists import takes_lists

# Results match a mistake if they agree with it on this share of the cases that either gets wrong.
# It is below 1 so that a second slip, on an edge case, does not hide the first.
_AGREEMENT = 0.7


@contextmanager
def _without_warnings() -> Iterator[None]:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def raised(case: Case, error: Exception) -> Trial:
    if isinstance(error, Objection):
        return Trial(case, difference=objection(str(error)))
    if not case.expects_error:
        return Trial(case, error=error)
    if case.expected.accepts(error):
        return Trial(case, case.expected)
    text = say("grading.wrong_error", actual=type(error).__name__, expected=case.expected.name)
    return Trial(case, error=error, difference=objection(text))


class Suite:
    def __init__(self, function: Function) -> None:
        self.function = function
        generated = [
            (generator(Seeded(f"{function.name} {number} {draw}")), generator.__code__)
            for number, (generator, count) in enumerate(function.generators)
            for draw in range(count)
        ]
        declared = function.named_cases()
        every = [*(case.arguments for case in declared), *(given for given, _ in generated)]
        with _without_warnings():
            self._takes_lists = takes_lists(function, every)
        drawn = [self._case(None, given, code.co_firstlineno) for given, code in generated]
        # An argument that is an integer array in every generated case, such as labels, stays one in
        # the named cases. Other lists become floats.
        whole = {
            name
            for name in function.signature.parameters
            if generated and all(is_whole_array(given.get(name)) for given, _ in generated)
        }
        named = [self._case(c.name, c.arguments, c.line, whole) for c in declared]
        self.cases = named + drawn
        self._new_cases: list[Case] = []

    def new_cases(self, count: int) -> list[Case]:
        """Cases that no run is graded on, to tell a real repair from one that fits by luck."""
        generators = self.function.generators
        with _without_warnings():
            for draw in range(len(self._new_cases), count) if generators else ():
                generator = generators[draw % len(generators)][0]
                with suppress(Exception):  # The author has not seen these, and some may not work.
                    given = generator(Seeded(f"{self.function.name} new {draw}"))
                    case = self._case(None, given, generator.__code__.co_firstlineno)
                    if is_finite(case.expected):
                        self._new_cases.append(case)
        return self._new_cases

    def in_form(self, value: Any, *, whole: bool = True) -> Any:
        """The value with lists or with arrays, whichever the function works on."""
        return as_lists(value) if self._takes_lists else with_arrays(value, whole=whole)

    def _case(self, name: str | None, given: Any, line: int, whole: set[str] | None = None) -> Case:
        function = self.function
        given, typed, truth = function.split(given)
        try:
            bound = function.signature.bind(**given)
        except TypeError as error:
            raise LessonError(
                f"The case on line {line} does not fit {function.name}{function.signature}: "
                f"{error}. Give its arguments by name."
            ) from None
        bound.apply_defaults()
        values = [
            self.in_form(value, whole=whole is None or key in whole)
            for key, value in bound.arguments.items()
        ]
        # Arguments go by position, so that the student may rename parameters. Trailing ones that
        # the case omits take the student's defaults.
        count = max((i + 1 for i, key in enumerate(bound.arguments) if key in given), default=0)
        arguments = tuple(values[:count])
        expected = None  # A project has no one right answer, and its solution may train for long.
        if not function.scoring:
            with _without_warnings():
                expected = function.expect(lambda: function(*fresh(arguments)), typed)
        noise = 1e-300 if function.tiny else 1e-13 * max(10, magnitude((arguments, expected)))
        tolerance = Tolerance(function.tolerance, noise, function.indices)
        return Case(name, arguments, expected, tolerance, line, typed, with_arrays(truth))

    def attempt(
        self, code: Code, case: Case, program: Program | None = None, watched: Code | None = None
    ) -> Trial:
        """Run `code` on a case. `program` is the student's program that it belongs to, if any.

        Judging may call `code` again. `watched`, if given, replaces it for the case's own call
        only.
        """
        scoring = self.function.scoring

        def run(arguments: tuple[Any, ...], code: Code = code) -> Any:
            if scoring:
                reseed(0)  # Only its arguments may change a project's result.
            return self.function.observe(lambda: code(*fresh(arguments)), case.typed, program)

        def rerun(arguments: tuple[Any, ...]) -> Any:
            """The search for a leak makes hundreds of calls, whose prints would bury the case's."""
            with program.output.recording(aloud=False) if program and scoring else nullcontext():
                return run(arguments)

        previews = scoring.preview(case, rerun) if program and scoring else []
        try:
            trial = Trial(case, run(case.arguments, watched or code))
        except MemoryError:
            raise  # It ends the run, since every other case would be as slow to fail.
        except Exception as error:
            return raised(case, error)
        if not self.function.trains:  # A project has no result until it has trained.
            self.judge(trial, rerun, previews)
        return trial

    def judge(self, trial: Trial, run: Code, previews: Sequence[Any] = ()) -> None:
        """`run` gives the same code's result for other arguments."""
        scoring = self.function.scoring
        with np.errstate(all="ignore"):
            if self.function.referee or not scoring:
                trial.difference = self._compare(trial.result, trial.case, run)
            if scoring and not trial.difference:
                trial.difference = scoring.judge(trial, run, previews)

    def _compare(self, result: Any, case: Case, run: Code) -> Difference | None:
        referee = self.function.referee
        if referee is None or result is None or case.expects_error:
            return difference(result, case.expected, case.tolerance)

        def yours(*arguments: Any) -> Any:
            return self.in_form(plain(run(arguments)))

        extra = {"yours": yours} if "yours" in inspect.signature(referee).parameters else {}
        try:
            ruling = referee(self.in_form(fresh(plain(result))), *fresh(case.arguments), **extra)
        except Exception:  # The result is not even of the right kind.
            found = case.expected is not None and difference(result, case.expected, case.tolerance)
            return found or Difference("not_right")
        if ruling is None or (ruling and not isinstance(ruling, str)):
            return None
        found = case.expected is not None and difference(result, case.expected, case.tolerance)
        if found and found.key == SHORT_FLOAT:
            return found
        return objection(ruling) if isinstance(ruling, str) else Difference("not_right")

    @cached_property
    def in_integers(self) -> list[Case]:
        """Some cases again with integer arrays as arguments, if the solution passes them so."""
        if self._takes_lists or not may_get_integers(self.function):
            return []
        cases = with_integers(self.cases)
        with _without_warnings():
            is_fair = all(self.attempt(self.function, case).passed for case in cases)
        return cases if is_fair else []

    @cached_property
    def mistakes(self) -> list[tuple[Mistake, list[Trial]]]:
        with _without_warnings():
            return [
                (mistake, [self.attempt(mistake.code, case) for case in self.cases])
                for mistake in self.function.mistakes
            ]

    def recognise(self, trials: list[Trial]) -> tuple[Mistake, Trial] | None:
        """The known mistake that these results are most like, and the smallest case to show it."""
        trials = trials[: len(self.cases)]  # Mistakes are not tried in integers.
        undefined = [trial.error is not None or not is_finite(trial.result) for trial in trials]
        best, best_score = None, (_AGREEMENT, 0)
        for mistake, known in self.mistakes:
            wrong = [i for i, trial in enumerate(trials) if not (trial.passed and known[i].passed)]
            alike = [i for i in wrong if trials[i].agrees_with(known[i])]
            # An error or a nan elsewhere is a second slip, which says nothing about the first.
            unlike = [i for i in wrong if i not in alike and not undefined[i]]
            if alike and len(alike) >= len(wrong) / 4:
                score = len(alike) / (len(alike) + len(unlike)), len(alike)
                if score > best_score:
                    best, best_score = (mistake, smallest([trials[i] for i in alike])), score
        return best
