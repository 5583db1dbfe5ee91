"""In a site built with `--only`, turn links to the lessons that are left out into plain text."""

import json
import re
from dataclasses import replace
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit

from ..lesson.as_notebook import SITE
from ..reading.course import Course, Lesson
from ..records.compiled import Compiled

_LINK = re.compile(r'<a href="([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)
_MARKDOWN_LINK = re.compile(
    rf"(?<!!)\[((?:[^][]|\[[^][]*\])*)\]\(({re.escape(SITE)}[^\s)]*)[^)]*\)"
)


def without_links_to_the_rest(
    course: Course, lessons: dict[Lesson, Compiled]
) -> dict[Lesson, Compiled]:
    absent = {lesson.id for lesson in course.pages if lesson not in lessons}
    if not absent:
        return lessons
    return {
        lesson: _unlinked(lesson, compiled, absent, lessons) for lesson, compiled in lessons.items()
    }


def _unlinked(
    lesson: Lesson, compiled: Compiled, absent: set[str], lessons: dict[Lesson, Compiled]
) -> Compiled:
    def is_absent(address: str) -> bool:
        whole = urljoin(f"{SITE}{lesson.id}/", address)
        target = urlsplit(unquote(whole))
        if not whole.startswith(SITE):
            return False
        if target.path.strip("/") == "glossary":
            # The glossary has only the terms of the built lessons, and is not made if there are
            # none.
            term = f'<dfn id="{target.fragment}"' if "term." in target.fragment else "<dfn"
            return not any(term in each.body for each in lessons.values())
        return target.path.strip("/") in absent

    def in_html(html: str) -> str:
        return _LINK.sub(lambda link: link[2] if is_absent(unescape(link[1])) else link[0], html)

    notebook = json.loads(compiled.notebook)
    for cell in notebook["cells"]:
        cell["source"] = _MARKDOWN_LINK.sub(
            lambda link: link[1] if is_absent(link[2]) else link[0], cell["source"]
        )
    return replace(
        compiled,
        body=in_html(compiled.body),
        primers=[each | {"html": in_html(each["html"])} for each in compiled.primers],
        headings=[each | {"html": in_html(each["html"])} for each in compiled.headings],
        reference=in_html(compiled.reference),
        aim=in_html(compiled.aim),
        for_review={name: list(map(in_html, draws)) for name, draws in compiled.for_review.items()},
        notebook=json.dumps(notebook),
    )
