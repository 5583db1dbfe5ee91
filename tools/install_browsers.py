"""The browsers that the tests drive. build.py runs this file while pip is still at work."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HEADLESS_SHELL = "chromium-headless-shell"
CHROMIUMS = ["chromium", "chromium-browser", "google-chrome"]
# Debian's packages, by a program that each one installs.
OTHER_ENGINES = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
# The tests of layout were written with these. Nothing else that apt recommends is needed.
FONTS = ["fonts-dejavu-core", "fonts-liberation"]
GECKODRIVER = Path(__file__).resolve().parents[1] / ".venv/geckodriver"


def succeeds(*command: str | Path) -> bool:
    """Other installers are printing too, so this one is heard only if it fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        print(done.stdout, file=sys.stderr)
    return not done.returncode


def may_use_apt() -> bool:
    return bool(shutil.which("apt-get")) and os.geteuid() == 0


def apt_install(*packages: str) -> bool:
    print(f"Installing {', '.join(packages)}…", file=sys.stderr)
    return succeeds("apt-get", "update", "-qq") and succeeds(
        "apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages, *FONTS
    )


def missing_packages(programs: dict[str, str]) -> list[str]:
    return [package for program, package in programs.items() if not shutil.which(program)]


def install_system_packages() -> None:
    """As root on Debian, all three browsers. The headless shell is the quickest Chromium."""
    missing = missing_packages({HEADLESS_SHELL: HEADLESS_SHELL} | OTHER_ENGINES)
    if missing and may_use_apt():
        apt_install(*missing)
    # Debian has no geckodriver. Without micromamba, Selenium fetches one itself.
    has_driver = shutil.which("geckodriver") or GECKODRIVER.exists()
    if shutil.which("firefox-esr") and shutil.which("micromamba") and not has_driver:
        succeeds("micromamba", "create", "-y", "-p", GECKODRIVER, "-cconda-forge", "geckodriver")


def install_chromium(*, whole: bool = False) -> None:
    """Any Chromium will do for tests. The benchmark needs the `whole` one that students have."""
    usable = CHROMIUMS if whole else [HEADLESS_SHELL, *CHROMIUMS]
    playwrights = "chromium" if whole else HEADLESS_SHELL
    if not (
        any(map(shutil.which, usable))
        or (may_use_apt() and apt_install("chromium"))
        or succeeds(sys.executable, "-m", "playwright", "install", playwrights)
    ):
        sys.exit("Could not install Chromium: put `chromium` on your PATH, then run this again.")


if __name__ == "__main__":
    install_system_packages()
