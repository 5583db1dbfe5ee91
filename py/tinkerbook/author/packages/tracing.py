"""Find which of the packages' files some scripts touch, by running them under Pyodide."""

import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from ..cache.folders import SHELL, cache_folder, cached, digest
from ..console import step
from ..faults import SetupError
from ..runtime.fetch import stock_runtime
from ..runtime.node import NODE
from .scripts import Script, forgiving

_TRACER = Path(__file__).with_name("trace_imports.py")
_INSTALLED_AT_THE_TOP = re.compile(r"^[^/]+\.data/(purelib|platlib)/")
_NOT_INSTALLED = re.compile(r"^[^/]+\.data/|/tests/|\.(pyi|pyx|pxd|pxi|tp|h|c|cpp|a|pth)$|\.\./|^/")


def members(wheel: Path) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """The wheel's files that a program could use, each with its path in site-packages."""
    with zipfile.ZipFile(wheel) as archive:
        for member in archive.infolist():
            path = _INSTALLED_AT_THE_TOP.sub("", member.filename)
            if not (member.is_dir() or _NOT_INSTALLED.search(path)):
                yield path, member


def files_of(wheel: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(wheel) as archive:
        return {path: archive.read(member) for path, member in members(wheel)}


def traces(wheels: Collection[Path], scripts: Sequence[Script]) -> list[Path]:
    """A folder for each script, as trace_imports.py fills it. Lessons can share them."""
    # The scratch page lists the same wheels in another order, and must find a lesson's traces.
    folders = sorted(each.parent.name for each in wheels)
    installed = f"installed-{digest(stock_runtime().name, *folders)}"
    jobs = [[forgiving(each.warm), forgiving(each.fetch)] for each in scripts]
    names = [
        f"trace-{digest(installed, _TRACER.read_bytes(), json.dumps(jobs[: count + 1]))}"
        for count in range(len(jobs))
    ]
    if not all((cache_folder() / name).exists() for name in names):
        with step("Compiling the packages"), tempfile.TemporaryDirectory() as temporary:
            job = {"installed": str(cached(installed, partial(_install, wheels))), "scripts": jobs}
            Path(temporary, "job.json").write_text(json.dumps(job), encoding="utf-8")
            tracer = [NODE, SHELL / "node/compile.mjs", stock_runtime() / "package"]
            if subprocess.run([*tracer, temporary, _TRACER], stdout=subprocess.DEVNULL).returncode:
                raise SetupError(
                    "Importing one of the packages ended the browser's Python, as shown above: "
                    "take that package out of `packages`, then run this again."
                )
            for number, name in enumerate(names):
                (made := Path(temporary, str(number))).mkdir(exist_ok=True)
                cached(name, partial(_copy, made))
    return [cache_folder() / name for name in names]


def _copy(source: Path, target: Path) -> None:
    shutil.copytree(source, target, dirs_exist_ok=True)


def _install(wheels: Collection[Path], folder: Path) -> None:
    for wheel in [*stock_runtime().glob("*.whl"), *wheels]:
        for path, content in files_of(wheel).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
