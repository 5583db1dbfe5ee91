"""Repack the stock runtime: a little bytecode to start with, and all the rest for later."""

import json
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path

import zstandard

from ..cache.folders import PACKAGE, SHELL, cached, digest
from ..console import step
from . import engine_docstrings
from .deoptimisation import without_guesses
from .fetch import PYTHON, stock_runtime
from .glue import glue
from .halves import UNUSED, Piece, light_half, pieces_of, the_rest
from .node import NODE

LIB = f"/lib/python{PYTHON.rpartition('.')[0]}"
SITE_PACKAGES = f"{LIB}/site-packages"
_COMPILER = Path(__file__).with_name("compile_startup.py")
_REWRITERS = [
    UNUSED,
    *map(Path(__file__).with_name, ["glue.py", "halves.py", "deoptimisation.py", "wasm.py"]),
]
_WASM = "pyodide.asm.wasm"
_LOADER = SHELL / "loader.js"
_STARTUP_LIBRARY = re.compile(r"/(_multiarray_umath|_umath_linalg)\.cpython.*\.so$")
_NEVER_IMPORTED = re.compile(r"/tests/|\.(pyi|pxd|h|a|c|pc|ini|typed)$")
# What every first visit waits for is worth compressing slowly.
_STARTUP_LEVEL = 19


@dataclass(frozen=True)
class Runtime:
    stock: Path
    packs: Path

    @property
    def pyodide(self) -> Path:
        return self.stock / "package"


def make_pack(files: Mapping[str, bytes], level: int = 17) -> bytes:
    """Many files in one. Zstandard makes them a quarter smaller than the gzip that hosts offer."""
    return zstandard.compress(joined(files), level)


def joined(files: Mapping[str, bytes]) -> bytes:
    """A pack before it is compressed."""
    return b"".join([_index(files), *(files[path] for path in sorted(files))])


def _index(files: Mapping[str, bytes]) -> bytes:
    index = json.dumps([[path, len(files[path])] for path in sorted(files)]).encode()
    return len(index).to_bytes(4, "little") + index


def paths_in(pack: bytes) -> list[str]:
    body = zstandard.decompress(pack)
    return [path for path, _ in json.loads(body[4 : 4 + int.from_bytes(body[:4], "little")])]


@cache
def prepare_runtime() -> Runtime:
    stock = stock_runtime()
    engine = _engine_sources()
    recipe = [Path(__file__), _COMPILER, _LOADER, *_REWRITERS, SHELL / "node/compile.mjs"]
    recipe.append(Path(engine_docstrings.__file__))
    key = digest(stock.name, *map(Path.read_bytes, recipe), *engine, *engine.values())

    def repack(folder: Path) -> None:
        with step("Compiling the runtime"):
            code = {name: engine_docstrings.without_docstrings(engine[name]) for name in engine}
            compiled = _pack_bytecode(folder, stock, code)
            code[engine_docstrings.FILE] = engine_docstrings.docstrings_of(engine)
            # The engine's rarer parts are not loaded at start-up, so they go with the library.
            sources = {f"{SITE_PACKAGES}/{name}": text for name, text in code.items()}
            rare = {path: text for path, text in sources.items() if f"{path}c" not in compiled}
            base = digest(stock.name, recipe[0].read_bytes())
            interpreter = digest(base, *map(Path.read_bytes, [_LOADER, *_REWRITERS]))
            parts = [
                cached(f"interpreter-{interpreter}", _pack_interpreter),
                cached(
                    f"library-{digest(base, *rare, *rare.values())}", partial(_pack_library, rare)
                ),
            ]
            for file in (file for part in parts for file in part.iterdir()):
                (folder / file.name).hardlink_to(file)

    return Runtime(stock, cached(f"runtime-{key}", repack))


def _engine_sources() -> dict[str, bytes]:
    folders = "core", "marks", "on_demand"
    modules = [path for folder in folders for path in (PACKAGE / folder).rglob("*.py")]
    sources = [PACKAGE / "__init__.py", *sorted(modules)]
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in sources}


def _unzip(archive: Path, folder: str) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        names = [name for name in opened.namelist() if not name.endswith("/")]
        return {f"{folder}/{name}": opened.read(name) for name in names}


def _installed(stock: Path, folder: str) -> dict[str, bytes]:
    return {
        path: content
        for wheel in sorted(stock.glob("*.whl"))
        for path, content in _unzip(wheel, folder).items()
        if not _NEVER_IMPORTED.search(path)
    }


def _pack_library(engine: dict[str, bytes], folder: Path) -> None:
    stock = stock_runtime()
    files = _unzip(stock / "package/python_stdlib.zip", LIB) | _installed(stock, SITE_PACKAGES)
    later = {path: content for path, content in files.items() if not _STARTUP_LIBRARY.search(path)}
    (folder / "library.pack").write_bytes(make_pack(later | engine))


def _startup_libraries() -> dict[str, bytes]:
    files = _installed(stock_runtime(), SITE_PACKAGES)
    return {path: content for path, content in files.items() if _STARTUP_LIBRARY.search(path)}


def startup_modules() -> dict[str, bytes]:
    """The wasm that every start needs, by the name of its file."""
    libraries = {Path(path).name: content for path, content in _startup_libraries().items()}
    interpreter = (stock_runtime() / "package" / _WASM).read_bytes()
    return {_WASM: without_guesses(interpreter), **libraries}


def _pack_interpreter(folder: Path) -> None:
    def write_halves(name: str, pieces: list[Piece]) -> None:
        light = zstandard.compress(light_half(pieces), _STARTUP_LEVEL)
        (folder / f"light-{name}").write_bytes(light)
        (folder / f"rest-{name}").write_bytes(make_pack(the_rest(pieces)))

    write_halves("pyodide.wasm.zst", pieces_of(_WASM, startup_modules()[_WASM]))
    native = _startup_libraries()
    split = {path: pieces_of(Path(path).name, native[path]) for path in sorted(native)}
    index = Piece(_index(native), _index({path: light_half(split[path]) for path in split}))
    write_halves("native.pack", [index, *chain(*split.values())])
    (folder / "native.pack").write_bytes(make_pack(native, 1))  # The build itself uses this.
    script = (stock_runtime() / "package/pyodide.asm.mjs").read_text("utf-8")
    (folder / "pyodide.mjs").write_bytes(glue(script, _LOADER.read_text("utf-8")).encode())


def _pack_bytecode(folder: Path, stock: Path, engine: dict[str, bytes]) -> set[str]:
    """Returns the paths that it packed."""
    packed: set[str] = set()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for path, content in (_installed(stock, ".") | engine).items():
            target = work / "site-packages" / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
        compiler = [NODE, SHELL / "node/compile.mjs", stock / "package", work, _COMPILER]
        subprocess.run(compiler, check=True)
        for name in ("stdlib", "modules"):
            root = work / name
            compiled = {
                f"/{path.relative_to(root).as_posix()}": path.read_bytes()
                for path in root.rglob("*.pyc")
            }
            (folder / f"{name}.pack").write_bytes(make_pack(compiled, _STARTUP_LEVEL))
            packed.update(compiled)
    return packed
