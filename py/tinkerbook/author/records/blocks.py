"""A compiled lesson's blocks, each with what it takes to solve it. `kind` tells them apart."""

from typing import Literal, TypedDict

from ...core.messages.authoring import ExerciseDescription
from ...core.messages.questions import OptionKey, QuestionForm
from ...core.messages.rendering import TaskDescription


class Placed(TypedDict):
    id: str
    file: str
    line: int


class LabBlock(Placed):
    kind: Literal["lab", "tasks"]
    tasks: list[TaskDescription]


class Option(OptionKey):
    text: str


class QuestionBlock(Placed):
    kind: Literal["question", "predict"]
    form: QuestionForm
    text: str
    tolerance: float | None
    options: list[Option]


class ExerciseBlock(Placed, ExerciseDescription):
    kind: Literal["exercise"]


class SnippetBlock(Placed):
    kind: Literal["snippet"]
    code: str
    named: bool
    cell: int | None
    """Its number, if it builds on the cells above it."""
    may_fail: bool


CompiledBlock = LabBlock | QuestionBlock | ExerciseBlock | SnippetBlock
