"""One function of an exercise, with its cases, mistakes and hints."""

import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from ..faults import LessonError
from ..results.values import fresh, settled
from ..seeded import Seeded
from .by_position import positional
from .source import Code

if TYPE_CHECKING:
    from ..runner.program import Program
    from .scoring import Scoring

Raises = type[Exception] | tuple[type[Exception], ...]
Generator = Callable[[Seeded], dict[str, Any]]

TIME_LIMIT = 10


class Options(TypedDict, total=False):
    tolerance: float
    tiny: bool
    indices: bool
    lists: bool | None
    prints: bool
    raises: Raises


@dataclass(frozen=True)
class NamedCase:
    name: str
    arguments: dict[str, Any]
    line: int


@dataclass(frozen=True)
class Mistake:
    message: str
    code: Code
    line: int


class Rule(NamedTuple):
    """Calls that the student's code must not make, or must make one of."""

    names: tuple[str, ...]
    is_required: bool
    why: str
    line: int


class Function:
    """This is what `@exercise.solution` makes of a function that the student must write.

    Calling it calls your solution, and its methods declare how the student's version is graded.
    Scenarios, projects and scripts have the same methods. They differ in how the student's version
    is made.
    """

    is_called_directly = True
    is_script = False
    has_one_outcome = False
    trains = False
    time_limit: float = TIME_LIMIT
    exercise: Any
    """The `Exercise` that grades it. Importing that class here would make a circle."""

    def __init__(
        self,
        solution: Code,
        *,
        tolerance: float = 1e-9,
        tiny: bool = False,
        indices: bool = False,
        lists: bool | None = None,
        prints: bool = False,
        raises: Raises = (),
    ) -> None:
        self.solution = solution
        self.name = self.__name__ = solution.__name__
        self.line = solution.__code__.co_firstlineno
        self.signature = inspect.signature(solution)
        self.tolerance = tolerance
        self.tiny = tiny
        self.indices = indices
        self.lists = lists
        self.prints = prints
        self.raises = raises
        self.targets = [self.name]
        """The functions and methods that the student writes for this."""
        self.labels: list[str] = []
        self.scoring: Scoring | None = None
        self.cases: list[NamedCase] = []
        self.generators: list[tuple[Generator, int]] = []
        self.mistakes: list[Mistake] = []
        self.hints: list[str] = []
        self.rules: list[Rule] = []
        self.pictures: list[Code] = []
        self.outline: Code | None = None
        self.referee: Code | None = None
        parameters = self.signature.parameters.values()
        if any(each.kind is not each.POSITIONAL_OR_KEYWORD for each in parameters):
            raise LessonError(f"{self.name} has *, / or ** among its parameters. Use plain ones.")

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.solution(*arguments, **named)

    def theirs(self, program: "Program") -> Code:
        """The student's version."""
        return positional(program.names[self.name])

    def stand_ins(self, names: dict[str, Any], on_call: Callable[[], None]) -> dict[str, Any]:
        """Correct versions of this part's targets, to swap in while another part is graded."""
        return {}

    def rehearse(self, program: "Program") -> None:
        program.execute()

    def shown_with_call(self) -> list[Code]:
        """The author's functions to show with a failing call, so that the student can rerun it."""
        return []

    def named_cases(self) -> list[NamedCase]:
        return self.cases

    def split(self, given: dict[str, Any]) -> tuple[dict[str, Any], Sequence[str] | None, Any]:
        """A case's arguments, the lines that it types, and the truth that it is scored on."""
        case_keys = {"input", "truth"} if self.scoring else {"input"}
        case_keys -= set(self.signature.parameters)
        typed, truth = (given.get(key) if key in case_keys else None for key in ("input", "truth"))
        if typed is not None:
            typed = typed.splitlines() if isinstance(typed, str) else [str(x) for x in typed]
        return {key: value for key, value in given.items() if key not in case_keys}, typed, truth

    def observe(
        self, call: Callable[[], Any], typed: Sequence[str] | None, program: "Program | None" = None
    ) -> Any:
        """Make a call and capture its result and output. Without `program`, it is the author's."""
        if typed is None and not (self.prints or self.labels or self.is_script):
            return settled(call())
        from .observed import Observed, at_console

        with at_console(typed or (), program) as console:
            value = settled(call())
        if not (self.prints or self.labels):
            return value
        return Observed(value, self.labels, console.printed.getvalue() if self.prints else None)

    def expect(self, call: Callable[[], Any], typed: Sequence[str] | None) -> Any:
        """What the solution does, which may be to raise an exception that it declared."""
        try:
            return self.observe(call, typed)
        except self.raises as error:
            from .observed import Raised

            return Raised(type(error).__name__)

    def case(self, name: str, /, **arguments: Any) -> None:
        """Add a test case that the student sees under `name`, with these `arguments`.

        The expected value is whatever the solution returns. `input=[…]` gives lines for `input()`
        to read, and `truth=…` gives a `score` something that the student's code does not get.
        """
        self.cases.append(NamedCase(name, arguments, sys._getframe(1).f_lineno))

    def hint(self, text: str) -> None:
        """Add a hint, whose `text` is Markdown. Hints open one at a time, in the order added."""
        self.hints.append(text)

    def forbid(self, *names: str, why: str = "") -> None:
        """Fail an answer that calls a function or method with any of these `names`.

        A call counts under any alias, and in the student's own helpers. The verdict names its line,
        and adds `why`, in which backticks mark code.
        """
        self._add_rule(names, why, is_required=False)

    def require(self, *names: str, why: str = "") -> None:
        """Fail an answer that calls none of these `names` in any case, and tell the student `why`.

        To require two calls, use this twice.
        """
        self._add_rule(names, why, is_required=True)

    def _add_rule(self, names: tuple[str, ...], why: str, *, is_required: bool) -> None:
        if not names or not all(isinstance(name, str) and name.isidentifier() for name in names):
            raise LessonError(
                'Name each call in quotes and without dots, as in "sort" for np.sort. '
                'Give a reason as why="...".'
            )
        self.rules.append(Rule(names, is_required, why, sys._getframe(2).f_lineno))

    def generate(self, generator: Generator | None = None, /, *, count: int = 20) -> Any:
        """Decorate `generator`, a function that makes a random test case.

        It takes a `Seeded` and returns a dict of arguments, and it is called `count` times.
        """
        if generator is None:
            return partial(self.generate, count=count)
        self.generators.append((generator, count))
        return generator

    def mistake(self, message: str, code: Code | None = None, /) -> Any:
        """Declare a typical wrong answer. A student whose results match it is shown `message`.

        Pass the wrong function as `code`, or decorate it. It takes any of the solution's parameters
        by their names, and `right` for the solution's result.
        """
        if not isinstance(message, str):
            raise LessonError(f'A mistake needs a message. Write @{self.name}.mistake("...").')
        if code is None:
            return partial(self.mistake, message)
        line = code.__code__.co_firstlineno
        self.mistakes.append(Mistake(message, self._called_like_the_solution(code), line))
        return code

    def _called_like_the_solution(self, code: Code) -> Code:
        wanted = list(inspect.signature(code).parameters)
        if not set(wanted) <= {*self.signature.parameters, "right"}:
            raise LessonError(
                f"This mistake's parameters differ from {self.name}{self.signature}. Use any of "
                "those names, and `right` for the solution's result."
            )

        def call(*arguments: Any) -> Any:
            bound = self.signature.bind(*arguments)
            bound.apply_defaults()
            given = bound.arguments
            if "right" in wanted and "right" not in given:
                given["right"] = self.solution(*fresh(arguments))
            return code(**{name: given[name] for name in wanted})

        return call

    def skeleton(self, code: Code) -> Code:
        """Decorate `code`, a function whose body goes in the starter with `...` for each blank."""
        self.outline = code
        return code

    def judge(self, code: Code) -> Code:
        """Decorate `code`, a function that decides what is right where several results are.

        It takes the result and then the case's arguments. It returns None to accept the result, or
        else a sentence that says what is wrong.
        """
        self.referee = code
        return code

    def score(
        self,
        label: str,
        /,
        *,
        beat: float | Code,
        lower: bool = False,
        alone: str | Sequence[str] = (),
        in_order: str | Sequence[str] = (),
        tries: int | None = None,
    ) -> Callable[[Code], Code]:
        """Decorate a function that scores a result, so that any result with a good score passes.

        The function takes the result, and then `truth` or any parameter by name, and returns a
        number that the student sees as `label`. A result passes if that is above `beat`, or below
        it if you set `lower`. `beat` can be a function of `truth` and any parameters.

        Two options catch leaks. `alone` names an argument whose rows must each get the same
        prediction whatever the other rows are, and `in_order` names one whose rows must not depend
        on later rows. Both call the code again on parts of the rows, and `tries` changes how many
        times.
        """
        from .scoring import Scoring

        rows, days = ((x,) if isinstance(x, str) else tuple(x) for x in (alone, in_order))

        def seconds() -> float:
            return self.time_limit / max(1, len(self.cases) + sum(n for _, n in self.generators))

        def declare(code: Code) -> Code:
            self.scoring = Scoring(
                self.name, self.signature, label, code, beat, lower, rows, days, tries, seconds
            )
            return code

        return declare

    def picture(self, code: Code) -> Code:
        """Decorate `code`, a function that draws what the student's version does.

        It takes the student's version, and returns a list of parts as a lab's view does. They are
        shown under the verdict.
        """
        self.pictures.append(code)
        return code
