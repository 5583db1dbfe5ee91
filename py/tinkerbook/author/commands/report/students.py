"""What a student did, across all of their files."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import TypeVar

from ....core.words import say
from ...records.outline import LessonOutline, Step
from .files import Submission
from .records import Answer, Exercise, Record, Task

Kept = TypeVar("Kept")


@dataclass(frozen=True)
class LessonWork:
    """One lesson in all of a student's files. A step is done if any of the copies says so."""

    lesson: LessonOutline
    copies: list[Record]

    def task(self, id: str) -> list[Task]:
        return _kept(id, self.lesson.tasks, [copy.tasks for copy in self.copies])

    def exercise(self, id: str) -> list[Exercise]:
        kept = _kept(id, self.lesson.exercises, [copy.exercises for copy in self.copies])
        return [exercise for exercise in kept if exercise.is_tried]

    def answers(self, id: str) -> list[Answer]:
        """Earliest first."""
        given = _kept(id, self.lesson.questions, [copy.questions for copy in self.copies])
        return sorted(given, key=lambda answer: answer.first_at)

    def is_done(self, section: str, id: str) -> bool:
        if section == "tasks":
            return any(task.done_at is not None for task in self.task(id))
        if section == "exercises":
            return any(exercise.passed_at is not None for exercise in self.exercise(id))
        return any(answer.done_at is not None for answer in self.answers(id))

    def done_in(self, section: str) -> int:
        return sum(self.is_done(section, id) for id in self.lesson.required[section])

    @property
    def done(self) -> int:
        return sum(map(self.done_in, self.lesson.required))

    @property
    def total(self) -> int:
        return sum(map(len, self.lesson.required.values()))

    @property
    def right_first_time(self) -> int:
        answered = filter(None, map(self.answers, self.lesson.required["questions"]))
        return sum(answers[0].first_right for answers in answered)

    @property
    def used_a_lab(self) -> bool:
        return any(copy.labs or copy.tasks for copy in self.copies)

    @property
    def started(self) -> bool:
        coded = any(each.is_tried for copy in self.copies for each in copy.exercises.values())
        answered = any(copy.predictions or copy.questions for copy in self.copies)
        return self.used_a_lab or coded or answered

    @property
    def finished(self) -> bool:
        """A lesson that asks for nothing is finished by opening it."""
        return bool(self.copies) and self.done == self.total


def _kept(id: str, steps: list[Step], sections: list[dict[str, Kept]]) -> list[Kept]:
    """What was saved under a step's id, or under one that it had before."""
    names = [id, *(old for step in steps if step.id == id for old in step.formerly)]
    return [section[name] for section in sections for name in names if name in section]


@dataclass(frozen=True)
class Student:
    files: dict[str, Submission]
    has_namesake: bool = False

    @cached_property
    def newest_first(self) -> list[Submission]:
        return sorted(self.files.values(), key=lambda file: -file.exported_at)

    @cached_property
    def logins(self) -> list[str]:
        """Each student ID or email that they gave, the latest first."""
        return _distinct(file.student.login for file in self.newest_first)

    @cached_property
    def names(self) -> list[str]:
        return _distinct(file.student.name for file in self.newest_first)

    @property
    def login(self) -> str:
        return next(iter(self.logins), "")

    @property
    def given_name(self) -> str:
        """As the student last wrote it."""
        return next(iter(self.names), "")

    @property
    def name(self) -> str:
        """The name for the report, with a file's name added if it is missing or not unique."""
        file = tidy(min(self.files))
        if not self.given_name:
            return say("report.no_name", file=file)
        return f"{self.given_name} ({file})" if self.has_namesake else self.given_name

    @property
    def last_export(self) -> str:
        latest = self.newest_first[0].exported_at
        return datetime.fromtimestamp(latest / 1000, UTC).date().isoformat()

    def records(self) -> list[dict[str, Record]]:
        return [file.lessons() for file in self.files.values()]


def work_on(lesson: LessonOutline, records: list[dict[str, Record]]) -> LessonWork:
    ids = [lesson.id, *lesson.formerly]
    return LessonWork(lesson, [each[id] for each in records for id in ids if id in each])


def _distinct(typed: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for text in filter(None, map(tidy, typed)):
        spellings.setdefault(text.casefold(), text)
    return list(spellings.values())


def tidy(name: str) -> str:
    """Control characters count as spaces: names are printed in the teacher's terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", unicodedata.normalize("NFC", name)).strip()
