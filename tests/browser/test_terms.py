"""Meanings in place, the glossary, and the home page of a long course."""

import pytest
from playwright.sync_api import expect

from support import work
from support.access import audit
from support.authoring import FRONT, LAB, contents, course
from support.axe import violations
from support.full_only import fuller
from support.sites import built

FIRST = "The [[range | reach]] is how far, $d$. A [[lob]] has a short range, a range, a range."
SECOND = "Some words come first, and then the reach.\n\nAnd more words."
PLOT = LAB.replace('Readout("Size", s.size)', "Plot(Points([[1, 2]]), x=AXIS, y=AXIS)")


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    sources = {
        "c/1-a/lesson.md": FRONT + FIRST,
        "c/2-b/lesson.md": FRONT + SECOND,
        **{f"{c}/chapter.md": f'+++\ntitle = "Part {c}"\n+++' for c in "def"},
        **{f"{c}/{n}-l{n}/lesson.md": FRONT for c in "def" for n in range(1, 4)},
        "f/3-l3/lesson.md": FRONT + "```lab plot\n```",
        "f/3-l3/lab.py": PLOT + 'AXIS = Axis("", 0, 3)',
    }
    return contents(built(course(tmp_path_factory.mktemp("terms"), sources)).files)


@pytest.mark.parametrize("by", ["mouse", *fuller("touch", "keyboard")])
def test_a_meaning_shows_in_place_and_leads_to_its_lesson(new_student, server, files, by):
    server.sites["/sub/"] = files
    page = new_student(by).page
    page.goto(f"{server.origin}/sub/c/b/")
    term, meaning = page.get_by_role("button", name="reach"), page.locator(".meaning")
    below = page.get_by_text("And more words.")
    page.evaluate("document.fonts.ready")
    before = below.bounding_box()
    show, dismiss = {
        "mouse": (term.hover, lambda: page.mouse.move(0, 0)),
        "touch": (term.tap, page.locator("h1").tap),
        "keyboard": (lambda: term.press("Enter"), lambda: page.keyboard.press("Escape")),
    }[by]
    show()
    expect(meaning).to_contain_text("The range is how far")
    expect(meaning).to_be_in_viewport(ratio=1)
    assert below.bounding_box() == before
    assert by != "touch" or not violations(page)
    dismiss()
    expect(meaning).to_have_count(0)
    show()
    if by == "keyboard":
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    else:
        getattr(meaning.get_by_role("link"), "tap" if by == "touch" else "click")()
    expect(page.locator("dfn:target")).to_have_text("range")


def test_the_home_page_leads_to_chapters_and_terms(new_student, server, files):
    server.sites["/sub/"] = files
    student, asked = new_student("touch"), []
    page = student.page
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{server.origin}/sub/")
    height = page.evaluate("document.fonts.ready.then(() => document.body.scrollHeight)")
    assert not [url for url in asked if "picture" in url]
    page.get_by_role("link", name="Part f").tap()
    expect(page.locator(".plate .picture")).to_be_visible()
    assert page.evaluate("document.body.scrollHeight") == height

    for query in ["ranges", "reach"]:
        first = work.search(student, query).locator("li > a").first
        expect(first.locator("strong")).to_have_text("Range · reach")
    first.tap()
    expect(page.locator(":target dt")).to_have_text("Range reach")
    audit(page, f"{server.origin}/sub/glossary/")
