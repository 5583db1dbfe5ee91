"""A local web server that serves a built site as GitHub Pages does."""

import mimetypes
import sys
import threading
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from ..records.compiled import Files

# Not the system's table, which on Windows can call a script text/plain.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")


class SiteServer(ThreadingHTTPServer):
    """`sites` maps each base path, such as "/course/", to its files. It can change at any time."""

    request_queue_size = 64
    # On Windows this option would let two servers share a port, unawares.
    allow_reuse_address = sys.platform != "win32"

    def __init__(
        self, sites: Mapping[str, Files], port: int = 0, handler: "type[Handler] | None" = None
    ) -> None:
        super().__init__(("127.0.0.1", port), handler or Handler)
        self.sites = dict(sites)
        self.origin = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser that left is no error.
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SiteServer

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        path = unquote(url.path)
        base = max((b for b in self.server.sites if f"{path}/".startswith(b)), key=len, default="/")
        files = self.server.sites.get(base, {})
        address = path.removeprefix(base) + "index.html" * path.endswith("/")
        if address in files:
            self.send_file(HTTPStatus.OK, address, files[address])
        elif f"{path}/index.html".removeprefix(base) in files:
            location = url._replace(path=f"{url.path}/").geturl()
            self.respond(HTTPStatus.MOVED_PERMANENTLY, b"", {"Location": location})
        else:
            self.send_file(HTTPStatus.NOT_FOUND, "404.html", files.get("404.html", b"Not found"))

    def send_file(self, status: HTTPStatus, address: str, content: bytes | Path) -> None:
        body = content if isinstance(content, bytes) else content.read_bytes()
        kind = _TYPES.guess_type(address)[0] or "application/octet-stream"
        self.respond(status, body, {"Content-Type": kind, "Cache-Control": "no-cache"})

    def respond(self, status: HTTPStatus, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth the author's attention."""
