"""A lesson's Markdown as HTML, with its values, maths and blocks filled in."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup, escape

from ...core.colors import PALETTE
from ..faults import Faults
from ..places import digest
from ..reading.blocks import Block, Document
from ..reading.course import slugify
from ..reading.files import is_hidden, suggestion
from ..reading.markdown import VALUE_IN_MATHS, dialect, expression, line_of
from ..reading.sources import composed
from ..runtime.host import Host
from .templates import highlight

MAX_FILE_BYTES = 25_000_000
_MARKDOWN = dialect()
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class Prose:
    """It also gathers what the page refers to: headings, links and the author's own files."""

    def __init__(self, root: Path, host: Host, values: dict[str, str], faults: Faults) -> None:
        self.root = root
        self.host = host
        self.values = values
        self.faults = faults
        self.render_block: Callable[[Block], str] = lambda block: ""
        self.blocks: dict[SyntaxTreeNode, Block] = {}
        self.headings: list[dict[str, Any]] = []
        self.links: list[tuple[str, int, str]] = []
        self.files: dict[str, Path] = {}
        self.place = root, 1

    def document(self, document: Document) -> Markup:
        self.blocks |= document.blocks
        self.place = document.file, 1
        return self.nodes(document.tree.children)

    def nodes(self, nodes: Iterable[SyntaxTreeNode]) -> Markup:
        return Markup("".join(map(self._node, nodes)))

    def inline(self, text: str) -> Markup:
        """A title, label or hint. Its faults are reported where the block stands."""
        [tokens] = _MARKDOWN.parseInline(text)
        tree = SyntaxTreeNode(tokens.children or [])
        return self.nodes(tree.children)

    def typeset(self, tex: str, *, display: bool) -> str:
        [result] = self.host.typeset([(tex, display)])
        if "error" in result:
            self._fault(f"KaTeX cannot read ${tex.strip()}$: {result['error']}. Correct the TeX.")
        return result.get("html", "")

    def _fault(self, message: str) -> None:
        self.faults.add(*self.place, message)

    def _node(self, node: SyntaxTreeNode) -> str:
        if (line := line_of(node)) > 1:
            self.place = self.place[0], line
        if node in self.blocks:
            return self.render_block(self.blocks[node])
        if node.type in ("inline", "container_block"):
            return self.nodes(node.children)
        if node.type == "value":
            return escape(self.values.get(expression(node.content), node.content))
        if node.type.startswith("math"):
            return self._maths(node)
        if node.type in ("fence", "code_block"):
            return _code(node)
        if node.type == "image":
            source = self._publish(str(node.attrs["src"]))
            return Markup('<img src="{}" alt="{}">').format(source, node.content)
        if node.token:
            return _plain([node.token])
        return self._element(node)

    def _element(self, node: SyntaxTreeNode) -> str:
        assert node.nester_tokens
        opening, closing = node.nester_tokens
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
        name = anchor = slugify(heading.children[0].content) or "section"
        taken = [each["id"] for each in self.headings]
        while anchor in taken:
            anchor = f"{name}-{len(taken)}"
            taken.append("")
        self.headings.append({"id": anchor, "html": str(content), "tag": heading.tag})
        return anchor

    def _maths(self, node: SyntaxTreeNode) -> str:
        def number(match: re.Match[str]) -> str:
            text = self.values.get(expression(match[1]), "0")
            return re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda up: f"^{{{up[0].translate(_RAISED)}}}", text)

        display = node.type != "math_inline"
        html = self.typeset(VALUE_IN_MATHS.sub(number, node.content), display=display)
        # A long formula scrolls by itself, and a keyboard must be able to scroll it.
        return f'<span class="maths" tabindex="0">{html}</span>' if display else html

    def _link(self, address: str) -> str:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            return address
        if Path(parts.path).suffix:
            return self._publish(address)
        self.links.append((str(self.place[0]), self.place[1], address))
        return address

    def _publish(self, address: str) -> str:
        """Copy one of the author's files into the site, under a name that follows its content."""
        written = self.place[0].parent / unquote(address)
        beside = {composed(path.name): path for path in written.parent.glob("*")}
        file = beside.get(composed(written.name), written).resolve()
        if urlsplit(address).netloc:
            self._fault("A page loads nothing from other sites. Put the image beside the lesson.")
        elif not file.is_file() or not file.is_relative_to(self.root) or file.name[0] == ".":
            others = [name for name, path in beside.items() if not is_hidden(path)]
            self._fault(
                f"The course has no file {unquote(address)!r}. {suggestion(written.name, others)}"
            )
        elif file.stat().st_size > MAX_FILE_BYTES:
            self._fault(f"{file.name} is over {MAX_FILE_BYTES // 10**6} MB. Make it smaller.")
        else:
            name = f"assets/{slugify(file.stem)}-{digest(file.read_bytes())}{file.suffix.lower()}"
            self.files[name] = file
            return f"../../{name}"
        return ""


def _plain(tokens: Sequence[Token]) -> str:
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _code(node: SyntaxTreeNode) -> str:
    code = highlight(node.content, "python" if node.info.strip() == "python" else "text")
    return f'<pre class="code" tabindex="0" translate="no"><code>{code}</code></pre>'
