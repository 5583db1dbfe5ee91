"""A question or a prediction: its form, its prompt and its options."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import assert_never, get_args

from markdown_it.tree import SyntaxTreeNode

from ...core.messages.questions import QuestionForm
from ..cache.folders import digest
from .files import fault
from .markdown import expression, line_of

# A word after the id names each form, except the default and the one that a tolerance implies.
NAMED_FORMS: dict[str, QuestionForm] = {
    form: form for form in get_args(QuestionForm) if form not in ("choice", "number")
}
TYPED_FORMS: tuple[QuestionForm, ...] = ("number", "text")
_FORM_WORDS = ", ".join(NAMED_FORMS)
_BOX = re.compile(r"\s*[-*+] +\[.?\]")
_OWN_ID = re.compile(r"\s*\{#([\w-]+)\}$")
_FEWEST_STEPS = 3


@dataclass
class Option:
    id: str
    right: bool
    label: SyntaxTreeNode
    explanation: list[SyntaxTreeNode]
    is_otherwise: bool = False
    number: str | None = None
    """The Python that gives it."""


@dataclass
class Question:
    form: QuestionForm = "choice"
    tolerance: float | None = None
    draw: str = ""
    """The name of the function that draws its numbers."""
    prompt: list[SyntaxTreeNode] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    afterwards: list[SyntaxTreeNode] = field(default_factory=list)

    @property
    def is_typed(self) -> bool:
        return self.form in TYPED_FORMS

    @property
    def numbers(self) -> list[str]:
        return [option.number for option in self.options if option.number]


class QuestionReader:
    def __init__(self, file: Path, lines: Sequence[str], node: SyntaxTreeNode) -> None:
        self._file, self._lines, self._node = file, lines, node
        self.question = Question()

    def _fault(self, message: str, node: SyntaxTreeNode | None = None) -> Exception:
        return fault(self._file, line_of(node or self._node), message)

    def read_settings(self, words: list[str]) -> list[str]:
        """Reads the words after the block's name, and returns those that are not settings."""
        question = self.question
        others: list[str] = []
        forms: list[QuestionForm] = []
        for place, word in enumerate(words):
            if tolerance := re.fullmatch(r"tolerance=(\d*\.?\d+(?:e-?\d+)?)", word):
                question.tolerance = float(tolerance[1])
                forms.append("number")
            elif draw := re.fullmatch(r"draw=(\w+)", word):
                question.draw = draw[1]
            elif "=" in word:
                raise self._fault(
                    "This setting cannot be read. The only ones are written as tolerance=0.01 and "
                    "draw=function_name."
                )
            elif place and word in NAMED_FORMS:
                forms.append(NAMED_FORMS[word])
            elif others:
                raise self._fault(
                    "This block needs one id after its name, made of letters, digits and hyphens. "
                    f"Only {_FORM_WORDS}, tolerance=0.01 or draw=function_name can follow."
                )
            else:
                others.append(word)
        if len(forms) > 1:
            raise self._fault(f"Keep only one of {_FORM_WORDS} and tolerance.")
        question.form = forms[0] if forms else "choice"
        return others

    def read_body(self) -> Question:
        question, children = self.question, self._node.children
        place = self._place_of_steps() if question.form == "order" else self._place_of_options()
        if place is not None:
            question.prompt, question.afterwards = children[:place], children[place + 1 :]
            question.options = [self._option(item) for item in children[place].children]
        if slip := self._slip_for_its_form() or self._slip_in_options():
            raise self._fault(slip)
        # Another way to write the right answer needs no explanation of its own.
        keys = [option for option in question.options if option.right]
        for option in keys if question.form == "text" else ():
            option.explanation = option.explanation or keys[0].explanation
        return question

    def _place_of_options(self) -> int | None:
        return self._only(
            [
                child
                for child in self._node.children
                if child.type == "bullet_list"
                and child.map
                and _BOX.match(self._lines[child.map[0]])
            ],
            "The list of options is broken in two. Indent each explanation by two spaces.",
        )

    def _place_of_steps(self) -> int | None:
        return self._only(
            [child for child in self._node.children if child.type == "ordered_list"],
            "An ordering has one numbered list. Indent each explanation by three spaces.",
        )

    def _only(self, lists: list[SyntaxTreeNode], if_several: str) -> int | None:
        if len(lists) > 1:
            raise self._fault(if_several, lists[1])
        return self._node.children.index(lists[0]) if lists else None

    def _slip_for_its_form(self) -> str | None:
        options = self.question.options
        keys = sum(option.right for option in options)
        match self.question.form:
            case "choice" | "number":
                is_sound = keys == 1
                advice = (
                    "List the options as `- [ ] …`, and mark exactly one as `- [x] …`. For several "
                    "right options, add `multiple` after the id."
                )
            case "multiple" | "text":
                is_sound = keys > 0
                advice = "List the options as `- [ ] …`, and mark each right one as `- [x] …`."
            case "order":
                is_sound = len(options) >= _FEWEST_STEPS
                advice = (
                    "List at least three steps in their right order, as `1. …`, `2. …` and `3. …`."
                )
            case unknown:
                assert_never(unknown)
        return None if is_sound else advice

    def _slip_in_options(self) -> str | None:
        options = self.question.options
        if len(options) == 1 and not self.question.is_typed:
            return (
                "This question has one option. Add others, or add tolerance=0.01 or `text` after "
                "its id to have the answer typed."
            )
        if len({option.id for option in options}) < len(options):
            return "Two options have the same words or id. Change one."
        return None

    def _option(self, item: SyntaxTreeNode) -> Option:
        is_paragraph = item.children and item.children[0].type == "paragraph"
        label = item.children[0].children[0] if is_paragraph else None
        is_step = self.question.form == "order"
        box = re.match("()" if is_step else r"\[([ xX])\] +", label.content) if label else None
        if not (label and box):
            usual = "Start each option with [ ], or with [x] if it is right."
            raise self._fault("Start each step with its words." if is_step else usual, item)
        if first := label.children[0].token:
            first.content = first.content[box.end() :]
        written = " ".join(label.content[box.end() :].split())
        own_id = _OWN_ID.search(written)
        if own_id and (last := label.children[-1].token):
            last.content = _OWN_ID.sub("", last.content)
            written = written[: own_id.start()]
        quoted = [
            part
            for each in item.children[1:]
            for part in (each.children if each.type == "blockquote" else [each])
        ]
        option = Option(own_id[1] if own_id else digest(written)[:8], box[1] != " ", label, quoted)
        if written == "otherwise" and not self.question.is_typed:
            message = (
                "`otherwise` is for a typed question. Add tolerance=0.01 or `text` after the id."
            )
            raise self._fault(message, item)
        option.is_otherwise = written == "otherwise" and not option.right
        if not option.is_otherwise:
            self._read_typed(option, written, item)
        return option

    def _read_typed(self, option: Option, written: str, item: SyntaxTreeNode) -> None:
        if self.question.form == "number":
            value = re.fullmatch(r"\{\{(.+)\}\}|([-+\d./e]+)", written)
            if not value:
                raise self._fault(
                    "In a typed question an option is a number such as 1.5, a {{ value }} or "
                    "`otherwise`.",
                    item,
                )
            option.number = expression(value[1] or value[2])
        elif self.question.form == "text" and any(
            node.type not in ("text", "code_inline", "value") for node in option.label.children
        ):
            raise self._fault(
                "A student types this option, so write it as plain words, `code` or a {{ value }}.",
                item,
            )
