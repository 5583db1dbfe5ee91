"""Tells a student about a cause: its line and kind at once, and the edit itself as a hint."""

import ast
from contextlib import suppress
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from ..markup import Html, join, tag
from ..runner.prose import with_code
from ..words import say
from .edits import Patch
from .finding import Cause

if TYPE_CHECKING:
    from ..messages.runs import FoundCause

_LONGEST_QUOTE = 60


def told(cause: Cause) -> "FoundCause":
    quote = " ".join(cause.edit.quote.replace("`", "'").split())
    if len(quote) > _LONGEST_QUOTE:
        quote = quote[: _LONGEST_QUOTE - 1] + "…"
    slip, count = say(f"causes.slip_{cause.edit.slip}", quote=quote), len(cause.patch.edits)
    proof = say("causes.one" if count == 1 else "causes.several", name=cause.function, count=count)
    line = say("causes.line", line=cause.line)
    hint = tag("details", tag("summary", say("causes.show")), _changed_lines(tidied(cause.patch)))
    return {
        "function": cause.function,
        "line": cause.line,
        "mended": cause.patch.result,
        "slip": cause.edit.slip,
        "sentence": slip.replace("`", ""),
        "html": join(tag("p", tag("strong", line), " ", with_code(f"{slip} {proof}")), hint),
    }


def tidied(patch: Patch) -> Patch:
    """An edit is put in brackets wherever it might need them. Those that don't matter come off."""
    meaning = ast.dump(ast.parse(patch.result))
    for edit in patch.edits:
        if edit.text.startswith("(") and edit.text.endswith(")"):
            bare = patch.only(*patch.without(edit).edits, edit._replace(text=edit.text[1:-1]))
            with suppress(SyntaxError):
                if ast.dump(ast.parse(bare.result)) == meaning:
                    patch = bare
    return patch


def _changed_lines(patch: Patch) -> Html:
    """Each changed line, under the one before it, so that its indentation can be seen."""
    old, new = patch.original.split("\n"), patch.result.split("\n")
    rows = []
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(1):
        for kind, start, end, new_start, new_end in group:
            if kind == "equal":
                rows += [_row("span", " ", line) for line in old[start:end] if line.strip()]
                continue
            rows += [_row("del", "-", line, say("causes.removed")) for line in old[start:end]]
            rows += [_row("ins", "+", line, say("causes.added")) for line in new[new_start:new_end]]
    return tag("pre", *rows, class_="change", translate="no")


def _row(element: str, sign: str, line: str, meaning: str = "") -> Html:
    marker = tag("span", sign, role="img", aria_label=meaning) if meaning else sign
    return tag(element, marker, f" {line}\n")
