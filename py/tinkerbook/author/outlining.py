"""The outline of a compiled course."""

from .compiled import Compiled
from .outline import LessonOutline, Outline, Step
from .reading.course import Course, Lesson
from .rendering.plain import plain


def outline_of(course: Course, lessons: dict[Lesson, Compiled], language: str) -> Outline:
    outlines = [_lesson(lesson, compiled) for lesson, compiled in lessons.items()]
    return Outline(title=course.settings.title, language=language, lessons=outlines)


def _lesson(lesson: Lesson, compiled: Compiled) -> LessonOutline:
    return LessonOutline(
        id=lesson.id,
        number=lesson.code,
        title=lesson.settings.title,
        tasks=[
            Step(id=task["id"], text=plain(task["text"]), optional=bool(task["challenge"]))
            for task in compiled.tasks
        ],
        exercises=[
            Step(id=block["id"], text=", ".join(f"{name}()" for name in block["functions"]))
            for block in compiled.of_kind("exercise")
        ],
        questions=[
            Step(id=block["id"], text=plain(block["text"]))
            for block in compiled.of_kind("question")
        ],
    )
