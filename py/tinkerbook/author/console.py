"""Progress messages for the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


@contextmanager
def step(doing: str) -> Iterator[None]:
    """Show that a long step is under way."""
    if console.is_terminal:
        with console.status(f"{doing}…"):
            yield
    else:
        console.print(f"{doing}…")
        yield
