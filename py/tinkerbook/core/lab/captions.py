"""What "Show me" says of each move."""

import json
import re
from typing import TYPE_CHECKING

from ..markup import escape, unescape
from ..numbers import show
from ..words import say
from .plot_controls import Picks
from .session import Session

if TYPE_CHECKING:
    from ..messages.labs import Event

_BUTTON = re.compile(r"<button([^>]*)>([^<]*)")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


def caption(session: Session, event: "Event", view: str) -> str:
    """The event just applied, in words. `view` is the HTML that it led to."""
    kind, name, lab = event["type"], event.get("name", ""), session.placement.lab
    if name in lab.controls and (own := lab.controls[name].caption(session.stored[name], event)):
        return own
    if kind == "set":
        control = lab.controls[name]
        display = control.display(session.stored[name])
        return say(
            "lab.step_set", label=control.label, value=display["text"] + display.get("unit", "")
        )
    if kind == "press":
        return say("lab.step_press", label=lab.buttons[name].label)
    if kind == "drag":
        return say("lab.step_drag", to=show(event["to"]))
    if kind == "add":
        return say("lab.step_add", token=event["key"])
    if kind == "remove":
        return say("lab.step_remove", place=int(event["key"]) + 1)
    if kind == "pick":
        key, is_set = event["key"], isinstance(lab.controls[name], Picks)
        is_undone = is_set and key not in map(str, session.stored[name])
        return say("lab.step_unpick" if is_undone else "lab.step_pick", mark=_mark(view, name, key))
    return say("lab.step_start")


def _mark(view: str, field: str, key: str) -> str:
    """The name of the button that picks this key, which is also what a screen reader calls it."""
    for written, text in _BUTTON.findall(view):
        attributes = dict(_ATTRIBUTE.findall(written))
        if attributes.get("data-picks") != field:
            continue
        if "data-spots" in attributes:
            return _in_crowd(unescape(attributes["data-spots"]), int(key))
        if attributes.get("data-key") == escape(key):
            return unescape(attributes.get("aria-label") or text)
    return key


def _in_crowd(spots: str, key: int) -> str:
    crowd = json.loads(spots)
    if not crowd["grid"]:
        return say("lab.numbered_point", number=key)
    places = dict(zip(("row", "column"), divmod(key, crowd["grid"][1]), strict=True))
    names = crowd["names"]
    return say("figures.cell", **{s: names[s][n] if names[s] else n for s, n in places.items()})
