"""Navigation to ready, beside stock Pyodide and NumPy."""

from collections import defaultdict
from statistics import median

from tinkerbook.author.runtime.fetch import stock_runtime

from .browser import new_profile
from .network import compressed
from .report import Row

SETTLING_MS = 1000
CHOOSING_MS = 5000
ROUNDS = 3
LARGE_COURSE = 180
COURSE, STOCK = "/course/", "/stock/"

EAGER = """[location, ...document.querySelectorAll(
    "script[src], link[rel=stylesheet], link[rel=modulepreload]"
)].map(each => new URL(each.src ?? each.href).pathname)"""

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
    """Open a page by its address, in place of the last."""
    page = context.pages[0]
    _end_spares(context)
    page.goto("about:blank")
    server.sent.clear()
    page.goto(server.origin + path, wait_until="commit")
    return arrival(page, server)


def _end_spares(context):
    """A student who comes back another day has no Python waiting."""
    if context.pages[0].url.startswith("http"):
        context.pages[0].evaluate("sessionStorage.clear()")
    browser = context.browser.new_browser_cdp_session()
    for target in browser.send("Target.getTargets")["targetInfos"]:
        if target["type"] == "shared_worker":
            browser.send("Target.closeTarget", {"targetId": target["targetId"]})
    browser.detach()


def follow(link, server):
    """Click a link the moment that it has been scrolled to."""
    with link.page.expect_navigation(wait_until="commit"):
        link.click()
    return arrival(link.page, server)


def arrival(page, server):
    """Its figures, once its background work is over."""
    page.wait_for_function("window.bench?.ready", polling=250)
    ready, began = page.evaluate("[bench.ready, performance.timeOrigin]")
    sent = [(name, size) for at, name, size in server.sent if at * 1000 <= began + ready]
    if not page.url.endswith(STOCK):
        page.wait_for_selector("html[data-stocked]", state="attached")
    page.wait_for_timeout(SETTLING_MS)
    eager = page.evaluate(EAGER)
    return {
        "ms": ready,
        "MB": sum(size for _, size in sent) / 1e6,
        "kB": sum(size for name, size in sent if name in eager) / 1e3,
        "shift": page.evaluate("bench.shift"),
    }


def first_visit(playwright, server, path, slowdown):
    with new_profile(playwright, slowdown) as context:
        return visit(context, server, path)


def after_the_home_page(playwright, server, lesson, slowdown):
    with new_profile(playwright, slowdown) as context:
        page = context.pages[0]
        page.goto(f"{server.origin}/course/", wait_until="commit")
        page.wait_for_timeout(CHOOSING_MS)
        return follow(page.locator(f'a[data-lesson="{lesson}"]').first, server)["ms"]


def returns(playwright, server, paths, slowdown, rounds):
    """By address, and onward by link. The pages take turns, so that noise falls on all alike."""
    with new_profile(playwright, slowdown) as context:
        page = context.pages[0]
        visit(context, server, STOCK)
        for path in {_site_of(path): path for path in paths}.values():
            visit(context, server, path)
            page.wait_for_function("navigator.serviceWorker.controller", polling=250)
            visit(context, server, path)
        again, onward = defaultdict(list), defaultdict(list)
        for path in [STOCK, *paths] * rounds:
            again[path].append(visit(context, server, path)["ms"])
            if _site_of(path) == COURSE:
                onward[path].append(follow(page.locator(".onward a").last, server)["ms"])
    return ({path: median(each) for path, each in times.items()} for times in (again, onward))


def _site_of(path):
    return f"/{path.split('/')[1]}/"


def measure(playwright, server, lessons, earlier=(), slowdown=1, is_usual=True):
    """Stock is measured before, among and after the lessons; its median sets the targets.

    `earlier` are the sites of other commits, which take turns with this one on the lessons that
    they have. The targets are for the usual link and processor. Others get one sample of each case.
    """
    paths = {lesson: f"{COURSE}{lesson}/" for lesson in lessons}
    rivals = {
        (site, lesson): f"{site}{lesson}/"
        for site in earlier
        for lesson in lessons
        if f"{lesson}/index.html" in server.sites[site]
    }
    stock, ours, theirs = [], {}, {}
    for place, (lesson, path) in enumerate(paths.items()):
        if place % 6 == 0:
            stock.append(first_visit(playwright, server, STOCK, slowdown))
        ours[lesson] = first_visit(playwright, server, path, slowdown)
        for rival in (each for each in rivals if each[1] == lesson):
            theirs[rival] = first_visit(playwright, server, rivals[rival], slowdown)["ms"]
    if is_usual:
        stock.append(first_visit(playwright, server, STOCK, slowdown))
    stock_first = median(each["ms"] for each in stock)
    rounds = ROUNDS if is_usual else 1
    again, onward = returns(
        playwright, server, [*paths.values(), *rivals.values()], slowdown, rounds
    )

    def rows(what, values, unit, most, against=None):
        worst = max(values, key=values.get)
        middle = [("median", median(values.values()))] if len(values) > 1 else []
        for name, value in [(f"worst, {worst}", values[worst]), *middle]:
            note = f"{against / value:.2f}× sooner than stock's {against:.0f} ms" if against else ""
            yield Row(f"{what} ({name})", value, unit, most if is_usual else None, note)

    def first(key):
        return {lesson: figures[key] for lesson, figures in ours.items()}

    yield from rows("first visit", first("ms"), "ms", stock_first / 3, stock_first)
    for what, times, sooner in [("return by address", again, 5), ("onward by link", onward, 10)]:
        by_lesson = {lesson: times[path] for lesson, path in paths.items()}
        yield from rows(what, by_lesson, "ms", again[STOCK] / sooner, again[STOCK])
    for (site, lesson), path in rivals.items():
        than = f"{lesson}; the target is that of {site.strip('/')}"
        yield Row(f"first visit ({than})", ours[lesson]["ms"], "ms", theirs[site, lesson])
        yield Row(f"return by address ({than})", again[paths[lesson]], "ms", again[path])
    if is_usual:
        chosen = {
            lesson: after_the_home_page(playwright, server, lesson, slowdown)
            for lesson in lessons[::4]
        }
        yield from rows("after the home page", chosen, "ms", stock_first / 10, stock_first)
        yield from rows("bytes until ready", first("MB"), "MB", 4.2)
        yield from rows("bytes until readable", first("kB"), "kB", 100)
        yield from rows("layout shift", first("shift"), "", 0)
        yield Row("stock's bytes until ready", stock[0]["MB"], "MB")


def home_page(page, server, lessons):
    """Until readable, with its cards repeated up to a large course's."""
    page.goto(f"{server.origin}/course/")
    files = server.sites["/course/"]
    shell = [files[path.removeprefix("/course/")] for path in page.evaluate(EAGER)[1:]]
    html = files["index.html"]
    cards = html[html.index(b"<main") : html.index(b"</main>")]
    # Repeats would compress too well, so each further lesson costs what one does now.
    further = len(compressed(cards)) * max(LARGE_COURSE / lessons - 1, 0)
    size = sum(len(compressed(each)) for each in [html, *shell]) + further
    return Row(f"home page of {LARGE_COURSE} lessons, until readable", size / 1e3, "kB", 100)
