"""The pieces that a sentence of advice is made of."""

from difflib import get_close_matches
from typing import Any

import numpy as np

from ...words import say

CALLABLE_KINDS = ("function", "method", "builtin_function_or_method", "ufunc")
_KINDS = ("NoneType", "int", "float", "bool", "str", "list", "tuple", "dict", "set", "ndarray")


def tell(key: str, /, **slots: object) -> str:
    return say(f"runner.error_{key}", **slots)


def together(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def kind_of(value: Any) -> str:
    return type(value).__name__


def in_words(kind: str) -> str:
    """A type, by the name that Python's messages give it."""
    kind = "function" if kind in CALLABLE_KINDS else kind
    key = kind if kind in (*_KINDS, "function", "type") else "other"
    return say(f"runner.error_a_{key}", type=kind)


def shown(value: Any) -> str:
    """Only plain values are written out, since another's `repr` may be the student's code."""
    value = value.item() if issubclass(type(value), np.generic) else value
    if type(value) is tuple:
        return f"({', '.join(map(shown, value[:6]))}{', …' * (len(value) > 6)})"
    if value is not None and type(value) not in (str, int, float, bool):
        return f"<{kind_of(value)}>"
    text = repr(value).replace("`", "'")
    return text if len(text) <= 40 else f"{text[:39]}…"


def closest(name: str, known: Any) -> str | None:
    by_lower_case = {str(each).lower(): str(each) for each in known if str(each)[:1] != "_"}
    close = get_close_matches(name.lower(), by_lower_case, 1, 0.7)
    return by_lower_case[close[0]] if close else None
