"""Render whole pages from their templates: lessons, the home page and the rest."""

from dataclasses import replace
from typing import Any

from ...core.messages import Json
from ..checks.renames import renames_of
from ..lesson.templates import environment
from ..reading.catalogue import SHELL_AREAS
from ..reading.course import Course, Lesson
from ..records.compiled import Compiled
from ..records.outline import Outline
from .credits import credits_for, uncredited_data
from .glossary import Glossary


class Pages:
    """`shared` is the part of PageData, in page.ts, that every page has in common."""

    def __init__(
        self,
        course: Course,
        lessons: dict[Lesson, Compiled],
        shell: dict[str, list[str]],
        shared: Json,
        outline: Outline,
        glossary: Glossary,
    ) -> None:
        self.course, self.lessons, self.glossary = course, lessons, glossary
        self.jinja = environment(course.words)
        self.jinja.globals |= {"course": course, "lessons": lessons, "shell": shell}
        self.jinja.globals["glossary"] = glossary
        self.jinja.globals["all_credits"] = credits_for(course, lessons.values())
        self.jinja.globals["required"] = {each.id: each.required for each in outline.lessons}
        words = {key: text for key, text in course.words.items() if key.startswith(SHELL_AREAS)}
        self.data: Json = shared | {
            "course": course.settings.id,
            "renames": renames_of(course),
            "words": words,
            "packs": [],
            "packages": None,
        }

    def page(self, template: str, root: str, data: Json | None = None, **context: Any) -> bytes:
        context = {
            "lesson": None,
            "terms": [],
            "root": root,
            "data": self.data | {"root": root} | (data or {}),
        } | context
        return self.jinja.get_template(template).render(context).encode()

    def licences(self, texts: dict[str, str]) -> bytes:
        uncredited = uncredited_data(self.course, self.lessons.values())
        return self.page("licences.html", "../", texts=texts, uncredited=uncredited)

    def lesson(self, lesson: Lesson, data: Json) -> bytes:
        """A lesson's page. `data` has the fields of PageData for its packs and packages."""
        order = list(self.lessons)
        place = order.index(lesson)
        everyday = [*self.course.settings.everyday, *lesson.settings.everyday]
        body, terms = self.glossary.linked(lesson, everyday)
        words = {k: text for k, text in self.data["words"].items() if not k.startswith("review.")}
        return self.page(
            "lesson.html",
            "../../",
            {"lesson": lesson.id, "words": words, **data},
            lesson=lesson,
            compiled=replace(self.lessons[lesson], body=body),
            terms=terms,
            credits=credits_for(self.course, [self.lessons[lesson]]),
            requires=[each for each in order if each.id in lesson.settings.requires],
            previous=order[place - 1] if place else None,
            next=order[place + 1] if place + 1 < len(order) else None,
        )
