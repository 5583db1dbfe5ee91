"""Each feature of the page, on a usual input and on one ten times as large."""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from support import work
from support.cells import Cell
from support.sites import built
from support.student import Student

from .browser import new_profile
from .interaction import MOVES, WORK_CONTROL, run, spans
from .report import FRAME_MS, tenfold

USUAL = {"points": 200, "pickable": 1000, "rows": 20}
LINES, STEPS, SAVED_BYTES = 100, 190, 6000

LAB = """
from dataclasses import dataclass
import tinkerbook as tb

DATA = tb.Seeded(0).normal(0, 1, (10_000, 2))
AXES = {"x": tb.Axis("", -4, 4), "y": tb.Axis("", -4, 4)}

@dataclass(frozen=True)
class State:
    n: int = tb.stored(1)
    shift: float = tb.slider("Shift", -1, 1, step=0.01, start=0)
    chosen: frozenset[int] = tb.picks(10_000)

def points(s):
    return [tb.Plot(tb.Points(DATA[: s.n] + s.shift), **AXES)]

def pickable(s):
    return [tb.Plot(tb.Points(DATA[: s.n] + s.shift, picks="chosen", picked=s.chosen), **AXES)]

def rows(s):
    return [tb.Table(["x", "y"], DATA[: s.n] + s.shift, title="Rows")]

lab = tb.Lab(State, points)
"""

# From a click until the stepper has changed, or from a key until the editor has.
UNTIL_CHANGED = """(element, selector) => new Promise((resolve) => {
  const before = element.querySelector(selector)?.textContent;
  const observer = new MutationObserver(() => {
    if (element.querySelector(selector)?.textContent === before) return;
    observer.disconnect();
    bench.finish(bench.pressed);
  });
  observer.observe(element, { subtree: true, childList: true, characterData: true });
  resolve();
})"""


def sizes_site():
    blocks = [
        f'```lab {view}-{times}\nview = "{view}"\nstart = {{ n = {usual * times} }}\n```\n'
        for view, usual in USUAL.items()
        for times in (1, 10)
    ]
    sources = {
        "course.toml": 'id = "sizes"\ntitle = "Sizes"',
        "a/chapter.md": '+++\ntitle = "A"\n+++',
        "a/sizes/lesson.md": '+++\ntitle = "Sizes"\n+++\n'
        + "".join(blocks)
        + "```python run\n1\n```",
        "a/sizes/lab.py": LAB,
    }
    with TemporaryDirectory() as temporary:
        Path(temporary, "a/sizes").mkdir(parents=True)
        for name, text in sources.items():
            Path(temporary, name).write_text(text)
        return built(Path(temporary)).files


def measure(playwright, url):
    with new_profile(playwright) as context:
        # The first round pays for what a first use loads, and is not counted.
        _, usual, large = _timings(context.pages[0], url, [1, 1, 10])
    with new_profile(playwright, slowdown=4) as context:
        _, slow = _timings(context.pages[0], url, [1, 1])
    for what in usual:
        most = 3 * FRAME_MS if "picked" in what else None
        yield tenfold(what, "ms", usual[what], large[what], slow[what], most)


def _timings(page, url, sizes):
    student = Student(page).open(url)
    page.wait_for_selector("html[data-stocked]", state="attached")
    return [dict([*_labs(student, times), *_editor(page, times)]) for times in sizes]


def _labs(student, times):
    def redraw(lab, control="[data-control=shift]"):
        student.lab(lab).scroll_into_view_if_needed()
        spans(student.page)
        student.lab(lab).locator(control).evaluate(WORK_CONTROL, MOVES)
        return median(spans(student.page))

    yield f"redraw {10 * USUAL['points']} points", redraw(f"points-{times}")
    crowd = f"{10 * USUAL['pickable']} points that can be picked"
    yield f"redraw {crowd}", redraw(f"pickable-{times}")
    yield f"pick one of {crowd}", redraw(f"pickable-{times}", ".crowd")
    yield f"redraw {10 * USUAL['rows']} rows", redraw(f"rows-{times}")
    _grow_saved_work(student, SAVED_BYTES * times)
    yield f"redraw with {SAVED_BYTES // 100} kB of saved work", redraw("rows-1")


def _grow_saved_work(student, size):
    """Saved code is by far the largest part of it. The page takes this in at its next save."""
    key = "lesson a/sizes"
    saved = json.loads(work.stored(student)[key])
    saved["record"]["exercises"]["large"] = {"code": "x = 1\n" * (size // 6), "at": 1}
    work.store(student, key, json.dumps(saved))


def _editor(page, times):
    cell = Cell(page, "[data-snippet]")

    def until_changed(selector, act):
        spans(page)
        cell.root.evaluate(UNTIL_CHANGED, selector)
        act()
        page.wait_for_function("bench.spans.length", polling=30)
        return spans(page)[-1]

    def rerun(code):
        cell.run(code)
        spans(page)
        return median(run(page) for _ in range(3))

    cell.root.scroll_into_view_if_needed()
    lines = LINES * times
    yield f"run {10 * LINES} lines", rerun("".join(f"x{n} = {n} * 2\n" for n in range(lines)))
    keys = [until_changed(".cm-content", lambda: page.keyboard.press("1")) for _ in range(5)]
    yield f"type a key in {10 * LINES} lines", median(keys)
    yield f"print {10 * LINES} lines", rerun(f"for n in range({lines}): print(n, n ** 0.5)")
    rerun(f"import numpy as np\nw = np.zeros(9)\nfor n in range({STEPS * times // 2}):\n w = w + n")
    yield (
        f"record {10 * STEPS} steps",
        until_changed(".step-note", cell.button("Step through").click),
    )
    steps = [until_changed(".step-note", cell.button("Next").click) for _ in range(5)]
    yield f"go to the next of {10 * STEPS} steps", median(steps)
