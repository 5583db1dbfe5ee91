"""A scenario: a few lines that test a class or function by using it.

It runs once on the solution and once on the student's code, and the results are compared.
"""

import ast
import inspect
from collections.abc import Callable, Mapping, Sequence
from types import CodeType, FunctionType
from typing import Any, Protocol, Unpack

from ..faults import LessonError, no_such
from ..runner.program import Program
from .function import Function, Options
from .patching import patched
from .source import Code, definition, source_of, with_callees

_LONGEST_LABEL = 40


class Declared(Protocol):
    """What a scenario needs of its exercise."""

    definitions: dict[str, Code]
    written: dict[str, Code]

    @property
    def imported(self) -> Mapping[str, object]: ...


class Scenario(Function):
    is_called_directly = False

    def __init__(
        self, code: Code, exercise: Declared, targets: Sequence[str], **options: Unpack[Options]
    ) -> None:
        super().__init__(code, **options)
        self._exercise = exercise
        self.name = ", ".join(targets)
        self.targets = [each for target in targets for each in _expanded(exercise, target)]
        labels = returned(code)
        if len(set(labels)) == len(labels) and all(len(x) <= _LONGEST_LABEL for x in labels):
            self.labels = labels

    def _helpers(self) -> dict[str, Code]:
        """The author's private functions."""
        home = self.solution.__globals__
        return {
            name: value
            for name, value in home.items()
            if isinstance(value, FunctionType) and value.__globals__ is home
            if name not in self._exercise.definitions
        }

    def shown_with_call(self) -> list[Code]:
        return [*with_callees(self.solution, self._helpers()), self.solution]

    def theirs(self, program: Program) -> Code:
        """The scenario, with each of the starter's names meaning the student's version."""
        names = dict(self.solution.__globals__, __builtins__=program.names["__builtins__"])
        names |= {name: _moved(code, names) for name, code in self._helpers().items()}
        shared = [*self._exercise.definitions, *self._exercise.imported]
        names |= {name: program.names[name] for name in shared if name in program.names}
        return _moved(self.solution, names)

    def stand_ins(self, names: dict[str, Any], on_call: Callable[[], None]) -> dict[str, Any]:
        return {each: right_version(self._exercise, each, names, on_call) for each in self.targets}

    def _called_like_the_solution(self, code: Code) -> Code:
        """A mistake with a target's own parameters is a wrong version of that target."""
        wanted = list(inspect.signature(code).parameters)
        members = {each: _member(self._exercise.definitions, each) for each in self.targets}
        alike = [
            target
            for target, member in members.items()
            if list(inspect.signature(_function_in(member)).parameters) == wanted
        ]
        if not alike:
            return super()._called_like_the_solution(code)
        target = next((each for each in alike if each.endswith(f".{code.__name__}")), alike[0])

        def call(*arguments: Any) -> Any:
            # A wrong function may call the right one by its name, so it keeps the unpatched names.
            own = code if "." in target else _moved(code, dict(code.__globals__))
            wrong = _like(members[target], own)
            with patched(self.solution.__globals__, {target: wrong}):
                return self.solution(*arguments)

        return call


def returned(code: Code) -> list[str]:
    """The expressions that a function returns, if its one `return` is its last line."""
    node = definition(code)
    last = node.body[-1]
    if not isinstance(last, ast.Return) or last.value is None:
        return []
    others = (each for each in node.body[:-1] if not isinstance(each, ast.FunctionDef))
    if any(isinstance(inner, ast.Return) for each in others for inner in ast.walk(each)):
        return []
    items = last.value.elts if isinstance(last.value, ast.Tuple) else []
    if len(items) < 2 or any(isinstance(item, ast.Starred) for item in items):
        items = [last.value]
    return [ast.unparse(item) for item in items]


def _expanded(exercise: Declared, target: str) -> list[str]:
    """A class stands for all of its methods."""
    name = target.partition(".")[0]
    if name not in exercise.definitions:
        raise no_such("solution above this line", name, exercise.definitions)
    body = definition(exercise.definitions[name]).body if _is_class(exercise, name) else []
    methods = [f"{name}.{each.name}" for each in body if isinstance(each, ast.FunctionDef)]
    if target != name and target not in methods:
        raise no_such("method", target, methods)
    if target == name and _is_class(exercise, name) and not methods:
        raise LessonError(f"{name} has no method to write. Mark it with @exercise.given.")
    return [target] if target != name else list(dict.fromkeys(methods)) or [name]


def _is_class(exercise: Declared, name: str) -> bool:
    return isinstance(exercise.definitions[name], type)


def _moved(code: Code, names: dict[str, Any]) -> Code:
    moved = FunctionType(code.__code__, names, None, code.__defaults__, code.__closure__)
    moved.__kwdefaults__ = code.__kwdefaults__
    return moved


def _member(names: dict[str, Any], target: str) -> Any:
    name, _, method = target.partition(".")
    return vars(names[name])[method] if method else names[name]


def _function_in(member: Any) -> Any:
    """The function beneath a property, a static method or a class method."""
    return getattr(member, "fget", None) or getattr(member, "__func__", member)


def _like(member: Any, code: Code) -> Any:
    if isinstance(member, property):
        return member.getter(code)
    return type(member)(code) if isinstance(member, staticmethod | classmethod) else code


def made_among(source: str | CodeType, target: str, names: dict[str, Any]) -> Any:
    """The function or method that `source` defines, made to work among the student's `names`."""
    name = target.partition(".")[0]
    made: dict[str, Any] = {}
    exec(source, names, made)
    member = _member(made, target)
    for cell in getattr(_function_in(member), "__closure__", None) or ():
        if cell.cell_contents is made[name]:  # This is how `super()` finds its class.
            cell.cell_contents = names.get(name)
    return member


def right_version(
    exercise: Declared, target: str, names: dict[str, Any], on_call: Callable[[], None]
) -> Any:
    """The solution's function or method, which tells `on_call` each time that it is used."""
    member = made_among(source_of(exercise.definitions[target.partition(".")[0]]), target, names)
    code = _function_in(member)

    def call(*arguments: Any, **named: Any) -> Any:
        on_call()
        return code(*arguments, **named)

    return _like(member, call) if isinstance(code, FunctionType) else member
