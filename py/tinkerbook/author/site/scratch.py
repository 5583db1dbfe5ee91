"""The scratch page: one editor, with the packages and data of all the lessons."""

import json
import posixpath
from pathlib import Path

from ..packages import packages_of_all
from ..packages.packing import pack_packages
from ..reading.course import Course, Lesson
from ..records.compiled import Compiled, Files
from ..runtime.host import Host
from .assets import add_hashed
from .empty_lesson import empty_lesson
from .packages import add_packages
from .pages import Pages

# Its work is saved as a lesson's is. Every lesson's id has a slash, so none can take this one.
_ID = "scratch"
_FOLDER = "/course/scratch"
_STARTER = "import numpy as np\n\nnp.arange(6).reshape(2, 3)"
_OWN_FILES = {"count": 100, "megabytes": 25}


def add_scratch(files: Files, course: Course, pages: Pages, host: Host) -> None:
    """Call this after the lessons, whose published files it shares."""
    packages = packages_of_all(course, pages.lessons)
    data = _data_of(pages.lessons)
    layout = {"folder": _FOLDER, "links": {}, "later": data}  # As Layout in data-files.ts.
    pack = empty_lesson(course, {"/course/data.json": json.dumps(layout).encode()})
    names = sorted(path.removeprefix(f"{_FOLDER}/") for path in data)
    files[f"{_ID}/index.html"] = pages.page(
        "scratch.html",
        "../",
        {
            "lesson": _ID,
            "packs": [add_hashed(files, "assets", "scratch.pack", pack)],
            **add_packages(files, pack_packages(packages, []), host, pages.data["assets"]),
            "words": pages.data["words"] | _words(course),
        },
        editor={"id": _ID, "cell": None},
        starter=_STARTER,
        limits=_OWN_FILES,
        names=names,
        taken=sorted({name.partition("/")[0] for name in names}),
        packages=sorted({"numpy", *(each.name for each in packages.of_lesson)}, key=str.lower),
    )


def _words(course: Course) -> dict[str, str]:
    """The scratch page's own interface words, which no other page carries."""
    return {key: text for key, text in course.words.items() if key.startswith(f"{_ID}.")}


def _data_of(lessons: dict[Lesson, Compiled]) -> dict[str, dict[str, str | int]]:
    """Where two lessons give one name to different files, the later goes under its lesson's id."""
    data: dict[str, dict[str, str | int]] = {}
    for lesson, compiled in lessons.items():
        for written, address in compiled.data.items():
            name = posixpath.normpath(f"/{written}").lstrip("/")  # Without any ../ before it.
            file: dict[str, str | int] = {
                "address": address,
                "size": Path(compiled.files[address]).stat().st_size,
            }
            if data.setdefault(f"{_FOLDER}/{name}", file) != file:
                data[f"{_FOLDER}/{lesson.id}/{name}"] = file
    return data
