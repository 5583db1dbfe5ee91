"""Remove or fold the cells that Jupyter Book, Quarto, Colab and the like would hide."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from .belongings import Belongings
from .cells import Cell
from .outputs import as_markdown
from .syntax import imported, names_set, names_used, parsed_past_magics, past_magics, without

# Quarto and nbdev write their options as comments.
_OPTION = re.compile(r"^#\s?\|\s*([\w-]+):? *(.*?) *(?:\n|\Z)", re.MULTILINE)
_OPTION_TAGS = {
    ("include", "false"): "remove-cell",
    ("hide", ""): "remove-cell",
    ("echo", "false"): "remove-input",
    ("hide_input", ""): "remove-input",
    ("output", "false"): "remove-output",
    ("code-fold", "true"): "hide-input",
    ("eval", "false"): "skip-execution",
    ("error", "true"): "raises-exception",
}
_FOLDING_TAGS = {"hide-cell", "hide-input", "hide-code", "hide", "toggle"}
_REMOVING_TAGS = {"remove-cell", "remove", "hidden"}
_ANSWER = re.compile(
    r"(?<![a-z])(solutions?|answers?|soluci[oó]n|respuesta)(?![a-z])", re.IGNORECASE
)
_COLAB_TITLE = re.compile(r"\A\s*#\s*@title\b *([^{\n]*)")
_ANSWER_COMMENT = re.compile(r"\A\s*#+ *(solution|answer)\W*$", re.IGNORECASE | re.MULTILINE)
_HIDDEN_COMMENT = re.compile(r"\s*# HIDDEN *\n")
_GATE = re.compile(r"(?:`{3,}|:{3,})\{solution-(start|end)\}(?s:.*?)(?:`{3,}|:{3,})")
_DETAILS = re.compile(r"<(/?)details\b[^>]*>(?:\s*<summary\b[^>]*>(.*?)</summary>)?", re.I | re.S)
_SHOWS = re.compile(r"print\(|display\(|plot\(|show\(")
_GAP = re.compile(r"raise NotImplementedError|(?i:your code (goes )?here)|\b___+\b")


class Hiding:
    def __init__(
        self, belongings: Belongings, words: Mapping[str, str], notebook: Mapping[str, Any]
    ) -> None:
        self._belongings, self._words = belongings, words
        self._collapsed = (notebook.get("colab") or {}).get("collapsed_sections") or ()
        self.removed_prose: list[str] = []

    def as_shown(self, cells: list[Cell]) -> list[Cell]:
        cells = list(self._with_sections_folded(_split_at_gates(cells)))
        cells = list(self._with_details_folded(cells))
        cells = list(map(_with_options_as_tags, cells))
        shown: list[Cell] = []
        # Work upwards, since the names that later cells use decide which hidden code is kept.
        needed: set[str] = set()
        asked = [_names(cell)[0] if _awaits_an_answer(cell) else set() for cell in cells]
        answering = _showing_answers(cells)
        for place, cell in reversed(list(enumerate(cells))):
            self._belongings.cell = cell.number
            if place in answering and cell.outputs and "remove-input" in cell.tags:
                self._belongings.remark("Its output comes from a solution, so it is left out.")
                cell.metadata = {**cell.metadata, "tags": cell.tags | {"remove-output"}}
            parts = self._parts(cell, needed.difference(*asked[:place]))
            for part in parts:
                if part.kind == "code" and part.runs:
                    made, used = _names(part)
                    needed = (needed - made) | used
            shown[:0] = parts
        return _with_dependents_marked(shown)

    def _parts(self, cell: Cell, needed: set[str]) -> list[Cell]:
        if _is_removed(cell):
            if cell.kind != "code":
                self._belongings.remark("The notebook removes this cell, so it is left out.")
                self.removed_prose.append(cell.source)
                return []
            return [*self._setup(cell, needed), *self._saved_output(cell)]
        cell.runs = "skip-execution" not in cell.tags
        cell.may_fail = "raises-exception" in cell.tags
        cell.fold = cell.fold or self._fold_title(cell)
        if cell.fold and cell.kind == "code" and _ANSWER.search(cell.fold):
            # If it ran, the cells below would use it in place of the student's own answer.
            cell.runs &= bool(_names(cell)[0] & needed)
        return [cell]

    def _fold_title(self, cell: Cell) -> str:
        form = _COLAB_TITLE.match(cell.source) if cell.kind == "code" else None
        named = (form[1].strip() if form else "") or cell.setting("mystnb", "code_prompt_show")
        if _is_folded_answer(cell):
            return named if _ANSWER.search(named or "") else self._words["notebook.answer"]
        if _is_folded(cell):
            return named or self._words["notebook.code" if cell.kind == "code" else "page.more"]
        return ""

    def _setup(self, cell: Cell, needed: set[str]) -> list[Cell]:
        """Keep, in a fold, only those statements of a removed cell that later cells need."""
        tree = parsed_past_magics(cell.source) or ast.Module([], [])
        is_answer = _ANSWER.search(" ".join([cell.source, *cell.tags]))
        wanted, unneeded = set(needed), []
        for node in reversed(tree.body):
            is_wanted = names_set(node) & wanted or _acts_on(node, wanted) or _seeds(node)
            if is_wanted and needed and (imported(node) or not is_answer):
                wanted |= names_used(node)
            else:
                unneeded.append(node)
        if len(unneeded) == len(tree.body):
            self._belongings.remark("The notebook removes this code, so it is left out.")
            kept = ""
        else:
            self._belongings.remark(
                "The notebook removes this code. What later cells need of it is kept in a fold, "
                "which students can open."
            )
            kept = re.sub(r"(?m)^\s*#.*\n?", "", without(past_magics(cell.source), unneeded))
        title = self._words["notebook.setup"]
        may_fail = bool(is_answer and names_set(tree) & needed)
        return [replace(cell, source=kept, outputs=(), fold=title, may_fail=may_fail)]

    def _saved_output(self, cell: Cell) -> list[Cell]:
        if cell.tags & {*_REMOVING_TAGS, "remove-output"}:
            return []
        if not (markdown := as_markdown(cell.outputs)) and _SHOWS.search(cell.source):
            self._belongings.remark("Only its output was to be shown, and none is saved.")
        fold = self._words["page.more"] if "hide-output" in cell.tags else cell.fold
        return [Cell(cell.number, "markdown", markdown, fold=fold)]

    def _with_sections_folded(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        """The cells under a collapsed heading, if that offers an answer or a hint.

        Jupyter Book also marks the first and last cells of a long solution.
        """
        level, title = 0, ""
        for cell in cells:
            if (gate := _GATE.fullmatch(cell.source)) and cell.kind == "markdown":
                level, title = 0, self._words["notebook.answer"] if gate[1] == "start" else ""
                continue
            heading = re.match(r"\s*(#+) *(.*)", cell.source) if cell.kind == "markdown" else None
            if heading and len(heading[1]) <= level:
                level, title = 0, ""
            yield replace(cell, fold=title)
            is_collapsed = cell.metadata.get("id") in self._collapsed or any(
                map(cell.metadata.get, ("jp-MarkdownHeadingCollapsed", "heading_collapsed"))
            )
            offers = heading and (_ANSWER.search(heading[2]) or "hint" in heading[2].lower())
            if heading and offers and is_collapsed and not title:
                level, title = len(heading[1]), heading[2]

    def _with_details_folded(self, cells: list[Cell]) -> Iterator[Cell]:
        """A <details> that one cell opens and a later one closes holds the cells between them."""
        tags = [_unpaired_details(cell) for cell in cells]
        title = ""
        for place, (cell, tag) in enumerate(zip(cells, tags, strict=True)):
            following = next(filter(None, tags[place + 1 :]), None)
            if not tag or not (title if tag[1] else following and following[1]):
                yield replace(cell, fold=cell.fold or title)
                continue
            yield replace(cell, source=cell.source[: tag.start()], fold=cell.fold or title)
            summary = re.sub("<[^>]*>", "", tag[2] or "").strip()
            title = "" if tag[1] else summary or self._words["page.more"]
            yield replace(cell, source=cell.source[tag.end() :], fold=cell.fold or title)


def _unpaired_details(cell: Cell) -> re.Match[str] | None:
    opened: list[re.Match[str]] = []
    for tag in _DETAILS.finditer(cell.source if cell.kind == "markdown" else ""):
        if not tag[1]:
            opened.append(tag)
        elif opened:
            opened.pop()
        else:
            return tag
    return opened[0] if opened else None


def _split_at_gates(cells: list[Cell]) -> Iterator[Cell]:
    for cell in cells:
        gates = _GATE.finditer(cell.source) if cell.kind == "markdown" else ()
        cuts = [0, *(edge for gate in gates for edge in gate.span()), len(cell.source)]
        yield from (replace(cell, source=cell.source[start:end]) for start, end in pairwise(cuts))


def _with_options_as_tags(cell: Cell) -> Cell:
    if cell.setting("slideshow", "slide_type") == "notes":
        cell = replace(cell, metadata={**cell.metadata, "tags": cell.tags | {"hide-cell"}})
    if cell.kind != "code":
        return cell
    options = [(name, value.lower()) for name, value in _OPTION.findall(cell.source)]
    tags = {_OPTION_TAGS[each] for each in options if each in _OPTION_TAGS}
    if _HIDDEN_COMMENT.match(cell.source):
        tags.add("remove-input")
    metadata = {**cell.metadata, "tags": cell.tags | tags}
    return replace(cell, source=_OPTION.sub("", cell.source), metadata=metadata)


def _is_removed(cell: Cell) -> bool:
    return bool(cell.tags & {*_REMOVING_TAGS, "remove-input"})


def _is_folded(cell: Cell) -> bool:
    return bool(
        cell.tags & _FOLDING_TAGS
        or cell.setting("jupyter", "source_hidden")
        or cell.metadata.get("hide_input")
        or cell.metadata.get("cellView") == "form"
    )


def _is_folded_answer(cell: Cell) -> bool:
    """Whether the cell is a hidden answer.

    Jupyter's exercise extensions mark both a question and its answer. The question is `_first`.
    """
    marked = any(
        cell.metadata.get(key) and not cell.metadata.get(f"{key}_first")
        for key in ("solution", "solution2")
    )
    if marked or cell.kind != "code":
        return marked
    is_named = _is_folded(cell) and _ANSWER.search(cell.source.lstrip().partition("\n")[0])
    return bool(is_named or _ANSWER_COMMENT.match(cell.source)) and not _has_gap(cell)


def _awaits_an_answer(cell: Cell) -> bool:
    """Whether the cell is visible and has a gap for the student to fill."""
    is_hidden = _is_removed(cell) or _is_folded(cell) or _is_folded_answer(cell) or cell.fold
    return not is_hidden and _has_gap(cell)


def _names(cell: Cell) -> tuple[set[str], set[str]]:
    """The names that a cell sets, and the names that it uses."""
    if cell.kind != "code":
        return set(), set()
    if tree := parsed_past_magics(cell.source):
        return names_set(tree), names_used(tree)
    words = set(re.findall(r"[^\W\d]\w*", cell.source))
    return set(re.findall(r"(?m)^(?:def |class )?(\w+) *[=(:]", cell.source)), words


def _acts_on(node: ast.stmt, names: set[str]) -> bool:
    """Whether it may change one of them, as `model.fit(x)` does. Drawing and printing don't."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner)))):
            return owner in names and owner not in ("plt", "sns", "ax", "fig")
        case ast.For() | ast.While() | ast.With() | ast.If():
            return any(_acts_on(each, names) for each in node.body)
    return False


def _seeds(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and ".seed(" in ast.unparse(node)


def _has_gap(cell: Cell) -> bool:
    """Whether the student has something to fill in. An index, as in `a[..., 0]`, is no gap."""
    code = re.sub(r"(?s)(\"\"\"|''').*?\1", "", cell.source)
    code = re.sub(r"(?<=[\w)\]])\[[^][]*\]|'[^'\n]*'|\"[^\"\n]*\"|#.*", "", code)
    return cell.kind == "code" and bool(_GAP.search(cell.source) or "..." in code)


def _showing_answers(cells: list[Cell]) -> set[int]:
    """The places of the cells whose saved output was computed from what the student is to write."""
    places, answers = set(), set[str]()
    for place, cell in enumerate(cells):
        made, used = _names(replace(cell, source=cell.original))
        if used & answers:
            places.add(place)
        if place in places or _has_gap(cell):
            answers |= made
    return places


def _with_dependents_marked(cells: list[Cell]) -> list[Cell]:
    """A cell with a gap may fail until it is filled, and so may each that uses what it sets."""
    unfinished: set[str] = set()
    for cell in cells:
        made, used = _names(cell)
        cell.may_fail |= _has_gap(cell) or bool(used & unfinished)
        if cell.may_fail:
            unfinished |= made | _names(replace(cell, source=cell.original))[0]
        elif cell.runs:
            unfinished -= made
    return [cell for cell in cells if cell.source.strip()]
