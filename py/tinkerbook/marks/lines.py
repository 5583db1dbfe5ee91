"""Marks that are strokes."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.markup import Html, tag
from ..core.seeded import Floats
from ..core.view.colors import Color
from ..core.view.plot.drawing import Mark, outline, outlines, percent, stretched
from ..core.view.plot.scales import Frame, as_points, paired

CURVE_SAMPLES = 161


@dataclass
class Stroke(Mark):
    """A mark that is one stroked path. A subclass gives the path's data from `path`."""

    _: KW_ONLY
    width: float | None = None

    def path(self, frame: Frame) -> str:
        raise NotImplementedError

    def draw(self, frame: Frame) -> Html:
        style = self.width and f"stroke-width:{self.width:g}px"
        return stretched(tag("path", d=self.path(frame), class_=self.look("line"), style=style))


@dataclass
class Line(Stroke):
    """Draw a line through the values `x` and `y`, which is `width` pixels wide.

    The line breaks wherever a value is nan. If `y` has rows, each row is a line over the same `x`.
    """

    x: ArrayLike
    y: ArrayLike

    def extent(self) -> Floats:
        return np.stack(np.broadcast_arrays(self.x, self.y), axis=-1).astype(float).reshape(-1, 2)

    def path(self, frame: Frame) -> str:
        lines = len(np.atleast_2d(np.asarray(self.y)))
        return "".join(map(outline, np.split(frame.fractions(self.extent()), max(lines, 1))))


@dataclass
class Curve(Stroke):
    """Draw `function` across the whole plot, as a line that is `width` pixels wide.

    The function takes an array of x values, and returns their y values. Axes do not fit themselves
    to a curve, so give them their ends.
    """

    function: Callable[[Floats], ArrayLike]

    def path(self, frame: Frame) -> str:
        x = frame.x.at(np.linspace(0, 1, CURVE_SAMPLES))
        return Line(x, self.function(x)).path(frame)


@dataclass
class Segments(Stroke):
    """Draw straight strokes from `start` to `end`, which are `width` pixels wide.

    Either end can be one (x, y) point, or a row for each stroke.
    """

    start: ArrayLike
    end: ArrayLike

    def extent(self) -> Floats:
        ends = np.broadcast_arrays(as_points(self.start), as_points(self.end))
        return np.stack(ends, axis=1).reshape(-1, 2)

    def path(self, frame: Frame) -> str:
        return outlines(frame.fractions(self.extent()).reshape(-1, 2, 2))


@dataclass
class Arrows(Segments):
    """Draw arrows from `start` to `end`.

    Either end can be one (x, y) point, or a row for each arrow. `width` has no effect on arrows.
    """

    def draw(self, frame: Frame) -> Html:
        # Heads must not stretch, so these are placed by percentage.
        ends = frame.fractions(self.extent()).reshape(-1, 4)
        head = f"url(#head-{self.color})"
        arrows = [
            tag("line", **dict(zip(("x1", "y1", "x2", "y2"), map(percent, row), strict=True)))
            for row in ends[np.isfinite(ends).all(axis=1)].tolist()
            if row[:2] != row[2:]
        ]
        return tag("svg", *arrows, class_=self.look("line"), marker_end=head)


@dataclass
class Residuals(Stroke):
    """Draw an upright stroke from each point (`x`, `y`) to the height `predicted` for it.

    The strokes are `width` pixels wide, and red unless you give another colour.
    """

    x: ArrayLike
    y: ArrayLike
    predicted: ArrayLike
    _: KW_ONLY
    color: Color = "red"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._segments = Segments(paired(self.x, self.y), paired(self.x, self.predicted))

    def extent(self) -> Floats:
        return self._segments.extent()

    def path(self, frame: Frame) -> str:
        return self._segments.path(frame)


@dataclass
class Rule(Stroke):
    """Draw a line across the whole plot: upright at `x`, or level at `y`.

    `width` is the line's width in pixels.
    """

    _: KW_ONLY
    x: float | None = None
    y: float | None = None

    def extent(self) -> Floats:
        return np.array([[self.x, self.y]], dtype=float)

    def path(self, frame: Frame) -> str:
        across, down = frame.fractions(self.extent())[0]
        return outlines(np.array([[[across, 0], [across, 1]], [[0, down], [1, down]]]))


@dataclass
class Boundary(Stroke):
    """Draw the straight line on which w·x + b equals `level`.

    `w` is two weights, `b` is a number, and `width` is the line's width in pixels.
    """

    w: ArrayLike
    b: float
    level: float = 0

    def path(self, frame: Frame) -> str:
        return outline(level_line(frame, self.w, self.b - self.level))


def level_line(frame: Frame, w: ArrayLike, b: float) -> Floats:
    """Two places on w·x + b = 0, one beyond each side of the frame. None if w is zero."""
    origin, corner = np.array(frame.point_at(0, 0)), np.array(frame.point_at(1, 1))
    normal = np.asarray(w, dtype=float) * (corner - origin)
    length = float(np.hypot(*normal))
    if not length > 0:
        return np.empty((0, 2))
    at_centre = float(np.dot(np.asarray(w), (origin + corner) / 2)) + b
    foot = 0.5 - min(max(at_centre / length, -2), 2) * normal / length
    along = np.array([-normal[1], normal[0]]) / length
    return np.array([foot - along, foot + along])
