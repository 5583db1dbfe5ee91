"""How many values fall in each of a row of bins."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.faults import LessonError
from ..core.markup import Html, tag
from ..core.numbers import show
from ..core.seeded import Floats
from ..core.view.colors import Color
from ..core.view.plot.classes import class_looks, classes_of
from ..core.view.plot.drawing import Mark, outline, stretched
from ..core.view.plot.scales import Frame
from ..core.words import say

# Classes that overlap differ by their outlines too, and not by colour alone.
_OUTLINES = ("", "dashed", "dotted")


@dataclass
class Histogram(Mark):
    """Draw how many of `values` fall in each bin. `bins` is the number of bins, or their edges.

    `group` and `names` give the values' classes, as for `Points`, and the classes are laid over one
    another. With `shares`, a bin's height is a fraction of its own class in place of a count.
    """

    values: ArrayLike
    bins: int | ArrayLike = 20
    _: KW_ONLY
    group: ArrayLike | None = None
    names: Mapping[Any, str] | None = None
    shares: bool = False
    color: Color = "blue"

    def __post_init__(self) -> None:
        super().__post_init__()
        values = np.asarray(self.values, dtype=float).ravel()
        classes = np.zeros(len(values), dtype=np.int64)
        self._looks = [(self.look("histogram"), self.name)]
        if self.group is not None:
            classes, names = classes_of(self.group, self.names, len(values))
            self._looks = [
                (f"histogram {color} {_OUTLINES[i % 3]}" + " faint" * self.faint, names[i])
                for i, (color, _) in enumerate(class_looks(len(names)))
            ]
        known = np.isfinite(values)
        low, high = (values[known].min(), values[known].max()) if known.any() else (0, 1)
        # Values that differ only by rounding are too close to put bins between.
        margin = max(abs(high) / 2, 0.5) if high - low <= 1e-9 * abs(high) + 1e-300 else 0
        span = float(low - margin), float(high + margin)
        try:
            edges = np.histogram_bin_edges([], np.asarray(self.bins), span)
        except (TypeError, ValueError) as error:
            raise LessonError(f"Give `bins` as a count, or as edges that rise: {error}.") from None
        self.edges: Floats = edges
        """This is an array of the edges of the bins."""
        members = [values[known & (classes == i)] for i in range(len(self._looks))]
        counts = [np.histogram(each, self.edges)[0] for each in members]
        self.counts = np.array(counts, dtype=np.int64).reshape(-1, len(self.edges) - 1)
        """This is an array of counts, with a row for each class and a column for each bin."""
        totals = np.array([max(len(each), 1) if self.shares else 1 for each in members])
        self._heights = self.counts / totals[:, None]

    def _steps(self, heights: Floats) -> Floats:
        return np.column_stack([self.edges.repeat(2), [0, *heights.repeat(2), 0]])

    def extent(self) -> Floats:
        return self._steps(self._heights.max(axis=0, initial=0))

    def draw(self, frame: Frame) -> Html:
        paths = [
            tag("path", d=outline(frame.fractions(self._steps(heights))), class_=look)
            for heights, (look, _) in zip(self._heights, self._looks, strict=True)
        ]
        return stretched(*paths)

    def legend(self) -> list[tuple[Html, str]]:
        swatch = "M-8-6H8V6H-8Z"
        return [(tag("path", d=swatch, class_=look), name) for look, name in self._looks if name]

    def summary(self) -> str:
        peaks = []
        for counts, (_, name) in zip(self.counts, self._looks, strict=True):
            low, high = map(show, self.edges[counts.argmax() :][:2])
            slots = {"total": counts.sum(), "count": counts.max(), "low": low, "high": high}
            peaks.append(f"{name}: " * bool(name) + say("figures.histogram", **slots))
        return " ".join(peaks)
