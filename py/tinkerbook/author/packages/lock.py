"""The course's record of the very wheels that it was built with."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename
from packaging.version import Version

from ..reading.files import fault, read_text
from ..runtime.fetch import PLATFORM
from .sources import SOURCES, fetch
from .wheels import PackageError, Wheel, kept_path, read_wheel, runs_in_the_browser

LOCK_FILE = "packages.lock"
_HEADING = (
    "# The wheels that this course is built with: file, source and SHA-256. Commit this file.\n"
    "# To upgrade a package, delete its line and build again.\n"
)


class Pin(NamedTuple):
    name: str
    version: Version
    file_name: str
    source: str
    sha256: str


class Lock:
    def __init__(self, root: Path) -> None:
        self.file = root / LOCK_FILE
        text = read_text(self.file) if self.file.is_file() else ""
        lines = enumerate(map(str.strip, text.split("\n")), 1)
        self._pins = {self._read(line, n) for n, line in lines if line and line[0] != "#"}

    def _read(self, line: str, number: int) -> Pin:
        try:
            pin = _pin(*line.split())
        except (TypeError, ValueError):
            pin = None
        if not pin or pin.source not in SOURCES:
            raise fault(self.file, number, "This line is damaged. Restore it, or delete it.")
        if not runs_in_the_browser(pin.file_name):
            raise fault(
                self.file,
                number,
                f"{pin.file_name} was built for another Python than this Tinkerbook's, whose "
                f"wheels are for {PLATFORM}. Delete {LOCK_FILE}, and the build writes a new one.",
            )
        return pin

    def wheels(self, name: str, versions: SpecifierSet) -> Iterator[Wheel]:
        """Newest first."""
        for pin in sorted(self._pins, reverse=True):
            if pin.name == name and versions.contains(pin.version, prereleases=True):
                yield _locked_wheel(pin)

    def add(self, wheels: Iterable[Wheel]) -> None:
        pins = {_pin(wheel.file.name, wheel.source, wheel.sha256) for wheel in wheels}
        if pins - self._pins:
            self._pins |= pins
            lines = [f"{pin.file_name} {pin.source} {pin.sha256}\n" for pin in sorted(self._pins)]
            self.file.write_bytes("".join([_HEADING, *lines]).encode())


def _pin(file_name: str, source: str, sha256: str) -> Pin:
    name, version, *_ = parse_wheel_filename(file_name)
    return Pin(name, version, file_name, source, sha256)


def _locked_wheel(pin: Pin) -> Wheel:
    kept = kept_path(pin.file_name, pin.sha256)
    exactly = f"{pin.name}=={pin.version}"
    wheel = read_wheel(kept, pin.source) if kept.is_file() else fetch(pin.source, exactly)
    if not wheel or wheel.sha256 != pin.sha256:
        cause = "is not the file" if wheel else "can no longer be found, but is a file"
        raise PackageError(
            f"{pin.file_name} {cause} that {LOCK_FILE} records. Check your package mirror, or "
            "delete its line there to accept another."
        )
    return wheel
