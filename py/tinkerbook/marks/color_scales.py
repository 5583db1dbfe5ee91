"""Scales that turn numbers into colours, with a ramp for each theme."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import lru_cache
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from ..core.faults import LessonError, no_such
from ..core.markup import Html, tag
from ..core.numbers import show
from ..core.seeded import Bools, Floats, Ints

Bytes = NDArray[np.uint8]
Hue = Literal["blue", "orange", "green", "purple", "red"]
Ramp = tuple[str, ...]

TOP, BLANK = 254, 255
"""A level runs from 0 to TOP. A value that is not finite is BLANK."""
POINT_TONES = 24

# Each runs from near the page's own colour to far from it: in the light theme, then in the dark.
_RAMPS: dict[Hue, tuple[str, str]] = {
    "blue": ("eef2f8 a9c9f0 5b9be3 1f61bd 0c2f6b", "242a36 24477c 2f6fc4 6fabf5 cfe5ff"),
    "orange": ("f8f1ea f9c791 ee8e2e b45400 632a00", "322a26 6e3f16 b0600f f09f47 ffe0b8"),
    "green": ("edf5ef a5dab8 4fb27c 15773f 073d20", "222e2b 1c5438 1f8350 5cc78e c9f5dc"),
    "purple": ("f3f0f9 d0bdf0 a482e0 7140bf 3a1a73", "2a2838 4b3680 7a55c9 b595f7 e9ddff"),
    "red": ("f9efef f5b8ba e8737c b92436 650c1a", "33262b 772a35 bd3f4f f5858f ffd9dc"),
}
_NEUTRAL = "f1f1f1", "292c33"


@lru_cache
def palette(ramp: Ramp) -> Bytes:
    """Red, green, blue and opacity for each level."""
    stops = np.array([list(bytes.fromhex(f"{stop}ff")) for stop in ramp])
    places = np.linspace(0, len(ramp) - 1, TOP + 1)
    channels = [np.interp(places, np.arange(len(ramp)), channel) for channel in stops.T]
    return np.vstack([np.column_stack(channels).round(), [0, 0, 0, 0]]).astype(np.uint8)


def _ramps(hue: Hue) -> list[Ramp]:
    if hue not in _RAMPS:
        raise no_such("colour for a scale", hue, _RAMPS)
    return [tuple(ramp.split()) for ramp in _RAMPS[hue]]


@dataclass(frozen=True)
class Scale:
    """An end that is not given fits the values. A value beyond an end takes that end's colour."""

    label: str = ""
    low: float | None = None
    high: float | None = None

    def __post_init__(self) -> None:
        self.ramps()
        if self.low is not None and self.high is not None and not self.low < self.high:
            raise LessonError(f"A colour scale's low end, {self.low}, must be below its high end.")

    def ramps(self) -> list[Ramp]:
        """For the light theme, and for the dark."""
        raise NotImplementedError

    def fitted(self, values: Floats) -> Self:
        usable = values[np.isfinite(values)]
        least, most = (float(usable.min()), float(usable.max())) if usable.size else (0.0, 1.0)
        low, high = self._ends_for(least, most)
        low, high = low if self.low is None else self.low, high if self.high is None else self.high
        if low < high:
            return replace(self, low=low, high=high)
        if self.high is None:
            return replace(self, low=low, high=low + (abs(low) or 1))
        return replace(self, low=high - (abs(high) or 1))

    def _ends_for(self, least: float, most: float) -> tuple[float, float]:
        return least, most

    def marked(self) -> list[float]:
        """The values at the start, the middle and the end of the bar, once it is fitted."""
        assert self.low is not None and self.high is not None
        return [self.low, self.low / 2 + self.high / 2, self.high]

    def levels(self, values: Floats) -> Ints:
        levels = np.interp(values, self.marked(), [0, TOP / 2, TOP]).round()
        return np.where(np.isfinite(values) & np.isfinite(levels), levels, BLANK).astype(int)

    def is_deep(self, level: int) -> bool:
        """Whether words on this level need the page's colour, and not the ink's."""
        return 0.6 * TOP < level <= TOP

    def tones(self, values: Floats) -> list[tuple[str, Bools]]:
        """The values in a few groups, each with the style that gives class `toned` its colour."""
        levels = self.levels(values)
        steps = np.where(levels == BLANK, -1, np.rint(levels * (POINT_TONES / TOP)))
        light, dark = map(palette, self.ramps())
        tones = []
        for step in np.unique(steps).tolist():
            level = BLANK if step < 0 else round(step * TOP / POINT_TONES)
            style = f"--light:#{light[level].tobytes().hex()};--dark:#{dark[level].tobytes().hex()}"
            tones.append((style, steps == step))
        return tones

    def bar(self) -> Html:
        light, dark = (",".join(f"#{stop}" for stop in ramp) for ramp in self.ramps())
        low, _, high = marked = self.marked()
        decimals = int(np.clip(2 - np.floor(np.log10(high - low)), 0, 4))
        numbers = [tag("span", show(value, decimals + (i == 1))) for i, value in enumerate(marked)]
        return tag(
            "div",
            tag("span", self.label) if self.label else None,
            tag("div", *numbers, style=f"--light:{light};--dark:{dark}"),
            class_="color-bar",
        )


@dataclass(frozen=True)
class Sequential(Scale):
    """Make a colour scale for amounts, on which a larger value has a stronger `color`.

    The colour can be "blue", "orange", "green", "purple" or "red". `label` names the scale's bar.
    The scale runs from `low` to `high`, and an end that is left out fits the values.
    """

    _: KW_ONLY
    color: Hue = "blue"

    def ramps(self) -> list[Ramp]:
        return _ramps(self.color)


@dataclass(frozen=True)
class Diverging(Scale):
    """Make a colour scale for signed values, which is blue below `middle` and orange above it.

    `label` names the scale's bar. The scale runs from `low` to `high`, and an end that is left out
    fits the values.
    """

    _: KW_ONLY
    middle: float = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        is_above = self.low is None or self.low < self.middle
        if not (is_above and (self.high is None or self.middle < self.high)):
            raise LessonError(f"This scale's middle, {self.middle}, must lie between its ends.")

    def ramps(self) -> list[Ramp]:
        # The last stops are left out, for they are too dark or too pale to show their hue.
        sides = zip(_ramps("blue"), _NEUTRAL, _ramps("orange"), strict=True)
        return [(*below[3:0:-1], neutral, *above[1:4]) for below, neutral, above in sides]

    def _ends_for(self, least: float, most: float) -> tuple[float, float]:
        reach = max(self.middle - least, most - self.middle) or 1
        return self.middle - reach, self.middle + reach

    def marked(self) -> list[float]:
        low, _, high = super().marked()
        return [low, self.middle, high]

    def is_deep(self, level: int) -> bool:
        return level != BLANK and abs(2 * level / TOP - 1) > 0.8


@dataclass(frozen=True)
class Greys(Scale):
    """Make a colour scale for pictures, which is black at `low` and white at `high`.

    It is the same in both themes, so that a photograph is never a negative. An end that is left out
    fits the values, and `label` names the scale's bar.
    """

    def ramps(self) -> list[Ramp]:
        return [("000000", "ffffff")] * 2

    def is_deep(self, level: int) -> bool:
        return level < TOP / 2
