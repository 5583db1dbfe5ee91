"""Write values as Python source: in full for a call to copy, or shortened for a result to read."""

import math
import re
import reprlib
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from ..markup import Html, join, tag
from ..words import say
from .values import Observation, from_pandas, is_frame

Path = tuple[Any, ...]

_LONGEST_TEXT = 200
_MOST_DECIMAL_BITS = 14_000  # Python reads no more than 4,300 decimal digits.
_MOST_ITEMS = (24, 12, 8, 4)  # By depth. Anything deeper is left out.


def literal(value: Any, most: int | None = None) -> str:
    """Source that makes the value again. With `most`, each list is cut to that many items."""
    if is_frame(value):
        return _frame_literal(value, most)
    if from_pandas(value):
        return f"pd.{repr(value).strip('<>')}"
    if isinstance(value, str) and most and len(value) > _LONGEST_TEXT:
        more = say("runner.more_items", count=len(value) - _LONGEST_TEXT)
        return f"{value[:_LONGEST_TEXT]!r} {more}"
    if isinstance(value, np.ndarray):
        if value.size == 0:
            return f"np.zeros({value.shape}, dtype=np.{value.dtype.type.__name__})"
        items = literal(value.tolist(), most)
        if value.dtype.kind == "f":
            items = re.sub(r'float\("(-?)(\w+)"\)', r"\1np.\2", items)
        return f"np.array({items})"
    if isinstance(value, np.generic):
        return literal(value.item())
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'  # Code that has no arrays may not have imported NumPy.
    if isinstance(value, int) and value.bit_length() > _MOST_DECIMAL_BITS:
        return _ends_of(value) if most else hex(value)
    if isinstance(value, list):
        return f"[{_items(value, most)}]"
    if isinstance(value, tuple):
        return f"({_items(value, most)}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        # A few keys are a record's fields, which are all worth reading.
        pairs = islice(value.items(), most and most * 3)
        written = [f"{literal(key)}: {literal(item, most)}" for key, item in pairs]
        return f"{{{_and_more(written, len(value))}}}"
    if isinstance(value, set) and most and len(value) > most:
        return f"{{{_items(list(value), most)}}}"
    return str(value.__name__) if callable(value) else repr(value)


def _items(items: list[Any] | tuple[Any, ...], most: int | None) -> str:
    return _and_more([literal(item, most) for item in items[:most]], len(items))


def _and_more(written: list[str], count: int) -> str:
    more = [say("runner.more_items", count=count - len(written))] if len(written) < count else []
    return ", ".join(written + more)


def _frame_literal(value: Any, most: int | None) -> str:
    if value.ndim == 1:
        data, options = literal(value.tolist(), most), {"name": value.name}
        options["dtype"] = "category" if value.dtype.name == "category" else None
    else:
        shown = value.columns[: most and most * 3]
        columns = [f"{literal(name)}: {literal(value[name].tolist(), most)}" for name in shown]
        lines = _and_more([f"\n    {each}" for each in columns], len(value.columns))
        data, options = "{" + lines.replace(", \n", ",\n") + "\n}", {}
    written = [data, *(f"{key}={literal(x)}" for key, x in options.items() if x is not None)]
    if value.index.name is not None or list(value.index) != list(range(len(value))):
        labels = literal(value.index.tolist(), most)
        name = "" if value.index.name is None else f", name={literal(value.index.name)}"
        written.append(f"index=pd.Index({labels}{name})")
    kinds = value.dtypes.items() if value.ndim == 2 else ()
    categories = {name: "category" for name, kind in kinds if kind.name == "category"}
    call = f"pd.{'Series' if value.ndim == 1 else 'DataFrame'}({', '.join(written)})"
    return f"{call}.astype({literal(categories)})" if categories else call


def subscripts(path: Path) -> str:
    return "".join(f"[{literal(key)}]" for key in path)


@dataclass(frozen=True)
class Style:
    digits: int = 6
    noise: float = 0.0

    def brief(self, value: Any) -> str:
        if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
            value = value.item()
        if isinstance(value, float):
            return repr(0.0 if abs(value) < self.noise else float(f"{value:.{self.digits}g}"))
        if isinstance(value, int) and abs(value) >= 10**40:
            return _ends_of(value)
        return repr(value[:200]) if isinstance(value, str) else reprlib.repr(value)

    def html(self, value: Any, marked: Path | None, depth: int = 0) -> Html:
        """The value with a row to a line, and the item at `marked` highlighted."""
        if isinstance(value, Observation):
            return value.html(self, marked)
        if is_frame(value):
            wide = {"max_cols": 8, "max_colwidth": 24} if value.ndim == 2 else {}
            return join(value.to_string(max_rows=12, **wide))
        if not _is_container(value):
            return tag("mark", self.brief(value)) if marked == () else join(self.brief(value))
        if depth == len(_MOST_ITEMS):
            return join("…")
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        shown = list(islice(pairs, _MOST_ITEMS[depth]))
        nested = any(_is_container(item) for _, item in shown)
        separator = ",\n" + " " * (depth + 1) if nested else ", "
        pieces: list[object] = []
        for key, item in shown:
            inner = marked[1:] if marked and marked[0] == key else None
            label = f"{self.brief(key)}: " if isinstance(value, dict) else None
            pieces += [separator, label, self.html(item, inner, depth + 1)]
        if len(value) > len(shown):
            pieces += [separator, "…"]
        opening, closing = (
            "{}" if isinstance(value, dict) else "()" if isinstance(value, tuple) else "[]"
        )
        return join(opening, *pieces[1:], closing)


def _ends_of(number: int) -> str:
    """A huge integer's first and last digits. Python refuses to write out thousands of them."""
    size = abs(number)
    cut = int(math.log10(size)) - 12
    first = str(size // 10**cut)
    digits = say("runner.digits", count=cut + len(first))
    return f"{'-' * (number < 0)}{first[:12]}…{size % 10**12:012} {digits}"


def _is_container(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, list | tuple | dict)
