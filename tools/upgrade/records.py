"""Bring all that depends on the pins up to date: the manual, courses' locks and the light half."""

import re
import sys
from pathlib import Path

from tinkerbook.author.faults import CourseError, Faults, SetupError
from tinkerbook.author.packages import lesson_packages
from tinkerbook.author.packages.distribution import RELEASE, catalogue
from tinkerbook.author.packages.lock import LOCK_FILE
from tinkerbook.author.packages.wheels import runs_in_the_browser
from tinkerbook.author.reading.course import read_course
from tinkerbook.author.runtime.fetch import PYTHON

from .light_half import record_light_half
from .visits import ROOT

_PACKAGES_PAGE = "docs/writing/packages.md"


def with_todays_versions() -> dict[Path, str]:
    """The text of each page of the manual that names a version."""
    named = [
        ("docs/teaching/running-code.md", "Python", PYTHON.rpartition(".")[0]),
        (_PACKAGES_PAGE, "release", RELEASE),
    ]
    for name in ("pandas", "SciPy", "scikit-learn", "Matplotlib"):
        version = catalogue()[name.lower()]["file_name"].split("-")[1]
        named.append((_PACKAGES_PAGE, name, ".".join(version.split(".")[:2])))
    pages = {ROOT / page: (ROOT / page).read_text(encoding="utf-8") for page, _, _ in named}
    for page, word, version in named:
        pattern = rf"(?<=\b{word}\s)\d+(\.\d+)+"
        pages[ROOT / page], count = re.subn(pattern, version, pages[ROOT / page], count=1)
        if not count:
            raise SetupError(
                f"{page} has no version after {word!r}: edit tools/upgrade/records.py."
            )
    return pages


def lock_files() -> list[Path]:
    folders = "lessons", "examples", "tests"
    return sorted(file for folder in folders for file in (ROOT / folder).rglob(LOCK_FILE))


def is_stale(line: str) -> bool:
    """Whether a lock file's line is for another ABI, or from another distribution."""
    if not line.strip() or line.startswith("#"):
        return False
    file_name, source, sha256 = line.split()
    is_gone = source == "pyodide" and all(each["sha256"] != sha256 for each in catalogue().values())
    return is_gone or not runs_in_the_browser(file_name)


def lock_again(file: Path) -> None:
    """Wheels that are still good stay. The others are chosen as in a course's first build."""
    lines = file.read_text(encoding="utf-8").splitlines(keepends=True)
    if not any(map(is_stale, lines)):
        return
    file.write_bytes("".join(line for line in lines if not is_stale(line)).encode())
    faults = Faults()
    course = read_course(file.parent, faults)
    for lesson in course.pages:
        lesson_packages(course, lesson, faults)
    faults.raise_if_any()


if __name__ == "__main__":
    try:
        for page, text in with_todays_versions().items():
            page.write_bytes(text.encode())
        for file in lock_files():
            lock_again(file)
        record_light_half()
    except (SetupError, CourseError) as error:
        sys.exit(str(error))
