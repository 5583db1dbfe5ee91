"""Fetch a wheel from one of the two sources: Pyodide's distribution or PyPI."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from ..runtime.fetch import download_wheel
from . import distribution
from .wheels import Wheel, keep_wheel, kept_path, read_wheel

Download = Callable[[str, Path], Path | None]
"""Saves the newest wheel that meets a requirement in a folder. None means that it has none."""

SOURCES: dict[str, Download] = {"pyodide": distribution.download_wheel, "pypi": download_wheel}
"""By the name that the lock file records, in the order in which they are tried."""


def fetch(source: str, requirement: str) -> Wheel | None:
    # The distribution's hashes are known beforehand, so no course downloads a wheel a second time.
    entry = distribution.entry_for(requirement) if source == "pyodide" else None
    if entry and (kept := kept_path(entry["file_name"], entry["sha256"])).is_file():
        return read_wheel(kept, source)
    with tempfile.TemporaryDirectory() as folder:
        file = SOURCES[source](requirement, Path(folder))
        return keep_wheel(file, source) if file else None
