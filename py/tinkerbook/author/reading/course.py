"""The course's outline: its settings, chapters, lessons and primers."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ..catalogue import load_words
from ..faults import Fault, Faults, SetupError
from .files import Settings, is_hidden, line_of, read_document, read_settings, read_text, suggestion

Name = Annotated[str, Field(pattern=r"^[\w-]+$")]
RESERVED = ("assets", "runtime", "licences", "pagefind")


class CourseSettings(Settings):
    id: Name
    title: str
    tagline: str = ""
    description: str = ""
    url: str = ""


class ChapterSettings(Settings):
    title: str
    code: str = ""
    aim: str = ""
    context: str = ""


class LessonSettings(Settings):
    title: str
    summary: str = ""
    requires: list[str] = Field(default_factory=list)
    primers: list[str] = Field(default_factory=list)
    packages: list[str] = Field(default_factory=list)
    picture: str = ""


class PrimerSettings(Settings):
    title: str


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

    @property
    def slug(self) -> str:
        return slugify(self.file.parent.name)

    @property
    def code(self) -> str:
        return self.settings.code or self.slug.upper()


@dataclass(eq=False)
class Lesson:
    file: Path
    settings: LessonSettings
    body: str
    chapter: Chapter
    number: int
    slug: str

    @property
    def id(self) -> str:
        return f"{self.chapter.slug}/{self.slug}"

    @property
    def code(self) -> str:
        return f"{self.chapter.code}.{self.number}"

    def setting_fault(self, key: str, message: str) -> Fault:
        return Fault(self.file, 1 + line_of(key, read_text(self.file)), message)


@dataclass
class Course:
    root: Path
    settings: CourseSettings
    words: dict[str, str]
    chapters: list[Chapter]
    primers: dict[str, Primer]

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for chapter in self.chapters for lesson in chapter.lessons]


def slugify(name: str) -> str:
    """The same address however the file system spells an accent."""
    plain = [c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)]
    return re.sub(r"[\W_]+", "-", "".join(plain).lower()).strip("-")


def find_course(project: Path) -> Path:
    for root in (project / "lessons", project):
        if (root / "course.toml").is_file():
            return root.resolve()
    raise SetupError(
        f"There is no course.toml in {project} or {project / 'lessons'}: go to a course's folder, "
        "or make one with `tinkerbook new DIR`."
    )


def read_course(root: Path, faults: Faults) -> Course:
    """What cannot be read is left out, and added to `faults`."""
    settings = CourseSettings(id="course", title="")
    with faults.collected():
        file = root / "course.toml"
        settings = read_settings(CourseSettings, read_text(file), file)
    primers = {}
    for file in _in_order(root / "primers"):
        if file.suffix == ".md":
            with faults.collected():
                primers[file.stem] = Primer(file, *read_document(PrimerSettings, file))
    course = Course(root, settings, load_words("en"), list(_chapters(root, faults)), primers)
    _check_names(course, faults)
    return course


def _in_order(folder: Path) -> list[Path]:
    """Numbers in names sort as numbers, so 10 comes after 9."""
    paths = [path for path in folder.glob("*") if not is_hidden(path)]
    return sorted(
        paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name.lower())
    )


def _chapters(root: Path, faults: Faults) -> Iterator[Chapter]:
    for folder in _in_order(root):
        lessons = [each for each in _in_order(folder) if _is_lesson(each)]
        file = folder / "chapter.md"
        if not lessons or folder.name == "models":
            continue
        chapter = Chapter(file, ChapterSettings(title=""), "")
        with faults.collected():
            if file.is_file():
                chapter = Chapter(file, *read_document(ChapterSettings, file))
            else:
                faults.add(file, 1, "This chapter has no chapter.md. Add one, with its title.")
        for place, each in enumerate(lessons, 1):
            with faults.collected():
                _add_lesson(chapter, each / "lesson.md", place, faults)
        yield chapter


def _is_lesson(folder: Path) -> bool:
    return any((folder / name).is_file() for name in ("lesson.md", "lab.py", "exercise.py"))


def _add_lesson(chapter: Chapter, file: Path, place: int, faults: Faults) -> None:
    if not file.is_file():
        faults.add(file, 1, "This lesson has no lesson.md. Add one, or correct its name.")
        return
    name = slugify(file.parent.name)
    numbered = re.fullmatch(r"(\d+)-(.+)", name)
    number, slug = (int(numbered[1]), numbered[2]) if numbered else (place, name)
    settings, body = read_document(LessonSettings, file)
    chapter.lessons.append(Lesson(file, settings, body, chapter, number, slug))


def _check_names(course: Course, faults: Faults) -> None:
    if not course.lessons and not faults:
        message = "The course has no lesson. Add one with `tinkerbook add`."
        faults.add(course.root / "course.toml", 1, message)
    for chapter in course.chapters:
        if chapter.slug in RESERVED:
            faults.add(chapter.file, 1, f"The site uses {chapter.slug}/ itself. Rename the folder.")
    taken: set[str] = set()
    for lesson in course.lessons:
        for name in {lesson.id, lesson.code} & taken:
            faults.add(lesson.file, 1, f"Another lesson is {name} too. Rename one's folder.")
        taken |= {lesson.id, lesson.code}
        for name in lesson.settings.primers:
            if not (course.root / "primers" / f"{name}.md").is_file():
                message = f"There is no primers/{name}.md. {suggestion(name, course.primers)}"
                faults.append(lesson.setting_fault("primers", message))
