"""Whole numbers in the browser's NumPy, against this machine's own."""

import re

import numpy as np
import pytest

from support import numpy_sweep
from support.cells import CODE_COURSE
from support.sites import built
from tinkerbook.author.commands.build import build_site
from tinkerbook.author.runtime.host import Host

SETUP = """
import numpy as np
import pickle
from numpy import array as made, int32
v = np.array([52000, 30]); M = np.array([[90000, 2], [3, 90000]]); mask = np.ones(70000) > 0
"""
PROBES = """
v @ v
v ** 2
np.gcd(2**40, 2**35), np.add(2**40, 2**40)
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
np.full((28, 28), 255, np.uint8).sum() ** 2
np.array([50000, 50000], np.int32).prod()
np.apply_along_axis(lambda r: r @ r, 1, [[60000, 1]])
np.apply_along_axis(lambda r: int(r[0]) ** 2, 1, [[1], [60000]])
np.vectorize(lambda x: x * x)([1, 90000])
np.fromfunction(lambda i: (i + 90000) ** 2, (2,), dtype=int)
np.arange(3).dtype in (int, float)
np.arange(3).dtype != "int"
np.array([1, 2], "int32").dtype == int
np.array([1, 2], "int32").dtype
np.where(v > 99, "int", "long")
np.zeros(1, [("age", int)]).itemsize
np.dtype(int), isinstance(v.dtype, np.dtype), isinstance(np.add, np.ufunc)
(a := mask + 0, np.split(a, 2)[0].fill(7), a[0])[-1]
(mask[:2] + 90000) ** 2
(1 - mask[:2]).dtype, mask[:2] * 9000000000, (2 ** mask).dtype, (mask & 1).dtype
mask[0] << 40, divmod(mask[:1], 2), mask[0] + 3000000000
(mask[:2] * [52000, 30]) ** 2
np.array([200, 1], np.uint8) @ [2000000000, 1]
list(map(np.square, [[90000]]))
eval("np.array([90000]) ** 2", {"np": np})
made([90000], int32) ** 2, made([1], int32).itemsize
np.random.RandomState(0).binomial(np.array([5, 9]), 0.5)
np.random.seed(0) or np.random.binomial(np.array([5, 9]), 0.5) * 10**10
np.random.default_rng(0).choice([90000, 90001], 2) ** 2
np.random.default_rng(0).integers(10**12, size=2, dtype=int)
np.random.default_rng(0).multinomial(90000, [1.0]) ** 2
np.repeat(v, np.array([1, 2])), v.repeat(np.array([1, 2]))
np.float64(9e9).astype(int)
type("Layer", (), {"act": np.square})().act(90000)
np.poly1d([90000, 0])(90000)
np.sum(a=[2000000000, 2000000000])
np.dot([90000], b=[90000]), np.clip(a=[1], a_min=3000000000, a_max=None)
np.histogram([1, 1], 1, weights=[2000000000, 2000000000])[0]
np.diff([2000000000], prepend=[-2000000000])
np.apply_along_axis(func1d=lambda r: r @ r, axis=1, arr=[[60000, 1]])
np.vectorize(lambda x: x * x, otypes=[int])([90000])
[np.array([3e9]).astype(name) for name in ("l", "<l", "p", "n", "L", "intp")]
np.iinfo("l").max, np.dtype("l").itemsize, np.dtype(">i4").itemsize
np.array([(3e9, 1)], "l,i4").tolist(), np.zeros(1, "2l").nbytes
np.array([(3e9,)], {"names": ["l"], "formats": [int]})["l"]
np.rec.fromrecords([(90000, "a")], names="n,s").n ** 2
np.rec.fromarrays([[90000]]).f0 ** 2
np.genfromtxt(["n,s", "90000,a"], None, delimiter=",", names=True)["n"] ** 2
(np.array([200, 1], np.uint8) - [128, 128]) * 90000 * 90000
((mask[:1] + [90000]) ** 2, [90000] - np.array([1], np.int32), mask[:1] << [40])
np.array([10], np.uint8) ** [12], np.uint8(10) ** [12], np.array([9], np.int16) // [2] << 40
np.ma.masked_array([90000, 1], [0, 1]).dot([90000, 1]) + 0
np.ma.masked_array([1, 2], [0, 1])
np.ma.array(mask).sum() ** 2, np.ma.array(mask).count() ** 2
np.ma.array(np.arange(70000.0)).argmax() ** 2, np.ma.array([3e9]).astype(int)[0]
np.ma.array(mask).cumsum()[-1] ** 2, np.ma.array(mask).nonzero()[0][-1] ** 2
np.matrix(mask).sum() ** 2, np.matrix(np.arange(70000.0)).argmax() ** 2
np.matrix(mask).sum(axis=1) ** 2, np.matrix("90000") ** 2
np.ma.multiply.reduce([90000, 90000]), np.char.count(["a" * 70000], "a") ** 2
np.ndarray((1,), int).itemsize, np.recarray(1, [("n", int)]).itemsize
np.random.RandomState(0).geometric(1e-10, 2)
np.random.seed(1) or np.random.geometric([1e-10, 0.5, 0.1]), np.random.geometric(p=1e-12)
np.random.seed(1) or np.random.zipf(1.1, 40), np.random.zipf([1.1, 3]), np.random.zipf(2)
np.random.seed(1) or np.random.zipf(1.5, (2, 2)), np.random.geometric(0.2), np.random.rand()
np.random.RandomState(0).tomaxint(2), np.random.RandomState(0).negative_binomial(3, 0.1, 2)
np.random.RandomState(0).randint(low=10**12)
np.random.default_rng(0).geometric(1e-10, 2), np.random.default_rng(0).zipf(1.1, 9)
np.random.default_rng(0).poisson(1e10), np.random.default_rng(0).binomial(10**10, 0.5)
min(__import__("sys").maxsize, 3000000000)
pickle.loads(pickle.dumps(np.square))(90000), pickle.loads(pickle.dumps(v)) ** 2
""".strip().split("\n")


pytestmark = pytest.mark.skipif(np.dtype(int).itemsize < 8, reason="This NumPy has 32 bits too.")


@pytest.fixture(scope="module")
def in_the_browser():
    """What some code shows under Pyodide."""
    lesson = next(iter(built(CODE_COURSE, "code/basics").lessons.values()))

    def run(code):
        reply = host.ask({"op": "run", "exercise": None, "code": code})
        return host.output + reply["traceback"] + reply["advice"]

    with Host() as host:
        lesson.mount(host)
        yield run


@pytest.mark.parametrize("probe", PROBES)
def test_it_shows_what_native_numpy_shows(in_the_browser, probe):
    names = {}
    exec(SETUP, names)
    assert in_the_browser(SETUP + probe) == f"{eval(probe, names)!r}\n"


def test_every_public_function_agrees_with_native_numpy(in_the_browser):
    shown = in_the_browser(f"{numpy_sweep.source()}\nprint(packed(sweep()))")
    assert not (different := numpy_sweep.differences(shown)), "; ".join(different)


@pytest.mark.parametrize(
    "code",
    [
        "np.random.negative_binomial(5, 1e-10)",
        "np.random.logseries(1 - 1e-15, 20)",
        "np.random.poisson(1e10)",
        "np.random.binomial(10**10, 0.5)",
        "np.random.multinomial(10**10, [0.5, 0.5])",
        "np.random.hypergeometric(10**10, 10**10, 5)",
        "np.ravel_multi_index((1, 1), (90000, 90000))",
        "np.unravel_index(5000000000, (90000, 90000))",
        "np.random.choice(10**12, 2)",
        "len(range(10**10))",
        "__import__('array').array('l', [10**10])",
    ],
)
def test_what_cannot_have_64_bits_says_so(in_the_browser, code):
    assert re.search("Error.*32.bit", in_the_browser(SETUP + code), re.DOTALL)


def test_packages_keep_the_integer_that_they_were_compiled_for(in_the_browser):
    package = "import numpy as np; i = np.arange(3); r = i, i.argsort(), i.cumsum()"
    code = f"""
import builtins
names = {{"__builtins__": builtins}}
exec({package!r}, names)
[each.itemsize for each in names["r"]]
"""
    assert in_the_browser(code) == "[4, 4, 4]\n"


@pytest.mark.parametrize("folder", ["", "/tmp/own"])
def test_a_module_that_a_run_writes_follows_the_same_rule(in_the_browser, folder):
    code = f"""
import pathlib, sys
pathlib.Path({folder!r}).mkdir(exist_ok=True)
sys.path.append({folder!r})
pathlib.Path({folder!r}, "own.py").write_text("import numpy as np; v = np.array([90000]) ** 2")
import own
own.v
"""
    assert in_the_browser(code) == "array([8100000000])\n"


def test_code_without_numpy_runs_as_it_is_written(in_the_browser):
    code = "def f(a, b): return a.times(b) * b\nf.__code__.co_names"
    assert in_the_browser(code) == "('times',)\n"


def test_labs_models_and_prose_follow_the_same_rule(tmp_path):
    files = {
        "course.toml": 'id = "pay"\ntitle = "Pay"',
        "models/pay.py": "import numpy as np\nTOP = np.array([70000]).max() ** 2",
        "a/chapter.md": '+++\ntitle = "A"\n+++',
        "a/1-b/lab.py": "import numpy as np\nfrom models.pay import TOP\n"
        "PAY = np.array([52000, 61000])",
        "a/1-b/lesson.md": '+++\ntitle = "B"\n+++\n'
        "{{ str((PAY ** 2).mean()) }}; {{ str(TOP) }}; {{ str((PAY > 0).sum() * 2**31) }}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    with Host() as host:
        [lesson] = build_site(tmp_path, host, offline=False).lessons.values()
    assert "3212500000.0; 4900000000; 4294967296" in lesson.body
