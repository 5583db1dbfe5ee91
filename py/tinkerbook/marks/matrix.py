"""A table of numbers as coloured cells."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.faults import LessonError
from ..core.markup import Html, tag
from ..core.numbers import show
from ..core.view.plot.drawing import Mark, percent
from ..core.view.plot.plot import Plot
from ..core.view.plot.scales import Axis, Frame
from ..core.words import say
from .cells import Cells
from .color_scales import Scale, Sequential
from .raster import as_cells

MOST_NUMBERED, MOST_NAMED = 12, 32
# Half of a phone's width has room for this many indices. The reader can tell those between.
MOST_INDICES = 10
# The least and the most pixels that a row takes.
NUMBERED_ROW, NAMED_ROW, TALLEST_ROW = 15, 9, 72


class Matrix(Plot):
    """Show the 2-D array `values` as coloured cells, with row 0 at the top.

    `rows` and `columns` have a name for each row and column, and `y` and `x` are the labels of
    those two axes. `scale` is the colour scale, whose bar is shown unless `legend` is false. Up to
    12 × 12 cells, each value is written in its cell to `decimals` places, unless `numbers` says
    otherwise. Further `marks` are drawn over the cells, with the column as x and the row as y.

    A cell's key is row × columns + column. `picks` names the `picks` field that a click changes,
    and `picked` holds the keys to light. `title` and `alt` are as for a `Plot`.
    """

    KIND = "figure matrix"

    def __init__(
        self,
        values: ArrayLike,
        *marks: Mark | None,
        rows: Iterable[object] | None = None,
        columns: Iterable[object] | None = None,
        x: str = "",
        y: str = "",
        scale: Scale | None = None,
        numbers: bool | None = None,
        decimals: int = 2,
        picks: str | None = None,
        picked: Collection[int] = (),
        title: str | None = None,
        alt: str = "",
        legend: bool = True,
    ) -> None:
        grid = as_cells(values, "A Matrix")
        height, width = grid.shape
        down, across = _names(rows, height, "rows"), _names(columns, width, "columns")
        # Counts and shares are measured from 0, not from the least of them.
        fitted = scale.fitted(grid) if scale else Sequential().fitted(np.append(grid, 0))
        cells = Cells(grid, fitted, picks, picked, down, across)
        is_numbered = max(height, width) <= MOST_NUMBERED if numbers is None else numbers
        written = _Numbers(cells, down, across, decimals) if is_numbered else None
        super().__init__(
            cells,
            written,
            *marks,
            x=_axis(x, across, -0.5, width - 0.5),
            y=_axis(y, down, height - 0.5, -0.5),
            title=title,
            alt=alt or _in_words(title, cells, down, across, decimals),
            aspect=min(max(width / height * (1.25 if written else 1), 0.5), 8),
            legend=legend,
        )
        named = height if height <= MOST_NAMED else 1
        self.sizes = {
            "least": height * NUMBERED_ROW if written else named * NAMED_ROW,
            "most": height * TALLEST_ROW,
            "lines": named,
            "letters": width * written.longest if written else 1,
        }


@dataclass
class _Numbers(Mark):
    """Each cell's value on the cell, and all of them in a table for screen readers."""

    cells: Cells
    rows: list[str]
    columns: list[str]
    decimals: int

    def __post_init__(self) -> None:
        self._texts = [
            ["" if np.isnan(value) else show(value, self.decimals) for value in row]
            for row in self.cells.values.tolist()
        ]
        self.longest = max(1, *(len(text) for row in self._texts for text in row))

    def draw(self, frame: Frame) -> Html:
        scale, (height, width) = self.cells.scale, self.cells.values.shape
        levels = scale.levels(self.cells.values).tolist()
        texts = [
            tag(
                "text",
                text,
                x=percent((column + 0.5) / width),
                y=percent((row + 0.5) / height),
                class_="deep" if scale.is_deep(levels[row][column]) else None,
            )
            for row, line in enumerate(self._texts)
            for column, text in enumerate(line)
        ]
        light, dark = scale.ramps()
        return tag("g", *texts, class_="cell-numbers" + " fixed" * (light == dark))

    def grips(self, frame: Frame) -> list[Html]:
        heads = [tag("th", f"{frame.x.label} {name}".strip(), scope="col") for name in self.columns]
        lines = [
            tag(
                "tr",
                tag("th", f"{frame.y.label} {name}".strip(), scope="row"),
                *(tag("td", text) for text in line),
            )
            for name, line in zip(self.rows, self._texts, strict=True)
        ]
        body = tag("tbody", tag("tr", tag("td"), *heads), *lines)
        return [tag("div", tag("table", body), class_="unseen")]


def _names(given: Iterable[object] | None, count: int, what: str) -> list[str]:
    names = list(map(str, range(count) if given is None else given))
    if len(names) != count:
        raise LessonError(f"This Matrix has {count} {what}, and {len(names)} names for them.")
    return names


def _axis(label: str, names: list[str], low: float, high: float) -> Axis:
    if MOST_INDICES < len(names) <= MOST_NAMED and names == _names(None, len(names), ""):
        return Axis(label, low, high, ticks=range(0, len(names), -(-len(names) // MOST_INDICES)))
    if len(names) <= MOST_NAMED:
        return Axis(label, low, high, names=names)
    return Axis(label, low, high)


def _in_words(
    title: str | None, cells: Cells, rows: list[str], columns: list[str], decimals: int
) -> str:
    words = say("figures.matrix", rows=len(rows), columns=len(columns))
    usable = np.where(np.isfinite(cells.values), cells.values, -np.inf)
    row, column = divmod(int(usable.argmax()), len(columns))
    if np.isfinite(usable[row, column]):
        value = show(usable[row, column], decimals)
        words += " " + say("figures.largest", value=value, row=rows[row], column=columns[column])
    return f"{title}. {words}" if title else words
