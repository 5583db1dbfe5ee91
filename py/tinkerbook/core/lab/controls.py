"""What a field of a lab's state can hold, and how the student changes it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from ..faults import LessonError
from ..markup import join, tag
from ..messages import Json
from ..numbers import MAX_TYPED_LENGTH, Unreadable, read_number, show
from ..seeded import Seeded
from ..words import say

if TYPE_CHECKING:
    from ..messages.labs import Display, Event

Shown = bool | Literal["challenge"]
_MOST_ROUNDING = 0.02  # A typed 1/3 may become 0.33, but 1/9 may not become 0.


@dataclass
class Control:
    """A value has two forms: as the lesson sees it, and as the page stores it, in JSON."""

    kind: ClassVar[str]
    label: str
    start: Any
    shown: Shown = field(default=True, kw_only=True)

    def read(self, stored: Any) -> Any:
        """The lesson's value. Raises Unreadable, since stored values come from links too."""
        raise NotImplementedError

    def store(self, value: Any) -> Any:
        """The nearest allowed value, as JSON."""
        return value

    def repaired(self, stored: Any) -> Any:
        """A saved value as it would be stored today. Raises Unreadable."""
        return self.store(self.read(stored))

    def after(self, stored: Any, event: "Event") -> Any:
        """The stored value once the student has acted."""
        return self.store(self.read(event["value"]))

    def display(self, stored: Any) -> "Display":
        """What the page's input must show."""
        return {"value": stored, "text": show(self.read(stored))}

    def describe(self) -> Json:
        """What the template needs, besides the label."""
        return {}

    def sweep(self) -> list[Any]:
        """Stored values that a student could try one after another, extremes at the ends."""
        raise NotImplementedError

    def every(self) -> Iterable[Any]:
        """All its stored values. There may be far too many to list."""
        return self.sweep()

    def sample(self, random: Seeded) -> Any:
        values = self.sweep()
        return random.choice([values[0], values[-1], *(random.choice(values) for _ in range(3))])

    def some_event(self, name: str, stored: Any, random: Seeded) -> "Event":
        """Something that a student could do to it next."""
        return {"type": "set", "name": name, "value": self.sample(random)}

    def caption(self, stored: Any, event: "Event") -> str | None:
        """An event that was just applied, in words, if the usual ones do not suit."""
        return None

    def events_to(self, name: str, stored: Any, wanted: Any) -> "list[Event]":
        """What the student must do to go from `stored` to the lesson's value `wanted`."""
        return [{"type": "set", "name": name, "value": self.store(self.read(wanted))}]

    def refuse(self) -> Unreadable:
        return Unreadable(say("lab.bad_value", label=self.label))


@dataclass
class Slider(Control):
    """A logarithmic slider's track and step are in powers of ten."""

    kind = "slider"
    low: float
    high: float
    step: float
    unit: str = ""
    log: bool = False

    def __post_init__(self) -> None:
        if not (self.low <= self.high and self.step > 0 and (self.low > 0 or not self.log)):
            raise LessonError(
                f"The slider {self.label!r} needs low ≤ high and step > 0, and low > 0 if it is "
                "logarithmic."
            )
        if not math.isclose(self.store(self.start), self.start):
            raise LessonError(
                f"The slider {self.label!r} cannot stop at its start, {self.start}. Choose a start "
                f"from {self.low} to {self.high}, on a step."
            )

    def read(self, stored: Any) -> float:
        if isinstance(stored, bool) or not isinstance(stored, int | float):
            raise self.refuse()
        if not self.low <= stored <= self.high:
            raise Unreadable(say("lab.out_of_range", low=show(self.low), high=show(self.high)))
        return self.store(stored)

    def store(self, value: float) -> float:
        value = min(max(float(value), self.low), self.high)
        if self.log:
            return min(max(float(f"{value:.3g}"), self.low), self.high)
        snapped = min(self.low + round((value - self.low) / self.step) * self.step, self.high)
        return snapped if isinstance(snapped, int) else round(snapped, 10) + 0.0

    def after(self, stored: float, event: "Event") -> float:
        if event["type"] == "slide":
            return self._at(event["value"])
        value = event["value"]
        return self._typed(value) if isinstance(value, str) else self.read(value)

    def _typed(self, text: str) -> float:
        number = read_number(text.strip().removesuffix(self.unit.strip()), self.unit)
        nearest = self.read(number)
        if not math.isclose(nearest, number, rel_tol=_MOST_ROUNDING, abs_tol=self.step * 1e-6):
            slots = {"step": show(self.step), "nearest": show(nearest)}
            raise Unreadable(say("typed.between_steps", text=text.strip(), **slots))
        return nearest

    def display(self, stored: float) -> "Display":
        place = self.describe()["max"] if stored == self.high else self._track(stored)
        return {"value": place, "text": show(stored), "unit": self.unit}

    def describe(self) -> Json:
        # The track ends on a whole step, or the thumb could not reach a top that lies between two.
        low, span = self._track(self.low), self._track(self.high) - self._track(self.low)
        end = round(low + math.ceil(span / self.step - 1e-4) * self.step, 10)
        return {"min": low, "max": end, "step": self.step}

    def sweep(self) -> list[float]:
        low, high = self._track(self.low), self._track(self.high)
        stops = min(round((high - low) / self.step), 400)
        return [self._at(low + (high - low) * i / max(stops, 1)) for i in range(stops + 1)]

    def _track(self, value: float) -> float:
        return round(math.log10(value), 6) if self.log else value

    def _at(self, track: float) -> float:
        return self.store(float(f"{10**track:.2g}") if self.log else track)


@dataclass
class Choice(Control):
    kind = "choice"
    options: dict[Any, str]

    def __post_init__(self) -> None:
        if self.start not in self.options:
            raise LessonError(f"The start {self.start!r} is not one of {list(self.options)}.")

    def read(self, stored: Any) -> Any:
        for option in self.options:
            if str(option) == str(stored):
                return option
        raise self.refuse()

    def after(self, stored: Any, event: "Event") -> Any:
        return self.read(event["key"] if event["type"] == "pick" else event["value"])

    def display(self, stored: Any) -> "Display":
        return {"value": str(stored), "text": self.options[stored]}

    def describe(self) -> Json:
        return {"options": [[str(option), label] for option, label in self.options.items()]}

    def sweep(self) -> list[Any]:
        return list(self.options)

    def events_to(self, name: str, stored: Any, wanted: Any) -> "list[Event]":
        if self.shown:
            return super().events_to(name, stored, wanted)
        return [{"type": "pick", "name": name, "key": str(self.read(wanted))}]


@dataclass
class Checkbox(Control):
    kind = "checkbox"

    def read(self, stored: Any) -> bool:
        if not isinstance(stored, bool):
            raise self.refuse()
        return stored

    def store(self, value: Any) -> bool:
        return bool(value)

    def sweep(self) -> list[bool]:
        return [False, True]


@dataclass
class Answer(Control):
    """The page keeps the text as it was typed; the lesson sees a number, or None."""

    kind = "answer"

    def read(self, stored: Any) -> float | None:
        if not isinstance(stored, str) or len(stored) > MAX_TYPED_LENGTH:
            raise self.refuse()
        try:
            return read_number(stored, self.label) if stored else None
        except Unreadable:
            return None

    def repaired(self, stored: Any) -> Any:
        self.read(stored)
        return stored

    def store(self, value: float | None) -> str:
        if value is None:
            return ""
        # Six figures, or as many as keep three decimals.
        figures = max(6, len(f"{abs(value):.0f}") + 3)
        return f"{value:.{figures}g}"

    def after(self, stored: str, event: "Event") -> str:
        return str(event["value"])[:MAX_TYPED_LENGTH]

    def display(self, stored: str) -> "Display":
        try:
            if stored.strip():
                read_number(stored, self.label)
        except Unreadable as problem:
            return {"text": stored, "problem": str(problem)}
        return {"text": stored}

    def sweep(self) -> list[str]:
        return ["-1e6", "", *map(str, range(-3, 11)), "0.5", "1e6"]

    def every(self) -> list[str]:
        return ["", "0", "1"]

    def events_to(self, name: str, stored: str, wanted: float | None) -> "list[Event]":
        return [{"type": "set", "name": name, "value": self.store(wanted)}]


@dataclass
class Tokens(Control):
    """An ordered list, built from a vocabulary."""

    kind = "tokens"
    vocabulary: Sequence[str]
    most: int

    def read(self, stored: Any) -> tuple[str, ...]:
        if not isinstance(stored, list | tuple) or any(t not in self.vocabulary for t in stored):
            raise self.refuse()
        if len(stored) > self.most:
            raise Unreadable(say("lab.too_many_tokens", limit=self.most))
        return tuple(stored)

    def store(self, value: Sequence[str]) -> list[str]:
        return list(value[: self.most])

    def after(self, stored: list[str], event: "Event") -> list[str]:
        if event["type"] == "add":
            return list(self.read([*stored, event["key"]]))
        return [token for i, token in enumerate(stored) if str(i) != event["key"]]

    def display(self, stored: list[str]) -> "Display":
        chips = [
            tag(
                "button",
                token,
                type="button",
                data_remove=i,
                aria_label=say("lab.remove_token", token=token),
            )
            for i, token in enumerate(stored)
        ]
        return {"text": " ".join(stored), "html": join(*chips) or join(say("lab.no_tokens"))}

    def describe(self) -> Json:
        return {"vocabulary": list(self.vocabulary)}

    def sweep(self) -> list[list[str]]:
        return [[], *([token] * n for n in (1, self.most) for token in self.vocabulary)]

    def every(self) -> Iterable[list[str]]:
        lengths = range(self.most + 1)
        return (list(words) for n in lengths for words in product(self.vocabulary, repeat=n))

    def sample(self, random: Seeded) -> list[str]:
        return [random.choice(self.vocabulary) for _ in range(random.integer(0, self.most + 1))]

    def some_event(self, name: str, stored: list[str], random: Seeded) -> "Event":
        if len(stored) > random.integer(0, self.most):
            return {"type": "remove", "name": name, "key": "0"}
        return {"type": "add", "name": name, "key": random.choice(self.vocabulary)}

    def events_to(self, name: str, stored: list[str], wanted: Sequence[str]) -> "list[Event]":
        wanted = self.read(wanted)
        kept = max(n for n in range(len(stored) + 1) if tuple(stored[:n]) == wanted[:n])
        removal: Event = {"type": "remove", "name": name, "key": str(kept)}
        additions: list[Event] = [{"type": "add", "name": name, "key": t} for t in wanted[kept:]]
        return [removal] * len(stored[kept:]) + additions
