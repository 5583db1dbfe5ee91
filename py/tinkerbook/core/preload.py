"""Importing this loads all that ships as bytecode. It is also all that a snapshot holds."""

import gc
from importlib import import_module

from .door import OPERATIONS

_ONLY_FOR_BUILDS = ("check_lab", "describe_exercise", "check_exercise", "numpy_signatures")
_LOADED_WHEN_NEEDED = ("find_causes",)

# np.unique, ast.unparse and np.load import the first three when called; lessons use the others.
for name in ["numpy.ma", "_ast_unparse", "encodings.cp437", "csv", "heapq", "encodings.utf_8_sig"]:
    import_module(name)

for name, operation in OPERATIONS.items():
    if name not in (*_ONLY_FOR_BUILDS, *_LOADED_WHEN_NEEDED):
        import_module(f"{__package__}.{operation.split(':')[0]}")

# All this lives as long as Python does, so no collection need walk through it again.
gc.collect()
gc.freeze()
