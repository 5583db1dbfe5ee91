"""The credits for the data that a site publishes, for the licences page and each lesson."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from posixpath import basename

from markdown_it import MarkdownIt
from markupsafe import Markup

from ..reading.course import Course
from ..reading.files import composed
from ..records.compiled import Compiled


@dataclass
class Credited:
    names: list[str]
    markdown: str

    @property
    def html(self) -> Markup:
        return Markup(MarkdownIt("commonmark", {"html": False}).renderInline(self.markdown))


def credits_for(course: Course, lessons: Iterable[Compiled]) -> list[Credited]:
    """For the files that these lessons publish, in the order of course.toml."""
    paths = sorted({path for compiled in lessons for path in compiled.sources})
    found = (
        Credited(_names(path for path in paths if _is_among(path, credit.files)), credit.text)
        for credit in course.settings.credits
    )
    return [each for each in found if each.names]


def uncredited_data(course: Course, lessons: Iterable[Compiled]) -> list[str]:
    patterns = [pattern for credit in course.settings.credits for pattern in credit.files]
    data = {path for each in lessons for path, is_data in each.sources.items() if is_data}
    return _names(path for path in sorted(data) if not _is_among(path, patterns))


def notebook_with_credits(course: Course, compiled: Compiled) -> bytes:
    """The notebook holds the data, so its first cell ends with their credits."""
    notebook = json.loads(compiled.notebook)
    for each in credits_for(course, [compiled]):
        notebook["cells"][0]["source"] += f"\n\n`{'`, `'.join(each.names)}`: {each.markdown}"
    return json.dumps(notebook).encode()


def _is_among(path: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(path, composed(each).replace("[", "[[]")) for each in patterns)


def _names(paths: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(basename, paths)))
