"""Replaces `getpass`. The real one reads the terminal, and this one asks in the page."""

import os
import sys
from typing import Any


class GetPassWarning(UserWarning):
    pass


def getpass(prompt: str = "Password: ", stream: Any = None, *, echo_char: Any = None) -> str:
    """Ask for a line as `input` does. What is typed can be seen."""
    return str(getattr(sys.stdin, "input", input)(prompt))


def getuser() -> str:
    """The name of the user that this Python runs as."""
    return os.environ["USER"]
