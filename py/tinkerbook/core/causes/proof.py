"""Tests that a patch really mends a function, and does not just fit its cases by luck."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from ..exercise.trials import Case, Trial, smallest
from .edits import Edit, Patch
from .trying import Trier, Unfit

_NEW_CASES = 40


class Proof:
    def __init__(
        self, code: str, trials: list[Trial], load: Callable[[str], AbstractContextManager[Trier]]
    ) -> None:
        """`trials` are those of `code`, and `load` makes any version of it ready to try."""
        self._code, self._trials, self._load = code, trials, load
        self.refuted_by: Case | None = None
        """The new case on which the last patch failed, if it did."""

    def holds(self, patch: Patch) -> bool:
        """On a new case it must be right, or else wrong just as the student's code is.

        The latter is another slip, which no graded case shows and which the patch is not about.
        """
        self.refuted_by = None
        with suppress(Unfit):
            with self._load(patch.result) as trier:
                if not trier.passes([trial.case for trial in self._trials]):
                    return False
                if _breaks_a_rule(trier):
                    return False
                trials = [*map(trier.attempt, trier.suite.new_cases(_NEW_CASES))]
            failures = [trial for trial in trials if not trial.passed]
            with self._load(self._code) as trier:
                changed = (x.case for x in failures if not x.agrees_with(trier.attempt(x.case)))
                self.refuted_by = next(changed, None)
            return not self.refuted_by
        return False

    def least(self, patch: Patch) -> Patch:
        """A later edit can make an earlier one needless, and its line must then not be blamed."""
        for edit in patch.edits:
            if len(patch.edits) > 1 and self.holds(patch.without(edit)):
                patch = patch.without(edit)
        return patch

    def chief(self, patch: Patch) -> Edit:
        """The edit that mends the case which the student is shown, if one does so alone."""
        shown = smallest([trial for trial in self._trials if not trial.passed]).case
        for edit in patch.edits if len(patch.edits) > 1 else ():
            with suppress(Unfit), self._load(patch.only(edit).result) as trier:
                if trier.passes([shown]):
                    return edit
        return patch.edits[0]


def _breaks_a_rule(trier: Trier) -> bool:
    if not trier.suite.function.rules:
        return False
    from ..grading.rules import breaches

    return bool(breaches(trier.suite, trier.program))
