"""Training through the page, beside the same loop alone in a worker; and a stroke on the pad."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from support.sites import ROOT, built
from support.student import Student

from . import interaction
from .report import Row

COURSE = ROOT / "tests/training_course"
LAB = (COURSE / "net/1-lab/lab.py").read_text()
ROUNDS, SECONDS = 5, 2
SHARE, REDRAWS_A_SECOND, NOISE = 0.8, 20, 1.1

# Each move of its slider times the bare loop, in the lab worker.
ALONE = f"""
import time

@dataclass(frozen=True)
class Alone:
    turn: int = tb.slider("Turn", 0, 99, start=0)

def timed(alone):
    s, steps, began = Net(), 0, time.perf_counter()
    while alone.turn and time.perf_counter() < began + {SECONDS}:
        s, _ = step(s)
        steps += 1
    return [tb.Readout("Steps", str(steps))]

alone = tb.Lab(Alone, timed)
"""

PROJECT = """
def slope(w, X, y):
    return 2 * X.T @ (X @ w - y) / len(y)

def train(w, X, y):
    s = Net()
    while True:
        s, loss = step(s)
        yield loss
"""

# From one redraw of the step count to a later one: ms a step, and ms a redraw.
WATCH = r"""(counter, seconds) => new Promise((resolve) => {
  const seen = [];
  const observer = new MutationObserver(() => {
    const steps = Number(/\d+/.exec(counter.textContent)?.[0]);
    if (!(steps > (seen.at(-1)?.steps ?? 0))) return;
    seen.push({ steps, at: performance.now() });
    const took = seen.at(-1).at - seen[0].at;
    if (took < 1000 * seconds) return;
    observer.disconnect();
    resolve([took / (steps - seen[0].steps), took / (seen.length - 1)]);
  });
  observer.observe(counter, { subtree: true, childList: true, characterData: true });
})"""


def site():
    with TemporaryDirectory() as temporary:
        course = shutil.copytree(COURSE, Path(temporary, "course"))
        lesson = course / "net/3-project"
        (lesson / "lab.py").write_text(LAB + ALONE)
        with (lesson / "lesson.md").open("a") as page:
            page.write('\n```tasks\n```\n\n```lab alone\nlab = "alone"\n```\n')
        return built(course).files


def measure(page, home):
    student = Student(page)

    def visit(lesson):
        student.open(f"{home}{lesson}/")
        page.wait_for_selector("html[data-stocked]", state="attached")

    visit("inputs")
    yield from interaction.controls(page, "net/inputs")
    visit("project")
    lab, cell = student.lab(), page.locator("[data-exercise]")
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").fill(LAB + PROJECT)
    resume, train = cell.locator("[data-action=resume]"), lab.locator("[data-train]")
    alone, in_lab, in_project = [], [], []
    for turn in range(1, ROUNDS + 1):
        student.set("turn", turn, "alone")
        alone.append(1000 * SECONDS / int(student.readout("Steps", "alone").text_content()))
        train.click()
        in_lab.append(lab.locator(".training-control .live").evaluate(WATCH, SECONDS))
        student.activate(train)
        (cell.locator("[data-action=run]") if turn == 1 else resume).click()
        in_project.append(cell.locator(".run-status").evaluate(WATCH, SECONDS))
        cell.locator("[data-action=stop]").click()
        resume.wait_for()
    yield from _rows("a lab", in_lab, alone)
    yield from _rows("a project", in_project, alone)


def _rows(where, rounds, alone):
    steps, redraws = zip(*rounds, strict=True)
    step, bare = 1000 * median(steps), 1000 * median(alone)
    share = f"{bare / step:.0%} of the steps a second of the loop alone"
    yield Row(f"a step in {where}", step, "µs", bare / SHARE, share)
    yield Row(f"between redraws in {where}", median(redraws), "ms", 1000 / REDRAWS_A_SECOND)
    early, late = 1000 * min(steps[:2]), 1000 * min(steps[-2:])
    yield Row(f"a late step in {where}", late, "µs", NOISE * early, f"early: {early:.3g} µs")
