import re

import pytest
from playwright.sync_api import expect

from support import axe
from support.authoring import FRONT, course
from support.cells import Cell
from support.full_only import fuller
from support.sites import ROOT, built, compiled

FIGURES = ROOT / "tests/figure_course"


@pytest.fixture
def address(server):
    server.sites["/figures/"] = dict(built(FIGURES).files)
    return f"{server.origin}/figures/demo/figures/"


@pytest.mark.parametrize("by", ["mouse", *fuller("touch", "keyboard")])
def test_every_figure_can_be_picked_from(new_student, address, by):
    student = new_student(by).open(address)
    student.finish(compiled(built(FIGURES), "demo/figures"))
    expect(student.page.locator('[data-task][data-done="false"]')).to_have_count(0)


def test_the_focus_and_the_cursor_stay_where_the_student_put_them(student, address):
    lab, keyboard = student.open(address).lab(), student.page.keyboard
    node, region = (lab.locator(f'.{kind}[data-key="9"]') for kind in ("node", "patch"))
    node.press("Space")
    expect(region).to_have_attribute("aria-pressed", "true")
    expect(node).to_be_focused()
    region.click()
    expect(node).to_have_attribute("aria-pressed", "false")
    assert not axe.violations(student.page)

    student.set("kind", "matrix")
    crowd = lab.locator(".crowd")
    crowd.focus()
    for key in ["ArrowUp", "ArrowDown", "ArrowRight", "Space", "ArrowRight", "ArrowLeft"]:
        keyboard.press(key)
    student.settled()
    expect(crowd).to_have_attribute("aria-pressed", "true")
    assert crowd.get_attribute("aria-label").startswith("Row 1, column 1: 104.")
    assert not axe.violations(student.page)

    student.set("kind", "points")
    student.do({"type": "pick", "name": "point", "key": "205"})
    keyboard.press("ArrowRight")
    expect(student.page.locator("#announcer")).to_have_text("yes point at 2.8, 1.5")
    crowd.click(position={"x": 5, "y": 5})
    student.settled()
    expect(crowd).to_have_attribute("data-picked", "[205]")


PICTURED = """
import numpy as np
import tinkerbook as tb

exercise = tb.Exercise()

@exercise.solution
def double(x):
    "Return twice x."
    return 2 * x

double.case("one", x=1)
double.generate(lambda rng: {"x": rng.integer(1, 9)})

@double.picture
def figures(yours):
    square = np.arange(4).reshape(2, 2)
    return [
        tb.Plot(tb.Points(square, values=[0, 1], scale=tb.Sequential()), equal=True, alt="Two"),
        tb.Plot(tb.Line([0, 1], [0, 1], width=6), alt="A line"),
        tb.Network([square - 1]),
        tb.Matrix(square),
        tb.Gallery([square]),
        tb.Graph({"x": "x", "y": "y"}, [("x", "y")]),
        tb.Tree(tb.Node("root", [tb.Node("left"), tb.Node("right")])),
    ]
"""


def test_a_figure_keeps_its_styles_in_an_exercises_picture(student, server, tmp_path):
    files = {
        "c/1-a/lesson.md": FRONT + "::: exercise\nWrite it.\n:::\n",
        "c/1-a/exercise.py": PICTURED,
    }
    site = built(course(tmp_path, files))
    server.sites["/sub/"] = site.files
    cell = Cell(student.open(f"{server.origin}/sub/c/a/").page)
    assert cell.run(compiled(site, "c/a").exercises[0]["solution"]) == "passed"
    exec(PICTURED.replace("@double.picture", ""), names := {})
    drawn = "".join(str(figure.html()) for figure in names["figures"](None))
    styles = re.compile(r'style="(.*?)"')
    assert styles.findall(cell.results.inner_html()) == styles.findall(drawn) != []
