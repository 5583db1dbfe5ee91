"""What the editor offers to complete, read from the NumPy that students get."""

import inspect
from importlib import import_module
from typing import Any

import numpy as np

from ..lesson import Lesson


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


def numpy_signatures(lesson: Lesson, request: dict[str, Any]) -> dict[str, Any]:
    modules = map(import_module, ["numpy", "numpy.linalg", "numpy.random", "numpy.fft"])
    # Looking up a submodule would import it.
    members = {
        module.__name__: {name: vars(module).get(name) for name in module.__all__}
        for module in modules
    }
    members["ndarray"] = dict(vars(np.ndarray))
    return {
        owner: [_entry(name, names[name]) for name in sorted(names) if not name.startswith("_")]
        for owner, names in members.items()
    }
