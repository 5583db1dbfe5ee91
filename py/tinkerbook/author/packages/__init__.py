"""The extra packages that a course and its lessons declare."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..faults import Faults
from ..reading.attachments import find_file
from ..reading.course import Course, Lesson
from ..reading.files import fault, line_of, read_text
from .companions import companions_of
from .lock import Lock
from .resolving import resolve
from .wheels import PackageError, Wheel, applies, keep_wheel, runs_in_the_browser

# What people write because it is the name that they import.
_KNOWN_AS = {"sklearn": "scikit-learn", "skimage": "scikit-image", "PIL": "pillow"}


@dataclass
class Packages:
    wheels: list[Wheel] = field(default_factory=list)
    of_course: list[Wheel] = field(default_factory=list)
    of_lesson: list[Wheel] = field(default_factory=list)
    """These two have the wheels that were asked for by name, and not what those need."""
    inputs: list[Path] = field(default_factory=list)
    """The course's files that decided them."""

    def needed_by(self, wheel: Wheel) -> list[Wheel]:
        """Itself, and all that it needs."""
        needed = [wheel]
        for each in needed:
            names = {canonicalize_name(need.name) for need in each.requirements if applies(need)}
            needed += [
                other for other in self.wheels if other.name in names and other not in needed
            ]
        return needed


def lesson_packages(course: Course, lesson: Lesson, faults: Faults) -> Packages:
    """The course's packages and the lesson's own, which must fit each other."""
    packages, root = Packages(), course.root
    own: list[Wheel] = []
    wanted: list[Requirement] = []

    def add(file: Path, written: list[str]) -> set[str]:
        """Returns the names of the packages."""
        if not written:
            return set()
        lock, line = Lock(root), 1 + line_of("packages", read_text(file))
        files = [find_file(each, root, file, line) for each in written if _is_file(each)]
        packages.inputs += [lock.file, *files]
        try:
            more_own = list(map(_own_wheel, files))
            more_wanted = [_requirement(each) for each in written if not _is_file(each)]
            own.extend(more_own)
            wanted.extend(more_wanted)
            packages.wheels = resolve(wanted, own, lock)
        except PackageError as error:
            raise fault(file, line, str(error)) from None
        lock.add(wheel for wheel in packages.wheels if wheel not in own)
        return {each.name for each in more_own} | {canonicalize_name(r.name) for r in more_wanted}

    with faults.collected():
        of_course = add(root / "course.toml", course.settings.packages)
        of_lesson = add(lesson.file, lesson.settings.packages)
        packages.wheels += companions_of(packages.wheels)
        packages.of_course = [wheel for wheel in packages.wheels if wheel.name in of_course]
        packages.of_lesson = [wheel for wheel in packages.wheels if wheel.name in of_lesson]
    return packages


def packages_of_all(course: Course, lessons: Iterable[Lesson]) -> Packages:
    """For a page that offers them all. Where lessons differ on a version, the first one wins."""
    wheels: dict[str, Wheel] = {}
    named: set[str] = set()
    for lesson in {tuple(each.settings.packages): each for each in lessons}.values():
        packages = lesson_packages(course, lesson, Faults())
        wheels = {wheel.name: wheel for wheel in packages.wheels} | wheels
        named.update(wheel.name for wheel in [*packages.of_course, *packages.of_lesson])
    chosen = [wheels[name] for name in sorted(wheels)]
    return Packages(chosen, of_lesson=[wheel for wheel in chosen if wheel.name in named])


def _is_file(written: str) -> bool:
    return written.endswith(".whl")


def _own_wheel(file: Path) -> Wheel:
    wheel = keep_wheel(file, "course")
    if not runs_in_the_browser(file.name):
        raise PackageError(
            f"{file.name} is not built for the browser. Use a pure Python or pyemscripten wheel."
        )
    return wheel


def _requirement(written: str) -> Requirement:
    try:
        return Requirement(_KNOWN_AS.get(written, written))
    except InvalidRequirement:
        raise PackageError(
            f'{written!r} names no package. Write "name", "name==1.2" or the path of a wheel.'
        ) from None
