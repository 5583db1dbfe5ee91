"""One visit keeps the whole course on the device."""

import pytest
from playwright.sync_api import expect

from support.offline import disconnect, unreliable
from support.sites import COURSE, LESSON_IDS, PAGES, built, compiled

NOT_KEPT = """async (pages) => {
    const kept = await Promise.all(pages.map((url) => caches.match(url, { ignoreSearch: true })));
    return pages.filter((_, place) => !kept[place]);
}"""


@pytest.mark.first_visit
def test_after_one_lesson_the_next_can_be_finished_offline(new_student, server):
    site, (first, second, *_) = built(COURSE), LESSON_IDS
    server.sites["/course/"], home = site.files, f"{server.origin}/course/"
    with unreliable(server):
        student = new_student(service_workers="allow").open(f"{home}{first}/")
        expect(student.page.locator("html")).to_have_attribute("data-offline", "ready")
        assert student.page.evaluate(NOT_KEPT, [f"{home}{page_id}/" for page_id in PAGES]) == []

        disconnect(student, server)
        student.open(f"{home}{second}/").finish(compiled(site, second))
        expect(student.page.locator('[data-task][data-done="false"]')).to_have_count(0)
