"""Repair tables that the classic notebook drew, but that stricter Markdown takes for text."""

import re

from markdown_it import MarkdownIt

_RULE = re.compile(r"(?P<indent> *)(?=.*\|)(?=.*-)[-:| \t]+")


def with_tables_mended(markdown: str, reader: MarkdownIt) -> str:
    """The rule under the headings may have empty cells, as in `||`, or too few or too many."""
    lines = markdown.split("\n")
    for token in reader.parse(markdown):
        if token.type == "paragraph_open" and token.map:
            for at in range(token.map[0] + 1, min(token.map[1], len(lines))):
                if (rule := _RULE.fullmatch(lines[at])) and "|" in lines[at - 1]:
                    columns = max(_width(line) for line in lines[at - 1 : token.map[1]])
                    headings = _cells(lines[at - 1])
                    headings += [""] * (columns - len(headings))
                    lines[at - 1] = f"{rule['indent']}|{'|'.join(headings)}|"
                    lines[at] = rule["indent"] + "|-" * columns + "|"
                    break
    return "\n".join(lines)


def _cells(row: str) -> list[str]:
    return re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", row.strip()))


def _width(row: str) -> int:
    return 0 if _RULE.fullmatch(row) else len(_cells(row))
