"""Repeatable random numbers for labs and generated cases."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Size = int | tuple[int, ...]
Floats = NDArray[np.float64]
"""This is the type of a NumPy array of floats, for use in annotations."""
Ints = NDArray[np.int64]
"""This is the type of a NumPy array of whole numbers, for use in annotations."""
Bools = NDArray[np.bool_]
"""This is the type of a NumPy array of booleans, for use in annotations."""


class Seeded:
    """Make a source of random numbers from `seed`, which is a whole number or a string.

    The same seed gives the same numbers in every browser and on every laptop. Use it in place of
    `np.random`, which would add half a megabyte to a page's start-up, and may change its numbers
    between NumPy versions.
    """

    def __init__(self, seed: int | str) -> None:
        self._source = random.Random(seed if isinstance(seed, str) else int(seed))

    def uniform(self, low: float, high: float, size: Size) -> Floats:
        """Return an array of floats that are spread evenly between `low` and `high`.

        `size` is the array's length or its shape.
        """
        bits = np.frombuffer(self._source.randbytes(8 * int(np.prod(size))), dtype="<u8")
        unit = (bits >> np.uint64(11)) * 2.0**-53
        return np.asarray(low + (high - low) * unit).reshape(size)

    def normal(self, mean: float, std: float, size: Size) -> Floats:
        """Return an array of normally distributed floats with this `mean`.

        `std` is their standard deviation, and `size` is the array's length or its shape.
        """
        radius = np.sqrt(-2 * np.log1p(-self.uniform(0, 1, size)))
        return np.asarray(mean + std * radius * np.cos(self.uniform(0, 2 * np.pi, size)))

    def integers(self, low: int, high: int, size: Size) -> Ints:
        """Return an array of whole numbers from `low` up to, but not including, `high`.

        `size` is the array's length or its shape.
        """
        return np.floor(self.uniform(low, high, size)).astype(np.int64)

    def permutation(self, count: int) -> Ints:
        """Return an array of the whole numbers below `count`, in a random order."""
        return np.argsort(self.uniform(0, 1, count), kind="stable").astype(np.int64)

    def integer(self, low: int, high: int) -> int:
        """Return one whole number from `low` up to, but not including, `high`."""
        return int(self.integers(low, high, 1)[0])

    def number(self, low: float, high: float) -> float:
        """Return one float between `low` and `high`."""
        return float(self.uniform(low, high, 1)[0])

    def choice(self, options: Sequence[T]) -> T:
        """Return one item from the list `options`."""
        return options[self.integer(0, len(options))]


def first_draw(**names: object) -> Callable[[T], T]:
    """Decorate a question's `draw` function, to choose the numbers that the lesson shows.

    `names` are the values that the function would return, as in `@first_draw(speed=10)`. The
    function's own draws are then used only on the Review page.
    """

    def keep(function: T) -> T:
        vars(function)["first_draw"] = names
        return function

    return keep
