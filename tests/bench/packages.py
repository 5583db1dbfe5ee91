"""pandas, Matplotlib and scikit-learn: navigation to the first result, beside stock Pyodide."""

import json
import subprocess
from pathlib import Path
from statistics import median

from support.distribution import SCIENCE_COURSE
from support.sites import built, compiled

from .browser import new_profile
from .report import Row
from .startup import SETTLING_MS, stock_site

STOCK, OURS = "/stock-packages/", "/science/science/work/"
RETURNS = 1
RUNS = 5

STOCK_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script>
const worker = new Worker("worker.mjs", { type: "module" });
const reply = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
const first = reply().then((memory) => ({ at: performance.now(), memory }));
window.work = { first: () => first, again: () => (worker.postMessage(0), reply()) };
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const [wheels, code] = %s;
const pyodide = await loadPyodide({ packages: wheels.map((name) => new URL(name, location).href) });
pyodide.runPython("import os; os.environ['MPLBACKEND'] = 'agg'");
onmessage = () => {
  pyodide.runPython(code);
  postMessage(pyodide._module.HEAPU8.length);
};
onmessage();"""
# Run is pressed as soon as the page can hear it, so no loading hides behind reading.
OUR_WORK = """() => {
  const cell = document.querySelector("[data-snippet]");
  const again = () => new Promise((resolve, reject) => {
    bench.onSpan = () => (cell.dataset.status === "passed" ? resolve() : reject(cell.textContent));
    cell.querySelector("[data-action=run]").click();
  });
  const memory = () => Number(document.querySelector("iframe").dataset.memory);
  const first = () => again().then(() => ({ at: performance.now(), memory: memory() }));
  window.work = { first, again };
}"""
TIME_AGAIN = """async () => {
  const began = performance.now();
  await work.again();
  return performance.now() - began;
}"""


def sites():
    site = built(SCIENCE_COURSE)
    lesson, stock = compiled(site, "science/work"), stock_site()
    stock |= {wheel.name: wheel for wheel in map(Path, lesson.wheels)}
    job = [[name for name in stock if name.endswith(".whl")], lesson.snippets[0]["code"]]
    stock |= {"index.html": STOCK_PAGE, "worker.mjs": (STOCK_WORKER % json.dumps(job)).encode()}
    return {STOCK: stock, "/science/": site.files}


def visit(context, server, path):
    page = context.pages[0]
    page.goto("about:blank")
    server.sent.clear()
    page.goto(server.origin + path, wait_until="commit")
    page.wait_for_function("window.work ?? window.bench?.ready", polling=50)
    if path == OURS:
        page.evaluate(OUR_WORK)
    first, began = page.evaluate("async () => [await work.first(), performance.timeOrigin]")
    sent = sum(size for at, _, size in server.sent if at * 1000 <= began + first["at"])
    if path == OURS:
        page.wait_for_selector("html[data-stocked][data-offline=ready]", state="attached")
    page.wait_for_timeout(SETTLING_MS)
    again = median(page.evaluate(TIME_AGAIN) for _ in range(RUNS))
    return first | {"again": again, "sent": sent, "resident": resident_bytes(context)}


def resident_bytes(context):
    """Of the processes that hold the page, its frame and its workers."""
    info = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    ids = ",".join(str(each["id"]) for each in info["processInfo"] if each["type"] == "renderer")
    sizes = subprocess.run(["ps", "-o", "rss=", "-p", ids], capture_output=True, text=True).stdout
    return 1024 * sum(map(int, sizes.split()))


def visits(playwright, server, path, returns):
    with new_profile(playwright) as context:
        first, *later = (visit(context, server, path) for _ in range(1 + returns))
    return first, {key: median(each[key] for each in later) for key in first}


def measure(playwright, server, returns=RETURNS):
    (stock, stock_later), (ours, later) = (
        visits(playwright, server, path, returns) for path in (STOCK, OURS)
    )
    for what, value, against, share in [
        ("first visit", ours["at"], stock["at"], 1 / 2),
        ("return visit", later["at"], stock_later["at"], 1 / 3),
        ("a later run", later["again"], stock_later["again"], 4),
    ]:
        note = f"{against / value:.2f}× as quick as stock's {against:.0f} ms"
        yield Row(what, value, "ms", against * share, note)
    for what, key, (mine, theirs) in [
        ("bytes until the first result", "sent", (ours, stock)),
        ("the runner's wasm memory, of which it also keeps a copy", "memory", (later, stock_later)),
        ("resident memory of the page's processes", "resident", (later, stock_later)),
    ]:
        yield Row(what, mine[key] / 1e6, "MB", note=f"stock: {theirs[key] / 1e6:.0f} MB")
