"""What trees, graphs and networks share: a plot with no axes, and boxes of words on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..core.markup import Html, tag
from ..core.view.plot.drawing import Mark, percent
from ..core.view.plot.picking import picking
from ..core.view.plot.plot import Plot
from ..core.view.plot.scales import Axis, Frame
from .points import Points

Key = int | str
Place = tuple[float, float]

# In pixels: a line of a box's text, a box's padding, and the height that a wide screen adds.
LINE, PADDING, ROOMY = 14, 8, 1.5
WIDTH = 620


class Diagram(Plot):
    """Places run from (0, 0) at the top left to (1, 1). It is at least `least` pixels high."""

    KIND = "figure bare diagram"

    def __init__(self, *marks: Mark | None, least: float, title: str | None, alt: str) -> None:
        x, y = Axis("", 0, 1, ticks=()), Axis("", 1, 0, ticks=())
        super().__init__(*marks, x=x, y=y, title=title, alt=alt, aspect=WIDTH / (ROOMY * least))
        self.sizes = {"least": least}

    def _has_equal_scales(self) -> bool:
        return False


@dataclass
class Box:
    """`words` are for screen readers. A box with no key is a plain tag, such as an edge's."""

    at: Place
    text: str
    words: str = ""
    key: Key | None = None
    look: str = "tag"


def height_of(texts: Collection[str]) -> int:
    """The pixels that the tallest of these boxes takes."""
    return PADDING + LINE * max((text.count("\n") + 1 for text in texts), default=1)


@dataclass
class Boxes(Mark):
    """Each has the width up to its neighbours. With too little for its text, it becomes a dot."""

    boxes: Sequence[Box]
    row_height: float
    """Boxes that are less than this far apart, up and down, are neighbours."""
    picks: str | None = None
    picked: Collection[Key] = ()

    def draw(self, frame: Frame) -> Html:
        # These lie under the boxes, and stand in for them on the lesson's card.
        nodes = [box.at for box in self.boxes if box.key is not None]
        return Points(nodes, small=True, color="grey").draw(frame)

    def grips(self, frame: Frame) -> list[Html]:
        return list(map(self._placed, self.boxes))

    def _placed(self, box: Box) -> Html:
        across, down = box.at
        beside = [other.at for other in self.boxes if other is not box]
        gaps = [abs(x - across) for x, y in beside if abs(y - down) < self.row_height]
        room = min(2 * across, 2 * (1 - across), *gaps)
        if box.key is None:
            room *= 1.15  # A tag has no border or padding.
        letters = max(1, *map(len, box.text.split("\n")))
        style = f"left:{percent(across)};top:{percent(down)};width:{percent(room)}"
        return tag("div", self._content(box), class_="slot", style=f"{style};--letters:{letters}")

    def _content(self, box: Box) -> Html:
        text = tag("span", box.text)
        if box.key is None:
            return tag("div", text, class_=box.look, aria_hidden="true")
        look = f"node {box.look}" + " lit" * (box.key in self.picked)
        shared = {"class_": look, "aria_label": box.words, "title": box.text}
        if not self.picks:
            return tag("div", text, role="img", **shared)
        picks = picking(self.picks, box.key, self.picked)
        return tag("button", text, type="button", **picks, **shared)
