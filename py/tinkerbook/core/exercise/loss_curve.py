"""What a loss curve says about a training that missed its bar."""

import numpy as np

from ...extras.history import History
from ..numbers import show
from ..words import say

# Each is a share of an earlier loss.
_HARDLY_LOWER = 0.9
_LEAP = 2
_NEARLY_NOTHING = 0.02
_SMALL = 0.1
_STILL_FALLING = 0.97


def likely_cause(history: History, first: float) -> str | None:
    """Thirds are compared by their medians, since one hard minibatch says nothing."""
    losses = history.losses
    if history.steps < 10:
        return say("training.few_steps", steps=history.steps)
    if losses.min() < 0 or first <= 0:
        return None  # Such a loss has no known floor to measure it from.
    middle, last = (float(np.median(third)) for third in np.array_split(losses, 3)[1:])
    end = float(np.median(losses[-max(3, len(losses) // 20) :]))
    if end > _HARDLY_LOWER * first:
        key = "leapt" if losses.max() > _LEAP * first else "never_fell"
    elif end > _LEAP * min(middle, last) and end > first / 10:
        key = "rose_again"
    elif last < _NEARLY_NOTHING * first:
        key = "fits_only_training"
    elif losses.max() > _LEAP * first:
        key = "leapt"
    else:
        key = "still_falling" if last < _STILL_FALLING * middle else "levelled_off"
    cause = say(f"training.{key}", first=show(first, 3), end=show(end, 3, nonzero=True))
    if key in ("still_falling", "levelled_off") and last < _SMALL * first:
        return f"{say('training.already_small')} {cause}"
    return cause
