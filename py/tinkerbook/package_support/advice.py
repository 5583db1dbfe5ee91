"""Plain explanations of the commonest errors with pandas, Matplotlib and scikit-learn."""

import ast
import re
import traceback
from typing import Any

from ..core.runner.advice.phrases import closest, together
from ..core.runner.advice.scene import Scene
from ..core.runner.errors import scene_of
from ..core.words import say

# As in core/runner/advice/choice.py, the first pattern in "Type: message" picks the sentence.
_SENTENCES = {
    "truth": r"truth value of a (Series|DataFrame)",
    "brackets": r"Cannot perform 'r?(and|or)_'|operation 'r?(and|or)_' not|for [|&]: .*Array'",
    "drop": r"^KeyError.*not found in axis",
    "append": r"'DataFrame' object has no attribute 'append'",
    "reshape": r"'Series' object has no attribute 'reshape'",
    "str": r"'Series' object has no attribute '(?P<name>lower|upper|strip|split|contains|title)'",
    "dates": r"Can only use \.dt accessor",
    "position": r"^InvalidIndexError.*slice",
    "length": r"Length of values \((?P<values>\d+)\) does not match .* index \((?P<rows>\d+)",
    "missing_int": r"^IntCastingNaNError",
    "text_total": r"reduction '\w+' with string dtype|dtype 'str' does not support|>(object|str)\]",
    "one_dimension": r"Expected 2D array, got|Expected a 2-dimensional container",
    "missing": r"^ValueError: Input (\w+ )?contains NaN",
    "not_fitted": r"^NotFittedError",
    "samples": r"inconsistent numbers of samples: (?P<counts>\[.*\])",
    "continuous": r"Unknown label type: .?continuous|mix of .*continuous|continuous is not",
    "features": r"X has \d+ features, but|feature names should match",
    "class": r"\.fit\(\) missing 1 required positional argument: 'y'|attribute '_validate_params'",
    "pyplot": r"module 'matplotlib' has no attribute",
    "plot_lengths": r"x and y must (have same first dimension|be the same size)",
    "many_axes": r"ndarray' object has no attribute '(plot|scatter|hist|bar|imshow|set_\w+)'",
    "network": r"^URLError",
}
_IMPORTS = {
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "sns": "import seaborn as sns",
}
_TEXT = re.compile(r"could not convert string to float: (.*)")
_OPTIONAL = re.compile(r"^ImportError: (?:Missing optional dependency '|`Import )([\w-]+)")
_MOST_COLUMNS = 12


def advice_on(error: BaseException, last_line: str) -> str | None:
    for key, pattern in _SENTENCES.items():
        if (match := re.search(pattern, last_line)) and _is_borne_out(key, error, scene_of(error)):
            splits = key == "samples" and "train_test_split(" in scene_of(error).source
            sentence = say(f"packages.error_{key}", **match.groupdict())
            return together(sentence, say("packages.error_split_order") * splits)
    if optional := _OPTIONAL.search(last_line):
        return say("python.not_hosted", name=optional[1])
    name, owner = getattr(error, "name", None), getattr(error, "obj", None)
    if isinstance(error, NameError) and name in _IMPORTS:
        return say("runner.error_not_imported", name=name, statement=_IMPORTS[name])
    if str(name).endswith("_") and hasattr(type(owner), "get_params") and not _is_fitted(owner):
        return say("packages.error_not_fitted")
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    inside = [f for f in frames if re.search("/(pandas|sklearn)/", f.f_code.co_filename)]
    if inside and (text := _TEXT.search(last_line)):
        return say("packages.error_text", text=text[1][:60])
    if inside and isinstance(error, KeyError) and error.args:
        owners = (frame.f_locals["self"] for frame in inside if "self" in frame.f_locals)
        return _about_label(error.args[0], next(owners, None))
    return None


def _is_borne_out(key: str, error: BaseException, scene: Scene) -> bool:
    """Some of the messages have other causes too, so the code or its values must show this one."""
    if key == "brackets":  # Without its brackets, `&` is inside the comparison.
        return ast.Compare in map(type, scene.path)
    if key == "class":
        method = getattr(scene.node, "func", None)
        return isinstance(method, ast.Attribute) and isinstance(scene.value(method.value), type)
    if key == "many_axes" and isinstance(error, AttributeError):
        plots: Any = error.obj
        return any(hasattr(type(each), "plot") for each in plots.flat[:1])
    return True


def _is_fitted(model: Any) -> bool:
    return any(name.endswith("_") for name in getattr(model, "__dict__", ()))


def _about_label(key: Any, indexed: Any) -> str:
    if isinstance(key, tuple):
        return say("packages.error_two_columns")
    columns = getattr(getattr(indexed, "obj", indexed), "columns", None)
    if columns is None or not isinstance(key, str):
        return say("packages.error_label")
    # For a list of columns, the message quotes those that are missing.
    name = listed[1] if (listed := re.search(r"\['(.*?)'.*in (the \[columns|index)", key)) else key
    if close := closest(name, columns):
        return say("packages.error_column_close", name=name, close=repr(close))
    some = [
        *(f"`{each}`" for each in columns[:_MOST_COLUMNS]),
        *["…"] * (len(columns) > _MOST_COLUMNS),
    ]
    return say("packages.error_column", name=name, columns=", ".join(some))
