"""Parse `::: laptop` blocks: code for students to run on their own machine, and its output."""

import re
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_DATA_FILE = re.compile(
    r"""(?<=["'])[^"':{}\n]+\.(?:csv|tsv|txt|json|npy|npz|png|jpe?g)(?=["'])""", re.IGNORECASE
)


def laptop_plugin(markdown: MarkdownIt, value: re.Pattern[str]) -> None:
    """The output may hold values, and each data file that the code names becomes a download."""

    def rewrite(state: StateCore) -> None:
        tokens: list[Token] = []
        within: list[str] = []
        for token in state.tokens:
            if token.type == "container_block_open":
                within.append(token.info.split()[0])
            elif token.type == "container_block_close":
                within.pop()
            language = token.info.strip() if within[-1:] == ["laptop"] else ""
            if language == "python":
                tokens += _code(token)
            elif language == "text":
                tokens += _printed(token, value)
            else:
                tokens.append(token)
        state.tokens[:] = tokens

    markdown.core.ruler.push("laptop", rewrite)


def _code(fence: Token) -> list[Token]:
    """A download is saved beside the student's code, so the page shows only the file's name."""
    fence.meta["written"] = fence.content
    paths = dict.fromkeys(_DATA_FILE.findall(fence.content))
    fence.content = _DATA_FILE.sub(lambda path: PurePosixPath(path[0]).name, fence.content)
    links = []
    for path in paths:
        name = PurePosixPath(path).name
        links += [
            Token("link_open", "a", 1, {"href": path, "download": name}, fence.map),
            Token("text", "", 0, content=name),
            Token("link_close", "a", -1),
        ]
    opening = Token("downloads_open", "p", 1, {"class": "downloads"}, fence.map)
    return [opening, *links, Token("downloads_close", "p", -1), fence] if links else [fence]


def _printed(fence: Token, value: re.Pattern[str]) -> list[Token]:
    pieces = value.split(fence.content.rstrip("\n"))
    attributes: dict[str, str | int | float] = {"class": "code printed", "tabindex": "0"}
    return [
        Token("printed_open", "pre", 1, attributes, fence.map),
        *(
            Token("value" if place % 2 else "text", "", 0, content=piece)
            for place, piece in enumerate(pieces)
        ),
        Token("printed_close", "pre", -1),
    ]
