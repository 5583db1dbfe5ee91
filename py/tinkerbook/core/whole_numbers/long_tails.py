"""Replace the RandomState methods whose draws can exceed 32 bits, such as `geometric`.

Each takes the real method, then its arguments. They use up the generator's stream as the real ones
do on a laptop, so a seed gives the same numbers.
"""

from typing import Any

import numpy as np

from ..words import say
from .calls import Function

_MOST_NARROW = 2**31 - 1
# With a larger p, a geometric draw always fits in 32 bits, so the real method will do.
_LEAST_SAFE_P = 1e-7
_SEARCHED_FROM_P = 1 / 3


def _as_drawn(values: Any, size: Any) -> Any:
    return int(values) if size is None and not values.ndim else values


def geometric(real: Function, state: Any, p: Any, size: Any = None) -> Any:
    if not np.any(np.less(p, _LEAST_SAFE_P)):
        return real(state, p, size)
    before = state.get_state(legacy=False)
    narrow = real(state, p, size)
    state.set_state(before)
    inverted = np.log1p(-state.random_sample(np.shape(narrow))) / np.log(np.subtract(1, p))
    drawn = np.where(np.less(p, _SEARCHED_FROM_P), np.ceil(inverted), narrow)
    return _as_drawn(drawn.astype(np.int64), size)


def zipf(real: Function, state: Any, a: Any, size: Any = None) -> Any:
    shape = np.shape(real(np.random.RandomState(0), a, size))  # This checks the arguments too.
    if np.ndim(a):
        drawn = [_zipf(state, each, 1) for each in np.broadcast_to(a, shape).flat]
    else:
        drawn = _zipf(state, a, int(np.prod(shape)))
    return _as_drawn(np.array(drawn, np.int64).reshape(shape), size)


def _zipf(state: Any, a: float, count: int) -> Any:
    """Devroye's rejection method, which takes two uniform numbers for each try."""
    drawn, b = np.empty(0), 2.0 ** (a - 1)
    while missing := count - len(drawn):
        u, v = state.random_sample((missing, 2)).T
        x = np.floor((1 - u) ** (-1 / (a - 1)))
        t = (1 + 1 / x) ** (a - 1)
        drawn = np.append(drawn, x[(x < 2.0**63) & (v * x * (t - 1) / (b - 1) <= t / b)])
    return drawn


def tomaxint(real: Function, state: Any, size: Any = None) -> Any:
    drawn = np.asarray(state.randint(0, 2**64, size, np.uint64) >> 1)
    return _as_drawn(drawn.astype(np.int64), size)


def _unless_cut_off(real: Function, *arguments: Any, **named: Any) -> Any:
    drawn = real(*arguments, **named)
    if np.any(np.equal(drawn, _MOST_NARROW)):
        raise OverflowError(say("python.narrow_draw", name=real.__name__))
    return drawn


negative_binomial = logseries = _unless_cut_off
