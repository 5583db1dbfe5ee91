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
    """Declare a field of the state that has no control, such as a seed or a model's weights.

    `start` is a bool, a number, text or an array, or a tuple or dict of those, and the field always
    keeps that form. Its numbers are clipped to between `low` and `high`. With `rows`, each array
    can have any number of rows up to that.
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
    """Declare a field that holds a number from `low` to `high`, which is set with a slider.

    The slider is called `label`, begins at `start`, moves by `step`, and writes `unit` after its
    value. The step is 1 by default, and the number is an int if `low` and `step` are. With `log`,
    the slider is logarithmic, and its step is in powers of ten and is 0.1 by default. `shown=False`
    keeps the control off the page, and `shown="challenge"` shows it only during a challenge that
    uses it.
    """
    step = step if step is not None else 0.1 if log else 1
    return field_of(Slider(label, start, low, high, step, unit, log, shown=shown))


def choice(
    label: str,
    options: Mapping[Any, str] | Iterable[str | int],
    *,
    start: str | int | None = None,
    shown: Shown = True,
) -> Any:
    """Declare a field that holds the id of one of `options`, which are shown under `label`.

    `options` maps each id to its label, or is a list of ids that are their own labels. The field
    begins at `start`, or else at the first option. `shown=False` keeps the control off the page,
    and `shown="challenge"` shows it only during a challenge that uses it.
    """
    labels = dict(options) if isinstance(options, Mapping) else {o: str(o) for o in options}
    first = next(iter(labels), None) if start is None else start
    return field_of(Choice(label, first, labels, shown=shown))


def checkbox(label: str, *, start: bool = False, shown: Shown = True) -> Any:
    """Declare a field that holds a bool, which is set with a checkbox called `label`.

    The field begins at `start`. `shown=False` keeps the control off the page, and
    `shown="challenge"` shows it only during a challenge that uses it.
    """
    return field_of(Checkbox(label, start, shown=shown))


def answer(label: str, *, shown: Shown = True) -> Any:
    """Declare a field that holds a number, which the student types in a box called `label`.

    The field is None until they have typed one, and `near` compares it with a target. `shown=False`
    keeps the control off the page, and `shown="challenge"` shows it only during a challenge that
    uses it.
    """
    return field_of(Answer(label, None, shown=shown))


def tokens(
    label: str,
    vocabulary: Iterable[str],
    *,
    start: Sequence[str] = (),
    most: int = 12,
    shown: Shown = True,
) -> Any:
    """Declare a field that holds a tuple of words, which the student adds from `vocabulary`.

    The control is called `label`. It begins with the words in `start`, and holds up to `most`
    words, in the order that they were added. `shown=False` keeps the control off the page, and
    `shown="challenge"` shows it only during a challenge that uses it.
    """
    return field_of(Tokens(label, start, list(vocabulary), most, shown=shown))


def picks(
    keys: int | Iterable[int | str], *, start: Iterable[int | str] = (), most: int | None = None
) -> Any:
    """Declare a field that holds a frozenset of the points, cells or nodes that are picked.

    A mark, a `Cell` or a figure changes the field if you give it `picks="field"`. `keys` lists the
    keys that can be picked, and a number n stands for the keys from 0 to n − 1. The keys in `start`
    are picked to begin with. With `most`, a pick too many takes out the oldest.
    """
    first = tuple(start)
    if most is not None and most < max(len(first), 1):
        raise LessonError(f"`most` is {most}. It must be at least 1, and hold all of `start`.")
    listed = list(range(keys) if isinstance(keys, int) else keys)
    return field_of(Picks("", first, listed, most, shown=False))


def position(start: Iterable[float], *, x: Range, y: Range, step: float | Range = 0.1) -> Any:
    """Declare a field that holds a point (x, y), which the student drags by a `Handle`.

    The point begins at `start`. `x` and `y` are the (low, high) ranges that it stays in, and a
    range whose ends are equal keeps it on a track. It moves by `step`, which can be a pair with a
    step for each axis.
    """
    return field_of(_position(tuple(start), x, y, step))


def positions(
    start: Iterable[Iterable[float]], *, x: Range, y: Range, step: float | Range = 0.1
) -> Any:
    """Declare a field that holds a tuple of points, which the student drags one by one.

    Draw them with `Points(…, moves="field")`. They begin at the rows of `start`, and `x`, `y` and
    `step` are as for `position`.
    """
    points = [tuple(point) for point in start]
    return field_of(Positions("", points, _position(points[0], x, y, step), shown=False))


def _position(start: tuple[float, ...], x: Range, y: Range, step: float | Range) -> Position:
    x_step, y_step = step if isinstance(step, tuple) else (step, step)
    across, up = Slider("x", x[0], *x, float(x_step)), Slider("y", y[0], *y, float(y_step))
    return Position("", start, across, up, shown=False)
