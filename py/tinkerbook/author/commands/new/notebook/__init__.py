"""`add --from`: a lesson made from a Jupyter notebook."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from ....faults import Faults
from ....packages import lesson_packages
from ....reading.course import read_course
from ....reading.files import quoted
from ....runtime.host import Host
from ..scaffold import lesson_place, write_lesson
from .assignments import Assignment
from .belongings import Belongings
from .blocks import wrapped
from .cells import Cell, read_notebook
from .code import Code
from .hiding import Hiding
from .maths import Maths
from .needs import Needs
from .prose import Prose

_FRONT_MATTER = re.compile(r"\s*---\n((?:[\w-]+:.*\n|[ #-].*\n|\n)+?)---\s*(?:\n|\Z)")


@dataclass
class Imported:
    folder: Path
    files: list[str]
    packages: list[str]
    remarks: list[str]
    """What could not be converted, each with its cell's number."""


def add_notebook(root: Path, name: str, title: str, file: Path, host: Host) -> Imported:
    place = lesson_place(root, name)
    words = read_course(root, Faults()).words
    cells, metadata = read_notebook(file)
    belongings = Belongings(file.resolve().parent)
    declared = _take_declared_title(cells)
    # Solutions and hidden cells are removed first, so that no later step can copy or quote them.
    hiding = Hiding(belongings, words, metadata)
    cells = hiding.as_shown(Assignment(belongings, words).for_students(cells))
    maths = Maths(host, belongings)
    for markdown in reversed(hiding.removed_prose):
        maths.learn_macros(markdown)
    texts = [cell for cell in cells if cell.kind == "markdown"]
    prose = Prose(texts, maths, belongings, words, title=declared, metadata=metadata)
    needs = Needs(belongings, Assignment(belongings, words).module_for_students)
    code = Code(belongings, needs, prose.of_markdown, cells)
    body = "\n\n".join(filter(None, _parts(cells, prose, code, belongings)))

    def text_of(packages: list[str]) -> bytes:
        settings = [f"title = {quoted(title or prose.title or place.title)}"]
        for key, names in {"packages": packages, "files": belongings.listed}.items():
            settings += [f"{key} = [{', '.join(map(quoted, names))}]"] if names else []
        return "\n".join(["+++", *settings, "+++", "", body, ""]).encode()

    folder = write_lesson(place, {"lesson.md": text_of([])} | belongings.files)
    try:
        packages = _available(root, place.folder, needs.packages, belongings)
    except BaseException:
        shutil.rmtree(place.folder)  # After a failed download, the same command must work again.
        raise
    (place.folder / "lesson.md").write_bytes(text_of(packages))
    return Imported(folder, sorted(belongings.files), packages, belongings.remarks())


def _take_declared_title(cells: list[Cell]) -> str:
    """Quarto and Jupyter Book open a notebook with settings in YAML."""
    if not (cells and cells[0].kind != "code" and (front := _FRONT_MATTER.match(cells[0].source))):
        return ""
    cells[0].source = cells[0].source[front.end() :]
    title = re.search(r"(?m)^title: *(.*)", front[1])
    return title[1].strip("\"' ") if title else ""


def _parts(cells: list[Cell], prose: Prose, code: Code, belongings: Belongings) -> Iterator[str]:
    for fold, together in groupby(cells, lambda cell: cell.fold):
        parts = []
        for cell in together:
            belongings.cell = cell.number
            if cell.kind == "markdown":
                parts.append(prose.of_cell(cell))
            elif cell.kind == "code":
                parts.append(code.convert(cell))
            else:
                belongings.remark("A raw cell is left out.")
        text = "\n\n".join(filter(None, parts))
        yield wrapped("fold", prose.as_title(fold), text) if fold else text


def _available(
    root: Path, folder: Path, wanted: dict[str, int], belongings: Belongings
) -> list[str]:
    """Those of the packages that the build can get, so that the lesson builds."""
    course = read_course(root, Faults())
    lesson = next(each for each in course.lessons if each.file.parent == folder)
    kept: list[str] = []
    for name, belongings.cell in wanted.items():
        settings = lesson.settings.model_copy(update={"packages": [*kept, name]})
        lesson_packages(course, replace(lesson, settings=settings), faults := Faults())
        if faults:
            belongings.remark(f"The package {name} is left out. {faults[0].message}")
        else:
            kept.append(name)
    return kept
