"""Marks that stand at points."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..core.faults import LessonError, no_such
from ..core.markup import Html, join, tag
from ..core.numbers import show
from ..core.seeded import Bools, Floats
from ..core.view.plot.classes import SHAPES, Shape, class_looks, classes_of
from ..core.view.plot.drawing import SIDE, Mark, grip, percent, placed, stretched, within
from ..core.view.plot.labels import AROUND, Label
from ..core.view.plot.picking import crowd, picking
from ..core.view.plot.scales import Frame, as_points, paired
from ..core.words import say

# Beyond these, an element for each point would be slow.
MOST_BUTTONS, MOST_SYMBOLS = 200, 1000


class Tones(Protocol):
    """What points need of a colour scale. The scales themselves are in color_scales.py."""

    def fitted(self, values: Floats) -> "Tones": ...
    def tones(self, values: Floats) -> list[tuple[str, Bools]]: ...
    def bar(self) -> Html: ...


def _symbols(shape: str, places: Floats) -> Html:
    """A symbol at each place. One that is beyond the axes becomes an arrow at the edge."""
    inside = within(places)
    drawn = [placed(f'<use href="#mark-{shape}" x="%s" y="%s"></use>', places[inside])]
    if not inside.all():
        beyond = places[~inside & np.isfinite(places).all(axis=1)]
        sideways = np.abs(beyond[:, 0] - 0.5) > np.abs(beyond[:, 1] - 0.5)
        across = np.where(beyond[:, 0] < 0.5, "left", "right")
        ways = np.where(sideways, across, np.where(beyond[:, 1] < 0.5, "up", "down"))
        for way in ("left", "right", "up", "down"):
            arrow = f'<use href="#mark-{way}" x="%s" y="%s"></use>'
            drawn.append(placed(arrow, beyond[ways == way].clip(0, 1)))
    return join(*drawn)


def _dots(places: Floats, *, square: bool) -> Html:
    """One path for them all: each dot is the two caps of a stroke with almost no length."""
    inside = within(places)
    corners = np.rint(places[inside] * SIDE).astype(np.int32)
    path = Html("M%d %dh.1" * len(corners) % tuple(corners.ravel().tolist()))
    dots = tag("path", d=path, class_="dots square" if square else "dots")
    # Arrows that would lie on one another are drawn once.
    beyond = places[~inside]
    _, first = np.unique(beyond.clip(0, 1).round(2) @ (1000, 1), return_index=True)
    return join(stretched(dots), _symbols("circle", beyond[first]))


def _point_in_words(group: str | None, x: str, y: str, value: str | None) -> str:
    words = say("lab.group_point" if group else "lab.point", group=group, x=x, y=y)
    return words if value is None else f"{words}: {value}"


@dataclass
class Points(Mark):
    """Draw a symbol at each (x, y) row of `at`. If you give `y` too, `at` holds the x values.

    `shape` names the symbol, which can be `small` or `hollow`, and `labels` has a text for each
    point. A point beyond the axes becomes an arrow at the edge.

    `group` gives each point's class, and each class takes its own colour and shape. `names` maps
    the classes, in order, to their names in the legend. To colour the points by a number instead,
    give those numbers as `values`, and a colour scale as `scale`.

    `picks` names a `picks` field, in which a click picks the point's row number. The rows in
    `picked` show as dashed outlines, unless `ghosts` is false. `moves` names a `positions` field,
    whose points the student can then drag.
    """

    at: ArrayLike
    y: ArrayLike | None = None
    _: KW_ONLY
    group: ArrayLike | None = None
    names: Mapping[Any, str] | None = None
    values: ArrayLike | None = None
    scale: Tones | None = None
    labels: Sequence[str] | None = None
    shape: Shape = "circle"
    small: bool = False
    hollow: bool = False
    picks: str | None = None
    picked: Collection[int] = ()
    ghosts: bool = True
    moves: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shape not in SHAPES:
            raise no_such("shape", self.shape, SHAPES)
        self._rows = as_points(self.at) if self.y is None else paired(self.at, self.y)
        self._classes = np.zeros(len(self._rows), dtype=int)
        self._styles: list[tuple[str, Shape, str | None]] = [(self.color, self.shape, self.name)]
        if self.group is not None:
            self._classes, names = classes_of(self.group, self.names, len(self._rows))
            self._styles = [
                (*look, name) for look, name in zip(class_looks(len(names)), names, strict=True)
            ]
        self._values = None if self.values is None else np.asarray(self.values, dtype=float)
        if self._values is not None and (
            not self.scale or self._values.shape != (len(self._rows),)
        ):
            raise LessonError("`values` needs one number per point, and a scale=Sequential().")
        self._scale = None
        if self.scale and self._values is not None:
            self._scale = self.scale.fitted(self._values)

    def extent(self) -> Floats:
        return self._rows

    def draw(self, frame: Frame) -> Html:
        places = frame.fractions(self._rows)
        ghostly = np.zeros(len(places), dtype=bool)
        ghostly[list(self.picked)] = self.ghosts
        drawn = []
        for i, (color, shape, _) in enumerate(self._styles):
            mine = self._classes == i
            symbol = f"{shape}-small" if self.small else shape
            for tone, rows in self._tones(mine & ~ghostly):
                if len(places) > MOST_SYMBOLS:
                    symbols = _dots(places[rows], square=i % 2 == 1)
                else:
                    symbols = _symbols(symbol, places[rows])
                drawn.append(tag("g", symbols, class_=self._look(color), style=tone))
            if self.picks or ghostly.any():
                ghosts = _symbols(symbol, places[mine & ghostly])
                drawn.append(tag("g", ghosts, class_=f"points {color} ghost"))
        return tag("g", *drawn)

    def _tones(self, rows: Bools) -> Sequence[tuple[str | None, Bools]]:
        """These rows, split by their colour on the scale."""
        if self._scale is None or self._values is None:
            return [(None, rows)]
        return [(tone, rows & alike) for tone, alike in self._scale.tones(self._values)]

    def words(self, frame: Frame) -> list[Label]:
        if self.labels is None:
            return []
        places = frame.fractions(self._rows).tolist()
        return [
            Label(place, str(text))
            for place, text in zip(places, self.labels, strict=False)
            if text and all(0 <= fraction <= 1 for fraction in place)
        ]

    def symbols(self, frame: Frame) -> Floats:
        return frame.fractions(self._rows)

    def grips(self, frame: Frame) -> list[Html]:
        if not (self.picks or self.moves):
            return []
        if self.picks and not self.moves and len(self._rows) > MOST_BUTTONS:
            return [self._crowd(self.picks, frame)]
        grips = []
        places = frame.fractions(self._rows).tolist()
        for row, (x, y) in enumerate(self._rows.tolist()):
            label = None if self.labels is None else self.labels[row]
            name = label or self._styles[self._classes[row]][2]
            value = None if self._values is None else show(self._values[row])
            words = _point_in_words(name, show(x), show(y), value)
            if self.moves:
                grips.append(grip(places[row], words, data_moves=self.moves, data_key=row))
            elif self.picks:
                grips.append(grip(places[row], words, **picking(self.picks, row, self.picked)))
        return grips

    def _crowd(self, field: str, frame: Frame) -> Html:
        (across, down), (x, y) = frame.fractions(self._rows).clip(0, 1).T, self._rows.T
        numbers: dict[str, ArrayLike] = {"across": across, "down": down, "x": x, "y": y}
        names = [name or "" for _, _, name in self._styles]
        if self.labels is not None:
            numbers["group"], names = np.arange(len(x)), list(map(str, self.labels))
        elif any(names):
            numbers["group"] = self._classes
        if self._values is not None:
            numbers["value"] = self._values
        group, value = (f"{{{slot}}}" if slot in numbers else None for slot in ("group", "value"))
        words = _point_in_words(group, "{x}", "{y}", value)
        return crowd(field, self.picked, len(x), words, numbers, {"group": names})

    def legend(self) -> list[tuple[Html, str]]:
        are_dots = len(self._rows) > MOST_SYMBOLS
        entries = []
        for i, (color, shape, name) in enumerate(self._styles):
            symbol = SHAPES[i % 2] if are_dots else shape
            look = "points grey" if self._scale else self._look(color)
            if name:
                entries.append((tag("use", href=f"#mark-{symbol}", class_=look), name))
        return entries

    def color_bar(self) -> Html | None:
        return self._scale.bar() if self._scale else None

    def _look(self, color: str) -> str:
        look = "toned" if self._scale else color
        return f"points {look}" + " hollow" * self.hollow + " faint" * self.faint


@dataclass
class Rings(Mark):
    """Draw a ring around each (x, y) row of `at`, to single those points out.

    `radius` is in pixels, so rings of different radii nest.
    """

    at: ArrayLike
    _: KW_ONLY
    radius: float = 10

    def draw(self, frame: Frame) -> Html:
        places = frame.fractions(self.at)
        ring = f'<circle cx="%s" cy="%s" r="{self.radius:g}"></circle>'
        return tag("g", placed(ring, places[within(places)]), class_=self.look("line"))

    def swatch(self) -> Html:
        return tag("circle", r=6.5, class_=self.look("line"))


@dataclass
class Text(Mark):
    """Write `text` beside the point `at`, on whichever side has room.

    The text goes above the point if it can, or under it if you set `below`.
    """

    at: ArrayLike
    text: str
    _: KW_ONLY
    below: bool = False

    def draw(self, frame: Frame) -> Html:
        return Html()

    def words(self, frame: Frame) -> list[Label]:
        place = frame.fractions(self.at)[0].clip(0, 1).tolist()
        ways = tuple((across, -down) for across, down in AROUND) if self.below else AROUND
        return [Label(place, str(self.text), self.look("label"), ways)]


@dataclass
class Handle(Mark):
    """Draw a knob at the point `at`, which the student can drag.

    `moves` names what a drag changes: a `position` field, a `@lab.drag` function or a
    `Lab.drag_sliders`. `label` is the handle's name for screen readers.
    """

    at: ArrayLike
    _: KW_ONLY
    moves: str
    label: str

    def extent(self) -> Floats:
        return as_points(self.at)

    def draw(self, frame: Frame) -> Html:
        across, down = map(percent, frame.fractions(self.at)[0].clip(0, 1))
        return tag("use", href="#mark-handle", x=across, y=down, class_=self.look("handle"))

    def symbols(self, frame: Frame) -> Floats:
        return frame.fractions(self.at).clip(0, 1)

    def grips(self, frame: Frame) -> list[Html]:
        x, y = (show(number, 2) for number in as_points(self.at)[0])
        words = say("lab.handle", label=self.label, x=x, y=y)
        return [grip(frame.fractions(self.at)[0], words, data_moves=self.moves, data_key=0)]

    def swatch(self) -> Html:
        return tag("use", href="#mark-handle", transform="scale(.7)", class_=self.look("handle"))
