"""Write out a case's call as source code, for the student to read or to copy."""

from textwrap import indent
from typing import Any

from ..exercise.function import Function
from ..exercise.source import source_of
from ..results.notation import literal
from ..results.values import leaves, size

_LINE = 44
_LARGE, _KEPT_OF_LARGE = 60, 5


def _is_large(value: Any) -> bool:
    sized = (leaf for leaf in leaves(value) if isinstance(leaf, str | set))
    return size(value) > _LARGE or any(len(leaf) > _LARGE for leaf in sized)


def call_source(function: Function, arguments: tuple[Any, ...], *, brief: bool = False) -> str:
    """A call that runs when pasted below the student's code, unless `brief` has cut it short."""
    passed = [leaf for leaf in leaves(arguments) if hasattr(leaf, "__code__")]
    written = [
        literal(each, _KEPT_OF_LARGE if brief and _is_large(each) else None) for each in arguments
    ]
    named = list(zip(written, function.signature.parameters, strict=False))
    called = function.solution.__name__
    call = f"{called}({', '.join(written)})"
    if function.is_script:
        call = "\n".join(f"{name} = {text}" for text, name in named)
    elif len(call) > _LINE:
        lines = [indent(f"{text},  # {name}", "    ") for text, name in named]
        call = "\n".join([f"{called}(", *lines, ")"])
    needed = dict.fromkeys([*passed, *function.shown_with_call()])
    return "\n\n".join([*map(source_of, needed), call])
