"""Navigation to ready, beside stock Pyodide and NumPy."""

from statistics import median

from tinkerbook.author.runtime.fetch import stock_runtime

from .browser import new_profile
from .report import Row

READING_MS = 600

STOCK_PAGE = b"""<!doctype html><html data-python="loading"><link rel="icon" href="data:,"><script>
new Worker("worker.mjs", { type: "module" }).onmessage = () => {
  document.documentElement.dataset.python = "ready";
};</script>"""

# `packages` is stock Pyodide's quickest way: the wheel downloads while the interpreter starts.
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("%s", location).href] });
postMessage(pyodide.runPython("import numpy; float(numpy.ones(3).sum())"));"""


def stock_site():
    [wheel] = stock_runtime().glob("numpy-*.whl")
    files = {path.name: path for path in (stock_runtime() / "package").iterdir()}
    worker = (STOCK_WORKER % wheel.name).encode()
    return files | {wheel.name: wheel, "index.html": STOCK_PAGE, "worker.mjs": worker}


def visit(context, server, path):
    """Open a page in place of the last, and wait until its background work is over."""
    page = context.pages[0]
    page.goto("about:blank")
    server.sent.clear()
    page.goto(server.origin + path, wait_until="commit")
    page.wait_for_function("window.bench?.ready", polling=250)
    ready, began = page.evaluate("[bench.ready, performance.timeOrigin]")
    sent = [(name, size) for at, name, size in server.sent if at * 1000 <= began + ready]
    if path != "/stock/":
        page.wait_for_selector("html[data-stocked]", state="attached")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.wait_for_timeout(READING_MS)
    eager = page.evaluate(
        """[location, ...document.querySelectorAll(
            "script[src], link[rel=stylesheet], link[rel=modulepreload]"
        )].map(each => new URL(each.src ?? each.href).pathname)"""
    )
    return {
        "ms": ready,
        "MB": sum(size for _, size in sent) / 1e6,
        "kB": sum(size for name, size in sent if name in eager) / 1e3,
        "shift": page.evaluate("bench.shift"),
    }


def first_and_returns(playwright, server, path, slowdown, returns=5):
    with new_profile(playwright, slowdown) as context:
        first = visit(context, server, path)
        return first, median(visit(context, server, path)["ms"] for _ in range(returns))


def measure(playwright, server, lessons, slowdown=1, with_targets=True):
    """Stock is measured before, among and after the lessons; its median sets the targets."""
    stock, ours = [], {}
    for place, lesson in enumerate(lessons):
        if place % 6 == 0:
            stock.append(first_and_returns(playwright, server, "/stock/", slowdown))
        ours[lesson] = first_and_returns(playwright, server, f"/course/{lesson}/", slowdown)
    if with_targets:
        stock.append(first_and_returns(playwright, server, "/stock/", slowdown))
    stock_first = median(first["ms"] for first, _ in stock)
    stock_return = median(again for _, again in stock)

    def rows(what, values, unit, most, against=None):
        worst = max(values, key=values.get)
        for name, value in [
            (f"worst, {worst}", values[worst]),
            ("median", median(values.values())),
        ]:
            note = f"{against / value:.2f}× sooner than stock's {against:.0f} ms" if against else ""
            yield Row(f"{what} ({name})", value, unit, most if with_targets else None, note)

    def first(key):
        return {lesson: visits[0][key] for lesson, visits in ours.items()}

    yield from rows("first visit", first("ms"), "ms", stock_first / 2, stock_first)
    again = {lesson: visits[1] for lesson, visits in ours.items()}
    yield from rows("return visit", again, "ms", stock_return / 5, stock_return)
    if with_targets:
        yield from rows("bytes until ready", first("MB"), "MB", 7)
        yield from rows("bytes until readable", first("kB"), "kB", 100)
        yield from rows("layout shift", first("shift"), "", 0)
        yield Row("stock's bytes until ready", stock[0][0]["MB"], "MB")
