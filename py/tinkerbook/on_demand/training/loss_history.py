"""The losses of a training run, in a fixed amount of room."""

from collections.abc import Sequence
from itertools import cycle
from operator import add
from typing import Any

import numpy as np

from ...core.numbers import show
from ...core.seeded import Floats
from ...core.view.colors import Color
from ...core.view.plot.drawing import Mark
from ...core.view.plot.plot import Plot
from ...core.view.plot.scales import Axis
from ...core.words import say
from ...marks.lines import Line

MOST_POINTS = 200
# A number past this never comes back, and a view can still multiply a few of them.
DIVERGED = 1e20
_COLORS: tuple[Color, ...] = ("blue", "orange", "green", "purple", "red")


class History:
    """Each point is the mean of `stride` steps. When the room is full, neighbours are joined."""

    def __init__(self, curves: Sequence[str] = ()) -> None:
        self.curves = curves
        self.steps = 0
        """This is the number of steps that have been taken."""
        self.means: list[Sequence[float]] = []
        self.latest = self.sums = self._zeros = (0.0,) * (len(curves) or 1)

    @property
    def stride(self) -> int:
        return 1 << (self.steps // MOST_POINTS).bit_length()

    def add(self, losses: tuple[float, ...]) -> None:
        stride = self.stride
        self.steps += 1
        self.latest, self.sums = losses, tuple(map(add, self.sums, losses))
        if self.steps % stride == 0:
            self.means.append([total / stride for total in self.sums])
            self.sums = self._zeros
            if len(self.means) == MOST_POINTS:
                self.means = np.reshape(self.means, (-1, 2, len(losses))).mean(axis=1).tolist()

    @property
    def loss(self) -> Any:
        """This is the last step's loss, or None before the first. With `curves`, it is a tuple."""
        return None if not self.steps else self.latest if self.curves else self.latest[0]

    @property
    def at(self) -> Floats:
        """This is an array of the steps, fewer than 200, at which the loss curve has a point."""
        return self.stride * np.arange(1.0, len(self.means) + 1)

    @property
    def losses(self) -> Floats:
        """This is an array of the mean loss over the steps that end at each of `at`.

        With `curves`, it has a row for each curve.
        """
        rows = self._rows()
        return rows if self.curves else rows[0]

    def _rows(self) -> Floats:
        return np.array(self.means, float).reshape(-1, len(self._zeros)).T

    def plot(self, *marks: Mark | None, **settings: Any) -> Plot:
        """Return a `Plot` of the loss curve, with any further `marks` over it.

        `settings` are those of a `Plot`, such as `y=Axis("loss", log=True)`.
        """
        at = self.at
        names: Sequence[str | None] = [*self.curves] or [None]
        lines = [
            Line(at, row, color=color, name=name)
            for row, name, color in zip(self._rows(), names, cycle(_COLORS), strict=False)
        ]
        usual: dict[str, Any] = {
            "x": Axis(say("training.step"), 0, None if self.steps > 10 else 10),
            "y": Axis(say("training.loss")),
            "alt": self.in_words(),
            "aspect": 2.4,
        }
        return Plot(*lines, *marks, **usual | settings)

    def in_words(self) -> str:
        if not self.steps:
            return say("training.not_begun")
        return say("training.so_far", steps=self.steps, loss=show(self.loss, 3, nonzero=True))
