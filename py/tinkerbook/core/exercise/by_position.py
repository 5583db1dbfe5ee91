"""Call students' functions with positional arguments, so that they may rename parameters."""

import inspect
from typing import Any

from .source import Code


def spread(code: Code, arguments: tuple[Any, ...]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Split arguments to suit `code`: its keyword-only parameters get theirs by name, in order."""
    details = getattr(code, "__code__", None)
    if not details or not details.co_kwonlyargcount or details.co_flags & inspect.CO_VARARGS:
        return arguments, {}
    count = details.co_argcount
    keywords = details.co_varnames[count : count + details.co_kwonlyargcount]
    if len(arguments) > count + len(keywords):
        return arguments, {}
    return arguments[:count], dict(zip(keywords, arguments[count:], strict=False))


def positional(code: Code) -> Code:
    def call(*arguments: Any) -> Any:
        given, named = spread(code, arguments)
        return code(*given, **named)

    return call


def in_order(code: Code, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    """The reverse of `spread`: make positional a call that used the student's own keywords."""
    if not named:
        return arguments
    bound = inspect.signature(code).bind(*arguments, **named)
    bound.apply_defaults()
    return (*bound.args, *bound.kwargs.values())
