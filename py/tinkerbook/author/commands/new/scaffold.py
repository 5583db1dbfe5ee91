"""`new` and `add`: write the files of a new course or lesson, without overwriting any."""

import re
from pathlib import Path
from typing import NamedTuple

from ....core.addresses import numbered, slugify
from ...checks.ids import HEADER, IDS_FILE
from ...faults import SetupError
from ...reading.course import NOT_CHAPTERS, RESERVED, in_order
from ...reading.files import composed, quoted
from .pinning import identity, pinned

STARTER = Path(__file__).with_name("starter")


def new_course(project: Path, title: str = "") -> list[Path]:
    """Returns the files that were there already, and were left as they are."""
    root = project / "lessons"
    if (project / "course.toml").exists() or (root / "course.toml").exists():
        raise SetupError(f"{project} is a course already: use `tinkerbook add` to add a lesson.")
    if project.is_file() or root.is_file() or any(root.glob("*")):
        taken = project if project.is_file() else root
        raise SetupError(f"{taken} is in the way: move it, or choose another folder.")
    name = project.resolve().name
    settings = (
        "# Students' exported work carries the id, so keep it once you have published.\n"
        f"id = {quoted(slugify(name) or 'course')}\n"
        f"title = {quoted(title or _as_title(name))}\n"
        'description = "Move a plot, write some code, answer a question."\n'
        'language = "en"\n'
    )
    files = pinned(identity()) | {
        "lessons/course.toml": settings.encode(),
        f"lessons/{IDS_FILE}": HEADER.encode(),
        ".gitignore": (STARTER / "gitignore").read_bytes(),
        ".github/workflows/pages.yml": (STARTER / "pages.yml").read_bytes(),
    }
    kept = _write(project, files)
    add_lesson(root, "basics/straight-lines")
    return kept


class Place(NamedTuple):
    """Where a new lesson goes, with the titles that its name suggests."""

    folder: Path
    title: str
    chapter_title: str


def add_lesson(root: Path, name: str, title: str = "") -> Path:
    place = lesson_place(root, name)
    text = _front_matter(title or place.title) + b"\n" + (STARTER / "lesson.md").read_bytes()
    code = {file.name: file.read_bytes() for file in STARTER.glob("*.py")}
    return write_lesson(place, {"lesson.md": text} | code)


def lesson_place(root: Path, name: str) -> Place:
    """`name` is "chapter/lesson", or just the lesson's for the last chapter."""
    names = re.split(r"[/\\]", name.strip("/\\"))
    if len(names) > 2 or not all(map(slugify, names)):
        raise SetupError(f"{name!r} cannot name a lesson: write one such as basics/first-steps.")
    chapter = _chapter(root, names[0] if len(names) == 2 else None)
    folders = [each for each in in_order(chapter) if (each / "lesson.md").is_file()]
    taken = {numbered(folder, place): folder for place, folder in enumerate(folders, 1)}
    following = max((number for number, _ in taken), default=0) + 1
    number, slug = numbered(Path(names[-1]), following)
    folder = chapter / f"{number}-{slug}"
    clashes = [other for (n, s), other in taken.items() if n == number or s == slug]
    if clashes or folder.exists():
        raise SetupError(
            f"{[*clashes, folder][0]} is there already: choose another name or number."
        )
    title = _as_title(re.sub(r"^\d+[-_ ]+(?=.)", "", names[-1]))
    return Place(folder, title, _as_title(names[0]))


def write_lesson(place: Place, files: dict[str, bytes]) -> Path:
    """Returns its folder, as the author would type it."""
    folder = place.folder
    _write(folder.parent, {"chapter.md": _front_matter(place.chapter_title)})
    _write(folder, files)
    return folder.relative_to(Path.cwd()) if Path.cwd() in folder.parents else folder


def _chapter(root: Path, name: str | None) -> Path:
    chapters = [folder for folder in in_order(root) if (folder / "chapter.md").is_file()]
    if name is None:
        if not chapters:
            raise SetupError("The course has no chapter yet: name one, as in basics/first-steps.")
        return chapters[-1]
    slug = slugify(name)
    if slug in (*RESERVED, *NOT_CHAPTERS):
        raise SetupError(f"A chapter cannot be called {slug}: choose another name.")
    return next((folder for folder in chapters if slugify(folder.name) == slug), root / slug)


def _as_title(name: str) -> str:
    words = composed(name if " " in name else re.sub("[-_]+", " ", name)).strip() or "Course"
    return words[0].upper() + words[1:]


def _front_matter(title: str) -> bytes:
    return f"+++\ntitle = {quoted(title)}\n+++\n".encode()


def _write(folder: Path, files: dict[str, bytes]) -> list[Path]:
    kept = []
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with (folder / name).open("xb") as file:
                file.write(content)
        except FileExistsError:
            kept.append(folder / name)
    return kept
