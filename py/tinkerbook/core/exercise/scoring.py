"""Score a project on hidden rows, and check it for data leakage.

A result passes if it beats a bar, and no prediction depends on rows that it should not have seen. A
leak is found by calling the code again on some of the rows, such as a prefix (the first n).
"""

import inspect
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np

from ..faults import no_such
from ..results.compare import Difference, Tolerance, difference, objection
from ..results.values import fresh, is_finite, is_frame, plain, with_arrays
from ..words import say
from .source import Code
from .trials import Case, Trial

# A tolerance, because fewer rows can change the order of a sum, and so its last digits.
_SAME = Tolerance(1e-6, 1e-9)

# The share of a run's time limit that the search for a leak may take, after its first tries.
_SEARCH_SHARE = 0.3
# How many prefixes are predicted before the whole input, and their share of the time limit.
_PREVIEWS = 16
_PREVIEW_SHARE = 0.05

Rerun = Callable[[tuple[Any, ...]], Any]


@dataclass
class Scoring:
    name: str
    signature: inspect.Signature
    label: str
    measure: Code
    beat: float | Code
    lower: bool
    alone: tuple[str, ...]
    in_order: tuple[str, ...]
    tries: int | None
    seconds_for_a_case: Callable[[], float]

    def __post_init__(self) -> None:
        parameters = list(self.signature.parameters)
        asked = list(inspect.signature(self.measure).parameters)[1:]
        asked += inspect.signature(self.beat).parameters if callable(self.beat) else []
        for name in [*self.alone, *self.in_order, *(each for each in asked if each != "truth")]:
            if name not in parameters:
                raise no_such(f"parameter of {self.name}", name, parameters)

    def preview(self, case: Case, rerun: Rerun) -> list[Any]:
        """Predict ever longer prefixes of the rows, before the code has seen them all.

        Code that caches its input could hide a leak from any call made after it has seen them all.
        """
        if not (names := self.in_order or self.alone):
            return []
        given = self._given(case)
        counts = np.linspace(2, len(given[names[0]]), _PREVIEWS if self.in_order else 1, False)
        deadline = time.monotonic() + _PREVIEW_SHARE * self.seconds_for_a_case()
        answers = []
        for count in dict.fromkeys(counts.astype(int).tolist()):
            with suppress(Exception):  # Honest code may need more rows.
                rows = np.arange(count)
                if not _misshapen(answer := _predict(rerun, given, names, rows), rows):
                    answers.append(answer)
            if time.monotonic() > deadline:
                break
        return answers

    def judge(self, trial: Trial, rerun: Rerun, previews: Sequence[Any] = ()) -> Difference | None:
        """What is wrong with a result, if anything. Records its score too, unless it has a leak."""
        case, result = trial.case, _as_array(trial.result)
        if found := _misshapen(result, case.truth):
            return found
        bar = self._call(self.beat, case) if callable(self.beat) else self.beat
        try:
            score = float(self._call(self.measure, case, fresh(result)))
        except Exception:  # The result is not of the kind that the description asks for.
            score = math.nan
        if not math.isfinite(score):
            return objection(say("grading.no_score", label=self.label))
        beats = score < bar if self.lower else score > bar
        if found := self._leak(case, result, rerun, thorough=beats):
            return found
        if any(difference(early, result[: len(early)], _SAME) for early in previews):
            key = "grading.leak_future" if self.in_order else "grading.leak_rows"
            return _leak_or_chance(case, result, rerun, key, (self.in_order or self.alone)[0])
        # A bar that the author typed is shown whole, as the lesson's text has it.
        least = next((n for n in range(3, 7) if float(f"{bar:.{n}g}") == bar), 3)
        digits = next((n for n in range(least, 17) if f"{score:.{n}g}" != f"{bar:.{n}g}"), least)
        slots = {"label": self.label, "score": _text(score, digits), "bar": _text(bar, digits)}
        trial.score = say("grading.score", **slots)
        trial.merit = -score if self.lower else score
        if beats:
            return None
        return objection(say("grading.too_high" if self.lower else "grading.too_low", **slots))

    def _call(self, code: Code, case: Case, *first: Any) -> Any:
        bound = self.signature.bind(*case.arguments)
        bound.apply_defaults()
        known = {"truth": case.truth, **bound.arguments}
        wanted = list(inspect.signature(code).parameters)[len(first) :]
        return code(*first, *(fresh(known[name]) for name in wanted))

    def _given(self, case: Case) -> dict[str, Any]:
        return dict(zip(self.signature.parameters, case.arguments, strict=False))

    def _leak(self, case: Case, result: Any, rerun: Rerun, thorough: bool) -> Difference | None:
        """Call the code again on some of the rows.

        Without a leak, their predictions stay the same.
        """
        given = self._given(case)
        for names, choose, key in (
            (self.alone, self._unlike_the_whole, "grading.leak_rows"),
            (self.in_order, partial(self._beginnings, thorough), "grading.leak_future"),
        ):
            if names and (found := _misshapen(result, given[names[0]])):
                return found
            predict = partial(_predict, rerun, given, names)
            for rows in choose(result.reshape(len(result), -1)[:, 0]) if names else ():
                try:
                    answers = _answers(predict, rows, len(result))
                except Exception as error:
                    slots = {"name": names[0], "count": len(rows), "error": type(error).__name__}
                    return objection(say("grading.needs_all_rows", **slots))
                if any(difference(again, _take(result, rows), _SAME) for again in answers):
                    return _leak_or_chance(case, result, rerun, key, names[0])
        return None

    def _unlike_the_whole(self, predictions: Any) -> Iterator[Any]:
        """Subsets of rows with similar predictions, so their mean and spread differ from the
        whole's.
        """
        ranked = np.argsort(predictions, kind="stable")
        parts = np.array_split(ranked, max(2, self.tries or 2))[: self.tries]
        return (part[::-1] for part in parts if len(part))

    def _beginnings(self, thorough: bool, predictions: Any) -> Iterator[Any]:
        """The prefixes on which to look for a use of later rows.

        A look one row ahead changes only a prefix's last prediction, so a result that would pass is
        tried on every prefix. Slow code gets as many as there is time for, the most telling first.
        """
        deadline = time.monotonic() + _SEARCH_SHARE * self.seconds_for_a_case()
        for number, end in enumerate(_ends(predictions)):
            if number >= (self.tries or 8) and not (thorough and time.monotonic() < deadline):
                return
            yield np.arange(end + 1)


def _leak_or_chance(case: Case, result: Any, rerun: Rerun, key: str, name: str) -> Difference:
    """Explain a changed prediction: the code is random if a rerun differs, or else it leaks."""
    if difference(_as_array(rerun(case.arguments)), result, _SAME):
        return objection(say("grading.unrepeatable"))
    return objection(say(key, name=name))


def _ends(predictions: Any) -> list[int]:
    """The rows at which to end a prefix, most telling first.

    Two orders alternate. One spreads over time, and finds a statistic taken over all rows. The
    other starts from the extreme predictions, and finds an answer copied from a later row.
    """
    in_time = np.arange(len(predictions) - 1)
    ranked = np.argsort(predictions[:-1], kind="stable")
    changes = ranked[predictions[ranked] != predictions[ranked - 1]]
    turns = zip_longest(_ever_finer(in_time), _ever_finer(changes))
    return list(dict.fromkeys(end for pair in turns for end in pair if end is not None))


def _ever_finer(items: Any) -> list[int]:
    """The first and the last, then the middle, then the quarters, and so on."""
    counts = (2**level + 1 for level in range(len(items).bit_length() + 1) if len(items))
    places = (np.linspace(0, len(items) - 1, count).round().astype(int) for count in counts)
    return list(dict.fromkeys(item for each in places for item in items[each].tolist()))


def _predict(rerun: Rerun, given: dict[str, Any], names: tuple[str, ...], rows: Any) -> Any:
    return _as_array(rerun(tuple(_take(v, rows) if k in names else v for k, v in given.items())))


def _answers(predict: Code, rows: Any, total: int) -> list[Any]:
    """The predictions for these rows, made without the others.

    Honest code may need a week of rows to work at all. So if it fails on a short prefix, that is
    padded to full length in two different ways, and must get the same predictions in both.
    """
    if len(rows) >= total // 4:
        return [predict(rows)]
    with suppress(Exception):
        if not _misshapen(answer := predict(rows), rows):
            return [answer]
    futures = np.resize(rows, total - len(rows)), np.setdiff1d(np.arange(total), rows)[::-1]
    return [predict(np.append(rows, future))[: len(rows)] for future in futures]


def _text(number: float, digits: int) -> str:
    return np.format_float_positional(float(number), digits, fractional=False, trim="-")


def _as_array(result: Any) -> Any:
    result = plain(result)
    if is_frame(result):
        result = result.to_numpy().tolist()
    is_text = isinstance(result, list) and all(isinstance(each, str) for each in result)
    return np.array(result) if is_text else with_arrays(result)


def _misshapen(result: Any, rows: Any) -> Difference | None:
    if result is None:
        return Difference("returns_none")
    if not is_finite(result):
        return objection(say("grading.not_finite"))
    if not (isinstance(rows, np.ndarray | list) or is_frame(rows)):
        return None
    shape = result.shape if isinstance(result, np.ndarray) else ()
    # A column would be broadcast against a flat truth, and get a score that means nothing.
    is_column = shape[1:] == (1,) and getattr(rows, "ndim", 1) == 1
    if shape[:1] == (len(rows),) and not is_column:
        return None
    return objection(say("grading.one_for_each_row", count=len(rows), shape=shape))


def _take(value: Any, rows: Any) -> Any:
    if is_frame(value):
        taken = value.iloc[rows]
        is_counted = list(value.index) == list(range(len(value)))
        return taken.reset_index(drop=True) if is_counted else taken
    return value[rows] if isinstance(value, np.ndarray) else [value[row] for row in rows]
