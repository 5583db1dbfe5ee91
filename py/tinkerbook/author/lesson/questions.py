"""A question with its numbers filled in: its key, its record, and which draws are fit to ask."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from markdown_it.tree import SyntaxTreeNode

from ...core.messages.questions import OptionKey, QuestionKey
from ...core.messages.rendering import Draw
from ...core.quiz import folded
from ..reading.blocks import values_in
from ..reading.markdown import expression
from ..reading.questions import Option, Question
from ..records.blocks import Placed, QuestionBlock
from .plain_text import plain, with_values

SEEDS = 30
MOST_DRAWS = 7
"""One for the lesson, and the others for the Review page."""
FEWEST_DRAWS = 4


@dataclass(frozen=True)
class Variant:
    question: Question
    draw: Draw

    @property
    def key(self) -> QuestionKey:
        question = self.question
        options = [self._key_of(option) for option in question.options]
        key: QuestionKey = {
            "form": question.form,
            "tolerance": question.tolerance,
            "options": options,
        }
        return key | {"asks": self._asking_sentence} if question.form == "number" else key

    @property
    def _asking_sentence(self) -> str:
        """From the last question mark's sentence on. Its maths has variables, and not units."""
        stand_ins = {"value": "0", "math_inline": "0", "softbreak": " ", "paragraph": " "}
        nodes = [node for each in self.question.prompt for node in each.walk()]
        text = "".join(n.content if n.type == "text" else stand_ins.get(n.type, "") for n in nodes)
        sentences = re.split(r"(?<=[.?!])\s+", text.strip())
        last = max((i for i, each in enumerate(sentences) if "?" in each), default=-1)
        return " ".join(sentences[last:])

    def _key_of(self, option: Option) -> OptionKey:
        accepts: float | str | None = None
        if option.number:
            # One that could not be computed is already reported.
            accepts = self.draw["numbers"].get(option.number)
        elif self.question.form == "text" and not option.is_otherwise:
            accepts = "".join(
                self._value(node.content) if node.type == "value" else node.content
                for node in option.label.children
            )
        return {"id": option.id, "right": option.right, "accepts": accepts}

    def _value(self, source: str) -> str:
        return self.draw["values"].get(expression(source), "")

    @property
    def labels(self) -> list[str]:
        written = ("".join(map(_written, each.label.walk())) for each in self.question.options)
        return [plain(with_values(label, self.draw["values"])) for label in written]

    @property
    def givens(self) -> tuple[str, ...]:
        """The computed values that a student sees before answering."""
        question = self.question
        labels = [] if question.is_typed else [option.label for option in question.options]
        nodes = [node for each in question.prompt + labels for node in each.walk()]
        return tuple(self._value(source) for node in nodes for source in values_in(node))

    @property
    def clash(self) -> str | None:
        """Why two options cannot be told apart, if they cannot."""
        accepted = [option["accepts"] for option in self.key["options"]]
        numbers = sorted(each for each in accepted if isinstance(each, int | float))
        if any(b - a <= 2 * (self.question.tolerance or 0) for a, b in pairwise(numbers)):
            return "Two of this question's numbers overlap. Lower its tolerance, or change one."
        texts = [folded(each) for each in accepted if isinstance(each, str)]
        if len(set(texts)) < len(texts):
            return "Two of this question's options count as the same answer. Remove one."
        if self.question.draw and not self.question.is_typed and _has_twins(self.labels):
            return "Two of this question's options read the same. Change one."
        return None

    def shown_order(self, seed: str) -> list[Option]:
        """An ordering is shuffled: never into its right order, nor into the reverse of it."""
        options = self.question.options
        shown, source = list(options), random.Random(seed)
        while self.question.form == "order" and shown in (options, options[::-1]):
            shown.sort(key=lambda _: source.random())
        return shown

    def record(self, placed: Placed, *, predicts: bool) -> QuestionBlock:
        prompt = [node for each in self.question.prompt for node in each.walk()]
        text = " ".join(node.content for node in prompt if node.type == "inline")
        keys = self.key["options"]
        return {
            **placed,
            "kind": "predict" if predicts else "question",
            "form": self.question.form,
            "text": with_values(text, self.draw["values"]),
            "tolerance": self.question.tolerance,
            "options": [{**key, "text": text} for key, text in zip(keys, self.labels, strict=True)],
        }


def fit_to_ask(variants: Sequence[Variant]) -> list[Variant]:
    """The first few that differ from each other and have no clash; or else just the first."""
    fit: dict[tuple[str, ...], Variant] = {}
    for variant in variants:
        if not variant.clash:
            fit.setdefault(variant.givens, variant)
    return list(fit.values())[:MOST_DRAWS] or [variants[0]]


def flaws_of(variants: Sequence[Variant]) -> Iterator[str]:
    """What `check` refuses in a question, given all its draws."""
    fit = fit_to_ask(variants)
    if clash := fit[0].clash:
        yield clash
    elif _hides_a_number(variants):
        yield (
            "Two draws of this question read the same but have different answers. Show each drawn "
            "number that the answer needs."
        )
    elif fit[0].question.draw and len(fit) < FEWEST_DRAWS:
        yield (
            f"Of {len(variants)} draws of this question, only {len(fit)} read differently and "
            f"keep their options apart. It needs {FEWEST_DRAWS}: draw from wider ranges."
        )


def _hides_a_number(variants: Iterable[Variant]) -> bool:
    seen: dict[tuple[str, ...], list[float | str | None]] = {}
    for variant in variants:
        answers = [each["accepts"] for each in variant.key["options"] if each["right"]]
        for one, other in zip(answers, seen.setdefault(variant.givens, answers), strict=True):
            if isinstance(one, int | float) and isinstance(other, int | float):
                if abs(one - other) > (variant.question.tolerance or 1e-9):
                    return True
            elif one != other:
                return True
    return False


def _has_twins(texts: Sequence[str]) -> bool:
    return len(set(texts)) < len(texts)


def _written(node: SyntaxTreeNode) -> str:
    """A leaf of some Markdown, as it was typed."""
    forms = {"text": "{}", "code_inline": "{}", "value": "{{{{{}}}}}", "math_inline": "${}$"}
    return forms.get(node.type, " " * (node.type == "softbreak")).format(
        node.token and node.content
    )
