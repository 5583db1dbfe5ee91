"""The fixtures of every test that drives Chromium."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from support import chromium
from support.profiles import PATIENCE_MS, Profiles
from support.sites import DEMO, built
from support.student import Student
from tinkerbook.author.site.server import Handler, SiteServer

# A test's page is gone before optimised wasm would repay its compiling, unless it computes a lot.
OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=1000000000"

# Each page would start a spare Python for a next lesson that few tests go on to.
START_NO_SPARE = "delete window.SharedWorker"

expect.set_options(timeout=PATIENCE_MS)


class SharingOneRuntime(Handler):
    """A browser keeps a runtime for each site's path, and a first start costs seconds.

    This gives all sites one place to keep it, with the setting that packages for an LMS use.
    """

    def send_file(self, status, address, content):
        if address.endswith(".html") and isinstance(content, bytes) and self.server.shares_runtime:
            content = content.replace(b'"runtime": {', b'"runtime": {"keptUnder": "/kept/", ')
        super().send_file(status, address, content)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, OPTIMISE_LATE, "--process-per-site")


@pytest.fixture(scope="session")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture(scope="session")
def lasting_server():
    """A browser keeps the runtime by origin, so warm profiles need one that stays the same."""
    with SiteServer({}, handler=SharingOneRuntime) as server:
        yield server


@pytest.fixture
def is_first_visit(request):
    return bool(request.node.get_closest_marker("first_visit"))


@pytest.fixture
def server(lasting_server, is_first_visit):
    """Put a site's files in `server.sites["/base/"]`."""
    if is_first_visit:
        with SiteServer({}) as server:
            yield server
    else:
        lasting_server.sites, lasting_server.shares_runtime = {}, True
        yield lasting_server


@pytest.fixture
def demo(server):
    """The address of the engine's own test course, under a sub-path."""
    server.sites["/sub/demo/"] = dict(built(DEMO).files)
    return f"{server.origin}/sub/demo/"


@pytest.fixture
def complaints():
    """Console errors and foreign requests. A test that provokes some must clear them."""
    complaints = []
    yield complaints
    assert not complaints


@pytest.fixture
def new_student(profiles, server, complaints, is_first_visit):
    """Makes a student with no saved work, in a browser that may already have the runtime.

    The browser is new if the test is marked `first_visit`, or gives options for Playwright.
    """

    def check_request(request):
        if not request.url.startswith((f"{server.origin}/", "blob:", "data:")):
            complaints.append(f"foreign request: {request.url}")

    listeners = {
        "request": check_request,
        "weberror": lambda error: complaints.append(str(error.error)),
        "console": lambda said: said.type == "error" and complaints.append(said.text),
    }

    def make(by="mouse", **options):
        device = "phone" if by == "touch" else "laptop"
        if options or is_first_visit:
            # A service worker refuses a page that is not exactly the one that was built.
            server.shares_runtime = False
            page = stack.enter_context(profiles.fresh(device, **options))
        else:
            page = stack.enter_context(profiles.warm(device, server.origin))
            page.add_init_script(START_NO_SPARE)
        for event, listener in listeners.items():
            page.context.on(event, listener)
            stack.callback(page.context.remove_listener, event, listener)
        return Student(page, by)

    with ExitStack() as stack:
        yield make


@pytest.fixture
def student(new_student):
    return new_student()
