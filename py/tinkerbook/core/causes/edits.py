"""An edit to a program's text, and a patch: several edits that are made together."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str
    """What takes the place of the characters from `start` to `end`."""
    slip: str
    """The kind of slip that this undoes. It has a sentence in words/*/causes.toml."""
    cost: float
    """How rare that slip is, from 1 for an everyday one to 4. Cheaper edits are tried first."""
    at: int
    """Where the slip is. An edit that moves or adds a line may change the text elsewhere."""
    quote: str = ""
    """The piece of code that the sentence is about."""

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)


def repeated(edits: list[Edit], text: str) -> Iterator[Edit]:
    """A student who makes a slip tends to make it everywhere, so alike edits also go together."""
    alike: dict[tuple[str, ...], dict[int, Edit]] = {}
    for edit in edits:
        if edit.cost < 3.5 and edit.end > edit.start and "\n" not in edit.text:
            old = text[edit.start : edit.end]
            # What comes before a number tells its uses apart: `[0]` is not like `= 0`.
            context = text[edit.start - 1] if old.isdigit() else ""
            alike.setdefault((context, old, edit.text), {}).setdefault(edit.start, edit)
    for places in alike.values():
        first, *rest = group = sorted(places.values())
        if rest and all(a.end <= b.start for a, b in pairwise(group)):
            new = first.text + "".join(text[a.end : b.start] + b.text for a, b in pairwise(group))
            cost = max(each.cost for each in group) + 0.3
            yield first._replace(end=group[-1].end, text=new, cost=cost)


class Patch(NamedTuple):
    original: str
    edits: tuple[Edit, ...] = ()
    """In the order in which they were found. Each refers to the original, and none overlap."""

    @property
    def result(self) -> str:
        text = self.original
        for edit in sorted(self.edits, reverse=True):
            text = text[: edit.start] + edit.text + text[edit.end :]
        return text

    def only(self, *edits: Edit) -> "Patch":
        return Patch(self.original, edits)

    def without(self, edit: Edit) -> "Patch":
        return self.only(*(each for each in self.edits if each is not edit))

    def then(self, edit: Edit) -> "Patch":
        """Add an edit that refers to the result. If it touches earlier ones, they become one."""
        start, end, at = edit.start, edit.end, edit.at
        touched, shift, before, within = [], 0, 0, 0
        for each in sorted(self.edits):
            first = each.start + shift
            last = first + len(each.text)
            if edit.at >= first:
                at = edit.at - shift - each.growth if edit.at >= last else each.at
            if last <= edit.start and first < edit.start:
                before += each.growth
            elif first < edit.end or first == edit.start:
                touched.append(each)
                start, end, within = min(start, first), max(end, last), within + each.growth
            shift += each.growth
        result = self.result
        text = result[start : edit.start] + edit.text + result[edit.end : end]
        named = min(touched, key=self.edits.index) if touched else edit._replace(at=at)
        merged = named._replace(start=start - before, end=end - before - within, text=text)
        if touched and "\n" not in text:  # Neither slip alone describes what is wrong there.
            merged = merged._replace(
                slip="expression", quote=self.original[merged.start : merged.end]
            )
        return self.only(*(each for each in self.edits if each not in touched), merged)
