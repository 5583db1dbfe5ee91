"""The record of the ids that students' saved work may be kept under."""

from ..faults import Fault
from ..reading.course import Course
from ..reading.files import read_text
from ..reading.questions import TYPED_FORMS
from ..records.compiled import Site
from .renames import saved_ids

IDS_FILE = "ids.txt"
HEADER = (
    "# Students' saved work is kept under these ids. `tinkerbook check` adds new ones, and warns\n"
    "# when one goes away. Commit this file.\n"
)
_OR_ACCEPT = "If that is all right, run `tinkerbook check --accept-ids`."


def review_ids(site: Site, *, accept: bool) -> list[Fault]:
    """Warn of recorded ids that are gone, and record new ones. `accept` forgets the gone ones.

    A course keeps a record once it has the file, which `new` and `accept` write.
    """
    file = site.course.root / IDS_FILE
    if not (accept or file.is_file()):
        return []
    text = read_text(file) if file.is_file() else ""
    written = {
        " ".join(line.split()): number
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.startswith("#")
    }
    # Old names stay in the file, so that taking away a `formerly` or a `renamed` is noticed too.
    today = {entry: _under_new_names(entry, site.course) for entry in written}
    present = _present(site)
    unseen = {lesson.id for lesson in site.course.pages if lesson not in site.lessons}
    gone = {name for name in set(today.values()) - present if name.split()[0] not in unseen}
    kept = {entry for entry in written if not (accept and today[entry] in gone)}
    entries = sorted(kept | present)
    if set(entries) != written.keys():
        file.write_bytes((HEADER + "".join(f"{entry}\n" for entry in entries)).encode())
        written = {entry: n for n, entry in enumerate(entries, HEADER.count("\n") + 1)}
    if accept:
        return []
    lines = {name: written[entry] for entry, name in today.items()}
    # A lesson or a question that is gone gets one warning, not one for each of its parts.
    news = [name for name in sorted(gone) if _whole_of(name) not in gone]
    return [Fault(file, lines[name], f"{_warning(name)} {_OR_ACCEPT}") for name in news]


def _present(site: Site) -> set[str]:
    entries = {f"course {site.course.settings.id}"}
    for lesson, compiled in site.lessons.items():
        entries.add(lesson.id)
        entries |= {f"{lesson.id} {kind} {name}" for kind, name in saved_ids(compiled)}
        for kind, blocks in [
            ("question", compiled.questions),
            ("prediction", compiled.predictions),
        ]:
            entries |= {
                f"{lesson.id} {kind} {block['id']} option {option['id']}"
                for block in blocks
                # A typed answer is saved as it was typed.
                if block["form"] not in TYPED_FORMS
                for option in block["options"]
            }
    return entries


def _under_new_names(entry: str, course: Course) -> str:
    address, *rest = entry.split()
    for lesson in course.pages:
        if address in (lesson.id, *lesson.settings.formerly):
            if len(rest) > 1:
                rest[1] = lesson.settings.renamed.get(rest[0], {}).get(rest[1], rest[1])
            return " ".join([lesson.id, *rest])
    return entry


def _whole_of(entry: str) -> str:
    """An option's question, or any other part's lesson."""
    return " ".join(entry.split()[:-2])


def _warning(entry: str) -> str:
    match entry.split():
        case ["course", name]:
            return (
                f"The course's id was {name!r}, so files exported earlier cannot be imported. "
                "Put the id back."
            )
        case [lesson, kind, name, "option", option]:
            return (
                f"An option of the {kind} {name!r} is gone from {lesson}, so answers that chose it "
                f"won't show. If you reworded it, end its line with {{#{option}}}."
            )
        case [lesson, kind, name]:
            return (
                f"The {kind} {name!r} is gone from {lesson}, so work saved for it won't show. "
                f'If you renamed it, add renamed.{kind}.{name} = "NEW_ID" to the front matter.'
            )
        case _:
            return (
                f"The lesson {entry} is gone, so work saved in it won't show. "
                f'If you moved it, add formerly = ["{entry}"] to its front matter.'
            )
