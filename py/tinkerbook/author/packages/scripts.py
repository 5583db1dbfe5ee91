"""The scripts that warm up a lesson's packages: those in usual.toml, then its own imports."""

import ast
import re
import textwrap
import tomllib
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .wheels import Wheel

_USUAL = tomllib.loads(Path(__file__).with_name("usual.toml").read_text(encoding="utf-8"))
# The data sets that come with scikit-learn are files, which importing their loader does not touch.
_LOADER = re.compile(r"\bload_(?:iris|wine|digits|diabetes|breast_cancer|linnerud)\b")


class Script(NamedTuple):
    """The `warm` and `fetch` code for one package, which usual.toml explains."""

    warm: str
    fetch: str = ""


def known_scripts(wheels: Collection[Wheel]) -> dict[Wheel, Script]:
    """The script of each of these wheels that usual.toml describes, in that file's order."""
    by_name = {wheel.name: wheel for wheel in wheels}
    return {by_name[name]: Script(**each) for name, each in _USUAL.items() if name in by_name}


def usual_scripts(wheels: Collection[Wheel], named: Collection[Wheel]) -> list[Script]:
    """The scripts from usual.toml, then one that imports each `named` wheel that it lacks."""
    scripts = list(known_scripts(wheels).values())
    for wheel in sorted(named, key=lambda wheel: wheel.name):
        if wheel.name not in _USUAL:
            public = sorted(name for name in wheel.importable if re.match(r"[A-Za-z]\w*$", name))
            scripts.append(Script("\n".join(f"import {name}" for name in public)))
    return [script for script in scripts if script.warm]


def own_script(programs: Collection[str], importable: Collection[str]) -> Script:
    """A script of the lesson's imports, sorted so that lessons with the same ones share it."""
    statements = {
        f"from {module} import {name}" if name else f"import {module}"
        for module, name in _imports_in(programs)
        if module.partition(".")[0] in {"numpy", *importable}
    }
    loaders = {name for program in programs for name in _LOADER.findall(program)}
    calls = [f"import sklearn.datasets\nsklearn.datasets.{name}()" for name in sorted(loaders)]
    return Script("\n".join(sorted(statements)), "\n".join(calls))


def names_imported_by(scripts: Iterable[Script]) -> list[str]:
    """Each module, class and function, by its dotted name."""
    imports = list(_imports_in(script.warm for script in scripts))
    return sorted({*(module for module, _ in imports), *(f"{m}.{n}" for m, n in imports if n)})


def _imports_in(programs: Iterable[str]) -> Iterator[tuple[str, str]]:
    """As (module, the name taken from it or "")."""
    for program in programs:
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(program)):
                match node:
                    case ast.Import(names):
                        yield from ((alias.name, "") for alias in names)
                    case ast.ImportFrom(str(module), names, 0):
                        yield from ((module, alias.name.strip("*")) for alias in names)
                    case ast.Attribute(ast.Name("np" | "numpy"), "random" | "fft" as part):
                        yield f"numpy.{part}", ""


def forgiving(code: str) -> str:
    """Wrap each statement so that errors are ignored. The lesson's own code will report them."""
    statements = (textwrap.indent(ast.unparse(each), " ") for each in ast.parse(code).body)
    return "".join(f"try:\n{each}\nexcept Exception:\n pass\n" for each in statements)
