"""Repack wheels for a quick start: layers to load before the first run, and the rest later."""

import re
from collections.abc import Callable, Collection
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path
from typing import TypedDict

import zstandard

from ..cache.folders import PACKAGE, cache_folder, cached, digest
from ..console import step
from ..runtime.packs import SITE_PACKAGES, joined, paths_in, prepare_runtime
from . import Packages
from .scripts import Script, forgiving, known_scripts, names_imported_by, own_script, usual_scripts
from .tracing import files_of, members, traces
from .wheels import Wheel

# Zstandard levels. Students wait for layers, so those are worth slower, tighter compression.
_LAYER_LEVEL, _WHEEL_LEVEL = 17, 9
# Compiled libraries repeat each other, so use the largest window that the page's fzstd can read.
_WINDOW_LOG = 25
_SLOW_BYTES = 10**7


class File(TypedDict):
    url: str
    size: int


class Layer(TypedDict):
    kept: File
    code: File


class ReserveLayer(TypedDict):
    wheel: int
    layer: Layer


class Packed(TypedDict):
    """As Packages in protocol.ts, which explains each field."""

    hash: str
    layers: list[Layer]
    shared: int
    reserve: list[ReserveLayer]
    whole: list[str]
    needs: dict[str, list[int]]
    inLab: bool
    imported: list[str]


def pack_packages(
    packages: Packages, programs: Collection[str], lab_programs: Collection[str] = ()
) -> Packed | None:
    """Pack the wheels for a page. Only those that its code (`programs`) imports load at once."""
    wheels = packages.wheels
    if not wheels:
        return None
    named = [each for each in packages.of_course if _is_named(each, programs)] + packages.of_lesson
    used = {each for wheel in named for each in packages.needed_by(wheel)}
    usual = usual_scripts(used, set(named))
    own = own_script(programs, {name for wheel in wheels for name in wheel.importable})
    is_used = bool(usual) or any(_is_named(each, programs) for each in wheels)
    scripts = [*usual, own] if is_used and any(own) and own not in usual else usual
    folders = traces([wheel.file for wheel in wheels], scripts)
    layers = [_layer("index", _index(wheels), {}, "")]
    layers += map(_traced_layer, folders, scripts)
    shared = 1 + len(usual)
    return {
        "hash": digest(repr(layers[:shared]), *(wheel.sha256 for wheel in wheels)),
        "layers": layers,
        "shared": shared,
        "reserve": _reserve(wheels, used, layers),
        "whole": [_whole(wheel) for wheel in wheels],
        "needs": {
            name: sorted(map(wheels.index, packages.needed_by(wheel)))
            for wheel in wheels
            for name in sorted(wheel.importable)
        },
        "inLab": any(_is_named(each, lab_programs) for each in wheels),
        "imported": names_imported_by(scripts),
    }


def files_to_publish(packed: Packed | None) -> dict[str, Path]:
    if not packed:
        return {}
    layers = [*packed["layers"], *(each["layer"] for each in packed["reserve"])]
    urls = [*_addresses(layers), *packed["whole"]]
    return {url: cache_folder() / url.removeprefix("assets/") for url in urls}


def _addresses(layers: list[Layer]) -> list[str]:
    return [file["url"] for each in layers for file in (each["kept"], each["code"])]


def _reserve(
    wheels: list[Wheel], used: Collection[Wheel], loaded: list[Layer]
) -> list[ReserveLayer]:
    """Layers for the packages that this lesson doesn't use, in case a student imports one.

    The scratch page has the same layers, so these seldom add to the site.
    """
    scripts = known_scripts(wheels)
    if all(wheel in used for wheel in scripts):
        return []
    folders = traces([wheel.file for wheel in wheels], list(scripts.values()))
    layers = map(_traced_layer, folders, scripts.values())
    taken = set(_addresses(loaded))  # The supplier hands over each address once.
    return [
        {"wheel": wheels.index(wheel), "layer": layer}
        for wheel, layer in zip(scripts, layers, strict=True)
        if wheel not in used and taken.isdisjoint(_addresses([layer]))
    ]


def _is_named(wheel: Wheel, programs: Collection[str]) -> bool:
    names = "|".join(map(re.escape, wheel.importable))
    importing = re.compile(rf"(\bimport\b.*|\bfrom\s+|import_\w*\(.)\b({names})\b")
    return bool(names) and any(map(importing.search, programs))


def _index(wheels: list[Wheel]) -> dict[str, bytes]:
    """The first layer: package_support/, and a stand-in for each file of each wheel.

    A stand-in holds its wheel's number, so that reading it can fetch that wheel (absent-files.ts).
    """
    stand_ins = {
        f"{SITE_PACKAGES}/{path}": b"\0wheel%d" % number if member.file_size else b""
        for number, wheel in enumerate(wheels)
        for path, member in members(wheel.file)
    }
    return stand_ins | {
        f"{SITE_PACKAGES}/tinkerbook/package_support/{file.name}": file.read_bytes()
        for file in (PACKAGE / "package_support").glob("*.py")
    }


@cache
def _traced_layer(trace: Path, script: Script) -> Layer:
    def files_in(folder: Path) -> dict[str, bytes]:
        files = {f"/{each.relative_to(folder).as_posix()}": each for each in folder.rglob("*")}
        wanted = [path for path in files.keys() - _in_the_runtime() if files[path].is_file()]
        return {path: files[path].read_bytes() for path in wanted}

    return _layer("layer", files_in(trace / "kept"), files_in(trace / "code"), script.warm)


@cache
def _in_the_runtime() -> set[str]:
    packs = [prepare_runtime().packs / f"{name}.pack" for name in ("stdlib", "modules", "native")]
    return {path for pack in packs for path in paths_in(pack.read_bytes())}


def _layer(name: str, kept: dict[str, bytes], code: dict[str, bytes], script: str) -> Layer:
    def pack(part: str, files: dict[str, bytes]) -> File:
        body = joined(files)
        return _pack(f"{name}-{part}", digest(body), lambda: body, _LAYER_LEVEL)

    warm_up = {"/packages/warm_up.py": forgiving(script).encode()}
    # The supplier hands over each address once, so two layers with nothing to keep must differ.
    kept = kept or {f"/packages/{digest(script, *sorted(code))}": b""}
    return {"kept": pack("kept", kept), "code": pack("code", code | warm_up)}


def _whole(wheel: Wheel) -> str:
    def body() -> bytes:
        files = files_of(wheel.file)
        return joined({f"{SITE_PACKAGES}/{path}": content for path, content in files.items()})

    paths = [path for path, _ in members(wheel.file)]
    return _pack(wheel.name, digest(wheel.sha256, *paths), body, _WHEEL_LEVEL)["url"]


def _pack(name: str, key: str, body: Callable[[], bytes], level: int) -> File:
    folder = cached(f"pack-{digest(name, key, str(level))}", partial(_compress, name, body, level))
    file = folder / f"{name}.pack"
    return {"url": f"assets/{folder.name}/{file.name}", "size": file.stat().st_size}


def _compress(name: str, body: Callable[[], bytes], level: int, folder: Path) -> None:
    content = body()
    how = zstandard.ZstdCompressionParameters.from_level(
        level, source_size=len(content), window_log=_WINDOW_LOG, enable_ldm=True
    )
    compressor = zstandard.ZstdCompressor(compression_params=how)
    with step("Packing the packages") if len(content) > _SLOW_BYTES else nullcontext():
        (folder / f"{name}.pack").write_bytes(compressor.compress(content))
