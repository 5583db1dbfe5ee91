"""Read and validate the progress files that students exported. Their code is never run."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from pydantic import Field, ValidationError

from ....core.words import say
from ...records.outline import Outline
from .pasted import pasted_file
from .records import UNKNOWN, Record, Saved, Time

# These mirror site/src/progress/transfer/file.ts.
KIND = "tinkerbook-progress"
VERSION = 2
MAX_MEGABYTES = 10


class Identity(Saved):
    id: str
    name: str
    login: str = ""


class DatedOutline(Outline):
    # Left out of a dump, so that outlines which differ only in this count as one.
    published_at: Time = Field(UNKNOWN, exclude=True)


class ProgressFile(Saved):
    course: str
    exported_at: Time
    student: Identity
    lessons: dict[str, Record]
    # Missing if the browser couldn't fetch it. The other students' files supply it.
    outline: DatedOutline | None = None


class Skipped(NamedTuple):
    file: str
    reason: str


class BadFile(Exception):
    """`words` is the key of the reason, which is put in the report's language later."""

    def __init__(self, words: str, **slots: object) -> None:
        self.words, self.slots = words, slots

    def __str__(self) -> str:
        return say(self.words, **self.slots)


def _parse(content: bytes) -> object:
    # Notepad may save as UTF-16, which puts a zero byte beside each letter.
    if KIND.encode() not in content.replace(b"\0", b""):
        raise BadFile("report.not_progress")
    try:
        with suppress(json.JSONDecodeError):
            return json.loads(content)
        return pasted_file(content, KIND)
    except UnicodeError as error:
        raise BadFile("report.encoding") from error
    except (ValueError, RecursionError) as error:
        raise BadFile("report.cut_short") from error


def read_file(content: bytes, *, with_outline: bool = True) -> ProgressFile:
    parsed = _parse(content)
    if not isinstance(parsed, dict) or parsed.get("kind") != KIND:
        raise BadFile("report.not_progress")
    version = parsed.get("version")
    if isinstance(version, int) and version > VERSION:
        raise BadFile("report.newer")
    if version not in range(1, VERSION + 1):
        raise BadFile("report.damaged", place="version")
    if not with_outline:
        parsed.pop("outline", None)
    try:
        return ProgressFile.model_validate(parsed, context={"version": version})
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise BadFile("report.damaged", place=place) from error


@dataclass(frozen=True)
class Submission:
    """A valid file's details. Its saved work is read again on demand, to save memory."""

    course: str
    exported_at: int
    student: Identity
    outline: Outline | None
    published_at: int
    """When the student's copy of the course was on its server. Earlier releases did not say."""
    read: Callable[[], bytes]

    def lessons(self) -> dict[str, Record]:
        return read_file(self.read(), with_outline=False).lessons


def read_all(
    files: Iterable[tuple[str, Callable[[], bytes]]],
) -> tuple[dict[str, Submission], dict[str, BadFile]]:
    """The good files and the bad ones, by name."""
    good: dict[str, Submission] = {}
    bad: dict[str, BadFile] = {}
    # Every file carries the course's outline, and a class has only a few that differ.
    outlines: dict[str, Outline] = {}
    for path, read in files:
        # A zip can hold two files of one name.
        names = chain([path], (f"{path} ({number})" for number in count(2)))
        name = next(name for name in names if name not in good and name not in bad)
        try:
            file = read_file(read())
        except BadFile as refusal:
            # Without its traceback, which holds the file's content.
            bad[name] = BadFile(refusal.words, **refusal.slots)
        else:
            own = file.outline
            outline = own and outlines.setdefault(own.model_dump_json(), own)
            published_at = own.published_at if own else UNKNOWN
            good[name] = Submission(
                file.course, file.exported_at, file.student, outline, published_at, read
            )
    return good, bad
