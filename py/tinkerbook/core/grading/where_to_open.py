"""Choose the step at which Step through opens: the one where things first go wrong."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any

from ..exercise.trials import Case
from ..runner.recorder import Recorder
from ..runner.variables import Extent, extent_of
from ..words import say
from .cases import Suite

if TYPE_CHECKING:
    from ..messages.runs import Opening

Extents = dict[tuple[str, str], list[Extent]]
"""Each extent that a variable has had, by the names of its function and itself."""


def _opening(step: int, reason: str, **slots: object) -> "Opening":
    return {"step": step, "note": say(f"steps.opened_{reason}", **slots)}


def at_cause(recorder: Recorder, line: int, mended: Recorder | None) -> "Opening | None":
    """`mended` is the same call without the slip, which shows the pass of a loop that matters."""
    visits = [place for place in recorder.line_starts if recorder.steps[place]["line"] == line]
    if not visits:
        return None
    pairs = zip(_states(recorder), _states(mended), strict=False) if mended else ()
    parting = next((place for place, (own, right) in enumerate(pairs) if own != right), 0)
    before = [place for place in visits if place < parting]
    return _opening(before[-1] if before else visits[0], "cause", line=line)


def _states(recorder: Recorder) -> Iterator[object]:
    variables = list(recorder.variables)
    for step in recorder.steps:
        values = [{variables[place] for place in call["variables"]} for call in step["calls"]]
        yield step["note"], step["printed"], values


def at_error(recorder: Recorder, error: BaseException | None) -> "Opening | None":
    """An error that the code caught is not what went wrong, so this takes the one that escaped."""
    step = recorder.step_that_raised(error)
    return None if step is None else _opening(step, "error")


def at_odd_extent(recorder: Recorder, suite: Suite, case: Case) -> "Opening | None":
    """The first variable to take a shape or size that it keeps, and the solution's never has.

    Only its last one counts, since a list that is being filled is too short until it is full.
    """
    if suite.function.scoring:  # Any method may be right, and the solution may train for long.
        return None
    right = _extents_in_solution(suite, case, {name for name, _ in recorder.extents})
    odd = [
        (since, name, extent, others[-1])
        for function, variables in recorder.extents
        for name, (extent, since) in variables.items()
        if extent and (others := right.get((function, name)))
        if all(extent.differs_from(other) for other in others)
    ]
    if not odd:
        return None
    step, name, own, expected = min(odd)
    return _opening(step, "extent", name=name, own=_in_words(own), right=_in_words(expected))


def _in_words(extent: Extent) -> str:
    if extent.is_length:
        return say("steps.has_length", length=extent.shape[0])
    return say("steps.has_shape", shape=extent.shape) if extent.shape else say("steps.is_number")


def _extents_in_solution(suite: Suite, case: Case, functions: set[str]) -> Extents:
    function = suite.function
    home = function.solution.__code__
    found: Extents = defaultdict(list)

    def trace(frame: FrameType, *_: Any) -> Any:
        code = frame.f_code
        owner = "<module>" if function.is_script and code is home else code.co_qualname
        if code.co_filename != home.co_filename or owner not in functions:
            return None
        for name, value in frame.f_locals.items():
            if (extent := extent_of(value)) and found[owner, name][-1:] != [extent]:
                found[owner, name].append(extent)
        return trace

    def traced(*arguments: Any) -> Any:
        before = sys.gettrace()
        sys.settrace(trace)
        try:
            return function(*arguments)
        finally:
            sys.settrace(before)

    suite.attempt(function, case, watched=traced)
    return found


def at_result(recorder: Recorder, suite: Suite) -> "Opening":
    """A scenario makes many calls and a script makes none, so neither has one wrong return."""
    if suite.function.is_called_directly and recorder.last_return is not None:
        return _opening(recorder.last_return, "return")
    return _opening(len(recorder.steps) - 1, "end")
