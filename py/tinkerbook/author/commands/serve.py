"""`serve`: rebuild on save, and let each open page ask whether it is out of date."""

import errno
import json
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from watchfiles import DefaultFilter, watch

from ..cache.folders import SHELL, digest
from ..checks.ids import IDS_FILE
from ..console import console, step
from ..faults import CourseError, SetupError
from ..reading.files import is_hidden
from ..records.compiled import Files, Site
from ..runtime.host import Host
from ..site.output import MARKER
from ..site.server import SiteServer

USUAL_PORTS = range(8000, 8020)
_SCRIPT, _STATUS = "_preview/script.js", "_preview/status.json"
_BLANK_PAGE = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Tinkerbook</title>'
    b'<link rel="icon" href="data:,"><body></body></html>'
)
# If a built site was once served here, its service worker would hide the preview. This script
# replaces that worker, and then unregisters itself.
_RETIRING_WORKER = b"""oninstall = () => skipWaiting();
onactivate = (event) => event.waitUntil(registration.unregister().then(async () => {
  for (const page of await clients.matchAll({ type: "window" })) page.navigate(page.url);
}));"""


def open_server(port: int | None) -> SiteServer:
    """Without a port, the first usual one that is free."""
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            return SiteServer({}, candidate)
        except OSError as error:
            reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
    raise SetupError(f"Could not serve on port {candidate} ({reason}): choose another with --port.")


class Preview:
    """Serves the last build that succeeded, and shows the latest build's faults over it."""

    def __init__(self, root: Path, server: SiteServer, build: Callable[[Host], Site]) -> None:
        self.root, self.server, self.build = root, server, build
        self.host = Host()
        self.files: Files = {"index.html": _BLANK_PAGE, "404.html": _BLANK_PAGE}
        self._publish([])

    def run(self) -> None:
        saves = watch(
            self.root, watch_filter=self._matters, yield_on_timeout=True, rust_timeout=100
        )
        next(saves)  # Watching starts here, so a save during the first build is not missed.
        with self.host, self.server:
            with step("Building"):
                self._rebuild("Built")
            print(f"Serving at {self.server.origin}/", flush=True)
            for changes in saves:
                if changes:
                    self._rebuild("Rebuilt")

    def _matters(self, change: object, name: str) -> bool:
        path = Path(name)
        parts = path.relative_to(self.root).parts if self.root in path.parents else ()
        if not parts or parts[0] == IDS_FILE or (self.root / parts[0] / MARKER).exists():
            return False
        is_code = path.suffix == ".py" and not path.name.startswith(".")
        is_tooling = any(part in DefaultFilter.ignore_dirs for part in parts)
        return not is_tooling and (is_code or not is_hidden(path))

    def _rebuild(self, done: str) -> None:
        started, problems = time.monotonic(), []
        try:
            site = self.build(self.host)
            self.files = {address: self._held(file) for address, file in site.files.items()}
        except CourseError as error:
            problems = list(map(str, error.faults))
        except (SetupError, OSError) as error:
            problems = [str(error)]
        except Exception:  # Our bug; but the next save may well get past it.
            problems = [traceback.format_exc()]
            self.host.close()
        self._publish(problems)
        if problems:
            console.print("\n".join(problems), style="red")
        else:
            console.print(f"{done} in {time.monotonic() - started:.1f} s.")

    def _held(self, file: bytes | Path) -> bytes | Path:
        """The author's own files are read now, since they can change or go at any moment."""
        return file.read_bytes() if isinstance(file, Path) and self.root in file.parents else file

    def _publish(self, problems: list[str]) -> None:
        pages = {
            address: page
            for address, page in self.files.items()
            if isinstance(page, bytes) and address.endswith(("index.html", "404.html"))
        }
        version = digest(*pages.values())
        script = f'<script type="module" src="/{_SCRIPT}?{version}"></script></body>'.encode()
        self.server.sites["/"] = {
            **self.files,
            **{address: page.replace(b"</body>", script) for address, page in pages.items()},
            _SCRIPT: SHELL / "preview.js",
            _STATUS: json.dumps({"version": version, "problems": problems}).encode(),
            "sw.js": _RETIRING_WORKER,
        }
