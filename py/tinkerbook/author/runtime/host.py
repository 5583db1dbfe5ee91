"""Pyodide and KaTeX under Node. The build asks the same door as a student's page."""

import base64
import json
import subprocess
import threading
from collections.abc import Mapping, Sequence
from typing import Any, Self

from ...core.messages.authoring import CheckLabRequest, ExerciseRequest, SignaturesRequest
from ...core.messages.rendering import RenderRequest
from ...core.messages.runs import CellsRequest, RunRequest
from ...core.view.colors import PALETTE
from ..cache.folders import SHELL, cache_folder
from .node import NODE
from .packs import prepare_runtime

_GRACE_SECONDS = 30

Request = (
    RenderRequest
    | ExerciseRequest
    | CheckLabRequest
    | SignaturesRequest
    | RunRequest
    | CellsRequest
)
"""What a build can ask of Python."""


class Host:
    """Node starts on first use. Every request meets a fresh interpreter."""

    def __init__(self) -> None:
        self._node: subprocess.Popen[str] | None = None
        self._mounted: dict[str, Any] = {"do": "mount", "packs": [], "packages": None}
        self.output = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        """Returns at once, so that the caller can get on while Python starts."""
        if not self._node:
            runtime = prepare_runtime()
            self._node = subprocess.Popen(
                [NODE, SHELL / "node/host.mjs", runtime.pyodide, runtime.packs, cache_folder()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
            )

    def close(self) -> None:
        if self._node:
            self._node.kill()
            self._node.communicate()
        self._node = None

    def typeset(self, formulas: Sequence[tuple[str, bool]]) -> list[dict[str, str]]:
        """For each (TeX, on a line of its own?), either its `html` or an `error`."""
        described = [{"tex": tex, "display": display} for tex, display in formulas]
        return list(self._send({"do": "typeset", "formulas": described, "colours": PALETTE}))

    def mount(self, packs: Sequence[bytes], packages: Mapping[str, Any] | None = None) -> None:
        """Put a lesson's files in place."""
        if (last := self._mounted["packages"]) and last["hash"] != (packages or {}).get("hash"):
            self.close()  # Its packages must not leak into the next lesson.
        encoded = [base64.b64encode(pack).decode() for pack in packs]
        self._mounted = {"do": "mount", "packs": encoded, "packages": packages}
        self._send(self._mounted)

    def ask(self, request: Request, time_limit: float = 60) -> dict[str, Any]:
        """The door's reply. What Python printed is left in `output`."""
        if not self._node:
            self._send(self._mounted)
        command = {"do": "ask", "request": request, "timeLimit": time_limit}
        try:
            answer = self._send(command, time_limit + _GRACE_SECONDS)
        except TimeoutError:
            self.close()
            return {"crash": "other", "detail": f"It did not finish in {time_limit:g} seconds."}
        self.output = answer["output"]
        return dict(answer["reply"])

    def _send(self, command: dict[str, Any], patience: float = 600) -> Any:
        self.start()
        assert self._node and self._node.stdin and self._node.stdout
        # An interrupt can't reach into a C call, so the last resort is to end Node.
        watchdog = threading.Timer(patience, self._node.kill)
        watchdog.start()
        try:
            print(json.dumps(command), file=self._node.stdin, flush=True)
            line = self._node.stdout.readline()
            timed_out = watchdog.finished.is_set()
        finally:
            watchdog.cancel()
        if not line:
            raise TimeoutError if timed_out else RuntimeError("Node ended unexpectedly.")
        return json.loads(line)
