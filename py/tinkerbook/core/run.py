"""The operations of the worker that runs students' code: running, resuming and downloading it."""

import traceback
from typing import TYPE_CHECKING

from .boot.library import Abandoned
from .exercise.exercise import Exercise
from .exercise.function import TIME_LIMIT
from .exercise.missing_parts import with_missing_parts
from .grading import feedback, reports
from .grading.cases import Suite
from .grading.given import blame_changes, changes_to_suspect
from .grading.grade import Grader, Verdict, before_training, project_to_train
from .grading.loading import prepared, sealed
from .grading.swapped import blame_swaps
from .lesson import Lesson
from .markup import Html, join
from .runner import errors, pasted
from .runner.cells import Cell
from .runner.plain_python import become_plain_python
from .runner.program import Program
from .runner.prose import code_to_copy, paragraph
from .words import say

if TYPE_CHECKING:
    from .grading.second_opinion import Foundations
    from .messages.common import Done
    from .messages.runs import (
        Download,
        DownloadRequest,
        KnownCause,
        OpenRunnerRequest,
        Recorded,
        Report,
        ResumeRequest,
        RunRequest,
    )

_SLICE_SECONDS = 0.04  # With its drawing, this gives over 20 redraws a second.

_held: "_HeldRun | None" = None


def open_runner(lesson: Lesson, request: "OpenRunnerRequest") -> "Done":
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


def run(lesson: Lesson, request: "RunRequest") -> "Report | Recorded":
    """Run a student's code and grade it. A project's training goes on in `resume`."""
    global _held
    stem = request.get("exercise")
    exercise, suites = prepared(lesson, stem) if stem else (None, [])
    with sealed(lesson, exercise):
        this = _Run(exercise, suites, request)
        if "step" in request:
            return this.record(request["step"], request.get("causes", []))
        if question := this.perform():
            return question
        if exercise and this.project:
            _held = _HeldRun(this, exercise, this.project)
            return this.with_opinion(_held.progress())
        return this.with_opinion(this.results())


def resume(lesson: Lesson, request: "ResumeRequest") -> "Report":
    """Train the held project for one more slice, and grade it if that was its last."""
    assert _held
    with sealed(lesson, _held.exercise):
        return _held.run.with_opinion(_held.resume(pauses=request["op"] == "pause"))


def download(lesson: Lesson, request: "DownloadRequest") -> "Download":
    from .exercise.one_file import one_file, with_data

    exercise, _ = prepared(lesson, request["exercise"] or "")
    program = one_file(exercise, request.get("earlier", {}), request["code"])
    return {"file": with_data(program, lesson.folder)}


class _Run:
    """One run of a student's code. An error can end it early, so results are kept as they come."""

    def __init__(
        self, exercise: Exercise | None, suites: list[Suite], request: "RunRequest"
    ) -> None:
        self._exercise, self._suites = exercise, suites
        self._is_second_try = "doubt" in request
        self.program = _program(request, is_exercise=bool(exercise))
        self.grader = Grader(self.program, suites)
        self.earlier = _foundations(exercise, suites, request)
        self.report: Report | None = None
        """Once this is set the grade stands, whatever becomes of the rest of the run."""
        self.findings: list[tuple[Verdict, Html]] = []
        self.remark = Html()
        self.project: Suite | None = None
        """The project that is ready to train, if there is one."""

    def record(self, wanted: str, causes: "list[KnownCause]") -> "Report | Recorded":
        """Record the run for Step through, in place of grading it."""
        from .grading.replay import replay

        recording = replay(self.program, self.grader, self._suites, wanted, self.earlier, causes)
        return reports.asking(self.program) or {"recording": recording}

    def perform(self) -> "Report | None":
        """Run and grade the code. Returns a report only if it is waiting at an `input()`."""
        reserve = bytearray(2**20)  # Room to report that memory ran out.
        try:
            with self.program.running():
                if self.earlier:
                    self.earlier.install(self.program)
                self.grader.execute()
                tried = self.grader.grade()
                verdicts = [*map(before_training, tried)]
                self._report_grade(tried, verdicts)
                self._follow_up(tried, verdicts)
        except Abandoned:
            raise
        except BaseException as error:
            del reserve
            if question := reports.asking(self.program):
                return question
            if self.earlier and not self.report:
                self.earlier.ended(error)
            self.end_early(error, was_drawing=self.grader.is_drawing)
        return None

    def _report_grade(self, tried: list[Verdict], verdicts: list[Verdict]) -> None:
        exercise = self._exercise
        if exercise and any(verdict.shown for verdict in verdicts):
            blame_changes(exercise, self.program, verdicts)
        self._write_report(tried, verdicts)
        # The grade stands by now, so it is safe to try a call that might never end.
        if exercise and sum(blame_swaps(exercise, self.program, each) for each in verdicts):
            self._write_report(tried, verdicts)

    def _write_report(self, tried: list[Verdict], verdicts: list[Verdict]) -> None:
        exercise = self._exercise
        self.findings = [(verdict, feedback.findings(verdict)) for verdict in verdicts]
        report = self.report = reports.graded(verdicts) if exercise else reports.finished()
        if exercise and not all(verdict.trials for verdict in tried):
            report["repaired"] = with_missing_parts(exercise, self.program)
            report["html"] = reports.fix_button("revised.add") if report["repaired"] else Html()

    def _follow_up(self, tried: list[Verdict], verdicts: list[Verdict]) -> None:
        """Choose a project to train, draw the pictures, and look for a fault in earlier code."""
        earlier = self.earlier
        if earlier:
            earlier.graded(tried)
        if not self._is_second_try or (
            earlier and (earlier.overrules or earlier.is_worth_training_again())
        ):
            self.project = project_to_train(tried)
        self.grader.draw(verdicts)
        if earlier:
            earlier.find_fault()

    def end_early(self, error: BaseException, *, was_drawing: bool) -> None:
        """Report the error, unless there is a grade already. Then only pictures can be lost."""
        if isinstance(error, MemoryError):
            self.program.names.clear()
            traceback.clear_frames(error.__traceback__)
        if not self.report:
            time_limit = self._exercise.time_limit if self._exercise else TIME_LIMIT
            self.findings, self.report = [], reports.ended(error, self.program.code, time_limit)
            if not isinstance(error, SyntaxError):  # Any function may be what ended the run.
                graded = (each.function for each in self._suites)
                self.report["unexplained"] = [each.name for each in graded if not each.scoring]
        elif was_drawing:
            self.remark = paragraph(say("grading.pictures_left_out"))

    def results(self) -> "Report":
        """The report of a run with nothing to train. It names any call that was cut short."""
        call = self.grader.call_in_progress
        return self.in_full(call=code_to_copy(say("runner.during_call"), call) if call else None)

    def in_full(self, *, curve: Html | None = None, call: Html | None = None) -> "Report":
        """The report, with all that the page shows under the editor."""
        assert self.report
        html = join(
            self.earlier and self.earlier.note(),
            curve,
            *self.program.pictures,
            self.report["html"],
            *(feedback.render(*each) for each in self.findings),
            self.remark,
            call,
        )
        return self.report | {"html": html}

    def with_opinion(self, report: "Report") -> "Report":
        """Say how far the run got, so that the page can try it again on the reference."""
        if not self.earlier:
            return report
        return report | {"doubt": self.earlier.doubt, "overrules": self.earlier.overrules}


class _HeldRun:
    """A run whose project is in training. The worker keeps its memory from slice to slice."""

    def __init__(self, run: _Run, exercise: Exercise, project: Suite) -> None:
        from .grading.training import Training

        self.run, self.exercise = run, exercise
        self._training = Training(project, run.program)

    def progress(self) -> "Report":
        """The loss curve so far, in a report that tells the page to ask for the next slice."""
        earlier = self.run.earlier
        html = join(earlier and earlier.note(), self._training.curve())
        return reports.in_training(self._training.history.in_words(), html)

    def resume(self, *, pauses: bool) -> "Report":
        run, training = self.run, self._training
        run.report, run.remark = None, Html()
        try:
            with run.program.running(resumed=True):
                if pauses:
                    return self.progress() | {"model": training.model.as_file()}
                if not (verdict := training.advance(_SLICE_SECONDS)):
                    return self.progress()
                self._report_grade(verdict)
                run.grader.draw([verdict])
        except Abandoned:
            raise
        except BaseException as error:
            run.end_early(error, was_drawing=True)
        return run.in_full(curve=training.curve())

    def _report_grade(self, verdict: Verdict) -> None:
        """The project's verdict takes the place of the one that it had before training."""
        run = self.run
        if verdict.shown:
            verdict.notes += changes_to_suspect(self.exercise, run.program)
            blame_swaps(self.exercise, run.program, verdict)
        found = verdict, feedback.findings(verdict)
        run.findings = [found if each[0].suite is verdict.suite else each for each in run.findings]
        run.report = reports.graded([each for each, _ in run.findings])
        if run.earlier:
            run.earlier.trained(verdict)
        run.report["model"] = self._training.model.as_file()


def _program(request: "RunRequest", *, is_exercise: bool) -> Program:
    code, above, typing = request["code"], request.get("above"), request.get("typing")
    if not above:
        become_plain_python()
    if not is_exercise:  # An exercise's code must stay Python: it is built on, and downloaded.
        code = pasted.without_plot_settings(code)
    return Program(code, typing) if above is None else Cell(code, len(above) + 1, typing)


def _foundations(
    exercise: Exercise | None, suites: list[Suite], request: "RunRequest"
) -> "Foundations | None":
    if not (exercise and exercise.foundations):
        return None
    from .grading.second_opinion import Foundations

    return Foundations(exercise, suites, request)
