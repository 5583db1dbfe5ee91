"""Looks for the fewest and likeliest edits that make a function pass all of its cases.

Edits are tried in order of cost. One that only helps, say by passing more cases, gives a new draft,
and the edits to that draft join the same queue. So two everyday slips are found before one rare.
"""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from ..exercise.trials import Case, Trial
from ..results.values import size
from .edits import Edit, Patch
from .nearness import nearness
from .pieces import Piece, Suspects
from .trying import Trier, Unfit

MOST_EDITS = 3
_PROBES = 3
_SAMPLE = 10
_COMMON = 2.6
"""An edit that costs no more than this is followed up even if it shows no gain."""
_RARE = 3.5
"""An edit that costs this much is tried only alone. With others it could rewrite anything."""


@dataclass
class _Draft:
    patch: Patch
    score: float
    depth: int = 0
    handicap: float = 0
    """It is added to the cost of each edit to this draft."""
    sources: dict[str, str] = field(default_factory=dict)
    """The pieces that differ from the program's, ready to compile."""
    probes: list[Trial] = field(default_factory=list)
    """A few cases that it fails in different ways. An edit must do better on one of them."""
    untried: list[tuple[Piece, Edit]] | None = None
    children: int = 0


class Search:
    def __init__(self, trier: Trier, suspects: Suspects, trials: list[Trial]) -> None:
        """`trials` are those of the program as it stands."""
        self._trier, self._suspects = trier, suspects
        self._cases = [trial.case for trial in trials]
        sample = _varied(trials)
        self._sample = [trial.case for trial in sample]
        self._queue: list[tuple[float, int, _Draft]] = []
        self._order = count()
        self._seen: set[str] = set()
        self._outcomes: set[str] = set()
        self._push(0, _Draft(Patch(trier.program.code), _score(sample)))
        self.most_edits = MOST_EDITS
        self.tried = 0

    def mends(self, goes_on: Callable[[], bool]) -> Iterator[Patch]:
        """Patches with which every case passes, the likeliest first."""
        while self._queue and goes_on():
            draft = heapq.heappop(self._queue)[-1]
            if draft.depth >= self.most_edits:
                continue
            if draft.untried is None:
                draft.untried = self._open(draft)
            elif patch := self._try(draft, *draft.untried.pop()):
                yield patch
            if draft.untried:
                self._push(draft.handicap + draft.untried[-1][1].cost, draft)

    def also_pass(self, case: Case) -> None:
        """A patch has turned out to fail this case, so later ones are held to it."""
        self._cases.append(case)
        self._sample.append(case)

    def _push(self, priority: float, draft: _Draft) -> None:
        heapq.heappush(self._queue, (priority, next(self._order), draft))

    def _open(self, draft: _Draft) -> list[tuple[Piece, Edit]]:
        """Watch the draft run, to learn where it fails and what its variables hold."""
        lines: set[int] = set()
        values: dict[str, dict[str, Any]] = {}
        ways: dict[object, Trial] = {}
        with self._trier.using(draft.sources):
            for case in reversed(self._sample):
                trial, meter = self._trier.watch(case)
                for name, found in meter.values.items():
                    values[name] = found | values.get(name, {})
                if not trial.passed:
                    lines |= meter.lines
                    ways[nearness(trial), frozenset(meter.lines)] = trial
        draft.probes = sorted(ways.values(), key=lambda each: size(each.case.arguments))[:_PROBES]
        edits = self._suspects.edits(draft.patch.result, self._trier.program.names, values, lines)
        return [each for each in edits if not draft.depth or each[1].cost < _RARE]

    def _try(self, draft: _Draft, piece: Piece, edit: Edit) -> Patch | None:
        sources = draft.sources | {piece.name: piece.source_with(edit)}
        if (key := "".join(sources.values()).replace(" (", "(")) in self._seen:
            return None
        self._seen.add(key)
        self.tried += 1
        is_last = draft.depth + 1 == self.most_edits or edit.cost >= _RARE
        try:
            with self._trier.using(sources):
                if is_last and not self._trier.passes([each.case for each in draft.probes]):
                    return None
                if not is_last and (effect := self._effect(draft)) != "helps":
                    if effect == "changes" and edit.cost <= _COMMON and not draft.depth:
                        self._keep_in_reserve(draft, edit, sources)
                    return None
                trials = [self._trier.attempt(case) for case in self._sample]
                if _score(trials) == 1:
                    if not (failure := self._trier.first_failure(self._cases)):
                        return draft.patch.then(edit)
                    self._sample.append(failure.case)
                    trials.append(failure)
        except Unfit:
            return None
        if not is_last:
            self._keep(draft, edit, sources, trials)
        return None

    def _effect(self, draft: _Draft) -> Literal["helps", "changes", "harms", "none"]:
        is_changed = False
        for before in draft.probes:
            after = self._trier.attempt(before.case)
            if nearness(after) > nearness(before):
                return "helps"
            if nearness(after) < nearness(before) - 0.1:
                return "harms"
            is_changed = is_changed or not after.agrees_with(before)
        return "changes" if is_changed else "none"

    def _keep_in_reserve(self, draft: _Draft, edit: Edit, sources: dict[str, str]) -> None:
        """Of two slips that spoil the same cases, mending either alone shows no gain."""
        handicap = 1.5 + edit.cost
        child = _Draft(draft.patch.then(edit), draft.score, MOST_EDITS - 1, handicap, sources)
        self._push(handicap + 1, child)

    def _keep(
        self, draft: _Draft, edit: Edit, sources: dict[str, str], trials: list[Trial]
    ) -> None:
        """A draft waits less the more it has gained, and longer if another behaves like it."""
        gain = ((score := _score(trials)) - draft.score) / max(1 - draft.score, 0.05)
        if gain < -0.1:
            return
        outcome = repr([round(nearness(each), 2) for each in trials])
        is_repeat = outcome in self._outcomes
        self._outcomes.add(outcome)
        handicap = draft.handicap + 1 + edit.cost / 2 - gain + is_repeat + draft.children / 10
        draft.children += 1
        patch = draft.patch.then(edit)
        self._push(handicap + 0.5, _Draft(patch, score, draft.depth + 1, handicap, sources))


def _score(trials: list[Trial]) -> float:
    return sum(map(nearness, trials)) / len(trials)


def _varied(trials: list[Trial]) -> list[Trial]:
    """A few that stand for all: small and large, failing and passing."""
    by_size = sorted(trials, key=lambda trial: size(trial.case.arguments))
    failing = [trial for trial in by_size if not trial.passed]
    passing = [trial for trial in by_size if trial.passed]
    named = [trial for trial in trials if trial.case.name]
    chosen = [*failing[:2], *named[:5], *failing[::-3][:2], *passing[::-3], *failing]
    return list({id(trial): trial for trial in chosen}.values())[:_SAMPLE]
