"""Upgrade a copy of the project, and bring back the files that changed only if all went well.

The engine reads its pins as it is imported, so each step that follows a change is a new process.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from tinkerbook.author.console import console, step
from tinkerbook.author.faults import SetupError
from tinkerbook.author.runtime.node import NPM

from .wanted import USAGE, wanted_releases

ROOT = Path(__file__).parents[2]
_NOT_SOURCE = {".git", ".venv", "node_modules", "dist", "__pycache__", ".hypothesis"}
_SHELL = Path("py/tinkerbook/author/shell")


def change_a_copy(root: Path, change: Callable[[Path], None]) -> list[Path]:
    """Returns the files that changed. If `change` raises, `root` has not been touched."""
    before = {path: (root / path).read_bytes() for path in _sources(root)}
    with tempfile.TemporaryDirectory(prefix="tinkerbook-upgrade-") as temporary:
        copy = Path(temporary).resolve()
        for path, content in before.items():
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            (copy / path).write_bytes(content)
        change(copy)
        after = {path: (copy / path).read_bytes() for path in _sources(copy)}
    changed = sorted(path for path in after if after[path] != before.get(path))
    for path in changed:
        if path in before and (root / path).read_bytes() != before[path]:
            raise SetupError(f"{path} was edited during the upgrade: run this again.")
    for path in changed:
        (root / path).write_bytes(after[path])
    return changed


def _sources(root: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(root):
        place = Path(parent).relative_to(root)
        folders[:] = [name for name in folders if _is_source(place / name)]
        yield from filter(_is_source, (place / name for name in files))


def _is_source(path: Path) -> bool:
    return path.name not in _NOT_SOURCE and not path.name.endswith("_cache") and path != _SHELL


def _move_npm_package(copy: Path, version: str) -> None:
    def npm(*arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([*NPM, *arguments], cwd=copy, capture_output=True, encoding="utf-8")

    listed = npm("view", "pyodide", "versions", "--json")
    if listed.returncode:
        raise SetupError("Could not ask npm for Pyodide: check your connection and its settings.")
    if version not in (published := json.loads(listed.stdout)):
        newest = ", ".join([each for each in published if "-" not in each][-5:])
        raise SetupError(f"npm has no Pyodide {version}. Its newest releases are {newest}.")
    # .npmrc keeps the version exact, and the registry's address out of the lock file.
    options = "--save-dev", "--package-lock-only", "--ignore-scripts"
    if (installed := npm("install", *options, f"pyodide@{version}")).returncode:
        raise SetupError(f"npm could not move to Pyodide {version}.\n{installed.stderr}")


def _upgrade(copy: Path, wanted: dict[str, str]) -> None:
    def python(*arguments: str) -> None:
        environment = os.environ | {"PYTHONPATH": str(copy / "py")}
        if subprocess.run([sys.executable, *arguments], cwd=copy, env=environment).returncode:
            raise SetupError("The upgrade failed, for the reason above.")

    if version := wanted.get("pyodide"):
        with step(f"Locking Pyodide {version}"):
            _move_npm_package(copy, version)
    python("tools/bundle_shell.py")
    python("-m", "tools.upgrade.pins", json.dumps(wanted))
    python("-m", "tools.upgrade.records")


def main(*arguments: str) -> None:
    if {"-h", "--help"} & set(arguments):
        return print(USAGE)
    try:
        wanted = wanted_releases(arguments)
        changed = change_a_copy(ROOT, lambda copy: _upgrade(copy, wanted))
    except SetupError as error:
        sys.exit(f"{error}\nNo file was changed.")
    except KeyboardInterrupt:
        sys.exit("Stopped. No file was changed.")
    for path in changed:
        console.print(f"Rewrote {path.as_posix()}")
    return console.print(
        "Now run `python build.py test --full`." if changed else "Every file was up to date."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
