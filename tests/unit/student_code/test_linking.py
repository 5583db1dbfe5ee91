"""After a snapshot, symbols are linked on demand. Whatever asks for one must still find it."""

import pytest

from support.cells import CODE_COURSE
from support.sites import built, compiled
from tinkerbook.author.runtime.fetch import PYTHON
from tinkerbook.author.runtime.host import Host

EVERY_COMPILED_MODULE = """
import importlib, pathlib, numpy.fft
root = pathlib.Path(numpy.__file__).parents[1]
paths = [path.relative_to(root) for path in root.glob("numpy/**/*.so")]
for path in paths:
    importlib.import_module(".".join(path.parts).split(".cpython")[0])
print(len(paths) > 10)
"""

CTYPES = """
import ctypes
ctypes.pythonapi.Py_GetVersion.restype = ctypes.c_char_p
double = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(lambda x: 2 * x)
print(ctypes.pythonapi.Py_GetVersion()[:4], double(21))
"""


@pytest.mark.parametrize(
    ("code", "printed"), [(EVERY_COMPILED_MODULE, "True\n"), (CTYPES, f"b'{PYTHON[:4]}' 42\n")]
)
def test_compiled_code_finds_the_interpreter(code, printed):
    lesson = compiled(built(CODE_COURSE, "code/basics"), "code/basics")
    with Host() as host:
        lesson.mount(host)
        assert host.ask({"op": "run", "code": code})["traceback"] == ""
        assert host.output == printed
