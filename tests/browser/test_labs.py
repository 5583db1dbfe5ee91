import pytest
from playwright.sync_api import expect

from support.sites import DEMO, built, compiled


@pytest.mark.parametrize("by", ["mouse", "touch", "keyboard"])
def test_every_kind_of_control_works(new_student, demo, by):
    student = new_student(by).open(f"{demo}demo/controls/")
    student.finish(compiled(built(DEMO), "demo/controls"))
    expect(student.page.locator('[data-task][data-done="false"]')).to_have_count(0)
