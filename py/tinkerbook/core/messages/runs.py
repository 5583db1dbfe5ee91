"""The messages about running a student's code."""

from typing import Literal, NotRequired, TypedDict

from ..markup import Html

Status = Literal["passed", "failed", "error", "stopped"]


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
    """The random seed, in hexadecimal. It stays the same from one answer to the next."""
    answers: list[TypedLine]


class KnownCause(TypedDict):
    function: str
    line: int
    mended: str
    """The whole program, with the edits that make the function pass."""


class OpenRunnerRequest(TypedDict):
    op: Literal["open_runner"]


class RunRequest(TypedDict):
    op: Literal["run"]
    code: str
    exercise: str | None
    above: NotRequired[list[str]]
    """For a cell that builds on others, the code of each of those."""
    earlier: NotRequired[dict[str, str]]
    """The code that passed in each lesson that the exercise builds on."""
    doubt: NotRequired[Doubt]
    """Set if a run on the earlier code did not pass. This run then uses the reference instead."""
    typing: NotRequired[Typing]
    """What the student has typed for `input()` so far."""
    step: NotRequired[str]
    """What to record for Step through, in place of a run. If it is empty, Python chooses."""
    causes: NotRequired[list[KnownCause]]
    """What the page has found in this code, for Step through to open at."""


class ResumeRequest(TypedDict):
    """Go on with the run that the worker holds. A `pause` takes no step, and asks for the model."""

    op: Literal["resume", "pause"]
    code: str
    exercise: str | None


class DownloadRequest(TypedDict):
    op: Literal["download"]
    code: str
    exercise: str | None
    earlier: NotRequired[dict[str, str]]


class CausesRequest(TypedDict):
    op: Literal["find_causes"]
    code: str
    exercise: str
    earlier: dict[str, str]
    functions: list[str]
    """Those that a run's report left unexplained."""
    seconds: float
    """How long to search for."""


class CellsRequest(TypedDict):
    op: Literal["import_ahead"]
    cells: list[str]


class Mark(TypedDict):
    """A place in the editor."""

    line: int
    message: str
    columns: tuple[int, int] | None
    """The start and the end, counted in code points. Without them, the whole line is meant."""


class Report(TypedDict):
    """What Python says about one run."""

    status: Status
    headline: str
    """The outcome in a few words."""
    advice: str
    """The first piece of advice, as plain text for screen readers."""
    html: Html
    traceback: str
    marks: list[Mark]
    repaired: str | None
    """The code with pasted characters put right, or with missing parts added."""
    passed: list[str] | None
    """The functions that pass, if grading was reached."""
    mistakes: list[str]
    unexplained: NotRequired[list[str]]
    """The functions that may be at fault and that match no named mistake."""
    doubt: NotRequired[Doubt | None]
    overrules: NotRequired[bool]
    """This run on the reference did better than the one on the student's earlier code."""
    held: NotRequired[Literal[True]]
    """A project is in training, and the worker holds its run so that it can be resumed."""
    model: NotRequired[str | None]
    """What a project has trained, as an .npz file in base64."""
    question: NotRequired[str]
    """The prompt at which the run ended, because nothing had been typed for it yet."""


class FoundCause(TypedDict):
    function: str
    line: int
    mended: str
    slip: str
    """Its kind, such as `off_by_one`."""
    sentence: str
    """As plain text, for the mark in the editor."""
    html: Html


class Causes(TypedDict):
    causes: list[FoundCause]


class Download(TypedDict):
    file: str
    """The exercise, all that it builds on and its data, as one program."""


Variable = tuple[str, str, str]
"""A variable's name, its kind and its value."""


class Call(TypedDict):
    """A call in progress. Its variables are indexes into the recording's list, to save space."""

    title: str
    variables: list[int]
    changed: list[int]


class Step(TypedDict):
    line: int
    note: str
    printed: str
    """What the code has printed since the step before."""
    calls: list[Call]
    """The calls in progress, with the innermost first."""


class Opening(TypedDict):
    """Where things first go wrong."""

    step: int
    """Counted from 0."""
    note: str
    """Why Step through opens there."""


class Recording(TypedDict):
    """A run, line by line, for Step through."""

    steps: list[Step]
    variables: list[Variable]
    choices: list[tuple[str, str]]
    """What can be stepped through, each as a name to ask for and a label."""
    chosen: str
    call: str
    opening: Opening | None


class Recorded(TypedDict):
    recording: Recording
