"""SVG that needs no width.

Shapes are drawn in a square that stretches to the frame while their strokes do not; points and
text are placed by percentage. So one drawing fits any container, and its text keeps its size.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from ...markup import Html, tag
from ...seeded import Floats
from ..colors import Color, checked
from .labels import Label
from .scales import Frame

SIDE = 4000
NOWHERE: Floats = np.empty((0, 2))


@dataclass
class Mark:
    """This is the type of all that a `Plot` can draw, and it has the settings that marks share.

    `color` is one of the names in `Color`. A `name` puts the mark in the plot's legend. `dashed`
    and `dotted` change its strokes, and `faint` makes it paler.
    """

    _: KW_ONLY
    color: Color = "ink"
    name: str | None = None
    dashed: bool = False
    dotted: bool = False
    faint: bool = False

    def __post_init__(self) -> None:
        # Now, while the line that made the mark is still in the traceback.
        checked(self.color)

    def draw(self, frame: Frame) -> Html:
        """Return the mark's SVG. `frame` turns the data's points into places on the plot."""
        raise NotImplementedError

    def extent(self) -> Floats:
        """Return the (x, y) rows that an axis without ends must make room for."""
        return NOWHERE

    def words(self, frame: Frame) -> list[Label]:
        """Return the mark's labels, which the plot puts over all marks, clear of one another."""
        return []

    def symbols(self, frame: Frame) -> Floats:
        """Return the places of the mark's symbols, so that labels can avoid hiding them."""
        return NOWHERE

    def grips(self, frame: Frame) -> list[Html]:
        """Return HTML that lies over the drawing, such as buttons that pick or drag the mark."""
        return []

    def color_bar(self) -> Html | None:
        """Return the bar that explains the mark's colour scale, if it has one."""
        return None

    def summary(self) -> str:
        """Return what a screen reader says about the mark, in a plot with no `alt` or title."""
        return type(self).__name__

    def legend(self) -> list[tuple[Html, str]]:
        """Return a swatch and a name for each of the mark's entries in the legend."""
        return [(self.swatch(), self.name)] if self.name else []

    def swatch(self) -> Html:
        """Return the mark's sample for the legend: SVG of up to 22 × 18 pixels, around (0, 0)."""
        return tag("path", d="M-10 0H10", class_=self.look("line"))

    def look(self, kind: str) -> str:
        """Return the CSS classes of a shape of this `kind`, with the mark's colour and style."""
        options = self.dashed and "dashed", self.dotted and "dotted", self.faint and "faint"
        return " ".join([kind, self.color, *(option for option in options if option)])


def outline(places: Floats, *, closed: bool = False) -> str:
    """Path data through the places. It breaks wherever one is undefined."""
    defined = np.isfinite(places).all(axis=1)
    if not defined.all():
        pieces = np.split(places, np.flatnonzero(~defined))
        return "".join(outline(piece[np.isfinite(piece).all(axis=1)]) for piece in pieces)
    return outlines(places[None], closed=closed) if len(places) else ""


def outlines(shapes: Floats, *, closed: bool = False) -> str:
    """Path data for many shapes with the same number of corners: (shapes, corners, 2)."""
    shapes = shapes[np.isfinite(shapes).all(axis=(1, 2))]
    template = "M" + " ".join(["%d %d"] * shapes.shape[1]) + "Z" * closed
    return template * len(shapes) % tuple(np.rint(shapes * SIDE).ravel().tolist())


def stretched(*paths: Html) -> Html:
    return tag("svg", *paths, viewBox=f"0 0 {SIDE} {SIDE}", preserveAspectRatio="none")


def percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}%"


def placed(template: str, places: Floats) -> Html:
    """A copy of `template` for each place, whose two `%s` become percentages."""
    filled = template.replace("%s", "%.2f%%") * len(places)
    return Html(filled % tuple((100 * places).ravel().tolist()))


def within(places: Floats) -> Any:
    return (np.abs(places - 0.5) <= 0.5 + 1e-9).all(axis=1)


def grip(place: Iterable[float], words: str, **attributes: object) -> Html:
    across, down = (min(max(fraction, 0), 1) for fraction in place)
    style = f"left:{percent(across)};top:{percent(down)}"
    return tag("button", type="button", class_="grip", **attributes, style=style, aria_label=words)
