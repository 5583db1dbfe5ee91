"""The glossary, gathered from compiled lessons, so that a new term recomputes no other lesson."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from itertools import groupby

from markupsafe import Markup

from ...core.addresses import slugify
from ..reading.course import Lesson
from ..reading.vocabulary import Vocabulary, term_id
from ..records.compiled import Compiled

# reading/terms.py writes this.
_DEFINITION = re.compile(
    r'<dfn id="(?P<id>[^"]*)">[^<]*</dfn>'
    r'(?P<kept><template data-name="(?P<name>[^"]*)" data-forms="(?P<forms>[^"]*)">'
    r"(?P<meaning>.*?)</template>)",
    re.DOTALL,
)
_PIECE = re.compile(r"<(?P<tag>\w+)[^>]*>|<[^>]*>|(?P<text>[^<]+)")
_NOT_PROSE = re.compile(
    r"<(a|code|pre|h\d|form|svg|button|template)\b|<\w+ class=\"(katex|eyebrow|cell|fold)"
)


@dataclass(eq=False)
class Term:
    id: str
    name: str
    forms: list[str]
    meaning: Markup
    lesson: Lesson
    place: tuple[int, int]
    """The lesson's place in the course, and the definition's in the lesson."""

    @property
    def title(self) -> str:
        """With a capital, except in a name such as k-means or pH."""
        first = re.split(r"[\s-]", self.name)[0]
        return self.name[0].upper() + self.name[1:] if first[1:] and first.islower() else self.name

    @property
    def other_names(self) -> list[str]:
        """The term's other forms, except those that differ from its name only in their ending."""
        return [form for form in self.forms if form.lower()[:4] != self.name.lower()[:4]]


class Glossary:
    def __init__(self, lessons: dict[Lesson, Compiled]) -> None:
        self._lessons = lessons
        self._order = {lesson: place for place, lesson in enumerate(lessons)}
        self._vocabulary: Vocabulary[Term] = Vocabulary()
        terms: dict[str, Term] = {}
        for lesson, compiled in lessons.items():
            for piece in _prose(compiled.body) if "<dfn" in compiled.body else ():
                if piece.re is _DEFINITION and piece["id"] not in terms:
                    name, forms = unescape(piece["name"]), unescape(piece["forms"]).split("|")
                    meaning = Markup(piece["meaning"].strip())
                    place = self._order[lesson], piece.start()
                    terms[piece["id"]] = Term(piece["id"], name, forms, meaning, lesson, place)
                    self._vocabulary.add(forms, terms[piece["id"]])
        self.terms = sorted(terms.values(), key=lambda term: term.id)

    @property
    def by_letter(self) -> list[tuple[str, list[Term]]]:
        initials = groupby(self.terms, lambda term: slugify(term.name)[0].upper())
        return [(letter, list(terms)) for letter, terms in initials]

    def _vocabulary_in(self, lesson: Lesson) -> tuple[Vocabulary[Term], set[Term]]:
        """The vocabulary, narrowed by the lesson's `senses` setting, and the terms so chosen."""
        by_id = {term.id: term for term in self.terms}
        chosen = {word: by_id.get(term_id(name)) for word, name in lesson.settings.senses.items()}
        # A sense that this build left out is better not shown than shown as another.
        senses = {word: [term] if term else [] for word, term in chosen.items()}
        return self._vocabulary.where(senses), set(filter(None, chosen.values()))

    def linked(self, lesson: Lesson, everyday: list[str]) -> tuple[str, list[Term]]:
        """A lesson's body with each section's first use of a term marked, and those terms."""
        html, parts, copied = self._lessons[lesson].body, [], 0
        used: dict[Term, None] = {}
        in_section: set[str] = set()
        vocabulary, meant = self._vocabulary_in(lesson)
        for piece in _prose(html) if self.terms else ():
            if piece.re is _DEFINITION:
                in_section.add(piece["id"])
            elif piece["tag"] == "h2":
                in_section.clear()
            elif piece["text"]:
                for start, end, senses in vocabulary.uses(piece["text"], everyday):
                    here = self._order[lesson], piece.start()
                    # The sense that was taught last is the likeliest, so it comes first.
                    taught = [
                        term for term in reversed(senses) if term.place < here or term in meant
                    ]
                    if taught and taught[0].id not in in_section:
                        in_section.add(taught[0].id)
                        used |= dict.fromkeys(taught)
                        words = piece["text"][start:end]
                        parts += [html[copied : piece.start() + start], _link(words, taught)]
                        copied = piece.start() + end
        body = "".join(map(str, [*parts, html[copied:]]))
        return _DEFINITION.sub(lambda mark: mark[0].removesuffix(mark["kept"]), body), list(used)


def _link(words: str, senses: list[Term]) -> str:
    """A link to the glossary. ui/terms.ts intercepts it to show the meaning in place."""
    ids = " ".join(term.id for term in senses)
    return f'<a href="../../glossary/#{senses[0].id}" data-terms="{ids}">{words}</a>'


def _prose(html: str, at: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
    """The tags, texts and definitions of a lesson's own mark-up, less the insides of non-prose."""
    end = end or len(html)
    while piece := _DEFINITION.match(html, at, end) or _PIECE.match(html, at, end):
        yield piece
        at = piece.end()
        if _NOT_PROSE.match(piece[0]):
            closed = _end_of(piece["tag"], html, at)
            if (brief := html.find('<div class="brief">', at, closed)) >= 0:
                yield from _prose(html, brief, _end_of("div", html, brief + 1))
            at = closed


def _end_of(tag: str, html: str, inside: int) -> int:
    depth = 1
    for each in re.compile(rf"<(/?){tag}[\s>]").finditer(html, inside):
        depth += -1 if each[1] else 1
        if not depth:
            return each.end()
    return len(html)
