from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

import numpy as np

import tinkerbook as tb
from models.svm import Street, hinge, objective, soft_street, widest_street
from tinkerbook import Floats, NotYet, near, require, show

BLUE = [(1.6, 4.1), (3.8, 1.6), (0.9, 2.8), (2.0, 2.7), (1.2, 1.2), (2.5, 0.8), (2.7, 1.8)]
ORANGE = [(5.6, 6.2), (8.4, 3.8), (7.4, 5.2), (8.8, 5.3), (6.6, 6.8), (7.9, 6.4), (5.9, 7.5)]
X = np.array(BLUE + ORANGE)
Y = np.repeat([-1.0, 1.0], 7)
CLASSES = {-1: "class −1", 1: "class +1"}
MIDDLE = np.array([5.0, 4.0])
LEVER = 1.8  # How far along the line the turning handle sits.
NOISE = 1e-9
CORNERS = np.array([(0, 0), (10, 0), (0, 8.5), (10, 8.5)])


def street_plot(*marks: tb.Mark | None, alt: str) -> tb.Plot:
    return tb.Plot(*marks, x=tb.Axis("x₁", 0, 10), y=tb.Axis("x₂", 0, 8.5), equal=True, alt=alt)


def street_marks(w: Floats, b: float, color: tb.Color, name: str) -> list[tb.Mark]:
    edges = [tb.Boundary(w, b, side, color=color, dashed=True) for side in (-1, 1)]
    return [
        tb.Band(w, b, color=color, faint=True),
        *edges,
        tb.Boundary(w, b, color=color, name=name),
    ]


def trespassers(points: Floats, margins: Floats) -> tuple[Floats, Floats]:
    """The points on the wrong side, and those on their own side but inside the street."""
    return points[margins <= NOISE], points[(margins > NOISE) & (margins < 1 - NOISE)]


def trespass_marks(wrong: Floats, inside: Floats) -> list[tb.Mark]:
    return [
        tb.Rings(wrong, color="red", name="wrong side"),
        tb.Rings(inside, color="red", dashed=True, name="inside the street"),
    ]


@dataclass(frozen=True)
class Line:
    angle: float = tb.slider("Angle of the normal", 0, 359, start=90, unit="°")
    offset: float = tb.slider("Offset", 0, 12, step=0.05, start=4)
    half_width: float = tb.slider("Half-width $h$", 0.1, 3, step=0.05, start=1.5)
    C: float = tb.slider("Penalty $C$", 0.001, 100, log=True, start=1)
    show_best: bool = tb.checkbox("Show the best street")
    support_count: float | None = tb.answer("Support vectors")
    removed: frozenset[int] = tb.picks(len(X))
    losses_hidden: bool = tb.stored(False)

    @property
    def normal(self) -> Floats:
        return np.array([np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))])

    @property
    def w(self) -> Floats:
        return self.normal / self.half_width

    @property
    def b(self) -> float:
        return -self.offset / self.half_width

    @property
    def loss(self) -> float:
        return float(hinge(self.w, self.b, *left(self.removed)).sum())

    @property
    def cost(self) -> float:
        return objective(self.w, self.b, *left(self.removed), self.C)

    def trespassers(self) -> tuple[Floats, Floats]:
        points, labels = left(self.removed)
        return trespassers(points, labels * (points @ self.w + self.b))


def left(removed: frozenset[int]) -> tuple[Floats, Floats]:
    rows = [row for row in range(len(X)) if row not in removed]
    return X[rows], Y[rows]


@lru_cache(maxsize=128)
def best_street(removed: frozenset[int]) -> Street | None:
    return widest_street(*left(removed))


def best_width(*removed: int) -> float:
    best = best_street(frozenset(removed))
    return best.width if best else 0


def best_marks(best: Street, points: Floats) -> list[tb.Mark]:
    rings = tb.Rings(points[best.support], color="green", radius=14, name="support vector")
    return [*street_marks(best.w, best.b, "green", "best street"), rings]


def line_plot(s: Line, deletable: bool) -> tb.Plot:
    wrong, inside = s.trespassers()
    foot = MIDDLE + (s.offset - s.normal @ MIDDLE) * s.normal
    along = np.array([s.normal[1], -s.normal[0]])
    best = best_street(s.removed) if s.show_best else None
    field = "removed" if deletable else None
    is_outside = abs(np.sign(CORNERS @ s.w + s.b).sum()) >= len(CORNERS) - 1
    return street_plot(
        *street_marks(s.w, s.b, "purple", "your street"),
        *(best_marks(best, left(s.removed)[0]) if best else []),
        tb.Points(X, group=Y, names=CLASSES, picks=field, picked=s.removed),
        *trespass_marks(wrong, inside),
        *(tb.Text(point, show(point), below=True) for point in inside if s.losses_hidden),
        tb.Text(MIDDLE, "Your line is outside the plot", color="purple") if is_outside else None,
        tb.Handle(foot, moves="slide", label="Slide the line", color="purple"),
        tb.Handle(foot + LEVER * along, moves="turn", label="Turn the line", color="purple"),
        alt=f"A street {show(2 * s.half_width)} wide between two classes. Points on the wrong "
        f"side: {len(wrong)}. Points inside it on their own side: {len(inside)}.",
    )


def street_readouts(s: Line) -> list[tb.Part]:
    wrong, inside = s.trespassers()
    return [
        tb.Readout("‖w‖", np.linalg.norm(s.w)),
        tb.Readout("Width 2/‖w‖", 2 * s.half_width, color="purple"),
        tb.Readout("Wrong side", len(wrong)),
        tb.Readout("Inside", len(inside)),
    ]


def street_view(s: Line) -> list[tb.Part]:
    return [line_plot(s, deletable=False), *street_readouts(s)]


def view(s: Line) -> list[tb.Part | None]:
    best = best_street(s.removed)
    return [
        line_plot(s, deletable=True),
        None if best else tb.Note("With a class gone, there is no street to find.", color="red"),
        tb.Readout("w", s.w),
        tb.Readout("b", s.b),
        *street_readouts(s),
        tb.Readout("Hinge loss", "?" if s.losses_hidden else s.loss),
        tb.Readout("Objective", "?" if s.losses_hidden else s.cost),
        tb.Readout("Best width", best.width, color="green") if best and s.show_best else None,
    ]


lab = tb.Lab(Line, view)


@lab.drag
def slide(s: Line, x: float, y: float) -> Line:
    return replace(s, offset=float(s.normal @ (x, y)))


@lab.drag
def turn(s: Line, x: float, y: float) -> Line:
    """Turn the line about the middle of the plot, keeping its distance from there."""
    distance = s.offset - s.normal @ MIDDLE
    bearing = np.arctan2(y - MIDDLE[1], x - MIDDLE[0]) + np.arctan2(LEVER, distance)
    turned = replace(s, angle=round(np.degrees(bearing)) % 360)
    return replace(turned, offset=distance + turned.normal @ MIDDLE)


def both_classes(s: Line) -> bool | NotYet:
    advice = NotYet("A street needs both classes. Click a ghost to bring a point back.")
    return best_street(s.removed) is not None or advice


def with_every_point(s: Line) -> Line:
    return replace(s, removed=frozenset())


ONLY_BY_DELETING = NotYet("That is only because points are deleted. Click their ghosts.")


def no_loss(s: Line) -> bool | NotYet:
    return (
        both_classes(s)
        and (s.loss < NOISE or NotYet(f"The loss is still {show(s.loss)}."))
        and (with_every_point(s).loss < NOISE or ONLY_BY_DELETING)
    )


@lab.task(
    "Move the line until no point is on the wrong side.",
    hint="The normal points towards class +1, which is up and to the right. Try an angle near 45°.",
    solution=[tb.Set(angle=45, offset=5)],
)
def separate(s: Line) -> bool | NotYet:
    wrong = len(s.trespassers()[0])
    return (
        both_classes(s)
        and (wrong == 0 or NotYet(f"Still on the wrong side: {wrong}."))
        and (len(with_every_point(s).trespassers()[0]) == 0 or ONLY_BY_DELETING)
    )


@lab.task(
    "Bring the hinge loss to zero, by moving or narrowing the street.",
    hint="A point inside the street still costs something. Centre the street, or narrow it.",
    solution=[tb.Set(angle=45, offset=6)],
)
def zero_loss(s: Line) -> bool | NotYet:
    return no_loss(s)


@lab.task(
    "Keep the loss at zero, with a street at least 90% as wide as the best one.",
    hint="Widen it until an edge touches a point. Slide or turn away from that, and widen again.",
    solution=[tb.Set(angle=41, offset=6.1, half_width=2.1)],
)
def nearly_widest(s: Line) -> bool | NotYet:
    if not (cleared := no_loss(s)):
        return cleared
    share = 2 * s.half_width / best_width(*s.removed)
    return share >= 0.9 or NotYet(f"No loss, at {show(100 * share, 0)}% of the best width.")


@lab.task(
    "Type how many support vectors hold the best street.",
    hint="Show the best street, and count the points that touch its edges.",
    solution=[tb.Set(show_best=True, support_count=3)],
)
def count_supports(s: Line) -> bool | NotYet:
    if not (best := best_street(s.removed)):
        return both_classes(s)
    whole = best_street(frozenset())
    if whole and len(best.support) != len(whole.support):
        return NotYet("You have deleted a point that the street rested on. Click its ghost.")
    if s.support_count is None:
        return NotYet("Type a number in the box “Support vectors”.")
    way = "fewer" if s.support_count > len(best.support) else "more"
    return s.support_count == len(best.support) or NotYet(f"There are {way} than that.")


@lab.task(
    "Click points to delete them, without changing the best street.",
    hint="The street rests on the points with green rings. What do the others do for it?",
    solution=[tb.Set(show_best=True, removed={4, 10, 12})],
)
def delete_bystanders(s: Line) -> bool | NotYet:
    require(len(s.removed) > 0, "No point is deleted yet.")
    moved = NotYet("The best street moved: it rested on a point that you deleted. Click its ghost.")
    return both_classes(s) and (near(best_width(*s.removed), best_width(), NOISE) or moved)


@lab.task(
    "Delete a point so that the best street gets wider.",
    hint="Only a point that the street rests on can limit its width.",
    solution=[tb.Set(show_best=True, removed={7})],
)
def delete_a_support(s: Line) -> bool | NotYet:
    still = NotYet(f"The best street is still {show(best_width())} wide.")
    return both_classes(s) and (best_width(*s.removed) > best_width() + NOISE or still)


BY_HAND = Line(angle=0, half_width=2, C=10, removed=frozenset({5, 6, 13}), losses_hidden=True)


lab.ask(
    "objective_by_hand",
    f"With $w = {show(BY_HAND.w)}$, $b = {show(BY_HAND.b)}$ and $C = {show(BY_HAND.C)}$, two "
    "points violate the margin. Work out the objective, to two decimals.",
    hint=r"Find $1 - y\,f(x)$ for each of the two points. "
    r"Then use $\tfrac12\lVert w\rVert^2 + C \sum \text{hinge}$.",
    label="The objective is",
    field="worked_out",
    start=BY_HAND,
    answer=BY_HAND.cost,
    tolerance=0.01,
    mistakes={
        BY_HAND.C * BY_HAND.loss: "That is C times the loss. Now add ½‖w‖².",
        BY_HAND.cost - (BY_HAND.C - 1) * BY_HAND.loss: "Close: the loss must be multiplied by C.",
    },
    otherwise="Not yet. Begin with f(x) at the two points.",
)


@lab.challenge(
    "With the best street hidden, delete the two points that will leave it widest.",
    hint="Deleting a support vector helps only as far as the next point behind it.",
    uses=["removed"],
    solution=[tb.Set(removed={1, 7})],
)
def best_two_deletions(s: Line) -> bool | NotYet:
    require(len(s.removed) == 2, f"Delete exactly two points; you have deleted {len(s.removed)}.")
    width = best_width(*s.removed)
    widest = max(best_width(*pair) for pair in combinations(range(len(X)), 2))
    return width > widest - NOISE or NotYet(
        f"That leaves a width of {show(width, 2)}. The widest is {show(widest, 2)}."
    )


@dataclass(frozen=True)
class OnePoint:
    margin: float = tb.slider(r"Margin $y\,f(x)$", -2, 3, step=0.1, start=0.4)


def hinge_view(s: OnePoint) -> list[tb.Part]:
    loss = max(0, 1 - s.margin)
    plot = tb.Plot(
        tb.Band((1, 0), 0, color="purple", faint=True, name="the street"),
        tb.Rule(x=0, color="purple", name="centre line"),
        tb.Rule(x=1, color="purple", dashed=True, name="the point’s own edge"),
        tb.Curve(lambda margin: np.maximum(0, 1 - margin), color="red", width=2.5),
        tb.Handle((s.margin, loss), moves="move_point", label="The point"),
        x=tb.Axis("margin y·f(x)", -2, 3),
        y=tb.Axis("hinge loss", -0.3, 3.2),
        aspect=2.1,
        alt=f"The hinge loss falls in a straight line to 0 at margin 1. "
        f"At margin {show(s.margin)} it is {show(loss)}.",
    )
    return [
        plot,
        tb.Formula(r"\max(0,\ 1 - (\slot{m})) = \red{\slot{loss}}", m=s.margin, loss=loss),
    ]


hinge_lab = tb.Lab(OnePoint, hinge_view)
hinge_lab.drag_sliders("move_point", x="margin")


STRAYS = [(4.6, 4.3), (6.3, 3.9), (3.4, 5.0), (5.2, 3.2), (3.9, 3.6), (5.0, 5.4)]
DATA = {
    "overlapping": (np.vstack([X, STRAYS]), np.append(Y, np.repeat([-1.0, 1.0], 3))),
    "separable": (X, Y),
}


@dataclass(frozen=True)
class Soft:
    C: float = tb.slider("Penalty $C$", 0.001, 100, log=True, start=0.02)
    classes: str = tb.choice("Classes", DATA.keys())


def soft_optimum(classes: str, C: float) -> Street:
    street = soft_street(*DATA[classes], C)
    assert street
    return street


def soft_view(s: Soft) -> list[tb.Part]:
    points, labels = DATA[s.classes]
    best = soft_optimum(s.classes, s.C)
    wrong, inside = trespassers(points, labels * (points @ best.w + best.b))
    plot = street_plot(
        *street_marks(best.w, best.b, "green", "best street for this C"),
        tb.Points(points, group=labels, names=CLASSES),
        *trespass_marks(wrong, inside),
        alt=f"At C = {show(s.C)} the best street is {show(best.width, 2)} wide. Points inside it: "
        f"{len(inside)}. Points on the wrong side: {len(wrong)}.",
    )
    return [
        plot,
        tb.Readout("Width", best.width, color="green"),
        tb.Readout("Hinge loss", hinge(best.w, best.b, points, labels).sum()),
        tb.Readout("Support vectors", len(best.support)),
    ]


soft_lab = tb.Lab(Soft, soft_view)


@tb.first_draw(w=np.array([2, -1]), b=-1.5, x=np.array([2, 1]))
def a_wrong_point(rng: tb.Seeded) -> dict[str, object]:
    """It scores above 1, so it would have no loss with the other label."""
    w, x = [rng.integer(3, 6), -rng.integer(1, 3)], [rng.integer(3, 6), rng.integer(1, 3)]
    return {"w": np.array(w), "b": -0.5 - rng.integer(0, 4), "x": np.array(x)}
