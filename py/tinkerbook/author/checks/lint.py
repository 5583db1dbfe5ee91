"""Find mistyped Markdown, which the parser would silently show as plain text."""

import re
from collections.abc import Sequence

from markdown_it.tree import SyntaxTreeNode

from ..reading.markdown import VALUE_IN_MATHS

STRAY_DOLLAR = (
    r"This $ has no partner. Write maths as $x$, with no space just inside the signs, and a "
    r"dollar sign as \$."
)
BARE_SITE = re.compile(r"www\.[\w-]+\.", re.IGNORECASE)
_IN_TEXT = {
    r"^::+\s*$": "This ::: closes no block. Remove it, or name its block.",
    r"^::+\s*\w": "This opens no block. Start a line with three colons and the block's name.",
    r"\s:::$": "This ::: closes no block. Put it on a line of its own.",
    r"^##+[^\s#]": "This heading would show as text. Put a space after the # signs.",
    r"\{\{": "This {{ is never closed. End the value with }}.",
    r"\}\}": "This }} closes no value. Start the value with {{.",
    r"\]\{": "This colour is mistyped. Write [some words]{.blue}.",
    r"\]\(": "This link or image is mistyped. Write [words](address), and put <angle brackets> "
    "around an address with spaces.",
    r"^\[[ xX]\] ": "This option is outside a question's list. Keep the options together inside "
    "::: question, and indent each explanation by two spaces.",
    r"^\|[ :|]*-[ :|-]*$": "This table is not read as one. Give this line as many cells as the "
    "headings have, and write a | inside a cell as \\|.",
    r"<!--": "Every word here is published, even in a comment. Remove it.",
}
_VERBATIM = re.compile(r"(`+|\$+).+?\1", re.DOTALL)
_LATEX_MATHS = re.compile(r"\\\(.+\\\)|^\\\[.+\\\]$", re.DOTALL | re.MULTILINE)


def slip_in(node: SyntaxTreeNode, lines: Sequence[str]) -> str | None:
    if node.type == "stray_dollar":
        return STRAY_DOLLAR
    if node.type == "text":
        return next((say for slip, say in _IN_TEXT.items() if re.search(slip, node.content)), None)
    if node.type == "inline" and _LATEX_MATHS.search(_VERBATIM.sub("", node.content)):
        return r"Maths is not marked with \( or \[ here. Write $x$, or $$x$$ for a line of its own."
    if node.type == "link" and not node.attrs["href"]:
        return "This link has no address. Put one between its round brackets."
    if node.type == "link" and BARE_SITE.match(str(node.attrs["href"])):
        return "This link would look for a file in the course. Start its address with https://."
    if node.type == "image" and not node.content.strip():
        return "This image has no description for screen readers. Write ![what it shows](file)."
    if node.type == "span" and "class" not in node.attrs:
        return _IN_TEXT[r"\]\{"]
    if node.type == "tr" and node.map and _cells(lines[node.map[0]]) > len(node.children):
        return r"This row has more cells than the headings. Write a | inside a cell as \|."
    if node.type == "code_block" and node.content.lstrip().startswith((":::", "```", "$$")):
        return "This block is indented, so it would show as code. Start it at the margin."
    if node.type.startswith("math"):
        value = re.search(r"\{\{ ?(\w[^{}\\]*?) ?\}\}", VALUE_IN_MATHS.sub("", node.content))
        if value:
            return f"In maths, a value needs a space at each end. Write {{{{ {value[1]} }}}}."
    return None


def _cells(row: str) -> int:
    return len(re.split(r"(?<!\\)\|", row.strip("> \t").strip("|")))
