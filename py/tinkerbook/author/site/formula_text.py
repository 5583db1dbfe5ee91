"""Turn typeset formulas into one line of plain text, which search can match and quote."""

import re
from html import escape
from xml.etree.ElementTree import Element, fromstring

_MATHML = re.compile(r"<math\b.*?</math>", re.DOTALL)
_RAISED = dict(zip("0123456789−+niT⊤′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿⁱᵀᵀ′", strict=True))
_LOWERED = dict(zip("0123456789−+=ijknt", "₀₁₂₃₄₅₆₇₈₉₋₊₌ᵢⱼₖₙₜ", strict=True))
_ACCENTS = {"^": "\u0302", "ˉ": "\u0304", "‾": "\u0304", "~": "\u0303", "⃗": "\u20d7"}
_SPACED = set("=<>≤≥≈≠+−×⋅±→←∣∝∈")
# MathML marks a function's application, and the like, with characters that have no shape.
_INVISIBLE = {0x2061: " ", 0x2062: "", 0x2063: "", 0x200B: ""}


def with_plain_formulas(html: str) -> str:
    """KaTeX writes each formula twice, as MathML and as HTML. This replaces the MathML."""

    def plain(mathml: re.Match[str]) -> str:
        text = " ".join(_text(fromstring(mathml[0])).translate(_INVISIBLE).split())
        text = re.sub(r"(^|[(=,≈] ?)([−+]) ", r"\1\2", text).replace("( ", "(")
        text = escape(re.sub(r"(?<=[a-z]{2}) \(", "(", text))
        # A formula on a line of its own must not join the words around it.
        return f" {text} " if 'display="block"' in mathml[0] else text

    return _MATHML.sub(plain, html)


def _text(node: Element) -> str:
    own, inside = node.text or "", [_text(child) for child in node]
    match node.tag.rpartition("}")[2], inside:
        case "annotation" | "mphantom", _:
            return ""
        case "mo", [] if node.get("stretchy") or node.get("fence"):
            return own.replace("∣", "|")
        case "mo", []:
            return f" {own} " if own in _SPACED else ", " if node.get("separator") else own
        case "mspace", _:
            return " "
        case "mfrac", [top, bottom]:
            return f" {_grouped(top)}/{_grouped(bottom)} "
        case "msqrt", parts:
            return f"√{_grouped(''.join(parts))}"
        case "mover", [base, accent] if accent in _ACCENTS:
            return base + _ACCENTS[accent]
        case "msup" | "mover", [base, top]:
            return base + _small(top, _RAISED, "^")
        case "msub" | "munder", [base, bottom]:
            return base + _small(bottom, _LOWERED, "_") + " " * (base == "∑")
        case "msubsup" | "munderover", [base, bottom, top]:
            return base + _small(bottom, _LOWERED, "_") + _small(top, _RAISED, "^") + " "
        case "mtable", rows:
            return "; ".join(row.strip() for row in rows)
        case "mtr", cells:
            return " ".join(cells)
    return own + "".join(inside)


def _grouped(text: str) -> str:
    text = text.strip()
    return f"({text})" if re.search("[ /]", text) else text


def _small(text: str, letters: dict[str, str], sign: str) -> str:
    text = text.replace(" ", "")
    if all(each in letters for each in text):
        return "".join(letters[each] for each in text)
    return sign + (text if text.isalnum() else f"({text})")
