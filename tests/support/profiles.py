"""Browser profiles that are lent to one test after another.

A profile keeps the runtime and its snapshot, so Python starts as on a return visit. It loses
everything else between tests.
"""

from contextlib import contextmanager

from support import chromium

PATIENCE_MS = 60_000
HAS_REAL_CLOCK = "!('__pwClock' in window)"
# A page that had to start Python is about to save a snapshot, which later tests will use.
HAS_NOTHING_TO_SAVE = """() => {
    const { start, stocked } = document.documentElement.dataset;
    return !["light", "normal"].includes(start) || stocked;
}"""

# After a trap, the device deletes its light half and starts the lab again on the whole runtime. If
# it has no snapshot yet, it may download that half again, but then the start is a "normal" one.
HAS_LEFT_THE_LIGHT_HALF = """async () => {
    const kept = [];
    for (const name of await caches.keys()) kept.push(...(await (await caches.open(name)).keys()));
    const has = (half) => kept.some(({ url }) => url.includes(`/${half}-pyodide-`));
    return document.documentElement.dataset.start === "normal" || (has("rest") && !has("light"));
}"""

# V8 shares the compiled code of equal wasm within a process, for as long as something holds it.
HOLD_COMPILED_PYTHON = """async () => {
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const { url } of await cache.keys()) {
            const kept = url.endsWith(".wasm.zst") && !window[url] && (await cache.match(url));
            if (kept) window[url] = await WebAssembly.compile(await kept.arrayBuffer());
        }
    }
}"""


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._idle = {"phone": [], "laptop": []}

    def _new(self, device, **options):
        screen = chromium.PHONE if device == "phone" else chromium.LAPTOP
        # Only the offline tests pay for installing the service worker.
        context = self._browser.new_context(**screen | {"service_workers": "block"} | options)
        context.set_default_timeout(PATIENCE_MS)
        return context

    @contextmanager
    def fresh(self, device, **options):
        """A page in a profile that has never been used. Options go to Playwright."""
        with self._new(device, **options) as context:
            yield context.new_page()

    @contextmanager
    def warm(self, device, origin):
        """A page in a profile that has no saved work at this origin."""
        idle = self._idle[device]
        context = idle.pop() if idle else self._new(device)
        keeper = context.pages[0] if context.pages else _blank_page(context, origin)
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        saved_work = {"origin": origin, "storageTypes": "local_storage,indexeddb,cookies"}
        devtools.send("Storage.clearDataForOrigin", saved_work)
        devtools.detach()
        yield page
        # A false clock cannot be taken out of a profile again.
        if page.is_closed() or not page.evaluate(HAS_REAL_CLOCK):
            context.close()
            return
        context.unroute_all(behavior="ignoreErrors")
        context.clear_permissions()
        context.set_offline(False)
        page.wait_for_function(HAS_NOTHING_TO_SAVE, polling=50)
        for tab in context.pages[1:]:
            tab.close()
        if keeper.evaluate(HAS_LEFT_THE_LIGHT_HALF):  # The next test would be blamed for it.
            context.close()
            return
        keeper.evaluate(HOLD_COMPILED_PYTHON)
        idle.append(context)


def _blank_page(context, origin):
    """It keeps the site's process alive between tests, and with that all that it has compiled."""
    page = context.new_page()
    page.route("**/*", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto(origin)
    return page
