"""After a failed run the page finds its cause, at no cost to the next run."""

import re

import pytest
from playwright.sync_api import expect

from support.cells import CODE_COURSE, SOLUTION, Cell
from support.sites import built
from support.work import stored

SLIP = """def total(x):
    answer = 0
    for each in x:
        answer = each
    return answer

def average(x):
    return total(x) / len(x)
"""
# No small edit mends it, and many make it loop for ever.
HOPELESS = """def total(x):
    n, answer = 0, 1
    while n < 40:
        n = n + 1
        answer = (answer * 7 + n) % 11
    return answer
"""


def hints_seen(student):
    return re.findall(r'"hints":\{"(.*?)"', "".join(stored(student).values()))


@pytest.fixture
def exercise(student, server):
    server.sites["/sub/"] = built(CODE_COURSE, "code/basics").files
    return Cell(student.open(f"{server.origin}/sub/code/basics/").page)


def test_a_cause_follows_the_verdict_and_its_edit_counts_as_a_hint(exercise, student):
    assert exercise.run(SLIP) == "failed"
    cause = exercise.root.locator('[data-function="total"] [data-cause="overwrites"]')
    expect(cause).to_have_attribute("data-line", "4")
    expect(exercise.root).not_to_have_attribute("data-diagnosing", "")
    expect(exercise.root.locator("[data-cause]")).to_have_count(1)
    expect(exercise.marks).to_have_text("answer = each")
    expect(cause.locator("ins")).to_be_hidden()
    assert hints_seen(student) == []

    cause.get_by_text("Show the change").click()
    expect(cause.locator("ins")).to_have_text("+ answer += each")
    assert hints_seen(student) == ["total change"]
    assert exercise.run(SLIP.replace("= each", "+= each")) == "passed"
    expect(exercise.root.locator("[data-cause]")).to_have_count(0)


def test_a_search_gives_way_to_typing_and_to_another_run(exercise):
    assert exercise.run(HOPELESS) == "failed"
    expect(exercise.root).to_have_attribute("data-diagnosing", "")
    exercise.page.keyboard.insert_text("\n")
    assert exercise.root.get_attribute("data-diagnosing") is None

    assert exercise.run(HOPELESS) == "failed"
    assert Cell(exercise.page, "[data-snippet]").run("print(1)") == "passed"
    expect(exercise.root).not_to_have_attribute("data-diagnosing", "")
    expect(exercise.root.locator("[data-cause]")).to_have_count(0)
    assert exercise.run(SOLUTION) == "passed"
