"""Marks for a quantity that has a value all over the plot."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.faults import LessonError
from ..core.markup import Html, tag
from ..core.seeded import Floats
from ..core.view.plot.classes import class_looks
from ..core.view.plot.contours import contour_path
from ..core.view.plot.drawing import Mark, stretched
from ..core.view.plot.scales import Axis, Frame


class Grid:
    """Cover the axes `x` and `y` with `size` × `size` points. Both axes need their ends.

    Compute a value for each of the grid's `points`, and draw those values with `Contours`,
    `Heatmap`, `Regions` or `Shading`.
    """

    def __init__(self, x: Axis, y: Axis, size: int = 48) -> None:
        steps = np.linspace(0, 1, size)
        self.size = size
        self.points: Floats = np.stack(np.meshgrid(x.at(steps), y.at(steps)), -1).reshape(-1, 2)
        """This is an array with an (x, y) row for each point of the grid."""

    def above(self, frame: Frame, values: ArrayLike, level: float) -> str:
        """Path data around the part of the plot where the values are above `level`."""
        array = np.asarray(values, dtype=float)
        if array.size != len(self.points):
            raise LessonError("This mark needs one value for each of its grid's points.")
        corners = tuple(frame.fractions(self.points[[0, -1]]).ravel().tolist())
        return contour_path(array.tobytes(), self.size, float(level), corners)


@dataclass
class Contours(Mark):
    """Draw the lines along which `values` equal each of `levels`.

    `values` has a number for each point of `grid`. `width` is the lines' width in pixels.
    """

    grid: Grid
    values: ArrayLike
    levels: Sequence[float] | Floats
    _: KW_ONLY
    width: float = 1

    def draw(self, frame: Frame) -> Html:
        path = "".join(self.grid.above(frame, self.values, level) for level in self.levels)
        style = f"stroke-width:{self.width:g}px"
        return stretched(tag("path", d=path, class_=self.look("line"), style=style))


@dataclass
class Heatmap(Mark):
    """Shade the plot more deeply for each of `levels` that `values` are above.

    `values` has a number for each point of `grid`. With `low`, the shade deepens for each level
    that they are below.
    """

    grid: Grid
    values: ArrayLike
    levels: Sequence[float] | Floats
    _: KW_ONLY
    low: bool = False

    def draw(self, frame: Frame) -> Html:
        sign = -1 if self.low else 1
        values = sign * np.asarray(self.values, dtype=float)
        opacity = f"fill-opacity:{0.6 / max(len(self.levels), 3):.3f}"
        layers = [
            tag("path", d=self.grid.above(frame, values, sign * each)) for each in self.levels
        ]
        return stretched(tag("g", *layers, class_=self.look("shading"), style=opacity))

    def swatch(self) -> Html:
        return tag("path", d="M-8-6H8V6H-8Z", class_=self.look("area"))


@dataclass
class Regions(Mark):
    """Colour the part of the plot where each class wins, as `Points` colours the classes.

    `scores` has a row for each point of `grid` and a column for each class, and the highest score
    wins. For two classes it can be one number for each point, which is negative for the first
    class. Where classes tie, the plot stays blank.
    """

    grid: Grid
    scores: ArrayLike

    def __post_init__(self) -> None:
        super().__post_init__()
        self._scores = np.asarray(self.scores, dtype=float)
        self._is_signed = self._scores.size == len(self.grid.points)
        self._looks = class_looks(2 if self._is_signed else len(self._scores.T))

    def draw(self, frame: Frame) -> Html:
        scores = self._scores
        if self._is_signed:
            leads = [-scores, scores]
        else:
            columns = list(scores.T)
            leads = [
                column - np.maximum.reduce(columns[:i] + columns[i + 1 :])
                for i, column in enumerate(columns)
            ]
        paths = [
            tag("path", d=self.grid.above(frame, lead, 0), class_=f"region {color}")
            for (color, _), lead in zip(self._looks, leads, strict=True)
        ]
        return stretched(*paths)
