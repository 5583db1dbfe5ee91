"""A plot: marks over two axes, with a legend and a description."""

import json
from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import isclose, isfinite

import numpy as np

from ...faults import LessonError
from ...markup import Html, join, tag
from ..parts import Part, Row
from .drawing import NOWHERE, SIDE, Mark, percent, stretched
from .labels import arranged, tick_rows
from .scales import Axis, Frame

Ticks = tuple[tuple[float, str], ...]

# The room, in pixels, that a small phone has for a row of plots; and what each one's ticks take.
NARROWEST, SHORTEST, TICKS = 345, 160, 45
MOST_NAME_ROWS = 3


class Plot(Part):
    """Show `marks` over two axes. They are drawn in order, and any that is None is left out.

    `x` and `y` are each an `Axis`, and one that is left out fits the marks. `title` is a heading.
    `alt` says in words what the plot shows now, and screen readers announce it after each change.

    `aspect` is the plot's width over its height, unless `equal` gives a unit the same length on
    both axes. If `legend` is false, the plot has no legend and no colour bar.
    """

    KIND = ""
    """Classes for the style sheet, in a figure that is built on a plot."""

    def __init__(
        self,
        *marks: Mark | None,
        alt: str = "",
        x: Axis | None = None,
        y: Axis | None = None,
        title: str | None = None,
        equal: bool = False,
        aspect: float = 1.6,
        legend: bool = True,
    ) -> None:
        self.marks = [mark for mark in marks if mark is not None]
        for mark in self.marks:
            if not isinstance(mark, Mark):
                raise LessonError(
                    f"A Plot takes marks, not a {type(mark).__name__}. Unpack a list with *."
                )
        self.x, self.y = x or Axis(), y or Axis()
        self.alt = alt or title or ", ".join(mark.summary() for mark in self.marks)
        self.title = title
        self.equal = equal
        self.aspect = aspect
        self.has_legend = legend
        self.sizes: dict[str, float] = {}
        """More variables for the style sheet."""
        self._columns = 1

    def share_row(self, columns: int) -> None:
        self._columns = columns

    @cached_property
    def frame(self) -> Frame:
        if None not in (self.x.low, self.x.high, self.y.low, self.y.high):
            return Frame(self.x, self.y)
        points = np.vstack([NOWHERE, *(mark.extent() for mark in self.marks)])
        return Frame(self.x.fitted(points[:, 0]), self.y.fitted(points[:, 1]))

    def html(self) -> Html:
        frame, aspect = self.frame, self._aspect()
        x_ticks = _ticks(frame.x, 5)
        y_ticks = _ticks(frame.y, 5 if aspect < 2 else 3)
        gutter = max([len(text) for _, text in y_ticks] + [2])
        x_lines, y_lines = frame.x.names is None, frame.y.names is None
        # A number can be left out, for its neighbours imply it. A name goes on a lower row.
        rows = tick_rows(x_ticks, self._smallest()[0], most=1 if x_lines else MOST_NAME_ROWS)
        grid, numbers = _axes(x_ticks, y_ticks, x_lines, y_lines, rows)
        lowest = max((row for row in rows if row is not None), default=0)
        drawing = tag("svg", grid, numbers, *self._drawn(), role="img", aria_label=self.alt)
        sizes = {"aspect": aspect, "gutter": gutter, "rows": lowest} | self.sizes
        grips = [grip for mark in self.marks for grip in mark.grips(frame)]
        return tag(
            "figure",
            tag("figcaption", self.title) if self.title else None,
            tag("div", frame.y.label, class_="y-label") if frame.y.label else None,
            tag("div", drawing, *grips, class_="frame", data_frame=json.dumps(frame.to_json())),
            tag("div", frame.x.label, class_="x-label") if frame.x.label else None,
            self._legend(),
            # Marks that share a scale share its bar.
            *dict.fromkeys(mark.color_bar() for mark in self.marks if self.has_legend),
            class_=f"plot{' equal' * self._has_equal_scales()} {self.KIND}".strip(),
            style=";".join(f"--{name}:{value:.4g}" for name, value in sizes.items()),
        )

    def picture(self) -> Html:
        """The marks alone, for the lesson's card on the home page. Unless `equal`, they stretch."""
        drawing = tag("svg", *self._drawn(), aria_hidden="true")
        style = f"--aspect:{self._aspect():.4g}" if self.equal else None
        return tag("div", drawing, class_="picture", style=style)

    def _drawn(self) -> list[Html]:
        with np.errstate(all="ignore"):
            return [*(mark.draw(self.frame) for mark in self.marks), *self._labels()]

    def _labels(self) -> list[Html]:
        labels = [label for mark in self.marks for label in mark.words(self.frame)]
        labels = [label for label in labels if all(map(isfinite, label.place))]
        if not labels:
            return []
        symbols = np.vstack([mark.symbols(self.frame) for mark in self.marks])
        return arranged(labels, symbols, np.array(self._smallest()))

    def _smallest(self) -> tuple[float, float]:
        """The width and height of the frame on a small phone."""
        aspect, width = self._aspect(), max(NARROWEST / self._columns - TICKS, TICKS)
        height = min(width / aspect, SHORTEST)
        return height * aspect if self._has_equal_scales() else width, height

    def _aspect(self) -> float:
        return self._equal_aspect() if self.equal else self.aspect

    def _has_equal_scales(self) -> bool:
        """Whether circles are round, by `equal` or by `aspect`. A phone then keeps them so."""
        is_fixed = self.frame.x is self.x
        return self.equal or (is_fixed and isclose(self.aspect, self._equal_aspect(), rel_tol=0.03))

    def _equal_aspect(self) -> float:
        (left, right), (bottom, top) = self.frame.x.ends, self.frame.y.ends
        return abs((right - left) / (top - bottom))

    def _legend(self) -> Html | None:
        entries = {name: swatch for mark in self.marks for swatch, name in mark.legend()}
        if not (entries and self.has_legend):
            return None
        items = [
            tag("li", tag("svg", swatch, viewBox="-11 -9 22 18", aria_hidden="true"), name)
            for name, swatch in entries.items()
        ]
        return tag("ul", *items, class_="legend")


def plots_in(parts: Iterable[Part | None]) -> list[Plot]:
    return [
        plot
        for part in parts
        for plot in (plots_in(part.parts) if isinstance(part, Row) else [part])
        if isinstance(plot, Plot)
    ]


def _ticks(axis: Axis, about: int) -> Ticks:
    ticks = axis.labelled_ticks(about)
    places = axis.fractions([value for value, _ in ticks]).tolist()
    return tuple(
        (at, text) for at, (_, text) in zip(places, ticks, strict=True) if -1e-9 <= at <= 1 + 1e-9
    )


@lru_cache(maxsize=32)
def _axes(
    x: Ticks, y: Ticks, x_lines: bool, y_lines: bool, rows: tuple[int | None, ...]
) -> tuple[Html, Html]:
    lines = [f"M{at * SIDE:.0f} 0V{SIDE}" for at, _ in x if x_lines]
    lines += [f"M0 {(1 - at) * SIDE:.0f}H{SIDE}" for at, _ in y if y_lines]
    below = [
        tag(
            "text",
            text,
            x=percent(at),
            y="100%",
            dy=16 + 14 * (row or 0),
            class_="crowded" if row is None else None,
        )
        for (at, text), row in zip(x, rows, strict=True)
    ]
    beside = [tag("text", text, x=-6, y=percent(1 - at), dy=4) for at, text in y]
    numbers = join(tag("g", *below, class_="x-ticks"), tag("g", *beside, class_="y-ticks"))
    return stretched(tag("path", d="".join(lines), class_="grid")), numbers
