"""Say where a None came from, if the student's code shows it."""

import ast
import inspect
from typing import Any

from .phrases import tell, together
from .scene import LIST_CHANGERS, UNKNOWN, Scene, inside, returns_in

_NEVER_NONE = (ast.List, ast.Tuple, ast.Dict, ast.ListComp, ast.BinOp, ast.Compare, ast.JoinedStr)


def origin(scene: Scene, node: Any) -> str | None:
    """`node` is an expression that is known to have been None."""
    if type(node) is not ast.Name:
        return _why_none(scene, node)
    return _from_assignment(scene, scene.scope, node, scene.path)


def bindings(scope: ast.AST, name: str) -> list[ast.Name]:
    """Each place where a function sets or deletes one of its variables."""
    names = (each for each in inside(scope) if type(each) is ast.Name and each.id == name)
    return [each for each in names if type(each.ctx) is not ast.Load]


def _from_assignment(scene: Scene, scope: Any, use: ast.Name, path: list[Any]) -> str | None:
    loops = [each.end_lineno for each in path if type(each) in (ast.For, ast.While)]
    reach = max(loops, default=use.lineno - 1)
    places = [each for each in bindings(scope, use.id) if each.lineno <= reach]
    suspects = []
    for node in inside(scope):
        if type(node) is ast.AugAssign and node.target in places:
            places.remove(node.target)
        elif type(node) is ast.Assign and node.targets[0] in places:
            places.remove(node.targets[0])
            if _may_be_none(node.value):
                suspects.append(node)
    if places or not suspects or f"global {use.id}" in scene.source:
        return None
    last = suspects[-1]
    always_runs = any(
        type(body := getattr(each, "body", 0)) is list and last in body for each in path
    )
    if len(suspects) > 1 and (loops or not always_runs):
        return None
    why = _why_none(scene, last.value)
    parameters = [each.arg for each in inside(scope) if type(each) is ast.arg]
    if not why and (not scene.frame or (use.id in parameters and not always_runs)):
        return None
    return together(tell("none_set", line=last.lineno, code=scene.text(last)), why)


def _may_be_none(node: ast.AST) -> bool:
    return node.value is None if type(node) is ast.Constant else type(node) not in _NEVER_NONE


def _why_none(scene: Scene, node: Any) -> str | None:
    if type(node) is not ast.Call:
        return None
    function, name = scene.value(node.func), getattr(node.func, "attr", "")
    if function is print or (not scene.frame and scene.text(node.func) == "print"):
        return tell("none_print")
    if definition := scene.definition(function):
        if not returns_in(definition):
            return tell("none_no_return", name=definition.name)
        return tell("none_path", name=definition.name) if _can_end(definition.body) else None
    if not isinstance(node.func, ast.Attribute) or f"def {name}(" in scene.source:
        return None
    # After `values = values.sort()`, the list is no longer there to look at.
    owner = scene.value(node.func.value)
    was_list = name in LIST_CHANGERS and (owner is None or owner is UNKNOWN)
    if scene.text(node.func.value) in ("np", "numpy"):
        return None
    if was_list or scene.changes_in_place(node) or (name == "shuffle" and inspect.ismodule(owner)):
        return together(tell("none_in_place", name=name), tell("none_sort") * (name == "sort"))
    return tell("none_get") if name == "get" and type(owner) is dict and not node.args[1:] else None


def _can_end(block: list[Any]) -> bool:
    """Whether some path through the statements gets past them, or meets a bare `return`."""
    for node in block:
        match node:
            case ast.Return(value):
                return value is None
            case ast.Raise() | ast.Try() | ast.Match() | ast.While(ast.Constant()):
                return False  # The paths through the last three are not followed.
            case ast.With(_, body) if not _can_end(body):
                return False
            case ast.If(_, body, orelse) if not (_can_end(body) or _can_end(orelse)):
                return False
            case ast.For(orelse=orelse) | ast.While(orelse=orelse) if not _can_end(orelse):
                return any(type(each) is ast.Break for each in inside(node))
    return True


def why_returned(file: str, name: str) -> str | None:
    """Why the function called `name` returned None. It has no traceback, so only its text tells."""
    scene = Scene(file)
    found = [
        each for each in scene.node.body if type(each) is ast.FunctionDef and each.name == name
    ]
    if not found or found[-1].decorator_list:
        return None
    function = found[-1]
    if not (results := returns_in(function)):
        prints = any(getattr(each, "id", "") == "print" for each in inside(function))
        return together(tell("none_no_return", name=name), tell("none_print") * prints)
    for result in results:
        why = _why_none(scene, result)
        if type(result) is ast.Name:
            why = _from_assignment(scene, function, result, [function])
        if why:
            return together(tell("none_returned", line=result.lineno, code=scene.text(result)), why)
    says_none = any(getattr(each, "value", 0) is None for each in results)
    return tell("none_path", name=name) if _can_end(function.body) and not says_none else None
