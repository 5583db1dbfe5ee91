"""The record of the ids that students' saved work may be kept under."""

from pathlib import Path

from .build import Site
from .faults import Fault
from .reading.files import read_text

IDS_FILE = "ids.txt"
HEADER = (
    "# Students' saved work is kept under these ids. `tinkerbook check` adds new ones, and warns\n"
    "# when one goes away. Commit this file.\n"
)
_KINDS = {"tasks": "lab", "predict": "prediction"}
_REMEDY = "Put the id back, or run `tinkerbook check --accept-ids` if that is all right."


def review_ids(site: Site, *, accept: bool) -> list[Fault]:
    """Warn of recorded ids that are gone, and record new ones. `accept` forgets the gone ones.

    A course keeps a record once it has the file, which `new` and `accept` write.
    """
    file = site.course.root / IDS_FILE
    if not (accept or file.is_file()):
        return []
    text = read_text(file) if file.is_file() else ""
    recorded = {
        " ".join(line.split()): number
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.startswith("#")
    }
    present = _present(site)
    unseen = {lesson.id for lesson in site.course.lessons if lesson not in site.lessons}
    gone = {entry for entry in recorded.keys() - present if entry.split()[0] not in unseen}
    entries = sorted((recorded.keys() | present) - (gone if accept else set()))
    if set(entries) != recorded.keys():
        file.write_bytes((HEADER + "".join(f"{entry}\n" for entry in entries)).encode())
        recorded = {entry: n for n, entry in enumerate(entries, HEADER.count("\n") + 1)}
    # A lesson that is gone gets one warning, not one for each of its parts.
    news = [entry for entry in sorted(gone) if " " not in entry or entry.split()[0] not in gone]
    return [] if accept else [_warning(entry, file, recorded[entry]) for entry in news]


def _present(site: Site) -> set[str]:
    entries = {f"course {site.course.settings.id}"}
    for lesson, compiled in site.lessons.items():
        # A snippet with no name of its own changes its id with every edit.
        blocks = [block for block in compiled.blocks if block.get("named", True)]
        entries.add(lesson.id)
        entries |= {f"{lesson.id} {_KINDS.get(b['kind'], b['kind'])} {b['id']}" for b in blocks}
        entries |= {f"{lesson.id} task {task['id']}" for task in compiled.tasks}
    return entries


def _warning(entry: str, file: Path, line: int) -> Fault:
    match entry.split():
        case ["course", name]:
            cause = f"The course's id was {name!r}, so files exported earlier cannot be imported."
        case [lesson, kind, name]:
            cause = f"The {kind} {name!r} is gone from {lesson}, so work saved for it won't show."
        case _:
            cause = f"The lesson {entry} is gone, so work saved in it won't show."
    return Fault(file, line, f"{cause} {_REMEDY}")
