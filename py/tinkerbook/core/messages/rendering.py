"""The messages with which the build computes a lesson. No page sends them."""

from typing import Generic, Literal, NotRequired, TypedDict, TypeVar

from . import Json
from .common import Problem
from .labs import Event, Reaction

T = TypeVar("T")


class Outcome(TypedDict, Generic[T]):
    value: T | None
    error: Problem | None


class Drawer(TypedDict):
    """The expressions that a question needs computed, once for each seed of its function."""

    function: str
    seeds: int
    values: list[str]
    numbers: list[str]


class Draw(TypedDict):
    """The values and numbers for one seed, each under the Python expression that gave it."""

    values: dict[str, str]
    numbers: dict[str, float]


class RenderRequest(TypedDict):
    op: Literal["render"]
    values: list[str]
    numbers: list[str]
    draws: dict[str, Drawer]


class ControlDescription(TypedDict):
    name: str
    kind: str
    label: str
    shown: bool | str
    details: Json


class ButtonDescription(TypedDict):
    name: str
    label: str
    play: float | None
    shown: bool | str


class TaskDescription(TypedDict):
    id: str
    text: str
    hint: str
    challenge: bool
    uses: list[str]
    events: list[Event]


class LabDescription(TypedDict):
    first: Reaction
    picture: str | None
    controls: list[ControlDescription]
    buttons: list[ButtonDescription]
    tasks: list[TaskDescription]


class Rendering(TypedDict):
    values: dict[str, Outcome[str]]
    numbers: dict[str, Outcome[float]]
    draws: dict[str, Outcome[list[Draw]]]
    labs: dict[str, Outcome[LabDescription]]
    bytecode: dict[str, str]


class LabPlacing(TypedDict):
    lab: str
    view: str
    controls: list[str] | None
    start: Json
    tasks: bool


class Settings(TypedDict):
    """What the core knows of a lesson's Markdown, from the lesson.json in its pack."""

    folder: str
    main: NotRequired[str]
    """The stem of the Python file whose names the prose can use, if it is not "lab"."""
    words: dict[str, str]
    formulas: dict[str, str]
    exercises: list[str]
    labs: dict[str, LabPlacing]
