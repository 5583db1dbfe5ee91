"""The forms of question on a chapter's review, and the Review page that brings them back."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from support import axe, work
from support.full_only import fuller
from support.sites import DEMO, ROOT, built, compiled

SUMS = ROOT / "tests/review_course"


@pytest.fixture
def home(server):
    server.sites["/sub/sums/"] = built(SUMS).files
    return f"{server.origin}/sub/sums/"


def feedback(student, name):
    return student.question(name).locator(".feedback")


def expect_words(element, words):
    expect(element).to_contain_text(words, use_inner_text=True)


@pytest.mark.parametrize("by", ["touch", *fuller("keyboard")])
def test_each_form_is_answered_explained_and_kept(new_student, home, by):
    student = new_student(by).open(home + "sums/review/")
    student.answer("even", ticks=["two"])
    expect_words(feedback(student, "even"), "something is missing")
    student.answer("even", ticks=["two", "three"])
    expect_words(feedback(student, "even"), "One is left over")
    student.answer("drink", text="TÉ.")
    expect_words(feedback(student, "drink"), "That is tea")
    wrong = ["fill", "pour", "boil", "drink"]
    student.answer("tea", order=wrong)
    assert axe.violations(student.page) == []

    student.page.reload()
    assert student.ready().steps("tea") == wrong
    expect_words(feedback(student, "tea"), "Cold water makes no tea")
    expect_words(feedback(student, "even"), "One is left over")
    down = student.page.locator('[data-step="fill"] [data-move="1"]')
    down.focus()
    for _ in range(4):
        student.page.keyboard.press("Enter")
    expect(down).to_be_focused()
    student.page.reload()
    assert student.ready().steps("tea") == [*wrong[1:], "fill"]
    expect(feedback(student, "tea")).to_be_hidden()

    for question in compiled(built(SUMS), "sums/review").questions:
        student.answer_rightly(question)
    expect(student.page.locator("[aria-current] .meter")).to_have_text("Finished")
    assert student.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.full
def test_questions_come_back_offline_with_missed_ones_first(new_student, home):
    student = new_student(service_workers="allow")
    page, today = student.page, datetime.now()
    page.clock.set_fixed_time(today)
    outlook, onward = page.locator(".outlook"), page.locator(".stage .actions button")
    page.goto(home + "review/")
    expect(outlook).to_contain_text("nothing to review yet")

    student.open(home + "sums/adding/").answer("pair", option="two")
    student.open(home + "sums/review/").answer("area", text="0")
    questions = {each["id"]: each for each in compiled(built(SUMS), "sums/review").questions}
    for question in questions.values():
        student.answer_rightly(question)
    in_the_lesson = student.question("area").locator("annotation").text_content()
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    before = work.export(student)["lessons"]

    page.context.set_offline(True)
    page.clock.set_fixed_time(today + timedelta(days=1))
    page.goto(home)
    page.get_by_role("link", name="Review Due: 5").click()
    page.get_by_role("button", name="Start a round").click()
    fresh = student.question("area").locator("annotation").text_content()
    assert fresh != in_the_lesson
    width, height = map(int, re.findall(r"\d+", fresh))
    student.answer("area", text=str(width * height))
    expect(student.question("area")).to_have_attribute("data-result", "right")
    assert axe.violations(page) == []
    onward.click()
    link = student.question("pair").get_by_role("link")
    expect(link).to_have_attribute("href", home + "sums/adding/#pairs")
    for option in ["three", "two"]:
        student.answer("pair", option=option)
    for name in ["even", "tea"]:
        onward.click()
        student.answer_rightly(questions[name])
    onward.click()
    expect(student.question("drink")).to_be_visible()
    page.get_by_role("button", name="Skip").click()
    expect(page.locator(".tally")).to_contain_text("3 of 4")
    expect(outlook).to_have_text("Questions due today: 1.")

    after = work.export(student)["lessons"]
    tries = {id: [*r.values()] for each in after.values() for id, r in each.pop("reviews").items()}
    assert tries == {"pair": [False], "area": [True], "even": [True], "tea": [True]}
    assert after == before

    page.clock.set_fixed_time(today + timedelta(days=2))
    page.reload()
    expect(outlook).to_have_text("Questions due today: 2.")
    page.get_by_role("button", name="Start a round").click()
    expect(student.question("pair")).to_be_visible()


def test_a_course_with_plain_questions_alone_can_be_practised(student, demo):
    student.open(demo + "demo/controls/").finish(compiled(built(DEMO), "demo/controls"))
    page = student.page
    page.goto(demo)
    expect(page.locator("#review-link span")).to_have_attribute("data-due", "0")
    page.locator("#review-link").click()
    expect(page.locator(".outlook")).to_contain_text("due tomorrow")
    page.get_by_role("button", name="Practise anyway").click()
    page.get_by_role("button", name="Skip").dblclick()
    student.answer("three", text="2")
    expect_words(feedback(student, "three"), "That is their product")
    answer = feedback(student, "three").locator(".typed-answer b")
    expect(answer).to_be_hidden()
    page.get_by_text("Show the answer").click()
    expect(answer).to_be_visible()
    expect(answer).to_have_text("3")
