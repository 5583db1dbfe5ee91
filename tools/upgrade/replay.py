"""Replay visits under Node, on a given form of the runtime's wasm."""

import json
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

from tinkerbook.author.cache.folders import SHELL, cache_folder
from tinkerbook.author.faults import SetupError
from tinkerbook.author.runtime.node import NODE
from tinkerbook.author.runtime.packs import make_pack, paths_in, prepare_runtime
from tinkerbook.author.runtime.wasm import function_bodies
from tinkerbook.core.messages.authoring import CheckLabRequest
from tinkerbook.core.messages.labs import LabRequest, OpenLabRequest, RehearseRequest, ShowRequest
from tinkerbook.core.messages.questions import MarkRequest
from tinkerbook.core.messages.runs import OpenRunnerRequest, RunRequest

from .instructions import imported_functions

INTERPRETER = "pyodide.asm.wasm"
# V8 compiles a function when it is first called, and says so, unless it has inlined that function.
_TRACE_FLAGS = ["--trace-wasm-compilation-times", "--no-wasm-inlining"]
_COMPILED = re.compile(r"Compiled function \w+#(\d+) .*? bodysize (\d+)")

Modules = Mapping[str, bytes]
"""The wasm that every start needs, by the name of its file."""

_AboutLab = OpenLabRequest | RehearseRequest | LabRequest | ShowRequest | CheckLabRequest
Request = _AboutLab | MarkRequest | OpenRunnerRequest | RunRequest


class Visit(TypedDict):
    name: str
    start: Literal["first", "return", "runner"]
    """A first visit starts Python, and the other two restore a snapshot."""
    pack: str
    """The lesson's, in base 64."""
    requests: list[Request]
    """Each event of a lab is sent with the session that the one before it left."""


class Outcome(TypedDict):
    output: str
    status: NotRequired[str]
    failure: NotRequired[object]


class NoteLoads(TypedDict):
    """An import that the wasm calls before a load, with the address and a number for that load."""

    name: str
    below: int
    """Higher addresses are of no interest."""


@dataclass
class Replayed:
    visits: Sequence[Visit]
    outcomes: list[list[Outcome]]
    calls: set[tuple[int, int]]
    """The index and size of each function that was called, in whichever module."""
    addresses: dict[str, list[int]]
    """Those that each load used, if loads were noted."""

    def called_in(self, module: bytes) -> set[int]:
        """By their places among the module's own functions."""
        first = len(imported_functions(module))
        sizes = enumerate(map(len, function_bodies(module)))
        return {place for place, size in sizes if (first + place, size) in self.calls}

    def refuse_failures(self, where: str) -> None:
        failures = [
            f"  {visit['name']}, request {number}: {json.dumps(outcome)[:400]}"
            for visit, outcomes in zip(self.visits, self.outcomes, strict=True)
            for number, outcome in enumerate(outcomes, 1)
            if "failure" in outcome or outcome.get("status", "passed") != "passed"
        ]
        if failures:
            heading = f"{len(failures)} of the replayed requests failed {where}. The first are:"
            raise SetupError("\n".join([heading, *failures[:5]]))


def replay(
    visits: Sequence[Visit],
    modules: Modules,
    *,
    flags: Sequence[str] = (),
    note_loads: NoteLoads | None = None,
) -> Replayed:
    packs = prepare_runtime().packs
    libraries = paths_in((packs / "native.pack").read_bytes())
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / INTERPRETER).write_bytes(modules[INTERPRETER])
        native = {path: modules[Path(path).name] for path in libraries}
        (folder / "native.pack").write_bytes(make_pack(native, 1))
        places = {"folder": folder, "packs": packs, "cache": cache_folder()}
        plan, log = folder / "plan.json", folder / "log"
        described = places | {"visits": visits, "noteLoads": note_loads}
        plan.write_text(json.dumps(described, default=str), encoding="utf-8")
        with log.open("wb") as trace:  # Through a pipe, Node would drop lines that it cannot write.
            node = subprocess.run(
                [NODE, *_TRACE_FLAGS, *flags, SHELL / "node/replay.mjs", plan],
                stdout=trace,
                stderr=subprocess.PIPE,
            )
        if node.returncode or not (folder / "result.json").exists():
            said = node.stderr.decode(errors="replace")[-2000:]
            raise SetupError(f"Node ended before it had replayed the visits.\n{said}")
        result = json.loads((folder / "result.json").read_bytes())
        compiled = _COMPILED.findall(log.read_text(errors="replace"))
    calls = {(int(index), int(size)) for index, size in compiled}
    return Replayed(visits, result["outcomes"], calls, result["addresses"])
