"""A score for each student: in full for the teacher, and as Moodle and Canvas import it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from ....core.words import say
from ...records.outline import LessonOutline
from .rows import Grade, Row
from .spreadsheet import as_text
from .students import tidy

# A login can't be escaped, since the LMS needs it exactly. So one that a spreadsheet could run as a
# formula is left out.
_LOGIN = re.compile(r"\w[\w.@+'/-]*")
_FORMULA = re.compile(r"\s*[-+=@－＋＝＠]")
# Canvas drops a column with these in its heading, as one of its own totals.
_CANVAS_TOTALS = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
_COLUMNS = [
    *("report.student", "report.login", "report.score", "report.unaided_score", "report.steps"),
    *("report.unaided", "report.after_hint", "report.after_solution"),
]
_CANVAS_COLUMNS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]

Table = Iterator[list[object]]


class Gradebook:
    def __init__(self, rows: list[Row], title: str, *, unaided: bool) -> None:
        self._rows, self._title, self._unaided = rows, title, unaided
        # An LMS finds the grade by its exact title, so only a formula is disarmed.
        self._column = f"'{title}" if _FORMULA.match(title) else title
        self._uses = Counter(row.student.login.casefold() for row in rows)
        self.known = [row for row in rows if not self._why_left_out(row)]

    def _why_left_out(self, row: Row) -> str | None:
        if not row.grade.total:
            return "report.nothing_set"
        if not _LOGIN.fullmatch(row.student.login):
            return "report.no_login"
        return "report.shared_login" if self._uses[row.student.login.casefold()] > 1 else None

    @property
    def remarks(self) -> list[str]:
        return [*self._on_versions(), *self._on_lms_files()]

    def _on_versions(self) -> Iterator[str]:
        differing: dict[str, list[str]] = defaultdict(list)
        missed: dict[str, list[str]] = defaultdict(list)
        for row in self._rows:
            name, score = row.student.name, self._score(row.grade)
            if row.grade.total and score != (other := self._score(row.grade_on_newest)):
                scores = {"score": f"{score:g}", "other": f"{other:g}"}
                differing[_listed(row.differing)].append(say("report.scores", name=name, **scores))
            if row.missed:
                missed[_listed(row.missed)].append(name)
        for words, groups in ("report.other_version", differing), ("report.missed", missed):
            for lessons, students in groups.items():
                yield say(words, lessons=lessons, students="; ".join(students))

    def _on_lms_files(self) -> Iterator[str]:
        """Remarks on the LMS's files. A class that gave no logins can't use those, so gets none."""
        if not any(self._uses):
            return
        for row in self._rows:
            if why := self._why_left_out(row):
                yield say(why, name=row.student.name, login=row.student.login)
        if len({"@" in row.student.login for row in self.known}) > 1:
            yield say("report.mixed_logins")
        if _FORMULA.match(self._title):
            yield say("report.formula_title", title=self._title, column=self._column)
        if found := _CANVAS_TOTALS.search(self._title):
            yield say("report.canvas_title", words=found[0])

    def _score(self, grade: Grade) -> float:
        return grade.score(unaided=self._unaided)

    def in_full(self) -> Table:
        yield [as_text(say(column)) for column in _COLUMNS]
        for row in self._rows:
            who = map(as_text, (row.student.name, row.student.login))
            scores = [row.grade.score(), row.grade.score(unaided=True)]
            yield [*who, *(scores if row.grade.total else ["", ""]), *row.grade]

    def for_moodle(self) -> Table:
        are_emails = all("@" in row.student.login for row in self.known)
        yield ["Email address" if are_emails else "ID number", self._column]
        for row in self.known:
            yield [row.student.login, self._score(row.grade)]

    def for_canvas(self) -> Table:
        yield [*_CANVAS_COLUMNS, self._column]
        yield ["Points Possible", "", "", "", "", 100]
        for row in self.known:
            login, score = row.student.login, self._score(row.grade)
            yield [as_text(row.student.name), "", "" if "@" in login else login, login, "", score]


def _listed(lessons: list[LessonOutline]) -> str:
    return ", ".join(tidy(f"{lesson.number} {lesson.title}") for lesson in lessons)
