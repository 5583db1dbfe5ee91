"""The way in from a checkout: set up an environment, then hand over.

python build.py                 write dist/
python build.py serve           build, serve and rebuild on save
python build.py check           prove the course
python build.py test            lint, then pytest on two cores: all that gates publishing
python build.py test --full     also the slow tests; --shard 1/4 runs a part
python build.py lint            linters and type checkers
python build.py pytest [ARGS]   unit and browser tests
python build.py bench           measure speed
python build.py upgrade ...     move to pyodide==VERSION or numpy==VERSION, and rewrite every pin
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TEST_COMMANDS = ("test", "lint", "pytest", "bench")


def install(group: str, requirements: "list[str]") -> None:
    stamp, wanted = VENV / f"{group}.stamp", "\n".join(requirements)
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing the {group} packages into .venv…", file=sys.stderr)
    if not stamp.with_name("build.stamp").exists():
        made = subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True)
        if made.returncode:
            sys.exit("Could not make .venv: install Python's venv module (Debian: python3-venv).")
    options = ["--disable-pip-version-check"]
    if group != "build":
        # The tests compile each module when they first import it, and most they never do.
        options.append("--no-compile")
    command = [str(PYTHON), "-m", "pip", "install", *options, *requirements]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as pip:
        is_untrusted = False
        for line in pip.stdout or ():
            is_untrusted |= "CERTIFICATE_VERIFY" in line or "SSLCertVerif" in line
            if line.startswith("Collecting") and "(from" not in line:
                print(f"  {line.split()[1]}", file=sys.stderr)
    if pip.returncode and is_untrusted:
        sys.exit(
            "Could not install the Python packages, since pip did not accept the server's "
            "certificate: check this computer's date and pip's cert setting, then run this again."
        )
    if pip.returncode:
        sys.exit(
            "Could not install the Python packages: check your connection and pip's index "
            "settings, then run this again."
        )
    stamp.write_text(wanted)


def hand_over(*arguments: str) -> None:
    """Become the command, so that whatever stops this process stops that one."""
    os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT / "py"), str(ROOT / "tests")])
    if os.name == "nt":
        sys.exit(subprocess.run([PYTHON, *arguments]).returncode)
    os.execv(PYTHON, [str(PYTHON), *arguments])


def main(command: str = "build", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tinkerbook needs Python 3.11 or newer: install it, then run this again.")
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    # apt, pip and npm work side by side.
    with ThreadPoolExecutor() as pool:
        if command in ("test", "pytest"):
            pool.submit(subprocess.run, [sys.executable, str(ROOT / "tools/install_browsers.py")])
        install("build", project["project"]["dependencies"])
        bundling = pool.submit(subprocess.run, [PYTHON, ROOT / "tools/bundle_shell.py"])
        if command in TEST_COMMANDS:
            install("test", project["dependency-groups"]["dev"])
            if "--full" in arguments:
                install("full", project["dependency-groups"]["full"])
    if bundling.result().returncode:
        sys.exit(1)
    if command in TEST_COMMANDS:
        os.chdir(ROOT)
        hand_over("tools/run_tests.py", command, *arguments)
    elif command == "upgrade":
        os.chdir(ROOT)
        hand_over("-m", "tools.upgrade", *arguments)
    else:
        hand_over("-m", "tinkerbook", command, *arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
