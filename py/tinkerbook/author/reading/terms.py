"""Parse the mark-up that defines a glossary term: `[[words = name | other, forms: meaning]]`."""

import re
from collections.abc import Iterator
from copy import deepcopy

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .vocabulary import term_id

# A term must start with a letter and not be a link or colour, so [[1, 2]] and [[a]](b) aren't
# terms.
_MARK = re.compile(
    r"""\[\[ (?P<words> [^\W\d_] [^][=|:$`*{}]* )
        (?: = (?P<name> [^][=|:]+ ) )?
        (?: \| (?P<forms> [^][=|:]+ ) )?
        (?: : \s* (?P<meaning> (?> \{\{.+?\}\} | \$[^$]+\$ | `[^`]+` | (?!\[\[) . )+? ) )?
        \]\] (?![](]|\{\.) (?P<ending> [^\W\d_]* )""",
    re.VERBOSE | re.DOTALL,
)
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?][)”’\"']*(?=\s|$)")
_NOT_IN_A_MEANING = ("link", "image", "meaning")


def terms_plugin(markdown: MarkdownIt) -> None:
    """A term becomes a <dfn>, followed by a <template> that holds its meaning."""
    markdown.inline.ruler.before("link", "term", _term)
    markdown.core.ruler.before("smartquotes", "meanings", _add_meanings)


def without_term_marks(markdown: str) -> str:
    return _MARK.sub(lambda mark: f"**{_tidy(mark['words'])}{mark['ending']}**", markdown)


def _term(state: StateInline, silent: bool) -> bool:
    match = _MARK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        words = _tidy(match["words"])
        name = _tidy(match["name"] or words)
        others = (match["forms"] or "").split(",")
        forms = [re.sub(r" \(.*\)$", "", name), words, words + match["ending"], *map(_tidy, others)]
        opening = state.push("term_open", "dfn", 1)
        opening.attrs = {"id": term_id(name)}
        opening.meta = {
            "name": name,
            "forms": list(dict.fromkeys(filter(None, forms))),
            "meaning": match["meaning"],
        }
        state.push("text", "", 0).content = words + match["ending"]
        state.push("term_close", "dfn", -1)
    state.pos = match.end()
    return True


def _tidy(words: str) -> str:
    return " ".join(words.split())


def _add_meanings(state: StateCore) -> None:
    for place, block in enumerate(state.tokens):
        line = block.children or []
        meanings = {}
        for at, token in enumerate(line):
            if token.type != "term_open":
                continue
            if written := token.meta["meaning"]:
                meaning = state.md.parseInline(written.strip())[0].children or []
            else:
                meaning = _sentence(line, at, state.tokens[place + 2 : place + 3])
            named = {"data-name": token.meta["name"], "data-forms": "|".join(token.meta["forms"])}
            meanings[at + 3] = [
                Token("meaning_open", "template", 1, attrs=named),
                *_quoted(meaning),
                Token("meaning_close", "template", -1),
            ]
        for at in reversed(meanings):
            line[at:at] = meanings[at]


def _sentence(line: list[Token], at: int, following: list[Token]) -> list[Token]:
    """The sentence around `line[at]`, with the formula that it leads into, if any."""
    start, end = (0, 0), None
    for place, token in enumerate(line):
        if token.type == "text" and place != at + 1:
            stops = [stop.end() for stop in _SENTENCE_END.finditer(token.content)]
            if stops and place < at:
                start = place, stops[-1]
            elif stops:
                end = place, stops[0]
                break
    tokens = deepcopy(line[start[0] : end[0] + 1 if end else None])
    if end:
        tokens[-1].content = tokens[-1].content[: end[1]]
    tokens[0].content = tokens[0].content[start[1] :]
    if not end and following and following[0].type == "math_block":
        tokens.append(Token("math_inline_double", "math", 0, content=following[0].content))
    elif tokens[-1].type == "text":
        tokens[-1].content = re.sub(r"[:,;]$", ".", tokens[-1].content)
    return tokens


def _quoted(tokens: list[Token]) -> Iterator[Token]:
    """Tokens that can be quoted on any page: no links, no ids and no unclosed emphasis."""
    opened: list[int] = []
    halves = set()
    for place, token in enumerate(tokens):
        if token.nesting > 0:
            opened.append(place)
        elif token.nesting < 0 and opened:
            opened.pop()
        elif token.nesting < 0:
            halves.add(place)
    halves.update(opened)
    for place, token in enumerate(tokens):
        if place in halves or token.type.startswith(_NOT_IN_A_MEANING):
            continue
        is_term = token.tag == "dfn"
        yield (
            Token(token.type.replace("term", "strong"), "strong", token.nesting)
            if is_term
            else token
        )
