"""Suggest, from its loss curve, why a training run did not reach the required score."""

import math
from collections import deque

import numpy as np

from ...on_demand.training.loss_history import History
from ..numbers import show
from ..words import say

# Thresholds, each as a multiple of an earlier loss.
_HARDLY_LOWER = 0.9
_LEAP = 2
_SPIKE = 1.4
_NEARLY_NOTHING = 0.02
_SMALL = 0.1
_STILL_FALLING = 0.97


class Extremes:
    """Tracks single-step spikes, which History averages away. One can kill a whole network."""

    def __init__(self) -> None:
        self.first = math.nan
        self._peak = -math.inf
        self._latest: deque[float] = deque(maxlen=20)

    def add(self, loss: float) -> None:
        if not self._latest:
            self.first = loss
        self._peak = max(self._peak, loss)
        self._latest.append(loss)

    @property
    def spiked(self) -> bool:
        """Did a step rise above the first by much more than minibatches differ?"""
        noise = max(self._latest) - min(self._latest)
        return self._peak > max(_SPIKE * self.first, self.first + 2 * noise)


def likely_cause(history: History, extremes: Extremes) -> str | None:
    """Compare the median loss of each third of the run, since one hard minibatch says nothing."""
    losses, first = history.losses, extremes.first
    if history.steps < 10:
        return say("training.few_steps", steps=history.steps)
    if losses.min() < 0 or first <= 0:
        return None  # Such a loss has no known floor to measure it from.
    middle, last = (float(np.median(third)) for third in np.array_split(losses, 3)[1:])
    end = float(np.median(losses[-max(3, len(losses) // 20) :]))
    fits_well = last < _SMALL * first
    leapt = losses.max() > _LEAP * first or (extremes.spiked and not fits_well)
    if end > _HARDLY_LOWER * first:
        key = "leapt" if leapt else "never_fell"
    elif end > _LEAP * min(middle, last) and end > first / 10:
        key = "rose_again"
    elif last < _NEARLY_NOTHING * first:
        key = "fits_only_training"
    elif leapt:
        key = "leapt"
    else:
        key = "still_falling" if last < _STILL_FALLING * middle else "levelled_off"
    cause = say(f"training.{key}", first=show(first, 3), end=show(end, 3, nonzero=True))
    if key not in ("still_falling", "levelled_off"):
        return cause
    # A rate that is somewhat too high draws the same curve as one that is too low.
    cause = f"{cause} {say('training.either_rate')}"
    return f"{say('training.already_small')} {cause}" if fits_well else cause
