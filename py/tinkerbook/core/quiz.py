"""Marking of quiz questions and predictions."""

from typing import Any

from .lesson import Lesson
from .numbers import Unreadable, near, read_number

Json = dict[str, Any]


def mark(lesson: Lesson, request: Json) -> Json:
    """Whether the answer is right, and the option whose explanation applies to it."""
    question = lesson.settings["questions"][request["question"]]
    try:
        option = _option_for(lesson, question, request["answer"])
    except Unreadable as problem:
        return {"problem": str(problem)}
    return {"right": bool(option and option["right"]), "option": option and option["id"]}


def _option_for(lesson: Lesson, question: Json, answer: str) -> Json | None:
    options: list[Json] = question["options"]
    if question["tolerance"] is None:
        return next((option for option in options if option["id"] == answer), None)
    typed = read_number(answer)
    # The right answer comes first, and the option for any other number last.
    for option in sorted(options, key=lambda option: (not option["right"], not option["number"])):
        number = option["number"]
        if not number or near(typed, float(lesson.evaluate(number)), question["tolerance"]):
            return option
    return None
