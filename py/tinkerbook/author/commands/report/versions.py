"""Choose the version of each lesson that a student is scored on, since a course can change."""

from typing import NamedTuple

from ...records.outline import LessonOutline, Outline
from .files import Submission
from .outlines import Choice, edition_order
from .students import Student


class Assignment(NamedTuple):
    lessons: list[LessonOutline]
    """What the student is scored on."""
    differing: list[LessonOutline]
    """The report's lessons that they had in another version, or that had gone by then."""
    missed: list[LessonOutline]
    """Lessons added after their last export. These count, or exporting early would score best."""


class Versions:
    def __init__(
        self, lessons: list[LessonOutline], files: list[Submission], choice: Choice
    ) -> None:
        self._lessons, self._choice = lessons, choice
        self._edition = edition_order(files)
        self._last_seen = {
            address: self._edition(file)
            for file in sorted(files, key=self._edition)
            for lesson in (file.outline.lessons if file.outline else [])
            for address in lesson.addresses
        }

    def set_for(self, student: Student) -> Assignment:
        files = sorted(student.files.values(), key=self._edition)
        outlines = [file.outline for file in files if file.outline]
        if not outlines:
            return Assignment(self._lessons, [], [])
        known = _by_address(outlines)
        chapters = {lesson.chapter for lesson in outlines[-1].lessons}
        whole = [file for file in files if file.outline and not file.outline.is_partial]
        # Keyed by id, since a lesson may have been split in two, or two merged, since they had it.
        scored: dict[str, LessonOutline] = {}
        differing, missed = [], []
        for lesson in self._lessons:
            had = list({known[id].id: known[id] for id in lesson.addresses if id in known}.values())
            if whole and self._was_removed(lesson, before=whole[-1]):
                differing.append(lesson)
            elif had:
                chosen = self._choice.among(had, lesson, chapters)
                if [own.required for own in chosen] != [lesson.required] or chosen[0].id in scored:
                    differing.append(lesson)
                scored |= {own.id: own for own in chosen}
            else:
                scored[lesson.id] = lesson
                missed.append(lesson)
        return Assignment(list(scored.values()), differing, missed)

    def _was_removed(self, lesson: LessonOutline, before: Submission) -> bool:
        """Whether the lesson had left the course for good by the time of that file."""
        return max(self._last_seen[id] for id in lesson.addresses) < self._edition(before)


def _by_address(oldest_first: list[Outline]) -> dict[str, LessonOutline]:
    """Each lesson as last seen, by every address that it has had: the report's may be the older."""
    lessons: list[LessonOutline] = []
    for outline in oldest_first:
        here = {address for lesson in outline.lessons for address in lesson.addresses}
        lessons = [each for each in lessons if here.isdisjoint(each.addresses)] + outline.lessons
    return {address: lesson for lesson in lessons for address in lesson.addresses}
