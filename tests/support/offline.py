"""A host that caches as GitHub Pages does, behind a network that can fail."""

import threading
from contextlib import contextmanager

from tinkerbook.author.site.server import Handler


@contextmanager
def unreliable(server):
    """Its `network` is "up", "down", "moved" from /c/ to /new/, or "slow", which holds back pages.

    The connection also drops for each path in `lost`.
    """
    over = threading.Event()

    class Pages(Handler):
        def do_GET(self):
            server.asked.append(self.path)
            if server.network == "slow" and self.path.endswith("/"):
                over.wait()
            if server.network == "down" or self.path in server.lost:
                self.close_connection = True
            elif server.network == "moved" and self.path.startswith("/c/"):
                self.respond(301, b"", {"Location": self.path.replace("/c/", "/new/", 1)})
            else:
                super().do_GET()

        def respond(self, status, body, headers):
            super().respond(status, body, headers | {"Cache-Control": "max-age=600"})

    server.RequestHandlerClass, server.network = Pages, "up"
    server.asked, server.lost = [], set()
    try:
        yield server
    finally:
        over.set()


def disconnect(student, host):
    host.network = "down"
    student.page.context.new_cdp_session(student.page).send("Network.clearBrowserCache")
