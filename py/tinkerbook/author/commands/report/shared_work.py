"""Find work that is in the files of several students, from a shared browser or an import."""

import heapq
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, repeat
from operator import itemgetter

from .students import LessonWork

# One match can be chance: in a large class, two students do answer in the same millisecond.
_BEYOND_CHANCE = 2


def traces_of(works: list[LessonWork]) -> Sequence[int]:
    """A sorted hash of each step and the time when it was done. Hashes take little memory."""
    moments = (each for work in works for copy in work.copies for each in copy.moments())
    steps = {time: id for id, time in sorted(moments, key=itemgetter(0)) if time}
    return array("q", sorted(map(hash, steps.items())))


def sharers(traces: dict[str, Sequence[int]]) -> Iterator[list[str]]:
    """Each group of names that have the same traces."""
    merged = heapq.merge(*(zip(each, repeat(name)) for name, each in traces.items()))
    groups = Counter(tuple(name for _, name in same) for _, same in groupby(merged, itemgetter(0)))
    for names, count in sorted(groups.items()):
        if len(names) > 1 and count >= _BEYOND_CHANCE:
            yield list(names)
