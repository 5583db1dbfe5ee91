"""Importing this loads all that ships as bytecode. It is also all that a snapshot holds."""

from importlib import import_module

from .door import OPERATIONS

# np.unique and np.median import numpy.ma when first called; the others serve ordinary lessons.
for name in ["numpy.ma", "csv", "heapq", "encodings.utf_8_sig"]:
    import_module(name)

for operation in OPERATIONS.values():
    import_module(f"{__package__}.{operation.split(':')[0]}")
