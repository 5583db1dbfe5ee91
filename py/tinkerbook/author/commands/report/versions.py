"""A course can change between exports. A student is scored on the steps that they were set."""

from typing import NamedTuple

from ...records.outline import LessonOutline
from .files import Submission
from .outlines import Choice
from .students import Student


class Assignment(NamedTuple):
    lessons: list[LessonOutline]
    """What the student is scored on."""
    differing: list[LessonOutline]
    """The report's lessons that they had in another version, or that had gone by then."""
    missed: list[LessonOutline]
    """Those that came after their last export. They count, or an early file would score best."""


class Versions:
    def __init__(
        self, lessons: list[LessonOutline], files: list[Submission], choice: Choice
    ) -> None:
        self._lessons, self._choice = lessons, choice
        self._last_seen = {
            address: file.exported_at
            for file in sorted(files, key=lambda file: file.exported_at)
            for lesson in (file.outline.lessons if file.outline else [])
            for address in lesson.addresses
        }

    def set_for(self, student: Student) -> Assignment:
        outlines = [file.outline for file in reversed(student.newest_first) if file.outline]
        if not outlines:
            return Assignment(self._lessons, [], [])
        # By each name that it has had, since the report's own version may be the older.
        known = {
            name: lesson
            for outline in outlines
            for lesson in outline.lessons
            for name in [*lesson.formerly, lesson.id]
        }
        chapters = {lesson.chapter for lesson in outlines[-1].lessons}
        whole = [
            file for file in student.newest_first if file.outline and not file.outline.is_partial
        ]
        assignment = Assignment([], [], [])
        for lesson in self._lessons:
            own = next((known[id] for id in lesson.addresses if id in known), None)
            is_removed = bool(whole) and self._was_removed(lesson, before=whole[0])
            if is_removed or (own and self._choice.has_left(lesson, own, chapters)):
                assignment.differing.append(lesson)
            elif own:
                assignment.lessons.append(own)
                if own.required != lesson.required:
                    assignment.differing.append(lesson)
            else:
                assignment.lessons.append(lesson)
                assignment.missed.append(lesson)
        return assignment

    def _was_removed(self, lesson: LessonOutline, before: Submission) -> bool:
        """No file has had it since, that one included."""
        return max(self._last_seen[id] for id in lesson.addresses) < before.exported_at
