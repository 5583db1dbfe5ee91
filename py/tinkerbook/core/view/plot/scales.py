"""Axes, and the frame that turns data into places on a plot."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...faults import LessonError
from ...numbers import show
from ...seeded import Floats

# Far enough beyond the frame to keep a line's slope, and near enough for browsers to draw.
_FAR = 200


@dataclass(frozen=True)
class Axis:
    """Describe one axis of a plot, which is called `label` and runs from `low` to `high`.

    An end that is left out fits the marks. `log` makes the axis logarithmic, and `ticks` lists the
    values to number in place of the usual round ones. With `names`, the axis shows the first name
    at 0, the second at 1, and so on.
    """

    label: str = ""
    low: float | None = None
    high: float | None = None
    _: KW_ONLY
    log: bool = False
    ticks: Sequence[float] | None = None
    names: Sequence[str] | None = None

    def fitted(self, values: Floats) -> "Axis":
        """This axis with both ends settled."""
        if self.names is not None:
            low, high = -0.5, max(len(self.names), 1) - 0.5
        else:
            usable = values[np.isfinite(values) & (values > 0 if self.log else True)]
            spread = np.log10(usable) if self.log else usable.clip(-1e300, 1e300)
            low, high = (float(spread.min()), float(spread.max())) if spread.size else (0.0, 1.0)
            margin = 0.06 * (high - low) if high - low > 1e-9 * abs(high) else abs(high) / 2 or 1
            low, high = low - margin, high + margin
            if self.log:
                low, high = 10 ** max(low, -300), 10 ** min(high, 300)
        low = low if self.low is None else self.low
        return replace(
            self,
            low=low,
            high=max(high, low + abs(low) * 1e-6 + 1e-12) if self.high is None else self.high,
        )

    @property
    def ends(self) -> tuple[float, float]:
        low, high = self.low, self.high
        if low is None or high is None or low == high or (self.log and min(low, high) <= 0):
            raise LessonError(
                f"The axis {self.label!r} needs two different ends, both above 0 if it is "
                "logarithmic."
            )
        return (math.log10(low), math.log10(high)) if self.log else (float(low), float(high))

    def fractions(self, values: ArrayLike) -> Floats:
        """0 at the low end, and 1 at the high end."""
        low, high = self.ends
        places = np.asarray(values, dtype=float)
        if self.log:
            places = np.log10(np.maximum(places, 1e-300))
        return np.asarray((places - low) / (high - low))

    def at(self, fractions: Any) -> Any:
        low, high = self.ends
        places = low + (high - low) * fractions
        return 10**places if self.log else places

    def labelled_ticks(self, about: int) -> list[tuple[float, str]]:
        if self.names is not None:
            return list(enumerate(map(str, self.names)))
        ticks = self.ticks
        if ticks is None:
            ticks = _round_numbers(min(self.ends), max(self.ends), about, whole=self.log)
            ticks = [10.0**power for power in ticks] if self.log else ticks
        return [(tick, _tick_text(tick, self.log)) for tick in ticks]


def _tick_text(tick: float, log: bool) -> str:
    return show(tick, tiny=log).removeprefix("1 × ")


def _round_numbers(low: float, high: float, about: int, *, whole: bool) -> list[float]:
    rough = (high - low) / about
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * nice for nice in (1, 2, 5, 10) if power * nice >= 0.9 * rough)
    step = max(step, 1) if whole else step
    return [
        i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]


def as_points(points: ArrayLike) -> Floats:
    array = np.asarray(points, dtype=float)
    if array.size and (array.shape[-1:] != (2,) or array.ndim > 2):
        raise LessonError(
            f"A mark needs points as (x, y) rows, not an array of shape {array.shape}. "
            "np.column_stack([x, y]) pairs two lists."
        )
    return array.reshape(-1, 2)


def paired(x: ArrayLike, y: ArrayLike) -> Floats:
    """(x, y) rows from two lists. Either can be one number, which every row then shares."""
    across, up = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    shapes = {across.shape, up.shape} - {()}
    if len(shapes) > 1 or max(across.ndim, up.ndim) > 1:
        raise LessonError(
            f"This mark's x and y have the shapes {across.shape} and {up.shape}. Give two lists "
            "of one length."
        )
    rows = np.empty((up.size if up.ndim else across.size, 2))
    rows[:, 0], rows[:, 1] = across, up
    return rows


@dataclass(frozen=True)
class Frame:
    """A place is (across, down): (0, 0) at the top left and (1, 1) at the bottom right."""

    x: Axis
    y: Axis

    def fractions(self, points: ArrayLike) -> Floats:
        rows = as_points(points)
        places = np.empty(rows.shape)
        places[:, 0] = self.x.fractions(rows[:, 0])
        places[:, 1] = 1 - self.y.fractions(rows[:, 1])
        return np.minimum(np.maximum(places, -_FAR), _FAR)

    def point_at(self, across: float, down: float) -> tuple[float, float]:
        return float(self.x.at(across)), float(self.y.at(1 - down))

    def to_json(self) -> list[list[Any]]:
        return [
            [float(axis.low or 0), float(axis.high or 0), axis.log] for axis in (self.x, self.y)
        ]

    @classmethod
    def from_json(cls, axes: list[list[Any]]) -> "Frame":
        return cls(*(Axis("", low, high, log=log) for low, high, log in axes))
