"""Stand-ins for what needs a terminal: `os.system`, and the binary forms of stdin and stdout."""

import io
import sys
from typing import Any

from ..words import say


def system(command: str) -> int:
    """Say that there is no shell, but don't raise: programs often only clear the screen."""
    print(say("python.no_shell", command=command), file=sys.stderr)
    return 1


class Bytes(io.BufferedIOBase):
    """`sys.stdin.buffer` and `sys.stdout.buffer`."""

    def __init__(self, text: Any) -> None:
        self._text = text

    def readable(self) -> bool:
        return bool(self._text.readable())

    def writable(self) -> bool:
        return bool(self._text.writable())

    def read(self, size: int | None = -1, /) -> bytes:
        return str(self._text.read(size)).encode()

    def readline(self, size: int | None = -1, /) -> bytes:
        return str(self._text.readline(size)).encode()

    def read1(self, size: int = -1, /) -> bytes:
        return self.readline(size)

    def write(self, data: Any, /) -> int:
        self._text.write(bytes(data).decode(errors="replace"))
        return len(data)
