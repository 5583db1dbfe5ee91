"""Read the releases that the command line names."""

import re
from collections.abc import Sequence

from tinkerbook.author.faults import SetupError

NAMES = ("pyodide", "numpy", "distribution")
RETRACE = "--retrace"
USAGE = f"""Name the releases to move to:

  python build.py upgrade pyodide==VERSION        the interpreter
  python build.py upgrade numpy==VERSION          the NumPy that runs in the browser
  python build.py upgrade distribution==VERSION   the Pyodide release that other packages come from
  python build.py upgrade {RETRACE}               stay, and only record the light half again

docs/maintaining/upgrading.md has the whole recipe."""

_BETWEEN = re.compile(r"(?<=[a-z])\s*(?:==?|@|-(?=v?\d)|\s(?=v?\d))\s*")
_RELEASE = re.compile(r"(?:--)?([a-z]+)=v?(\d+\.\d+\.\d+[\w.-]*)")


def wanted_releases(arguments: Sequence[str]) -> dict[str, str]:
    """Versions by name. `a==1.2.3`, `a=1.2.3`, `a@1.2.3`, `a-1.2.3` and `--a 1.2.3` are alike."""
    if not arguments:
        raise SetupError(USAGE)
    line = " ".join(each for each in arguments if each != RETRACE).lower().replace(",", " ")
    wanted: dict[str, str] = {}
    for written in _BETWEEN.sub("=", line).split():
        if not (found := _RELEASE.fullmatch(written)):
            raise SetupError(f"{written!r} is no name with one exact version. {USAGE}")
        name, version = found.groups()
        if name not in NAMES:
            raise SetupError(f"This command does not move {name!r}. {USAGE}")
        if wanted.setdefault(name, version) != version:
            raise SetupError(f"Name one version of {name}, not {wanted[name]} and {version}.")
    return wanted
