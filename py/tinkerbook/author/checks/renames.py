"""Check a lesson's `formerly` and `renamed` settings, which let saved work follow a new name."""

import re
from collections.abc import Iterator

from ...core.messages import Json
from ..faults import Faults
from ..reading.course import RESERVED, Course, Lesson
from ..reading.files import suggestion
from ..records.compiled import Compiled

KINDS = ("lab", "task", "prediction", "question", "exercise", "snippet")
_KIND_OF_BLOCK = {"tasks": "lab", "predict": "prediction"}


def saved_ids(compiled: Compiled) -> Iterator[tuple[str, str]]:
    """The kind and id of each part of a lesson that work is saved under."""
    for block in compiled.blocks:
        # A snippet with no name of its own changes its id with every edit.
        if block["kind"] != "snippet" or block["named"]:
            yield _KIND_OF_BLOCK.get(block["kind"], block["kind"]), block["id"]
    for task in compiled.tasks:
        yield "task", task["id"]


def renames_of(course: Course) -> Json:
    """Every old name with its new one, in the shape of Renames in progress/store/renames.ts."""
    return {
        "lessons": {old: each.id for each in course.pages for old in each.settings.formerly},
        "ids": {
            each.id: {f"{kind}s": ids for kind, ids in each.settings.renamed.items()}
            for each in course.pages
            if each.settings.renamed
        },
    }


def check_renames(course: Course, lessons: dict[Lesson, Compiled], faults: Faults) -> None:
    owners = {lesson.id: lesson for lesson in course.pages}
    for lesson in course.pages:
        for old in lesson.settings.formerly:
            if not re.fullmatch(r"[\w-]+/[\w-]+", old) or old.split("/")[0] in RESERVED:
                message = f"{old!r} is not a lesson's address. Write it like {lesson.id!r}."
                faults.append(lesson.setting_fault("formerly", message))
            elif old in owners:
                message = f"The address {old!r} already leads to {owners[old].code}. Remove it."
                faults.append(lesson.setting_fault("formerly", message))
            owners.setdefault(old, lesson)
    # A lesson with other faults has lost its faulty blocks, so its new ids would seem missing.
    faulty = {fault.file.parent for fault in faults}
    for lesson, compiled in lessons.items():
        if lesson.file.parent not in faulty:
            faults.extend(
                lesson.setting_fault(key, message) for key, message in _slips(lesson, compiled)
            )


def _slips(lesson: Lesson, compiled: Compiled) -> Iterator[tuple[str, str]]:
    for kind, ids in lesson.settings.renamed.items():
        if kind not in KINDS:
            yield f"renamed.{kind}", f"No work is saved for a {kind!r}. {suggestion(kind, KINDS)}"
            continue
        present = [name for each, name in saved_ids(compiled) if each == kind]
        for old, new in ids.items():
            key = f"renamed.{kind}.{old}"
            if old in present:
                yield key, f"The {kind} {old!r} is still here. Write the old id, then = the new."
            elif new not in present:
                yield key, f"This lesson has no {kind} {new!r}. {suggestion(new, present)}"
