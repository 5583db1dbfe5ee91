"""Read back what a mark draws, with no browser."""

import re
from xml.etree import ElementTree

import numpy as np

import tinkerbook as tb
from tinkerbook.core.view.plot.drawing import SIDE
from tinkerbook.core.view.plot.scales import Frame

TEN = tb.Axis("x", 0, 10)
FRAME = Frame(TEN, TEN)


def loops(path):
    """Each piece of the path data, in the units of FRAME."""

    def corners(piece):
        pairs = np.array(re.findall(r"-?\d+", piece), dtype=float).reshape(-1, 2)
        return pairs.cumsum(axis=0) if "l" in piece else pairs

    return [corners(piece) / SIDE * [10, -10] + [0, 10] for piece in path.split("M")[1:]]


def shapes_of(mark):
    """The (x, y) corners of each stroke or outline that a mark draws on axes from 0 to 10."""
    drawing = ElementTree.fromstring(f"<svg>{mark.draw(FRAME)}</svg>")
    pieces = [piece for path in drawing.iter("path") for piece in loops(path.get("d"))]
    return [[(x, y) for x, y in piece.round(2).tolist()] for piece in pieces]


def assert_well_formed(plot):
    """The plot's mark-up parses, and no nan or infinity has reached a shape."""
    for element in ElementTree.fromstring(plot.html()).iter():
        for name, value in element.items():
            is_prose = name in ("aria-label", "class", "href")
            assert is_prose or not re.search("nan|inf", value), (
                f"<{element.tag}> has {name}={value}"
            )
