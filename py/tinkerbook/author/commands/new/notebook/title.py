"""Find a notebook's title among its opening headings and paragraphs."""

import re
from collections.abc import Sequence

from bs4 import BeautifulSoup, Tag

HEADINGS = [f"h{level}" for level in range(1, 7)]
_SECTION = re.compile(
    r"\W*(\d\W+)?(set[ -]?up|imports?|(table of )?contents|preliminaries|installation)\W*",
    re.IGNORECASE,
)
_LONGEST = 120


def title_among(pages: Sequence[BeautifulSoup]) -> Tag | None:
    blocks = [tag for page in pages for tag in page.find_all(["p", *HEADINGS]) if words_of(tag)]
    headings = [tag for tag in blocks if tag.name != "p"]
    if blocks and _is_a_bold_title(blocks[0]):
        return blocks[0]
    if not headings or _SECTION.fullmatch(words_of(first := headings[0])):
        return None
    is_highest = first is blocks[0] and all(each.name > first.name for each in headings[1:])
    return first if first.name == "h1" or (is_highest and headings[1:]) else None


def words_of(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def _is_a_bold_title(block: Tag) -> bool:
    """Whether a bold paragraph is a title, and not a warning or a label such as "Name:"."""
    words, bold = words_of(block), block.find(["strong", "b", "big", "font"])
    is_all_bold = block.name == "p" and bold is not None and words_of(bold) == words
    return is_all_bold and len(words) <= _LONGEST and not words.endswith((":", ".", "!"))
