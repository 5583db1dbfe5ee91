"""One program grows through three lessons."""

import subprocess
import sys

from playwright.sync_api import expect

from support.cells import Cell
from support.sites import ROOT, built, compiled


def test_a_later_lesson_runs_on_the_students_own_code(student, server, tmp_path):
    site = built(ROOT / "tests/growing_course")
    server.sites["/sub/"] = dict(site.files)

    def visit(lesson):
        cell = Cell(student.open(f"{server.origin}/sub/{lesson}/").page)
        cell.root.scroll_into_view_if_needed()
        return cell, compiled(site, lesson).exercises[0]["solution"]

    cell, solution = visit("grow/values")
    # This fault passes here, and shows only when a value is used twice.
    assert cell.run(solution.replace("other.grad +=", "other.grad =")) == "passed"

    cell, solution = visit("grow/slopes")
    fold = cell.root.locator('[data-imported="Value"]')
    fold.get_by_text("Value(data, parents=())").click()
    expect(fold.get_by_text("self * other")).to_be_visible()
    expect(fold).not_to_contain_text("push()")

    keys, tooltip = cell.page.keyboard, cell.root.get_by_role("tooltip")
    offered = cell.root.get_by_role("option")
    cell.write(f'{solution}\ndef own(a, b=(1, 2)):\n    """Mine."""\n')
    keys.type("v = Valu")
    expect(offered.first).to_have_text("Value(data, parents=())")
    keys.type("e(1, ")
    expect(tooltip).to_contain_text("A number that remembers how it was made.")
    expect(tooltip.locator("b")).to_have_text("parents=()")
    keys.type("own(b=")
    expect(tooltip).to_have_text("own(a, b=(1, 2))Mine.")
    expect(tooltip.locator("b")).to_have_text("b=(1, 2)")
    keys.type("2))")
    expect(tooltip).to_be_hidden()
    keys.type("\nv.back")
    expect(offered).to_have_text(["backward()"])
    keys.type("ward(")
    expect(tooltip).to_contain_text("Value.backward()Set this gradient to 1")
    keys.press("Escape")
    expect(tooltip).to_be_hidden()

    cell, solution = visit("grow/descent")
    expect(cell.root.locator('[data-builds-on="grow/values"] [data-own]')).to_be_visible()
    expect(cell.root.locator('[data-builds-on="grow/slopes"] [data-reference]')).to_be_visible()
    assert cell.run(solution) == "passed"
    expect(cell.results).to_contain_text("your Value.__mul__ in grow/values")

    with cell.page.expect_download() as download:
        cell.button("Download as one Python file").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert subprocess.check_output([sys.executable, file], text=True) == "4.5\n"
