"""A project: a scenario that yields a loss for each training step, and returns what is scored.

Grading runs only its first steps. Once every part passes, grading/training.py runs them all.
"""

import inspect
import math
from collections.abc import Generator, Sequence
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from ..faults import LessonError
from ..runner.program import Program
from ..words import say
from .function import NamedCase
from .patching import patched
from .scenario import Declared, Scenario
from .source import Code
from .trials import Objection

_TRIAL_STEPS = 2


class Project(Scenario):
    trains = True

    def __init__(self, code: Code, exercise: Declared, targets: Sequence[str]) -> None:
        if not inspect.isgeneratorfunction(code):
            raise LessonError("A project yields each step's loss. Write `yield from train(...)`.")
        super().__init__(code, exercise, targets)
        self.labels = []

    def named_cases(self) -> list[NamedCase]:
        name, scoring = self.solution.__name__, self.scoring
        if len(self.cases) != 1 or not scoring:
            raise LessonError(f"A project trains once. Give it one {name}.case and @{name}.score.")
        if self.mistakes or self.generators or scoring.alone or scoring.in_order:
            raise LessonError(
                f"A mistake, a generator, `alone` or `in_order` would train {name} again. Remove "
                "it, or move it to a scenario that takes a few steps."
            )
        return self.cases

    def theirs(self, program: Program) -> Code:
        def trial(*arguments: Any) -> None:
            for step, loss in enumerate(islice(self.steps(program, arguments), _TRIAL_STEPS), 1):
                checked(loss, step)

        return trial

    def steps(
        self, program: Program, arguments: tuple[Any, ...], watching: Code | None = None
    ) -> Generator[Any, None, Any]:
        """The project, on the student's code. `watching` wraps each of their generators."""
        watched = {}
        for name in self.targets:
            if inspect.isgeneratorfunction(solution := self._exercise.written.get(name)):
                if not inspect.isgeneratorfunction(program.names[name]):
                    raise Objection(say("training.no_yield", name=name))
                if watching:
                    watched[name] = watching(program.names[name], solution)
        with patched(program.names, watched):
            steps: Generator[Any, None, Any] = super().theirs(program)(*arguments)
        return steps


def checked(loss: Any, step: int, limit: float = math.inf) -> float:
    """What a step yielded, as a number."""
    if isinstance(loss, np.ndarray) and loss.size == 1:
        loss = loss.item()
    if not isinstance(loss, (float, Real)):
        raise Objection(say("training.not_a_loss", step=step, type=type(loss).__name__))
    if not abs(float(loss)) < limit:
        raise Objection(say("training.loss_diverged", step=step, loss=f"{float(loss):.3g}"))
    return float(loss)
