"""What a lesson imports."""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.data import data_path, read_csv
from .core.exercise.exercise import Exercise
from .core.lab.fields import (
    answer,
    checkbox,
    choice,
    picks,
    position,
    positions,
    slider,
    stored,
    tokens,
)
from .core.lab.lab import Lab
from .core.lab.tasks import Drag, Draw, NotYet, Press, Set, Train, require
from .core.numbers import near, show
from .core.seeded import Bools, Floats, Ints, Seeded, first_draw
from .core.view.colors import Color
from .core.view.parts import Code, Formula, Note, Part, Readout, Row
from .core.view.plot.areas import Area, Band, Bars, Polygon, Rectangles
from .core.view.plot.drawing import Mark
from .core.view.plot.fields import Contours, Grid, Heatmap, Regions
from .core.view.plot.lines import Arrows, Boundary, Curve, Line, Residuals, Rule, Segments
from .core.view.plot.plot import Plot
from .core.view.plot.points import Handle, Points, Rings, Text
from .core.view.plot.scales import Axis
from .core.view.table import Cell, Shares, Table

# Each of these is loaded from its module in on_demand/ when it is first used.
ON_DEMAND = {
    "Diverging": "figures.color_scales",
    "Gallery": "figures.gallery",
    "Graph": "figures.graph",
    "Greys": "figures.color_scales",
    "Histogram": "figures.histogram",
    "Image": "figures.image",
    "Matrix": "figures.matrix",
    "Network": "figures.network",
    "Node": "figures.tree",
    "Sequential": "figures.color_scales",
    "Shading": "figures.shading",
    "Tree": "figures.tree",
    "Window": "figures.cells",
    "Run": "training.field",
    "training": "training.field",
    "drawing_pad": "controls.drawing_pad",
    "number_grid": "controls.number_grid",
}

if TYPE_CHECKING:
    from .on_demand.controls.drawing_pad import drawing_pad
    from .on_demand.controls.number_grid import number_grid
    from .on_demand.figures.cells import Window
    from .on_demand.figures.color_scales import Diverging, Greys, Sequential
    from .on_demand.figures.gallery import Gallery
    from .on_demand.figures.graph import Graph
    from .on_demand.figures.histogram import Histogram
    from .on_demand.figures.image import Image
    from .on_demand.figures.matrix import Matrix
    from .on_demand.figures.network import Network
    from .on_demand.figures.shading import Shading
    from .on_demand.figures.tree import Node, Tree
    from .on_demand.training.field import Run, training
else:

    def __getattr__(name: str) -> object:
        if name in ON_DEMAND:
            return getattr(import_module(f".on_demand.{ON_DEMAND[name]}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Area",
    "Arrows",
    "Axis",
    "Band",
    "Bars",
    "Bools",
    "Boundary",
    "Cell",
    "Code",
    "Color",
    "Contours",
    "Curve",
    "Diverging",
    "Drag",
    "Draw",
    "Exercise",
    "Floats",
    "Formula",
    "Gallery",
    "Graph",
    "Greys",
    "Grid",
    "Handle",
    "Heatmap",
    "Histogram",
    "Image",
    "Ints",
    "Lab",
    "Line",
    "Mark",
    "Matrix",
    "Network",
    "Node",
    "NotYet",
    "Note",
    "Part",
    "Plot",
    "Points",
    "Polygon",
    "Press",
    "Readout",
    "Rectangles",
    "Regions",
    "Residuals",
    "Rings",
    "Row",
    "Rule",
    "Run",
    "Seeded",
    "Segments",
    "Sequential",
    "Set",
    "Shading",
    "Shares",
    "Table",
    "Text",
    "Train",
    "Tree",
    "Window",
    "answer",
    "checkbox",
    "choice",
    "data_path",
    "drawing_pad",
    "first_draw",
    "near",
    "number_grid",
    "picks",
    "position",
    "positions",
    "read_csv",
    "require",
    "show",
    "slider",
    "stored",
    "tokens",
    "training",
]
