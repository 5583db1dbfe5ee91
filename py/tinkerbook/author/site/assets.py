"""The files that every site carries: the shell, the runtime and their licences."""

import json
import re
import zipfile
from pathlib import Path
from typing import Any

from ..cache.folders import SHELL, cached, digest
from ..packages.packing import Packed
from ..records.compiled import Files
from ..runtime import time_zones
from ..runtime.host import Host
from ..runtime.packs import make_pack, prepare_runtime

_PACKS = ("stdlib", "modules", "library")
_IN_HALVES = {"wasm": "pyodide.wasm.zst", "native": "native.pack"}


def add_hashed(files: Files, folder: str, name: str, content: bytes | Path) -> str:
    """Add a file under an address that changes whenever its content does."""
    stem, suffix = name.split(".", 1)
    hashed = digest(content if isinstance(content, bytes) else content.read_bytes())
    address = f"{folder}/{stem}-{hashed}.{suffix}"
    files[address] = content
    return address


def add_shell(files: Files) -> dict[str, list[str]]:
    """Returns, for each source's name, its file and then the files that it imports."""
    files |= {f"assets/{path.name}": path for path in (SHELL / "assets").iterdir()}
    return dict(json.loads((SHELL / "manifest.json").read_bytes()))


def add_runtime(files: Files, worker: str) -> dict[str, Any]:
    """Returns what the page needs to know, as RuntimeFiles in protocol.ts."""
    runtime = prepare_runtime()
    files |= time_zones.published()

    def add(name: str) -> dict[str, Any]:
        path = runtime.packs / name
        return {"url": add_hashed(files, "runtime", name, path), "size": path.stat().st_size}

    described: dict[str, Any] = {name: add(f"{name}.pack") for name in _PACKS}
    for name, file in _IN_HALVES.items():
        light, rest = add(f"light-{file}"), add(f"rest-{file}")
        described[name] = rest | {"size": light["size"] + rest["size"], "light": light}
    glue = add_hashed(files, "runtime", "pyodide.js", runtime.packs / "pyodide.mjs")
    described |= {"glue": glue, "worker": worker}
    return described | {"hash": digest(json.dumps(described))}


def licences(wheels: list[Path]) -> dict[str, str]:
    """The licence texts of all that the site hosts, by package."""
    folder = SHELL / "licences"
    texts = {
        path.relative_to(folder).as_posix().removesuffix(".txt"): path.read_text(encoding="utf-8")
        for path in folder.rglob("*.txt")
    }
    texts["tzdata"] = time_zones.licence()
    for wheel in [*prepare_runtime().stock.glob("*.whl"), *wheels]:
        with zipfile.ZipFile(wheel) as archive:
            names = [n for n in archive.namelist() if ".dist-info/" in n and "LICEN" in n.upper()]
            found = [archive.read(name).decode(errors="replace") for name in sorted(names)]
        texts[" ".join(wheel.name.split("-")[:2])] = "\n\n".join(filter(None, found))
    return dict(sorted(texts.items(), key=lambda item: item[0].lower().lstrip("@")))


def numpy_signatures(host: Host, packages: Packed | None = None) -> Path:
    """What the editor completes, read from the NumPy and the packages that students get."""
    names = packages["imported"] if packages else []
    packages = packages if names else None
    key = digest(prepare_runtime().packs.name, packages["hash"] if packages else "", *names)

    def ask(folder: Path) -> None:
        settings = {"folder": ".", "words": {}, "formulas": {}}
        host.mount([make_pack({"/course/lesson.json": json.dumps(settings).encode()})], packages)
        signatures = json.dumps(host.ask({"op": "numpy_signatures", "names": names}))
        # A default that shows its memory address would differ from one cache to the next.
        (folder / "numpy.json").write_text(re.sub(r"<[^<>]+ at 0x\w+>", "...", signatures))

    return cached(f"numpy-signatures-{key}", ask) / "numpy.json"
