from dataclasses import dataclass

import numpy as np

import tinkerbook as tb

X, Y = tb.Axis("x", -3, 3), tb.Axis("y", -2, 2)
GRID = tb.Grid(X, Y)
x, y = GRID.points.T
SOME = np.array([(-2, -1), (-1, 1), (0.5, 0), (2, 1.2)])


@dataclass(frozen=True)
class State:
    shift: float = tb.slider("Shift", -2, 2, step=0.1, start=0.5)


def gallery(s):
    bowl = (x - s.shift) ** 2 + 2 * y**2
    return {
        "Points": [tb.Points([*SOME, (9, 0)], group=[0, 1, 2, 1, 0], labels="abcde")],
        "Rings, Text": [tb.Points(SOME), tb.Rings(SOME[:2], color="red"), tb.Text(SOME[3], "here")],
        "Line, Curve": [
            tb.Line(*SOME.T, color="blue"),
            tb.Curve(np.sin, color="orange", dashed=True),
        ],
        "Segments, Arrows": [
            tb.Segments((0, -1.5), SOME[:2]),
            tb.Arrows((0, -1.5), SOME[2:], color="green"),
        ],
        "Rule, Boundary, Band": [
            tb.Rule(y=1),
            tb.Band((1, 1), s.shift, color="purple"),
            tb.Boundary((1, 1), s.shift),
        ],
        "Area, Polygon": [
            tb.Area(SOME[:, 0], -2, SOME[:, 1], color="blue"),
            tb.Polygon([(1, -1), (2, 0), (2.8, -1)]),
        ],
        "Rectangles, Bars": [
            tb.Rectangles(SOME[0], SOME[1], color="red"),
            tb.Bars([1, -1, 2], color="blue", decimals=1),
        ],
        "Heatmap, Contours": [
            tb.Heatmap(GRID, bowl, [1, 3, 6], color="blue", low=True),
            tb.Contours(GRID, bowl, [1, 3, 6]),
        ],
        "Regions": [tb.Regions(GRID, np.column_stack([x - s.shift, y, 1 - bowl]))],
    }


def view(s):
    plots = [tb.Plot(*marks, x=X, y=Y, title=title) for title, marks in gallery(s).items()]
    bars = tb.Bars([3, 0.02, 40], base=0.01, horizontal=True, color="green", decimals=2)
    plots.append(
        tb.Plot(bars, x=tb.Axis("log", log=True), y=tb.Axis(names=["one", "two", "three"]))
    )
    return [tb.Row(*plots[i : i + 2]) for i in range(0, len(plots), 2)]


lab = tb.Lab(State, view)
