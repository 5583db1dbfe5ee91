"""The Exercise that an exercise.py declares. Rarer kinds of part are imported only when used."""

import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from ..addresses import exercise_at
from ..faults import LessonError, no_such
from ..whole_numbers import BUILTINS
from .function import TIME_LIMIT, Function, Options
from .source import CLASS_FILES, Code, with_callees


@dataclass
class Foundation:
    """An earlier lesson's exercise, which a later one imports from."""

    address: str
    exercise: "Exercise"
    names: list[str] = field(default_factory=list)

    @property
    def module(self) -> str:
        name = self.address.replace("/", "_").replace("-", "_")
        return name if name.isidentifier() else f"lesson_{name}"

    @property
    def import_line(self) -> str:
        return f"from {self.module} import {', '.join(self.names)}"


@dataclass
class HeldOut:
    """Rows of a text file that are hidden from the student's code, to score a project on."""

    name: str
    rows: Any
    header: bool | None


class Exercise:
    """Make the coding exercise of a lesson's `exercise.py`, as in `exercise = Exercise()`.

    You then declare its solutions with the methods below. The starter, which is the code that the
    student begins with, and the expected values are derived from them. `time_limit` is the most
    seconds that a run of the student's code may take.
    """

    def __init__(self, *, time_limit: float = TIME_LIMIT) -> None:
        if not 0 < time_limit <= 600:
            raise LessonError("The time limit is in seconds. Give a number above 0, up to 600.")
        self.time_limit = time_limit
        self.functions: dict[str, Function] = {}
        """All that gets a verdict: functions, scenarios and the script."""
        self.definitions: dict[str, Code] = {}
        """The starter's functions and classes. Those in `written` are the student's to write."""
        self.written: dict[str, Code] = {}
        self.left_to_scenarios: list[Function] = []
        """Solutions that have no cases, and so no verdict, of their own."""
        self.foundations: dict[str, Foundation] = {}
        self.the_script: Function | None = None
        self.on_a_laptop: Code | None = None
        self.held_out: list[HeldOut] = []
        self.offered: list[str] = []
        self._file = Path(sys._getframe(1).f_globals.get("__file__", ""))

    def solution(self, code: Code | None = None, /, **options: Unpack[Options]) -> Any:
        """Decorate `code`, a right version of a function or class that the student must write.

        Its signatures and docstrings become the starter. A decorated function gains methods such as
        `case` and `hint`, and a class is graded by scenarios.

        A function can have these `options`. `tolerance` is how far off a number may be, as a
        fraction of its size. `tiny` says that results can really be near 0, and `indices` that
        whole numbers must have an integer type. `lists` says whether arguments are lists in place
        of arrays. `prints` compares what is printed, and `raises` names exceptions that count as
        results.
        """
        if code is None:
            return partial(self.solution, **options)
        if code.__name__ in self.written:
            raise LessonError(f"There are two solutions called {code.__name__}. Rename one.")
        self.written[code.__name__] = self.given(code)
        if not isinstance(code, type):
            return self._graded(Function(code, **options))
        if options:
            raise LessonError("A class takes no options. Give them to its scenarios.")
        return code

    def scenario(self, *targets: str, **options: Unpack[Options]) -> Any:
        """Decorate a function that grades classes or functions by using them.

        `targets` names what it grades, as in `@exercise.scenario("Stack.pop")`. The scenario is run
        on your versions and on the student's, and must return plain values to compare. It takes
        cases, mistakes and `options` as a `solution` does.
        """
        from .scenario import Scenario

        return self._declaring(Scenario, targets, options)

    def project(self, *targets: str) -> Any:
        """Decorate a scenario that trains the student's model, and is graded by a score.

        It yields a loss for each step, and then returns what is scored. `targets` names the
        student's functions that it uses. Give it one `case` and a `score`.
        """
        from .project import Project

        if any(each.trains for each in self.functions.values()):
            raise LessonError("An exercise trains one project. Put this one in another exercise.")
        return self._declaring(Project, targets, {})

    def _declaring(self, kind: Code, targets: tuple[str, ...], options: Options) -> Any:
        if not targets or not all(isinstance(target, str) for target in targets):
            raise LessonError('Name what it grades, as in @exercise.scenario("Stack.push").')

        def declare(code: Code) -> Function:
            scenario = kind(code, self, targets, **options)
            for target in targets:
                plain = self.functions.get(target)
                if type(plain) is Function and not plain.cases:
                    self.left_to_scenarios.append(self.functions.pop(target))
            if scenario.name in self.functions:
                scenario.name += f" ({code.__name__})"
            return self._graded(scenario)

        return declare

    def script(self, code: Code | None = None, /, **options: Unpack[Options]) -> Any:
        """Decorate `code`, a function whose body the student writes at the top level of the editor.

        Its parameters are variables that each case sets, and its `return` names the variables to
        compare. It takes the same `options` as `solution`. An exercise has at most one script.
        """
        from .script import Script

        if code is None:
            return partial(self.script, **options)
        if self.the_script:
            raise LessonError("An editor holds one script. Put this one in another exercise.")
        self.the_script = self._graded(Script(code, **options))
        return self.the_script

    def _graded(self, function: Function) -> Function:
        if function.name in self.functions:
            raise LessonError(f"There are two solutions called {function.name}. Rename one.")
        self.functions[function.name] = function
        function.exercise, function.time_limit = self, self.time_limit
        return function

    def given(self, code: Code) -> Code:
        """Decorate `code`, a helper function or class that the starter holds in full."""
        if isinstance(code, type):
            CLASS_FILES.setdefault(code, str(self._file))
        self.definitions[code.__name__] = code
        return code

    def given_from(self, lesson: str, name: str) -> Code:
        """Copy your version of an earlier lesson's function or class into the starter.

        `lesson` is that lesson's address, written out as a string. This returns the function or
        class called `name`, which you must assign to the same name.
        """
        earlier = self._earlier(lesson, name)
        for needed in with_callees(earlier.definitions[name], earlier.definitions):
            self.definitions.setdefault(needed.__name__, needed)
        for each in earlier.foundations.values():
            self.builds_on(each.address, *each.names)
        return earlier.definitions[name]

    def builds_on(self, lesson: str, name: str, *more: str) -> Any:
        """Have the starter import functions or classes that the student wrote in an earlier lesson.

        `lesson` is that lesson's address, written out as a string. This returns your version of
        `name`, or a tuple if you give `more` names, and you must assign each to the same name. A
        student who has not passed that exercise gets your versions.
        """
        names = (name, *more)
        earlier = self._earlier(lesson, *names)
        foundation = self.foundations.setdefault(lesson, Foundation(lesson, earlier))
        foundation.names = list(dict.fromkeys([*foundation.names, *names]))
        found = tuple(earlier.definitions[each] for each in names)
        return found if more else found[0]

    def hold_out(self, name: str, rows: Any, *, header: bool | None = None) -> None:
        """Hide the rows that judge a project: the student's code finds a text file without them.

        `name` is the file, and `rows` is a slice, a list of row numbers or a mask. Rows count from
        0, after the header of a .csv or .tsv file. `header` says otherwise whether the file has
        one.
        """
        if any(each.name == name for each in self.held_out):
            raise LessonError(f"Rows of {name} are held out twice. Give them all in one call.")
        self.held_out.append(HeldOut(name, rows, header))

    def offer(self, *names: str) -> None:
        """Let the student's code in a scored exercise open more data files.

        It can already open those that your solution or your cases name. Each of `names` is a file's
        name, or a pattern such as `"faces/*.png"`.
        """
        self.offered += names

    def main(self, code: Code) -> Code:
        """Decorate `code`, a function that the downloaded program calls when it is run."""
        self.on_a_laptop = code
        return code

    @property
    def imported(self) -> dict[str, Foundation]:
        return {name: each for each in self.foundations.values() for name in each.names}

    def all_foundations(self) -> list[Foundation]:
        """Every lesson that this builds on, directly or not, each after those that it needs."""
        found: dict[str, Foundation] = {}

        def visit(exercise: Exercise) -> None:
            for each in exercise.foundations.values():
                if each.address not in found:
                    visit(each.exercise)
                    found[each.address] = Foundation(each.address, each.exercise)
                names = found[each.address].names
                names += [name for name in each.names if name not in names]

        visit(self)
        return list(found.values())

    def _earlier(self, lesson: str, *names: str) -> "Exercise":
        if not (file := exercise_at(self._file.parents[2], lesson)):
            raise LessonError(
                f"There is no exercise at {lesson!r}. Write an earlier lesson's address out in "
                'the call, as in "basics/waves".'
            )
        if file in _loading:
            raise LessonError(f"{lesson} needs this exercise in turn. Name an earlier lesson.")
        # Two routes to one lesson must give the same classes, or `isinstance` would fail.
        loaded = next(iter(_loading.values()), {})
        if file not in loaded:
            loaded[file] = load_exercise(file)
        for name in names:
            if name not in loaded[file].definitions:
                raise no_such(f"function or class in {lesson}", name, loaded[file].definitions)
        return loaded[file]


# The exercise files being loaded, outermost first. Its entry caches those that it builds on.
_loading: dict[Path, dict[Path, Exercise]] = {}


def load_exercise(path: Path) -> Exercise:
    names: dict[str, Any] = {
        "__name__": "__main__",
        "__file__": str(path),
        "__builtins__": BUILTINS,
    }
    _loading[path] = {}
    try:
        exec(compile(path.read_bytes(), path, "exec"), names)
    finally:
        del _loading[path]
    found = [value for value in names.values() if isinstance(value, Exercise)]
    if len(found) != 1 or not (found[0].functions or found[0].written):
        raise LessonError(
            f"{path.name} must hold one exercise. Write `exercise = Exercise()`, "
            "then put @exercise.solution above each function."
        )
    return found[0]
