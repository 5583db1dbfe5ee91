"""Search, and the page for a missing address."""

import pytest
from playwright.sync_api import expect

from support import work
from support.deploys import LESSON, deploy


@pytest.mark.parametrize("by", ["keyboard", "touch"])
def test_search_leads_to_the_section(new_student, server, by):
    server.sites["/sub/a course/"] = deploy()
    home, student, asked = f"{server.origin}/sub/a%20course/", new_student(by), []
    student.page.on("request", lambda request: asked.append(request.url))
    student.page.goto(home)
    assert not [url for url in asked if "search" in url or "dialog" in url]

    for unindexed in ["seven", "product", "fruit", "twice"]:  # Answers, a label and code.
        expect(work.search(student, unindexed)).to_contain_text(f"No lesson mentions “{unindexed}”")
    expect(work.search(student, "doubler").locator("mark")).to_contain_text("doubler")
    dialog = work.search(student, "platypus")
    expect(dialog.locator("h3")).to_have_text("Controls </script> & <b>all</b>")
    expect(dialog.get_by_role("link")).to_contain_text("platypus types <img src=x> here")
    expect(dialog.locator("mark")).to_have_text("platypus")
    if by == "touch":
        dialog.get_by_role("link").tap()
    else:
        student.page.keyboard.press("ArrowDown")
        student.page.keyboard.press("Enter")
    expect(student.page).to_have_url(f"{home}{LESSON}#writing")


@pytest.mark.parametrize("base", ["/", "/sub/course/"])
def test_a_missing_page_finds_its_way_home(student, server, complaints, base):
    server.sites |= {"/": deploy(), base: deploy()}
    for missing in ["gone", "demo/gone/", "a/b/c/d.html?x=1"]:
        assert student.page.goto(server.origin + base + missing).status == 404
        student.page.get_by_role("link", name="home page").click()
        expect(student.page).to_have_url(server.origin + base)
    complaints[:] = [said for said in complaints if "404" not in said]
