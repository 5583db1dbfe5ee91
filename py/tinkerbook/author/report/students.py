"""Which files are whose, and what each student did across all of theirs."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from ...core.words import say
from ..outline import LessonOutline
from .files import Answer, Exercise, ProgressFile, Record, Task


@dataclass(frozen=True)
class LessonWork:
    """One student's copies of one lesson. What any copy shows, the student did."""

    lesson: LessonOutline
    copies: list[Record]

    def task(self, id: str) -> list[Task]:
        return [copy.tasks[id] for copy in self.copies if id in copy.tasks]

    def exercise(self, id: str) -> list[Exercise]:
        return [copy.exercises[id] for copy in self.copies if id in copy.exercises]

    def answers(self, id: str) -> list[Answer]:
        """Earliest first."""
        given = [copy.questions[id] for copy in self.copies if id in copy.questions]
        return sorted(given, key=lambda answer: answer.first_at)

    def is_done(self, section: str, id: str) -> bool:
        if section == "tasks":
            return any(task.done_at is not None for task in self.task(id))
        if section == "exercises":
            return any(exercise.passed_at is not None for exercise in self.exercise(id))
        return any(answer.right for answer in self.answers(id))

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
    def started(self) -> bool:
        return any(copy.tasks or copy.exercises or copy.questions for copy in self.copies)

    @property
    def finished(self) -> bool:
        """A lesson that asks for nothing is finished by opening it."""
        return bool(self.copies) and self.done == self.total


@dataclass(frozen=True)
class Student:
    files: dict[str, ProgressFile]

    @property
    def name(self) -> str:
        """As the student last wrote it."""
        newest_first = sorted(self.files.values(), key=lambda file: -file.exported_at)
        names = filter(None, (tidy(file.student.name) for file in newest_first))
        return next(names, say("report.no_name", file=min(self.files)))

    @property
    def last_export(self) -> str:
        latest = max(file.exported_at for file in self.files.values())
        return datetime.fromtimestamp(latest / 1000, UTC).date().isoformat()

    @property
    def may_be_namesakes(self) -> bool:
        """Whether only the name says that these files are one person's."""
        return len({file.student.id for file in self.files.values()}) > 1

    def work_on(self, lesson: LessonOutline) -> LessonWork:
        records = (file.lessons for file in self.files.values())
        return LessonWork(lesson, [each[lesson.id] for each in records if lesson.id in each])


def tidy(name: str) -> str:
    """Control characters count as spaces: names are printed in the teacher's terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", unicodedata.normalize("NFC", name)).strip()


def students_of(files: dict[str, ProgressFile]) -> list[Student]:
    """Files go by name. One without a name goes by its id, to the one name that has that id."""
    names_by_id: dict[str, set[str]] = defaultdict(set)
    for file in files.values():
        if name := tidy(file.student.name).casefold():
            names_by_id[file.student.id].add(name)

    groups: dict[tuple[str, str], dict[str, ProgressFile]] = defaultdict(dict)
    for path, file in files.items():
        name, known = tidy(file.student.name).casefold(), names_by_id[file.student.id]
        if not name and len(known) == 1:
            (name,) = known
        groups[(name, "") if name else ("", file.student.id or path)][path] = file

    # Decomposed, so that É sorts beside E.
    students = map(Student, groups.values())
    return sorted(students, key=lambda each: unicodedata.normalize("NFD", each.name.casefold()))
