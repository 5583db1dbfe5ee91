"""The files that a class handed in: in a folder, or in the zip that an LMS gives a teacher."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath

from .files import MAX_MEGABYTES, BadFile

SYSTEM_FILES = {"__MACOSX", "Thumbs.db", "desktop.ini"}
# Hidden files start with a dot. So may Moodle's folder for a student with one name: ". Sukarno".
_HIDDEN = re.compile(r"\._|\.(?!.*_assignsubmission_)")

Reader = Callable[[], bytes]
"""Reads one file, or raises BadFile. It is called at each use, so that none stays in memory."""

_UNREADABLE_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def submissions(
    source: Path, ignored: Collection[Path], stack: ExitStack
) -> Iterator[tuple[str, Reader]]:
    """Each file's path within `source`, and its reader. Archives stay open until `stack` closes."""
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        name = path.relative_to(source).as_posix() if source.is_dir() else path.name
        if _is_hidden(name) or not path.is_file() or path.resolve() in ignored:
            continue
        if not _is_zip(name):
            yield name, partial(_read_file, path)
            continue
        try:
            archive = stack.enter_context(zipfile.ZipFile(path))
        except _UNREADABLE_ZIP:
            yield name, _refuse_zip
        else:
            yield from _in_archive(archive, f"{name}/" if source.is_dir() else "")
            if not _members(archive):
                yield name, _refuse_zip


def _in_archive(archive: zipfile.ZipFile, prefix: str) -> Iterator[tuple[str, Reader]]:
    for member in _members(archive):
        read = partial(_read_member, archive, member)
        if not _is_zip(member.filename):
            yield prefix + member.filename, read
            continue
        # A student zipped their file before handing it in.
        try:
            inner = _members(zipfile.ZipFile(io.BytesIO(read())))
        except (BadFile, *_UNREADABLE_ZIP):
            inner = []
        if not inner:
            yield prefix + member.filename, _refuse_zip
        for each in inner:
            yield f"{prefix}{member.filename}/{each.filename}", partial(_read_inner, read, each)


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [each for each in archive.infolist() if not (each.is_dir() or _is_hidden(each.filename))]


def _is_hidden(name: str) -> bool:
    return any(_HIDDEN.match(part) or part in SYSTEM_FILES for part in PurePosixPath(name).parts)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise BadFile("report.too_big", limit=MAX_MEGABYTES)


def _read_file(path: Path) -> bytes:
    try:
        _check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise BadFile("report.unreadable", cause=error.strerror) from error


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_size(member.file_size)
    try:
        with archive.open(member) as opened:
            return opened.read(member.file_size + 1)
    except _UNREADABLE_ZIP as error:
        raise BadFile("report.archive") from error


def _read_inner(read_outer: Reader, member: zipfile.ZipInfo) -> bytes:
    return _read_member(zipfile.ZipFile(io.BytesIO(read_outer())), member)


def _refuse_zip() -> bytes:
    raise BadFile("report.archive")
