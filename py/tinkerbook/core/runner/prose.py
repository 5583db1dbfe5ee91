"""HTML helpers for feedback: a paragraph of advice, and a piece of code to copy."""

from ..markup import Html, join, tag
from ..words import say


def with_code(text: str) -> Html:
    """A sentence, in which backticks mark code."""
    pieces = [
        tag("code", piece, translate="no") if index % 2 else piece
        for index, piece in enumerate(text.split("`"))
    ]
    return join(*pieces)


def paragraph(text: str) -> Html:
    return tag("p", with_code(text), class_="advice")


def code_to_copy(title: str, code: str) -> Html:
    copy = tag("button", say("editor.copy"), type="button", class_="quiet", data_action="copy")
    return tag("div", tag("p", title, copy), tag("pre", code, translate="no"), class_="call")
