"""The extra packages that a lesson declares."""

import zipfile
from pathlib import Path

from .faults import Faults
from .reading.course import Lesson
from .runtime.fetch import NoBrowserBuild, extra_wheels


def lesson_packages(lesson: Lesson, faults: Faults) -> tuple[list[Path], list[str]]:
    """Their wheels, and the names that can be imported from those."""
    requirements = lesson.settings.packages
    try:
        wheels = extra_wheels(requirements) if requirements else []
    except NoBrowserBuild:
        wheels = []
        names = ", ".join(filter(_is_missing, requirements)) or " with ".join(requirements)
        message = (
            f"There is no build of {names} for the browser. Check the name, or use a package that "
            "is pure Python or publishes a pyemscripten wheel, as all that it needs must."
        )
        faults.append(lesson.setting_fault("packages", message))
    return wheels, sorted({name for wheel in wheels for name in _importable(wheel)})


def _is_missing(requirement: str) -> bool:
    try:
        extra_wheels([requirement])
    except NoBrowserBuild:
        return True
    return False


def _importable(wheel: Path) -> set[str]:
    with zipfile.ZipFile(wheel) as archive:
        modules = [name for name in archive.namelist() if name.endswith((".py", ".so"))]
    return {name.split("/")[0].split(".")[0] for name in modules}
