"""Downloads, through the author's own npm and pip, so that their mirrors and proxies apply."""

import hashlib
import json
import re
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from pathlib import Path

from ..cache.folders import SHELL, cached, digest
from ..console import step
from ..faults import SetupError
from .node import NPM

PINS_FILE = Path(__file__).with_name("pins.json")
PINS: dict[str, dict[str, str]] = json.loads(PINS_FILE.read_bytes())
"""Each download's `version` and `sha256`. `python build.py upgrade` writes them."""

_VERSIONS = json.loads((SHELL / "versions.json").read_bytes())
PYTHON: str = _VERSIONS["python"]
PLATFORM = f"pyemscripten_{_VERSIONS['abi_version']}_{_VERSIONS['arch']}"
_STOCK = ("pyodide", "numpy")
_PIP_FOR_THE_BROWSER = [
    *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"),
    *("--platform", PLATFORM, "--python-version", PYTHON),
]
UNTRUSTED = (
    "The server's certificate was not accepted{detail}. Check this computer's date, and if your "
    "network has a certificate of its own, add it to {store}"
)
_CERTIFICATE_STORES = {"pip": "this computer's trusted ones", "npm": "npm's cafile setting"}
_CERTIFICATE = re.compile(rb"CERTIFICATE_VERIFY|SSLCertVerif|_CERT\b|CERT_|UNABLE_TO_VERIFY_LEAF")


def stock_runtime() -> Path:
    """A folder with Pyodide in `package/`, beside NumPy's wheel."""
    return cached(f"stock-{digest(*(PINS[name]['sha256'] for name in _STOCK))}", _fetch_stock)


def _fetch_stock(folder: Path) -> None:
    download_from_npm("Pyodide", f"pyodide@{PINS['pyodide']['version']}", folder)
    numpy = f"numpy=={PINS['numpy']['version']}"
    _download("NumPy", "pip", [*_PIP_FOR_THE_BROWSER, numpy], folder)
    for name in _STOCK:
        [file] = folder.glob(f"{name}-*")
        verify(file, PINS[name]["sha256"])
    with tarfile.open(next(folder.glob("pyodide-*.tgz"))) as archive:
        for member in archive.getmembers():
            if content := archive.extractfile(member):
                (folder / member.name).parent.mkdir(exist_ok=True)
                (folder / member.name).write_bytes(content.read())


def verify(file: Path, sha256: str) -> None:
    if hashlib.sha256(file.read_bytes()).hexdigest() != sha256:
        raise SetupError(
            f"{file.name} is not the file that Tinkerbook pins: "
            "check your package mirror, then run this again."
        )


def download_from_npm(what: str, package: str, folder: Path) -> None:
    _download(what, "npm", [*NPM, "pack", package], folder)


def _download(what: str, client: str, command: Sequence[str | Path], folder: Path) -> None:
    with step(f"Downloading {what}"):
        if (done := subprocess.run(command, cwd=folder, capture_output=True)).returncode:
            raise SetupError(_unreachable(what, client, done.stderr))


def _unreachable(what: str, client: str, complaint: bytes) -> str:
    if _CERTIFICATE.search(complaint):
        cause = UNTRUSTED.format(detail="", store=_CERTIFICATE_STORES[client])
        return f"Could not download {what}. {cause}, then run this again."
    return (
        f"Could not download {what}: check your connection and {client}'s registry settings, "
        "then run this again."
    )


def download_wheel(requirement: str, folder: Path) -> Path | None:
    """The newest wheel for the browser in pip's index, without what it depends on."""
    with step(f"Downloading {requirement}"):
        command = [*_PIP_FOR_THE_BROWSER, "--dest", str(folder), "--", requirement]
        pip = subprocess.run(command, capture_output=True)
    complaint = pip.stdout + pip.stderr
    if pip.returncode and (b"Retrying" in complaint or _CERTIFICATE.search(complaint)):
        raise SetupError(_unreachable(requirement, "pip", complaint))
    return None if pip.returncode else next(folder.glob("*.whl"))
