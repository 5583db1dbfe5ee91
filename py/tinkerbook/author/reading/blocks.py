"""The blocks of a Markdown file: labs, questions, exercises, callouts and snippets."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from markdown_it.tree import SyntaxTreeNode
from pydantic import Field

from ..cache.folders import digest
from ..faults import CourseError, Faults
from .files import Settings, fault, read_settings, suggestion
from .markdown import VALUE, VALUE_IN_MATHS, dialect, expression, line_of
from .questions import Question, QuestionReader

CALLOUTS = ("note", "example", "mistake", "context", "laptop")
CONTAINERS = ("question", "predict", "exercise", "fold", *CALLOUTS)
MAY_FAIL = "may-fail"
LAB_FENCES = ("lab", "tasks")
LANGUAGES = ("python", "text", "toml", "json", "csv", "sh", "bash", "markdown")
_MARKDOWN = dialect()

Lint = Callable[[SyntaxTreeNode, Sequence[str]], str | None]
"""From a node and the file's lines to what is wrong with the node."""


class LabSettings(Settings):
    lab: str = "lab"
    view: str = ""
    controls: list[str] | None = None
    start: dict[str, Any] = Field(default_factory=dict)
    caption: str = ""


@dataclass
class Block:
    kind: str
    id: str
    file: Path
    node: SyntaxTreeNode
    title: str = ""
    lab: LabSettings | None = None
    question: Question | None = None
    cell: int | None = None
    """For a snippet that builds on those above it, its number among them."""
    may_fail: bool = False
    """For a cell, whether those below it go on without it when it fails."""
    drawn_values: dict[str, int] = field(default_factory=dict)
    """In a question that draws its numbers, the line of each value."""

    @property
    def line(self) -> int:
        return line_of(self.node)


def values_in(node: SyntaxTreeNode) -> list[str]:
    """The Python of each value that a node itself holds."""
    if node.type.startswith("math"):
        return [expression(source) for source in VALUE_IN_MATHS.findall(node.content)]
    return [expression(node.content)] if node.type == "value" else []


class Document:
    """A parsed Markdown file. `blocks` and `values` are in reading order."""

    def __init__(self, file: Path, text: str, lint: Lint, faults: Faults) -> None:
        self.file = file
        self.tree = SyntaxTreeNode(_MARKDOWN.parse(text))
        self.blocks: dict[SyntaxTreeNode, Block] = {}
        self.values: dict[str, int] = {}
        self._lines = [*text.split("\n"), ""]
        self._lint, self._faults = lint, faults
        # Blocks that could not be read. Faults inside them would only mislead.
        self.broken: list[SyntaxTreeNode] = []
        self._walk(self.tree)

    def _walk(self, parent: SyntaxTreeNode) -> None:
        for node in parent.children:
            try:
                self._read(node)
            except CourseError as error:
                self._faults.extend(error.faults)
                if node.type in ("container_block", "fence", "span"):
                    self.broken.append(node)
                    continue
            self._walk(node)

    def _fault(self, node: SyntaxTreeNode, message: str) -> Exception:
        return fault(self.file, line_of(node), message)

    def _read(self, node: SyntaxTreeNode) -> None:
        if slip := self._lint(node, self._lines):
            raise self._fault(node, slip)
        if node.type == "container_block":
            self._add(self._container(node))
        elif node.type == "fence" and (block := self._fence(node)):
            self._add(block)
        self._note_values(node, values_in(node))

    def _add(self, block: Block) -> None:
        self.blocks[block.node] = block
        written = VALUE.findall(block.lab.caption if block.lab else block.title)
        self._note_values(block.node, [expression(source) for source in written])

    def _note_values(self, node: SyntaxTreeNode, sources: list[str]) -> None:
        for source in sources:
            self._values_around(node).setdefault(source, line_of(node))

    def _values_around(self, node: SyntaxTreeNode | None) -> dict[str, int]:
        """Where a node's values are collected: in its question if that has random numbers, or else
        in the page.
        """
        if node is None:
            return self.values
        block = self.blocks.get(node)
        if block and block.question and block.question.draw:
            return block.drawn_values
        return self._values_around(node.parent)

    def _id(self, node: SyntaxTreeNode, words: list[str], default: str = "") -> str:
        name = " ".join(words) or default
        if not re.fullmatch(r"[\w-]+", name):
            raise self._fault(
                node,
                "This block needs one id after its name, made of letters, digits and hyphens. "
                "Saved work is kept under it.",
            )
        return name

    def _fence(self, node: SyntaxTreeNode) -> Block | None:
        kind, *words = node.info.split() or ["text"]
        assert node.map
        has_end = node.map[1] - node.map[0] - 1 > node.content.count("\n")
        swallows_a_block = re.search(rf"^{node.markup}\w", node.content, re.MULTILINE)
        if swallows_a_block or not (has_end and node.markup in self._lines[node.map[1] - 1]):
            message = f"This block is not closed. End it with {node.markup} on a line of its own."
            raise self._fault(node, message)
        if kind in LAB_FENCES:
            first_line = line_of(node) + 1
            lab = read_settings(LabSettings, node.content, self.file, self._faults, first_line)
            name = self._id(node, words, "tasks" if kind == "tasks" else "")
            return Block(kind, name, self.file, node, lab=lab)
        if kind == "python" and words[:1] == ["run"]:
            name = self._id(node, words[1:], digest(node.content)[:8])
            return Block("snippet", name, self.file, node)
        if kind == "python" and words[:1] == ["cell"]:
            return self._cell(node, words[1:])
        if kind in CONTAINERS:
            raise self._fault(node, f"There is no ```{kind} block. Write it as ::: {kind}.")
        if kind not in LANGUAGES or words:
            known = [*LAB_FENCES, "python run", "python cell", *LANGUAGES]
            raise self._fault(
                node, f"There is no ```{node.info} block. {suggestion(node.info, known)}"
            )
        return None

    def _cell(self, node: SyntaxTreeNode, words: list[str]) -> Block:
        if self.file.name == "chapter.md" or self.file.parent.name == "primers":
            raise self._fault(node, "Cells belong to one lesson. Here, write ```python run.")
        above = [block for block in self.blocks.values() if block.cell]
        # A notebook often has the same line twice, such as df.head().
        twins = sum(block.node.content == node.content for block in above)
        named = [word for word in words if word != MAY_FAIL]
        name = self._id(node, named, digest(node.content + "\n" * twins)[:8])
        number, may_fail = len(above) + 1, MAY_FAIL in words
        return Block("snippet", name, self.file, node, cell=number, may_fail=may_fail)

    def _container(self, node: SyntaxTreeNode) -> Block:
        kind, *words = node.info.split()
        if kind not in CONTAINERS:
            remedy = (
                f"Write it as ```{kind}." if kind in LAB_FENCES else suggestion(kind, CONTAINERS)
            )
            raise self._fault(node, f"There is no ::: {kind} block. {remedy}")
        self._check_closed(node)
        if kind == "fold" and not words:
            raise self._fault(node, "A fold needs words to press on, as in ::: fold Answer.")
        if kind in (*CALLOUTS, "fold"):
            return Block(kind, "", self.file, node, title=" ".join(words))
        if kind == "exercise":
            return Block(kind, self._id(node, words, "exercise"), self.file, node)
        reader = QuestionReader(self.file, self._lines, node)
        name = self._id(node, reader.read_settings(words))
        return Block(kind, name, self.file, node, question=reader.read_body())

    def _check_closed(self, node: SyntaxTreeNode) -> None:
        assert node.map
        inner = [each for each in node.children if each.type == "container_block"]
        shares_its_end = inner and inner[-1].map and inner[-1].map[1] == node.map[1]
        if shares_its_end or not re.fullmatch(r"\s*:{3,}\s*", self._lines[node.map[1]]):
            raise self._fault(
                node,
                "This block is not closed. End it with ::: on a line of its own; a block that "
                "holds another needs :::: at both ends.",
            )
