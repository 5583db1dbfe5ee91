"""Keep the features that follow the target most closely."""

import numpy as np

from tinkerbook import Floats, Ints


def correlations(X: Floats, y: Floats) -> Floats:
    """Each column's correlation with y. It is 0 where either never varies."""
    dX, dy = X - X.mean(axis=0), y - y.mean()
    varies = (X.max(axis=0) > X.min(axis=0)) & (y.max() > y.min())
    lengths = np.sqrt((dX * dX).sum(axis=0) * (dy @ dy))
    return np.asarray(dy @ dX / np.where(varies, lengths, np.inf))


def strongest(X: Floats, y: Floats, count: int) -> Ints:
    """The columns most correlated with y, of either sign: strongest first, then leftmost."""
    return np.argsort(-np.abs(correlations(X, y)), kind="stable")[:count].astype(np.int64)
