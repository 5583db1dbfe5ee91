"""Choose the advice for an error: from the values if they tell, and else from its message."""

import ast
import re
import sys

from ...words import say
from .arrays import about_arrays
from .kinds import about_attribute, about_kind
from .lookups import about_empty, about_index, about_key, about_name, about_unassigned
from .phrases import closest, tell, together
from .scene import Scene

# The first pattern found in "Type: message" picks the sentence; its named groups fill the slots.
# A sentence here may say only what that message proves.
_SENTENCES = {
    "memory": r"^\w*MemoryError|array is too big|Maximum allowed|^Overflow.*cannot fit",
    "plot": r"^LessonError: (?P<text>.*)",
    "recursion": r"^RecursionError",
    "exit": r"^SystemExit",
    "tabs": r"^TabError",
    "needs_indent": r"expected an indented block",
    "extra_indent": r"^IndentationError: unexpected indent",
    "indent": r"^IndentationError",
    "unclosed": r"^SyntaxError: '(?P<bracket>.)' was never closed",
    "unmatched": r"^SyntaxError: (unmatched|closing parenthesis)",
    "colon": r"^SyntaxError: expected ':'",
    "string": r"^SyntaxError: unterminated",
    "equals": r"^SyntaxError: invalid syntax.*'=='",
    "target": r"^SyntaxError: cannot assign to",
    "return_outside": r"^SyntaxError: 'return' outside",
    "syntax": r"^SyntaxError: invalid syntax",
    "broadcast": r"broadcast together with shapes (?P<first>\(.*?\)) (?P<second>\(.*?\))",
    "assign_shape": r"could not broadcast|non-broadcastable|shape mismatch: value array",
    "truth": r"truth value of an array",
    "axis": r"axis (?P<axis>-?\d+) is out of bounds for array of dimension (?P<count>\d+)",
    "index_axis": r"index (?P<index>\S+) is out of .* axis (?P<axis>\d+) with size (?P<size>\d+)",
    "in_place": r"Cannot cast ufunc .* output from dtype..float.* to dtype..u?int",
    "ragged": r"inhomogeneous|setting an array element with a sequence",
    "reshape": r"cannot reshape array",
    "stack": r"input array.* must (match exactly|have (the )?same (shape|number of dim))",
    "too_many_indices": r"too many indices|invalid index to scalar",
    "pop": r"^(Index|Key)Error: .?(pop from (an )?empty|popitem)",
    "index": r"^IndexError: .*index out of range",
    "power": r"'bitwise_xor' not supported",
    "unpack_few": r"not enough values to unpack .expected (?P<names>\d+), got (?P<count>\d+)",
    "unpack": r"too many values to unpack .expected (?P<names>\d+)",
    "argument_missing": r"(?P<name>\w+)\(\) missing \d+ required \S+ arguments?: (?P<names>.*)",
    "argument_unknown": r"(?P<name>\w+)\(\) got an unexpected keyword argument '(?P<word>\w+)'",
    "argument_count": r"(?P<name>\w+)\(\) takes .*(but |\()(?P<count>\d+) (were |was )?given",
    "arguments": r"^TypeError.*(multiple values|(no keyword|required) arg|arguments?, got)",
    "not_in_list": r"^ValueError: .*not in (list|tuple)$",
    "not_whole": r"invalid literal for int.. with base 10: (?P<text>[^`]{,60})",
    "not_number": r"could not convert string to float: (?P<text>[^`]{,60})",
    "domain": r"^ValueError: (math domain error|expected a (positive|nonnegative) input)",
    "overflow": r"^OverflowError.*(math range|out of range|too large.* float|not representable)",
    "resized": r"^RuntimeError: \w+ changed size during iteration",
    "file": r"^FileNotFoundError.*: (?P<name>'[^`]*')$",
    "zero": r"^ZeroDivisionError.*(division|modulo)",
    "singular": r"Singular matrix",
    "none": r"^(Type|Attribute)Error.*NoneType",
}
_TERMINAL = r"^OSError: .Errno (29|59)|UnsupportedOperation: fileno|'/dev/tty'"
_NARROW = r"^Overflow.*(C (long|ssize_t)|to long)|lam value too|invalid dims|for int32|'intp'|64bit"
# Lines copied from a notebook, a terminal or Python's own prompt.
_COPIED = {
    "copied_install": r"[!%]?\s*(pip3?|conda) install\b",
    "copied_notebook": r"[!%]+[a-z]",
    "copied_prompt": r">>>|In \[\d*\]:",
    "copied_fence": r"```",
}
_INSTEAD = {
    "plots": ("matplotlib", "seaborn", "plotly", "pylab"),
    "windows": ("turtle", "turtledemo", "tkinter", "idlelib", "pygame", "PyQt5", "PyQt6", "wx"),
    "models": ("sklearn", "torch", "tensorflow", "keras", "jax", "xgboost"),
    "maths": ("scipy", "sympy", "statsmodels"),
    "tables": ("pandas", "polars"),
}


def advice_on(error: BaseException, last_line: str, scene: Scene) -> str | None:
    """The advice that the values support."""
    name = getattr(error, "name", None) if isinstance(error, NameError | ImportError) else None
    if scene.step == "RAISE_VARARGS":
        if isinstance(error, AssertionError) and ast.Assert in map(type, scene.path):
            return tell("assertion")
        if type(scene.node) is ast.Raise and scene.node.exc and isinstance(error, Exception):
            return _quoting("raised", last_line)
    if isinstance(error, UnboundLocalError) and (quoted := re.search(r"'(\w+)'", last_line)):
        return about_unassigned(scene, quoted[1])
    if name and isinstance(error, ModuleNotFoundError):
        return _about_module(name)
    if name and isinstance(error, NameError):
        return about_name(scene, name)
    if isinstance(error, AttributeError):
        return about_attribute(scene, error)
    if type(error) is KeyError and error.args and scene.step and _is_lookup(scene.node):
        return about_key(scene, error.args[0])
    if isinstance(error, IndexError) and (advice := about_index(scene)):
        return advice
    if empty := re.search(r"^ValueError: (max|min)\(\) .*empty", last_line):
        return about_empty(scene, empty[1])
    if isinstance(error, ZeroDivisionError) and scene.step == "BINARY_OP":
        divisor = getattr(scene.node, "right", None) or scene.node.value
        if type(scene.node.op) is not ast.Pow and type(divisor) is not ast.Constant:
            return together(tell("zero"), tell("divisor", code=scene.text(divisor)))
    return about_kind(scene, last_line) or about_arrays(scene, last_line)


def _is_lookup(node: ast.AST) -> bool:
    """A `pop()` from an empty set raises a KeyError too, which names no key."""
    return bool(getattr(node, "args", True))


def about_message(error: BaseException | None, last_line: str) -> str:
    """The advice that the message alone supports."""
    if isinstance(error, SyntaxError):
        for key, pattern in _COPIED.items():
            if re.match(pattern, (error.text or "").lstrip()):
                return tell(key)
        if "'=='" in last_line and re.match(r"\s*(if|elif|while)\b", error.text or ""):
            return tell("equals")
        if "expected ':'" in last_line and re.match(r"\s*else\s+[^\s:#].*:", error.text or ""):
            return tell("else")
    for key, pattern in [("narrow", _NARROW), ("terminal", _TERMINAL)]:
        if re.search(pattern, last_line):
            return say(f"python.error_{key}")
    for key, pattern in _SENTENCES.items():
        if match := re.search(pattern, last_line):
            return tell(key, **match.groupdict())
    return _quoting("other", last_line)


def _quoting(key: str, last_line: str) -> str:
    error, _, message = last_line.replace("`", "'").strip().partition(": ")
    message = message.strip().partition("\n")[0]
    message = message if len(message) <= 200 else f"{message[:199]}…"
    return together(tell(key, error=error), message and tell("message", message=message))


def _about_module(name: str) -> str:
    package = name.split(".")[0]
    for kind, packages in _INSTEAD.items():
        if package in packages:
            return say(f"runner.error_module_{kind}", name=package)
    if name in sys.stdlib_module_names:
        return say("runner.error_module_left_out", name=name)
    close = closest(name, ["numpy"]) or closest(name, sys.stdlib_module_names)
    if close and close != package:
        return say("runner.error_module_close", name=name, close=close)
    return say("runner.error_module", name=name)
