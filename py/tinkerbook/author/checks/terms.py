"""Check that each glossary term is defined once, in visible prose, before it is used."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from ..faults import Fault, Faults
from ..reading.blocks import CALLOUTS, Document
from ..reading.course import Chapter, Course, Lesson, Primer
from ..reading.files import suggestion
from ..reading.markdown import dialect, line_of
from ..reading.vocabulary import Vocabulary, term_id
from ..records.compiled import Compiled

_MARKDOWN = dialect()
_NOT_USES = ("heading", "link", "image", "term", "meaning", "printed")
_MISTYPED = re.compile(r"\[\[(?![-−+\d\s.\[])(?!.*\],)")


@dataclass
class _Definition:
    id: str
    name: str
    forms: list[str]
    file: Path
    line: int
    place: tuple[int, int] | None
    """The lesson's place in the course and the paragraph's first line, if it is open prose."""


def warnings_about_terms(course: Course, checked: dict[Lesson, Compiled]) -> list[Fault]:
    """Warn about the `checked` lessons. All are read, since any of them may define a term."""
    written: list[Lesson | Chapter | Primer]
    written = [*course.pages, *course.chapters, *course.primers.values()]
    if not any("[[" in each.body for each in written):
        return []
    documents = {e.file: Document(e.file, e.body, lambda *_: None, Faults()) for e in written}
    order = {lesson.file: place for place, lesson in enumerate(course.pages)}
    concerned = (documents.keys() - order.keys()) | {lesson.file for lesson in checked}
    marked = [d for file, each in documents.items() for d in _definitions(each, order.get(file))]
    warnings = Faults(d for file in concerned for d in _mistyped(documents[file]))

    def where(definition: _Definition) -> str:
        return f"{definition.file.relative_to(course.root).as_posix()}:{definition.line}"

    taught: dict[str, _Definition] = {}
    vocabulary: Vocabulary[_Definition] = Vocabulary()
    for each in sorted(marked, key=lambda definition: definition.place is None):
        first = taught.get(each.id)
        if each.place and not first:
            taught[each.id] = each
            vocabulary.add(each.forms, each)
        elif each.place and first and {each.file, first.file} & concerned:
            message = (
                f"{each.name!r} is already defined at {where(first)}. Remove one pair of [[ ]], "
                f"or name another sense: [[{each.forms[0]} = {each.forms[0]} (of something)]]."
            )
            warnings.add(each.file, each.line, message)
        elif not first and each.file in concerned:
            message = (
                f"{each.name!r} is defined only here, where a student may not read it. Define it "
                "in a lesson's open prose."
            )
            warnings.add(each.file, each.line, message)

    for lesson in course.pages:
        everyday = [*course.settings.everyday, *lesson.settings.everyday]
        reported = set()
        meant = {word: taught.get(term_id(name)) for word, name in lesson.settings.senses.items()}
        for word, name in lesson.settings.senses.items():
            if not meant[word] and lesson.file in concerned:
                remedy = suggestion(name, [each.name for each in taught.values()])
                warnings.append(
                    lesson.setting_fault("senses", f"No term is called {name!r}. {remedy}")
                )
        # A word whose sense the lesson chooses is used on purpose.
        everyday += [form for word in meant for form in (word, f"{word}s")]
        for top, text in sorted(_texts(documents[lesson.file], checked.get(lesson))):
            for start, end, (first, *_) in vocabulary.uses(text, everyday):
                line = top + text.count("\n", 0, start)
                is_early = first.place and (order[lesson.file], line) < first.place
                if is_early and first.id not in reported and {lesson.file, first.file} & concerned:
                    reported.add(first.id)
                    word = " ".join(text[start:end].split())
                    message = (
                        f"{word!r} is used here before {where(first)} defines it. Define it "
                        f'sooner, reword this, or add everyday = ["{word}"] to the front matter.'
                    )
                    warnings.add(lesson.file, line, message)
    return sorted(warnings)


def _definitions(document: Document, lesson_place: int | None) -> Iterator[_Definition]:
    for node in document.tree.walk():
        if node.type == "term":
            place = None
            if lesson_place is not None and all(map(_is_open, _ancestors(node))):
                place = lesson_place, line_of(node)
            name, forms = node.meta["name"], node.meta["forms"]
            line = line_of(node.children[0])
            yield _Definition(str(node.attrs["id"]), name, forms, document.file, line, place)
    for block in document.blocks.values():
        caption = _parsed(block.lab.caption if block.lab else "")
        for node in (each for each in caption.walk() if each.type == "term"):
            name = node.meta["name"]
            yield _Definition(str(node.attrs["id"]), name, [], document.file, block.line, None)


def _parsed(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_MARKDOWN.parse(markdown))


def _ancestors(node: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    while node.parent:
        yield (node := node.parent)


def _is_open(node: SyntaxTreeNode) -> bool:
    if node.type == "container_block":
        return node.info.split()[0] in (*CALLOUTS, "exercise")
    return node.type != "heading"


def _texts(document: Document, compiled: Compiled | None) -> Iterator[tuple[int, str]]:
    """The text that a student reads, with line numbers. A lab's text gets its block's line."""
    yield from _lines(document.tree)
    of_labs = [(block.line, block.lab.caption) for block in document.blocks.values() if block.lab]
    for lab in compiled.labs if compiled else ():
        if lab["file"] == str(document.file):
            of_labs += [(lab["line"], task["text"]) for task in lab["tasks"]]
    for line, markdown in of_labs:
        yield from ((line, text) for _, text in _lines(_parsed(markdown)))


def _lines(parent: SyntaxTreeNode) -> Iterator[tuple[int, str]]:
    """Each stretch of plain text. One that runs over a line's end is kept whole."""
    run: list[SyntaxTreeNode] = []
    for node in [*parent.children, None]:
        if node and node.type in ("text", "softbreak"):
            run.append(node)
            continue
        if run:
            yield (
                line_of(run[0]),
                "".join(each.content if each.type == "text" else "\n" for each in run),
            )
            run = []
        if node and node.type not in _NOT_USES:
            yield from _lines(node)


def _mistyped(document: Document) -> Iterator[Fault]:
    for line, text in _lines(document.tree):
        if _MISTYPED.search(text):
            message = (
                "This [[ marks no term, and shows as it is. Write plain words, as in [[term]] or "
                "[[words = name | other, forms: meaning]]."
            )
            yield Fault(document.file, line, message)
