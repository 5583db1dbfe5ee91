"""Hooks through which packages show figures and tables. package_support/ replaces `current`."""

from collections.abc import Callable
from typing import Any

from ..markup import Html


class Additions:
    def picture_of(self, value: Any) -> Html | None:
        """For a value that is better shown than printed, such as a figure or a data frame."""
        return None

    def is_worth_showing(self, value: Any) -> bool:
        """Whether to show a last expression's value.

        The result of `plt.plot`, say, is not shown.
        """
        return True

    def show_the_rest(self) -> None:
        """Display and close the figures that are still open."""

    def advice_on(self, error: BaseException, last_line: str) -> str | None:
        return None


def _nowhere(value: Any) -> None:
    """Outside a run, as in a lab, there is no output to show a value in."""


current = Additions()
display: Callable[[Any], None] = _nowhere
