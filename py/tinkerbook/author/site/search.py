"""The search index, which Pagefind makes from the lessons' prose."""

import re
import subprocess
import tempfile
from pathlib import Path

import pagefind_bin
from markupsafe import escape

from ..cache.folders import digest
from ..reading.course import Course, Lesson
from ..records.compiled import Compiled, Files
from .formula_text import with_plain_formulas
from .glossary import Glossary

# Labs and questions are forms, and hold control labels and answers.
_FORMS = re.compile(r"<form\b.*?</form>", re.DOTALL)
_NOT_PROSE = (
    "[data-exercise] > :not(.brief), [data-snippet], pre, template, .eyebrow, .katex-html, .fold"
)
# Pagefind's own interfaces and its worker are not used.
_UNUSED = re.compile(r"pagefind-.*\.(js|css)")


def add_search(
    files: Files, course: Course, lessons: dict[Lesson, Compiled], glossary: Glossary, language: str
) -> str:
    """Returns the address of Pagefind's script, in a folder named by a hash of the index."""
    with tempfile.TemporaryDirectory() as temporary:
        pages, index = Path(temporary, "pages"), Path(temporary, "index")
        texts = {
            lesson.id: _prose(lesson, compiled, glossary) for lesson, compiled in lessons.items()
        }
        if glossary.terms:
            texts["glossary"] = _entries(glossary, course.words["glossary.title"])
        for address, text in texts.items():
            (pages / address).mkdir(parents=True, exist_ok=True)
            (pages / address / "index.html").write_text(with_plain_formulas(text), "utf-8")
        command = [pagefind_bin.get_executable(), "--silent", "--force-language", language]
        command += ["--site", pages, "--output-path", index, "--exclude-selectors", _NOT_PROSE]
        subprocess.run(command, cwd=temporary, check=True)
        made = {
            path.relative_to(index).as_posix(): path.read_bytes()
            for path in sorted(index.rglob("*.*"))
            if not _UNUSED.fullmatch(path.name)
        }
    if len([name for name in made if name.startswith("wasm.")]) > 1:
        del made["wasm.unknown.pagefind"]  # It stands in for a language with no stemmer.
    folder = f"assets/search-{digest(*made, *made.values())}"
    files |= {f"{folder}/{name}": content for name, content in made.items()}
    return f"{folder}/pagefind.js"


def _prose(lesson: Lesson, compiled: Compiled, glossary: Glossary) -> str:
    settings = lesson.settings
    code = f'<span data-pagefind-meta="code">{escape(lesson.code)}</span>'
    names = " · ".join([code, *map(escape, settings.aliases)])
    taught = [term.name for term in glossary.terms if term.lesson is lesson]
    subjects = escape(" · ".join([*settings.aliases, *taught]))
    parts = [
        f'<meta data-pagefind-meta="subjects[content]" content="{subjects}">',
        f"<h1>{escape(settings.title)}</h1><p>{escape(settings.summary)}</p>",
        # A lesson's own names outweigh other lessons' mentions of them.
        f'<p data-pagefind-weight="10">{names}</p>',
        compiled.body,
        # Primers come last, or the lesson's opening would count as a part of one.
        *(
            f'<h2 id="primer.{number}">{escape(primer["title"])}</h2>{primer["html"]}'
            for number, primer in enumerate(compiled.primers, 1)
        ),
    ]
    return f"<html><body>{_FORMS.sub('', ''.join(map(str, parts)))}</body></html>"


def _entries(glossary: Glossary, title: str) -> str:
    """Each term is a section. The search dialog knows the glossary by its lack of a code."""
    entries = (
        f'<h2 id="{term.id}">{escape(" · ".join([term.title, *term.other_names]))}</h2>'
        f"<p>{term.meaning}</p>"
        for term in glossary.terms
    )
    return f"<html><body><h1>{escape(title)}</h1>{''.join(entries)}</body></html>"
