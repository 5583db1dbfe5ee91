"""A neural network: layers of units, and an edge for each weight."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..core.faults import LessonError
from ..core.markup import Html, tag
from ..core.numbers import show
from ..core.seeded import Bools, Floats
from ..core.view.plot.drawing import Mark, grip, outlines, placed, stretched
from ..core.view.plot.picking import picking
from ..core.view.plot.scales import Frame
from ..core.words import say
from .color_scales import Diverging, Scale
from .diagram import LINE, Box, Boxes, Diagram
from .points import Rings

MOST_UNITS = 16
# In pixels.
UNIT_HEIGHT, SHORTEST = 13, 110


class Network(Diagram):
    """Show a neural network as layers of units, with a coloured edge for each weight.

    `weights` has an (inputs, outputs) matrix for each layer after the first, and `scale` is their
    colour scale. `names` has a name for each layer. `values` has each layer's activations, or None
    for a layer that shows none. A wide layer shows only its first units.

    The units' keys count from 0, layer after layer. `picks` names the `picks` field that a click
    changes, and `picked` holds the keys to light. `title` and `alt` are as for a `Plot`.
    """

    def __init__(
        self,
        weights: Sequence[ArrayLike],
        *,
        names: Sequence[str] | None = None,
        values: Sequence[ArrayLike | None] | None = None,
        scale: Scale | None = None,
        picks: str | None = None,
        picked: Collection[int] = (),
        title: str | None = None,
        alt: str = "",
    ) -> None:
        matrices = [np.asarray(each, dtype=float) for each in weights]
        sizes = _sizes(matrices)
        activations = _activations(values, sizes)
        if names is not None and len(names) != len(sizes):
            raise LessonError(f"This Network has {len(sizes)} layers. Give a name for each.")
        shown = [min(size, MOST_UNITS) for size in sizes]
        captions = [
            "\n".join(filter(None, [names[i] if names else "", _share(shown[i], size)]))
            for i, size in enumerate(sizes)
        ]
        foot = LINE * max(len(caption.splitlines()) for caption in captions) + 4
        least = max(UNIT_HEIGHT * max(shown), SHORTEST) + foot
        body = 1 - foot / least
        layers = [
            _Layer(
                name=names[i] if names else say("figures.layer", number=i + 1),
                keys=range(first, first + count),
                places=np.column_stack(
                    [
                        np.full(count, (i + 0.5) / len(sizes)),
                        body
                        * (0.5 + (np.arange(count) - (count - 1) / 2) / max(*shown, count + 1)),
                    ]
                ),
                values=activations[i][:count],
            )
            for i, (first, count) in enumerate(zip(accumulate([0, *sizes]), shown, strict=False))
        ]
        tags = [
            Box((layer.places[0, 0], (1 + body) / 2), caption)
            for layer, caption in zip(layers, captions, strict=True)
            if caption
        ]
        every = np.concatenate([matrix.ravel() for matrix in matrices])
        fitted = (scale or Diverging(say("figures.weight"))).fitted(every)
        words = say("figures.network", sizes=", ".join(map(str, sizes)))
        super().__init__(
            _Weights(layers, matrices, fitted, picked),
            _Units(layers, picks, picked),
            Boxes(tags, 1),
            least=least,
            title=title,
            alt=alt or f"{title}. " * bool(title) + words,
        )


@dataclass
class _Layer:
    """The units that are on show."""

    name: str
    keys: range
    places: Floats
    values: Floats

    def among(self, picked: Collection[int]) -> Bools:
        return np.array([key in picked for key in self.keys])


@dataclass
class _Weights(Mark):
    """The stronger an edge, the thicker. While a unit is picked, other units' edges are faint."""

    layers: list[_Layer]
    matrices: list[Floats]
    scale: Scale
    picked: Collection[int]

    def draw(self, frame: Frame) -> Html:
        ends, weights, lit = [], [], []
        for (one, other), matrix in zip(pairwise(self.layers), self.matrices, strict=True):
            start, end = np.indices((len(one.keys), len(other.keys))).reshape(2, -1)
            ends.append(np.stack([one.places[start], other.places[end]], axis=1))
            weights.append(matrix[start, end])
            lit.append(one.among(self.picked)[start] | other.among(self.picked)[end])
        lines, values, is_lit = np.concatenate(ends), np.concatenate(weights), np.concatenate(lit)
        reach = max(map(abs, self.scale.marked()))
        strengths = (np.abs(np.nan_to_num(values)) / reach).clip(0, 1)
        tones = sorted(self.scale.tones(values), key=lambda tone: strengths[tone[1]].max())
        groups = [("line toned faint", ~is_lit), ("line toned", is_lit)]
        paths = [
            tag(
                "path",
                d=outlines(lines[alike & members]),
                class_=look,
                style=f"{tone};stroke-width:{1 + 2 * strengths[alike].max():.1f}px",
            )
            for look, members in (groups if is_lit.any() else [("line toned", ~is_lit)])
            for tone, alike in tones
            if (alike & members).any()
        ]
        return stretched(*paths)

    def color_bar(self) -> Html:
        return self.scale.bar()


@dataclass
class _Units(Mark):
    """A unit with a value is filled: the further from 0 within its layer, the deeper."""

    layers: list[_Layer]
    picks: str | None
    picked: Collection[int]

    def draw(self, frame: Frame) -> Html:
        drawn = []
        for layer in self.layers:
            for tone, alike in Diverging().fitted(layer.values).tones(np.nan_to_num(layer.values)):
                circles = placed('<circle cx="%s" cy="%s" r="6"></circle>', layer.places[alike])
                drawn.append(tag("g", circles, class_="units toned", style=tone))
            drawn.append(Rings(layer.places[layer.among(self.picked)]).draw(frame))
        return tag("g", *drawn)

    def grips(self, frame: Frame) -> list[Html]:
        grips = []
        for layer in self.layers:
            for i, (key, value) in enumerate(zip(layer.keys, layer.values.tolist(), strict=True)):
                words = say("figures.unit", layer=layer.name, number=i + 1)
                if not np.isnan(value):
                    words += f": {show(value, 2)}"
                if self.picks:
                    picks = picking(self.picks, key, self.picked)
                    grips.append(grip(layer.places[i], words, **picks))
                elif not np.isnan(value):
                    grips.append(tag("span", f"{words}.", class_="unseen"))
        return grips


def _sizes(matrices: list[Floats]) -> list[int]:
    shapes = [matrix.shape for matrix in matrices]
    are_matrices = shapes and all(len(shape) == 2 and all(shape) for shape in shapes)
    if not are_matrices or any(one[1] != other[0] for one, other in pairwise(shapes)):
        raise LessonError(
            f"A Network's weights have the shapes {shapes}. Give a list of (inputs, outputs) "
            "matrices, each with as many inputs as the one before has outputs."
        )
    return [shapes[0][0], *(shape[1] for shape in shapes)]


def _activations(values: Sequence[ArrayLike | None] | None, sizes: list[int]) -> list[Floats]:
    given = [None] * len(sizes) if values is None else values
    layers = [
        np.full(size, np.nan) if each is None else np.asarray(each, dtype=float).ravel()
        for each, size in zip(given, sizes, strict=False)
    ]
    if len(given) != len(sizes) or list(map(len, layers)) != sizes:
        raise LessonError(f"This Network's layers have {sizes} units. Give a value for each.")
    return layers


def _share(shown: int, size: int) -> str:
    return say("figures.some_of", shown=shown, count=size) if shown < size else ""
