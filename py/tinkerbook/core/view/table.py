"""Tables whose rows can be shaded and whose cells can be picked."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..faults import LessonError
from ..markup import Html, tag
from ..numbers import show
from .colors import PALETTE, Color, checked
from .parts import Part


@dataclass
class Cell:
    """Show `value` in a `Table` with a look of its own, or as a button.

    `color` is the colour of its text, `fill` is that of its background, and `faint` dims it.

    If `picks` names a `picks` field, the cell is a button that picks `key` in that field. `picked`
    says whether it is picked now, and `label` is its name for screen readers.
    """

    value: Any
    _: KW_ONLY
    color: Color | None = None
    fill: Color | None = None
    faint: bool = False
    picks: str | None = None
    key: int | str | None = None
    picked: bool = False
    label: str | None = None

    def __post_init__(self) -> None:
        checked(self.color)
        checked(self.fill)


class Shares:
    """Show a bar in a `Table` that splits a whole into parts.

    `shares` maps each part's name to its amount. The parts take the colours in the order that
    `Color` lists them.
    """

    def __init__(self, shares: dict[str, float]) -> None:
        self.shares = shares

    def html(self) -> Html:
        total = sum(self.shares.values()) or 1
        percents = {name: 100 * share / total for name, share in self.shares.items()}
        pieces = [
            tag("i", class_=color, style=f"width:{percent:.1f}%")
            for color, percent in zip(PALETTE, percents.values(), strict=False)
        ]
        words = ", ".join(f"{name} {percent:.0f}%" for name, percent in percents.items())
        return tag("span", *pieces, class_="shares", role="img", aria_label=words, title=words)


@dataclass
class Table(Part):
    """Show a table that has the headings `columns`, and a list of cells for each of `rows`.

    A heading or a cell is a number, text, a `Cell` or a `Shares`, and numbers are rounded to
    `decimals` places. `title` is the table's caption. `shade` lists the rows to shade, counting
    from 0.
    """

    columns: Sequence[Any]
    rows: Iterable[Iterable[Any]]
    _: KW_ONLY
    title: str = ""
    shade: Collection[int] = ()
    decimals: int = 4

    def html(self) -> Html:
        rows = [list(row) for row in self.rows]
        if any(len(row) != len(self.columns) for row in rows):
            raise LessonError(f"Each row of {self._name!r} needs {len(self.columns)} cells.")
        shaded = set(self.shade)
        body = [
            tag(
                "tr",
                *[self._cell("td", cell) for cell in row],
                class_="shaded" * (i in shaded) or None,
            )
            for i, row in enumerate(rows)
        ]
        head = [self._cell("td" if cell == "" else "th", cell) for cell in self.columns]
        caption = [tag("caption", self.title)] if self.title else []
        table = tag("table", *caption, tag("thead", tag("tr", *head)), tag("tbody", *body))
        named_rows = any(isinstance(row[0], str) for row in rows if row)
        # A table that is too wide scrolls by itself, and a keyboard must be able to scroll it.
        return tag(
            "div",
            table,
            class_="table" + " named" * named_rows,
            tabindex=0,
            role="group",
            aria_label=self._name,
        )

    @property
    def _name(self) -> str:
        """Without a title, a screen reader names the table by its headings."""
        headings = [each.value if isinstance(each, Cell) else each for each in self.columns]
        return self.title or ", ".join(show(each, self.decimals) for each in headings if each != "")

    def _cell(self, element: str, cell: Any) -> Html:
        if isinstance(cell, Shares):
            return tag(element, cell.html())
        if not isinstance(cell, Cell):
            return tag(element, show(cell, self.decimals))
        content: str = show(cell.value, self.decimals)
        if cell.picks:
            # Someone who gives commands by voice says the words that they can see.
            name = cell.label
            if name and f" {content} ".lower() not in f" {name} ".lower():
                name = f"{name}: {content}"
            content = tag(
                "button",
                content,
                type="button",
                data_picks=cell.picks,
                data_key=cell.key,
                aria_pressed=str(bool(cell.picked)).lower(),
                aria_label=name,
            )
        looks = [cell.color, cell.fill and f"fill-{cell.fill}", cell.faint and "faint"]
        return tag(element, content, class_=" ".join(look for look in looks if look) or None)
