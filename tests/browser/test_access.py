"""Every page, for everyone: axe in both themes, and no sideways scroll when narrow."""

import pytest

from support.axe import violations
from support.sites import COURSE, LESSON_IDS, built

UNFOLD = "document.querySelectorAll('details').forEach(fold => { fold.open = true })"


@pytest.mark.parametrize("path", ["", "licences/", *(f"{each}/" for each in LESSON_IDS)])
def test_page(new_student, server, path):
    server.sites["/course/"] = built(COURSE).files
    page = new_student(service_workers="block").page
    page.goto(f"{server.origin}/course/{path}")
    if path.count("/") == 2:
        page.locator("[data-exercise]").first.scroll_into_view_if_needed()
        page.wait_for_selector("[data-exercise] .cm-content")
    page.evaluate(UNFOLD)
    assert violations(page) == []

    # 320 px is a 640 px window at 200% zoom. Only colours differ in the dark.
    page.emulate_media(color_scheme="dark")
    for width in (640, 320, 360):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    rules = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
    assert violations(page, runOnly=rules) == []
