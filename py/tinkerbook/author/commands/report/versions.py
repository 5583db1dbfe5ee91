"""A course can change between exports. A student is scored on the steps that they were set."""

from typing import NamedTuple

from ...records.outline import LessonOutline
from .files import Submission
from .students import Student


class Assignment(NamedTuple):
    lessons: list[LessonOutline]
    """What the student is scored on."""
    differing: list[LessonOutline]
    """The report's lessons that they had in another version, or that had gone by then."""
    missed: list[LessonOutline]
    """Those that came after their last export. They count, or an early file would score best."""


class Versions:
    def __init__(self, lessons: list[LessonOutline], files: list[Submission]) -> None:
        self._lessons = lessons
        self._last_seen = {
            lesson.id: file.exported_at
            for file in sorted(files, key=lambda file: file.exported_at)
            for lesson in (file.outline.lessons if file.outline else [])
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
        assignment = Assignment([], [], [])
        for lesson in self._lessons:
            own = next((known[id] for id in [lesson.id, *lesson.formerly] if id in known), None)
            if own:
                assignment.lessons.append(own)
                if own.required != lesson.required:
                    assignment.differing.append(lesson)
            elif self._last_seen[lesson.id] < student.newest_first[0].exported_at:
                assignment.differing.append(lesson)
            else:
                assignment.lessons.append(lesson)
                assignment.missed.append(lesson)
        return assignment
