"""The messages about a lab."""

from typing import Any, Literal, NotRequired, Required, TypedDict

from . import Json


class Event(TypedDict, total=False):
    """One thing that a student does. Its type says which details it has."""

    type: Required[str]
    name: str
    key: str
    value: Any
    to: Any
    by: list[int]
    frame: Any
    at: list[float]
    play: Literal["start", "on"]
    state: object
    seconds: float
    passing: bool
    """The student has not let go yet, so the event is drawn but earns no task."""


class SavedSession(TypedDict):
    """All that a lab remembers. The page holds this, and sends it with each event."""

    state: Json
    seen: dict[str, list[Any]]
    challenge: NotRequired[str]
    attempt: NotRequired[Json]


class OpenLabRequest(TypedDict):
    op: Literal["open_lab"]
    draw: bool


class LabRequest(TypedDict):
    op: Literal["lab"]
    lab: str
    session: NotRequired[object]
    """Usually a SavedSession. It may come from a file or an older release, so Python checks it."""
    event: NotRequired[Event | None]
    done: NotRequired[list[str]]
    guest: NotRequired[bool]


class ShowRequest(TypedDict):
    op: Literal["show"]
    lab: str
    task: str


class RehearseRequest(TypedDict):
    op: Literal["rehearse"]
    turn: int


class Display(TypedDict, total=False):
    """What the page shows of one control."""

    value: Any
    text: str
    unit: str
    html: str
    problem: str


class Drawing(TypedDict):
    session: SavedSession
    view: str
    description: str
    challenge: str | None
    locked: list[str]
    controls: dict[str, Display]


class Refusal(TypedDict):
    name: str
    problem: str


class Reaction(Drawing):
    earned: list[str]
    notes: dict[str, str]
    changed: bool
    refusal: Refusal | None


class BadLink(TypedDict):
    badLink: str


class Solution(TypedDict):
    frames: list[Reaction]
    captions: list[str]
