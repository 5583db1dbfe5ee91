"""Make the outline (records/outline.py) of a compiled course."""

from ..lesson.plain_text import plain
from ..reading.catalogue import load_words
from ..reading.course import Course, Lesson
from ..records.compiled import Compiled
from ..records.outline import LessonOutline, Outline, Step


def outline_of(course: Course, lessons: dict[Lesson, Compiled], language: str) -> Outline:
    outlines = [_lesson(lesson, compiled) for lesson, compiled in lessons.items()]
    shipped = load_words("en") | load_words(language)
    own = {
        k: text
        for k, text in course.words.items()
        if k.startswith("report.") and text != shipped[k]
    }
    return Outline(title=course.settings.title, language=language, lessons=outlines, words=own)


def _lesson(lesson: Lesson, compiled: Compiled) -> LessonOutline:
    def step(kind: str, name: str, text: str, *, optional: bool = False) -> Step:
        renamed = lesson.settings.renamed.get(kind, {})
        formerly = [old for old, new in renamed.items() if new == name]
        return Step(id=name, text=text, optional=optional, formerly=formerly)

    return LessonOutline(
        id=lesson.id,
        number=lesson.code,
        title=lesson.settings.title,
        is_review=lesson.is_review,
        formerly=lesson.settings.formerly,
        tasks=[
            step("task", task["id"], plain(task["text"]), optional=bool(task["challenge"]))
            for task in compiled.tasks
        ],
        exercises=[
            step("exercise", block["id"], ", ".join(f"{name}()" for name in block["functions"]))
            for block in compiled.exercises
        ],
        questions=[
            step("question", block["id"], plain(block["text"])) for block in compiled.questions
        ],
    )
