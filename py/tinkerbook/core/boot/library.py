"""Imports that reach past the start-up bytecode.

A page starts with a small part of Python. When an import needs more, the request is abandoned
and its reply names the need; the worker supplies it and asks again.
"""

import contextlib
import importlib
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import source_from_cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..messages.worker import IsolateRequest, Need, SuppliedRequest


class Abandoned(BaseException):
    """Unwinds a request that will be asked again. Code that catches it changes nothing."""


_STAND_IN_BYTES = 10


def _may_be_in_library(name: str) -> bool:
    """Packages often try others that are not there, and that is not worth a download."""
    top = name.partition(".")[0]
    return top in sys.stdlib_module_names or top.startswith(("_", "numpy", "pyodide", "tinkerbook"))


def _is_stand_in(spec: ModuleSpec) -> bool:
    """For a package's file that has yet to be fetched. See absent-files.ts."""
    return 0 < Path(spec.origin or "").stat().st_size <= _STAND_IN_BYTES


class _Gate:
    def __init__(self) -> None:
        self.need: Need | None = None
        self.has_library = False
        self.isolated = False

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is None and name == "tzdata":
            from . import time_zones

            return time_zones.find_spec()
        is_native = spec and isinstance(spec.loader, ExtensionFileLoader)
        if spec is None and not self.has_library and _may_be_in_library(name):
            need: Need = {"supply": "library", "module": name}
        elif spec and is_native and (self.isolated or _is_stand_in(spec)):
            # Copying the heap back would break a library that was opened after the copy.
            need = {"supply": "native", "module": name}
        else:
            return spec
        self.need = self.need or need
        raise Abandoned


gate = _Gate()


def watch_imports() -> None:
    if gate not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), gate)


@contextlib.contextmanager
def without_fetching() -> Iterator[None]:
    """For work that is not worth a download: it ends at the first import that needs one."""
    with contextlib.suppress(Abandoned):
        yield
    gate.need = None


@contextlib.contextmanager
def not_watching() -> Iterator[None]:
    """For imports that the build has traced, which find all that there is to find."""
    was_watching = gate in sys.meta_path
    if was_watching:
        sys.meta_path.remove(gate)
    yield
    if was_watching:
        watch_imports()


def isolate(request: "IsolateRequest") -> None:
    gate.isolated = True


def supplied(request: "SuppliedRequest") -> None:
    """The worker has mounted the library. Take in what was needed, before the heap is copied."""
    supply, module = request["supply"], request["module"]
    gate.has_library = True
    gate.isolated = False
    sys.dont_write_bytecode = False
    importlib.invalidate_caches()
    if supply == "native":
        with contextlib.suppress(Exception):  # The request meets the same error, and reports it.
            importlib.import_module(module)
    elif supply == "bytecode":
        _compile_sources_of(module.splitlines())


def _compile_sources_of(cached: list[str]) -> None:
    for path in cached:
        with contextlib.suppress(Exception):  # A run may have written any name.
            source = source_from_cache(path)
            SourceFileLoader("cached", source).get_code("cached")
