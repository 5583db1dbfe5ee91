"""Make Pyodide act like a laptop's Python: no JavaScript, a real event loop, deep lru_caches."""

import functools
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .event_loop import use_timer_loop

# These are kept alive, since freeing one calls JavaScript, and a worker that does that is replaced.
_set_aside: list[object] = []
_CACHED_DEPTH = 2_000
_REPLACED = {"micropip": ".micropip", "piplite": ".micropip", "getpass": ".password"}


class _Replacements:
    """Finds the modules that the page has in place of Pyodide's or a terminal's."""

    @staticmethod
    def find_spec(name: str, *_: Any) -> ModuleSpec | None:
        return ModuleSpec(name, _Replacements) if name in _REPLACED else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        pass

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_REPLACED[module.__name__], __package__)


def _functools_in_python() -> Any:
    modules = {name: sys.modules.pop(name) for name in ("functools", "_functools")}
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        return import_module("functools")
    finally:
        sys.modules.update(modules)


# Loaded with the snapshot, so that no run waits for it.
_python_cache = _functools_in_python()._lru_cache_wrapper


def _cache_in_python(*details: Any) -> Any:
    """`lru_cache` in Python. In deep recursion, the C version overflows the browser's stack."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _CACHED_DEPTH))
    return _python_cache(*details)


def _hide_javascript() -> None:
    offered = sys.modules["_pyodide._importhook"].jsfinder.jsproxies
    imported = [name for name in sys.modules if name.partition(".")[0] in offered]
    _set_aside.extend([*offered.values(), *map(sys.modules.pop, imported)])
    offered.clear()


def become_plain_python() -> None:
    """Nothing need be undone, because the worker restores Python's memory after each run."""
    if "_pyodide" in sys.modules:
        _hide_javascript()
        _set_aside.append(use_timer_loop())
        sys.modules.pop("getpass", None)  # A package may have imported the real one.
        sys.meta_path.insert(0, _Replacements)
        vars(os)["system"] = lambda line: import_module(".terminal", __package__).system(line)
        vars(functools)["_lru_cache_wrapper"] = _cache_in_python
