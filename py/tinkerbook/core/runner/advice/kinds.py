"""Advice on a value of the wrong kind. Python's message gives its type, and the scene its name."""

import ast
import re
from typing import Any

import numpy as np

from ...words import say
from .nones import origin
from .phrases import CALLABLE_KINDS, closest, in_words, kind_of, tell, together
from .scene import UNKNOWN, Scene

_TYPE = r"(?:\w+\.)*(\w+)"
# What the value could not be used for. The group is its type.
_USES = {
    "call": rf"'{_TYPE}' object is not callable",
    "index": rf"'{_TYPE}' object is not subscriptable",
    "store": rf"'{_TYPE}' object does(?: not|n't) support item",
    "loop": rf"'{_TYPE}' object is not iterable",
    "search": rf"argument of type '{_TYPE}' is not",
    "unpack": rf"cannot unpack non-iterable {_TYPE}",
    "measure": rf"object of type '{_TYPE}' has no len",
    "count": rf"'{_TYPE}' object cannot be interpreted as an integer",
    "position": rf"indices must be integers.*, not '?{_TYPE}",
    "number": rf"(?:real number, not|bad operand type for .*:) '?{_TYPE}",
    "hash": rf"unhashable type: '{_TYPE}'",
    "join": rf"expected str instance, {_TYPE} found",
}
_PAIRS = (
    rf"unsupported operand type.s. for (?P<sign>[^\s:]+).*: '{_TYPE}' and '{_TYPE}'",
    rf"'(?P<sign>\S+)' not supported between instances of '{_TYPE}' and '{_TYPE}'",
    rf'(?P<sign>)can only concatenate {_TYPE} .not "{_TYPE}"',
)


def about_kind(scene: Scene, last_line: str) -> str | None:
    if not last_line.startswith("TypeError"):
        return None
    for use, pattern in _USES.items():
        if match := re.search(pattern, last_line):
            node = _culprit(scene, use, match[1])
            fact = tell("is", subject=_subject(scene, node), kind=in_words(match[1]))
            consequence = say(f"runner.error_so_{use}", fact=fact)
            return together(consequence, _remedy(scene, node, match[1], use))
    for pattern in _PAIRS:
        if match := re.search(pattern, last_line):
            return _about_pair(scene, match[1] or "+", match[2], match[3])
    if match := re.search(rf"multiply sequence by non-int of type '{_TYPE}'", last_line):
        has_list = list in (type(scene.value(each)) for each in _sides(scene.node))
        as_array = tell("list_arithmetic") * (has_list and scene.uses_numpy)
        return together(tell("repeat", kind=in_words(match[1])), as_array)
    return None


def _subject(scene: Scene, node: Any) -> str:
    return f"`{scene.text(node)}`" if node else tell("a_value")


def _culprit(scene: Scene, use: str, kind: str) -> Any:
    """The part of the failing expression that is of this type, if just one can be."""
    node, step, sure = scene.node, scene.step, None
    if not step:
        return None
    if (
        step == "GET_ITER"
    ):  # Python 3.11 points at the whole loop, and later versions at its values.
        loops = getattr(node, "generators", [node])
        sure = getattr(loops[0], "iter", node) if len(loops) == 1 else None
    elif step.startswith("UNPACK"):
        sure = scene.path[-2].value if type(scene.path[-2]) is ast.Assign else None
    elif type(node) is ast.Subscript:
        sure = node.slice if use in ("position", "hash") else node.value
    elif type(node) is ast.Compare and use == "search":
        sure = node.comparators[-1]
    elif type(node) is ast.Call:
        function = scene.value(node.func)
        if use == "call" and not callable(function):
            sure = node.func if function is not UNKNOWN or not node.args + node.keywords else None
        elif function is len and node.args:
            sure = node.args[0]
    if sure:
        value = scene.value(sure)
        is_whole = value is UNKNOWN and use != "hash"  # It may be a part that can't be hashed.
        return sure if is_whole or kind_of(value) == kind else None
    parts = [*getattr(node, "args", ()), *_sides(node)]
    parts += [node.operand] if type(node) is ast.UnaryOp else []
    alike = [each for each in parts if kind_of(scene.value(each)) == kind]
    return alike[0] if len(alike) == 1 and use not in ("join", "call") else None


def _remedy(scene: Scene, node: Any, kind: str, use: str) -> str | None:
    if not node:
        return None
    code = scene.text(node)
    if kind == "NoneType":
        return origin(scene, node)
    if kind in CALLABLE_KINDS:
        return tell("method", code=code)
    if use == "call":
        if scene.frame and callable(scene.frame.f_builtins.get(code)):
            return tell("hidden", name=code)
        if kind in ("list", "tuple", "dict", "str", "ndarray") and scene.node.args:
            return tell("not_callable")
        return tell("times") if kind in ("int", "float") and scene.node.args else None
    if use == "loop" and kind == "int" and scene.step == "GET_ITER":
        return tell("range", code=code)
    is_quotient = any(type(each) is ast.Div for each in ast.walk(node))
    return tell("float_index") if is_quotient and use in ("count", "position") else None


def _sides(node: Any) -> list[Any]:
    match node:
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            return [left, right]
        case ast.Compare(left, _, [right]):
            return [left, right]
    return []


def _about_pair(scene: Scene, sign: str, *kinds: str) -> str:
    # Arrays, and lists that are compared, report the types of their items and not their own.
    is_shallow = not scene.uses_numpy and type(scene.node) is not ast.Compare
    phrases, remedies = [*map(in_words, kinds)], []
    for place, node in enumerate(_sides(scene.node) if scene.step else ()):
        value, kind = scene.value(node), kinds[place]
        if kind_of(value) == kind or (value is UNKNOWN and is_shallow):
            if type(node) is not ast.Constant:
                phrases[place] = f"`{scene.text(node)}` ({phrases[place]})"
            remedies.append(_remedy(scene, node, kind, sign))
    has_number = bool({"int", "float", "float64"} & {*kinds})
    if sign in ("^", "^=") and {*kinds} <= {"int", "float"}:
        remedies.append(tell("power"))
    elif "list" in kinds and has_number and scene.uses_numpy:
        remedies.append(tell("list_arithmetic"))
    elif sign == "+" and kinds[0] == "list" and kinds[1] in ("int", "float", "str"):
        remedies.append(tell("append"))
    elif "str" in kinds and has_number:
        remedies.append(tell("text_and_number"))
    fact = tell("pair", sign=sign, first=phrases[0], second=phrases[1])
    return together(fact, next(filter(None, remedies), None))


def about_attribute(scene: Scene, error: AttributeError) -> str | None:
    owner, name, node = error.obj, error.name, scene.node
    if not name or (owner is None and "'NoneType'" not in str(error)):
        return None
    is_here = scene.step and type(node) is ast.Attribute and node.attr == name
    node = node.value if is_here else None
    fact = tell("is", subject=_subject(scene, node), kind=in_words(kind_of(owner)))
    # A class of the student's may have a `__dir__`, which is their code.
    is_theirs = type(owner).__module__ == "__main__"
    close = closest(name, object.__dir__(owner) if is_theirs else dir(owner))
    remedy = _remedy(scene, node, kind_of(owner), "attribute")
    if type(owner) is list and scene.uses_numpy and hasattr(np.ndarray, name):
        remedy = tell("list_arithmetic")
    if kind_of(owner) in ("module", "type") or (close and not remedy):
        subject = _subject(scene, node)
        return tell(
            "attribute_close" if close else "attribute", subject=subject, name=name, close=close
        )
    return together(tell("so_attribute", fact=fact, name=name), remedy)
