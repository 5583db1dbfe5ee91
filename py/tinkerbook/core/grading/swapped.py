"""Tell a student whose failing function passes a call's arguments in the wrong order.

A call is suspect when an argument is named like a parameter at another position. That alone proves
nothing, since the callee may be symmetric, so the function is tried with the call put in order.
"""

import ast
import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from ..exercise.exercise import Exercise
from ..exercise.source import find
from ..exercise.starter import solution
from ..exercise.trials import Case, Trial
from ..runner.errors import FILENAME
from ..runner.program import Program, compiled
from ..words import say
from .grade import Verdict

_MOST_TRIED = 3


class _Suspect(NamedTuple):
    caller: str
    call: ast.Call
    parameters: list[str]
    in_order: list[ast.expr]

    def note(self, key: str) -> str:
        name = ast.unparse(self.call.func)
        signature = f"{name}({', '.join(self.parameters)})"
        return say(key, line=self.call.lineno, name=name, signature=signature)


def blame_swaps(exercise: Exercise, program: Program, verdict: Verdict) -> bool:
    """Add a note to a failing verdict if one of its calls is out of order. Says whether it did."""
    trial, function = verdict.shown, verdict.suite.function
    if not trial or verdict.mistake:
        return False
    # A score takes a whole training to find again. A project's first steps are cheap.
    is_cheap = not function.scoring or (function.trains and not trial.score)
    for suspect in [*_suspects(exercise, program, function.targets)][:_MOST_TRIED]:
        is_proved = is_cheap and _is_proved(suspect, program, verdict, trial)
        if is_proved or (function.scoring and _is_plain(suspect, exercise)):
            key = "grading.swapped" if is_proved else "grading.names_swapped"
            verdict.swapped_call = suspect.note(key)
            return True
    return False


def _suspects(exercise: Exercise, program: Program, targets: list[str]) -> Iterator[_Suspect]:
    """Look in the targets, and in any helpers of the student's own that they call."""
    callers = list(targets)
    for caller in callers:
        node = find(program.tree.body, caller)
        for call in ast.walk(node) if node else ():
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "id", None)
            if name and name not in callers and name not in exercise.definitions:
                callers.append(name)
            if len(call.args) > 1 and isinstance(node, ast.FunctionDef):
                parameters = _parameters(call.func, program.names)
                if (in_order := _in_order(call.args, parameters)) != call.args:
                    yield _Suspect(caller, call, parameters, in_order)


def _parameters(called: ast.expr, names: dict[str, Any]) -> list[str]:
    """Those of a function or a class, or of a method that only one of the program's classes has."""
    callee, is_bound = names.get(getattr(called, "id", "")), False
    if isinstance(called, ast.Attribute):
        classes = (each for each in names.values() if isinstance(each, type))
        methods = [vars(each)[called.attr] for each in classes if called.attr in vars(each)]
        callee, is_bound = methods[0] if len(methods) == 1 else None, True
    if isinstance(callee, FunctionType | type):
        with suppress(TypeError, ValueError):
            found = [*inspect.signature(callee).parameters.values()][is_bound:]
            return [each.name for each in found if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return []


def _in_order(arguments: list[ast.expr], parameters: list[str]) -> list[ast.expr]:
    """An argument that names one parameter goes to its place. The others keep their order."""
    if len(arguments) > len(parameters):
        return arguments
    wanted = parameters[: len(arguments)]
    placed: dict[str, ast.expr] = {}
    # A bare name has the first claim, ahead of `ids[:, 1:]` or `p["places"]`.
    for argument in sorted(arguments, key=lambda each: not isinstance(each, ast.Name)):
        fields = (
            getattr(x, key, "") for x in ast.walk(argument) for key in ("id", "attr", "value")
        )
        if len(named := set(wanted).intersection(fields)) == 1:
            placed.setdefault(named.pop(), argument)
    others = (each for each in arguments if each not in placed.values())
    return [placed.get(name) or next(others) for name in wanted]


def _is_proved(suspect: _Suspect, program: Program, verdict: Verdict, shown: Trial) -> bool:
    """With the call in order, either every case passes, or the call stops raising its error."""
    suite, call = verdict.suite, suspect.call

    def attempt(case: Case) -> Trial:
        return suite.attempt(suite.function.theirs(program), case, program)

    with suppress(Exception), program.output.recording(aloud=False):
        # The verdict may have come from a run with stand-ins for other functions.
        before = attempt(shown.case)
        with _put_in_order(suspect, program):
            after = attempt(shown.case)
            if after.passed and not before.passed and all(attempt(x).passed for x in suite.cases):
                return True
            return _raised_in(call, before) and not _raised_in(call, after)
    return False


@contextmanager
def _put_in_order(suspect: _Suspect, program: Program) -> Iterator[None]:
    """Give the caller other code for a while. No definition is run again."""
    name, _, method = suspect.caller.partition(".")
    caller = inspect.unwrap(getattr(program.names[name], method) if method else program.names[name])
    call, written, original = suspect.call, suspect.call.args, caller.__code__
    call.args = suspect.in_order
    try:
        code = compiled(program.tree)
        for part in suspect.caller.split("."):
            *_, code = (x for x in code.co_consts if isinstance(x, CodeType) and x.co_name == part)
        caller.__code__ = code
        yield
    finally:
        call.args, caller.__code__ = written, original


def _raised_in(call: ast.Call, trial: Trial) -> bool:
    frames = traceback.walk_tb(trial.error.__traceback__ if trial.error else None)
    lines = range(call.lineno, (call.end_lineno or call.lineno) + 1)
    return any(frame.f_code.co_filename == FILENAME and line in lines for frame, line in frames)


def _is_plain(suspect: _Suspect, exercise: Exercise) -> bool:
    """Two variables have exactly the names of other parameters, and the solution's don't."""
    call = suspect.call
    moved = [a for a, b in zip(call.args, suspect.in_order, strict=True) if a is not b]
    return (
        sum(getattr(each, "id", "") in suspect.parameters for each in moved) > 1
        and getattr(call.func, "id", suspect.caller) != suspect.caller
        and ast.unparse(call) not in ast.unparse(ast.parse(solution(exercise)))
    )
