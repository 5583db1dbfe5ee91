"""Where an error happened, and the values there. None of the student's code is run to find them."""

import ast
import inspect
import linecache
import operator
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from opcode import opname
from types import FunctionType, MemberDescriptorType, MethodDescriptorType, TracebackType
from typing import Any

import numpy as np

UNKNOWN: Any = type("Unknown", (), {})()
SEQUENCES = (list, tuple, str, range, np.ndarray)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
LIST_CHANGERS = ("sort", "reverse", "append", "extend", "insert", "remove", "clear")
_CHANGERS = (*LIST_CHANGERS, "add", "discard", "update", "fill")
_ARITHMETIC = {"Add": "add", "Sub": "sub", "Mult": "mul", "Div": "truediv", "FloorDiv": "floordiv"}


@lru_cache(2)
def _parsed(source: str) -> ast.Module:
    return ast.parse(source)


def inside(scope: ast.AST) -> Iterator[Any]:
    """The nodes of a function or module, without those of the functions and classes in it."""
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield from inside(node)


def returns_in(function: ast.AST) -> list[Any]:
    """What each `return` gives. A bare one is left out."""
    return [each.value for each in inside(function) if type(each) is ast.Return and each.value]


def _is_plain(index: Any) -> bool:
    if type(index) is slice:
        index = index.start, index.stop, index.step
    if type(index) is tuple:
        return all(map(_is_plain, index))
    return index is None or type(index) in (int, float, str) or issubclass(type(index), np.number)


class Scene:
    """The student's file, and the last entry of a traceback that is in it, if there is one."""

    def __init__(self, file: str, entry: TracebackType | None = None, *, ended: bool = False):
        """`ended` says that the error ended the run, so that no code has run since."""
        self.file, self._ended = file, ended
        self.source = "".join(linecache.getlines(file))
        self.frame = entry and entry.tb_frame
        self.path: list[Any] = [_parsed(self.source)]
        """The nodes from the module down to the one that failed."""
        self.step = ""
        """The instruction that failed. It is empty if the error came from deeper down."""
        if entry:
            code = entry.tb_frame.f_code
            self._descend(*next(islice(code.co_positions(), entry.tb_lasti // 2, None)))
            self.step = "" if entry.tb_next else opname[code.co_code[entry.tb_lasti]]
        self.node = self.path[-1]
        scopes = (each for each in reversed(self.path[:-1]) if isinstance(each, FUNCTIONS))
        self.scope = next(scopes, self.path[0])

    def _descend(self, line: Any, last_line: Any, column: Any, last_column: Any) -> None:
        def holder(parent: ast.AST) -> Any:
            children: Iterator[Any] = ast.iter_child_nodes(parent)
            for node in children:
                if not hasattr(node, "end_lineno"):  # Such a node only groups others.
                    if found := holder(node):
                        return found
                    continue
                start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
                if start <= (line, column) and (last_line, last_column) <= end:
                    return node
            return None

        while column is not None and (node := holder(self.path[-1])):
            self.path.append(node)

    @property
    def uses_numpy(self) -> bool:
        values = self.frame.f_locals.values() if self.frame else ()
        return "numpy" in self.source or np.ndarray in map(type, values)

    def text(self, node: ast.AST) -> str:
        text = " ".join((ast.get_source_segment(self.source, node) or "").split())
        return (text if len(text) <= 60 else f"{text[:59]}…").replace("`", "'")

    def definition(self, function: Any) -> ast.FunctionDef | None:
        """The `def` of one of this file's functions or methods, unless it yields."""
        function = function.__func__ if inspect.ismethod(function) else function
        if type(function) is FunctionType and function.__code__.co_filename == self.file:
            place = function.__code__.co_name, function.__code__.co_firstlineno
            for node in ast.walk(self.path[0]):
                if type(node) is ast.FunctionDef and (node.name, node.lineno) == place:
                    return None if inspect.isgeneratorfunction(function) else node
        return None

    def value(self, node: ast.AST | None) -> Any:
        """What an expression is worth, or UNKNOWN if only running code could tell."""
        try:
            return self._value(node)
        except Exception:  # This may be the very expression that failed.
            return UNKNOWN

    def _value(self, node: ast.AST | None) -> Any:
        value = self.value
        match node:
            case None:
                return None
            case ast.Constant(constant):
                return constant
            case ast.Name(name):
                return self._named(name)
            case ast.Attribute(owner, name):
                return _attribute(value(owner), name)
            case ast.List(items) | ast.Tuple(items) if ast.Starred not in map(type, items):
                return (list if type(node) is ast.List else tuple)(map(value, items))
            case ast.Slice(start, stop, step):
                return slice(value(start), value(stop), value(step))
            case ast.Subscript(owner, index):
                items, at = value(owner), value(index)
                if type(items) in (*SEQUENCES, dict) and _is_plain(at):
                    return items[at]
            case ast.UnaryOp(ast.USub(), operand) if type(number := value(operand)) in (int, float):
                return -number
            case ast.BinOp(left, sign, right):
                numbers = value(left), value(right)
                if {*map(type, numbers)} <= {int, float}:
                    return getattr(operator, _ARITHMETIC[type(sign).__name__])(*numbers)
            case ast.Call():
                return self._result(node)
        return UNKNOWN

    def _named(self, name: str) -> Any:
        assert self.frame
        for node in self.path:
            # Python discards a comprehension's variables as the error leaves it.
            for loop in getattr(node, "generators", ()):
                if any(getattr(each, "id", "") == name for each in ast.walk(loop.target)):
                    return UNKNOWN
        code = self.frame.f_code
        if name in self.frame.f_locals or name in (*code.co_varnames, *code.co_cellvars):
            return self.frame.f_locals[name]
        found = self.frame.f_globals.get(name, self.frame.f_builtins.get(name, UNKNOWN))
        # The cases that were graded after this one may have changed a global variable.
        return found if self._ended or callable(found) or inspect.ismodule(found) else UNKNOWN

    def _result(self, call: ast.Call) -> Any:
        function = self.value(call.func)
        if function is len or function is range or function is enumerate:
            given = [*map(self.value, call.args)]
            if {*map(type, given)} <= {*SEQUENCES, dict, set, int}:
                return function(*given)
        if function is print or self.changes_in_place(call):
            return None
        definition = self.definition(function)
        return None if definition and not returns_in(definition) else UNKNOWN

    def changes_in_place(self, call: ast.Call) -> bool:
        if not isinstance(method := call.func, ast.Attribute):
            return False
        kind = type(self.value(method.value))
        is_built_in = kind in (list, dict, set, np.ndarray)
        return is_built_in and method.attr in _CHANGERS and hasattr(kind, method.attr)


def _attribute(owner: Any, name: str) -> Any:
    """A property is the student's code, so it is not read."""
    if owner is UNKNOWN:
        return UNKNOWN
    if type(owner) is np.ndarray and name in ("T", "shape", "size", "ndim"):
        return getattr(owner, name)
    found = inspect.getattr_static(owner, name)
    if not hasattr(type(found), "__get__"):
        return found
    if type(found) not in (FunctionType, MethodDescriptorType, MemberDescriptorType):
        return UNKNOWN
    is_method = found is inspect.getattr_static(type(owner), name, None)
    return found.__get__(owner) if is_method else found
