"""What passes through the door. The page's side of each is in the protocol.ts that uses it."""

from typing import Any, Generic, Literal, NotRequired, Required, TypedDict, TypeVar

T = TypeVar("T")

Json = dict[str, Any]
"""An object whose keys are an author's names, such as a lab's state."""


class Request(TypedDict):
    op: str


class OpenRequest(Request):
    role: Literal["lab", "runner"]
    draw: bool


class Place(TypedDict):
    file: str
    line: int
    function: str


class Problem(TypedDict):
    """An error in a lesson's code. Any request can get `{"error": Problem}` as its reply."""

    message: str
    frames: list[Place]


class Outcome(TypedDict, Generic[T]):
    value: T | None
    error: Problem | None


# Labs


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


class SavedSession(TypedDict):
    state: Json
    seen: dict[str, list[Any]]
    challenge: NotRequired[str]
    attempt: NotRequired[Json]


class LabRequest(Request):
    lab: str
    session: NotRequired[object]
    event: NotRequired[Event | None]
    done: NotRequired[list[str]]
    guest: NotRequired[bool]


class ShowRequest(Request):
    lab: str
    task: str


class RehearseRequest(Request):
    turn: int


class Display(TypedDict, total=False):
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


class LabProof(TypedDict):
    errors: list[Problem]
    doubts: list[Problem]


# Questions


QuestionForm = Literal["choice", "multiple", "order", "number", "text"]


class OptionKey(TypedDict):
    id: str
    right: bool
    accepts: float | str | None
    """In a typed question, the answer that it stands for. None stands for any other."""


class QuestionKey(TypedDict):
    form: QuestionForm
    tolerance: float | None
    options: list[OptionKey]
    """An ordering's are in their right order."""
    asks: NotRequired[str]
    """The sentence that asks for a number. The answer may carry a unit that it names."""


class MarkRequest(Request):
    key: QuestionKey
    answer: str
    """What was typed, or the ids of options with spaces between."""


class Marked(TypedDict):
    right: bool
    explains: list[str]
    """The options whose explanations apply."""


class Unmarked(TypedDict):
    problem: str


# Code


class Stuck(TypedDict):
    lesson: str
    name: str


class Doubt(TypedDict):
    """How far a run got, and the earlier function that it was in if it did not finish."""

    standing: list[int]
    stuck: Stuck | None


class TypedLine(TypedDict):
    text: str | None
    """None ends the input."""
    seconds: float
    """How long the student took over it."""


class Typing(TypedDict):
    seed: str
    """In hexadecimal. It stays the same from one answer to the next."""
    answers: list[TypedLine]


class RunRequest(Request):
    code: str
    exercise: str | None
    above: NotRequired[list[str]]
    """For a cell that builds on others, the code of each of those."""
    earlier: NotRequired[dict[str, str]]
    """The code that passed in each lesson that the exercise builds on."""
    doubt: NotRequired[Doubt]
    """From a run on that code that did not pass. This run is then made on the reference."""
    typing: NotRequired[Typing]
    """What the student has typed for `input()` so far."""
    step: NotRequired[str]
    """What to record for Step through, in place of a run."""


class BuildsOn(TypedDict):
    lesson: str
    names: list[str]


class CellsRequest(Request):
    cells: list[str]


class ExerciseRequest(Request):
    file: str


class Hint(TypedDict):
    function: str
    text: str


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


# The build


class Drawer(TypedDict):
    """What a question wants computed, for each of so many seeds of its function."""

    function: str
    seeds: int
    values: list[str]
    numbers: list[str]


class Draw(TypedDict):
    """By their Python."""

    values: dict[str, str]
    numbers: dict[str, float]


class RenderRequest(Request):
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
