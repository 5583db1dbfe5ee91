"""A quantity all over a plot, on a colour scale."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..core.faults import LessonError
from ..core.markup import Html, tag
from ..core.view.plot.drawing import Mark, percent
from ..core.view.plot.scales import Frame
from .color_scales import Scale, Sequential
from .fields import Grid
from .raster import raster


@dataclass
class Shading(Mark):
    """Colour the whole plot by `values`, on the colour scale `scale`.

    `values` has a number for each point of `grid`, and the colours blend between the points. Make
    the mark `faint` when points lie over it.
    """

    grid: Grid
    values: ArrayLike
    scale: Scale = field(default_factory=Sequential)

    def __post_init__(self) -> None:
        super().__post_init__()
        values = np.asarray(self.values, dtype=float)
        if values.size != len(self.grid.points):
            raise LessonError("This mark needs one value for each of its grid's points.")
        self._cells = values.reshape(self.grid.size, self.grid.size)
        self._scale = self.scale.fitted(values)

    def draw(self, frame: Frame) -> Html:
        first, last = frame.fractions(self.grid.points[[0, -1]])
        across, down = np.where(first < last, 1, -1).tolist()
        # Each point is the centre of its pixel, so the image reaches half a pixel further.
        pixel = np.abs(last - first) / (self.grid.size - 1)
        box = [*(np.minimum(first, last) - pixel / 2), *(pixel * self.grid.size)]
        place = dict(zip(("x", "y", "width", "height"), map(percent, box), strict=True))
        image = raster(self._cells[::down, ::across], self._scale, **place)
        return tag("svg", image, class_=self.look("blended"))

    def color_bar(self) -> Html:
        bar = self._scale.bar()
        return tag("div", bar, class_="faint-bar") if self.faint else bar
