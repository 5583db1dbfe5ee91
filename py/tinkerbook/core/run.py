"""The runner's side of the door."""

import traceback
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING

from .boot.library import Abandoned
from .exercise.exercise import Exercise
from .exercise.function import TIME_LIMIT
from .exercise.missing_parts import with_missing_parts
from .grading import feedback
from .grading.cases import Suite
from .grading.given import blame_changes, changes_to_suspect
from .grading.grade import Grader, Verdict, before_training, project_to_train
from .grading.loading import prepared, sealed
from .lesson import Lesson
from .markup import Html, join, tag
from .messages import Doubt, Json, OpenRequest, Request, RunRequest
from .runner import errors, pasted
from .runner.cells import Cell
from .runner.clock import TimeUp
from .runner.plain_python import become_plain_python
from .runner.program import Program
from .runner.prose import code_to_copy, paragraph
from .words import say

if TYPE_CHECKING:
    from .grading.second_opinion import Foundations
    from .grading.training import Training

_SLICE_SECONDS = 0.04  # With its drawing, this gives over 20 redraws a second.
_MOST_MARKS = 200
_LONGEST_QUESTION = 300


@dataclass
class Mark:
    """A place in the editor. Columns count code points; without them, the whole line is meant."""

    line: int
    message: str
    columns: tuple[int, int] | None = None


@dataclass
class Report:
    status: str
    headline: str
    advice: str  # The first piece, as plain text for screen readers.
    html: Html
    traceback: str = ""
    marks: list[Mark] = field(default_factory=list)
    repaired: str | None = None
    passed: list[str] | None = None  # None if grading was not reached.
    mistakes: list[str] = field(default_factory=list)
    doubt: Doubt | None = None
    overrules: bool = False  # This run on the reference did better than the one before it.
    model: str | None = None  # What a project has trained, as an .npz file in base64.


@dataclass
class _Held:
    """A run whose project is in training. The worker keeps its memory from slice to slice."""

    exercise: Exercise
    program: Program
    grader: Grader
    training: "Training"
    findings: list[tuple[Verdict, Html]]
    earlier: "Foundations | None"


_held: _Held | None = None


def open_runner(lesson: Lesson, request: OpenRequest) -> Json:
    """Do now, once, what every run would otherwise repeat."""
    errors.warm_up()
    for stem in lesson.settings["exercises"]:
        exercise, suites = prepared(lesson, stem)
        with sealed(lesson, exercise):
            for suite in suites:
                if not suite.function.scoring:
                    suite.recognise([suite.attempt(suite.function, case) for case in suite.cases])
        if earlier := _foundations(exercise, suites, {"op": "run", "exercise": stem, "code": ""}):
            earlier.install(Program(""))
    return {}


def _foundations(
    exercise: Exercise | None, suites: list[Suite], request: RunRequest
) -> "Foundations | None":
    if not (exercise and exercise.foundations):
        return None
    from .grading.second_opinion import Foundations

    return Foundations(exercise, suites, request)


def download(lesson: Lesson, request: RunRequest) -> Json:
    from .exercise.one_file import one_file, with_data

    exercise, _ = prepared(lesson, request["exercise"] or "")
    program = one_file(exercise, request.get("earlier", {}), request["code"])
    return {"file": with_data(program, lesson.folder)}


def run(lesson: Lesson, request: RunRequest) -> Json:
    stem = request.get("exercise")
    exercise, suites = prepared(lesson, stem) if stem else (None, [])
    with sealed(lesson, exercise):
        return _run(exercise, suites, request)


def _run(exercise: Exercise | None, suites: list[Suite], request: RunRequest) -> Json:
    global _held
    above = request.get("above")
    if not above:
        become_plain_python()
    code, typing = request["code"], request.get("typing")
    if not exercise:  # An exercise's code must stay Python: it is built on, and downloaded.
        code = pasted.without_plot_settings(code)
    program = Program(code, typing) if above is None else Cell(code, len(above) + 1, typing)
    grader = Grader(program, suites)
    earlier = _foundations(exercise, suites, request)
    if "step" in request:
        from .grading.replay import replay

        recording = replay(program, grader, suites, request["step"], earlier)
        return _asking(program) or {"recording": recording}
    report = project = None
    findings: list[tuple[Verdict, Html]] = []
    remark = Html()
    reserve = bytearray(2**20)  # Room to report that memory ran out.
    try:
        with program.running():
            if earlier:
                earlier.install(program)
            grader.execute()
            tried = grader.grade()
            verdicts = [*map(before_training, tried)]
            if exercise and any(verdict.shown for verdict in verdicts):
                blame_changes(exercise, program, verdicts)
            findings = [(verdict, feedback.findings(verdict)) for verdict in verdicts]
            report = _graded(verdicts) if exercise else _finished()
            if exercise and not all(verdict.trials for verdict in tried):
                report.repaired = with_missing_parts(exercise, program)
                report.html = _fix_button("revised.add") if report.repaired else Html()
            # The grade now stands, whatever becomes of the rest.
            if earlier:
                earlier.graded(tried)
            if "doubt" not in request or (
                earlier and (earlier.overrules or earlier.is_worth_training_again())
            ):
                project = project_to_train(tried)
            grader.draw(verdicts)
            if earlier:
                earlier.find_fault()
    except Abandoned:
        raise
    except BaseException as error:
        del reserve
        if asking := _asking(program):
            return asking
        if earlier and not report:
            earlier.ended(error)
        _free_memory(error, program)
        if not report:
            findings, report = [], _ended(error, program, exercise)
        elif grader.is_drawing:
            remark = paragraph(say("grading.pictures_left_out"))
    call = grader.call_in_progress
    report.html = join(
        earlier and earlier.note(),
        *program.pictures,
        report.html,
        *(feedback.render(*each) for each in findings),
        remark,
        call and code_to_copy(say("runner.during_call"), call),
    )
    reply = asdict(report)
    if exercise and project:
        from .grading.training import Training

        _held = _Held(exercise, program, grader, Training(project, program), findings, earlier)
        reply = _in_training(_held)
    return reply | _opinion(earlier)


def _opinion(earlier: "Foundations | None") -> Json:
    return {"doubt": earlier.doubt, "overrules": earlier.overrules} if earlier else {}


def resume(lesson: Lesson, request: Request) -> Json:
    """Train the held project for one more slice, and grade it if that was its last.

    A `pause` takes no step, and adds the model so far to its reply.
    """
    assert _held
    with sealed(lesson, _held.exercise):
        return _resume(_held, request["op"] == "pause") | _opinion(_held.earlier)


def _resume(held: _Held, pauses: bool) -> Json:
    program, findings, training = held.program, held.findings, held.training
    report, remark = None, Html()
    try:
        with program.running(resumed=True):
            if pauses:
                return _in_training(held) | {"model": training.model.as_file()}
            if not (verdict := training.advance(_SLICE_SECONDS)):
                return _in_training(held)
            if verdict.shown:
                verdict.notes += changes_to_suspect(held.exercise, program)
            found = verdict, feedback.findings(verdict)
            findings = [found if each[0].suite is verdict.suite else each for each in findings]
            report = _graded([each for each, _ in findings])
            if held.earlier:
                held.earlier.trained(verdict)
            report.model = training.model.as_file()
            held.grader.draw([verdict])
    except Abandoned:
        raise
    except BaseException as error:
        _free_memory(error, program)
        if report:
            remark = paragraph(say("grading.pictures_left_out"))
        else:
            findings, report = [], _ended(error, program, held.exercise)
    verdicts = (feedback.render(*each) for each in findings)
    note = held.earlier and held.earlier.note()
    report.html = join(note, training.curve(), *program.pictures, report.html, *verdicts, remark)
    return asdict(report)


def _in_training(held: _Held) -> Json:
    html = join(held.earlier and held.earlier.note(), held.training.curve())
    return asdict(Report("stopped", held.training.history.in_words(), "", html)) | {"held": True}


def _free_memory(error: BaseException, program: Program) -> None:
    if isinstance(error, MemoryError):
        program.names.clear()
        traceback.clear_frames(error.__traceback__)


def _asking(program: Program) -> Json | None:
    """The reply to a run that ended for want of an answer."""
    if (question := program.keyboard.question) is None:
        return None
    report = Report("stopped", say("editor.asking"), "", join(*program.pictures))
    return asdict(report) | {"question": question[-_LONGEST_QUESTION:]}


def _ended(error: BaseException, program: Program, exercise: Exercise | None) -> Report:
    if isinstance(error, TimeUp):
        return _stopped(error.line, exercise.time_limit if exercise else TIME_LIMIT)
    return _pasted(program.code, error) or _raised(error)


def _finished() -> Report:
    return Report("passed", say("runner.finished"), "", Html())


def _graded(verdicts: list[Verdict]) -> Report:
    passed = [verdict.name for verdict in verdicts if verdict.state == "passed"]
    raised = [errors.diagnose(v.shown.error) for v in verdicts if v.shown and v.shown.error]
    first_advice = [f"{v.name}: {text}" for v in verdicts for text in feedback.advice(v)][:1]
    return Report(
        "passed" if len(passed) == len(verdicts) else "error" if raised else "failed",
        feedback.summary(verdicts),
        "".join(first_advice).replace("`", ""),
        Html(),
        "\n\n".join(dict.fromkeys(each.traceback for each in raised if each.traceback)),
        [Mark(each.line, each.last_line) for each in raised if each.line],
        passed=passed,
        mistakes=[verdict.mistake.message for verdict in verdicts if verdict.mistake],
    )


def _plain_report(status: str, sentence: str, line: int | None, mark: str) -> Report:
    text = say("runner.on_line", line=line, text=sentence) if line else sentence
    marks = [Mark(line, mark)] if line else []
    headline = say(f"editor.status_{status}")
    return Report(status, headline, text.replace("`", ""), paragraph(text), marks=marks)


def _stopped(line: int | None, limit: float) -> Report:
    sentence = say("editor.timeout", seconds=f"{limit:g}")
    return _plain_report("stopped", sentence, line, sentence)


def _raised(error: BaseException) -> Report:
    diagnosis = errors.diagnose(error)
    report = _plain_report("error", diagnosis.sentence, diagnosis.line, diagnosis.last_line)
    report.traceback = diagnosis.traceback
    return report


def _fix_button(words: str) -> Html:
    """It puts the report's repaired code in the editor."""
    return tag("button", say(words), type="button", data_action="fix")


def _pasted(code: str, error: BaseException) -> Report | None:
    strays = pasted.find_strays(code) if isinstance(error, SyntaxError) else []
    if not strays:
        return None
    marks = []
    for stray in strays[:_MOST_MARKS]:
        column = stray.start - code.rfind("\n", 0, stray.start) - 1
        line = code.count("\n", 0, stray.start) + 1
        marks.append(Mark(line, stray.message.replace("`", ""), (column, column + len(stray.text))))
    first_lines: dict[str, int] = {}
    for stray, mark in zip(strays, marks, strict=False):
        first_lines.setdefault(stray.message, mark.line)
    texts = [say("runner.on_line", line=line, text=text) for text, line in first_lines.items()]
    return replace(
        _raised(error),
        advice=texts[0].replace("`", ""),
        html=join(*map(paragraph, texts), _fix_button("runner.fix")),
        marks=marks,
        repaired=pasted.repair(code, strays),
    )
