"""Boxes joined by arrows, such as the steps of a computation."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..core.faults import LessonError, no_such
from ..core.numbers import show
from ..core.view.colors import Color, checked
from ..core.view.plot.drawing import Mark
from ..core.words import say
from .diagram import Box, Boxes, Diagram, Key, Place, height_of
from .lines import Arrows, Line

Link = tuple[Key, Key]

MOST_NODES = 60
# In pixels: the space between two rows of boxes, and between two edges with the same ends.
GAP, TWINS_APART = 26, 22


class Graph(Diagram):
    """Show boxes that are joined by arrows, such as the steps of a computation.

    `nodes` maps each box's key to its text. Each of `edges` is (from, to) or (from, to, value), and
    a value is written on its arrow to `decimals` places. The edges cannot run in a circle. The
    graph flows to the right, or downwards if you set `down`. `colors` maps a node's key, or an
    edge's (from, to), to its colour.

    `picks` names the `picks` field that a click changes, and `picked` holds the keys to light.
    `title` and `alt` are as for a `Plot`.
    """

    def __init__(
        self,
        nodes: Mapping[Any, str],
        edges: Iterable[Sequence[Any]],
        *,
        colors: Mapping[Any, Color] | None = None,
        down: bool = False,
        decimals: int = 2,
        picks: str | None = None,
        picked: Collection[Key] = (),
        title: str | None = None,
        alt: str = "",
    ) -> None:
        edges, colors = list(edges), colors or {}
        links: list[Link] = [(edge[0], edge[1]) for edge in edges]
        values = ["" if len(e) < 3 or e[2] is None else show(e[2], decimals) for e in edges]
        for color in colors.values():
            checked(color)
        layers, routes = _layers(list(nodes), links)
        rows = len(layers) if down else max(map(len, layers))
        box = height_of(nodes.values())
        least = rows * (box + GAP)
        places: dict[object, Place] = {}
        for i, layer in enumerate(layers):
            for j, stop in enumerate(layer):
                along, aside = (i + 0.5) / len(layers), (j + 0.5) / len(layer)
                places[stop] = (aside, along) if down else (along, aside)

        strokes: list[Mark] = []
        tags = []
        twins, drawn = Counter(links), Counter[Link]()
        sideways = np.array([0.12, 0] if down else [0, TWINS_APART / least])
        for link, route, value in zip(links, routes, values, strict=True):
            line = np.array([places[stop] for stop in route])
            bend = drawn[link] - (twins[link] - 1) / 2 if len(route) == 2 else 0
            drawn[link] += 1
            middle = line[:2].mean(axis=0) + bend * sideways
            color = colors.get(link, "grey")
            x, y = np.insert(line, 1, middle, axis=0).T
            # The head is half-way along, where no box can hide it.
            strokes += [Line(x, y, color=color), Arrows(line[0], middle, color=color)]
            if value:
                side = "beside" if down else "below" if bend > 0 else "above"
                tags.append(Box((middle[0], middle[1]), value, look=f"tag {side} {color}"))

        def in_words(key: Key) -> str:
            targets = [
                str(nodes[end]).split("\n")[0] + f" ({value})" * bool(value)
                for (start, end), value in zip(links, values, strict=True)
                if start == key
            ]
            text = nodes[key].replace("\n", ", ")
            return (
                say("figures.leads_to", node=text, others=", ".join(targets)) if targets else text
            )

        boxes = [
            Box(places[key], text, in_words(key), key, colors.get(key, "ink"))
            for key, text in nodes.items()
        ]
        words = say("figures.graph", nodes=len(nodes), edges=len(edges))
        super().__init__(
            *strokes,
            Boxes(boxes, box / least, picks, picked),
            Boxes(tags, 0),
            least=least,
            title=title,
            alt=alt or f"{title}. " * bool(title) + words,
        )


def _depths(keys: list[Key], links: list[Link]) -> dict[Key, int]:
    """Each node comes after all that lead to it. An input comes just before its first use."""
    if not 0 < len(keys) <= MOST_NODES:
        raise LessonError(f"A Graph can show from 1 to {MOST_NODES} nodes, not {len(keys)}.")
    depths = dict.fromkeys(keys, 0)
    for key in (key for link in links for key in link if key not in depths):
        raise no_such("node", key, map(str, keys))
    for _ in keys:
        for start, end in links:
            depths[end] = max(depths[end], depths[start] + 1)
    if any(depths[end] <= depths[start] for start, end in links):
        raise LessonError("This Graph's edges run in a circle. Leave out one of that circle's.")
    for key in set(keys) - {end for _, end in links}:
        depths[key] = min((depths[end] - 1 for start, end in links if start == key), default=0)
    return depths


def _layers(keys: list[Key], links: list[Link]) -> tuple[list[list[object]], list[list[object]]]:
    """The stops in each layer, and along each edge.

    An edge that skips a layer has a stop of its own there, so that it passes between the boxes.
    """
    depths = _depths(keys, links)
    layers: list[list[object]] = [
        [key for key in keys if depths[key] == depth] for depth in range(max(depths.values()) + 1)
    ]
    routes: list[list[object]] = []
    for start, end in links:
        stops = {depth: object() for depth in range(depths[start] + 1, depths[end])}
        for depth, stop in stops.items():
            layers[depth].append(stop)
        routes.append([start, *stops.values(), end])
    steps = [step for route in routes for step in pairwise(route)]
    # Fewer edges cross if each stop stands level with those that lead to it.
    for before, layer in pairwise(layers):
        levels = {stop: (i + 0.5) / len(before) for i, stop in enumerate(before)}
        wanted = {
            stop: float(np.mean([levels[start] for start, end in steps if end == stop] or [1.0]))
            for stop in layer
        }
        layer.sort(key=wanted.__getitem__)
    return layers, routes
