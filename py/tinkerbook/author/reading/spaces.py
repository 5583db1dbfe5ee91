"""Handle no-break and other unusual spaces, as left by pasting or by Option-Space on a Mac.

Where a space is part of the syntax, they are read as ordinary ones. In prose they are kept.
"""

import re

_WIDE = "\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_UNSEEN = "\u200b\u2060\ufeff"
_PLAIN = str.maketrans(_WIDE, " " * len(_WIDE), _UNSEEN)
_GAP = f"[ \t{_WIDE}{_UNSEEN}]"

_MARKERS = rf"(?:{_GAP}*(?:>|(?:[-*+]|#{{1,6}}|\[[ xX{_WIDE}]\])(?={_GAP})))*"
_MARKDOWN_SYNTAX = re.compile(
    rf"^{_GAP}*(?::::|```|~~~).*"  # A block's opening or closing line.
    rf"|^(?:[-:|+$]|{_GAP})+$"  # A blank line, a table's rule, +++ or $$.
    rf"|^{_MARKERS}{_GAP}*"
    r"|\{\{[^{}\n]*\}\}",
    re.MULTILINE,
)
_NUMBERED = re.compile(rf"^ *(\d{{1,9}})[.)]{_GAP}+", re.MULTILINE)
_TOML_TEXT_OR_GAP = re.compile(
    rf'''"""(?s:\\.|[^\\])*?"""|\'\'\'(?s:.*?)\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|({_GAP}+)'''
)


def with_plain_markdown_spaces(text: str) -> str:
    def syntax(found: re.Match[str]) -> str:
        plain = found[0].translate(_PLAIN)
        # A paragraph that is indented for its looks must not turn into code.
        opens_paragraph = text.endswith("\n\n", 0, found.start()) and not plain.strip()
        has_words = text[found.end() : found.end() + 1] not in ("", "\n")
        return found[0] if opens_paragraph and has_words and len(plain) >= 4 else plain

    def item(found: re.Match[str]) -> str:
        """Only consecutive numbers make a list. In a date such as "3. Mai", the space is kept."""
        is_list = numbers & {int(found[1]) - 1, int(found[1]) + 1}
        return found[0].translate(_PLAIN) if is_list else found[0]

    tidied = _MARKDOWN_SYNTAX.sub(syntax, text)
    numbers = set(map(int, _NUMBERED.findall(tidied)))
    return _NUMBERED.sub(item, tidied)


def with_plain_toml_spaces(toml: str) -> str:
    return _TOML_TEXT_OR_GAP.sub(
        lambda found: found[1].translate(_PLAIN) if found[1] else found[0], toml
    )
