"""Packages that another needs for everyday work, though it does not declare them."""

import tempfile
import zipfile
from collections.abc import Collection
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from .wheels import Wheel, keep_wheel

# `df.style` needs these. Tinkerbook runs on them too, so they cost no download.
_COMPANIONS = {"pandas": ("jinja2", "markupsafe")}
_ABOUT = ("METADATA", "LICENSE.txt")


def companions_of(wheels: Collection[Wheel]) -> list[Wheel]:
    names = {wheel.name for wheel in wheels}
    wanted = {each for name in names for each in _COMPANIONS.get(name, ())} - names
    return [_from_this_machine(name) for name in sorted(wanted)]


@cache
def _from_this_machine(name: str) -> Wheel:
    """A wheel of the installed package's Python files. MarkupSafe's compiled part is optional."""
    installed = distribution(name)
    with tempfile.TemporaryDirectory() as folder:
        wheel = Path(folder, f"{name}-{installed.version}-py3-none-any.whl")
        with zipfile.ZipFile(wheel, "w") as archive:
            for file in sorted(installed.files or ()):
                if file.suffix == ".py" or file.name in _ABOUT:
                    archive.writestr(zipfile.ZipInfo(file.as_posix()), file.read_binary())
        return keep_wheel(wheel, "course")
