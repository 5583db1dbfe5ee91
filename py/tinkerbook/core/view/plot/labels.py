"""Words on a plot, each put where it covers no other.

A plot is drawn without knowing its size. So two things count as touching if they would at any
size from the smallest that a phone gives the plot to the largest that a wide screen does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ...markup import Html, tag
from ...seeded import Floats

Way = tuple[int, int]
"""A side of a place: across and down, each −1, 0 or 1."""

AROUND: tuple[Way, ...] = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))

# In pixels.
LETTER_WIDTH = 7
WIDE_LETTER_WIDTH = 12
TICK_LETTER_WIDTH = 6.2
HALF_HEIGHT = 6.5
SYMBOL_RADIUS = 6
FURTHER = (0, 14, 28, 42)
OVERHANG = 8
LARGEST = np.array([760, 470])

# What a label would rather not do, against 1 for its second choice of side.
COST_FURTHER, COST_ON_SYMBOL, COST_OUTSIDE = 10, 14, 100


@dataclass
class Label:
    """`place` is in fractions of the frame. `ways` are the sides that it may take, best first."""

    place: Sequence[float]
    text: str
    look: str = "label"
    ways: tuple[Way, ...] = AROUND
    gap: float = 7


def arranged(labels: Sequence[Label], symbols: Floats, smallest: Floats) -> list[Html]:
    """Each label in its best free spot. One for which there is none is left out.

    `symbols` are the places of points, which labels avoid if they can.
    """
    places = np.empty((len(labels), 2))
    shifts, halves = np.empty_like(places), np.empty_like(places)
    drawn: list[Html] = []
    for label in labels:
        place, count = np.array(label.place), len(drawn)
        half = np.array([_width(label.text) / 2 + 1, HALF_HEIGHT])
        ways, gaps, costs = _choices(label.ways, label.gap)
        tries = ways * half + gaps
        centres = place * smallest + tries
        outside = (np.abs(centres - smallest / 2) + half > smallest / 2 + OVERHANG).any(axis=1)
        on_symbol = _touch(place - symbols, tries[:, None], half + SYMBOL_RADIUS - 2, smallest)
        on_label = _touch(
            place - places[:count], tries[:, None] - shifts[:count], half + halves[:count], smallest
        )
        costs = costs + COST_OUTSIDE * outside + COST_ON_SYMBOL * on_symbol
        best = int(np.where(on_label, np.inf, costs).argmin())
        if not on_label[best]:
            places[count], shifts[count], halves[count] = place, tries[best], half
            is_far = best >= len(label.ways)
            drawn.append(_draw(label, ways[best].tolist(), gaps[best].tolist(), is_far))
    return drawn


def _width(text: str) -> float:
    """Wide and narrow letters even out in a word, but not in a label such as "m"."""
    return max(LETTER_WIDTH * len(text), WIDE_LETTER_WIDTH * sum(map(text.count, "mwMW")))


@lru_cache(maxsize=32)
def tick_rows(
    ticks: tuple[tuple[float, str], ...], width: float, most: int
) -> tuple[int | None, ...]:
    """The row under the axis for each tick's text, or None where a phone has no room for it."""
    taken: list[list[tuple[float, float]]] = [[] for _ in range(most)]
    rows = []
    for at, text in ticks:
        centre, half = at * width, TICK_LETTER_WIDTH * len(text) / 2 + 1
        is_free = [all(abs(centre - x) >= half + reach for x, reach in row) for row in taken]
        row = is_free.index(True) if any(is_free) else None
        if row is not None:
            taken[row].append((centre, half))
        rows.append(row)
    return tuple(rows)


@lru_cache
def _choices(ways: tuple[Way, ...], gap: float) -> tuple[Floats, Floats, Floats]:
    """For each spot: its side, the pixels from the place to the label's edge, and its cost."""
    sides = np.tile(np.array(ways, dtype=float), (len(FURTHER), 1))
    rings, ranks = np.divmod(np.arange(len(sides)), len(ways))
    # A corner is further off than an edge, so it needs less of a gap.
    near = np.where(sides.all(axis=1), gap - 2, gap + 1)
    gaps = sides * (near + np.array(FURTHER)[rings])[:, None]
    return sides, gaps, (COST_FURTHER * rings + ranks).astype(float)


def _touch(apart: Floats, shifts: Floats, reach: Floats, smallest: Floats) -> Any:
    """For each spot, whether it comes within `reach` of anything, at any size of the plot."""
    small, large = apart * smallest, apart * LARGEST
    least, most = np.minimum(small, large) + shifts, np.maximum(small, large) + shifts
    return ((least < reach) & (most > -reach)).all(axis=2).any(axis=1)


def _draw(label: Label, way: list[float], gap: list[float], is_far: bool) -> Html:
    x, y = (f"{fraction:.2%}" for fraction in label.place)
    anchor = ("end", "middle", "start")[int(way[0]) + 1]
    baseline = gap[1] + way[1] * HALF_HEIGHT + 4.5
    shift = {"dx": round(gap[0]), "dy": round(baseline)}
    text = tag("text", label.text, x=x, y=y, **shift, text_anchor=anchor, class_=label.look)
    if not is_far:
        return text
    leader = tag("path", d=f"M{5 * way[0]:g} {5 * way[1]:g}L{gap[0]:g} {gap[1]:g}")
    return tag("g", tag("svg", leader, x=x, y=y, class_="leader"), text)
