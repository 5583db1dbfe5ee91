"""A notebook's cells, read from its file."""

import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat

from ....faults import SetupError

MAX_NOTEBOOK_BYTES = 100_000_000


@dataclass
class Cell:
    number: int
    kind: str
    """"markdown", "code" or "raw"."""
    source: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    outputs: Sequence[Mapping[str, Any]] = ()
    attachments: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    original: str = ""
    """The source before anything was withheld. It is never published."""
    fold: str = ""
    """The title of the fold that hides this cell, if any."""
    runs: bool = True
    may_fail: bool = False

    @property
    def tags(self) -> set[str]:
        """Tools differ on whether a tag has hyphens or underscores."""
        return {str(tag).lower().replace("_", "-") for tag in self.metadata.get("tags") or ()}

    def setting(self, tool: str, name: str) -> Any:
        settings = self.metadata.get(tool)
        return settings.get(name) if isinstance(settings, Mapping) else None


def read_notebook(file: Path) -> tuple[list[Cell], Mapping[str, Any]]:
    """Its cells and its own metadata."""
    if file.stat().st_size > MAX_NOTEBOOK_BYTES:
        limit = MAX_NOTEBOOK_BYTES // 10**6
        raise SetupError(f"{file} is over the limit of {limit} MB: clear its outputs, and save it.")
    content = file.read_bytes()
    try:
        notebook = _in_format_4(json.loads(content))
        cells = [_cell(number, each) for number, each in enumerate(notebook["cells"], 1)]
        metadata = notebook["metadata"]
        language = str((metadata.get("kernelspec") or {}).get("language") or "python")
    except (ValueError, AttributeError, LookupError, TypeError, nbformat.ValidationError):
        raise SetupError(
            f"{file} is not a Jupyter notebook: save it from Jupyter or Colab as an .ipynb file."
        ) from None
    if not language.lower().startswith("python"):
        raise SetupError(f"{file} is written in {language}, and a lesson can run only Python.")
    return cells, metadata


def _in_format_4(saved: dict[str, Any]) -> Any:
    """Tools other than Jupyter write a version as 4.0 or "4", and leave out empty metadata."""
    for key, usual in {"nbformat": 4, "nbformat_minor": 0}.items():
        saved[key] = int(float(saved.get(key) or usual))
    for part in [saved, *saved.get("cells", ())]:
        part["metadata"] = part.get("metadata") or {}
    with warnings.catch_warnings(action="ignore"):
        return nbformat.reads(json.dumps(saved), 4)  # type: ignore[no-untyped-call]


def _cell(number: int, saved: Mapping[str, Any]) -> Cell:
    source = saved["source"].replace("\r\n", "\n")
    outputs, attachments = saved.get("outputs") or (), saved.get("attachments") or {}
    return Cell(number, saved["cell_type"], source, saved["metadata"], outputs, attachments, source)
