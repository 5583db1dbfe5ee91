"""Run the linters, type checkers and tests, or the benchmark. Other arguments are passed on."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from install_browsers import (
    GECKODRIVER,
    OTHER_ENGINES,
    install_chromium,
    may_use_apt,
    missing_packages,
)
from lint import lint

from tinkerbook.author.runtime.packs import prepare_runtime

# Each worker takes a run of neighbouring tests, which share builds and warm browsers.
SIDE_BY_SIDE = ["--numprocesses=2", "--dist=worksteal"]
THRIFTY = {
    # Both cores are busy already, so a numerical library's extra threads would only spin.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Otherwise glibc hands each large array's memory back, and the next one must fault it in again.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(256 * 2**20),
    # Containers often forbid bytecode, and then every process compiles all that it imports.
    "PYTHONDONTWRITEBYTECODE": "",
}


def python(*arguments: str | Path) -> int:
    return subprocess.run([sys.executable, "-m", *arguments]).returncode


def pytest(*arguments: str) -> list[str]:
    """Its own name if it failed, as `lint` gives those of its checks."""
    install_chromium()
    os.environ["PATH"] += f"{os.pathsep}{GECKODRIVER / 'bin'}"
    return ["pytest"] if python("pytest", *arguments) else []


def test(*arguments: str) -> list[str]:
    """All that must pass before the course is published. Returns the names of what failed."""
    with ThreadPoolExecutor() as pool:
        linting = pool.submit(lint)
        # Otherwise both of pytest's workers would start by repacking the runtime.
        prepare_runtime()
        failed = pytest(*SIDE_BY_SIDE, *arguments) + linting.result()
    if missing := missing_packages(OTHER_ENGINES):
        print(
            f"\nNOT TESTED in both Firefox and WebKit: Debian's {', '.join(missing)} must be "
            "installed. This command installs them itself when it runs as root on Debian.",
            file=sys.stderr,
        )
        # A laptop may do without them. A run that gates publishing may not.
        if os.environ.get("CI") or may_use_apt() or "--full" in arguments:
            failed.append("installing Firefox and WebKit")
    return failed


def main(command: str, *arguments: str) -> None:
    if command == "bench":
        install_chromium(whole=True)
        sys.exit(python("bench", *arguments))
    os.environ.update(THRIFTY)
    failed = lint() if command == "lint" else {"test": test, "pytest": pytest}[command](*arguments)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
