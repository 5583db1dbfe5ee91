"""Problems that are the author's to fix. Anything else that is raised is our bug."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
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
        self.faults = sorted(set(faults), key=lambda fault: (fault.file, fault.line, fault.message))
        super().__init__("\n".join(map(str, self.faults)))


class SetupError(Exception):
    """A missing prerequisite or a failed download: one sentence, with the remedy."""
