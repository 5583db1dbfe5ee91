"""Judge the calls that an author forbids or requires. It is loaded only if an exercise has some.

The cases run again on a copy of the program that reports whatever it calls. So a call is known by
the function that is really called, whatever name it goes by, and experiments are not seen at all.
"""

import ast
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any

from ..exercise.earlier import needed_statements
from ..exercise.function import Rule
from ..exercise.given_lines import given_lines
from ..exercise.source import find
from ..runner.errors import FILENAME
from ..runner.program import Program, compiled, run_code
from ..whole_numbers import course_numpy
from ..words import say
from .cases import Suite

_HOOK = "__called__"


@dataclass(frozen=True)
class Breach:
    rule: Rule
    line: int
    sentence: str


def breaches(suite: Suite, program: Program) -> list[Breach]:
    function = suite.function
    witness = _Witness(suite, program)
    with program.output.recording(aloud=False):
        passes = witness.watch_cases()
    found = []
    for rule in function.rules:
        calls = [(line, name) for name, line in witness.lines.items() if name in rule.names]
        if calls and not rule.is_required:
            line, called = min(calls)
            text = say("rules.forbidden", line=line, called=called, name=function.name)
        # Code that fails may have stopped before it reached the call.
        elif rule.is_required and passes and not calls:
            line = _line_of(program.tree, next(iter(function.targets), ""))
            called = f" {say('rules.or')} ".join(f"`{name}`" for name in rule.names)
            text = say("rules.required", line=line, called=called, name=function.name)
        else:
            continue
        found.append(Breach(rule, line, f"{text} {rule.why}".strip()))
    return found


def _line_of(tree: ast.Module, target: str) -> int:
    """Where a function is defined, assigned or imported. A script starts on line 1."""
    if node := find(tree.body, target):
        return node.lineno
    for each in ast.walk(tree):
        match each:
            case ast.Name(name, ast.Store()) | ast.alias(asname=name) if name == target:
                return each.lineno
    return 1


def _reporting(tree: ast.Module, given: set[int]) -> ast.Module:
    """Pass each function that is called through the hook, and each argument that may be one."""

    def hooked(node: ast.expr, *, counts_classes: bool) -> ast.expr:
        details = ast.Constant(node.end_lineno), ast.Constant(counts_classes)
        return ast.copy_location(ast.Call(ast.Name(_HOOK, ast.Load()), [node, *details], []), node)

    for call in [each for each in ast.walk(tree) if isinstance(each, ast.Call)]:
        if call.lineno in given:
            continue
        # `map(set, rows)` calls the class that it is given, but `isinstance(row, set)` does not.
        passed = partial(hooked, counts_classes=getattr(call.func, "id", "") == "map")
        call.func = hooked(call.func, counts_classes=True)
        call.args = [x if isinstance(x, ast.Starred) else passed(x) for x in call.args]
        for keyword in call.keywords:
            keyword.value = passed(keyword.value)
    return ast.fix_missing_locations(tree)


class _Witness:
    def __init__(self, suite: Suite, program: Program) -> None:
        self._suite, self._original = suite, program
        self._exercise = exercise = suite.function.exercise
        self._program = copy(program)
        builtins = program.names["__builtins__"] | {_HOOK: self._see}
        self._names = self._program.names = {"__name__": "__main__", "__builtins__": builtins}
        self._watched = {name for rule in suite.function.rules for name in rule.names}
        # Some of NumPy's functions have two names: `np.abs` calls itself "absolute".
        self._in_numpy = {name: getattr(course_numpy, name, None) for name in self._watched}
        self._provided = {*exercise.definitions, *exercise.imported}
        self.lines: dict[str, int] = {}
        """The line on which each of the rules' names was first called."""

    def watch_cases(self) -> bool:
        """Returns whether they all passed."""
        suite, program = self._suite, self._program
        tree = ast.parse(program.code)
        if not suite.function.is_script:
            tree.body = needed_statements(tree.body, self._provided)
        program.tree = _reporting(tree, given_lines(self._exercise, tree))
        if not suite.function.is_script:
            try:
                self._load()
            except Exception:  # A definition depends on an experiment, so all of it must run.
                whole = ast.parse(program.code)
                program.tree = _reporting(whole, given_lines(self._exercise, whole))
                with suppress(Exception):
                    self._load()
        if any(name.partition(".")[0] not in self._names for name in suite.function.targets):
            return False
        theirs = suite.function.theirs(program)
        trials = [suite.attempt(theirs, case, program) for case in suite.cases]
        return all(trial.passed for trial in trials)

    def _load(self) -> None:
        try:
            run_code(compiled(self._program.tree), self._names)
        finally:
            self.lines.clear()
        targets = self._suite.function.targets
        # The search for a cause puts right versions in the place of other failing functions.
        for name in self._exercise.functions.keys() - targets:
            other = self._original.names.get(name)
            if isinstance(other, FunctionType) and other.__code__.co_filename != FILENAME:
                self._names[name] = other
        for name in targets:  # As in `top_k = sorted`, where no line of theirs makes the call.
            if not find(self._original.tree.body, name):
                self._see(self._names.get(name), _line_of(self._original.tree, name), True)

    def _see(self, value: Any, line: int, counts_classes: bool) -> Any:
        if callable(value) and (counts_classes or not isinstance(value, type)):
            with suppress(Exception):  # An object's own `__getattr__` may raise anything.
                for name in self._watched:
                    if name not in self.lines and self._is_called(value, name):
                        self.lines[name] = line
        return value

    def _is_called(self, value: Any, name: str) -> bool:
        while type(value) is partial:  # NumPy's stand-ins extend it, and have their own names.
            value = value.func
        if name in self._exercise.definitions and value is self._names.get(name):
            return True
        if value is self._in_numpy[name]:
            return True
        if getattr(value, "__name__", None) != name:
            return False
        # A function that the student has added is judged by what it calls, and not by its name.
        owner, _, method = getattr(value, "__qualname__", name).partition(".")
        is_in_editor = getattr(value, "__module__", None) == "__main__"
        return not is_in_editor or (owner in self._exercise.definitions and method == name)
