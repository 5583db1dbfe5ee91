"""Convert a notebook's Markdown, with the HTML in it, to a lesson's prose."""

import base64
import binascii
import html
import mimetypes
import re
from collections.abc import Mapping
from copy import copy
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag
from markdown_it import MarkdownIt
from markdownify import MarkdownConverter
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from .....core.addresses import slugify
from ....checks.lint import BARE_SITE, slip_in
from ....faults import Faults
from ....reading.attachments import IMAGE_SUFFIXES
from ....reading.blocks import LANGUAGES, Document
from ....reading.files import composed
from .belongings import Belongings
from .blocks import outermost_blocks, put_at_top_level, wrapped
from .cells import Cell
from .maths import PLACEHOLDER, Maths
from .myst import Myst, is_myst
from .outputs import fenced
from .tables import with_tables_mended
from .title import HEADINGS, title_among, words_of

_JUPYTER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(gfm_autolink_plugin)
_LEFT_OUT = ["script", "style", "iframe", "video", "audio", "object", "embed", "svg", "form"]
_CARRIED = {
    *HEADINGS,
    *("p", "a", "img", "em", "i", "strong", "b", "code", "tt", "pre", "br", "hr", "blockquote"),
    *("ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td", "kbd"),
    *("details", "summary", "aside", "sup", "sub", "s", "del", "strike"),
}
_UNSEEN = re.compile(
    r"display:\s*none|visibility:\s*hidden|(?<!-)color:\s*transparent|opacity:\s*0\s*(;|$)"
)
_WHITE = re.compile(r"(?<!-)color:\s*(white|#fff|#ffffff)\b", re.IGNORECASE)
_PAINTED = re.compile("background|bgcolor|'class'")
_ATTACHED = re.compile(r"(?<=\])\((attachment:[^<>\n]+?\.[a-zA-Z]{3,4})\)")
_WIDEST_CELL = 1000
_BLOCK = re.compile("\ue002(\\d+)\ue003")

Attachments = Mapping[str, Mapping[str, str]]


class _Writer(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = re.sub(r"[\\`*$\[\]]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)", r"\\\g<0>", text)
        text = re.sub(r"(?m)^([#>+-])(?=\s)", r"\\\1", text)
        text = re.sub(r"(?m)^(\d+)([.)])(?=\s)", r"\1\\\2", text)
        # A line in escaped brackets would be taken for LaTeX's displayed maths.
        text = re.sub(r"(?m)^\\\[(?=.*\\\]$)", "&#91;", text)
        return re.sub(r"\{\{+|\}\}+", r"`\g<0>`", text)

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A bar would end the cell, even in code."""
        line = text.strip().replace("\n", " ").replace("|", r"\|")
        return f" {line}" + " |" * max(1, min(_span(el, "colspan"), _WIDEST_CELL))

    convert_th = convert_td

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        named = re.search(r'class="language-(\w+)', str(el))
        language = named[1].lower() if named else "text"
        return f"\n\n{fenced(language if language in LANGUAGES else 'text', el.get_text())}\n\n"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        alt = self.escape(" ".join(str(el["alt"]).split()), parent_tags)
        return f"![{alt}]({el['src']})"


class Prose:
    def __init__(
        self,
        cells: list[Cell],
        maths: Maths,
        belongings: Belongings,
        words: Mapping[str, str],
        title: str,
        metadata: Mapping[str, Any],
    ) -> None:
        self._maths, self._belongings, self._words = maths, belongings, words
        self._myst = Myst(words, belongings.remark, has_comments=is_myst(cells, metadata))
        self._pages: dict[int, BeautifulSoup] = {}
        """Each cell's parsed HTML, by the `id()` of the cell."""
        for cell in cells:
            belongings.cell = cell.number
            self._pages[id(cell)] = self._parsed(cell.source)
        found = title_among([self._pages[id(cell)] for cell in cells if not cell.fold])
        if found and title in ("", words_of(found)):
            title = maths.as_written(words_of(found.extract()))
        self.title = title
        sections = [each for page in self._pages.values() for each in page.find_all(HEADINGS)]
        # Sections start at ##, wherever the notebook started them.
        self._shift = 2 - min((int(each.name[1]) for each in sections), default=2)
        self._anchors = {slugify(words_of(each)) for each in sections} - {""}

    def of_cell(self, cell: Cell) -> str:
        return self._converted(self._pages[id(cell)], cell.attachments)

    def of_markdown(self, markdown: str) -> str:
        return self._converted(self._parsed(markdown), {})

    def as_title(self, text: str) -> str:
        """The words of a fold or a callout, on one line."""
        return " ".join(self.of_markdown(f"<p>{html.escape(text)}</p>").split())

    def _parsed(self, markdown: str) -> BeautifulSoup:
        # Jupyter writes the spaces in a pasted picture's name as they are.
        markdown = _ATTACHED.sub(lambda name: f"(<{name[1]}>)", self._myst.as_plain(markdown))
        markdown = self._maths.set_aside(markdown)
        # Older notebooks leave out the space after a heading's # signs.
        markdown = re.sub(r"\A(#+)(?=\w)", r"\1 ", re.sub("[\ue002\ue003]", "", markdown))
        # Markdown under a line that holds only a picture would be read as part of its HTML.
        markdown = re.sub(r"(?m)^(<img\b[^>]*>) *\n(?=[^\s<])", r"\1\n\n", markdown)
        markdown = with_tables_mended(markdown, _JUPYTER)
        page = BeautifulSoup(_JUPYTER.render(markdown), "html.parser")
        for comment in page.find_all(string=lambda text: isinstance(text, Comment)):
            comment.extract()
        for element in page.find_all(_LEFT_OUT):
            self._belongings.remark(f"The HTML <{element.extract().name}> is left out.")
        for element in page.find_all(_is_unseen):
            self._belongings.remark(f"A hidden <{element.extract().name}> is left out.")
        for element in page.find_all(_is_white_on_white):
            element.name = "details"  # White text hides an answer, so it becomes a fold.
        # HTML lets an item's end go unwritten, and the parser then puts each inside the last.
        for item in page.find_all(["li", "td", "th"]):
            if item.parent and item.parent.name in ("li", "td", "th"):
                item.parent.insert_after(item.extract())
        for table in page.find_all("table"):
            _fill_under_tall_cells(table)
        return page

    def _converted(self, page: BeautifulSoup, attachments: Attachments) -> str:
        """Convert each fold or callout separately, so that no fault nearby can expose its text."""
        blocks: list[str] = []
        for block, kind, title in outermost_blocks(page):
            put_at_top_level(page, block, page.new_tag("p", string=f"\ue002{len(blocks)}\ue003"))
            inside = BeautifulSoup("", "html.parser")
            inside.extend(list(block.contents))
            if kind == "fold" and not title:
                title = self._words["page.more"]
            words = self.as_title(self._maths.as_written(title))
            blocks.append(wrapped(kind, words, self._converted(inside, attachments)))
        text = self._plain(page, attachments)
        return _BLOCK.sub(lambda place: blocks[int(place[1])], text).strip()

    def _plain(self, page: BeautifulSoup, attachments: Attachments) -> str:
        self._simplify(page)
        for image in page.find_all("img"):
            self._image(image, attachments)
        for link in page.find_all("a"):
            self._link(link)
        formulas = self._place_formulas(page)
        options: dict[str, Any] = {"heading_style": "atx", "bullets": "-", "autolinks": False}
        text = _Writer(**options, table_infer_header=True).convert_soup(page).strip()
        # A $ that touches a digit or another $ is not read as maths.
        text = re.sub("(?<=\\d)(?=\ue000)|(?<=\ue001)(?=[\\d\ue000])", "&NoBreak;", text)
        return self._without_faults(PLACEHOLDER.sub(lambda place: formulas[int(place[1])], text))

    def _simplify(self, page: BeautifulSoup) -> None:
        for element in page.find_all():
            if element.name not in _CARRIED:
                self._belongings.remark(f"Of the HTML <{element.name}>, only the text is kept.")
        for element in reversed(page.find_all(["sup", "sub", "s", "del", "strike"])):
            if element.find("a") or element.find_parent(["code", "pre", "tt"]):
                element.insert_before("^" * (element.name == "sup"))
                element.unwrap()
            else:
                element.replace_with(self._maths.styled(element.name, element.get_text()))
        for box in page.find_all(string=re.compile(r"^\[[ xX]\] ")):
            box.replace_with(("☐" if str(box)[1] == " " else "☑") + str(box)[3:])
        for heading in page.find_all(HEADINGS):
            heading.name = f"h{min(max(int(heading.name[1]) + self._shift, 2), 6)}"

    def _image(self, image: Tag, attachments: Attachments) -> None:
        source = self._maths.as_written(unquote(str(image.get("src", ""))))
        alt = self._maths.as_written(str(image.get("alt", ""))).strip()
        name = self._image_file(source, attachments)
        if name:
            if not alt or alt.lower().endswith(IMAGE_SUFFIXES):
                self._belongings.remark(f"{name} has no description. Write one for screen readers.")
            image.attrs = {"src": f"<{name}>" if re.search("[ ()]", name) else name}
            image["alt"] = alt or Path(name).stem
        elif source.startswith(("http:", "https:")) and not image.find_parent("a"):
            self._belongings.remark(f"The image at {source} is now a link. Save it in the lesson.")
            image.name, image.attrs, image.string = "a", {"href": image["src"]}, alt or source
        else:
            self._belongings.remark(f"The image {source[:80]} is left out. Save it in the lesson.")
            image.replace_with(alt)

    def _image_file(self, source: str, attachments: Attachments) -> str | None:
        label = source.removeprefix("attachment:")
        by_name = {composed(unquote(name)): forms for name, forms in attachments.items()}
        forms = by_name.get(composed(label), {})
        if inline := re.fullmatch(r"data:([\w/+]+);base64,(.*)", source, re.DOTALL):
            label, forms = "image", {inline[1]: inline[2]}
        for kind, encoded in forms.items():
            if (suffix := mimetypes.guess_extension(kind)) in IMAGE_SUFFIXES:
                try:
                    content = encoded.encode() if "<" in encoded else base64.b64decode(encoded)
                except binascii.Error:
                    return None
                name = f"{slugify(Path(label).stem)[:60] or 'image'}{suffix}"
                return self._belongings.add(name, content)
        path = source.partition("?")[0]
        return self._belongings.copy(path) if path.lower().endswith(IMAGE_SUFFIXES) else None

    def _link(self, link: Tag) -> None:
        address = self._maths.as_written(str(link.get("href", ""))).strip()
        path, _, anchor = unquote(address).partition("#")
        if BARE_SITE.match(address):
            target: str | None = f"https://{address}"
        elif re.match("https?://|mailto:", address):
            target = address
        elif not path:
            target = f"#{slugify(anchor)}" if slugify(anchor) in self._anchors else None
        else:
            target = self._belongings.copy(urlsplit(f"./{path}").path)
        if target:
            link.attrs = {"href": f"<{target}>" if re.search("[ ()]", target) else target}
            return
        if address:
            self._belongings.remark(f"The link to {address[:80]} is now plain text.")
        link.unwrap()

    def _place_formulas(self, page: BeautifulSoup) -> dict[int, str]:
        """Returns each by its number. One that is displayed gets a paragraph of its own."""
        formulas = {}
        for text in page.find_all(string=PLACEHOLDER):
            if text.find_parent(["code", "pre", "tt"]):
                text.replace_with(self._maths.as_written(str(text)))
                continue
            in_a_line = bool(text.find_parent(["td", "th", "a", "em", "strong", *HEADINGS]))
            pieces: list[Tag | str] = []
            for place, piece in enumerate(PLACEHOLDER.split(str(text))):
                if place % 2 == 0:
                    # Markdownify drops a space that follows an empty string.
                    pieces += [piece] if piece else []
                    continue
                formulas[int(piece)] = self._maths.converted(int(piece), in_a_line=in_a_line)
                is_apart = self._maths.is_display(int(piece)) and not in_a_line
                holder = page.new_tag("p" if is_apart else "span")
                holder.string = f"\ue000{piece}\ue001"
                pieces.append(holder)
            text.replace_with(*pieces)
        return formulas

    def _without_faults(self, markdown: str) -> str:
        """A paragraph that the build would refuse, or take for a block, is shown as plain text."""
        document = Document(Path("lesson.md"), markdown, slip_in, faults := Faults())
        wrong = {each.line for each in faults} | set(document.values.values())
        wrong |= {block.line for block in document.blocks.values()}
        lines = markdown.split("\n")
        for node in reversed(document.tree.children):
            start, end = node.map or (0, 0)
            end += node.type == "container_block"  # Its closing line is not counted.
            if wrong & set(range(start + 1, end + 1)):
                self._belongings.remark("Some Markdown means something else here, so it is code.")
                lines[start:end] = ["", fenced("text", "\n".join(lines[start:end])), ""]
        return re.sub(r"\n{3,}(?=\S)", "\n\n", "\n".join(lines)).strip()


def _is_unseen(tag: Tag) -> bool:
    return tag.has_attr("hidden") or bool(_UNSEEN.search(str(tag.get("style", ""))))


def _is_white_on_white(tag: Tag) -> bool:
    colour = f"{tag.get('style', '')}; color: {tag.get('color', '')}"
    is_painted = any(_PAINTED.search(str(each.attrs)) for each in [tag, *tag.parents])
    return (
        tag.name in ("span", "font", "p", "div") and bool(_WHITE.search(colour)) and not is_painted
    )


def _fill_under_tall_cells(table: Tag) -> None:
    """Markdown has no `rowspan`, so the rows below repeat the cell and keep their columns."""
    rows = table.find_all("tr")
    for row, below in pairwise(rows):
        column = 0
        for cell in row.find_all(["td", "th"], recursive=False):
            if (height := _span(cell, "rowspan")) > 1:
                again = copy(cell)
                again["rowspan"] = str(height - 1)
                others = below.find_all(["td", "th"], recursive=False)
                starts = accumulate((_span(each, "colspan") for each in others), initial=0)
                later = [each for each, at in zip(others, starts, strict=False) if at >= column]
                below.insert(below.index(later[0]) if later else len(below), again)
            column += _span(cell, "colspan")


def _span(cell: Tag, name: str) -> int:
    return int(text) if (text := str(cell.get(name, ""))).isdecimal() else 1
