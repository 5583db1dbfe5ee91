"""The course's first lesson, in Firefox and in WebKit."""

import pytest

from support.sites import COURSE, LESSON_IDS, built, compiled


@pytest.mark.first_visit
def test_a_student_can_finish_and_return(visitor, server):
    first = LESSON_IDS[0]
    site = built(COURSE, first)
    server.sites["/course/"] = site.files
    visitor.driver.get(f"{server.origin}/course/{first}/")
    visitor.find('[data-python="ready"][data-start="light"]')
    visitor.finish(compiled(site, first))
    visitor.find('[data-start="light"][data-stocked="true"]')

    visitor.driver.refresh()
    visitor.find('[data-python="ready"][data-start="snapshot"]')
    assert not visitor.driver.find_elements("css selector", '[data-task][data-done="false"]')
