"""Every lesson of the course, finished from its own records. No lesson is named here."""

import pytest
from playwright.sync_api import expect

from support.sites import COURSE, LESSON_IDS, built, compiled


@pytest.mark.parametrize("by", ["touch", "keyboard"])
@pytest.mark.parametrize("lesson_id", LESSON_IDS)
def test_a_student_can_finish(new_student, server, lesson_id, by):
    site = built(COURSE, lesson_id)
    server.sites["/sub/course/"] = site.files
    student = new_student(by).open(f"{server.origin}/sub/course/{lesson_id}/")
    expect(student.page.locator('[data-task][data-done="true"]')).to_have_count(0)

    student.finish(compiled(site, lesson_id))

    expect(student.page.locator('[data-task][data-done="false"]')).to_have_count(0)
    assert student.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
