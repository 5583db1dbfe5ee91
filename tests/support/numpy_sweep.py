"""Calls each public function of NumPy with whole numbers. It also runs as a student's code."""

import base64
import inspect
import json
import re
import warnings
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

REFUSED = "-"
VALUES = """dict(
    L=[70000, 3], M=[[90000, 2], [3, 90000]], huge=[2000000000.0, 2000000000.0],
    v=np.array([70000, 3]), A=np.array([[90000, 2], [3, 90000]]), i=np.array([1, 0]),
    mask=np.array([True, True]), u8=np.array([255, 254], np.uint8),
    i32=np.array([70000, 70000], np.int32), x=np.array([2.5, 1.5]),
    top=[2000000000, 2000000000], ends=[-2000000000, 2000000000], low=[-(2**31), 1],
    masked=np.ma.array([[True, True], [True, False]], mask=[[0, 0], [0, 1]]),
)"""
ARGUMENTS = [
    *("L", "M", "v", "A", "mask", "u8", "i32", "x", "3", "L, L", "M, M", "v, i", "A, 1", "M, 2"),
    *("mask, 2", "u8, L", "x, x", "mask, L, 2", "v, i, i", "huge, int", "L, 'int32'"),
    *("top", "ends", "low", "top, top", "ends, ends", "ends, 0.5", "top, 2", "huge, 'l'"),
    *("i, ends, ends", "masked"),
]
# These touch files or settings, give what happens to be in memory, or would fill it.
LEFT_OUT = ("save", "load", "from", "genfrom", "set", "show", "info", "test", "empty", "get_")
LEFT_OUT += ("dump", "to", "resize", "printoptions", "nested_iters", "getfield", "byteswap")
# Where a result has several right forms, the library underneath picks one.
LEFT_OUT += ("eig", "svd", "qr", "unique_values")
# The first two differ between versions of NumPy. The others are about memory, not values.
LEFT_OUT += ("cross", "unwrap", "broadcast_shapes", "mintypecode", "ids", "make_mask_none")
LEFT_OUT += ("maximum_fill", "minimum_fill", "common_fill", "default_fill")
# These would take a huge number as a count, and fill the memory.
COUNTING = re.compile(r"(bincount|repeat|pad|unravel_index)\b.*\(.*top")
# These calls are mistaken, differ between versions, or give the same number in another type.
ODD = re.compile(r"ma\..*(trace|view|int\)|fmod)|(trace|histogramdd).*masked")


def summary(value):
    if isinstance(value, tuple | list):
        return [summary(each) for each in value[:4]]
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
        first = value.ravel()[:8].tolist()
        numbers = [f"{round(n, 6) + 0:.5g}" for n in first] if value.dtype.kind == "f" else first
        return value.dtype.name, value.shape, numbers
    return str(value) if isinstance(value, int | np.dtype) else None


def functions():
    for prefix in ("np", "np.linalg", "np.ndarray", "np.ma", "np.ma.MaskedArray", "np.emath"):
        home = eval(prefix)
        for name in dir(home):
            value = None if name.startswith(("_", *LEFT_OUT)) else getattr(home, name)
            if callable(value) and not isinstance(value, type):
                yield f"{prefix}.{name}", value
    for name in ("add", "multiply", "subtract", "maximum"):
        for method in ("reduce", "accumulate", "reduceat", "outer"):
            yield f"np.{name}.{method}", getattr(getattr(np, name), method)


def by_name(function):
    """The function, with its arguments passed as keywords. None if the first cannot be."""
    parameters = {}
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(function).parameters
    if [each.kind for each in parameters.values()][:1] == [inspect.Parameter.POSITIONAL_OR_KEYWORD]:
        return lambda *given: function(**dict(zip(parameters, given, strict=False)))
    return None


def sweep(made=lambda value: value, seen=lambda result: result):
    """For each function, a short digest of its result for each of `ARGUMENTS`."""
    values = {name: made(value) for name, value in eval(VALUES).items()}
    lists = [(each, compile(f"[{each}]", "", "eval")) for each in ARGUMENTS]

    def digest(name, function, written, arguments):
        if COUNTING.search(call := f"{name}({written})") or ODD.search(call):
            return REFUSED
        fresh = [
            each.copy() if hasattr(each, "shape") else each for each in eval(arguments, values)
        ]
        try:
            return f"{zlib.crc32(repr(summary(seen(function(*fresh)))).encode()) % 4096:x}"
        except Exception:
            return REFUSED

    with warnings.catch_warnings(action="ignore"):
        calls = dict(functions())
        calls |= {f"{name} by name": f for name in calls if (f := by_name(calls[name]))}
        return {
            name: " ".join(digest(name, f, *each) for each in lists) for name, f in calls.items()
        }


def source():
    return Path(__file__).read_text("utf-8")


def packed(digests):
    """They would pass the limit on a run's output."""
    return base64.b64encode(zlib.compress(json.dumps(digests).encode())).decode()


def differences(shown):
    """The calls that work natively, and give something else in the sweep that a run printed."""
    assert " " not in shown, shown
    there, here = json.loads(zlib.decompress(base64.b64decode(shown))), sweep()
    compared = [
        (f"{name}({arguments})", native, browser)
        for name in here.keys() & there.keys()
        for arguments, native, browser in zip(
            ARGUMENTS, here[name].split(), there[name].split(), strict=True
        )
        if native != REFUSED
    ]
    assert len(compared) > 10_000
    return sorted(call for call, native, browser in compared if native != browser)
