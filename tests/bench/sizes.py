"""Ten times the usual size must cost at most ten times as much."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from support.sites import built
from support.student import Student

from .interaction import MOVES, WORK_CONTROL, spans
from .report import Row

USUAL = {"points": 200, "rows": 20}

LAB = """
from dataclasses import dataclass
from tinkerbook import Axis, Lab, Plot, Points, Seeded, Table, slider

DATA = Seeded(0).normal(0, 1, (2000, 2))

@dataclass(frozen=True)
class State:
    n: int = slider("n", 1, 2000, start=1, shown=False)
    shift: float = slider("Shift", -1, 1, step=0.01, start=0)

def points(s):
    return [Plot(Points(DATA[: s.n] + s.shift), x=Axis("", -4, 4), y=Axis("", -4, 4))]

def rows(s):
    return [Table(["x", "y"], DATA[: s.n] + s.shift, title="Rows")]

lab = Lab(State, points)
"""

# Saved code is by far the largest part of a lesson's saved work.
GROW_SAVED_WORK = """size => {
  const key = Object.keys(localStorage).find((each) => each.endsWith("a/sizes"));
  const saved = JSON.parse(localStorage[key]);
  saved.record.exercises.large = { code: "x = 1\\n".repeat(size / 6), at: 1 };
  localStorage[key] = JSON.stringify(saved);
}"""


def sizes_site():
    blocks = [
        f'```lab {view}-{times}\nview = "{view}"\nstart = {{ n = {usual * times} }}\n```\n'
        for view, usual in USUAL.items()
        for times in (1, 10)
    ]
    sources = {
        "course.toml": 'id = "sizes"\ntitle = "Sizes"',
        "a/chapter.md": '+++\ntitle = "A"\n+++',
        "a/sizes/lesson.md": '+++\ntitle = "Sizes"\n+++\n' + "".join(blocks),
        "a/sizes/lab.py": LAB,
    }
    with TemporaryDirectory() as scratch:
        Path(scratch, "a/sizes").mkdir(parents=True)
        for name, text in sources.items():
            Path(scratch, name).write_text(text)
        return built(Path(scratch)).files


def measure(page, url):
    student = Student(page).open(url)
    page.wait_for_selector("html[data-stocked]", state="attached")

    def redraw(lab):
        student.lab(lab).scroll_into_view_if_needed()
        spans(page)
        student.lab(lab).locator("[data-control=shift]").evaluate(WORK_CONTROL, MOVES)
        return median(spans(page))

    def row(what, usual, large):
        return Row(f"redraw, {what}", large, "ms", 10 * usual, f"a tenth of that: {usual:.3g} ms")

    for view, usual in USUAL.items():
        yield row(f"{10 * usual} {view}", redraw(f"{view}-1"), redraw(f"{view}-10"))
    times = []
    for size in (6000, 60_000):
        page.evaluate(GROW_SAVED_WORK, size)
        times.append(redraw("rows-1"))
    yield row("60 kB of saved work", *times)
