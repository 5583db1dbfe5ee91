"""What a lesson imports.

Each public name has one line here, written `import Name as Name`, which is how a type checker knows
that the name is exported. Every page loads the names in the first group when it starts.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.data import data_path as data_path
from .core.data import read_csv as read_csv
from .core.deferred_imports import deferred_imports
from .core.exercise.exercise import Exercise as Exercise
from .core.lab.fields import answer as answer
from .core.lab.fields import checkbox as checkbox
from .core.lab.fields import choice as choice
from .core.lab.fields import picks as picks
from .core.lab.fields import position as position
from .core.lab.fields import positions as positions
from .core.lab.fields import slider as slider
from .core.lab.fields import stored as stored
from .core.lab.fields import tokens as tokens
from .core.lab.lab import Lab as Lab
from .core.lab.tasks import Drag as Drag
from .core.lab.tasks import Draw as Draw
from .core.lab.tasks import NotYet as NotYet
from .core.lab.tasks import Press as Press
from .core.lab.tasks import Set as Set
from .core.lab.tasks import Train as Train
from .core.lab.tasks import require as require
from .core.numbers import near as near
from .core.numbers import show as show
from .core.seeded import Bools as Bools
from .core.seeded import Floats as Floats
from .core.seeded import Ints as Ints
from .core.seeded import Seeded as Seeded
from .core.seeded import first_draw as first_draw
from .core.view.colors import Color as Color
from .core.view.parts import Code as Code
from .core.view.parts import Formula as Formula
from .core.view.parts import Note as Note
from .core.view.parts import Part as Part
from .core.view.parts import Readout as Readout
from .core.view.parts import Row as Row
from .core.view.plot.drawing import Mark as Mark
from .core.view.plot.plot import Plot as Plot
from .core.view.plot.scales import Axis as Axis
from .core.view.table import Cell as Cell
from .core.view.table import Shares as Shares
from .core.view.table import Table as Table
from .marks.areas import Area as Area
from .marks.areas import Band as Band
from .marks.areas import Bars as Bars
from .marks.areas import Polygon as Polygon
from .marks.areas import Rectangles as Rectangles
from .marks.fields import Contours as Contours
from .marks.fields import Grid as Grid
from .marks.fields import Heatmap as Heatmap
from .marks.fields import Regions as Regions
from .marks.lines import Arrows as Arrows
from .marks.lines import Boundary as Boundary
from .marks.lines import Curve as Curve
from .marks.lines import Line as Line
from .marks.lines import Residuals as Residuals
from .marks.lines import Rule as Rule
from .marks.lines import Segments as Segments
from .marks.points import Handle as Handle
from .marks.points import Points as Points
from .marks.points import Rings as Rings
from .marks.points import Text as Text

# These are downloaded only with a lesson that names them, and loaded when they are first used.
with deferred_imports(globals()) as ON_DEMAND:
    from .marks.cells import Window as Window
    from .marks.color_scales import Diverging as Diverging
    from .marks.color_scales import Greys as Greys
    from .marks.color_scales import Sequential as Sequential
    from .marks.gallery import Gallery as Gallery
    from .marks.graph import Graph as Graph
    from .marks.histogram import Histogram as Histogram
    from .marks.image import Image as Image
    from .marks.matrix import Matrix as Matrix
    from .marks.network import Network as Network
    from .marks.shading import Shading as Shading
    from .marks.tree import Node as Node
    from .marks.tree import Tree as Tree
    from .on_demand.controls.drawing_pad import drawing_pad as drawing_pad
    from .on_demand.controls.number_grid import number_grid as number_grid
    from .on_demand.training.field import Run as Run
    from .on_demand.training.field import training as training

# A type checker must not see these, or it would accept any name, and misread `import *`.
if not TYPE_CHECKING:
    _HELPERS = {"ON_DEMAND", "TYPE_CHECKING", "deferred_imports", "import_module", "core", "marks"}
    __all__ = sorted(name for name in {*globals(), *ON_DEMAND} - _HELPERS if name[0] != "_")

    def __getattr__(name: str) -> object:
        if name in ON_DEMAND:
            return getattr(import_module(f".{ON_DEMAND[name]}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
