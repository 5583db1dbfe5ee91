"""Pyodide's own distribution, which has the packages that publish no browser wheel on PyPI."""

import hashlib
import json
import os
import ssl
import tarfile
from functools import cache
from http.client import HTTPException
from pathlib import Path
from typing import TypedDict
from urllib.error import HTTPError
from urllib.request import urlopen

import truststore
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename

from ..cache.folders import cached, digest
from ..console import step
from ..faults import SetupError
from ..runtime.fetch import PINS, UNTRUSTED, download_from_npm, verify

# Each release rebuilds every wheel. These are the ones that Tinkerbook is tested with.
RELEASE = PINS["distribution"]["version"]
_SHA256 = PINS["distribution"]["sha256"]
CDN = f"https://cdn.jsdelivr.net/pyodide/v{RELEASE}/full/"
MIRROR = "TINKERBOOK_PYODIDE_MIRROR"
_PATIENCE_SECONDS = 20


class Entry(TypedDict):
    file_name: str
    sha256: str
    depends: list[str]


class Unreachable(SetupError):
    """The distribution has the wheel, but it cannot be had just now."""


@cache
def catalogue() -> dict[str, Entry]:
    """The release's wheels by name, from the lock file in its npm package."""

    def fetch(folder: Path) -> None:
        download_from_npm("Pyodide's list of packages", f"pyodide@{RELEASE}", folder)
        [archive] = folder.iterdir()
        verify(archive, _SHA256)
        with tarfile.open(archive) as opened:
            lock = opened.extractfile("package/pyodide-lock.json")
            assert lock
            (folder / "lock.json").write_bytes(lock.read())
        archive.unlink()

    lock = json.loads((cached(f"distribution-{digest(_SHA256)}", fetch) / "lock.json").read_bytes())
    return {
        name: each for name, each in lock["packages"].items() if each["file_name"].endswith(".whl")
    }


def entry_for(requirement: str) -> Entry | None:
    wanted = Requirement(requirement)
    entry = catalogue().get(wanted.name)
    version = entry and parse_wheel_filename(entry["file_name"])[1]
    return entry if version and wanted.specifier.contains(version, prereleases=True) else None


def download_wheel(requirement: str, folder: Path) -> Path | None:
    if not (entry := entry_for(requirement)):
        return None
    name, source = entry["file_name"], os.environ.get(MIRROR) or CDN
    address = source if "://" in source else Path(source).expanduser().resolve().as_uri()
    # Python's own list of certificates is empty on a new Mac, and lacks a school's or a proxy's.
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with (
            step(f"Downloading {name.partition('-')[0]}"),
            urlopen(
                f"{address.rstrip('/')}/{name}", timeout=_PATIENCE_SECONDS, context=trusted
            ) as response,
        ):
            content = response.read()
    except (OSError, ValueError, HTTPException) as error:
        raise Unreachable(
            f"Could not get {name} from {source}. {_cause_of(error)}, or set {MIRROR} to a "
            f"folder or URL that has the files of Pyodide {RELEASE}, then run this again."
        ) from error
    if hashlib.sha256(content).hexdigest() != entry["sha256"]:
        raise SetupError(
            f"{name} in {source} is not the file that Pyodide {RELEASE} released: set {MIRROR} to "
            "a copy of that very release, then run this again."
        )
    (folder / name).write_bytes(content)
    return folder / name


def _cause_of(error: Exception) -> str:
    """With its remedy."""
    reason = getattr(error, "reason", error)
    if isinstance(error, HTTPError):
        return f"The server answered {error.code} {reason}. Try later"
    if isinstance(reason, ssl.SSLCertVerificationError):
        detail = getattr(reason, "verify_message", "") or reason
        return UNTRUSTED.format(detail=f" ({detail})", store="this computer's trusted ones")
    if isinstance(reason, FileNotFoundError | NotADirectoryError):
        return "That folder has no such file. Copy it there"
    return f"The download failed ({reason}). Check your connection"


def requirements_of(name: str, declared: list[Requirement]) -> list[Requirement]:
    """The release's wheels fit each other, whatever versions they ask for on other platforms."""
    for requirement in declared:
        if requirement.name in catalogue():
            requirement.specifier = SpecifierSet()
    kept = [each for each in declared if each.name in catalogue() or "extra" in str(each.marker)]
    return [*map(Requirement, catalogue()[name]["depends"]), *kept]
