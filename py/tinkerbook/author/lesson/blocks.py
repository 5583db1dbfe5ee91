"""Render each kind of block (lab, question, exercise and so on) with its template."""

from typing import Any

from ..reading.blocks import CALLOUTS, Block
from ..reading.course import Course, Lesson
from .computed import Computed
from .prose import Prose
from .templates import environment


class BlockRenderer:
    def __init__(self, course: Course, lesson: Lesson, prose: Prose, computed: Computed) -> None:
        self.lesson, self.prose, self.computed = lesson, prose, computed
        self.jinja = environment(course.words)
        self.jinja.filters["inline"] = prose.inline

    def __call__(self, block: Block) -> str:
        if block.kind in CALLOUTS:
            context = self.lesson.chapter.settings.context if block.kind == "context" else ""
            return self._macro("callout", block, self.prose.nodes(block.node.children), context)
        if block.kind == "fold":
            return self._macro("fold", block, self.prose.nodes(block.node.children))
        if block.question:
            return self._question(block, 0)
        if block.kind == "snippet":
            return self._macro("snippet", block, block.node.content.rstrip())
        record = (self.computed.labs if block.lab else self.computed.exercises).get(block.id)
        if record is None:
            return ""  # Its fault is already reported.
        if block.lab:
            return self._macro("lab", block, record)
        prose = self.prose.nodes(block.node.children)
        return self._macro("exercise", {"id": block.id, "prose": prose}, record)

    def for_review(self, block: Block) -> list[str]:
        """A question's HTML for the Review page: each draw that the lesson doesn't show, if any."""
        self.prose.place = block.file, block.line
        count = len(self.computed.questions[block.node])
        return [self._question(block, number) for number in range(1, count) or [0]]

    def _question(self, block: Block, number: int) -> str:
        variant, render = self.computed.questions[block.node][number], self.prose.nodes
        question = variant.question
        with self.prose.also_knowing(variant.draw["values"]):
            prompt = render(question.prompt)
            options = {
                option.id: {
                    "id": option.id,
                    "right": option.right,
                    "label": render([option.label]),
                    "explanation": render(option.explanation),
                }
                for option in question.options
            }
            afterwards = render(question.afterwards)
        shown = [options[option.id] for option in variant.shown_order(f"{block.id} {number}")]
        parts = prompt, options.values(), shown, afterwards
        return self._macro("question", block, variant.key, *parts)

    def _macro(self, name: str, *arguments: Any) -> str:
        return str(getattr(self.jinja.get_template(f"{name}.html").module, name)(*arguments))
