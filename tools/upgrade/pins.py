"""Download the releases that are wanted, and write their versions and hashes in pins.json."""

import hashlib
import json
import sys
import tarfile
import tempfile
from pathlib import Path

from tinkerbook.author.console import console
from tinkerbook.author.faults import SetupError
from tinkerbook.author.runtime.fetch import (
    PINS,
    PINS_FILE,
    PLATFORM,
    download_from_npm,
    download_wheel,
    verify,
)


def write_pins(wanted: dict[str, str], folder: Path) -> None:
    versions = {name: pin["version"] for name, pin in PINS.items()} | wanted
    files = {name: _pyodide(versions[name], folder) for name in ("pyodide", "distribution")}
    # Another distribution has other hashes, which every course's lock file would refuse. So it
    # stays for as long as its wheels run.
    if (platform := _platform_of(files["distribution"])) != PLATFORM:
        if "distribution" in wanted:
            raise SetupError(
                f"The wheels of distribution {wanted['distribution']} are for {platform}, but "
                f"Pyodide {versions['pyodide']} runs those for {PLATFORM}. Name two that agree."
            )
        console.print(f"Wheels are now for {PLATFORM}, so the distribution moves too.")
        versions["distribution"], files["distribution"] = versions["pyodide"], files["pyodide"]
    if not (numpy := download_wheel(f"numpy=={versions['numpy']}", folder)):
        newest = download_wheel("numpy", folder)
        remedy = f"Name numpy=={newest.name.split('-')[1]}" if newest else "Wait until it has one"
        raise SetupError(f"pip has no NumPy {versions['numpy']} for {PLATFORM}. {remedy}.")
    files["numpy"] = numpy
    pins = {name: {"version": versions[name], "sha256": _sha256(files[name])} for name in PINS}
    for name in PINS.keys() - wanted.keys():
        # A new ABI has a new wheel of the same NumPy. Anything else that stays must be the same.
        if versions[name] == PINS[name]["version"] and (name != "numpy" or platform == PLATFORM):
            verify(files[name], PINS[name]["sha256"])
    PINS_FILE.write_bytes(json.dumps(pins, indent=2).encode() + b"\n")


def _pyodide(version: str, folder: Path) -> Path:
    if not (archive := folder / f"pyodide-{version}.tgz").exists():
        download_from_npm(f"Pyodide {version}", f"pyodide@{version}", folder)
    return archive


def _platform_of(archive: Path) -> str:
    with tarfile.open(archive) as opened:
        lock = opened.extractfile("package/pyodide-lock.json")
        assert lock
        return "pyemscripten_{abi_version}_{arch}".format_map(json.load(lock)["info"])


def _sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        try:
            write_pins(json.loads(sys.argv[1]), Path(temporary))
        except SetupError as error:
            sys.exit(str(error))
