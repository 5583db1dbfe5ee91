"""Advice on a name, an index or a key that leads to nothing."""

import ast
import sys
from itertools import islice
from typing import Any

from .nones import bindings
from .phrases import closest, shown, tell, together
from .scene import SEQUENCES, UNKNOWN, Scene, inside

_MOST_KEYS = 8


def about_name(scene: Scene, name: str) -> str:
    parent = scene.path[-2] if scene.path[1:] else None
    is_module = type(parent) is ast.Attribute and name in sys.stdlib_module_names
    setters = [each for each in ast.walk(scene.path[0]) if type(each) is ast.FunctionDef]
    setters = [each for each in setters if each not in scene.path and bindings(each, name)]
    if name in ("np", "numpy") or (is_module and not setters):
        statement = "import numpy as np" if name == "np" else f"import {name}"
        return tell("not_imported", name=name, statement=statement)
    if not scene.frame:
        return tell("name", name=name)
    if scene.value(ast.Attribute(ast.Name("self"), name)) is not UNKNOWN:
        return tell("name_close", name=name, close=f"self.{name}")
    # A name that is called is likely to be a function's, and any other a variable's.
    is_called = getattr(parent, "func", None) is scene.node
    known = {**scene.frame.f_builtins, **scene.frame.f_globals, **scene.frame.f_locals}
    alike = [key for key, value in known.items() if callable(value) == is_called]
    if close := closest(name, alike):
        return tell("name_close", name=name, close=close)
    if setters:
        return tell("name_elsewhere", name=name, function=setters[0].name)
    return tell("name", name=name)


def about_unassigned(scene: Scene, name: str) -> str:
    reason, places = None, bindings(scene.scope, name)
    for loop in inside(scene.scope) if len(places) == 1 else ():
        if type(loop) is ast.For and places[0] in ast.walk(loop.target):
            reason = tell("loop_not_run", line=loop.lineno)
            if loop.end_lineno < scene.node.lineno:
                reason = together(reason, _emptiness(scene, loop.iter))
    if not reason and scene.frame and name in scene.frame.f_globals:
        reason = tell("not_global", name=name)
    return together(tell("unassigned", name=name), reason)


def _emptiness(scene: Scene, node: Any) -> str | None:
    """Say that a loop's values are empty, looking through `enumerate`."""
    if type(node) is ast.Call and scene.value(node.func) is enumerate and node.args:
        node = node.args[0]
    items = scene.value(node)
    is_empty = type(items) in (list, tuple, str, range, dict, set) and not items
    return tell("empty", code=scene.text(node)) if is_empty else None


def about_empty(scene: Scene, name: str) -> str:
    given = getattr(scene.node, "args", None) if scene.step else None
    return together(tell("no_items", name=name), given and _emptiness(scene, given[0]))


def about_index(scene: Scene) -> str | None:
    match scene.node:
        case ast.Subscript(owner, index) | ast.Call(ast.Attribute(owner, "pop"), [index]):
            items, at, code = scene.value(owner), scene.value(index), scene.text(owner)
        case _:
            return None
    if not scene.step or type(items) not in SEQUENCES or getattr(items, "ndim", 1) != 1:
        return None
    if not len(items):
        return tell("index_empty", code=code, index=scene.text(index))
    if type(at) is not int or -len(items) <= at < len(items):
        return None
    first, last = (0, len(items) - 1) if at > 0 else (-len(items), -1)
    fact = tell("index_beyond", code=code, length=len(items), first=first, last=last, index=at)
    return together(fact, _text_as_rows(scene) if len(items) == 1 else None)


def about_key(scene: Scene, key: Any) -> str:
    node, missing = scene.node, shown(key)
    items = scene.value(node.value) if scene.step and type(node) is ast.Subscript else UNKNOWN
    if type(items) is not dict:
        return together(tell("key_unknown", key=missing), _text_as_rows(scene))
    fact = tell("key_missing", code=scene.text(node.value), key=missing)
    words = [each for each in islice(items, 1000) if type(each) is str]
    if len(words) <= 1 and len("".join(words)) <= 1 and (reason := _text_as_rows(scene)):
        return together(fact, reason)
    if type(scene.path[-2]) is ast.AugAssign and scene.path[-2].target is node:
        return together(fact, tell("key"))
    if not items:
        return together(fact, tell("empty", code=scene.text(node.value)))
    keys = [f"`{shown(each)}`" for each in islice(items, _MOST_KEYS)]
    return together(fact, tell("keys", keys=", ".join(keys + ["…"] * (len(items) > _MOST_KEYS))))


def _text_as_rows(scene: Scene) -> str | None:
    """The csv module takes a string for a list of lines, each of one character."""
    for node in inside(scene.scope):
        if type(node) is ast.Call and node.args:
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            if name in ("DictReader", "reader") and type(scene.value(node.args[0])) is str:
                return tell("csv_text", code=scene.text(node.args[0]), name=name)
    return None
