"""A tree as a diagram, and as the regions into which its cuts divide a plot."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field

import numpy as np

from ..core.faults import LessonError
from ..core.markup import Html, tag
from ..core.view.colors import Color, checked
from ..core.view.plot.drawing import Mark, outlines, percent, stretched
from ..core.view.plot.picking import picking
from ..core.view.plot.scales import Frame
from ..core.words import say
from .diagram import Box, Boxes, Diagram, Key, Place, height_of
from .lines import Segments

MOST_NODES = 255
EDGE_HEIGHT = 16


@dataclass
class Node:
    """Describe one box of a `Tree`, with its `text`, its `color` and the `children` under it.

    `edge` is written on the line from its parent, and `key` is what a click on it picks.

    `Tree.regions` needs a `cut` on each node that has children. It is (axis, threshold), where the
    axis is 0 for x and 1 for y. The first child has the values up to the threshold, and the second
    has the rest.
    """

    text: str
    children: Sequence["Node"] = ()
    _: KW_ONLY
    key: Key | None = None
    color: Color = "ink"
    edge: str = ""
    cut: tuple[int, float] | None = None

    def __post_init__(self) -> None:
        checked(self.color)


@dataclass
class _Placed:
    node: Node
    key: Key
    parent: "_Placed | None"
    depth: int
    across: float = 0
    children: list["_Placed"] = field(default_factory=list)

    @property
    def ancestry(self) -> list["_Placed"]:
        return [*(self.parent.ancestry if self.parent else []), self]

    @property
    def words(self) -> str:
        """The questions and answers that lead here, and then the node's own text."""
        steps = [
            f"{each.node.edge}, " * bool(each.node.edge) + each.node.text for each in self.ancestry
        ]
        return " → ".join(steps).replace("\n", ", ")


class Tree(Diagram):
    """Show the tree of nodes under `root` as a diagram.

    Unless a node has a key of its own, the root's key is 0, and the two children of k have 2k + 1
    and 2k + 2. `picks` names the `picks` field that a click changes, and `picked` holds the keys to
    light. `title` and `alt` are as for a `Plot`.
    """

    def __init__(
        self,
        root: Node,
        *,
        picks: str | None = None,
        picked: Collection[Key] = (),
        title: str | None = None,
        alt: str = "",
    ) -> None:
        self._nodes = nodes = _laid_out(root)
        self._picks, self._picked = picks, picked
        levels = 1 + max(each.depth for each in nodes)
        leaves = sum(not each.children for each in nodes)
        box = height_of([each.node.text for each in nodes])
        least = levels * (box + EDGE_HEIGHT) - EDGE_HEIGHT

        def at(each: _Placed) -> Place:
            return each.across / leaves, (box / 2 + each.depth * (box + EDGE_HEIGHT)) / least

        def edges(ends: Sequence[_Placed], color: Color, width: float) -> Segments:
            pairs = np.array([(at(e.parent), at(e)) for e in ends if e.parent]).reshape(-1, 2, 2)
            return Segments(pairs[:, 0], pairs[:, 1], color=color, width=width)

        boxes = [Box(at(e), e.node.text, e.words, e.key, e.node.color) for e in nodes]
        tags = [
            Box(tuple(np.add(at(each), at(each.parent)) / 2), each.node.edge)
            for each in nodes
            if each.parent and each.node.edge
        ]
        paths = [step for each in nodes if each.key in picked for step in each.ancestry]
        words = say("figures.tree", leaves=leaves, depth=levels - 1)
        super().__init__(
            edges(nodes, "grey", 1.2),
            edges(paths, "ink", 3),
            Boxes(tags, 1 / least),
            Boxes(boxes, 1 / least, picks, picked),
            least=least,
            title=title,
            alt=alt or f"{title}. " * bool(title) + words,
        )

    def regions(self) -> Mark:
        """Return a mark for a `Plot` that colours each leaf's region.

        A click on a region picks its leaf, and the region of any picked node is lit.
        """
        for each in self._nodes:
            cut = each.node.cut
            if each.children and not (cut and cut[0] in (0, 1) and len(each.children) == 2):
                raise LessonError(
                    f"To draw regions, the node {each.node.text!r} needs two children and "
                    "cut=(axis, threshold), where the axis is 0 for x or 1 for y."
                )
        return _Regions(self._nodes[0], self._picks, self._picked)


def _laid_out(root: Node) -> list[_Placed]:
    """Parents before children. Leaves stand one apart, and a parent midway over its children."""
    nodes: list[_Placed] = []
    leaves: list[_Placed] = []

    def visit(node: Node, number: int, parent: _Placed | None) -> _Placed:
        if len(nodes) == MOST_NODES:
            raise LessonError(f"A Tree can show {MOST_NODES} nodes. Draw only its top levels.")
        key = number if node.key is None else node.key
        placed = _Placed(node, key, parent, parent.depth + 1 if parent else 0)
        nodes.append(placed)
        placed.children = [
            visit(child, 2 * number + 1 + i, placed) for i, child in enumerate(node.children)
        ]
        if placed.children:
            placed.across = (placed.children[0].across + placed.children[-1].across) / 2
        else:
            placed.across = len(leaves) + 0.5
            leaves.append(placed)
        return placed

    visit(root, 0, None)
    if len({each.key for each in nodes}) < len(nodes):
        raise LessonError("Two nodes of this Tree have the same key. Give each node its own `key`.")
    return nodes


Bounds = list[float]
"""Left, top, right and bottom, in fractions of the frame."""


@dataclass
class _Regions(Mark):
    root: _Placed
    picks: str | None
    picked: Collection[Key]

    def _divided(
        self, frame: Frame, each: _Placed, box: Bounds
    ) -> Iterator[tuple[_Placed, Bounds]]:
        if box[0] < box[2] and box[1] < box[3]:
            yield each, box
        if each.children and each.node.cut:
            axis, threshold = each.node.cut
            line = float(frame.fractions((threshold, threshold))[0, axis])
            before, after = list(box), list(box)
            before[axis + 2] = after[axis] = min(max(line, box[axis]), box[axis + 2])
            low, high = (frame.x, frame.y)[axis].ends
            # Places run down the frame, while y usually runs up it.
            sides = (before, after) if (low < high) == (axis == 0) else (after, before)
            for child, side in zip(each.children, sides, strict=True):
                yield from self._divided(frame, child, side)

    def draw(self, frame: Frame) -> Html:
        tiles, lit = [], []
        for each, box in self._divided(frame, self.root, [0, 0, 1, 1]):
            path = outlines(np.array(box)[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(1, 4, 2), closed=True)
            if not each.children:
                tiles.append(tag("path", d=path, class_=f"region {each.node.color}"))
            if each.key in self.picked:
                lit.append(tag("path", d=path, class_="lit-region"))
        return stretched(*tiles, *lit)

    def grips(self, frame: Frame) -> list[Html]:
        buttons = []
        for each, (left, top, right, bottom) in self._divided(frame, self.root, [0, 0, 1, 1]):
            if self.picks and not each.children:
                inset = " ".join(map(percent, (top, 1 - right, 1 - bottom, left)))
                buttons.append(
                    tag(
                        "button",
                        type="button",
                        class_="patch",
                        **picking(self.picks, each.key, self.picked),
                        style=f"inset:{inset}",
                        aria_label=say("figures.region", path=each.words),
                    )
                )
        return buttons
