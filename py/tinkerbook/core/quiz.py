"""Marking of questions and predictions. Each request brings its key, so any page can ask."""

import re
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, assert_never

from .lesson import Lesson
from .near_misses import apart_from, holds, is_misspelt, without_article
from .numbers import MAX_TYPED_LENGTH, Unreadable, asks_for_percent, near, read_number
from .words import say

if TYPE_CHECKING:
    from .messages.questions import (
        Marked,
        MarkRequest,
        OptionKey,
        QuestionForm,
        QuestionKey,
        Unmarked,
    )

_AS_TYPED = str.maketrans("‘’“”−–—‐‑", "''\"\"-----")
_THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2}\.\d{3}")


def mark(lesson: Lesson, request: "MarkRequest") -> "Marked | Unmarked":
    key = request["key"]
    try:
        return _marker(key["form"])(key, request["answer"])
    except Unreadable as problem:
        return {"problem": str(problem)}


def _marker(form: "QuestionForm") -> "Callable[[QuestionKey, str], Marked]":
    match form:
        case "choice":
            return _choice
        case "multiple":
            return _multiple
        case "order":
            return _order
        case "number":
            return _number
        case "text":
            return _text
        case _:
            assert_never(form)


def folded(text: str) -> str:
    """Text without the differences that don't make it another answer."""
    text = unicodedata.normalize("NFC", text.casefold()).translate(_AS_TYPED)
    text = re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d])|(?<=[^\W\d])-(?=[^\W\d]{2})", "", text)
    # A space between digits stays, since "1 2" is not "12".
    text = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(text.split()))
    return text.removesuffix(".")


def _choice(key: "QuestionKey", answer: str) -> "Marked":
    return _first([option for option in key["options"] if option["id"] == answer])


def _multiple(key: "QuestionKey", answer: str) -> "Marked":
    """A right option that was left out is not explained, which would give it away."""
    chosen, options = set(answer.split()), key["options"]
    if chosen == {option["id"] for option in options if option["right"]}:
        return {"right": True, "explains": [option["id"] for option in options]}
    wrong = [option["id"] for option in options if option["id"] in chosen and not option["right"]]
    return {"right": False, "explains": wrong}


def _order(key: "QuestionKey", answer: str) -> "Marked":
    """A wrong order gets the explanation of the first step that comes too soon."""
    given, steps = answer.split(), [option["id"] for option in key["options"]]
    if given == steps:
        return {"right": True, "explains": steps}
    early = [step for step, wanted in zip(given, steps, strict=False) if step != wanted]
    return {"right": False, "explains": early[:1]}


def _number(key: "QuestionKey", answer: str) -> "Marked":
    def marked(typed: float) -> "Marked":
        return _typed(key, lambda wanted: near(typed, float(wanted), key["tolerance"] or 0))

    asked = key.get("asks", "")
    number = read_number(answer, asked)
    verdict = marked(number)
    text = answer.strip()
    if _THOUSANDS.fullmatch(text) and not verdict["right"] and marked(1000 * number)["right"]:
        whole, fraction = text.replace(".", ""), f"{number:g}"
        raise Unreadable(say("lab.ambiguous_comma", text=text, whole=whole, fraction=fraction))
    if verdict["right"]:
        return verdict
    if "%" not in answer:
        _refuse_the_other_scale(key, number)
        return verdict
    # The sign may yet be fair: "a fraction or a percentage" is asked for, or the units are unsaid.
    if not asks_for_percent(asked) and marked(100 * number)["right"]:
        raise Unreadable(say("question.without_percent"))
    is_share = asks_for_percent(asked) and abs(number) <= 100 and marked(number / 100)["right"]
    return marked(number / 100) if is_share else verdict


def _refuse_the_other_scale(key: "QuestionKey", number: float) -> None:
    """0.68 for 68%, or 68 for 0.68, is sound working, which `otherwise` would call faulty."""
    tolerance = key["tolerance"] or 0
    listed = [(float(o["accepts"]), o["right"]) for o in key["options"] if o["accepts"] is not None]
    if any(near(number, value, tolerance) for value, _ in listed):
        return
    in_percent = asks_for_percent(key.get("asks", ""))
    for wanted in (value for value, right in listed if right and abs(value) > tolerance):
        if in_percent and near(100 * number, wanted, tolerance):
            raise Unreadable(say("typed.as_percent"))
        if not in_percent and 0 < wanted < 1 and near(number / 100, wanted, tolerance):
            raise Unreadable(say("typed.hundredfold"))


def _text(key: "QuestionKey", answer: str) -> "Marked":
    if len(answer) > MAX_TYPED_LENGTH:
        raise Unreadable(say("question.too_long", limit=MAX_TYPED_LENGTH))
    listed = {str(each["accepts"]): each["right"] for each in key["options"] if each["accepts"]}
    forms = (folded(answer), folded(without_article(answer)))
    known = next((form for form in forms if form in map(folded, listed)), None)
    right = [text for text in listed if listed[text]]
    if known is None and not any(_offers(answer, text, right) for text in listed.keys() - right):
        for is_near, advice in ((is_misspelt, "typed.close"), (holds, "typed.term_alone")):
            if any(is_near(answer, text) for text in right):
                raise Unreadable(say(advice))
    return _typed(key, lambda wanted: folded(str(wanted)) == known)


def _offers(answer: str, wrong: str, right: list[str]) -> bool:
    """The wrong "bootstrap" is not on offer where it is part of "bootstrap aggregating"."""
    wider = [text for text in right if holds(text, wrong)]
    if any(is_misspelt(answer, text) for text in wider):
        return False
    return holds(apart_from(answer, wider), wrong)


def _typed(key: "QuestionKey", matches: Callable[[float | str], bool]) -> "Marked":
    # Right answers come first, and the option for any other answer last.
    ranked = sorted(key["options"], key=lambda each: (not each["right"], each["accepts"] is None))
    return _first([each for each in ranked if each["accepts"] is None or matches(each["accepts"])])


def _first(options: "list[OptionKey]") -> "Marked":
    first = options[:1]
    return {"right": any(o["right"] for o in first), "explains": [o["id"] for o in first]}
