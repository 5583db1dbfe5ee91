"""Convert a cell's saved output, or a literal that it displays, to Markdown with HTML in it."""

import ast
import html
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from typing import Any

from .syntax import called_name, strings

_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_PLAYERS = {"YouTubeVideo": "https://www.youtube.com/watch?v=", "VimeoVideo": "https://vimeo.com/"}


def fenced(info: str, text: str) -> str:
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    text = text.strip("\n").rstrip()
    return f"{ticks}{info}\n{text}\n{ticks}"


def as_markdown(outputs: Iterable[Mapping[str, Any]]) -> str:
    """The outputs that the notebook saved."""
    return "\n\n".join(filter(None, map(_saved, outputs)))


def _saved(output: Mapping[str, Any]) -> str:
    if output.get("name") == "stdout":
        return fenced("text", output.get("text", ""))
    forms = output.get("data", {})
    if kind := next((each for each in _PICTURES if each in forms), None):
        encoded = b64encode(forms[kind].encode()).decode() if "<" in forms[kind] else forms[kind]
        return f'<img src="data:{kind};base64,{"".join(encoded.split())}">'
    for kind in ("text/markdown", "text/latex", "text/html"):
        if kind in forms:
            return from_html(forms[kind]) if kind == "text/html" else str(forms[kind])
    plain = forms.get("text/plain", "")
    # What a call that draws returns, such as <Axes: >, says nothing to a reader.
    return fenced("text", plain) if plain and not re.match(r"\[?<|Text\(", plain) else ""


def from_html(text: str) -> str:
    """Remove blank lines, after which Markdown would take indented HTML for a code block."""
    return re.sub(r"\n\s*\n", "\n", text.strip())


def displayed_by(statement: ast.stmt) -> str | None:
    """For IPython's `Image("a.png")` and the like, where all that is shown is written out."""
    call = statement.value if isinstance(statement, ast.Expr) else None
    if isinstance(call, ast.Call) and called_name(call) == "display" and len(call.args) == 1:
        call = call.args[0]
    if not isinstance(call, ast.Call):
        return None
    keywords = {each.arg: each.value for each in call.keywords}
    named = [keywords[key] for key in ("filename", "url", "data", "src", "id") if key in keywords]
    if (text := next(strings([*call.args, *named][:1]), None)) is None:
        return None
    match name := called_name(call):
        case "Image" | "SVG" if "<" not in text:
            alt = next(strings(filter(None, [keywords.get("alt")])), "")
            return f'<img src="{html.escape(text)}" alt="{html.escape(alt)}">'
        case "Markdown" | "Latex":
            return text
        case "HTML":
            return from_html(text)
        case "Math":
            return f"$${text.strip('$')}$$"
        case "IFrame" | "YouTubeVideo" | "VimeoVideo":
            address = html.escape(_PLAYERS.get(name, "") + text)
            return f'<a href="{address}">{address}</a>'
    return None
