"""Saved pictures, shared exercises, a crowded lab on a projector, and the scratch page's plot."""

import re

import pytest
from playwright.sync_api import expect

import tinkerbook as tb
from support import axe, pictures, work
from support.authoring import FRONT, course
from support.cells import CODE_COURSE, Cell
from support.full_only import fuller
from support.sites import built

EVERY_FIGURE = """
from dataclasses import dataclass
import numpy as np
import tinkerbook as tb

X, Y = tb.Axis("x", -3, 3), tb.Axis("y", -2, 2)
AT = tb.Seeded(1).normal(0, 0.8, (20, 2))
GRID = tb.Grid(X, Y)
HILL = (GRID.points**2).sum(axis=1)
PIXELS = np.outer(np.linspace(0.2, 1, 8), np.linspace(0.2, 1, 8))
LINE = np.linspace(-3, 3, 9)

@dataclass(frozen=True)
class State:
    spot: tuple[float, float] = tb.position((2, 1), x=(-3, 3), y=(-2, 2), step=0.5)
    node: frozenset = tb.picks(3, start={1})

def plot(*marks, **options):
    return tb.Plot(*marks, x=X, y=Y, alt="Marks", aspect=2.4, **options)

def view(s):
    leaves = [tb.Node("two\\\\nlines", color="blue", edge="yes"), tb.Node("b", color="orange")]
    tree = tb.Tree(tb.Node("x ≤ 0", leaves, cut=(0, 0)), picks="node", picked=s.node)
    centres = np.column_stack([np.linspace(-3, 3, 10), np.resize([-1, 1], 10)])
    nearness = -((GRID.points[:, None] - centres) ** 2).sum(axis=2)
    return [
        plot(
            tb.Band((1, 1), 0, color="purple", name="band"),
            tb.Line(LINE, np.sin(LINE), width=4, name="line"),
            tb.Curve(np.cos, dashed=True, color="green"),
            tb.Rule(x=-2, dotted=True),
            tb.Boundary((1, -1), 1, color="red"),
            tb.Segments((0, 0), AT[:3]),
            tb.Arrows((-2, -1), (-1, 1), color="orange"),
            tb.Residuals(LINE, LINE / 3, LINE / 2),
            tb.Points(AT, group=AT[:, 0] > 0, names={False: "left", True: "right"}),
            tb.Rings(AT[:2]),
            tb.Text((-2.5, 1.5), "words"),
            tb.Handle(s.spot, moves="spot", label="Spot", color="orange"),
            title="A title that is long enough to need a second line " * 3,
        ),
        plot(
            tb.Heatmap(GRID, HILL, [1, 4]),
            tb.Contours(GRID, HILL, [2, 6]),
            tb.Area(LINE, LINE * 0, np.sin(LINE), color="green"),
            tb.Polygon(AT[:4], color="red"),
            tb.Rectangles((-3, -2), (-2, 0)),
            tb.Bars([1, -1], decimals=0),
            tb.Points(AT, values=AT[:, 0], scale=tb.Diverging("signed", -2, 2)),
        ),
        plot(tb.Regions(GRID, nearness), tb.Points(tb.Seeded(2).normal(0, 0.5, (3000, 2)))),
        plot(tb.Shading(GRID, HILL, scale=tb.Sequential("height", 0, 13)), tree.regions()),
        tb.Plot(tb.Histogram(AT[:, 0]), alt="Counts", aspect=3),
        tree,
        tb.Graph({"x": "x\\\\n2", "m": "times\\\\n6"}, [("x", "m", 3)]),
        tb.Network([AT[:3]], names=["in", "out"]),
        tb.Matrix(np.eye(3) * 9, y="truth", x="guess"),
        tb.Image(PIXELS, tb.Window(2, 2, 3)),
        tb.Gallery([PIXELS, PIXELS.T[::-1]], captions=["one", "two"]),
    ]

def crowded(s):
    square = tb.Plot(tb.Points(AT, name="points"), x=X, y=tb.Axis("y", -3, 3), equal=True)
    readouts = [tb.Readout(f"Number {n}", AT[n]) for n in range(7)]
    return [square, plot(tb.Line(LINE, LINE)), *readouts]

lab = tb.Lab(State, view)
crowded_lab = tb.Lab(State, crowded)
"""
LABS = '```lab all\n```\n\n```lab crowded\nlab = "crowded_lab"\n```\n'


@pytest.fixture(scope="module")
def figures_site(tmp_path_factory):
    files = {"c/1-a/lab.py": EVERY_FIGURE, "c/1-a/lesson.md": FRONT + LABS}
    return built(course(tmp_path_factory.mktemp("figures"), files))


@pytest.fixture
def figures(server, figures_site):
    server.sites["/pictures/"] = figures_site.files
    return f"{server.origin}/pictures/c/a/"


@pytest.fixture
def code_course(server):
    server.sites["/sub/"] = dict(built(CODE_COURSE, "code/basics").files)
    return f"{server.origin}/sub/"


def test_every_kind_of_mark_and_figure_is_among_the_compared():
    kinds = {name: getattr(tb, name) for name in tb.__all__}
    drawn = {
        name
        for name, kind in kinds.items()
        if isinstance(kind, type) and issubclass(kind, tb.Mark | tb.Plot | tb.Gallery)
    }
    assert drawn - set(re.findall(r"tb\.(\w+)", EVERY_FIGURE)) == {"Mark"}


@pytest.mark.parametrize("theme", ["light", *fuller("dark")])
def test_a_saved_picture_matches_the_screen(student, figures, theme):
    page, lab = student.open(figures).page, student.lab("all")
    page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
    # No neighbour may lie in a figure's margin.
    page.add_style_tag(content=".view { gap: 30px }")
    shots = [pictures.screenshot(each) for each in lab.locator(".plot, .gallery").all()]

    lab.get_by_role("button", name="Share").click()
    rows = page.locator(".plot-files p")
    expect(rows).to_have_count(len(shots))
    unlike = {}
    for number, shot in enumerate(shots):
        for kind in ("svg", "png"):
            saved = pictures.saved_by(rows.nth(number).locator(f"[value={kind}]"))
            apart = pictures.difference(page, shot, saved)
            if apart["most"] > 36 or apart["mean"] > 1.2:
                unlike[number, kind] = apart
    assert not unlike


def test_a_presented_lab_shows_all_its_readouts(student, figures):
    page, lab = student.open(figures).page, student.lab("crowded")
    page.set_viewport_size({"width": 1920, "height": 1080})
    lab.get_by_role("button", name="Present").click()
    expect(page.locator("h1")).to_be_hidden()
    for part in lab.locator(".plot, .readouts").all():
        expect(part).to_be_in_viewport(ratio=0.99)

    lab.locator("dd").last.evaluate("it => { it.textContent = 'a long value '.repeat(6) }")
    expect(lab.locator(".readouts")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")


def test_a_link_shows_shared_code_but_neither_runs_it_nor_loses_the_students_own(
    student, code_course
):
    address = f"{code_course}code/basics/"
    cell = Cell(student.open(address).page)
    page, shared = cell.page, 'print("<b>é & 1+1 #</b>")'
    cell.write(shared)
    cell.button("Share").click()
    dialog = page.get_by_role("dialog", name="Share this exercise")
    link = dialog.get_by_role("textbox", name="The link")
    assert "print" not in link.input_value()
    assert "?embed=exercise" in dialog.locator("textarea").input_value()
    dialog.get_by_role("checkbox").check()
    with_code = link.input_value()
    assert dialog.locator(".qr").get_attribute("href") == with_code
    assert not axe.violations(page)
    dialog.get_by_role("button", name="Close").click()

    cell.write("mine = 1")
    offer = page.get_by_role("dialog", name="Shared code")
    page.goto(with_code[:-9])
    expect(page.locator("#notices")).to_contain_text("cut short")
    page.goto(with_code)
    page.reload()
    expect(offer.locator("pre")).to_have_text(shared)
    offer.get_by_role("button", name="Keep my code").click()
    expect(page).to_have_url(address)
    expect(cell.editor).to_have_text("mine = 1")

    page.goto(with_code)
    offer.get_by_role("button", name="Put it in my editor").click()
    expect(cell.editor).to_have_text(shared)
    expect(cell.root).to_have_attribute("data-status", "idle")
    expect(cell.root.locator("[data-output]")).to_be_empty()
    expect(work.earlier_code(student).locator("pre").first).to_have_text("mine = 1")


def test_the_scratch_pages_example_draws_a_plot(student, code_course):
    page = student.open(f"{code_course}scratch/").page
    editor = page.locator("[data-snippet]")
    editor.locator(".cm-content").fill(page.locator(".plotting pre").text_content())
    editor.get_by_role("button", name="Run").click()
    expect(editor.locator(".plot .legend li")).to_have_text(["sin", "cos"])
