"""Fields that the student changes on the plot itself, by picking and dragging marks."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress, product
from typing import TYPE_CHECKING, Any

from ..seeded import Seeded
from .controls import Control, Slider

if TYPE_CHECKING:
    from ..messages.labs import Display, Event

Point = tuple[float, float]


class _Picked(frozenset[Any]):
    """A set that remembers which key came first, so that a full field knows which to let go."""

    order: Sequence[Any] = ()


@dataclass
class Picks(Control):
    """A set of keys. Picking one adds it, and picking it again takes it out.

    With `most`, they are stored oldest first, and a pick too many takes the oldest out.
    """

    kind = "picks"
    keys: Sequence[int | str]
    most: int | None = None

    @cached_property
    def _places(self) -> dict[str, int]:
        return {str(key): place for place, key in enumerate(self.keys)}

    def read(self, stored: Any) -> frozenset[Any]:
        if not isinstance(stored, list | tuple | set | frozenset):
            raise self.refuse()
        wanted = dict.fromkeys(map(str, stored))
        if not wanted.keys() <= self._places.keys() or len(wanted) > (self.most or len(wanted)):
            raise self.refuse()
        keys = [self.keys[self._places[key]] for key in wanted]
        picked = _Picked(keys)
        picked.order = keys if isinstance(stored, list | tuple) else self.store(stored)
        return picked

    def store(self, value: Iterable[Any]) -> list[Any]:
        ordered = value.order if isinstance(value, _Picked) else value
        texts = (str(int(key) if isinstance(key, float) else key) for key in ordered)
        places = list(dict.fromkeys(self._places[text] for text in texts if text in self._places))
        if not (self.most and isinstance(ordered, list | tuple)):
            places.sort()
        return [self.keys[place] for place in places[-(self.most or 0) :]]

    def after(self, stored: list[Any], event: "Event") -> list[Any]:
        [key] = self.read([event["key"]])
        return self.store([k for k in stored if k != key] if key in stored else [*stored, key])

    def display(self, stored: list[Any]) -> "Display":
        return {}

    def sweep(self) -> list[list[Any]]:
        return [[], *([key] for key in self.keys), list(self.keys[: self.most])]

    def every(self) -> Iterable[list[Any]]:
        sizes = range((self.most or len(self.keys)) + 1)
        return (list(keys) for size in sizes for keys in combinations(self.keys, size))

    def sample(self, random: Seeded) -> list[Any]:
        share = random.choice([0, 0.2, 0.5, 0.9, 1])
        if self.most:
            places = random.permutation(len(self.keys))[: round(share * self.most)]
            return [self.keys[place] for place in places]
        return list(compress(self.keys, random.uniform(0, 1, len(self.keys)) < share))

    def events_to(self, name: str, stored: list[Any], wanted: Iterable[Any]) -> "list[Event]":
        goal = self.store(self.read(wanted if isinstance(wanted, Set) else list(wanted)))
        gone, new = [k for k in stored if k not in goal], [k for k in goal if k not in stored]
        if not self.most:
            changed = self.store([*gone, *new])
        else:
            changed = new if self.most == 1 and new else [*gone, *new]
        return [{"type": "pick", "name": name, "key": str(key)} for key in changed]


@dataclass
class Position(Control):
    """A point that is dragged within a box, and snaps to a grid."""

    kind = "position"
    x: Slider
    y: Slider

    def read(self, stored: Any) -> Any:
        if not isinstance(stored, list | tuple) or len(stored) != 2:
            raise self.refuse()
        return self.x.read(stored[0]), self.y.read(stored[1])

    def store(self, value: Any) -> list[Any]:
        return [self.x.store(value[0]), self.y.store(value[1])]

    def after(self, stored: list[Any], event: "Event") -> list[Any]:
        if event["type"] == "nudge":
            right, up = event["by"]
            return self.store((stored[0] + right * self.x.step, stored[1] + up * self.y.step))
        return self.store(event["to"])

    def display(self, stored: list[Any]) -> "Display":
        return {}

    def sweep(self) -> list[Any]:
        xs, ys = ([*s[: -1 : max(len(s) // 8, 1)], s[-1]] for s in (self.x.sweep(), self.y.sweep()))
        return [[x, y] for x in xs for y in ys]

    def every(self) -> Iterable[list[float]]:
        return map(list, product(self.x.sweep(), self.y.sweep()))

    def events_to(self, name: str, stored: list[Any], wanted: Any) -> "list[Event]":
        return [{"type": "drag", "name": name, "key": "0", "to": self.store(wanted)}]


@dataclass
class Positions(Control):
    """A fixed number of points, each dragged on its own."""

    kind = "positions"
    each: Position

    def read(self, stored: Any) -> tuple[Point, ...]:
        if not isinstance(stored, list | tuple) or len(stored) != len(self.start):
            raise self.refuse()
        return tuple(map(self.each.read, stored))

    def store(self, value: Iterable[Any]) -> list[Any]:
        return list(map(self.each.store, value))

    def after(self, stored: list[Any], event: "Event") -> list[Any]:
        return [
            self.each.after(point, event) if str(i) == event["key"] else point
            for i, point in enumerate(stored)
        ]

    def display(self, stored: list[Any]) -> "Display":
        return {}

    def sweep(self) -> list[Any]:
        start, places = self.store(self.start), self.each.sweep()[::10]
        return [[*start[:i], to, *start[i + 1 :]] for i in range(len(start)) for to in places]

    def every(self) -> Iterable[list[Any]]:
        return map(list, product(self.each.every(), repeat=len(self.start)))

    def sample(self, random: Seeded) -> list[Any]:
        share, places = random.choice([0.1, 0.5, 1]), self.each.sweep()
        return [
            random.choice(places) if random.number(0, 1) < share else point
            for point in self.store(self.start)
        ]

    def events_to(self, name: str, stored: list[Any], wanted: Any) -> "list[Event]":
        return [
            {"type": "drag", "name": name, "key": str(i), "to": to}
            for i, (at, to) in enumerate(zip(stored, self.store(wanted), strict=True))
            if at != to
        ]
