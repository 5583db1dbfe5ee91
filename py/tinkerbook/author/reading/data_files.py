"""The data files that a lesson names, and where its Python finds each."""

import ast
import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...core.data import SHARED_FOLDER
from ..cache.folders import cached
from ..faults import Faults
from .attachments import MAX_FILE_BYTES, address_of, find_file
from .files import composed, is_file_name, is_hidden, on_disk, read_text

TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json")
# A file this small costs less in the lesson's pack than in a request of its own.
_PACKED_BYTES = 64_000
_FILE_NAME = re.compile(
    r"[^\n/][^\n]*\.(?!(py|md|toml|lock|ipynb|pack)$)\w*[a-z]\w*", re.IGNORECASE
)


def is_data_name(text: str) -> bool:
    return is_file_name(text) and bool(_FILE_NAME.fullmatch(text))


def is_data_suffix(file: Path) -> bool:
    """Whether a file is data, going by its suffix. This is for files that are only linked to."""
    return file.suffix.lower() in (*TEXT_SUFFIXES, ".npy", ".npz", ".xlsx", ".parquet")


def file_names_in(code: str) -> Iterator[str]:
    """The strings in some Python that could each be a data file's whole name."""
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):
        return  # Pyodide reports it, in the words of the Python that will run it.
    for node in nodes:
        match node:
            case ast.Constant(str(name)) if is_data_name(name):
                yield name


@dataclass
class _Found:
    address: str
    copy: Path
    """The cached copy that is published. node/host.ts finds it there by its address."""
    is_packed: bool = False


class DataFiles:
    """A name is looked for beside the file that has it, and then in the course's data folder."""

    def __init__(self, root: Path, lesson: Path, faults: Faults) -> None:
        self._root, self._faults = root, faults
        # As deep as the lesson's own folder, so that ../ leads to the same places.
        self._working_folder = self._place(lesson.with_name("_files"))
        self._found: dict[Path, _Found] = {}
        self._links: dict[str, str] = {}
        self.looked_at: set[Path] = set()
        """A change to any of these can change what is found."""
        self.unreadable: set[Path] = set()
        self.offered: dict[str, str] = {}
        """The address of each file that a student can download, by the name that opens it."""

    def add_named_in(self, code: str, file: Path) -> None:
        for name in file_names_in(code):
            if found := self._look_for(name, file.parent):
                self._add(found, name, file)

    def add_listed(self, pattern: str, file: Path, line: int) -> None:
        """An entry of the `files` setting: a name, or one with * in its last part."""
        names = [pattern]
        if "*" in pattern and is_file_name(pattern):
            parent, last = posixpath.split(pattern)
            folders = [on_disk(each, parent) for each in self._folders(pattern, file.parent)]
            self.looked_at.update(folders)
            inside = [path for folder in folders for path in sorted(folder.glob("*"))]
            matches = [p.name for p in inside if p.match(last) and not is_hidden(p) and p.is_file()]
            found = [posixpath.join(parent, name) for name in matches if is_data_name(name)]
            names = found or names
        for name in names:
            with self._faults.collected():
                path = self._look_for(name, file.parent) or find_file(name, self._root, file, line)
                self._add(path, name, file)

    def _folders(self, name: str, beside: Path) -> list[Path]:
        is_from_root = name.startswith(f"{SHARED_FOLDER}/")
        return [beside, self._root if is_from_root else self._root / SHARED_FOLDER]

    def _look_for(self, name: str, beside: Path) -> Path | None:
        for folder in self._folders(name, beside) if is_file_name(name) else ():
            path = on_disk(folder, name).resolve()
            if path.is_relative_to(self._root) and "/." not in self._place(path):
                self.looked_at.add(path)
                if path.is_file():
                    return path
        return None

    def _add(self, path: Path, name: str, naming: Path) -> None:
        if path not in self._found and path not in self.unreadable:
            with self._faults.collected():
                self._found[path] = self._copy(path)
        if not (found := self._found.get(path)):
            self.unreadable.add(path)
            return
        is_shared = path.is_relative_to(self._root / SHARED_FOLDER)
        is_small = found.copy.stat().st_size <= _PACKED_BYTES
        found.is_packed |= naming.suffix == ".py" and is_small and not is_shared
        name = posixpath.normpath(composed(name))
        for folder in (self._place(naming.parent), self._working_folder):
            link = posixpath.normpath(f"{folder}/{name}")
            if link.startswith("/course/") and link != self._place(path):
                self._links.setdefault(link, self._place(path))
        if not path.name.startswith("_"):
            self.offered.setdefault(name, found.address)

    def _copy(self, path: Path) -> _Found:
        """Text loses its byte-order mark and Windows line endings, which trip up plain `open`."""
        if path.suffix.lower() in TEXT_SUFFIXES:
            content = read_text(path, MAX_FILE_BYTES).encode()
        else:
            content = find_file(path.name, self._root, path, 1).read_bytes()
        address = address_of(path, content)

        def write(folder: Path) -> None:
            (folder / "content").write_bytes(content)

        return _Found(address, cached(f"data-{posixpath.basename(address)}", write) / "content")

    def _place(self, path: Path) -> str:
        return f"/course/{composed(path.relative_to(self._root).as_posix())}"

    def sources(self) -> list[Path]:
        return list(self._found)

    def published(self) -> dict[str, Path]:
        return {found.address: found.copy for found in self._found.values()}

    def mounted(self) -> dict[str, bytes]:
        """What goes in the lesson's pack. data.json is the Layout of data-files.ts."""
        if not self._found:
            return {}
        packed, later = {}, {}
        for path, found in self._found.items():
            if found.is_packed:
                packed[self._place(path)] = found.copy.read_bytes()
            else:
                size = found.copy.stat().st_size
                later[self._place(path)] = {"address": found.address, "size": size}
        links = {link: to for link, to in self._links.items() if link not in packed | later}
        layout = {"folder": self._working_folder, "links": links, "later": later}
        return packed | {"/course/data.json": json.dumps(layout, sort_keys=True).encode()}
