"""The functions with which a lesson declares the fields of its state, such as `slider`.

`shown=False` keeps a control off the page, for a field that is changed by clicking or dragging.
`shown="challenge"` puts it there only during a challenge that uses it.
"""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import field
from typing import Any

from ..faults import LessonError
from .controls import Answer, Checkbox, Choice, Control, Shown, Slider, Tokens
from .plot_controls import Picks, Position, Positions
from .stored import Stored

Range = tuple[float, float]


def field_of(control: Control) -> Any:
    start = control.read(control.store(control.start))
    if isinstance(start, Hashable):
        return field(default=start, metadata={"control": control})
    return field(default_factory=lambda: start, metadata={"control": control})


def stored(
    start: Any, low: float = -math.inf, high: float = math.inf, *, rows: int | None = None
) -> Any:
    """State with no control: a flag, a number, text or an array, or a tuple or dict of those.

    Its numbers are kept from `low` to `high`. With `rows`, each array can have up to that many.
    """
    return field_of(Stored("", start, low, high, rows, shown=False))


def slider(
    label: str,
    low: float,
    high: float,
    *,
    start: float,
    step: float | None = None,
    unit: str = "",
    log: bool = False,
    shown: Shown = True,
) -> Any:
    """A number; an int if `low` and `step` are. The step is 1, or a tenth of a power of ten."""
    step = step if step is not None else 0.1 if log else 1
    return field_of(Slider(label, start, low, high, step, unit, log, shown=shown))


def choice(
    label: str,
    options: Mapping[Any, str] | Iterable[str | int],
    *,
    start: str | int | None = None,
    shown: Shown = True,
) -> Any:
    """One of a few ids, given as {id: label} or as a list. It starts on the first."""
    labels = dict(options) if isinstance(options, Mapping) else {o: str(o) for o in options}
    first = next(iter(labels), None) if start is None else start
    return field_of(Choice(label, first, labels, shown=shown))


def checkbox(label: str, *, start: bool = False, shown: Shown = True) -> Any:
    return field_of(Checkbox(label, start, shown=shown))


def answer(label: str, *, shown: Shown = True) -> Any:
    """A typed number: None until the student has typed one."""
    return field_of(Answer(label, None, shown=shown))


def tokens(
    label: str,
    vocabulary: Iterable[str],
    *,
    start: Sequence[str] = (),
    most: int = 12,
    shown: Shown = True,
) -> Any:
    """A tuple of words, in the order that the student added them."""
    return field_of(Tokens(label, start, list(vocabulary), most, shown=shown))


def picks(
    keys: int | Iterable[int | str], *, start: Iterable[int | str] = (), most: int | None = None
) -> Any:
    """A frozenset of the marks or cells that are picked. A number stands for that many rows.

    With `most`, a pick too many takes out the oldest.
    """
    first = tuple(start)
    if most is not None and most < max(len(first), 1):
        raise LessonError(f"`most` is {most}. It must be at least 1, and hold all of `start`.")
    listed = list(range(keys) if isinstance(keys, int) else keys)
    return field_of(Picks("", first, listed, most, shown=False))


def position(start: Iterable[float], *, x: Range, y: Range, step: float | Range = 0.1) -> Any:
    """A point (x, y) that the student drags. `step` can differ by axis.

    A range whose ends are equal keeps the point on a track.
    """
    return field_of(_position(tuple(start), x, y, step))


def positions(
    start: Iterable[Iterable[float]], *, x: Range, y: Range, step: float | Range = 0.1
) -> Any:
    """A tuple of points that the student drags one by one."""
    points = [tuple(point) for point in start]
    return field_of(Positions("", points, _position(points[0], x, y, step), shown=False))


def _position(start: tuple[float, ...], x: Range, y: Range, step: float | Range) -> Position:
    x_step, y_step = step if isinstance(step, tuple) else (step, step)
    across, up = Slider("x", x[0], *x, float(x_step)), Slider("y", y[0], *y, float(y_step))
    return Position("", start, across, up, shown=False)
