"""Reuse Pyodide's replies from a lesson's last build, so that an edit to prose needs no Python."""

import json
from collections.abc import Callable

from ...core.messages import Json
from ..cache.folders import digest
from ..packages.packing import Packed
from ..runtime.host import Host, Request


class Recall:
    """A cache in front of the host. The same request and inputs always give the same reply."""

    def __init__(self, host: Host, earlier: dict[str, Json]) -> None:
        self._host, self._earlier = host, earlier
        self._unmounted: tuple[list[bytes], Packed | None] | None = None
        self.answers: dict[str, Json] = {}
        """The replies that this build used. Only these are kept for the next."""

    def typeset(self, tex: str, display: bool) -> Json:
        return self._answer(
            digest(tex, str(display)), lambda: self._host.typeset([(tex, display)])[0]
        )

    def mount(self, pack: bytes, packages: Packed | None) -> None:
        self._unmounted = [pack], packages

    def ask(self, request: Request, inputs: str) -> Json:
        """`inputs` is a digest of all the mounted files that the answer can depend on."""

        def afresh() -> Json:
            if self._unmounted:
                self._host.mount(*self._unmounted)
                self._unmounted = None
            return self._host.ask(request)

        return self._answer(digest(json.dumps(request), inputs), afresh)

    def _answer(self, key: str, afresh: Callable[[], Json]) -> Json:
        if key not in self.answers:
            self.answers[key] = self._earlier.get(key) or afresh()
        return self.answers[key]
