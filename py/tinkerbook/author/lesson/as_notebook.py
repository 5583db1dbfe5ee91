"""A lesson as a Jupyter notebook. The page adds the student's code and the files (notebook.ts)."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from urllib.parse import unquote, urljoin

from markdown_it.tree import SyntaxTreeNode

from ...core.messages import Json
from ...core.view.colors import PALETTE
from ..reading.attachments import address_of
from ..reading.blocks import CALLOUTS, Block, Document
from ..reading.course import Course, Lesson
from ..reading.files import is_file_name, on_disk
from ..reading.markdown import VALUE, VALUE_IN_MATHS, expression
from ..reading.terms import without_term_marks
from .computed import Computed

SITE = "https://site.invalid/"
"""Stands for the site's address, which only the page knows."""
_VERBATIM = re.compile(r"(`+).+?\1|(?<!\\)(\$\$?).+?(?<!\\)\2", re.DOTALL)
_ADDRESS = re.compile(r"(?<=\]\()(?:<([^>]+)>|([^\s)]+))")
_IMAGE = re.compile(rf"(!\[[^]]*\]\(){re.escape(SITE)}([^\s)]+)")
_COLOURS = "|".join(PALETTE)
_WRITE_FILES = """\
# {comment}
def write_files(files):
    import base64
    import pathlib

    for name, content in files.items():
        if not (path := pathlib.Path(name)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(content))


write_files(FILES)"""


class Notebook:
    """A cell's `tinkerbook` metadata says what the page must fill in."""

    def __init__(
        self, course: Course, lesson: Lesson, values: Mapping[str, str], computed: Computed
    ) -> None:
        self._course, self._lesson, self._words = course, lesson, course.words
        self._values, self._computed = values, computed
        self._lines = lesson.body.split("\n")
        self._page = f"{SITE}{lesson.id}/"

    def as_json(self, document: Document, data: Mapping[str, str]) -> str:
        settings = self._lesson.settings
        opening = [f"# {settings.title}", settings.summary, self._link("notebook.source")]
        if packages := [*self._course.settings.packages, *settings.packages]:
            names = " ".join(f'"{each}"' for each in packages if not each.endswith(".whl"))
            opening.append(
                self._words["notebook.install"].format(command=f"`%pip install {names}`")
            )
        cells = [_markdown("\n\n".join(filter(None, opening)))]
        if files := {name: at for name, at in data.items() if not name.startswith("../")}:
            code = _WRITE_FILES.format(comment=self._words["notebook.writes"])
            cells.append(_collapsed(_code(code, files=files)))
        prose: list[str] = []
        for part in [*self._parts(document.tree.children, document.blocks), None]:
            if prose and not (isinstance(part, str) and not part.startswith("## ")):
                cells.append(_markdown("\n\n".join(dict.fromkeys(prose))))
                prose = []
            if isinstance(part, str):
                prose.append(part)
            elif part:
                cells.append(part)
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        numbered = [cell | {"id": f"cell-{place}"} for place, cell in enumerate(cells)]
        metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
        return json.dumps(
            {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": numbered}
        )

    def _parts(
        self, nodes: Iterable[SyntaxTreeNode], blocks: Mapping[SyntaxTreeNode, Block]
    ) -> Iterator[str | Json]:
        for node in nodes:
            block = blocks.get(node)
            if block is None:
                yield from self._prose(node)
                inner = [each for each in node.walk() if each in blocks and each.type == "fence"]
                yield from self._parts(inner, blocks)
            elif block.kind == "snippet":
                yield _code(node.content.rstrip(), snippet=block.id)
            elif block.kind in CALLOUTS:
                yield f"**{self._inline(block.title) or self._words[f'page.{block.kind}']}**"
                yield from self._parts(node.children, blocks)
            elif block.kind == "fold":
                yield from self._folded(block, blocks)
            elif block.kind == "exercise" and (exercise := self._computed.exercises.get(block.id)):
                yield from self._parts(node.children, blocks)
                yield _code(exercise["starter"].rstrip(), exercise=block.id)
            else:
                yield self._link("notebook.lab" if block.lab else "notebook.question")

    def _folded(self, fold: Block, blocks: Mapping[SyntaxTreeNode, Block]) -> Iterator[str | Json]:
        """It may hold an answer, so it stays shut in Jupyter too."""
        summary = f"<details><summary>{self._inline(fold.title)}</summary>"
        parts = self._parts(fold.node.children, blocks)
        for is_prose, run in groupby(parts, lambda part: isinstance(part, str)):
            if is_prose:
                yield "\n\n".join([summary, *map(str, run), "</details>"])
            else:
                yield from (_collapsed(cell) for cell in run if not isinstance(cell, str))

    def _link(self, key: str) -> str:
        return f"*[{self._words[key]}]({self._page})*"

    def _prose(self, node: SyntaxTreeNode) -> Iterator[str]:
        if node.map and node.type != "downloads":
            written = "\n".join(self._lines[slice(*node.map)]).strip("\n")
            if node.type == "printed":
                yield VALUE.sub(self._value, written)
            else:
                yield written if node.type in ("fence", "code_block") else self._inline(written)

    def _inline(self, written: str) -> str:
        """Plain Markdown: values are computed, and colours and the marks of terms are gone."""
        kept: list[str] = []

        def keep(match: re.Match[str]) -> str:
            maths = re.sub(rf"\\({_COLOURS})\b", "", VALUE_IN_MATHS.sub(self._value, match[0]))
            kept.append(match[0] if match[1] else maths)
            return f"\0{len(kept) - 1}\0"

        text = VALUE.sub(self._value, _VERBATIM.sub(keep, without_term_marks(written)))
        text = re.sub(rf"\[([^][]*)\]\{{\.(?:{_COLOURS})\}}", r"\1", text)
        text = _ADDRESS.sub(lambda match: self._address(match[1] or match[2]), text)
        return re.sub(r"\0(\d+)\0", lambda place: kept[int(place[1])], text.replace("<", "&lt;"))

    def _value(self, match: re.Match[str]) -> str:
        return self._values.get(expression(match[1]), match[0])

    def _address(self, written: str) -> str:
        if re.match(r"[\w+.-]+:|//", written):
            return written.replace(" ", "%20")
        name = unquote(re.split("[?#]", written)[0])
        if is_file_name(name) and (file := on_disk(self._lesson.file.parent, name)).is_file():
            return SITE + address_of(file.resolve())
        return urljoin(self._page, written).replace(" ", "%20")


def _markdown(text: str) -> Json:
    images = {posixpath.basename(match[2]): match[2] for match in _IMAGE.finditer(text)}
    source = _IMAGE.sub(lambda match: f"{match[1]}attachment:{posixpath.basename(match[2])}", text)
    metadata = {"tinkerbook": {"images": images}} if images else {}
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def _collapsed(cell: Json) -> Json:
    """Jupyter reads the first setting, and Colab the second."""
    hiding = {"jupyter": {"source_hidden": True}, "cellView": "form"}
    return cell | {"metadata": cell["metadata"] | hiding}


def _code(source: str, **to_fill: object) -> Json:
    unrun: Json = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": {"tinkerbook": to_fill}, "source": source, **unrun}
