"""A lesson's code, compiled by the build. In a browser that has just started, compiling is slow."""

import base64
import dataclasses
import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from types import CodeType
from typing import Any

# The header of a .pyc file that Python uses without looking at its source.
_NEVER_STALE = b"\x01" + bytes(11)
_METHODS_FILE = "dataclasses.marshal"
_ON_DEMAND = [f"{Path(__file__).parents[2] / folder}/" for folder in ("marks", "on_demand")]

# A dataclass writes its methods as text, and compiles that each time its module is loaded.
_methods: dict[str, CodeType] = {}


def _compiled(text: str) -> CodeType:
    return compile(text, "<string>", "exec", dont_inherit=True)


def _run_methods(text: str, *namespaces: Any) -> None:
    if text not in _methods:
        _methods[text] = _compiled(text)
    exec(_methods[text], *namespaces)


def reuse_dataclass_methods(root: Path) -> None:
    """Take them from the build where it has them, and remember the others for `bytecode_of`."""
    if (root / _METHODS_FILE).exists():
        _methods.update(marshal.loads((root / _METHODS_FILE).read_bytes()))
    vars(dataclasses)["exec"] = _run_methods


def bytecode_of(root: Path) -> dict[str, str]:
    """All that was loaded from the pack, in base 64, by the path where it will be looked for."""
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    methods = {text: _compiled(text) for text in sorted(_methods)}
    contents = {str(root / _METHODS_FILE): marshal.dumps(methods)}
    # The marks that every page loads are bytecode already, so their files end in .pyc.
    sources = [file for file in files if file.endswith(".py")]
    for file in sorted(file for file in sources if file.startswith((f"{root}/", *_ON_DEMAND))):
        code = compile(Path(file).read_bytes(), file, "exec", dont_inherit=True)
        contents[cache_from_source(file)] = MAGIC_NUMBER + _NEVER_STALE + marshal.dumps(code)
    return {path: base64.b64encode(content).decode() for path, content in contents.items()}
