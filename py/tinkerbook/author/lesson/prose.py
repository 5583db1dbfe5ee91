"""A lesson's Markdown as HTML, with its values, maths and blocks filled in."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup, escape

from ...core.addresses import slugify
from ...core.view.colors import PALETTE
from ..cache.folders import SHELL
from ..checks.lint import BARE_SITE, STRAY_DOLLAR
from ..faults import Faults
from ..reading.attachments import address_of, find_file, find_image
from ..reading.blocks import Block, Document
from ..reading.files import suggestion
from ..reading.markdown import VALUE_IN_MATHS, dialect, expression, line_of
from .earlier_answers import Recall
from .templates import highlight

_MARKDOWN = dialect()
_TARGETS = re.compile(r"(?<=\])(\(.*?\)|\{\..*?\})")
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class Prose:
    """Renders Markdown, and collects the page's headings, links and attached files on the way."""

    def __init__(self, root: Path, host: Recall, values: dict[str, str], faults: Faults) -> None:
        self.root = root
        self.host = host
        self.values = values
        self.faults = faults
        self.render_block: Callable[[Block], str] = lambda block: ""
        self.blocks: dict[SyntaxTreeNode, Block] = {}
        self.broken: list[SyntaxTreeNode] = []
        self.headings: list[dict[str, Any]] = []
        self.links: list[tuple[str, int, str]] = []
        self.files: dict[str, Path] = {}
        self.place = root, 1

    def document(self, document: Document) -> Markup:
        self.blocks |= document.blocks
        self.broken += document.broken
        self.place = document.file, 1
        return self.nodes(document.tree.children)

    @contextmanager
    def also_knowing(self, values: dict[str, str]) -> Iterator[None]:
        usual, self.values = self.values, self.values | values
        yield
        self.values = usual

    def nodes(self, nodes: Iterable[SyntaxTreeNode]) -> Markup:
        return Markup("".join(map(self._node, nodes)))

    def inline(self, text: str) -> Markup:
        """A title, label or hint. Its faults are reported where the block stands."""
        [tokens] = _MARKDOWN.parseInline(text)
        tree = SyntaxTreeNode(tokens.children or [])
        # A label such as "Price ($)" means what it says.
        strays = [node.content for node in tree.walk() if node.type == "stray_dollar"]
        if any(re.match(r"\$[A-Za-z\\]", stray) for stray in strays):
            self._fault(f"In {text!r}: {STRAY_DOLLAR}")
        return self.nodes(tree.children)

    def typeset(self, tex: str, *, display: bool) -> str:
        result = self.host.typeset(tex, display)
        if "error" in result:
            self._fault(f"KaTeX cannot read ${tex.strip()}$: {result['error']}. Correct the TeX.")
        return str(result.get("html", ""))

    def _fault(self, message: str) -> None:
        self.faults.add(*self.place, message)

    def _node(self, node: SyntaxTreeNode) -> str:
        if (line := line_of(node)) > 1:
            self.place = self.place[0], line
        if node in self.blocks:
            return self.render_block(self.blocks[node])
        if node in self.broken:
            return ""
        if node.type == "inline":
            return self.nodes(node.children)
        if node.type == "stray_dollar":
            return "$"
        if node.type == "value":
            return escape(self._value(node.content))
        if node.type.startswith("math"):
            return self._maths(node)
        if node.type in ("fence", "code_block"):
            return _code(node)
        if node.type == "image":
            source = self._publish(find_image, unquote(str(node.attrs["src"])))
            alt = self.nodes(node.children).striptags()
            return Markup('<img src="{}" alt="{}">').format(source, alt)
        if node.token:
            return _plain([node.token])
        return self._element(node)

    def _element(self, node: SyntaxTreeNode) -> str:
        assert node.nester_tokens
        opening, closing = node.nester_tokens
        # A question is rendered once for each draw, so its tokens must stay as they were written.
        opening = opening.copy(attrs=dict(opening.attrs))
        content = self.nodes(node.children)
        if node.type == "link":
            opening.attrs["href"] = self._link(str(opening.attrs["href"]))
        elif node.type == "span" and (color := str(opening.attrs.get("class"))) not in PALETTE:
            self._fault(f"There is no colour called {color!r}. {suggestion(color, PALETTE)}")
        elif node.type == "heading":
            opening.attrs["id"] = self._anchor(node, content)
        html = f"{_plain([opening])}{content}{_plain([closing])}"
        return f'<div class="table" tabindex="0">{html}</div>' if node.type == "table" else html

    def _anchor(self, heading: SyntaxTreeNode, content: str) -> str:
        if heading.tag == "h1":
            self._fault("The title is the page's only # heading. Start sections with ##.")
        name = anchor = slugify(_TARGETS.sub("", heading.children[0].content)) or "section"
        taken, count = {each["id"] for each in self.headings} | _ids_in_templates(), 1
        while anchor in taken:
            count += 1
            anchor = f"{name}-{count}"
        self.headings.append({"id": anchor, "html": str(content), "tag": heading.tag})
        return anchor

    def _value(self, written: str) -> str:
        source = expression(written)
        if source not in self.values:
            self._fault(
                f"{{{{ {source} }}}} is computed only in the body of a Markdown file. Write it "
                "out here, or use an f-string in Python."
            )
        return self.values.get(source, "0")

    def _maths(self, node: SyntaxTreeNode) -> str:
        def number(match: re.Match[str]) -> str:
            text = self._value(match[1])
            tex = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda up: f"^{{{up[0].translate(_RAISED)}}}", text)
            # In x^{{ n }} and \frac{{ a }}{{ b }}, TeX would otherwise take just the first digit.
            is_argument = re.search(r"([\^_]\s*|[}A-Za-z])$", match.string[: match.start()])
            return f"{{{tex}}}" if is_argument else tex

        display = node.type != "math_inline"
        html = self.typeset(VALUE_IN_MATHS.sub(number, node.content), display=display)
        # A long formula scrolls by itself, and a keyboard must be able to scroll it.
        return f'<span class="maths" tabindex="0">{html}</span>' if display else html

    def _link(self, address: str) -> str:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc or BARE_SITE.match(address):
            return address
        if parts.path.endswith(".md"):
            self._fault(
                "This link leads to a source file. Link to a lesson's page instead, as "
                "../lesson-slug/ or ../../chapter/lesson-slug/."
            )
            return ""
        if Path(parts.path).suffix and not parts.path.endswith("/"):
            fragment = parts.fragment and f"#{parts.fragment}"
            return self._publish(find_file, unquote(parts.path)) + fragment
        self.links.append((str(self.place[0]), self.place[1], address))
        return address

    def _publish(self, find: Callable[[str, Path, Path, int], Path], written: str) -> str:
        with self.faults.collected():
            file = find(written, self.root, *self.place)
            address = address_of(file)
            self.files[address] = file
            return f"../../{address}"
        return ""


@cache
def _ids_in_templates() -> set[str]:
    """The ids that the page's templates use, which a heading's id must not repeat."""
    templates = [file.read_text(encoding="utf-8") for file in SHELL.glob("templates/*")]
    return set(re.findall(r' id="([\w-]+)"', "".join(templates)))


def _plain(tokens: Sequence[Token]) -> str:
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _code(node: SyntaxTreeNode) -> str:
    code = highlight(node.content, "python" if node.info.strip() == "python" else "text")
    return f'<pre class="code" tabindex="0" translate="no"><code>{code}</code></pre>'
