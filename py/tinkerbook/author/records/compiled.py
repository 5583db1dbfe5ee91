"""A lesson, computed and rendered, and the site that holds them all."""

import base64
from dataclasses import dataclass
from pathlib import Path

from ...core.messages.rendering import TaskDescription
from ..packages.packing import Packed
from ..reading.course import Course, Lesson
from ..runtime.host import Host
from .blocks import CompiledBlock, ExerciseBlock, LabBlock, QuestionBlock, SnippetBlock

Files = dict[str, bytes | Path]
"""A site, or part of one: content by address."""


@dataclass
class Compiled:
    body: str
    primers: list[dict[str, str]]
    reference: str
    aim: str
    picture: str
    headings: list[dict[str, str]]
    links: list[tuple[str, int, str]]
    """Each link within the site, as (file, line, address)."""
    files: dict[str, str]
    """The author's files to publish, by address."""
    data: dict[str, str]
    """The address of each data file that a student can download, by its name."""
    sources: dict[str, bool]
    """Each published file's path in the course, and whether it is data."""
    notebook: str
    encoded_pack: str
    wheels: list[str]
    packages: Packed | None
    blocks: list[CompiledBlock]
    """Every block with an id, in reading order, less any that did not compile."""
    for_review: dict[str, list[str]]
    """The HTML of each question, by id, once for each draw that the Review page shows."""
    loose_ends: list[tuple[str, int, str]]
    """What `check` refuses but a draft may have, as (file, line, message)."""

    @property
    def pack(self) -> bytes:
        return base64.b64decode(self.encoded_pack)

    def mount(self, host: Host) -> None:
        host.mount([self.pack], self.packages)

    @property
    def labs(self) -> list[LabBlock]:
        return [b for b in self.blocks if b["kind"] == "lab" or b["kind"] == "tasks"]

    @property
    def tasks(self) -> list[TaskDescription]:
        return [task for block in self.labs for task in block["tasks"]]

    @property
    def exercises(self) -> list[ExerciseBlock]:
        return [block for block in self.blocks if block["kind"] == "exercise"]

    @property
    def snippets(self) -> list[SnippetBlock]:
        return [block for block in self.blocks if block["kind"] == "snippet"]

    @property
    def questions(self) -> list[QuestionBlock]:
        return [block for block in self.blocks if block["kind"] == "question"]

    @property
    def predictions(self) -> list[QuestionBlock]:
        return [block for block in self.blocks if block["kind"] == "predict"]


@dataclass
class Site:
    course: Course
    lessons: dict[Lesson, Compiled]
    files: Files

    @property
    def lesson_count(self) -> int:
        return sum(not lesson.is_review for lesson in self.lessons)
