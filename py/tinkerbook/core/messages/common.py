"""The replies that are not about any one subject."""

from typing import TypedDict


class Done(TypedDict):
    """The reply to a request that has no result."""


class Place(TypedDict):
    """One frame of a traceback."""

    file: str
    line: int
    function: str


class Problem(TypedDict):
    """An error in a lesson's code."""

    message: str
    frames: list[Place]
