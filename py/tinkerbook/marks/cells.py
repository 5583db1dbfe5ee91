"""The marks that a matrix and an image are made of. x is the column, and y is the row."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from ..core.markup import Html, tag
from ..core.seeded import Floats
from ..core.view.colors import Color
from ..core.view.plot.drawing import Mark, stretched
from ..core.view.plot.picking import crowd
from ..core.view.plot.scales import Frame
from ..core.words import say
from .areas import Rectangles
from .color_scales import Scale
from .raster import raster


@dataclass
class Cells(Mark):
    """A raster over the whole frame. The key of a cell is row × columns + column."""

    values: Floats
    scale: Scale
    picks: str | None
    picked: Collection[int]
    rows: Sequence[str] | None = None
    columns: Sequence[str] | None = None

    def draw(self, frame: Frame) -> Html:
        places = [divmod(key, self.values.shape[1]) for key in sorted(self.picked)]
        outlines = [Window(row, column).draw(frame) for row, column in places]
        return tag("g", raster(self.values, self.scale), *outlines)

    def grips(self, frame: Frame) -> list[Html]:
        if not self.picks:
            return []
        height, width = self.values.shape[:2]
        words = say("figures.cell", row="{row}", column="{column}")
        numbers = {"value": self.values} if self.values.ndim == 2 else {}
        words += ": {value}" * bool(numbers)
        names = {"row": self.rows or [], "column": self.columns or []}
        grid = height, width
        return [crowd(self.picks, self.picked, height * width, words, numbers, names, grid)]

    def color_bar(self) -> Html | None:
        return self.scale.bar() if self.values.ndim == 2 else None


@dataclass
class Window(Mark):
    """Outline a block of cells in an `Image` or a `Matrix`. Give it to either as a further mark.

    `row` and `column` are those of the block's top left cell. The block is `height` cells high and
    `width` cells wide, and it is square if you leave `width` out.
    """

    row: int
    column: int
    height: int = 1
    width: int | None = None
    _: KW_ONLY
    color: Color = "red"

    def draw(self, frame: Frame) -> Html:
        corner = np.array([self.column, self.row]) - 0.5
        size = self.height if self.width is None else self.width, self.height
        path = Rectangles(corner, corner + size).path(frame)
        # The halo keeps it in sight on cells of any colour.
        looks = "line halo", self.look("line window")
        return stretched(*(tag("path", d=path, class_=look) for look in looks))
