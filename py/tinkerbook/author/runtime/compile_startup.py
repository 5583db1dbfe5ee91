"""A script for stock Pyodide: compile exactly the modules that start-up imports.

Bytecode must be made by the interpreter that will read it. It reads /scratch/site-packages
and writes /scratch/stdlib and /scratch/modules.
"""

import sys

BEFORE_NUMPY = set(sys.modules)
SOURCES = "/scratch/site-packages"
LIB = "/lib/python{}.{}".format(*sys.version_info)
ZIPPED_LIB = f"{LIB.replace('.', '')}.zip"


def main() -> None:
    import marshal
    from importlib import import_module
    from importlib.util import MAGIC_NUMBER
    from pathlib import Path

    sys.dont_write_bytecode = True
    sys.path.insert(0, SOURCES)
    import_module("tinkerbook.core.preload")
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if not spec or spec.name != name or not (spec.origin or "").endswith(".py"):
            continue
        path = spec.origin.replace(ZIPPED_LIB, LIB)
        path = path.replace(SOURCES, f"{LIB}/site-packages")
        # Level 2 drops docstrings, which help() then reads from the library. The engine's are gone
        # already, apart from stubs that its classes need: see engine_docstrings.py.
        level = 1 if name.startswith("tinkerbook") else 2
        if name.startswith("numpy") and not name.startswith("numpy.ma."):
            level = 0  # NumPy puts many of its docstrings together as it loads.
        code = compile(spec.loader.get_source(name), path, "exec", optimize=level)
        pack = "stdlib" if name in BEFORE_NUMPY else "modules"
        target = Path(f"/scratch/{pack}{path}c")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


main()
