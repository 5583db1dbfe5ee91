"""The `tzdata` package, which `zoneinfo` reads. It is one file, fetched when needed."""

import tempfile
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from zipimport import zipimporter

PACKED = "/zones/tzdata.zip.zst"


def find_spec() -> ModuleSpec | None:
    archive = Path(tempfile.gettempdir(), "tzdata.zip")
    archive.write_bytes(import_module("compression.zstd").decompress(Path(PACKED).read_bytes()))
    return zipimporter(str(archive)).find_spec("tzdata")
