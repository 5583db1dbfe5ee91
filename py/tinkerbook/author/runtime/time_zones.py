"""The world's time zones, as a file that any page's Python can ask for."""

import io
import json
import zipfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import zstandard

from ...core.boot.time_zones import PACKED
from ..cache.folders import cached, digest

_LEVEL = 19


def _address() -> str:
    return f"assets/tzdata-{digest(distribution('tzdata').version)}.zst"


def published() -> dict[str, Path]:
    """In the cache, it is where node/host.ts looks for a data file."""
    return {_address(): cached(f"data-{Path(_address()).name}", _write) / "content"}


@cache
def mounted() -> dict[str, bytes]:
    """What goes in a page's pack: a Layout, as data-files.ts has it."""
    later = {PACKED: {"address": _address(), "size": published()[_address()].stat().st_size}}
    return {"/course/zones.json": json.dumps({"later": later}).encode()}


def licence() -> str:
    files = sorted(distribution("tzdata").files or ())
    return "\n\n".join(file.read_text("utf-8") for file in files if "LICENSE" in file.name)


def _write(folder: Path) -> None:
    """Zones are so alike that they are compressed together, and not one by one."""
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for file in sorted(distribution("tzdata").files or ()):
            if file.parts[0] == "tzdata" and file.suffix != ".pyc":
                archive.writestr(zipfile.ZipInfo(file.as_posix()), file.read_binary())
    (folder / "content").write_bytes(zstandard.compress(whole.getvalue(), _LEVEL))
