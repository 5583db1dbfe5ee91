"""A small grey image that the student draws. The page's side is site/src/lab/pad.ts."""

import binascii
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ...core.faults import LessonError
from ...core.lab.controls import Control, Shown
from ...core.lab.fields import field_of
from ...core.lab.tasks import Draw
from ...core.markup import join, tag
from ...core.messages import Json
from ...core.seeded import Floats, Seeded
from ...core.words import say
from ...marks.color_scales import Greys
from ...marks.raster import raster

if TYPE_CHECKING:
    from ...core.messages.labs import Display, Event

LARGEST = 32
WHITE = 255


def drawing_pad(
    label: str,
    size: int = 8,
    *,
    start: ArrayLike | None = None,
    brush: float | None = None,
    shown: Shown = True,
) -> Any:
    """Declare a field that holds a picture, which the student draws on a pad called `label`.

    The picture is an array of `size` by `size`, with values from 0 for blank to 1 for ink. It
    begins as `start`, or else blank. `brush` is the pen's width in pixels. `shown=False` keeps the
    control off the page, and `shown="challenge"` shows it only during a challenge that uses it.
    """
    if not 2 <= size <= LARGEST:
        raise LessonError(f"A drawing pad is from 2 to {LARGEST} pixels wide. Choose such a size.")
    first = np.zeros((size, size)) if start is None else start
    return field_of(Pad(label, first, size, brush or max(size / 6, 1), shown=shown))


@dataclass
class Pad(Control):
    """It is stored as a byte for each pixel, in base 64."""

    kind = "pad"
    size: int
    brush: float

    def read(self, stored: Any) -> Floats:
        if isinstance(stored, np.ndarray):  # As a challenge's start gives it.
            stored = self.store(stored)
        try:
            levels = np.frombuffer(binascii.a2b_base64(stored, strict_mode=True), np.uint8)
            return levels.reshape(self.size, self.size) / WHITE
        except (TypeError, ValueError):
            raise self.refuse() from None

    def store(self, value: ArrayLike) -> str:
        pixels = np.asarray(value, float)
        if pixels.shape != (self.size, self.size) or not np.isfinite(pixels).all():
            raise LessonError(
                f"The pad {self.label!r} holds {self.size} by {self.size} numbers from 0 to 1. "
                "Use reshape, and divide by the largest."
            )
        levels = (WHITE * pixels.clip(0, 1)).round().astype(np.uint8)
        return binascii.b2a_base64(levels.tobytes(), newline=False).decode()

    def after(self, stored: str, event: "Event") -> str:
        if event["type"] != "stroke":
            return self._blank()
        return self.store(np.maximum(self.read(stored), self._ink(event["to"])))

    def _blank(self) -> str:
        return self.store(np.zeros((self.size, self.size)))

    def _ink(self, segments: ArrayLike) -> Any:
        """About how much of each pixel the brush covers. A segment is [x, y, x, y]."""
        x, y, end_x, end_y = np.asarray(segments, float).T[:, :, None, None]
        rows, columns = np.indices((self.size, self.size))
        right, down, across, below = end_x - x, end_y - y, columns - x, rows - y
        along = ((across * right + below * down) / np.maximum(right**2 + down**2, 1e-9)).clip(0, 1)
        distance = np.hypot(across - along * right, below - along * down).min(axis=0)
        return (self.brush + 1) / 2 - distance

    def display(self, stored: str) -> "Display":
        pixels = self.read(stored)
        rows, columns = np.nonzero(pixels >= 0.5)
        words = say("drawing.blank")
        if len(rows):
            box = {"top": min(rows), "bottom": max(rows), "left": min(columns)}
            words = say("drawing.inked", count=len(rows), right=max(columns), **box)
        picture = tag("svg", raster(pixels, Greys("", 0, 1)), aria_hidden="true")
        return {"text": words, "html": join(picture, tag("span", words, class_="unseen"))}

    def describe(self) -> Json:
        return {"size": self.size}

    def sweep(self) -> list[str]:
        return [self._blank(), self.store(self.start), self.store(np.ones((self.size, self.size)))]

    def sample(self, random: Seeded) -> str:
        return self.store(self._ink(random.uniform(0, self.size - 1, (random.integer(1, 5), 4))))

    def some_event(self, name: str, stored: str, random: Seeded) -> "Event":
        return {"type": "stroke", "name": name, "to": random.uniform(0, self.size, (1, 4)).tolist()}

    def events_to(self, name: str, stored: str, wanted: Any) -> "list[Event]":
        if not isinstance(wanted, Draw):
            raise LessonError(f"A student cannot set {name!r}. Use Draw({name!r}, [(x, y), …]).")
        events: list[Event] = [{"type": "remove", "name": name, "key": "all"}]
        for stroke in wanted.strokes:
            if not len(stroke) or not np.isin(stroke, np.arange(self.size)).all():
                raise LessonError(
                    f"A stroke on {name!r} is a list of (x, y). Use whole numbers from 0 to "
                    f"{self.size - 1}, so that a keyboard can draw it too."
                )
            points = np.asarray(stroke, int).tolist()
            segments = [[*one, *other] for one, other in pairwise([points[0], *points])]
            events.append({"type": "stroke", "name": name, "to": segments})
        return events

    def caption(self, stored: str, event: "Event") -> str:
        is_stroke = event["type"] == "stroke"
        return say("drawing.step_stroke" if is_stroke else "drawing.step_clear", label=self.label)
