"""Run a student's code on an exercise's cases, and give each function a verdict."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from ..exercise.by_position import in_order
from ..exercise.function import Function, Mistake
from ..exercise.patching import patched
from ..exercise.source import Code
from ..exercise.trials import Case, Trial, smallest
from ..exercise.unfinished import why_uncallable, why_unwritten
from ..markup import Html
from ..results.values import as_floats, fresh, plain, with_arrays
from ..runner.advice.nones import why_returned
from ..runner.errors import FILENAME
from ..runner.keyboard import reseed
from ..runner.program import Program, draw
from ..words import say
from .cases import Suite
from .written_calls import call_source

if TYPE_CHECKING:
    from .rules import Breach


@dataclass
class Verdict:
    suite: Suite
    # "waiting" is right in itself, but calls a function that is not.
    state: Literal["passed", "failed", "waiting", "unwritten"]
    trials: list[Trial] = field(default_factory=list)
    shown: Trial | None = None
    mistake: Mistake | None = None
    swapped_call: str = ""
    notes: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)
    breaches: "list[Breach]" = field(default_factory=list)
    pictures: list[Html] = field(default_factory=list)
    undrawn: list[tuple[Code, Exception]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.suite.function.name


class Grader:
    def __init__(self, program: Program, suites: list[Suite]) -> None:
        self._program = program
        self._suites = suites
        self.is_drawing = False
        self.running: tuple[Function, Case] | None = None

    @property
    def call_in_progress(self) -> str | None:
        """The call that was cut short, if grading did not finish."""
        return self.running and call_source(self.running[0], self.running[1].arguments, brief=True)

    def execute(self) -> None:
        """Run the student's code from top to bottom."""
        scripts = [suite.function for suite in self._suites if suite.function.is_script]
        if scripts:
            scripts[0].rehearse(self._program)
        else:
            self._program.execute()

    def grade(self) -> list[Verdict]:
        return [*map(self._under_rules, self._on_results())]

    def _under_rules(self, verdict: Verdict) -> Verdict:
        """Right results do not pass if they come from a call that the author has ruled out."""
        if not (verdict.suite.function.rules and verdict.trials) or verdict.state == "waiting":
            return verdict
        from .rules import breaches

        found = breaches(verdict.suite, self._program)
        return replace(verdict, state="failed", breaches=found) if found else verdict

    def _on_results(self) -> list[Verdict]:
        self._program.keyboard.is_attended = False  # From here on, input() reads the case's lines.
        reseed(0)  # The same code gets the same verdict.
        first = [
            self._try(suite, aloud=not (suite.function.is_script or suite.function.trains))
            for suite in self._suites
        ]
        broken = [verdict for verdict in first if verdict.state != "passed"]
        verdicts = [self._blame(each, broken) if each.state == "failed" else each for each in first]
        at_fault = [each.name for each in verdicts if each.state in ("failed", "unwritten")]
        if broken and not at_fault:  # Each waits for another, so they disagree among themselves.
            return [self._explain(each) if each.state == "failed" else each for each in first]
        for each in verdicts:
            if each.state == "waiting":
                others = [name for name in each.awaited if name in at_fault] or each.awaited
                each.notes = [say("runner.waiting", name=each.name, others=_listed(others))]
        return verdicts

    def _attempt(self, suite: Suite, case: Case, aloud: bool = False) -> Trial:
        self.running = (suite.function, case)
        with self._program.output.recording(aloud=aloud) as printed:
            trial = suite.attempt(suite.function.theirs(self._program), case, self._program)
        trial.printed = printed.getvalue()
        self.running = None
        return trial

    def _try(self, suite: Suite, aloud: bool = False) -> Verdict:
        function = suite.function
        others = [each.function.name for each in self._suites]
        if reason := why_uncallable(self._program, function, others):
            return Verdict(suite, "failed", notes=[reason])
        # Prints from every generated case would bury the ones that the student can follow.
        trials = [self._attempt(suite, case, aloud and bool(case.name)) for case in suite.cases]
        passes = all(trial.passed for trial in trials)
        if passes and (cut_short := self._in_integers(suite)):
            return Verdict(suite, "failed", [*trials, cut_short])
        # A project's first steps may not reach every blank.
        if (function.trains or not passes) and (reason := why_unwritten(self._program, function)):
            return Verdict(suite, "unwritten", notes=[reason])
        return Verdict(suite, "passed" if passes else "failed", trials)

    def _in_integers(self, suite: Suite) -> Trial | None:
        """The first wrong result on integer arrays. An error, as from `X /= 2`, is not counted."""
        trials = (self._attempt(suite, case) for case in suite.in_integers)
        return next((trial for trial in trials if trial.difference and not trial.error), None)

    def _blame(self, verdict: Verdict, broken: list[Verdict]) -> Verdict:
        """Grade again with the other failing functions corrected, so one bug gets one failure."""
        if not verdict.trials:
            return verdict
        borrowed: dict[str, None] = {}
        stand_ins: dict[str, Any] = {}
        for other in broken:
            if other is not verdict:
                on_call = partial(borrowed.setdefault, other.name)
                stand_ins |= right_versions(other.suite, self._program, on_call)
        for target in verdict.suite.function.targets:
            stand_ins.pop(target, None)
        with patched(self._program.names, stand_ins):
            again = self._try(verdict.suite) if stand_ins else verdict
            if borrowed and again.state == "passed":
                return replace(again, state="waiting", awaited=list(borrowed))
            # A right method may not fit the student's class, which can keep its data another way.
            misfit = any("." in key for key in stand_ins) and _errors(again) > _errors(verdict)
            if borrowed and again.trials and not misfit:
                note = say("runner.borrowed", others=_listed(list(borrowed)))
                return self._explain(replace(again, notes=[note]))
        return self._explain(verdict)

    def _explain(self, verdict: Verdict) -> Verdict:
        suite = verdict.suite
        if not verdict.trials:
            return verdict
        if known := suite.recognise(verdict.trials):
            return replace(verdict, mistake=known[0], shown=known[1])
        shown = smallest([trial for trial in verdict.trials if not trial.passed])
        is_none = shown.difference and shown.difference.key == "returns_none"
        if is_none and suite.function.is_called_directly:
            with suppress(RecursionError):  # The code is too deeply nested to look through.
                verdict.notes[:0] = filter(None, [why_returned(FILENAME, verdict.name)])
        if suite.function.scoring:
            return replace(verdict, shown=shown)
        in_floats = replace(shown.case, arguments=as_floats(shown.case.arguments))
        if self._attempt(suite, in_floats).passed and not self._attempt(suite, shown.case).passed:
            verdict.notes.insert(0, say("runner.only_floats"))
        return replace(verdict, shown=shown)

    def draw(self, verdicts: list[Verdict]) -> None:
        self.is_drawing = True
        for verdict in verdicts:
            if verdict.trials and verdict.state != "waiting" and not _lacks_a_model(verdict):
                self._draw(verdict)
        self.is_drawing = False

    def _draw(self, verdict: Verdict) -> None:
        function, program = verdict.suite.function, self._program

        def yours(*arguments: Any, **keywords: Any) -> Any:
            given = fresh(verdict.suite.in_form(arguments, whole=False))
            call = partial(function.theirs(program), *given)
            return with_arrays(plain(function.observe(call, function.split(keywords)[1], program)))

        for picture in function.pictures:
            with program.output.recording(aloud=False):
                try:
                    wants_result = picture.__code__.co_varnames[1:2] == ("result",)
                    wants_result &= picture.__code__.co_argcount > 1
                    first = [with_arrays(plain(verdict.trials[0].result))] if wants_result else []
                    verdict.pictures.append(draw(picture(yours, *first)))
                except Exception as error:  # The verdict already says what is wrong.
                    verdict.undrawn.append((picture, error))


def right_versions(suite: Suite, program: Program, on_call: Code) -> dict[str, Any]:
    """What to put among a program's names, in place of the code that this suite grades."""
    function = suite.function
    if not function.is_called_directly:
        with suppress(Exception):  # The class may need something that the student removed.
            return function.stand_ins(program.names, on_call)
        return {}
    theirs = program.names.get(function.name, function.solution)

    def call(*arguments: Any, **named: Any) -> Any:
        on_call()
        return function(*map(suite.in_form, in_order(theirs, arguments, named)))

    return {function.name: call}


def project_to_train(verdicts: list[Verdict]) -> Suite | None:
    """A project trains only once every part has passed, its own first steps included."""
    projects = (each.suite for each in verdicts if each.suite.function.trains)
    return next(projects, None) if all(each.state == "passed" for each in verdicts) else None


def before_training(verdict: Verdict) -> Verdict:
    """Show a project as waiting, since passing its first steps is not yet a pass."""
    if not verdict.suite.function.trains or verdict.state not in ("passed", "waiting"):
        return verdict
    return Verdict(verdict.suite, "waiting", notes=verdict.notes or [say("training.waiting")])


def _lacks_a_model(verdict: Verdict) -> bool:
    return verdict.suite.function.trains and verdict.trials[0].result is None


def _errors(verdict: Verdict) -> int:
    return sum(trial.error is not None for trial in verdict.trials)


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
