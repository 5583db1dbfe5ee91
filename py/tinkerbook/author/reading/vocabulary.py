"""Find where a course's glossary terms occur in some text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from ...core.addresses import slugify

T = TypeVar("T")
Phrase = tuple[str, ...]

_WORD = re.compile(r"\w+")
_RUN_OF_WORDS = re.compile(r"\w+(?:[\s'’–-]+\w+)*")


def term_id(name: str) -> str:
    return f"term.{slugify(name)}"


class Vocabulary(Generic[T]):
    """An index from phrases to their senses. A look-up takes the same time however large it is."""

    def __init__(self) -> None:
        self._senses: dict[Phrase, list[T]] = {}
        self._longest: dict[str, int] = {}

    def add(self, forms: Iterable[str], sense: T) -> None:
        for phrase in {each for form in forms for each in _with_plurals(_phrase(form))}:
            self._senses.setdefault(phrase, []).append(sense)
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def where(self, senses: Mapping[str, list[T]]) -> "Vocabulary[T]":
        """A copy in which each of these words has only the senses given."""
        chosen: Vocabulary[T] = Vocabulary()
        chosen._senses, chosen._longest = dict(self._senses), dict(self._longest)
        for word, meant in senses.items():
            for phrase in _with_plurals(_phrase(word)):
                chosen._senses[phrase] = meant
                chosen._longest[phrase[0]] = max(len(phrase), chosen._longest.get(phrase[0], 0))
        return chosen

    def uses(self, text: str, everyday: Iterable[str]) -> Iterator[tuple[int, int, list[T]]]:
        """Each use's start, end and senses. The longest phrase wins, even an everyday one."""
        exempt = set(map(_phrase, everyday))
        longest_exempt = max(map(len, exempt), default=0)
        for run in _RUN_OF_WORDS.finditer(text):
            places = [word.span() for word in _WORD.finditer(text, *run.span())]
            words, at = _phrase(run[0]), 0
            while at < len(words):
                most = min(max(self._longest.get(words[at], 0), longest_exempt), len(words) - at)
                tried = (words[at : at + size] for size in range(most, 0, -1))
                found = next((each for each in tried if each in exempt or each in self._senses), ())
                if found and found not in exempt:
                    start, end = places[at][0], places[at + len(found) - 1][1]
                    # Part of a hyphenated word is not the term.
                    if "-" not in (text[start - 1 : start], text[end : end + 1]):
                        yield start, end, self._senses[found]
                at += len(found) or 1


def _phrase(text: str) -> Phrase:
    """An abbreviation keeps its capitals, so MAP is not map."""
    return tuple(w.lower() if w[1:] == w[1:].lower() else w for w in _WORD.findall(text))


def _with_plurals(phrase: Phrase) -> list[Phrase]:
    if not phrase:
        return []
    *others, last = phrase
    if len(last) == 1:
        return [phrase]
    plurals = [f"{last}s", re.sub("y$", "ie", last) + "s"]
    # English adds -es after s, x, z, ch and sh, and Spanish after most consonants.
    if re.search("([sxzrlnd]|[cs]h)$", last):
        plurals.append(f"{last}es")
    return [phrase, *((*others, plural) for plural in plurals)]
