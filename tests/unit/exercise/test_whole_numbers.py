"""Whole numbers in the browser's NumPy, against this machine's own."""

import numpy as np
import pytest

from support.cells import CODE_COURSE
from support.sites import built
from tinkerbook.author.runtime.host import Host

SETUP = """
import numpy as np
from numpy import array as made
v = np.array([52000, 30]); M = np.array([[90000, 2], [3, 90000]]); mask = np.ones(70000) > 0
"""
PROBES = """
v @ v
v ** 2
np.arange(1, 100001).sum()
np.arange(0, 9000000000, 3000000000)
made([90000]) ** 2
np.asarray((90000, 1)) ** 2
np.array(range(90000, 90002)) ** 2
np.array([90000], dtype=int) ** 2
np.array([90000], int) ** 2
np.array([90000], dtype="int") ** 2
np.array([9e9]).astype(int)
np.array([9e9]).astype(np.int_)
np.full(2, 90000) ** 2
np.ones(2, dtype=int) * 90000 * 90000
np.full_like([1, 2], 9000000000)
np.linspace(0, 9e9, 2, dtype=int)
np.fromiter([90000], int) ** 2
np.r_[90000, 1] ** 2
np.mgrid[90000:90002] ** 2
np.concatenate([[90000], [1]]) ** 2
np.column_stack([[90000], [1]]) ** 2
np.meshgrid([90000], [1])[0] ** 2
np.tile([90000], 2) ** 2
np.sort([90000, 1]) ** 2
np.max([90000, 1]) ** 2
np.where(v > 99, 9000000000, 0)
np.sum([2000000000, 2000000000])
np.sum([[2000000000], [2000000000]], 0)
np.prod(range(1, 16))
np.cumprod([90000, 90000])
np.dot([52000, 30], [52000, 30])
np.outer([90000], [90000])
np.einsum("i,i", [52000, 30], [52000, 30])
np.square(90000)
np.power(10, 12)
np.multiply([90000], 90000)
np.multiply.reduce([90000, 90000])
np.multiply.outer([90000], [90000])
np.add.reduceat(v, np.array([0, 1]))
np.polyval([1, 0, 0], 90000)
np.linalg.matrix_power([[90000, 0], [0, 1]], 2)
np.linalg.norm([52000, 30])
M @ M
mask.sum() ** 2
np.count_nonzero(mask) ** 2
sum(mask) ** 2
mask.cumsum()[-1] ** 2
mask[:2] * 90000 * 90000
np.nonzero(mask)[0][-1] ** 2
np.argsort(np.arange(70000.0))[-1] ** 2
np.unique(mask, return_counts=True)[1] ** 2
np.unique_counts(mask).counts ** 2
np.bincount(mask.astype(int)) ** 2
np.random.RandomState(0).randint(0, 10**12, 2)
np.random.RandomState(0).randint(0, 10**12)
np.random.RandomState(0).randint(80000, 90000, size=2) ** 2
np.random.RandomState(0).permutation(3) * 10**10
np.vectorize(lambda x: 90000)([1.0]) ** 2
np.iinfo(int).max
v.dtype == int
v.dtype == np.int64
np.issubdtype(v.dtype, int)
np.array([90000], dtype=np.int32) ** 2
v.astype("int32").copy().itemsize
(np.ones(2, dtype=np.float32) * np.add(np.ones(2, dtype=np.float32), 2)).dtype
np.random.default_rng(0).binomial(np.array([5, 9]), 0.5)
v
v.sum()
""".strip().split("\n")


@pytest.fixture(scope="module")
def in_the_browser():
    """What each probe shows under Pyodide."""
    lesson = next(iter(built(CODE_COURSE, "code/basics").lessons.values()))
    shown = {}
    with Host() as host:
        lesson.mount(host)
        for probe in PROBES:
            reply = host.ask({"op": "run", "exercise": None, "code": SETUP + probe})
            shown[probe] = host.output + reply["traceback"]
    return shown


@pytest.mark.skipif(np.dtype(int).itemsize < 8, reason="This machine's NumPy has 32 bits too.")
@pytest.mark.parametrize("probe", PROBES)
def test_it_shows_what_native_numpy_shows(in_the_browser, probe):
    names = {}
    exec(SETUP, names)
    assert in_the_browser[probe] == f"{eval(probe, names)!r}\n"
