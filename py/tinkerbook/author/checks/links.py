"""Check that links within the site, and each lesson's prerequisites, lead somewhere."""

from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from ..faults import Faults
from ..reading.course import Course, Lesson
from ..reading.files import suggestion
from ..records.compiled import Compiled

_ROOT = "/site/"


def check_links(course: Course, lessons: dict[Lesson, Compiled], faults: Faults) -> None:
    pages = {f"{_ROOT}{lesson.id}/": lessons.get(lesson) for lesson in course.pages}
    others = "", "licences/", "glossary/", "review/", "scratch/"
    pages |= dict.fromkeys(_ROOT + name for name in others)
    ids = [lesson.id for lesson in course.pages]
    # A mistake such as a missing ::: hides a page's headings, so links to them are not checked.
    faulty = {fault.file for fault in faults}
    pages |= {f"{_ROOT}{lesson.id}/": None for lesson in course.pages if lesson.file in faulty}
    for lesson, compiled in lessons.items():
        earlier = ids[: ids.index(lesson.id)]
        for name in lesson.settings.requires:
            if name not in earlier:
                message = f"No earlier lesson is called {name!r}. {suggestion(name, earlier)}"
                faults.append(lesson.setting_fault("requires", message))
        for file, line, address in compiled.links:
            target = urlsplit(unquote(urljoin(f"{_ROOT}{lesson.id}/", address)))
            path = target.path.rstrip("/") + "/"
            if path not in pages:
                remedy = suggestion(address, [f"../../{name}/" for name in ids])
                faults.add(Path(file), line, f"The link {address!r} leads nowhere. {remedy}")
            elif target.fragment and (page := pages[path]):
                html = [page.body, page.reference, *(each["html"] for each in page.primers)]
                is_lab_state = target.fragment.startswith("lab=")
                if not is_lab_state and f'id="{target.fragment}"' not in "".join(html):
                    remedy = suggestion(target.fragment, [each["id"] for each in page.headings])
                    faults.add(Path(file), line, f"That page has no #{target.fragment}. {remedy}")
