"""Find labs and exercises that are not on the lesson's page, and options with no explanation."""

import re
from collections.abc import Iterator

from ..reading.blocks import Block
from ..reading.course import Lesson, in_order
from ..reading.markdown import line_of
from ..reading.sources import Sources

LooseEnd = tuple[str, int, str]


def loose_ends(
    lesson: Lesson, blocks: list[Block], sources: Sources, is_whole: bool
) -> Iterator[LooseEnd]:
    yield from _unexplained_options(blocks)
    if is_whole:
        yield from _unplaced_labs(blocks, sources)
        yield from _unplaced_exercises(lesson, sources)


def _unexplained_options(blocks: list[Block]) -> Iterator[LooseEnd]:
    message = "This option has no explanation. Add one under it: indent a > as far as its words."
    for block in blocks:
        for option in block.question.options if block.question and block.kind == "question" else ():
            if not option.explanation:
                yield str(block.file), line_of(option.label), message


def _unplaced_labs(blocks: list[Block], sources: Sources) -> Iterator[LooseEnd]:
    for name, (file, line) in sources.labs.items():
        kinds = {block.kind for block in blocks if block.lab and block.lab.lab == name}
        naming = "" if name == "lab" else f' that says lab = "{name}"'
        if name in sources.labs_with_tasks and "tasks" not in kinds:
            remedy = f"Add a ```tasks block{naming} to lesson.md."
            yield str(file), line, f"This lab's tasks are not on the page. {remedy}"
        elif not kinds:
            remedy = f"Add a ```lab block{naming} to lesson.md."
            yield str(file), line, f"This lab is not on the page. {remedy}"


def _unplaced_exercises(lesson: Lesson, sources: Sources) -> Iterator[LooseEnd]:
    for file in in_order(lesson.file.parent):
        # A name with a space or a bracket in it is a copy that a file manager made.
        is_unused = re.fullmatch(r"[\w-]+\.py", file.name) and file not in sources.texts
        if is_unused and file.is_file() and b"Exercise(" in file.read_bytes():
            block = "::: exercise" + ("" if file.stem == "exercise" else f" {file.stem}")
            remedy = f"Add a `{block}` block to lesson.md, or start the file's name with _."
            yield str(file), 1, f"This exercise is not on the page. {remedy}"
