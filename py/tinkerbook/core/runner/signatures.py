"""What the editor offers to complete, read from the NumPy that students get."""

import inspect
import re
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from ..lesson import Lesson

if TYPE_CHECKING:
    from ..messages.authoring import SignaturesRequest


def _entry(name: str, value: Any) -> tuple[str, str, str]:
    """The name, its parameters if it can be called, and the first sentence of its manual."""
    if not callable(value):
        return name, "", ""
    try:
        parameters = inspect.signature(value).parameters.values()
        plain = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
        signature = str(inspect.Signature(plain)).replace("<no value>", "…")
    except (TypeError, ValueError):
        signature = "(…)"
    paragraphs = (" ".join(text.split()) for text in (inspect.getdoc(value) or "").split("\n\n"))
    prose = (text for text in paragraphs if text[:1].isupper())
    return name, signature, next(prose, "").split(". ")[0][:160].replace("`", "")


def _members_of(dotted: str) -> dict[str, dict[str, Any]]:
    """A module's by its whole name, or a class's by its own. The lesson has imported it already."""
    home, _, name = dotted.rpartition(".")
    if dotted.startswith("numpy"):
        return {}
    if module := sys.modules.get(dotted):
        names = getattr(module, "__all__", None) or vars(module)
        return {dotted: {each: vars(module).get(each) for each in names}}
    kind = getattr(sys.modules.get(home), name, None)
    if not isinstance(kind, type):
        return {}
    # What a model learns, such as `coef_`, is only in its manual until it is fitted.
    learnt = dict.fromkeys(re.findall(r"(?m)^\s*(\w+_) :", kind.__doc__ or ""))
    return {name: learnt | dict(inspect.getmembers_static(kind))}


def numpy_signatures(lesson: Lesson, request: "SignaturesRequest") -> dict[str, Any]:
    modules = map(import_module, ["numpy", "numpy.linalg", "numpy.random", "numpy.fft"])
    # Looking up a submodule would import it.
    members = {
        module.__name__: {name: vars(module).get(name) for name in module.__all__}
        for module in modules
    }
    members["ndarray"] = dict(vars(np.ndarray))
    for name in request["names"]:
        members |= _members_of(name)
    return {
        owner: [_entry(name, names[name]) for name in sorted(names) if not name.startswith("_")]
        for owner, names in members.items()
    }
