"""Warn when a course's questions can be guessed, as when the longest option is usually right."""

import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from ..faults import Fault
from ..records.blocks import QuestionBlock

_BY_LUCK = 0.01
_LETTERS = "ABCD"
_LETTER_AS_NAME = re.compile(r"[A-H]([,:.)]|$)")

Guess = Callable[[list[str]], list[int]]


def _by_length(extreme: Callable[[list[int]], int]) -> Guess:
    def guess(options: list[str]) -> list[int]:
        lengths = list(map(len, options))
        return [place for place, length in enumerate(lengths) if length == extreme(lengths)]

    return guess


def _at(place: int) -> Guess:
    return lambda options: [place] if place < len(options) else []


_GUESSES: dict[str, Guess] = {
    "the shortest option": _by_length(min),
    "the longest option": _by_length(max),
    "the last option": lambda options: [len(options) - 1],
    "neither the first option nor the last": lambda options: list(range(1, len(options) - 1)),
    **{f"option {letter}": _at(place) for place, letter in enumerate(_LETTERS)},
}


def giveaways(blocks: list[QuestionBlock]) -> Iterator[Fault]:
    questions = [block for block in blocks if block["form"] == "choice"]
    for question in questions + [block for block in blocks if block["form"] == "multiple"]:
        if any(_LETTER_AS_NAME.match(text) for text in _texts(question)):
            message = "An option here starts like an option's letter. Put a noun before it."
            yield Fault(Path(question["file"]), question["line"], message)
    for noun, kind in (("questions", "question"), ("predictions", "predict")):
        alike = [question for question in questions if question["kind"] == kind]
        for name, guess in _GUESSES.items():
            hits = [each for each in alike if _key(each) in guess(_texts(each))]
            chances = [len(guess(_texts(each))) / len(each["options"]) for each in alike]
            if _chance_of_at_least(len(hits), chances) < _BY_LUCK:
                yield Fault(
                    Path(hits[0]["file"]),
                    hits[0]["line"],
                    f"The key is {name} here and in {len(hits)} of the course's {len(alike)} "
                    f"{noun} with options, where luck would give {round(sum(chances))}. Reword "
                    "or reorder some.",
                )


def _texts(question: QuestionBlock) -> list[str]:
    return [option["text"] for option in question["options"]]


def _key(question: QuestionBlock) -> int:
    return [option["right"] for option in question["options"]].index(True)


def _chance_of_at_least(hits: int, chances: list[float]) -> float:
    exactly = [1.0]
    for chance in chances:
        pairs = zip([*exactly, 0], [0, *exactly], strict=True)
        exactly = [missed * (1 - chance) + hit * chance for missed, hit in pairs]
    return math.fsum(exactly[hits:])
