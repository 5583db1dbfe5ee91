"""Keep a project's test data out of the reach of the student's code.

Python tells an audit hook of every file that it opens, by any route, and that includes a module's
source. The stack then says whose code is asking.
"""

import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from ..exercise.exercise import Exercise
from ..runner.errors import FILENAME, Refused
from ..words import say
from .open_files import OpenFiles


class Closed(Refused, PermissionError):
    """It is a PermissionError, so that a library that only tries a file carries on."""


class Seal:
    def __init__(self, exercise: Exercise, root: Path) -> None:
        self._roots = (f"{root}{os.sep}", f"{root.resolve()}{os.sep}")
        sources = (getattr(each, "__file__", None) for each in self._course_modules().values())
        self._files = OpenFiles(exercise, [Path(each) for each in sources if each])
        self._theirs = {FILENAME, *(each.address for each in exercise.all_foundations())}
        self._authors = {each.solution.__code__.co_filename for each in exercise.functions.values()}
        self._made: set[Path] = set()
        self._folder = Path.cwd()
        if self._files.shortened:
            self._folder = Path(tempfile.mkdtemp())
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
            _mirror(Path(), self._folder, self._files.shortened)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Enforce the seal. The course's modules are hidden too, since they may hold the data."""
        _listen()
        names = self._course_modules().keys() - self._files.modules
        hidden = {name: sys.modules.pop(name) for name in names}
        _in_force.append(self)
        try:
            with chdir(self._folder if self._files.shortened else Path()):
                yield
        finally:
            _in_force.pop()
            sys.modules.update(hidden)

    def _course_modules(self) -> dict[str, ModuleType]:
        return {name: each for name, each in sys.modules.items() if self._is_of_the_course(each)}

    def _is_of_the_course(self, module: ModuleType) -> bool:
        # Looking inside anything else could set off a lazy import, or reach JavaScript.
        if type(module) is not ModuleType or not (spec := module.__spec__):
            return False
        # A folder with no __init__.py has no origin, but still has its modules as attributes.
        places = [spec.origin] if spec.origin else spec.submodule_search_locations or ()
        return any(place.startswith(self._roots) for place in places)

    def inspect(self, file: str, frame: FrameType | None) -> None:
        """Refuse the student's code a file of the course that it has not been given."""
        path = Path(file).resolve()
        if not str(path).startswith(self._roots) or not (entry := self._entry(frame)):
            return
        if not path.exists():
            self._made.add(path)
        is_loader = entry.co_qualname.partition(".")[0] in self._files.loaders
        if path in self._made | self._files.free or (is_loader and path in self._files.handed):
            return
        name = path.parent.name if path.name == "__init__.py" else path.name
        raise Closed(say("training.closed", name=name))

    def _entry(self, frame: FrameType | None) -> CodeType | None:
        """The student's outermost function in this call, or None if the author's code is asking."""
        entry = None
        while frame and (entry or frame.f_code.co_filename not in self._authors):
            if frame.f_code.co_filename in self._theirs:
                entry = frame.f_code
            frame = frame.f_back
        return entry


_in_force: list[Seal] = []


@cache
def _listen() -> None:
    """Install the audit hook. This is done once, because a hook can't be removed."""

    def hook(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and _in_force and not isinstance(details[0], int):
            _in_force[-1].inspect(os.fsdecode(details[0]), sys._getframe().f_back)

    sys.addaudithook(hook)


def _mirror(source: Path, target: Path, shortened: dict[Path, str]) -> None:
    """A working folder of links to the real one, apart from the files that have lost rows."""
    for path in source.iterdir():
        if path in shortened:
            (target / path).write_text(shortened[path], encoding="utf-8")
        elif any(path in each.parents for each in shortened):
            (target / path).mkdir()
            _mirror(path, target, shortened)
        else:
            (target / path).symlink_to(path.resolve())
