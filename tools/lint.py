"""Run the linters and type checkers, two at a time."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tinkerbook.author.runtime.node import NODE

LAB_COPIES = Path(".mypy_cache/labs")
MYPY = [sys.executable, "-m", "mypy", "--no-error-summary"]
LINT_IMPORTS = """
import sys
from importlinter.cli import lint_imports
sys.path += ["py", "lessons", "tests"]
sys.exit(lint_imports())
"""


def copy_labs() -> dict[str, str]:
    """Copy each lab.py and review.py to a unique name, so that one mypy run can check them all."""
    LAB_COPIES.mkdir(parents=True, exist_ok=True)
    originals = {}
    for lab in sorted([*Path().glob("lessons/*/*/lab.py"), *Path().glob("lessons/*/review.py")]):
        copy = shutil.copy2(lab, LAB_COPIES / "_".join(lab.parts).replace("-", "_"))
        originals[str(copy)] = str(lab)
    return originals


def run(command: list[str | Path]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )


def lint() -> list[str]:
    """The names of the checks that failed."""
    labs = copy_labs()
    # The slowest goes first, so that the others run beside it.
    checks: dict[str, list[str | Path]] = {
        "mypy": [*MYPY, "py/tinkerbook", "lessons/models", "tools", "build.py", *labs],
        "ruff check": [sys.executable, "-m", "ruff", "check", "."],
        "ruff format": [sys.executable, "-m", "ruff", "format", "--check", "."],
        "Biome": [NODE, "node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings"],
        "the oldest browsers": [NODE, "tools/lint_browsers.mjs"],
        "import-linter": [sys.executable, "-c", LINT_IMPORTS],
        "the page's messages": [sys.executable, "tools/generate_messages.py", "--check"],
        "tsc": [NODE, "node_modules/typescript/bin/tsc"],
    }
    print(f"Running {', '.join(checks)}…", flush=True)
    with ThreadPoolExecutor(2) as pool:
        results = zip(checks, pool.map(run, checks.values()), strict=True)
        failures = {name: result.stdout for name, result in results if result.returncode}
    for name, said in failures.items():
        for copy, original in labs.items():
            said = said.replace(copy, original)
        print(f"\n{name} failed:\n{said}", flush=True)
    return list(failures)
