"""Work out the course's lessons and interface words from the outlines in students' files."""

import re
from collections.abc import Callable, Collection
from string import Formatter

from ...faults import SetupError
from ...reading.catalogue import load_words
from ...reading.files import suggestion
from ...records.outline import LessonOutline, Outline
from .files import Submission
from .students import tidy


def edition_order(files: list[Submission]) -> Callable[[Submission], tuple[int, int]]:
    """A key that sorts files by the age of their copy of the course, the oldest first.

    A late export can come from an old copy. So where the server's date does not decide, a file is
    as old as the first export with its outline.
    """
    # `read_all` gives equal outlines one object, so `id` identifies an outline.
    newest_first = sorted(files, key=lambda file: -file.exported_at)
    first_seen = {id(file.outline): file.exported_at for file in newest_first}
    return lambda file: (file.published_at, first_seen[id(file.outline)])


def latest_outline(files: list[Submission]) -> Outline:
    """Every lesson that any file knows, as the newest of them has it."""
    oldest_first = sorted(files, key=edition_order(files))
    outlines = [file.outline for file in oldest_first if file.outline]
    if not outlines:
        raise SetupError(
            "None of the files lists the course's lessons: ask a student to export again online."
        )
    lessons: dict[str, LessonOutline] = {}
    for outline in outlines:
        # Among files with no date, an earlier version can still come later.
        moved = {old: lesson.id for lesson in lessons.values() for old in lesson.formerly}
        here = {address for lesson in outline.lessons for address in lesson.addresses}
        for lesson in outline.lessons:
            if lesson.id not in moved or moved[lesson.id] in here:
                for old in lesson.formerly:
                    lessons.pop(old, None)
                lessons[lesson.id] = lesson
    in_order = sorted(lessons.values(), key=lambda lesson: padded(lesson.number))
    return outlines[-1].model_copy(update={"lessons": in_order})


def padded(number: str) -> str:
    """Sorts 6.10 after 6.9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), number)


class Choice:
    """The lessons that a teacher named, by address, code or chapter. No names means them all."""

    def __init__(self, only: Collection[str], files: list[Submission]) -> None:
        self._wanted = {name.lower().strip("/") for name in only}
        outlines = [file.outline for file in files if file.outline]
        self._addresses = {lesson.id for outline in outlines for lesson in outline.lessons}

    def within(self, outline: Outline) -> Outline:
        """The outline's chosen lessons, including any that has since left a chosen chapter."""
        known = {name for lesson in outline.lessons for name in self._names(lesson)}
        for name in sorted(self._wanted - known):
            hint = suggestion(name, sorted(known))
            raise SetupError(f"The files have no lesson {name!r}. {hint}")
        lessons = [each for each in outline.lessons if self._has_any(self._names(each))]
        return outline.model_copy(update={"lessons": lessons})

    def among(
        self, had: list[LessonOutline], lesson: LessonOutline, chapters: set[str]
    ) -> list[LessonOutline]:
        """Of a student's own versions of `lesson` (`had`), those that the teacher chose."""
        numbers = {lesson.id: lesson.number.lower()}
        named = [
            own
            for own in had
            if self._has_any({*own.addresses, own.chapter, numbers.get(own.id, own.id)})
        ]
        return named or [own for own in had if not self._has_left(lesson, own, chapters)]

    def _has_left(self, lesson: LessonOutline, own: LessonOutline, chapters: set[str]) -> bool:
        """Whether a student, whose course has `chapters`, had it outside the chosen ones."""
        names = {*lesson.addresses, lesson.number.lower(), lesson.chapter, own.chapter}
        # A chapter that their course no longer has was renamed, and answers to its old name.
        return not self._has_any(names | (self._names(lesson) - chapters))

    def _names(self, lesson: LessonOutline) -> set[str]:
        chapters = {id.partition("/")[0] for id in lesson.addresses if id in self._addresses}
        return {*lesson.addresses, lesson.number.lower(), *chapters}

    def _has_any(self, names: set[str]) -> bool:
        return not self._wanted or bool(names & self._wanted)


def words_of(outline: Outline) -> dict[str, str]:
    """The report's words.

    The course's own come from a student's file, so any with an unknown {slot} is dropped.
    """
    shipped = load_words("en") | load_words(outline.language)
    return shipped | {
        key: tidy(text)
        for key, text in outline.words.items()
        if key in shipped and _slots(text) <= _slots(shipped[key])
    }


def _slots(text: str) -> set[tuple[str | None, ...]]:
    try:
        return {tuple(slot) for _, *slot in Formatter().parse(text) if slot[0] is not None}
    except ValueError:
        return {()}
