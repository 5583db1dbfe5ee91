"""Replaces `micropip`. A run has no network, so it can install only what the site has."""

import builtins
import operator
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ..words import say
from .errors import Refused

_REQUIREMENT = re.compile(r"\s*([\w.-]+)\s*(?:\[.*\])?\s*((?:[<>=!~].*)?)")
_CLAUSE = re.compile(r"([<>=!~]=?)=?\s*([\d.]*\d)(\.\*)?")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_KNOWN_AS = {"sklearn": "scikit-learn", "pil": "pillow"}


class _Unavailable(Refused, ValueError):
    """The real micropip raises ValueError too."""


def list() -> dict[str, str]:
    """The version of each package that can be imported, by its name."""
    folders = Path(np.__file__).parents[1].glob("*.dist-info")
    named = (folder.stem.partition("-") for folder in folders)
    return dict(sorted((_canonical(name), version) for name, _, version in named))


async def install(requirements: str | Iterable[str], *_: Any, **__: Any) -> None:
    """Make sure of a package, or of several. `import` then fetches each from the site."""
    versions = list()
    for written in [requirements] if isinstance(requirements, str) else requirements:
        parts = _REQUIREMENT.fullmatch(written)
        name, wanted = (_canonical(parts[1]), parts[2]) if parts else (written, "")
        name = _KNOWN_AS.get(name, name)
        if name in sys.stdlib_module_names or name in ("micropip", "tzdata"):
            continue
        if name not in versions:
            raise _Unavailable(say("python.not_hosted", name=name))
        if not all(_meets(versions[name], *clause) for clause in _CLAUSE.findall(wanted)):
            raise _Unavailable(say("python.other_version", name=name, version=versions[name]))


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _meets(version: str, sign: str, bound: str, wildcard: str) -> bool:
    has, wants = _numbers(version), _numbers(bound)
    has += [0] * (len(wants) - len(has))
    if sign == "~=":
        return has >= wants and has[: len(wants) - 1] == wants[:-1]
    if wildcard:
        has = has[: len(wants)]
    wants += [0] * (len(has) - len(wants))
    return bool(_TESTS[sign](has, wants)) if sign in _TESTS else (has == wants) != (sign == "!=")


def _numbers(version: str) -> builtins.list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]
