"""Step through: record a whole program, or one of an exercise's calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Any

from ..boot.library import Abandoned
from ..exercise.trials import Case
from ..runner.clock import TimeUp, end_run
from ..runner.errors import diagnose
from ..runner.keyboard import Unanswered, reseed
from ..runner.program import Program
from ..runner.recorder import Overlong, Recorder, tracing
from ..words import say
from .cases import Suite
from .grade import Grader
from .written_calls import call_source

if TYPE_CHECKING:
    from ..messages.runs import Recording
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


def replay(
    program: Program,
    grader: Grader,
    suites: list[Suite],
    wanted: str,
    earlier: "Foundations | None",
) -> "Recording":
    """`wanted` names a function or the whole program. If empty, it is whatever went wrong first."""
    grades = bool(suites) and wanted != _WHOLE
    recorder = Recorder(program.output, _PATIENCE if grades else 0)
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
        recorder = Recorder(program.output)
        ending = _record_call(program, subject, recorder)
        call = call_source(subject.suite.function, subject.case.arguments, brief=True)
    recorder.finish(ending.note, ending.line)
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
    }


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
        if trial.error and not trial.difference:
            raise trial.error
        ending.note = trial.difference.sentence() if trial.difference else say("steps.right")
    return ending
