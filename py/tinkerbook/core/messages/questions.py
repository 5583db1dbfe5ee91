"""The messages about a question or a prediction."""

from typing import Literal, NotRequired, TypedDict

QuestionForm = Literal["choice", "multiple", "order", "number", "text"]


class OptionKey(TypedDict):
    id: str
    right: bool
    accepts: float | str | None
    """In a typed question, the answer that this option matches. None matches any other."""


class QuestionKey(TypedDict):
    form: QuestionForm
    tolerance: float | None
    options: list[OptionKey]
    """In an ordering question, these are in the right order."""
    asks: NotRequired[str]
    """The sentence that asks for a number. The answer may carry a unit that it names."""


class MarkRequest(TypedDict):
    op: Literal["mark"]
    key: QuestionKey
    answer: str
    """What was typed, or the ids of options with spaces between."""


class Marked(TypedDict):
    right: bool
    explains: list[str]
    """The options whose explanations apply."""


class Unmarked(TypedDict):
    problem: str
