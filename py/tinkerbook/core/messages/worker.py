"""The worker's own requests, and the replies that any operation can get in place of its own."""

from typing import Literal, NotRequired, TypedDict

from .common import Problem


class IsolateRequest(TypedDict):
    """The worker is about to copy Python's memory, and will put it back after each request."""

    op: Literal["isolate"]


class SuppliedRequest(TypedDict):
    """The worker has fetched what a request needed, or wants some bytecode compiled again."""

    op: Literal["supplied"]
    supply: Literal["library", "native", "bytecode"]
    module: str
    """For bytecode, the paths of the files, each on a line."""


class Need(TypedDict):
    supply: Literal["library", "native"]
    module: str


class Unfinished(TypedDict):
    """An import needs a download. The worker makes it and asks again, so no page gets this."""

    needs: Need


class Failure(TypedDict):
    """The operation raised an error."""

    error: Problem


class Crash(TypedDict):
    """The request took the interpreter down with it."""

    crash: Literal["recursion", "exit", "other"]
    detail: NotRequired[str]
    line: NotRequired[int]
    """The line of the student's code that was running."""


class Behind(TypedDict):
    """The worker lacks what the cells above this one leave, or the run that is to be resumed."""

    behind: Literal[True]
