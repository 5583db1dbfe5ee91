"""Step through: record a whole program, or one of an exercise's calls."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Any

from ..boot.library import Abandoned
from ..exercise.given_lines import definitions_in, given_lines
from ..exercise.patching import patched
from ..exercise.scenario import made_among
from ..exercise.trials import Case
from ..runner.clock import TimeUp, end_run
from ..runner.errors import diagnose
from ..runner.keyboard import Unanswered, reseed
from ..runner.program import Program, compiled
from ..runner.recorder import Overlong, Recorder, tracing
from ..words import say
from . import where_to_open
from .cases import Suite
from .grade import Grader
from .written_calls import call_source

if TYPE_CHECKING:
    from ..messages.runs import KnownCause, Opening, Recording
    from .second_opinion import Foundations

# One call that takes this many seconds is probably the one that never ends.
_PATIENCE = 2
_WHOLE = "*"


@dataclass
class _Subject:
    suite: Suite
    case: Case
    fails: bool


@dataclass
class _Ending:
    note: str
    line: int | None = None
    is_abrupt: bool = False
    error: BaseException | None = None


def replay(
    program: Program,
    grader: Grader,
    suites: list[Suite],
    wanted: str,
    earlier: "Foundations | None",
    causes: "list[KnownCause]",
) -> "Recording":
    """`wanted` names a function or the whole program. If empty, it is whatever went wrong first."""
    grades = bool(suites) and wanted != _WHOLE
    given = _given(program, suites)
    recorder = Recorder(program.output, _PATIENCE if grades else 0, given)
    with _caught() as ending, program.running():
        if earlier:
            earlier.install(program)
        with recorder.recording():
            grader.execute()
    program.keyboard.is_attended = False
    program.output.silence()

    subjects = _subjects(program, grader, suites) if grades and not ending.is_abrupt else {}
    failing = [name for name, subject in subjects.items() if subject.fails]
    chosen = wanted if wanted in subjects else [*failing, *subjects, _WHOLE][0]
    call = ""
    if subject := subjects.get(chosen):
        recorder = Recorder(program.output, skipped=given)
        ending = _record_call(program, subject, recorder)
        call = call_source(subject.suite.function, subject.case.arguments, brief=True)
    recorder.finish(ending.note, ending.line)
    start = None
    if subject and subject.fails:
        cause = next((each for each in causes if each["function"] == chosen), None)
        start = _first_fault(program, subject, recorder, ending, cause)
    elif not subject:
        start = where_to_open.at_error(recorder, ending.error)
    labels = {
        name: say("steps.failing_call" if name in failing else "steps.passing_call", name=name)
        for name in subjects
    }
    return {
        "steps": recorder.steps,
        "variables": list(recorder.variables),
        "choices": [*labels.items(), (_WHOLE, say("steps.whole"))],
        "chosen": chosen,
        "call": call,
        "opening": start,
    }


def _given(program: Program, suites: list[Suite]) -> set[int]:
    with suppress(Exception):  # Running the code reports why it can't be parsed.
        if suites:
            return given_lines(suites[0].function.exercise, ast.parse(program.code))
    return set()


def _first_fault(
    program: Program,
    subject: _Subject,
    recorder: Recorder,
    ending: _Ending,
    cause: "KnownCause | None",
) -> "Opening | None":
    found = None
    if cause:
        mended = _record_mended(program, subject, cause["mended"])
        found = where_to_open.at_cause(recorder, cause["line"], mended)
    found = found or where_to_open.at_error(recorder, ending.error)
    # A recording that was cut short has neither a result nor its variables' last values.
    if found or recorder.is_full or ending.is_abrupt or ending.note == say("steps.right"):
        return found
    with _caught(), program.running():
        found = where_to_open.at_odd_extent(recorder, subject.suite, subject.case)
    return found or where_to_open.at_result(recorder, subject.suite)


def _record_mended(program: Program, subject: _Subject, code: str) -> Recorder | None:
    """The same call with the cause put right, if its steps can be compared line for line."""
    if code.count("\n") != program.code.count("\n"):
        return None
    mended, others = copy(program), {}
    with _caught() as ending, program.running():
        mended.tree = ast.parse(code)
        before = {name: ast.dump(node) for name, node in definitions_in(program.tree)}
        after = dict(definitions_in(mended.tree))
        for name, node in after.items():
            if isinstance(node, ast.FunctionDef) and ast.dump(node) != before.get(name):
                whole = compiled(ast.Module([after[name.partition(".")[0]]], []))
                others[name] = made_among(whole, name, program.names)
    if ending.is_abrupt:
        return None
    recorder = Recorder(program.output, skipped=_given(program, [subject.suite]))
    with patched(program.names, others):
        _record_call(mended, subject, recorder)
    return recorder


@contextmanager
def _caught() -> Iterator[_Ending]:
    ending = _Ending(say("steps.finished"))
    try:
        yield ending
    except Abandoned:
        raise
    except (TimeUp, Overlong, Unanswered) as error:
        ending.note, ending.line = say("steps.out_of_time"), getattr(error, "line", None)
        ending.is_abrupt = True
    except BaseException as error:
        diagnosis = diagnose(error)
        ending.note, ending.line, ending.is_abrupt = diagnosis.sentence, diagnosis.line, True
        ending.error = error


def _subjects(program: Program, grader: Grader, suites: list[Suite]) -> dict[str, _Subject]:
    """Grade as Run does, so that each failing call is the one that the student was shown."""
    watched, since = grader.running, monotonic()

    def watch(*_: Any) -> None:
        nonlocal watched, since
        if grader.running is not watched:
            watched, since = grader.running, monotonic()
        elif monotonic() - since > _PATIENCE:
            end_run(Overlong())

    verdicts = []
    with _caught(), program.running(), tracing(watch):
        verdicts = grader.grade()
    if grader.running:
        function, case = grader.running
        suite = next(each for each in suites if each.function is function)
        return {function.name: _Subject(suite, case, fails=True)}
    return {
        each.name: _Subject(each.suite, (each.shown or each.trials[0]).case, bool(each.shown))
        for each in verdicts
        if each.trials and each.state != "waiting"
    }


def _record_call(program: Program, subject: _Subject, recorder: Recorder) -> _Ending:
    suite = subject.suite
    with _caught() as ending, program.running():
        reseed(0)
        theirs = suite.function.theirs(program)

        def recorded(*arguments: Any) -> Any:
            with recorder.recording():
                return theirs(*arguments)

        trial = suite.attempt(theirs, subject.case, program, recorded)
        ending.error = trial.error
        if trial.error and not trial.difference:
            raise trial.error
        ending.note = trial.difference.sentence() if trial.difference else say("steps.right")
    return ending
