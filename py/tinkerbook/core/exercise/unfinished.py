"""Find why a function can't be graded yet: it is missing, blank or has the wrong parameters."""

import ast
import inspect
from collections.abc import Iterator
from difflib import get_close_matches

from ..runner.program import Program
from ..words import say
from .by_position import spread
from .function import Function
from .source import Definition, find


def _definition(program: Program, name: str) -> Definition | None:
    if "." in name:
        return find(program.tree.body, name)
    nodes = [node for node in ast.walk(program.tree) if isinstance(node, Definition)]
    return next((node for node in reversed(nodes) if node.name == name), None)


def _is_placeholder(node: ast.stmt) -> bool:
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in ast.dump(node)
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    return isinstance(node, ast.Pass)


def _why_no_method(program: Program, target: str) -> str | None:
    name, _, method = target.partition(".")
    owner = program.names.get(name)
    if not isinstance(owner, type):
        return say("grading.no_class", name=name)
    if any(method in vars(each) for each in owner.__mro__[:-1]):
        return None
    stray = _definition(program, method)
    if stray and (stray.col_offset == 0 or stray in ast.walk(_definition(program, name) or stray)):
        return say("grading.stray_method", name=name, method=method, line=stray.lineno)
    return say("grading.no_method", name=name, method=method)


def _why_no_function(program: Program, name: str, others: list[str]) -> str | None:
    if name not in program.names:
        if nested := _definition(program, name):
            return say("runner.nested", name=name, line=nested.lineno)
        own = {key.lower(): key for key, value in program.names.items() if callable(value)}
        unclaimed = [key for key in own if own[key] not in others]
        if close := get_close_matches(name.lower(), unclaimed, 1, 0.7):
            return say("runner.misspelt", name=name, found=own[close[0]])
        return say("runner.missing", name=name)
    return None if callable(program.names[name]) else say("runner.not_a_function", name=name)


def why_uncallable(program: Program, function: Function, others: list[str]) -> str | None:
    for target in function.targets:
        if "." in target:
            reason = _why_no_method(program, target)
        else:
            reason = _why_no_function(program, target, others)
        if reason:
            return reason
    if not function.is_called_directly:
        return None
    name, code = function.name, program.names[function.name]
    parameters = function.signature.parameters.values()
    required = [each for each in parameters if each.default is each.empty]
    try:
        signature = inspect.signature(code)
        for arguments in (parameters, required):
            given, named = spread(code, tuple(arguments))
            signature.bind(*given, **named)
    except TypeError:
        return say("runner.wrong_parameters", name=name, signature=function.signature)
    except ValueError:  # Built-in functions have no signature to read.
        pass
    return None


def why_unwritten(program: Program, function: Function) -> str | None:
    """A message if the function is unchanged from the starter, or still has `...` blanks."""
    if function.is_script:
        return _why_script_is_unwritten(program, function)
    return next(filter(None, (_why_blank(program, name) for name in function.targets)), None)


def _why_script_is_unwritten(program: Program, script: Function) -> str | None:
    provided = {*script.signature.parameters, *script.solution.__globals__} - {*script.labels}
    own = [
        node
        for node in program.tree.body
        if not isinstance(node, Definition | ast.Import | ast.ImportFrom)
        if not (isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in provided)
    ]
    if program.tree.body and all(map(_is_placeholder, own)):
        return say("grading.script_unwritten")
    lines = list(_blank_lines(ast.Module(own, [])))
    return say("grading.script_blank", line=min(lines)) if lines else None


def _why_blank(program: Program, name: str) -> str | None:
    node = _definition(program, name)
    if node is None or ("." not in name and getattr(program.names[name], "__name__", "") != name):
        return None
    if all(map(_is_placeholder, node.body)):
        return say("runner.unwritten")
    lines = list(_blank_lines(node))
    return say("runner.blank", line=min(lines)) if lines else None


def _blank_lines(node: ast.AST) -> Iterator[int]:
    """`X[..., 0]` has no blank, and nor does a leftover `...` beside real statements."""
    if isinstance(node, ast.Constant) and node.value is ...:
        yield node.lineno
    for child in [node.value] if isinstance(node, ast.Subscript) else ast.iter_child_nodes(node):
        is_constant = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
        if not is_constant or [child] in (getattr(node, "body", []), getattr(node, "orelse", [])):
            yield from _blank_lines(child)
