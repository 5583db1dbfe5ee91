"""Pin the installed version of Tinkerbook in a new course's requirements.txt.

It is pinned by commit or as a wheel, never by name, since anyone could take that name on PyPI.
"""

import base64
import hashlib
import io
import json
import tomllib
import zipfile
from dataclasses import dataclass
from importlib.metadata import distribution
from typing import Any
from urllib.parse import urlsplit

from ...cache.folders import PACKAGE

_WHEEL = "Wheel-Version: 1.0\nGenerator: tinkerbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_SCRIPTS = "[console_scripts]\ntinkerbook = tinkerbook.author.cli:app\n"


@dataclass
class Identity:
    version: str
    python: str
    requirements: list[str]
    origin: dict[str, Any]
    """Where pip got it, as direct_url.json says."""


def identity() -> Identity:
    checkout = PACKAGE.parents[1] / "pyproject.toml"
    if PACKAGE.parent.name == "py" and checkout.is_file():
        described = tomllib.loads(checkout.read_text(encoding="utf-8"))["project"]
        return Identity(
            described["version"], described["requires-python"], described["dependencies"], {}
        )
    installed = distribution("tinkerbook")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    python = installed.metadata["Requires-Python"]
    return Identity(installed.version, python, installed.requires or [], origin)


def pinned(copy: Identity) -> dict[str, bytes]:
    """The files to write: requirements.txt, and a wheel unless it can name a public commit."""
    url, commit = copy.origin.get("url", ""), copy.origin.get("vcs_info", {}).get("commit_id")
    parts = urlsplit(url)
    if commit and parts.scheme == "https" and parts.username is None:
        advice = "To upgrade, change the commit after the last @."
        return _requirements(f"tinkerbook @ git+{url}@{commit}", advice)
    wheel = f"vendor/tinkerbook-{copy.version}-py3-none-any.whl"
    advice = "To upgrade, put a newer wheel in vendor/ and name it here."
    return _requirements(f"./{wheel}", advice) | {wheel: _repack(copy)}


def _requirements(requirement: str, advice: str) -> dict[str, bytes]:
    text = f"# The Tinkerbook that builds this course.\n# {advice}\n{requirement}\n"
    return {"requirements.txt": text.encode()}


def _repack(copy: Identity) -> bytes:
    """Make a wheel from the installed files, since the original wheel may no longer exist."""
    files = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and path.suffix != ".pyc"
    }
    metadata = [
        *("Metadata-Version: 2.1", "Name: tinkerbook", f"Version: {copy.version}"),
        f"Requires-Python: {copy.python}",
        *(f"Requires-Dist: {requirement}" for requirement in copy.requirements),
    ]
    info = f"tinkerbook-{copy.version}.dist-info"
    texts = {"METADATA": "\n".join(metadata), "WHEEL": _WHEEL, "entry_points.txt": _SCRIPTS}
    files |= {f"{info}/{name}": text.encode() for name, text in texts.items()}
    record = [f"{name},sha256={_hash(data)},{len(data)}" for name, data in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
