"""A gesture is drawn as it goes, and judged where it ends."""

import pytest
from playwright.sync_api import expect

from support.sites import ROOT, built
from support.student import centre


@pytest.fixture
def at_lab(student, demo):
    return student.open(f"{demo}demo/controls/")


def done(student, task):
    """As soon as the lab is no longer busy, with no further wait."""
    return student.settled().task(task).get_attribute("data-done") == "true"


def size_at(student, size):
    """Where on the screen the handle stands for this size."""
    handle = student.lab().locator("[data-moves=resize]")
    handle.scroll_into_view_if_needed()
    frame = handle.locator("..").bounding_box()
    return frame["x"] + frame["width"] * size / 100, centre(handle)[1]


class Finger:
    """It has the methods of Playwright's mouse."""

    def __init__(self, page):
        self._session, self._is_down = page.context.new_cdp_session(page), False

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def move(self, x, y):
        self._points = [{"x": x, "y": y}]
        if self._is_down:
            self._send("touchMove", self._points)

    def down(self):
        self._is_down = True
        self._send("touchStart", self._points)

    def up(self):
        self._is_down = False
        self._send("touchEnd", [])


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_drag_earns_only_where_it_is_let_go(new_student, demo, by):
    student = new_student(by).open(f"{demo}demo/controls/")
    pointer = Finger(student.page) if by == "touch" else student.page.mouse

    def drag(*sizes):
        pointer.move(*size_at(student, sizes[0]))
        pointer.down()
        for size in sizes[1:]:
            pointer.move(*size_at(student, size))
            expect(student.readout("Size")).to_have_text(str(size))
            assert not done(student, "grow")
        pointer.up()

    drag(10, 42, 70)
    assert not done(student, "grow")
    drag(70, 42)
    assert done(student, "grow")


def test_a_slider_earns_only_where_the_mouse_or_the_key_lets_go(at_lab):
    slider, keyboard = at_lab.lab().locator("[name=size]"), at_lab.page.keyboard
    slider.hover()
    at_lab.page.mouse.down()
    slider.fill("42")
    expect(at_lab.readout("Size")).to_have_text("42")
    slider.fill("40")
    at_lab.page.mouse.up()
    for size in (41, 42, 43):
        keyboard.down("ArrowRight")
        expect(at_lab.readout("Size")).to_have_text(str(size))
    keyboard.up("ArrowRight")
    assert not done(at_lab, "grow")
    keyboard.press("ArrowLeft")
    assert done(at_lab, "grow")


def test_a_stroke_is_judged_when_the_pen_lifts(student, server):
    server.sites["/training/"] = dict(built(ROOT / "tests/training_course").files)
    page = student.open(f"{server.origin}/training/net/inputs/").page
    pad = page.locator(".pad")
    page.wait_for_function("document.querySelector('.pad').onpointerdown !== null")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()

    def draw(*pixels):
        for number, (x, y) in enumerate(pixels):
            side = box["width"] / 8
            page.mouse.move(box["x"] + (x + 0.5) * side, box["y"] + (y + 0.5) * side)
            if not number:
                page.mouse.down()
            assert not done(student, "seven")
        page.mouse.up()

    seven = (1, 1), (6, 1), (3, 7)
    draw(*seven, (0, 5))
    assert not done(student, "seven")
    student.do({"type": "reset"})
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    draw(*seven)
    assert done(student, "seven")


def test_a_handle_that_was_put_on_another_can_be_taken_off(at_lab):
    spot = at_lab.lab().locator("[data-moves=spot]")
    at_lab.drag(spot, (8, 1))
    at_lab.drag(spot, (3, 3))
    expect(spot).to_have_accessible_name("Spot, at 3, 3. Arrow keys move it.")
    expect(at_lab.lab().locator("[data-moves=pair]").first).to_have_accessible_name("Point at 8, 1")
