"""The course's outline: its settings, chapters, lessons and primers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from ...core.addresses import numbered, slugify
from ..faults import Fault, Faults, SetupError
from .branding import Branding, read_branding
from .files import (
    blank,
    composed,
    is_file_name,
    is_hidden,
    line_of,
    misnamed,
    on_disk,
    read_document,
    read_settings,
    read_text,
    suggestion,
)
from .settings import ChapterSettings, CourseSettings, LessonSettings, PrimerSettings
from .words import read_words

RESERVED = ("assets", "runtime", "licences", "pagefind")
REVIEW = "review.md"
NOT_CHAPTERS = ("models", "primers", "words")


@dataclass
class Primer:
    file: Path
    settings: PrimerSettings
    body: str


@dataclass(eq=False)
class Chapter:
    file: Path
    settings: ChapterSettings
    body: str
    lessons: list["Lesson"] = field(default_factory=list)
    review: "Lesson | None" = None

    @property
    def pages(self) -> list["Lesson"]:
        return [*self.lessons, *filter(None, [self.review])]

    @property
    def slug(self) -> str:
        return slugify(self.file.parent.name)

    @property
    def code(self) -> str:
        return self.settings.code or self.slug.upper()

    def line_of(self, key: str) -> int:
        return 1 + line_of(key, read_text(self.file)) if getattr(self.settings, key) else 1


@dataclass(eq=False)
class Lesson:
    """A chapter's review is built like a lesson, so it is one of these too."""

    file: Path
    settings: LessonSettings
    body: str
    chapter: Chapter
    number: int
    slug: str
    readable: bool = True
    """An unreadable lesson stays in the outline, so that links to it are not reported too."""

    @property
    def id(self) -> str:
        return f"{self.chapter.slug}/{self.slug}"

    @property
    def code(self) -> str:
        return f"{self.chapter.code}.{self.label}"

    @property
    def is_review(self) -> bool:
        return self.file.name == REVIEW

    @property
    def label(self) -> str:
        return "R" if self.is_review else str(self.number)

    @property
    def main(self) -> str:
        """The stem of the Python file whose names the prose can use."""
        return self.file.stem if self.is_review else "lab"

    def setting_fault(self, key: str, message: str) -> Fault:
        return Fault(self.file, 1 + line_of(key, read_text(self.file)), message)


@dataclass
class Course:
    root: Path
    settings: CourseSettings
    words: dict[str, str]
    chapters: list[Chapter]
    primers: dict[str, Primer]
    branding: Branding
    warnings: list[Fault]

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for chapter in self.chapters for lesson in chapter.lessons]

    @property
    def pages(self) -> list[Lesson]:
        """The lessons, with each chapter's review after its last."""
        return [page for chapter in self.chapters for page in chapter.pages]


def find_course(project: Path) -> Path:
    for root in (project / "lessons", project):
        if (root / "course.toml").is_file():
            return root.resolve()
    raise SetupError(
        f"There is no course.toml in {project.resolve()} or its lessons/: go to a course's folder, "
        "or make one with `tinkerbook new DIR`."
    )


def read_course(root: Path, faults: Faults) -> Course:
    """What cannot be read is left blank, and added to `faults`."""
    file, toml, settings = root / "course.toml", "", blank(CourseSettings)
    with faults.collected():
        toml = read_text(file)
        settings = read_settings(CourseSettings, toml, file, faults)
    warnings: list[Fault] = []
    course = Course(
        root,
        settings,
        read_words(settings, file, toml, faults, warnings),
        list(_chapters(root, faults)),
        dict(_primers(root, faults)),
        read_branding(settings, file, toml, faults),
        warnings,
    )
    _check_names(course, faults)
    _check_credits(course, toml, faults)
    return course


def _check_credits(course: Course, toml: str, faults: Faults) -> None:
    """A file that is renamed or moved would otherwise lose its credit without a word."""
    for name in (name for credit in course.settings.credits for name in credit.files):
        folder, _, last = name.rpartition("/")
        beside = on_disk(course.root, folder).glob("*") if is_file_name(name) else ()
        if not any(
            fnmatchcase(composed(f.name), composed(last).replace("[", "[[]")) for f in beside
        ):
            line = 1 + toml[: max(toml.find(name), 0)].count("\n")
            message = f"No file is at {name!r}. Write its path from this folder, as in data/a.csv."
            faults.add(course.root / "course.toml", line, message)


def in_order(folder: Path) -> list[Path]:
    """Numbers in names sort as numbers, so 10 comes after 9."""

    def key(path: Path) -> tuple[str, str]:
        return re.sub(r"\d+", lambda number: number[0].zfill(9), slugify(path.name)), path.name

    return sorted((path for path in folder.glob("*") if not is_hidden(path)), key=key)


def _primers(root: Path, faults: Faults) -> Iterator[tuple[str, Primer]]:
    for file in in_order(root / "primers"):
        if file.suffix == ".md":
            primer = Primer(file, blank(PrimerSettings), "")
            with faults.collected():
                primer = Primer(file, *read_document(PrimerSettings, file, faults))
            yield composed(file.stem), primer


def _chapters(root: Path, faults: Faults) -> Iterator[Chapter]:
    for folder in in_order(root):
        file = folder / "chapter.md"
        if (folder / "lesson.md").is_file():
            message = "This lesson is in no chapter. Move its folder into a chapter's folder."
            faults.add(folder / "lesson.md", 1, message)
        if folder.name in NOT_CHAPTERS or not (file.is_file() or any(folder.glob("*/lesson.md"))):
            continue
        chapter = Chapter(file, blank(ChapterSettings), "")
        with faults.collected():
            if file.is_file():
                chapter = Chapter(file, *read_document(ChapterSettings, file, faults))
            else:
                remedy = misnamed(file) or "Add one, with its title."
                faults.add(file, 1, f"This chapter has no chapter.md. {remedy}")
        for place, each in enumerate(filter(_is_lesson, in_order(folder)), 1):
            chapter.lessons.append(_lesson(chapter, each, place, faults))
        chapter.review = _review(chapter, faults)
        if chapter.lessons:
            yield chapter


def _is_lesson(folder: Path) -> bool:
    """Any Markdown or Python counts, so that a misnamed lesson.md is noticed."""
    return any({".md", ".py"} & set(file.suffixes) for file in in_order(folder))


def _lesson(chapter: Chapter, folder: Path, place: int, faults: Faults) -> Lesson:
    file, (number, slug) = folder / "lesson.md", numbered(folder, place)
    with faults.collected():
        if file.is_file():
            return Lesson(file, *read_document(LessonSettings, file, faults), chapter, number, slug)
        remedy = misnamed(file) or "Add one, or start the folder's name with _ to leave it out."
        faults.add(file, 1, f"This lesson has no lesson.md. {remedy}")
    return Lesson(file, blank(LessonSettings), "", chapter, number, slug, readable=False)


def _review(chapter: Chapter, faults: Faults) -> Lesson | None:
    file = chapter.file.with_name(REVIEW)
    if not file.is_file():
        if remedy := misnamed(file):
            faults.add(file, 1, f"This chapter's review would be left out. {remedy}")
        return None
    place = chapter, len(chapter.lessons) + 1, file.stem
    with faults.collected():
        settings, body = read_document(LessonSettings, file, faults)
        return Lesson(file, settings, body, *place)
    return Lesson(file, blank(LessonSettings), "", *place, readable=False)


def _check_names(course: Course, faults: Faults) -> None:
    if not course.lessons and not faults:
        message = "The course has no lesson. Add one with `tinkerbook add`."
        faults.add(course.root / "course.toml", 1, message)
    for chapter in course.chapters:
        if chapter.slug in RESERVED:
            faults.add(chapter.file, 1, f"The site uses {chapter.slug}/ itself. Rename the folder.")
    taken: dict[str, Path] = {}
    for lesson in course.pages:
        if not (lesson.slug and lesson.chapter.slug):
            faults.add(lesson.file, 1, "A folder's name gives no address. Put a letter in it.")
        for name in sorted({lesson.id, lesson.code} & taken.keys())[:1]:
            message = f"{taken[name]} is {name} too. Rename or renumber one of the two folders."
            faults.add(lesson.file, 1, message)
        taken |= dict.fromkeys(
            [lesson.id, lesson.code], lesson.file.parent.relative_to(course.root)
        )
        for name in lesson.settings.primers:
            if name not in course.primers:
                message = f"There is no primers/{name}.md. {suggestion(name, course.primers)}"
                faults.append(lesson.setting_fault("primers", message))
