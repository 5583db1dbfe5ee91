"""Wheels, as the browser's Python sees them."""

import hashlib
import shutil
import zipfile
from collections.abc import Collection
from dataclasses import dataclass
from email import message_from_bytes
from pathlib import Path

from packaging.requirements import Requirement
from packaging.tags import compatible_tags, cpython_tags
from packaging.utils import parse_wheel_filename
from packaging.version import Version

from ..cache.folders import cache_folder, cached, digest
from ..runtime.fetch import PLATFORM, PYTHON
from . import distribution

_MAJOR, _MINOR = Version(PYTHON).release[:2]
_TAGS = {
    *cpython_tags((_MAJOR, _MINOR), [f"cp{_MAJOR}{_MINOR}"], [PLATFORM]),
    *compatible_tags((_MAJOR, _MINOR), f"cp{_MAJOR}{_MINOR}", [PLATFORM]),
}
# Every marker is given, because one that is left out takes its value from the author's machine.
MARKERS = {
    "implementation_name": "cpython",
    "implementation_version": PYTHON,
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "0",
    "platform_system": "Emscripten",
    "platform_version": "#1",
    "python_full_version": PYTHON,
    "python_version": f"{_MAJOR}.{_MINOR}",
    "sys_platform": "emscripten",
}


class PackageError(Exception):
    """Its message is for the author."""


@dataclass(frozen=True)
class Wheel:
    file: Path
    source: str
    sha256: str
    name: str
    version: Version
    requirements: tuple[Requirement, ...]
    importable: frozenset[str]


def runs_in_the_browser(file_name: str) -> bool:
    """Whether a wheel is pure Python, or was compiled for this very Python and ABI."""
    return not _TAGS.isdisjoint(parse_wheel_filename(file_name)[3])


def applies(requirement: Requirement, extras: Collection[str] = ()) -> bool:
    marker = requirement.marker
    return not marker or any(marker.evaluate(MARKERS | {"extra": each}) for each in ["", *extras])


def read_wheel(file: Path, source: str) -> Wheel:
    try:
        name, version, *_ = parse_wheel_filename(file.name)
        with zipfile.ZipFile(file) as archive:
            paths = archive.namelist()
            [about] = [p for p in paths if p.endswith(".dist-info/METADATA") and p.count("/") == 1]
            needs = message_from_bytes(archive.read(about)).get_all("Requires-Dist", [])
        requirements = list(map(Requirement, needs))
    except (ValueError, zipfile.BadZipFile) as error:
        raise PackageError(
            f"{file.name} is damaged, or has been renamed. Use the wheel as it was built."
        ) from error
    if source == "pyodide":
        requirements = distribution.requirements_of(name, requirements)
    modules = [path for path in paths if path.endswith((".py", ".so"))]
    importable = frozenset(path.split("/")[0].split(".")[0] for path in modules)
    return Wheel(file, source, _sha256(file), name, version, tuple(requirements), importable)


def kept_path(file_name: str, sha256: str) -> Path:
    """The folder follows the content, and so does the address at which the wheel is published."""
    return cache_folder() / f"wheel-{digest(file_name, sha256)}" / file_name


def keep_wheel(file: Path, source: str) -> Wheel:
    """A copy of it in the user's cache."""
    kept = kept_path(file.name, _sha256(file))

    def copy(folder: Path) -> None:
        shutil.copyfile(file, folder / file.name)

    cached(kept.parent.name, copy)
    return read_wheel(kept, source)


def _sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
