"""A test case, and a trial: the outcome of running some code on one case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..results.compare import Difference, Tolerance, difference
from ..results.values import size


class Objection(Exception):
    """Fails a trial with this sentence, as a wrong result does."""


@dataclass(frozen=True)
class Case:
    name: str | None  # A generated case has none.
    arguments: tuple[Any, ...]
    expected: Any
    tolerance: Tolerance
    line: int
    typed: Sequence[str] | None = None
    truth: Any = None

    @property
    def expects_error(self) -> bool:
        return hasattr(self.expected, "accepts")


@dataclass
class Trial:
    case: Case
    result: Any = None
    error: Exception | None = None
    difference: Difference | None = None
    printed: str = ""
    score: str = ""
    merit: float | None = None  # The score, negated if need be so that more is better.

    @property
    def passed(self) -> bool:
        return self.error is None and self.difference is None

    def agrees_with(self, other: "Trial") -> bool:
        if self.passed or other.passed:
            return self.passed and other.passed
        if self.case.expects_error and (self.error or other.error):
            return type(self.error).__name__ == type(other.error).__name__
        if self.error or other.error:
            return repr(self.error) == repr(other.error)
        return not difference(self.result, other.result, self.case.tolerance)


def smallest(trials: list[Trial]) -> Trial:
    """Named cases come first, because they were made to be checked by hand."""
    return min(trials, key=lambda trial: (trial.case.name is None, size(trial.case.arguments)))
