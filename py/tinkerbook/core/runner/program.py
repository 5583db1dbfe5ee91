"""One run of a student's code."""

import ast
import linecache
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from ..markup import Html, tag
from ..view.parts import Part, render_parts
from ..whole_numbers import BUILTINS
from ..words import say
from . import additions
from .clock import time_limited
from .errors import FILENAME, Refused
from .event_loop import run_to_the_end
from .keyboard import Keyboard
from .output import Output

if TYPE_CHECKING:
    from ..messages.runs import Typing

SOURCE_LIMIT = 50_000
PICTURE_LIMIT = 20
_PICTURE_BYTES = 2_000_000
_STREAMS = ("stdout", "stderr", "__stdout__", "__stderr__")
_KEYBOARDS = ("stdin", "__stdin__")
_READS_DOCSTRINGS = re.compile("__doc__|getdoc|pydoc")


class _Drawn(Part):
    """A package's figure or table, among the parts of a picture."""

    def __init__(self, picture: Html) -> None:
        self._picture = picture

    def html(self) -> Html:
        return self._picture


def draw(parts: Any) -> Html:
    if isinstance(parts, list | tuple):
        pictures = [(part, additions.current.picture_of(part)) for part in parts]
        parts = [_Drawn(picture) if picture else part for part, picture in pictures]
    return tag("div", render_parts(parts), class_="drawing")


def _picture_of(value: Any) -> Html | None:
    parts = value if isinstance(value, list | tuple) and value else [value]
    if all(isinstance(part, Part) for part in parts):
        return tag("div", draw(parts), class_="shown parts")
    return additions.current.picture_of(value)


def _no_debugger(*_: object, **__: object) -> NoReturn:
    raise Refused(say("runner.no_debugger"))


def _input(prompt: object = "", /) -> str:
    """A program may have put a file in the keyboard's place."""
    return str(getattr(sys.stdin, "input", input)(prompt))


def _help(*things: Any) -> None:
    from .docstrings import show_help

    show_help(*things)


def compiled(tree: ast.Module) -> CodeType:
    code: CodeType = compile(tree, FILENAME, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return code


def run_code(code: CodeType, names: dict[str, Any]) -> None:
    """Code that awaits something gives a coroutine, and has not begun."""
    if coroutine := eval(code, names):
        run_to_the_end(coroutine)


class Program:
    def __init__(self, code: str, typing: "Typing | None" = None) -> None:
        self.code = code
        self.tree = ast.Module([], [])
        self.compiled = compile("", FILENAME, "exec")
        self.output = Output()
        self.keyboard = Keyboard(self.output, typing)
        self.pictures: list[Html] = []
        self._warned: set[str] = set()
        own = {"display": self._display, "help": _help, "exit": sys.exit, "quit": sys.exit}
        console = {"input": _input}
        # doctest, unittest and pickle look for the student's names in the module `__main__`.
        self._module = ModuleType("__main__")
        self.names: dict[str, Any] = vars(self._module)
        self.names["__builtins__"] = BUILTINS | own | console

    @contextmanager
    def running(self, *, resumed: bool = False) -> Iterator[None]:
        """Anything that can reach the student's code belongs inside this.

        A run that is `resumed` goes on with its random numbers, which must not start again.
        """
        depth = sys.getrecursionlimit()
        streams = {name: vars(sys)[name] for name in (*_STREAMS, *_KEYBOARDS, "breakpointhook")}
        main = sys.modules["__main__"]
        vars(sys).update(dict.fromkeys(_STREAMS, self.output), breakpointhook=_no_debugger)
        vars(sys).update(dict.fromkeys(_KEYBOARDS, self.keyboard))
        sys.modules["__main__"] = self._module
        display, additions.display = additions.display, self._display
        try:
            with (
                time_limited(),
                nullcontext() if resumed else self.keyboard.repeatable(),
                warnings.catch_warnings(action="default"),
            ):
                for category in (ResourceWarning, PendingDeprecationWarning):
                    warnings.simplefilter("ignore", category)  # As Python itself does.
                warnings.showwarning = self._warn
                yield
        finally:
            sys.setrecursionlimit(depth)
            vars(sys).update(streams)
            sys.modules["__main__"] = main
            additions.display = display

    def execute(self) -> None:
        """Run the code from top to bottom, and show a last bare expression as a notebook does."""
        if len(self.code) > SOURCE_LIMIT:
            raise Refused(say("runner.too_long", length=len(self.code), limit=SOURCE_LIMIT))
        lines = [f"{line}\n" for line in self.code.split("\n")]
        linecache.cache[FILENAME] = (len(self.code), None, lines, FILENAME)
        self.tree = ast.parse(self.code, FILENAME)
        body = list(self._tree_to_run().body)
        last = body[-1] if body and not self.code.rstrip().endswith(";") else None
        if isinstance(last, ast.Expr):
            shown = ast.Call(ast.Name("__display__", ast.Load()), [last.value], [])
            body[-1] = ast.fix_missing_locations(ast.copy_location(ast.Expr(shown), last))
        self.names["__builtins__"]["__display__"] = self._display_unless_none
        self.compiled = compiled(ast.Module(body, []))
        run_code(self.compiled, self.names)
        additions.current.show_the_rest()

    def _tree_to_run(self) -> ast.Module:
        if not _READS_DOCSTRINGS.search(self.code):
            return self.tree
        from .docstrings import restore_when_read

        restore_when_read(tree := ast.parse(self.code, FILENAME), self.names["__builtins__"])
        return tree

    def execute_beside(self, code: str) -> None:
        """Run more code that sees the program's names and does not change them."""
        exec(compile(code, FILENAME, "exec"), dict(self.names))

    def _warn(
        self, message: Warning | str, category: type[Warning], filename: str, *_: Any, **__: Any
    ) -> None:
        """Once, and without the file and line, which are usually inside a package."""
        text = f"{category.__name__}: {message}\n"
        # The engine's wrappers call a package on the student's behalf.
        is_inside = "site-packages" in filename and "/tinkerbook/" not in filename
        is_for_maintainers = issubclass(category, DeprecationWarning) and is_inside
        if text not in self._warned and not is_for_maintainers:
            self.output.write(text)
            self._warned.update([text] * self.output.is_aloud)

    def _display_unless_none(self, value: Any) -> None:
        if value is not None and additions.current.is_worth_showing(value):
            self._display(value)

    def _display(self, *values: Any) -> None:
        for value in values:
            if self.output.is_aloud and (picture := _picture_of(value)):
                self._add_picture(picture)
            else:
                self.output.write(f"{value!r}\n")

    def _add_picture(self, picture: Html) -> None:
        if len(self.pictures) == PICTURE_LIMIT:
            raise Refused(say("runner.too_many_pictures", limit=PICTURE_LIMIT))
        if len(picture) + sum(map(len, self.pictures)) > _PICTURE_BYTES:
            raise Refused(say("runner.picture_too_big"))
        self.pictures.append(picture)
        self.output.leave_place()
