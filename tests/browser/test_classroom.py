"""A lab in another site's frame, and on a projector."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.student import Student

# Playwright switches off the partitioning of storage, so the frame is given a store of its own.
STORAGE_APART = """if (top !== self) {
    Object.defineProperty(window, "localStorage", { value: sessionStorage });
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (name, version) => open(`framed ${name}`, version);
}"""


def inside(box, width, height):
    right, bottom = box["x"] + box["width"], box["y"] + box["height"]
    return min(box["x"], box["y"]) >= 0 and right <= width and bottom <= height


@pytest.mark.first_visit
def test_an_embedded_lab_fits_its_frame_and_hands_its_work_to_a_tab(
    student, server, demo, complaints
):
    frame = f'<iframe src="{demo}demo/controls/?embed=tasks" width=900 height=560></iframe>'
    server.sites["/slides/"] = {"index.html": f'<link rel=icon href="data:,">{frame}'.encode()}
    slides = f"{server.origin.replace('127.0.0.1', 'localhost')}/slides/"
    student.page.add_init_script(STORAGE_APART)
    student.page.goto(slides)
    complaints.remove(f"foreign request: {slides}")
    framed = Student(student.page.locator("iframe").element_handle().content_frame()).ready()

    expect(framed.page.locator("h1")).to_be_hidden()
    expect(framed.lab("small")).to_be_hidden()
    expect(framed.page.locator("#framed")).to_contain_text("apart from the course")
    for part in (".pinned", ".frame", "[name=size]"):
        assert inside(framed.lab().locator(part).bounding_box(), 910, 570)
    framed.set("size", 42)

    with student.page.context.expect_page() as opened:
        framed.page.get_by_role("button", name="Continue in a tab").click()
    tab = Student(opened.value)
    expect(tab.page.locator("#notices")).to_contain_text("from the frame is here")
    expect(tab.task("grow")).to_have_attribute("data-done", "true")
    expect(tab.readout("Size")).to_have_text("42")
    expect(tab.page.locator("#framed")).to_be_hidden()

    tab.page.goto(f"{demo}demo/controls/?embed=<b>")
    expect(tab.page.locator("#notices")).to_contain_text("no lab or exercise with that id")


def test_a_presented_lab_is_magnified_and_can_be_dragged_shared_and_saved(new_student, demo):
    teacher = new_student()
    teacher.page.set_viewport_size({"width": 1920, "height": 1080})
    teacher.open(f"{demo}demo/controls/")
    page, lab = teacher.page, teacher.lab()
    label = lab.locator(".x-label")
    small = label.bounding_box()["height"]
    lab.get_by_role("button", name="Present").click()
    expect(page.locator("h1")).to_be_hidden()
    assert label.bounding_box()["height"] == pytest.approx(2 * small, rel=0.05)
    teacher.drag(lab.locator("[data-moves=resize]"), (7, 5))
    expect(teacher.readout("Size")).to_have_text("70")
    assert inside(lab.locator(".frame").bounding_box(), 1920, 1080)

    lab.get_by_role("button", name="Share").click()
    dialog = page.get_by_role("dialog", name="Share this plot")
    expect(dialog.locator(".qr svg")).to_be_visible()
    assert "%22size%22%3A70" in dialog.locator(".qr").get_attribute("href")
    assert "?embed=tasks" in dialog.locator("textarea").input_value()
    assert violations(page) == []
    files = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as saved:
            dialog.get_by_role("button", name=kind).click()
        files[kind] = saved.value.path().read_bytes()
    assert files["PNG"].startswith(b"\x89PNG")
    svg = ElementTree.fromstring(files["SVG"])
    assert {"x", "y", "10"} <= {each.text for each in svg.iterfind(".//{*}text")}
    shapes = {f"#{each.get('id')}" for each in svg.iter()}
    used = {each.get("href") for each in svg.iterfind(".//{*}use")}
    assert used and used <= shapes

    dialog.get_by_role("button", name="Close").click()
    lab.get_by_role("button", name="Present").click()
    expect(page.locator("h1")).to_be_visible()
    expect(lab).to_be_in_viewport()
