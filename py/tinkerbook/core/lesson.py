"""The lesson whose files the worker has mounted."""

import json
import math
import sys
from functools import cached_property
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .whole_numbers import BUILTINS, CourseLoader, course_numpy, import_as_course_code

if TYPE_CHECKING:
    from .messages.rendering import Settings

COURSE = Path("/course")


class Lesson:
    """`settings` come from the build: the lesson's folder, labs and words."""

    def __init__(self, root: Path, settings: "Settings") -> None:
        self.root = root
        self.settings = settings
        self.folder: Path = root / settings["folder"]
        self.main = settings.get("main", "lab")
        self._modules: dict[str, ModuleType] = {}
        if str(root) not in sys.path:
            import_as_course_code()
            sys.path.append(str(root))

    @classmethod
    def mounted(cls) -> "Lesson":
        lesson = cls(COURSE, json.loads((COURSE / "lesson.json").read_bytes()))
        sys.meta_path.append(lesson)
        return lesson

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        """A helper beside the lesson can be imported. Its lab and its exercises cannot."""
        if path is not None or name in (self.main, *self.settings["exercises"]):
            return None
        return PathFinder.find_spec(name, [str(self.folder)])

    def module(self, stem: str) -> ModuleType:
        """One of the lesson's Python files, under a name of its own."""
        if stem not in self._modules:
            self._modules[stem] = load_module(self.folder / f"{stem}.py")
        return self._modules[stem]

    @cached_property
    def names(self) -> dict[str, Any]:
        """What lab.py or review.py defines, which is what the prose can use."""
        return vars(self.module(self.main)) if (self.folder / f"{self.main}.py").exists() else {}

    def evaluate(self, source: str, drawn: dict[str, Any] | None = None) -> Any:
        """A value that the prose computes."""
        always = {"__builtins__": BUILTINS, "np": course_numpy, "math": math}
        return eval(source, always | self.names | (drawn or {}))


def load_module(path: Path) -> ModuleType:
    name = f"lesson_{path.parent.parent.name}_{path.parent.name}_{path.stem}".replace(".", "_")
    spec = spec_from_file_location(name, path, loader=CourseLoader(name, str(path)))
    assert spec and spec.loader
    # Dataclasses look their module up by name while it runs.
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
