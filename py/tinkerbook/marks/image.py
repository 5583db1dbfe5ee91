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
    """Show the array `pixels` as a picture, with row 0 at the top.

    The picture is grey, unless you give a colour `scale` or the array has a last axis of red, green
    and blue. `legend` says whether to show the colour bar, which by default only a scale other than
    `Greys` has. Further `marks` are drawn over the pixels, with the column as x and the row as y.

    A pixel's key is row × columns + column. `picks` names the `picks` field that a click changes,
    and `picked` holds the keys to light. `title` and `alt` are as for a `Plot`.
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
