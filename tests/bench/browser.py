"""A Chromium with a profile on disk, as a student's has, and clocks in each page."""

import contextlib
import os
import signal
import tempfile
import threading
import time

from support import chromium

# Spans run from an attribute's change to its change back, with the layout that follows.
CLOCKS = """
window.bench = { spans: [], shift: 0 };
const began = new Map();
new MutationObserver((changes) => {
  for (const { target, attributeName } of changes) {
    const value = target.getAttribute(attributeName);
    if (attributeName === "data-python") {
      if (value === "ready") bench.ready ??= performance.now();
    } else if (value === "true" || value === "running") {
      if (!began.has(target)) began.set(target, bench.pressed ?? performance.now());
    } else if (began.has(target)) {
      target.offsetHeight;
      bench.spans.push(performance.now() - began.get(target));
      began.delete(target);
      bench.onSpan?.();
    }
  }
}).observe(document, {
  subtree: true,
  attributeFilter: ["data-python", "aria-busy", "data-status"],
});
for (const kind of ["keydown", "input", "click", "pointermove"]) {
  addEventListener(kind, () => { bench.pressed = performance.now() }, true);
}
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) if (!entry.hadRecentInput) bench.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });
"""


@contextlib.contextmanager
def new_profile(playwright, slowdown=1):
    with tempfile.TemporaryDirectory() as folder:
        context = playwright.chromium.launch_persistent_context(
            folder, executable_path=chromium.executable(), **chromium.LAPTOP
        )
        context.set_default_timeout(180_000)
        context.add_init_script(CLOCKS)
        try:
            with _slowed(context, slowdown) if slowdown > 1 else contextlib.nullcontext():
                yield context
        finally:
            context.close()


@contextlib.contextmanager
def _slowed(context, slowdown):
    """Let the browser run 2 ms in every 2 × slowdown. DevTools' throttle skips workers."""
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    [browser] = [each["id"] for each in processes["processInfo"] if each["type"] == "browser"]
    group = os.getpgid(browser)
    assert group != os.getpgrp(), "Playwright starts each browser in a process group of its own."
    over = threading.Event()

    def stutter():
        while not over.wait(0.002):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(0.002 * (slowdown - 1))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
