"""Convert the Markdown of Jupyter Book (MyST) and Quarto to plain Markdown and HTML."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from .cells import Cell
from .outputs import fenced

_FENCE = re.compile(r"(?P<indent> *)(?P<marks>`{3,}|~{3,}|:{3,}) *(?P<info>[^`]*)")
_DIRECTIVE = re.compile(r"\{(?P<name>[\w:-]+)\} *(?P<argument>.*)")
_QUARTO = re.compile(r"\{?[^{}]*?\.?(?:callout-(?P<name>\w+)|(?<=\.)(?P<class>[\w-]+)).*")
_OPTIONS = re.compile(r"\A\s*(?:---\n(?s:(.*?))\n---\n|((?: *:[\w-]+:.*(?:\n|\Z))+))")
_ROLE = re.compile(r"(?P<code>(?<![}`])(`+)(?!`).+?\2)|\{(?P<name>[\w:-]+)\}`(?P<text>[^`]+)`")
_TARGET = r"\([\w:.-]+\)=\s*"
_ONLY_IN_MYST = re.compile(
    rf"(?m)^{_TARGET}$|^ *(```+|:::+)\{{(?!python|r\}})[a-z][\w:-]+\}}|(?<!`)\{{[a-z:]+\}}`\w"
)
_ADMONITIONS = {
    *("admonition", "attention", "caution", "danger", "error", "hint", "important", "note"),
    *("seealso", "tip", "warning", "exercise", "margin", "sidebar", "topic", "card", "tab-item"),
}
_CODE = ("code", "code-block", "code-cell", "sourcecode")
_NOT_CONTENT = ("toctree", "tableofcontents", "contents", "bibliography", "include", "index", "raw")


def is_myst(cells: list[Cell], metadata: Mapping[str, Any]) -> bool:
    """Whether the notebook uses MyST, where a line that starts with % is a hidden comment."""
    is_declared = "myst" in str(metadata.get("jupytext")) or "mystnb" in metadata
    return is_declared or any(_ONLY_IN_MYST.search(cell.source) for cell in cells)


class Myst:
    def __init__(
        self, words: Mapping[str, str], remark: Callable[[str], None], *, has_comments: bool
    ) -> None:
        self._words, self._remark, self._has_comments = words, remark, has_comments

    def as_plain(self, markdown: str) -> str:
        return "\n".join(self._lines(iter(markdown.split("\n"))))

    def _lines(self, lines: Iterator[str]) -> Iterator[str]:
        for line in lines:
            fence = _FENCE.fullmatch(line)
            info = fence["info"].strip() if fence else ""
            is_colons = fence is not None and fence["marks"][0] == ":"
            directive = _DIRECTIVE.fullmatch(info)
            quarto = _QUARTO.fullmatch(info) if is_colons else None
            if fence and (directive or quarto):
                body = "\n".join(_body(lines, fence)).rpartition("\n")[0]
                body = re.sub(rf"(?m)^{fence['indent']}", "", body)
                if directive:
                    made = self._directive(directive["name"], directive["argument"], body)
                elif quarto:
                    made = self._quarto(quarto, body)
                yield from (fence["indent"] + each for each in f"\n{made}\n".split("\n"))
            elif fence and not is_colons:
                yield from [line, *_body(lines, fence)]
            elif self._has_comments and re.match(" {0,3}%", line):
                self._remark("A % comment is left out.")
            elif not re.fullmatch(rf"{_TARGET}|\+\+\+.*", line):
                yield _with_footnotes(_ROLE.sub(_role, line))

    def _directive(self, name: str, argument: str, body: str) -> str:
        written = _OPTIONS.match(body)
        settings = re.findall(r"(?m)^ *:?([\w-]+): *(.*)", written[0] if written else "")
        options, body = dict(settings), body[written.end() if written else 0 :]
        if "hidden" in options or name in _NOT_CONTENT:
            self._remark(f"The {{{name}}} block is left out.")
            return ""
        if name == "math":
            return f"$$\n{argument}\n{body.strip()}\n$$".replace("\n\n", "\n")
        if name in _CODE or name == "python":
            return fenced("python" if "python" in name + argument else argument or "text", body)
        body = self.as_plain(body)
        if name in ("figure", "image"):
            alt = html.escape(options.get("alt", ""))
            return f'<img src="{html.escape(argument)}" alt="{alt}">\n\n{body}'
        if name == "solution":
            return _fold(self._words["notebook.answer"], body)
        if name in ("dropdown", "toggle") or re.search("dropdown|toggle", options.get("class", "")):
            return _fold(argument or (name.title() if name in _ADMONITIONS else ""), body)
        if name in _ADMONITIONS or name.startswith("prf:"):
            is_titled = name in ("admonition", "margin", "sidebar", "topic", "card", "tab-item")
            kind = name.removeprefix("prf:").replace("seealso", "see also").capitalize()
            if is_titled:
                return _note(argument, body)
            return _note("" if name == "note" else kind, f"{argument}\n{body}")
        self._remark(f"Of the {{{name}}} block, only the text is kept.")
        return f"{argument}\n\n{body}"

    def _quarto(self, division: re.Match[str], body: str) -> str:
        named = re.search(r"title=[\"'](.*?)[\"']", division[0])
        heading = re.match(r"\s*#+ +(.*)", body)
        title = named[1] if named else heading[1] if heading else ""
        body = self.as_plain(body[heading.end() :] if heading and not named else body)
        if re.search(r"content-hidden|\.hidden", division[0]):
            self._remark("A hidden block is left out.")
            return ""
        if division["class"] in ("solution", "answer"):
            return _fold(title or self._words["notebook.answer"], body)
        if re.search(r"collapse=.?true", division[0]):
            return _fold(title, body)
        if kind := division["name"]:
            return _note(title or ("" if kind == "note" else kind.title()), body)
        return f"**{title}**\n\n{body}" if title else body


def _body(lines: Iterator[str], fence: re.Match[str]) -> Iterator[str]:
    """A block's lines, with its closing line. Blocks fenced with colons can be nested."""
    marks, depth = fence["marks"], 1
    for line in lines:
        yield line
        inner = _FENCE.fullmatch(line)
        if inner and inner["marks"].startswith(marks):
            depth += (marks[0] == ":") if inner["info"].strip() else -1
        if not depth:
            return
    yield ""


def _fold(title: str, body: str) -> str:
    return f"<details><summary>{html.escape(title)}</summary>\n\n{body}\n\n</details>"


def _note(title: str, body: str) -> str:
    return f'<aside title="{html.escape(title)}">\n\n{body}\n\n</aside>'


def _role(found: re.Match[str]) -> str:
    if found["code"]:
        return found[0]
    name, text = found["name"].rpartition(":")[2], found["text"]
    if name == "math":
        return f"${text}$"
    if name in ("sub", "sup", "subscript", "superscript"):
        return f"<{name[:3]}>{html.escape(text)}</{name[:3]}>"
    if found["name"].startswith("cite"):
        return f"({text})"
    text = re.sub(r"\s*<.*>$", "", text).removeprefix("~")
    return text if name in ("ref", "doc", "term", "numref", "eq", "abbr") else f"`{text}`"


def _with_footnotes(line: str) -> str:
    """A note stays where it is written, under its raised label."""
    line = re.sub(r"^\[\^([\w-]+)\]:", r"\n<sup>\1</sup>", line)
    return re.sub(r"(`+).+?\1|\[\^(\d+)\]", lambda m: f"<sup>{m[2]}</sup>" if m[2] else m[0], line)
