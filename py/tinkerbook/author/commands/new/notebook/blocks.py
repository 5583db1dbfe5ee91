"""Find the HTML in a notebook that should become a lesson's folds and callouts."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag

_ALERT = re.compile(r"\s*\[!(\w+)\]\s*")


def wrapped(kind: str, title: str, body: str) -> str:
    """The Markdown for a block. Its fence needs more colons than any fence inside it."""
    colons = ":" * max([3, *(len(run) + 1 for run in re.findall(r"(?m)^\s*(:{3,})", body))])
    return f"{colons} {kind} {title}".rstrip() + f"\n{body}\n{colons}" if body else ""


def outermost_blocks(page: BeautifulSoup) -> Iterator[tuple[Tag, str, str]]:
    """Yield each block, its kind and its title. The caller must remove each before the next."""
    while block := page.find(_is_block):
        label = block.find("summary") or block.find(class_="admonition-title")
        owner = label.find_parent(_is_block) if label else None
        title = label.extract().get_text() if label and owner is block else block.get("title", "")
        if block.name == "blockquote" and (text := block.find(string=_ALERT)):
            title = _ALERT.findall(str(text))[0].title()
            text.replace_with(_ALERT.sub("", str(text), count=1))
        is_fold = block.name == "details" or _has_class(block, "dropdown|toggle|spoiler|solution")
        yield block, "fold" if is_fold else "note", " ".join(str(title).split())


def put_at_top_level(page: BeautifulSoup, block: Tag, stand_in: Tag) -> None:
    """Replace a nested block with `stand_in`, placed after the top-level element that held it.

    If that element is a list, it is split after the block's item.
    """
    holders = [block, *block.parents][:-1]
    top = holders[-1]
    top.insert_after(stand_in)
    if top.name in ("ol", "ul") and (later := holders[-2].find_next_siblings("li")):
        before = len(top.find_all("li", recursive=False)) - len(later)
        first = str(top.get("start", ""))
        rest = page.new_tag(top.name, start=str((int(first) if first.isdigit() else 1) + before))
        rest.extend(later)
        stand_in.insert_after(rest)
    block.extract()


def _is_block(tag: Tag) -> bool:
    if tag.name == "blockquote":
        return bool(_ALERT.match(tag.get_text()))
    is_marked = tag.name == "div" and _has_class(tag, "alert|admonition|spoiler|solution|toggle")
    return tag.name in ("details", "aside") or is_marked


def _has_class(tag: Tag, pattern: str) -> bool:
    return any(re.fullmatch(pattern, name or "") for name in tag.get_attribute_list("class"))
