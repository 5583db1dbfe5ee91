"""A student's row of the report: a few counts for each lesson, and a grade."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ...records.outline import LessonOutline
from .hurdles import Hurdles, signs_in
from .shared_work import traces_of
from .students import LessonWork, Student, work_on
from .versions import Assignment


class Standing(NamedTuple):
    started: bool
    finished: bool
    total: int
    tasks: int
    exercises: int
    questions: int
    right_first_time: int

    @property
    def done(self) -> int:
        return self.tasks + self.exercises + self.questions


# Most cells of a class's table are alike, so one object serves for all that are.
_standing = cache(Standing)


class Grade(NamedTuple):
    total: int
    unaided: int
    after_hint: int
    """Steps done after a hint. A question counts here if its first answer was wrong."""
    after_solution: int

    def score(self, *, unaided: bool = False) -> float:
        """A percentage. It is cut to one decimal, so that only all the steps give 100."""
        done = self.unaided + (0 if unaided else self.after_hint + self.after_solution)
        return 1000 * done // self.total / 10 if self.total else 0.0


@dataclass(frozen=True)
class Row:
    student: Student
    standings: list[Standing]
    grade: Grade
    grade_on_newest: Grade
    """The grade on the newest version of the lessons, which the report's tables show."""
    differing: list[LessonOutline]
    missed: list[LessonOutline]
    traces: Sequence[int]


def row_of(
    student: Student, lessons: list[LessonOutline], assignment: Assignment, hurdles: Hurdles
) -> Row:
    records, standings = student.records(), []
    works = [work_on(lesson, records) for lesson in lessons]
    for work in works:
        hurdles.count(work)
        done = map(work.done_in, work.lesson.required)
        standings.append(
            _standing(work.started, work.finished, work.total, *done, work.right_first_time)
        )
    grade = on_newest = _grade(works)
    if assignment.lessons != lessons:
        works = [work_on(lesson, records) for lesson in assignment.lessons]
        grade = _grade(works)
    return Row(
        student,
        standings,
        grade,
        on_newest,
        assignment.differing,
        assignment.missed,
        traces_of(works),
    )


def _grade(works: list[LessonWork]) -> Grade:
    helps = Counter(help for work in works for help in _help_with_each_step(work))
    return Grade(sum(work.total for work in works), helps["none"], helps["hint"], helps["solution"])


def _help_with_each_step(work: LessonWork) -> list[str]:
    return [
        "solution"
        if signs.get("report.shown")
        else "hint"
        if signs.get("report.hinted") or signs.get("report.wrong_first")
        else "none"
        for _, step, signs in signs_in(work)
        if signs and not (step.optional or signs["report.not_done"])
    ]
