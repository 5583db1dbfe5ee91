"""Every lesson and review of the course, finished from its own records. No lesson is named here."""

import pytest
from playwright.sync_api import expect

from support.profiles import HAS_LEFT_THE_LIGHT_HALF
from support.sites import compiled


@pytest.mark.parametrize("by", ["touch", pytest.param("keyboard", marks=pytest.mark.full)])
def test_a_student_can_finish(new_student, site, home, page_id, by):
    student = new_student(by).open(f"{home}{page_id}/")
    expect(student.page.locator('[data-task][data-done="true"]')).to_have_count(0)

    student.finish(compiled(site, page_id))

    expect(student.page.locator('[data-task][data-done="false"]')).to_have_count(0)
    assert student.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not student.page.evaluate(HAS_LEFT_THE_LIGHT_HALF), (
        "This lesson needs more than the light half, so its first visit waits for the whole "
        "runtime. Run `python build.py upgrade --retrace`."
    )
