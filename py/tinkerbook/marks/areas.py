"""Marks that are filled."""

from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.markup import Html, tag
from ..core.numbers import show
from ..core.seeded import Floats
from ..core.view.plot.drawing import Mark, outline, outlines, stretched
from ..core.view.plot.labels import Label
from ..core.view.plot.scales import Frame, as_points
from .lines import level_line


@dataclass
class Fill(Mark):
    """A mark that is one filled path, with the CSS classes in `KIND`.

    The path joins the rows of `extent`, unless a subclass has a `path` of its own.
    """

    KIND = "area"

    def path(self, frame: Frame) -> str:
        return outline(frame.fractions(self.extent()), closed=True)

    def draw(self, frame: Frame) -> Html:
        return stretched(tag("path", d=self.path(frame), class_=self.look(self.KIND)))

    def swatch(self) -> Html:
        return tag("path", d="M-8-6H8V6H-8Z", class_=self.look(self.KIND))


@dataclass
class Area(Fill):
    """Fill the space between two curves, whose heights at each of `x` are `low` and `high`.

    Either height can be a single number.
    """

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike

    def extent(self) -> Floats:
        x, low, high = np.broadcast_arrays(self.x, self.low, self.high)
        return np.vstack([np.column_stack([x, high]), np.column_stack([x, low])[::-1]]).astype(
            float
        )


@dataclass
class Polygon(Fill):
    """Fill and outline the closed shape whose `corners` are these (x, y) rows."""

    KIND = "area outlined"
    corners: ArrayLike

    def extent(self) -> Floats:
        return as_points(self.corners)


@dataclass
class Band(Fill):
    """Fill the strip where w·x + b is between −1 and 1. `w` is two weights, and `b` is a number."""

    w: ArrayLike
    b: float

    def path(self, frame: Frame) -> str:
        one, other = (level_line(frame, self.w, self.b + side) for side in (-1, 1))
        return outline(np.vstack([one, other[::-1]]), closed=True)


@dataclass
class Rectangles(Fill):
    """Fill and outline rectangles, each of which runs from `corner` to `opposite`.

    Either can be one (x, y) point, or a row for each rectangle.
    """

    KIND = "area outlined"
    corner: ArrayLike
    opposite: ArrayLike

    def extent(self) -> Floats:
        return np.vstack(np.broadcast_arrays(as_points(self.corner), as_points(self.opposite)))

    def path(self, frame: Frame) -> str:
        return _boxes(frame, self.extent())


def _boxes(frame: Frame, corners: Floats) -> str:
    """`corners` holds every box's first corner, and then every box's opposite one."""
    one, other = frame.fractions(corners).reshape(2, -1, 2)
    # All are traced the same way round, or their overlaps would cancel.
    box = np.hstack([np.minimum(one, other), np.maximum(one, other)])
    return outlines(box[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2), closed=True)


@dataclass
class Bars(Fill):
    """Draw a bar from `base` to each of `values`.

    The bars stand at 0, 1, 2 and so on, unless `at` gives their positions. `width` is in the units
    of that axis, and `horizontal` lays the bars on their side. With `decimals`, each value is
    written at the end of its bar, to that many places.
    """

    KIND = "bars"
    values: ArrayLike
    _: KW_ONLY
    at: ArrayLike | None = None
    base: ArrayLike = 0
    width: float = 0.7
    horizontal: bool = False
    decimals: int | None = None
    """Write each value at the end of its bar, to this many decimals."""

    def extent(self) -> Floats:
        values = np.atleast_1d(np.asarray(self.values, dtype=float))
        at = np.arange(len(values)) if self.at is None else np.asarray(self.at)
        at, base, values = np.broadcast_arrays(at, self.base, values)
        feet = np.column_stack([at - self.width / 2, base])
        corners = np.vstack([feet, np.column_stack([at + self.width / 2, values])])
        return corners[:, ::-1] if self.horizontal else corners

    def path(self, frame: Frame) -> str:
        return _boxes(frame, self.extent())

    def words(self, frame: Frame) -> list[Label]:
        if self.decimals is None:
            return []
        feet, tips = frame.fractions(self.extent()).clip(0, 1).reshape(2, -1, 2).tolist()
        texts = [show(value, self.decimals) for value in np.atleast_1d(np.asarray(self.values))]
        return list(map(self._value, feet, tips, texts))

    def _value(self, foot: list[float], tip: list[float], text: str) -> Label:
        """Just past the bar's end, or just within it where there is no room."""
        if self.horizontal:
            out = 1 if foot[0] <= tip[0] else -1
            return Label((tip[0], (foot[1] + tip[1]) / 2), text, ways=((out, 0), (-out, 0)), gap=3)
        out = -1 if foot[1] >= tip[1] else 1
        return Label(((foot[0] + tip[0]) / 2, tip[1]), text, ways=((0, out), (0, -out)), gap=2)
