"""Format numbers for the page, and parse the numbers that students type."""

import math
import re
import sys
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

import numpy as np

from .faults import LessonError
from .words import say

MAX_TYPED_LENGTH = 100
_NOISE = 1e-12
_HUGE = 1e10
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_FRACTIONS = "1/4 1/2 3/4 1/7 1/9 1/10 1/3 2/3 1/5 2/5 3/5 4/5 1/6 5/6 1/8 3/8 5/8 7/8"
_LOWERED = {
    **str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−–—‐‑－⁄÷٫．，％º˚", "-0123456789------//..,%°°"),
    **dict(zip(map(ord, "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"), _FRACTIONS.split(), strict=True)),
    **str.maketrans({"℃": "°c", "℉": "°f"}),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff")),  # Invisible, from pasted text.
}
_GROUPED = r"[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:\.\d{3})+,\d+|(?:,\d{3}){2,}|(?:\.\d{3}){2,})"
_DECIMAL = rf"(?:{_GROUPED}|\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?"
_QUANTITY = (
    r"(?P<sign>[+-]?)(?:(?P<currency>[$€£¥]) ?)?(?:(?P<whole>\d+) (?=\d+/\d+(?![\d.,e])))?"
    rf"(?P<top>{_DECIMAL})(?: ?/ ?(?P<bottom>[+-]?{_DECIMAL}))?"
    r" ?(?P<unit>(?:(?:[^\W\d]|[%°$€£¥])[^\d.,+*=]*(?:(?<! )\d)?)?)\.?"
)

Shown = list[tuple[float, int]]
"""Numbers, each with the decimals that it was given."""
_watching: list[tuple[Collection[float], Shown]] = []


class NanOnShow(LessonError, Warning):
    """Silent on a page, where nan shows as "undefined"; `check` makes it an error."""

    def __str__(self) -> str:
        return "This would show nan. Handle this case, or show None where a value is undefined."


warnings.simplefilter("ignore", NanOnShow)


def show(value: Any, decimals: int = 4, *, tiny: bool = False, nonzero: bool = False) -> str:
    """Return `value` as the page writes it. It can be a number, a vector, a bool, text or None.

    A number is rounded to `decimals` places. Anything below 1e-12 counts as rounding noise and
    shows as 0, unless `tiny` says that the quantity really can be that small, as a likelihood can.
    With `nonzero`, any larger number that would round to 0 gets the digits that show it.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return say("lab.yes" if value else "lab.no")
    if isinstance(value, list | tuple | np.ndarray) and np.ndim(value) > 0:
        items = (show(item, decimals, tiny=tiny, nonzero=nonzero) for item in value)
        return f"({', '.join(items)})"
    if value is None:
        return say("lab.undefined")
    if not isinstance(value, Real | np.ndarray):
        raise TypeError(f"Only numbers, vectors and text can be shown, not {type(value).__name__}.")
    if isinstance(value, int) and abs(value) > sys.float_info.max:
        cut = int(math.log10(abs(value))) - 20
        return _in_powers_of_ten(value // 10**cut, cut).replace("-", "−")
    number = float(value)
    if nonzero and round(number, decimals) == 0:
        decimals = max(decimals, 4)
    for goals, shown in _watching[-1:]:
        decimals = decimals_apart(number, decimals, goals)
        shown.append((number, decimals))
    return _show_number(number, decimals, tiny).replace("-", "−")


@contextmanager
def apart_from(goals: Collection[float]) -> Iterator[Shown]:
    """In this block, `show` rounds no number to one of the goals. Yields a list of all it shows."""
    _watching.append((goals, []))
    try:
        yield _watching[-1][1]
    finally:
        _watching.pop()


def decimals_apart(number: float, decimals: int, goals: Collection[float]) -> int:
    """The fewest decimals, from these up, at which the number reads differently from each goal."""
    others = [goal for goal in goals if not math.isclose(number, goal, abs_tol=_NOISE)]
    while decimals < 12 and any(round(number, decimals) == round(g, decimals) for g in others):
        decimals += 1
    return decimals


def _show_number(number: float, decimals: int, tiny: bool) -> str:
    size = abs(number)
    if math.isnan(number):
        warnings.warn(NanOnShow(), stacklevel=1)
        return say("lab.undefined")
    if math.isinf(number):
        return "∞" if number > 0 else "-∞"
    if size == 0 or (size < _NOISE and not tiny):
        return "0"
    # Asking for fewer decimals is asking for rounding.
    if size >= _HUGE or (size < 0.99995 * 10**-decimals and (tiny or decimals >= 4)):
        return _in_powers_of_ten(number)
    text = _trim(f"{number:.{decimals}f}")
    return "0" if text == "-0" else text


def _in_powers_of_ten(number: float, more_powers: int = 0) -> str:
    mantissa, exponent = f"{number:.2e}".split("e")
    return f"{_trim(mantissa)} × 10{str(int(exponent) + more_powers).translate(_RAISED)}"


def _trim(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


class Unreadable(ValueError):
    """A value from the student that cannot be used. The message is for the student."""


def read_number(typed: str, asked: str = "") -> float:
    """Read 3, 3,0, −2, 1/3, 1½, 40%, 52 000, 1,250,000, x = 3, 3e-7 or 3 × 10⁻⁷.

    `asked` is the question or label. The number may carry a unit that it names, and no other.
    """
    if len(typed) > MAX_TYPED_LENGTH:
        raise Unreadable(say("lab.too_long", limit=MAX_TYPED_LENGTH))
    match = re.fullmatch(_QUANTITY, _plainly(typed))
    number = _value_of(match) if match else math.nan
    if not (match and math.isfinite(number)):
        raise Unreadable(say("lab.not_a_number", text=typed.strip()))
    unit = (match["currency"] or "") + match["unit"]
    if unit in _percent_signs():
        return number if asks_for_percent(asked) else number / 100
    if unit and not _names(asked, unit):
        raise Unreadable(say("typed.other_unit", text=typed.strip()))
    return number


def asks_for_percent(asked: str) -> bool:
    return any(_names(asked, sign) for sign in _percent_signs())


def has_percent_sign(typed: str) -> bool:
    return any(sign in _plainly(typed) for sign in _percent_signs())


def _percent_signs() -> list[str]:
    return ["%", *say("typed.percent").split(", ")]


def _names(asked: str, unit: str) -> bool:
    """Whether the question names this unit, other than as the unit of a number that it gives."""
    wanted = re.sub(r"(?<![^\W\d])\d[\d.,]*+ ?[^\s?)]*", "0", asked.lower().translate(_LOWERED))
    spaced = " ?".join(map(re.escape, unit.replace(" ", "")))
    return re.search(rf"(?<![\w/]){spaced}(?![^\W\d]*/)(?:s?\b|(?<!\w))", wanted) is not None


def _plainly(typed: str) -> str:
    text = re.sub(r"(?<=\d)(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "^", typed.lower())
    text = " ".join(re.sub(r"[¼-¾⅐-⅞]", r" \g<0>", text).translate(_LOWERED).split())
    text = re.sub(r"^(?:[^\W\d]\w* ?)?[=≈~] ?", "", text)
    text = re.sub(r"(?<=\d)[ '’_](?=\d{3}(?![\d/]))", "", text)
    text = re.sub(r"^([+-]) ", r"\1", text)
    text = re.sub(r"^([+-]?)(?=10 ?(?:\^|\*\*))", r"\g<1>1*", text)
    return re.sub(r" ?[×x*·] ?10 ?(?:\^|\*\*) ?", "e", text)


def _value_of(match: re.Match[str]) -> float:
    top, bottom = _read_decimal(match["top"]), _read_decimal(match["bottom"] or "1")
    size = int(match["whole"] or 0) + top / bottom if bottom else math.nan
    return -size if match["sign"] == "-" else size


def _read_decimal(text: str) -> float:
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        whole, fraction = text.replace(",", ""), text.replace(",", ".")
        raise Unreadable(say("lab.ambiguous_comma", text=text, whole=whole, fraction=fraction))
    if text.count(",") + text.count(".") > 1:  # The first of them is between thousands.
        text = text.replace(re.findall("[.,]", text)[0], "")
    return float(text.replace(",", "."))


def near(value: float | None, target: float, tolerance: float = 0.005) -> bool:
    """Return whether `value` is within `tolerance` of `target`.

    It is meant for an `answer` field, so it returns False for None, which is an empty box.
    """
    return value is not None and bool(abs(value - target) <= tolerance + 1e-9 * abs(target))
