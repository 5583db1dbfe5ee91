"""Collect a project's trained model: the arrays that the student's generator changes or returns."""

import base64
import io
import zipfile
from collections.abc import Generator, Iterator
from inspect import signature
from typing import Any

import numpy as np

from ..exercise.source import Code

MOST_BYTES = 5_000_000
_DEEPEST = 4


class TrainedModel:
    def __init__(self) -> None:
        self._places: dict[str, Any] = {}
        self._before: dict[str, Any] = {}

    def watching(self, theirs: Code, solution: Code) -> Code:
        def train(*arguments: Any, **named: Any) -> Generator[Any, None, Any]:
            self._places = dict(signature(solution).bind(*arguments, **named).arguments)
            self._before = {name: array.copy() for name, array in self._arrays().items()}
            self._places["returned"] = yield from theirs(*arguments, **named)
            return self._places["returned"]

        return train

    def _arrays(self) -> dict[str, Any]:
        return dict(pair for name, value in self._places.items() for pair in _within(name, value))

    def as_file(self) -> str | None:
        """An .npz file, in base64. None if no array has changed, or if they are too large."""
        changed = {
            name: array
            for name, array in self._arrays().items()
            if name not in self._before or not np.array_equal(array, self._before[name], True)
        }
        # With one owner, as in `model.W1` and `model.b1`, the names are clearer without it.
        if len({name.partition(".")[0] for name in changed}) == 1:
            changed = {name.partition(".")[2] or name: array for name, array in changed.items()}
        file = io.BytesIO()
        # np.savez would import zipfile only now, and an import that needs a download restarts the
        # run.
        with zipfile.ZipFile(file, "w") as archive:
            for name, array in changed.items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.lib.format.write_array(member, array)
        fits = changed and file.tell() <= MOST_BYTES
        return base64.b64encode(file.getvalue()).decode() if fits else None


def _within(name: str, value: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """An autograd's tensor counts as its `data`, without its gradient or its graph."""
    array = value if isinstance(value, np.ndarray) else getattr(value, "data", None)
    if isinstance(array, np.ndarray):
        if array.dtype.kind in "biuf":
            yield name, array
    elif depth < _DEEPEST:
        if isinstance(value, list | tuple):
            value = dict(enumerate(value))
        members = value if isinstance(value, dict) else getattr(value, "__dict__", {})
        for key, member in members.items():
            yield from _within(f"{name}.{key}", member, depth + 1)
