"""Detect typed words that are nearly a question's answer, such as misspellings.

They are never accepted as right, since one letter can change a term.
"""

import re
import unicodedata

from .words import say

_SHORTEST = 4  # Most shorter words are one typo from another word.
_LONG = 9


def without_article(typed: str) -> str:
    first, *rest = typed.split() or [""]
    is_article = first.casefold() in say("typed.articles").split(", ")
    return " ".join(rest) if is_article and len("".join(rest)) >= _SHORTEST else typed


def is_misspelt(typed: str, answer: str) -> bool:
    """Whether they differ only by accents, punctuation, slips of a letter or words' endings."""
    theirs, wanted = _words(without_article(typed)), _words(without_article(answer))
    if not _is_in_words(answer):
        return False
    word_by_word = len(theirs) == len(wanted) and all(map(_is_alike, theirs, wanted))
    return word_by_word or _is_one_slip("".join(theirs), "".join(wanted))


def holds(typed: str, answer: str) -> bool:
    """Whether the answer is there among other words."""
    return (
        _is_in_words(answer) and f" {' '.join(_words(answer))} " in f" {' '.join(_words(typed))} "
    )


def apart_from(typed: str, answers: list[str]) -> str:
    """The words that are left once these answers are taken out, the longest first."""
    rest = f" {' '.join(_words(typed))} "
    for answer in sorted(answers, key=len, reverse=True):
        rest = rest.replace(f" {' '.join(_words(answer))} ", " ")
    return rest


def _is_in_words(answer: str) -> bool:
    """Whether the answer is words. In code or a number, one wrong character is a real error."""
    return not re.search(r"[\d_()\[\]{}=+*/<>]", answer) and len("".join(_words(answer))) > 1


def _words(text: str) -> list[str]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return re.findall(r"\w+", bare)


def _is_alike(one: str, other: str) -> bool:
    shorter = min(len(one), len(other))
    stem = max(_SHORTEST, shorter - (2 if shorter >= _LONG else 1))
    if (shorter >= stem and one[:stem] == other[:stem]) or _is_one_slip(one, other):
        return True
    # A long word may have two slips, but not at its start, where "un" reverses its meaning.
    is_long = one[:2] == other[:2] and len(other) >= _LONG
    return is_long and not _shortened(*_shortened(one)).isdisjoint(_shortened(*_shortened(other)))


def _is_one_slip(one: str, other: str) -> bool:
    """A letter is added, dropped, changed, or swapped with the next."""
    if len(other) < _SHORTEST:
        return one == other
    return not _shortened(one).isdisjoint(_shortened(other))


def _shortened(*words: str) -> set[str]:
    return {word[:i] + word[i + 1 :] for word in words for i in range(len(word) + 1)}
