"""The messages with which the build describes and proves a lesson. No page sends them."""

from typing import Literal, TypedDict

from .common import Problem


class CheckLabRequest(TypedDict):
    op: Literal["check_lab"]
    lab: str


class LabProof(TypedDict):
    errors: list[Problem]
    doubts: list[Problem]


class ExerciseRequest(TypedDict):
    op: Literal["describe_exercise", "check_exercise"]
    file: str


class Hint(TypedDict):
    function: str
    text: str


class Documented(TypedDict):
    name: str
    """A member's begins with a dot, and an operator's is its use, such as `self + other`."""
    signature: str
    """With its brackets. It is empty for what is not called."""
    doc: str


class ImportedName(Documented):
    members: list[Documented]


class BuildsOn(TypedDict):
    lesson: str
    imported: list[ImportedName]
    """It is empty for a lesson that only another earlier lesson imports from."""


class ExerciseDescription(TypedDict):
    starter: str
    solution: str
    time_limit: float
    functions: list[str]
    hints: list[Hint]
    builds_on: list[BuildsOn]
    downloads: bool
    trains: bool


class ExerciseFault(TypedDict):
    line: int
    message: str


class ExerciseProof(TypedDict):
    faults: list[ExerciseFault]


class SignaturesRequest(TypedDict):
    op: Literal["numpy_signatures"]
    names: list[str]
    """The modules and classes to describe, besides NumPy's."""
