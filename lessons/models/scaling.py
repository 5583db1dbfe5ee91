"""Put features on one scale."""

from dataclasses import dataclass

import numpy as np

from tinkerbook import Floats


@dataclass(frozen=True, eq=False)
class Scaler:
    """z = (x − mean) / std, with the mean and std of the rows that it was fitted on."""

    mean: Floats
    std: Floats

    def __call__(self, X: Floats) -> Floats:
        return (X - self.mean) / self.std


def fit_scaler(X: Floats) -> Scaler:
    """The std divides by n. A column that never varies is divided by 1."""
    varies = X.max(axis=0) > X.min(axis=0)
    return Scaler(X.mean(axis=0), np.where(varies, X.std(axis=0), 1.0))
