"""Give a course's code 64-bit default integers in NumPy, as on a laptop.

In the browser NumPy's default integer is C's `long`, of 32 bits, and overflows silently. That is
compiled in, and packages such as SciPy depend on it, so it can't be changed. Instead a course's
code runs with `BUILTINS`, whose `import numpy` gives a stand-in that widens each call's integers to
64 bits. The methods of arrays and generators do the same when such code calls them.
"""

import builtins
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from . import stand_ins

_IS_NARROW = np.dtype(int).itemsize < 8
_LIBRARIES = ("/lib/", str(Path(__file__).parents[2]))

BUILTINS: dict[str, Any] = dict(vars(builtins))
course_numpy: ModuleType = np

if _IS_NARROW:
    stand_ins.install()
    BUILTINS["__import__"] = stand_ins.course_import
    course_numpy = stand_ins.stand_in(np)


class CourseLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = BUILTINS
        super().exec_module(module)


def _course_finder(folder: str) -> FileFinder:
    if folder.startswith(_LIBRARIES) or not Path(folder).is_dir():
        raise ImportError
    return FileFinder(folder, (CourseLoader, [".py"]))


def import_as_course_code() -> None:
    """Give the same builtins to the modules that a course's code imports, such as models/."""
    if _IS_NARROW and _course_finder not in sys.path_hooks:
        sys.path_hooks.insert(0, _course_finder)
        for folder in [each for each in sys.path_importer_cache if not each.startswith(_LIBRARIES)]:
            del sys.path_importer_cache[folder]
