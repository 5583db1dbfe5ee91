"""Import statements that are noted but not run, so that a module can load when it is first used.

Type checkers and editors read them as ordinary imports, so each name is written only once.
"""

import builtins
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any


@contextmanager
def deferred_imports(namespace: dict[str, Any]) -> Iterator[dict[str, str]]:
    """Put off each `from .module import name` in the block, and give each name's module.

    `namespace` is the `globals()` of the package that has the block.
    """
    modules: dict[str, str] = {}
    real_import = builtins.__import__

    def note(
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        if globals is not namespace:  # Another thread is importing something.
            return real_import(name, globals, locals, fromlist, level)
        modules.update(dict.fromkeys(fromlist, name))
        return SimpleNamespace(**dict.fromkeys(fromlist))

    vars(builtins)["__import__"] = note
    try:
        yield modules
    finally:
        builtins.__import__ = real_import
    for name in modules:
        del namespace[name]
