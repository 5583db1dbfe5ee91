"""A picture, pixel by pixel."""

from collections.abc import Collection

from numpy.typing import ArrayLike

from ..core.view.plot.drawing import Mark
from ..core.view.plot.plot import Plot
from ..core.view.plot.scales import Axis
from ..core.words import say
from .cells import Cells
from .color_scales import Greys, Scale
from .raster import as_cells

LARGEST_PIXEL, LARGEST_SMALL_IMAGE = 56, 300


class Image(Plot):
    """Grey unless it has a `scale`, or a last axis of red, green and blue. Row 0 is at the top.

    Further marks are drawn over the pixels, with the column as x and the row as y.
    """

    KIND = "figure bare"

    def __init__(
        self,
        pixels: ArrayLike,
        *marks: Mark | None,
        scale: Scale | None = None,
        picks: str | None = None,
        picked: Collection[int] = (),
        title: str | None = None,
        alt: str = "",
        legend: bool | None = None,
    ) -> None:
        grid = as_cells(pixels, "An Image", may_be_rgb=True)
        height, width = grid.shape[:2]
        fitted = (scale or Greys()).fitted(grid)
        super().__init__(
            Cells(grid, fitted, picks, picked),
            *marks,
            x=Axis("", -0.5, width - 0.5, ticks=()),
            y=Axis("", height - 0.5, -0.5, ticks=()),
            title=title,
            alt=alt or title or say("figures.image", rows=height, columns=width),
            equal=True,
            legend=not isinstance(fitted, Greys) if legend is None else legend,
        )
        self.sizes = {"most": min(height * LARGEST_PIXEL, max(LARGEST_SMALL_IMAGE, 4 * height))}
