"""What Pyodide computed for a lesson's blocks, and the records that are made from it."""

from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode

from ...core.messages.authoring import ExerciseDescription
from ...core.messages.rendering import LabDescription
from ..reading.blocks import Block
from ..records.blocks import CompiledBlock, Placed
from .questions import Variant


@dataclass
class Computed:
    """By the blocks' ids. One with a fault is missing."""

    labs: dict[str, LabDescription] = field(default_factory=dict)
    exercises: dict[str, ExerciseDescription] = field(default_factory=dict)
    questions: dict[SyntaxTreeNode, list[Variant]] = field(default_factory=dict)
    """By their nodes. The lesson shows the first variant."""

    def record(self, block: Block) -> CompiledBlock | None:
        placed: Placed = {"id": block.id, "file": str(block.file), "line": block.line}
        if block.question:
            return self.questions[block.node][0].record(placed, predicts=block.kind == "predict")
        if block.kind == "snippet":
            return {
                **placed,
                "kind": "snippet",
                "code": block.node.content,
                "named": block.id in block.node.info,
                "cell": block.cell,
                "may_fail": block.may_fail,
            }
        if block.kind == "exercise" and (exercise := self.exercises.get(block.id)):
            return {**placed, **exercise, "kind": "exercise"}
        if block.lab and (lab := self.labs.get(block.id)):
            tasks = lab["tasks"]
            return {**placed, "kind": "tasks" if block.kind == "tasks" else "lab", "tasks": tasks}
        return None
