"""Small images side by side."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.faults import LessonError
from ..core.markup import Html, tag
from ..core.view.colors import Color, checked
from ..core.view.parts import Part
from ..core.view.plot.picking import picking
from ..core.words import say
from .color_scales import Greys, Scale
from .raster import as_cells, raster


@dataclass
class Gallery(Part):
    """Show small `images` side by side, each `size` pixels wide.

    All share one colour `scale`, which is `Greys` unless you give another. `captions` has a text
    for each image, and `colors` has a colour for each caption.

    An image's key is its index, unless you give `keys`. `picks` names the `picks` field that a
    click changes, and `picked` holds the keys to light. `title` and `alt` are as for a `Plot`.
    """

    images: Iterable[ArrayLike]
    _: KW_ONLY
    captions: Iterable[object] | None = None
    colors: Sequence[Color | None] | None = None
    scale: Scale | None = None
    size: int = 52
    picks: str | None = None
    picked: Collection[int | str] = ()
    keys: Iterable[int | str] | None = None
    title: str = ""
    alt: str = ""

    def __post_init__(self) -> None:
        self._images = [as_cells(each, "Each image", may_be_rgb=True) for each in self.images]
        count = len(self._images)
        self._captions = [""] * count if self.captions is None else list(map(str, self.captions))
        self._colors = [None] * count if self.colors is None else list(map(checked, self.colors))
        self._keys = list(range(count) if self.keys is None else self.keys)
        if not count == len(self._captions) == len(self._colors) == len(self._keys):
            raise LessonError(f"This Gallery needs {count} captions, colors or keys: one an image.")

    def html(self) -> Html:
        pixels = np.concatenate([np.empty(0), *(image.ravel() for image in self._images)])
        scale = (self.scale or Greys()).fitted(pixels)
        items = [self._item(i, scale) for i in range(len(self._images))]
        return tag(
            "div",
            tag("p", self.title) if self.title else None,
            tag("div", *items, class_="images", style=f"--size:{self.size}px"),
            None if isinstance(scale, Greys) else scale.bar(),
            # Like a table, it may be taller than a phone's view, which then scrolls.
            class_="table gallery",
            role="group",
            aria_label=self.alt or self.title or say("figures.gallery", count=len(items)),
        )

    def _item(self, i: int, scale: Scale) -> Html:
        image, caption, key = self._images[i], self._captions[i], self._keys[i]
        shape = f"aspect-ratio:{image.shape[1]}/{image.shape[0]}"
        content = tag("svg", raster(image, scale), style=shape), tag("span", caption)
        words = say("figures.numbered_image", number=i + 1) + f": {caption}" * bool(caption)
        shared = {"class_": self._colors[i], "aria_label": words}
        if not self.picks:
            return tag("div", *content, role="img", **shared)
        picks = picking(self.picks, key, self.picked)
        return tag("button", *content, type="button", **picks, **shared)
