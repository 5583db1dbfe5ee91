"""What a view is made of, besides plots and tables."""

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from itertools import groupby
from typing import Any, ClassVar

from ..faults import LessonError
from ..markup import Html, join, tag
from ..numbers import show
from .colors import Color, checked


class Part:
    """This is the type of all that a view can list, such as a `Plot`, a `Readout` or a `Table`.

    Use it in annotations, as in `def view(s: State) -> list[Part | None]`.
    """

    def html(self) -> Html:
        raise NotImplementedError

    def share_row(self, columns: int) -> None:
        """Hear that it has only one of so many columns, even on a phone."""


def render_parts(parts: Iterable[Part | None]) -> Html:
    """Parts in order, leaving out None. Readouts that stand together share a panel."""
    if not isinstance(parts, list | tuple):
        raise LessonError("A view must return a list of parts, such as [Plot(...), Readout(...)].")
    present = [part for part in parts if part is not None]
    for part in present:
        if not isinstance(part, Part):
            raise LessonError(
                f"A view cannot show a {type(part).__name__}. Put marks in a Plot, numbers in a "
                "Readout and text in a Note."
            )
    drawn = []
    for are_readouts, group in groupby(present, lambda part: isinstance(part, Readout)):
        pieces = [part.html() for part in group]
        drawn.append(tag("dl", *pieces, class_="readouts") if are_readouts else join(*pieces))
    return join(*drawn)


@dataclass
class Readout(Part):
    """Show `value`, which is a number, a vector or a word, beside its `label`.

    A number is rounded to `decimals` places and followed by `unit`, and None shows as "undefined".
    `color` is the value's colour. Set `tiny` if the value can really be below 1e-12, so that it is
    not shown as 0. Readouts that follow one another in a view share a panel.
    """

    label: str
    value: Any
    _: KW_ONLY
    unit: str = ""
    color: Color | None = None
    decimals: int = 4
    tiny: bool = False

    def __post_init__(self) -> None:
        checked(self.color)

    def html(self) -> Html:
        unit = "" if self.value is None else self.unit
        value = show(self.value, self.decimals, tiny=self.tiny, nonzero=True) + unit
        # A long vector that wrapped now and then would make the view jump.
        is_long = (value.startswith("(") and self.decimals > 2) or len(value) > 14
        room = "wide" if is_long else None
        return tag("div", tag("dt", self.label), tag("dd", value, class_=self.color), class_=room)


@dataclass
class Note(Part):
    """Show a sentence that changes with the state. `text` is plain text, and can have a `color`."""

    text: str
    _: KW_ONLY
    color: Color | None = None

    def __post_init__(self) -> None:
        checked(self.color)

    def html(self) -> Html:
        return tag("p", self.text, class_=f"note {self.color or ''}".strip())


@dataclass
class Code(Part):
    """Show a line of code that changes with the state. `text` is that line."""

    text: str

    def html(self) -> Html:
        return tag("p", tag("code", self.text), class_="live-code", translate="no")


class Row(Part):
    """Show `parts` side by side, leaving out any that is None.

    On a phone they go one above another, unless `stack` is false.
    """

    def __init__(self, *parts: Part | None, stack: bool = True) -> None:
        self.parts = [part for part in parts if part is not None]
        self.stack = stack
        for part in self.parts:
            if isinstance(part, Part) and not stack:
                part.share_row(len(self.parts))

    def html(self) -> Html:
        cells = [tag("div", render_parts([part])) for part in self.parts]
        return tag("div", *cells, class_="row stacks" if self.stack else "row")


class Formula(Part):
    r"""Show a formula with the current numbers in it, as in `Formula(r"z = \slot{z}", z=1.5)`.

    `slots` gives a number for each `\slot{name}` in `tex`. The build typesets the formula, so `tex`
    must be one string that is written out in the call.
    """

    SLOT = re.compile(r"\\slot\{(\w+)\}")
    typeset: ClassVar[dict[str, str]] = {}

    def __init__(self, tex: str, /, **slots: Any) -> None:
        self.tex = tex
        self.slots = slots
        if (wanted := set(self.SLOT.findall(tex))) != set(slots):
            raise LessonError(f"This formula's slots are {sorted(wanted)}. Give a value for each.")

    @classmethod
    def with_placeholders(cls, tex: str) -> str:
        """TeX whose slots come through KaTeX as plain words, to be found again later."""
        names = cls.SLOT.findall(tex)
        return cls.SLOT.sub(lambda slot: rf"\text{{SLOT{names.index(slot[1])}SLOT}}", tex)

    def html(self) -> Html:
        if self.tex not in self.typeset:
            raise LessonError("A Formula's TeX must be one string, written out in the call.")
        values = [join(show(self.slots[name])) for name in self.SLOT.findall(self.tex)]
        filled = re.sub(r"SLOT(\d+)SLOT", lambda slot: values[int(slot[1])], self.typeset[self.tex])
        return tag("div", Html(filled), class_="formula")
