"""Problems that are the author's to fix. Anything else that is raised is our bug."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.messages import Json
from ..core.messages.common import Problem

# What to do about errors that are particular to a lesson's code.
_REMEDIES = {
    "ModuleNotFoundError": "Put your own modules in the course's models/ folder. List a package "
    "under `packages` in the front matter, or in course.toml.",
    "FrozenInstanceError": "A state never changes. Return a new one: replace(s, field=value).",
    "FileNotFoundError": "Put the file beside the code that reads it, or in the course's data/ "
    "folder. Write its whole name in that code, or list it under `files` in the front matter.",
}


@dataclass(frozen=True, order=True)
class Fault:
    """`message` gives the cause, then the remedy."""

    file: Path
    line: int
    message: str

    def __str__(self) -> str:
        here = Path.cwd()
        file = self.file.relative_to(here) if self.file.is_relative_to(here) else self.file
        return f"{file}:{self.line}: {self.message}"


class CourseError(Exception):
    """Everything that is wrong with a course, at once."""

    def __init__(self, faults: list[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__("\n".join(map(str, self.faults)))


class SetupError(Exception):
    """A missing prerequisite or a failed download: one sentence, with the remedy."""


class Faults(list[Fault]):
    """Gathers faults, so that the author sees all of them at once."""

    def add(self, file: Path, line: int, message: str) -> None:
        self.append(Fault(file, line, message))

    @contextmanager
    def collected(self) -> Iterator[None]:
        try:
            yield
        except CourseError as error:
            self.extend(error.faults)

    def add_python_error(self, error: Problem, root: Path, file: Path, line: int) -> None:
        """Add an error that Pyodide reported, at the author's innermost frame if it has one."""
        frames, message = error["frames"], error["message"]
        if frames:
            file, line = root / frames[-1]["file"], frames[-1]["line"]
        if remedy := _REMEDIES.get(message.partition(":")[0].rpartition(".")[2]):
            message = f"{message.replace('/course/', '')}. {remedy}"
        callers = [
            f"\n    from {f['file']}:{f['line']}, in {f['function']}" for f in frames[-2::-1]
        ]
        self.add(file, line, message + "".join(dict.fromkeys(callers)))

    def unless_failed(self, reply: Json, root: Path, file: Path, line: int) -> Any:
        """Return Pyodide's reply. If Python raised or crashed, add a fault and return None."""
        if "crash" in reply:
            self.add(file, line, f"Python crashed: {reply['detail']} Look for endless work.")
        elif "error" in reply:
            self.add_python_error(reply["error"], root, file, line)
        else:
            return reply
        return None

    def raise_if_any(self) -> None:
        if self:
            raise CourseError(self)
