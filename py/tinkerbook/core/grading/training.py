"""Run a project's training in short slices of time, so that the page can show and stop it."""

import gc
import math
import time
from collections.abc import Generator
from typing import Any

from ...on_demand.training.loss_history import DIVERGED, History
from ..exercise.project import Project, checked
from ..exercise.trials import Trial
from ..markup import Html, tag
from ..results.values import fresh, settled
from ..runner.keyboard import reseed
from ..runner.program import Program, draw
from .cases import Suite, raised
from .grade import Verdict
from .loss_curve import Extremes, likely_cause
from .trained_model import TrainedModel

# Garbage collection takes as long as a quick step, so it waits for more new objects than this.
_FEW_OBJECTS = 10


class Training:
    def __init__(self, suite: Suite, program: Program) -> None:
        self.history = History()
        self.model = TrainedModel()
        self._suite, self._program = suite, program
        self._extremes = Extremes()
        self._steps = self._all_steps()

    def _all_steps(self) -> Generator[Any, None, Any]:
        project = self._suite.function
        assert isinstance(project, Project)
        reseed(0)  # The same code gets the same score.
        arguments = fresh(self._suite.cases[0].arguments)
        return (yield from project.steps(self._program, arguments, self.model.watching))

    def advance(self, seconds: float = math.inf) -> Verdict | None:
        """Take steps for about this long. There is a verdict once training is over."""
        deadline, case = time.monotonic() + seconds, self._suite.cases[0]
        try:
            while True:
                self.history.add((checked(next(self._steps), self.history.steps + 1, DIVERGED),))
                self._extremes.add(self.history.loss)
                self._free_last_step()
                if time.monotonic() >= deadline:
                    return None
        except StopIteration as end:
            trial = Trial(case, settled(end.value))
            self._suite.judge(trial, lambda _: trial.result)
        except MemoryError:
            raise
        except Exception as error:
            trial = raised(case, error)
        if trial.passed:
            return Verdict(self._suite, "passed", [trial])
        cause = trial.score and likely_cause(self.history, self._extremes)
        return Verdict(self._suite, "failed", [trial], shown=trial, notes=[cause] if cause else [])

    def _free_last_step(self) -> None:
        """An autograd's graph often sits in a cycle of references.

        The collector counts objects and not bytes, so by itself it lets many steps' arrays pile
        up. What outlives the first step is frozen, so that collecting after every step walks only
        through what training has made since.
        """
        is_first = self.history.steps == 1
        if is_first or gc.get_count()[0] > _FEW_OBJECTS:
            gc.collect()
        if is_first:
            gc.freeze()

    def curve(self) -> Html:
        return tag("div", draw([self.history.plot()]), class_="loss-curve")
