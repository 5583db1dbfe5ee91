"""The engine's rarer marks and fields travel in the pack of each lesson that names one."""

import re
from collections.abc import Iterable

from ... import ON_DEMAND
from ..cache.folders import PACKAGE
from ..runtime.packs import SITE_PACKAGES

_FIGURES = [name for name, module in ON_DEMAND.items() if module.startswith("figures.")]
_FIELDS = [name for name in ON_DEMAND if name not in _FIGURES]
_NAMED = re.compile(rf"\b({'|'.join(_FIGURES)})\b")
# The fields' names are common words, so only a call counts.
_CALLED = re.compile(rf"\b({'|'.join(_FIELDS)})\(|\.project\(|tinkerbook import \*")


def on_demand_files(programs: Iterable[str]) -> dict[str, bytes]:
    """Their files, by the path where Python looks for them; or none, if no program needs them."""
    code, folder = "\n".join(programs), PACKAGE / "on_demand"
    if _CALLED.search(code):
        files = [*folder.rglob("*.py")]
    elif _NAMED.search(code):
        files = [folder / "__init__.py", *folder.glob("figures/*.py")]
    else:
        files = []
    return {
        f"{SITE_PACKAGES}/{file.relative_to(PACKAGE.parent).as_posix()}": file.read_bytes()
        for file in sorted(files)
    }
