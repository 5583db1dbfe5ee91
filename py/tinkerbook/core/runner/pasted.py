"""Find and repair characters in pasted code that Python can't read, such as curly quotes."""

import ast
import re
import unicodedata
import warnings
from dataclasses import dataclass

from ..words import say
from .program import SOURCE_LIMIT

_PLAIN = {
    **dict.fromkeys("“”„″", '"'),
    **dict.fromkeys("‘’‚′´", "'"),
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("×·⋅∗", "*"),
    **{"÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "²": "**2", "³": "**3", "…": "..."},
}
_KINDS = {'"': "quote", "'": "quote", "-": "minus", "*": "times", " ": "space", "": "invisible"}

# Inside strings and comments anything goes. A string in curly quotes has just its ends replaced.
_TOKEN = re.compile(
    r"""
      \#[^\n]*
    | (?P<delimiter>\"\"\"|''')(?:\\.|[^\\])*?(?P=delimiter)
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | (?P<curly>[“„][^“”"\n]*[“”]|[‘‚][^‘’'\n]*[‘’])
    | (?P<tabs>^[ ]*\t[ \t]*)
    | (?P<odd>[^\n\t -~])
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PLOT_SETTING = r"[ \t]*%(matplotlib|config +InlineBackend)\b"


@dataclass(frozen=True)
class Stray:
    start: int
    text: str
    plain: str

    @property
    def message(self) -> str:
        if "\t" in self.text:
            return say("runner.pasted_tab")
        kind = "no_break" if self.text in "\xa0\u202f" else _KINDS.get(self.plain, "other")
        point = f"U+{ord(self.text):04X}"
        return say(f"runner.pasted_{kind}", character=self.text, plain=self.plain, point=point)


def _plain(character: str) -> str | None:
    if character in _PLAIN:
        return _PLAIN[character]
    category = unicodedata.category(character)
    if category in ("Zs", "Cf", "Cc"):
        return " " if category == "Zs" else ""
    if category[0] in "PS" and (narrow := unicodedata.normalize("NFKC", character)).isascii():
        return narrow
    return None


def _find(code: str, tabs: int | None) -> list[Stray]:
    strays = []
    for match in _TOKEN.finditer(code):
        if match["tabs"] and tabs:
            strays.append(Stray(match.start(), match[0], match[0].expandtabs(tabs)))
        elif match["curly"] or match["odd"]:
            for at in sorted({match.start(), match.end() - 1}):
                if (plain := _plain(code[at])) is not None:
                    strays.append(Stray(at, code[at], plain))
    return strays


def repair(code: str, strays: list[Stray]) -> str:
    pieces, position = [], 0
    for stray in strays:
        pieces += [code[position : stray.start], stray.plain]
        position = stray.start + len(stray.text)
    return "".join(pieces) + code[position:]


def find_strays(code: str) -> list[Stray]:
    """Find them all. Tabs count only if mixed with spaces, and get the width that parses."""
    if not re.search(r"^\t*[ \xa0]", code, re.MULTILINE):
        return _find(code, None)
    for width in (4, 8, 2):
        strays = _find(code, width)
        try:
            ast.parse(repair(code, strays))
        except SyntaxError:
            continue
        return strays
    return _find(code, 4)


def without_plot_settings(code: str) -> str:
    """Comment out `%matplotlib inline`, which is the default here. No other text moves."""
    if len(code) > SOURCE_LIMIT or not re.search(_PLOT_SETTING, code):
        return code
    lines = code.split("\n")
    for at, line in enumerate(lines):
        # Code that is whole up to here has not left a string or a bracket open.
        if re.match(_PLOT_SETTING, line) and _parses("\n".join(lines[:at])):
            lines[at] = line.replace("%", "#", 1)
    return "\n".join(lines)


def _parses(code: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
