"""Collect the files that a notebook uses, and remarks on what could not be converted."""

import posixpath
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ....faults import CourseError
from ....reading.attachments import MAX_FILE_BYTES
from ....reading.data_files import TEXT_SUFFIXES, is_data_name
from ....reading.files import composed, is_hidden, on_disk, read_text


class Belongings:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.cell = 0
        """The number of the notebook's cell that is being read."""
        self.files: dict[str, bytes] = {}
        self.listed: list[str] = []
        """Files that no string in the code names in full, so the front matter must list them."""
        self._remarks: dict[str, list[int]] = {}

    def remark(self, text: str) -> None:
        cells = self._remarks.setdefault(text, [])
        if self.cell not in cells:
            cells.append(self.cell)

    def remarks(self) -> list[str]:
        return [
            f"Cell{'s' * (len(cells) > 1)} {', '.join(map(str, sorted(cells)))}: {text}"
            for text, cells in sorted(self._remarks.items(), key=lambda remark: min(remark[1]))
        ]

    def add(self, name: str, content: bytes) -> str:
        """Returns its name in the lesson, which differs if another file has that one."""
        stem, suffix = posixpath.splitext(name)
        count = 1
        while self.files.setdefault(name, content) != content:
            count += 1
            name = f"{stem}-{count}{suffix}"
        return name

    def has(self, written: str) -> bool:
        return self._find(written) is not None

    def copy(self, written: str) -> str | None:
        """Take a file that the notebook names. Returns its name in the lesson."""
        if not (file := self._find(written)):
            return None
        if file.stat().st_size > MAX_FILE_BYTES:
            self.remark(f"{written} is left out: it is over {MAX_FILE_BYTES // 10**6} MB.")
            return None
        if file.suffix.lower() in TEXT_SUFFIXES:
            try:
                read_text(file, MAX_FILE_BYTES)
            except CourseError as error:
                self.remark(f"{written} is left out. {error.faults[0].message}")
                return None
        return self.add(_tidy(written).removeprefix("../"), file.read_bytes())

    def own_module(self, name: str) -> str | None:
        """The text of a Python file beside the notebook."""
        file = self.folder / name
        if file.is_file() and not file.is_symlink():
            with suppress(CourseError):
                return read_text(file)
        return None

    def in_a_subfolder(self, name: str) -> str | None:
        """For a name that code joins to its folder's, as in Path("data") / "a.csv"."""
        found = [each for each in self._one_deep if posixpath.basename(each) == composed(name)]
        return found[0] if len(found) == 1 else None

    @cached_property
    def _one_deep(self) -> list[str]:
        paths = [path for path in self.folder.glob("*/*") if not is_hidden(path.parent)]
        return [composed(path.relative_to(self.folder).as_posix()) for path in paths]

    def _find(self, written: str) -> Path | None:
        """A notebook is untrusted, so it gets no hidden file, nor any above its parent folder."""
        name = _tidy(written)
        if not is_data_name(name) or re.search(r"(^|/)\.|:", name.removeprefix("../")):
            return None
        file = on_disk(self.folder, name).resolve()
        return file if file.is_file() and file.is_relative_to(self.folder.parent) else None


def _tidy(written: str) -> str:
    return posixpath.normpath(composed(written).replace("\\", "/"))
