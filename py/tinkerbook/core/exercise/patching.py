"""Temporarily replace functions or methods with other versions."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any


@contextmanager
def patched(names: dict[str, Any], others: Mapping[str, Any]) -> Iterator[None]:
    """A key is a name, or a method such as `Value.backward`. A missing class is passed over."""
    with ExitStack() as undo:
        for key, other in others.items():
            name, _, method = key.partition(".")
            if not method:
                if name in names:
                    undo.callback(names.__setitem__, name, names[name])
                else:
                    undo.callback(names.pop, name, None)
                names[name] = other
            elif isinstance(owner := names.get(name), type):
                if method in vars(owner):
                    undo.callback(setattr, owner, method, vars(owner)[method])
                else:
                    undo.callback(delattr, owner, method)
                setattr(owner, method, other)
        yield
