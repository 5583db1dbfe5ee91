"""Convert formulas written for Jupyter's MathJax into ones that KaTeX accepts."""

import re

from ....runtime.host import Host
from .belongings import Belongings

_MATHS = re.compile(
    r"""(?P<code> ^[ ]*(?P<fence>```+|~~~+) .*? ^[ ]*(?P=fence)
        | (?P<ticks>`+) (?:(?!\n\n).)+? (?P=ticks) | \\\$ )
      | \$\$ (?P<display> .+? ) \$\$
      | \\\\?\[ (?P<bracketed> (?:(?!\n\n).)+? ) \\\\?\]
      | (?P<environment> \\begin\{ (?P<name>[a-zA-Z]+\*?) \} .*? \\end\{ (?P=name) \} )
      | \\\\?\( (?P<inline> [^\n]+? ) \\\\?\)
      # A sign beside a digit is a price if the next one looks like the start of a formula.
      | (?! (?: (?<=\d)\$ | \$\d ) [^$]* [\s(] \$ [\w\\$({|] )
        \$ (?P<dollars> (?: \\. | (?!\n\n)[^$\\`] )+ ) \$ (?!\d)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_REWRITES = {
    r"(?<!\\)%.*|\\(label|require)\{.*?\}": "",
    r"\s+": " ",
    r"(?<!\\)#(?!\d)": r"\\#",
    r"\\begin\{eqnarray\*?\}": r"\\begin{array}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{array}",
    r"\\(?:eq)?ref\{([^{}]*)\}": r"(\\verb!\1!)",
    r"\\(provide|(?:re)?new)command\*?": r"\\newcommand",
    r"\\let ?(\\[a-zA-Z]+) ?=? ?(\\[a-zA-Z]+)": r"\\def\1{\2}",
    r"\\[mh]box\b": r"\\text",
    r"\\DeclareMathOperator(\*?)\{(\\\w+)\}\{(.*?)\}": r"\\def\2{\\operatorname\1{\3}}",
    # Two braces would start a computed value, and a bar would end a table's cell.
    r"\{(?=\{)": "{ ",
    r"\}(?=\})": "} ",
    r"\\\|": r"\\Vert ",
}
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|def) ?\{{?(\\[a-zA-Z]+)\}}? ?(?:\[(\d)\]|(?:#(\d))*) ?({_GROUP})"
)
_COMMAND = re.compile(r"\\[a-zA-Z]+")
_SMALL = {
    "sup": dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True)),
    "sub": dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True)),
}
PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")


class Maths:
    """Formulas are set aside while the Markdown around them is converted, as Jupyter does."""

    def __init__(self, host: Host, belongings: Belongings) -> None:
        self._host, self._belongings = host, belongings
        self._found: list[re.Match[str]] = []
        self._definitions: dict[str, str] = {}

    def set_aside(self, markdown: str) -> str:
        def placeholder(match: re.Match[str]) -> str:
            if match["code"] or _is_escaped_text(match):
                return match[0]
            self._found.append(match)
            return f"\ue000{len(self._found) - 1}\ue001"

        return _MATHS.sub(placeholder, re.sub("[\ue000\ue001]", "", markdown))

    def styled(self, tag: str, text: str) -> str:
        """Raised, lowered or struck-out text. A lesson has no HTML, so letters need maths."""
        if all(each in _SMALL.get(tag, {}) for each in text):
            return "".join(_SMALL[tag][each] for each in text)
        words = re.sub(r"[#%&_{}]", r"\\\g<0>", re.sub(r"[\\^~`$]", "", self.as_written(text)))
        command = {"sup": "{}^", "sub": "{}_"}.get(tag, r"\sout")
        return self.set_aside(rf"\\({command}{{\text{{{' '.join(words.split())}}}}}\\)")

    def learn_macros(self, markdown: str) -> None:
        """Record the macros that a hidden cell defines, since visible cells may use them."""
        for number in PLACEHOLDER.findall(self.set_aside(markdown)):
            self._without_definitions(int(number))

    def as_written(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda place: self._found[int(place[1])][0], text)

    def is_display(self, number: int) -> bool:
        return self._found[number].lastgroup in ("display", "bracketed", "environment")

    def _without_definitions(self, number: int) -> str:
        """The formula less its macro definitions, which are recorded for `converted` to repeat.

        MathJax remembers a macro from one formula to the next, and KaTeX does not.
        """
        match = self._found[number]
        tex = match[match.lastgroup or 0]
        for pattern, replacement in _REWRITES.items():
            tex = re.sub(pattern, replacement, tex)
        for name, declared, last, body in _DEFINITION.findall(tex):
            parameters = "".join(f"#{n + 1}" for n in range(int(declared or last or 0)))
            self._definitions[name] = rf"\def{name}{parameters}{body}"
        return _DEFINITION.sub("", tex).strip()

    def converted(self, number: int, *, in_a_line: bool) -> str:
        tex = self._without_definitions(number)
        names = list(dict.fromkeys(_COMMAND.findall(tex)))
        for name in names:  # The list grows, since a macro can use others.
            inner = dict.fromkeys(_COMMAND.findall(self._definitions.get(name, "")))
            names += [each for each in inner if each not in names]
        tex = "".join(self._definitions.get(name, "") for name in names) + tex
        tex = tex.replace("|", r"\vert " if in_a_line else "|").strip()
        is_display = self.is_display(number) and not in_a_line
        if error := self._host.typeset([(tex, is_display)])[0].get("error"):
            self._belongings.remark(f"A formula is shown as code, since KaTeX says: {error}.")
            return f"`{tex}`"
        return tex and (f"$${tex}$$" if is_display else f"${tex}$")


def _is_escaped_text(match: re.Match[str]) -> bool:
    """Whether brackets after one backslash hold plain text. Authors also use them for maths."""
    inside = match["bracketed"] or match["inline"]
    if not inside or match[0].startswith("\\\\"):
        return False
    if _COMMAND.search(inside):
        return False
    has_words = re.search(r"[^\W\d_]{3}", inside)
    is_symbol = match["inline"] and re.fullmatch(r"\s*[a-zA-Z]\s*", inside)
    return not (is_symbol or re.search(r"[\^=]" if has_words else r"[\^_=+<>]", inside))
