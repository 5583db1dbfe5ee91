"""Work is saved as it changes, whatever the state of the browser's storage."""

import json
import re

import pytest
from playwright.sync_api import expect

from support import work
from support.authoring import FRONT, course
from support.axe import violations
from support.deploys import LESSON, deploy
from support.sites import built
from support.student import Student

KEY = "lesson demo/controls"


@pytest.fixture
def home(server):
    server.sites["/c/"] = deploy()
    return f"{server.origin}/c/"


def test_work_is_back_by_any_address(student, home):
    student.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    student.open(home + LESSON)
    assert not student.page.evaluate("window.asked")
    student.set("size", 42)
    assert student.page.evaluate("window.asked")
    student.answer("three", text="3")
    student.question("sunrise").get_by_label("No").check()
    student.activate(student.question("sunrise").locator("button"))
    work.write_code(student, "typed = 'but never run'")
    student.page.reload()

    for ending in ["#doing", "?x=1", "index.html"]:
        student.open(home + LESSON + ending)
        expect(student.readout("Size")).to_have_text("42")
        work.expect_ticks(student, "grow")
        expect(student.question("three")).to_have_attribute("data-result", "right")
        expect(student.question("sunrise").get_by_label("No")).to_be_checked()
        expect(work.editor(student)).to_have_text("typed = 'but never run'")


def test_two_tabs_keep_both_their_work_until_a_reset(student, home):
    student.open(home + LESSON)
    other = work.another_tab(student, home + LESSON)
    student.set("size", 42)
    expect(other.readout("Size")).to_have_text("42")
    other.set("count", 3)
    work.write_code(other, "mine = 1")
    for tab in (student, other):
        work.expect_ticks(tab, "grow", "count_three")
        expect(tab.lab().locator("[name=count]")).to_have_value("3")

    open_dialog = work.open_dialog(student, "work")
    open_dialog.get_by_role("button", name="Reset this lesson").click()
    student.page.get_by_role("button", name="Keep my work").click()
    assert "mine = 1" in work.stored(other)[KEY]

    with other.page.expect_event("load"):
        work.reset(student, "this lesson")
    other.ready().set("size", 7)
    record = json.loads(work.stored(other)[KEY])["record"]
    assert record["tasks"] == {}
    expect(other.lab().locator("[name=count]")).to_have_value("")
    expect(work.editor(other)).to_contain_text("Twice x.")
    expect(work.earlier_code(other).locator("pre")).to_have_text(["mine = 1"])
    assert violations(other.page) == []

    work.reset(other, "this lesson", erase_code=True)
    assert "mine = 1" not in str(work.stored(other))


@pytest.mark.parametrize(
    "trouble", ["blocked", pytest.param("full", marks=pytest.mark.first_visit)]
)
def test_without_storage_the_lesson_works_and_can_be_exported(student, server, home, trouble):
    if trouble == "blocked":
        student.page.add_init_script(work.BLOCK)
    else:
        work.limit_storage(student, server.origin, 1)
    student.open(home + LESSON)
    student.set("size", 42)
    student.set("count", 3)
    work.expect_ticks(student, "grow", "count_three")
    work.expect_notice(student, f"can’t save your work: its storage is {trouble}.")
    file = work.export(student)
    assert set(file["lessons"]["demo/controls"]["tasks"]) == {"grow", "count_three"}
    file["lessons"]["demo/controls"]["tasks"]["visit"] = {"doneAt": 1}
    expect(work.offer(student, file)).to_contain_text(f"is {trouble}, so nothing was changed")


def test_unreadable_work_is_left_alone_until_a_reset(student, home):
    sections = ["labs", "tasks", "predictions", "questions", "exercises", "snippets"]
    empty = {section: {} for section in sections}
    wrong_type = empty | {"exercises": {"exercise": {"code": 5, "at": 1}}}
    student.page.goto(home)
    work.open_dialog(student, "work")
    for rubbish in [
        "{not json",
        "null",
        json.dumps({"version": 1, "record": wrong_type}),
        json.dumps({"version": 3, "record": empty}),
    ]:
        work.store(student, KEY, rubbish)
        student.page.goto(home + LESSON)
        work.expect_notice(student, "can’t be read")
        assert work.stored(student)[KEY] == rubbish
    student.ready().set("size", 42)
    work.expect_ticks(student, "grow")
    work.expect_notice(student, "can’t be read")
    expect(work.offer(student, work.export(student))).to_contain_text("Reset that lesson")
    assert work.stored(student)[KEY] == rubbish

    work.reset(student, "this lesson")
    student.ready().set("size", 42)
    assert "doneAt" in work.stored(student)[KEY]


def test_progress_shows_in_the_chapter_and_at_home(student, home):
    onward, card = student.page.locator("#continue"), '[data-lesson="demo/{}"] .meter'.format
    student.page.goto(home)
    expect(onward).to_contain_text("Start")
    onward.click()
    student.ready().set("size", 42)
    student.answer("three", text="3")
    expect(student.page.locator(card("controls"))).to_have_text("2 of 7 done")

    student.page.goto(home + "demo/marks/")  # It asks for nothing, so opening it finishes it.
    expect(student.page.locator(card("marks"))).to_have_text("Finished")
    student.page.goto(home)
    expect(student.page.locator(card("controls"))).to_have_text("2 of 7 done")
    expect(student.page.locator(card("marks"))).to_have_text("Finished")
    expect(onward).to_contain_text("Continue")

    work.open_dialog(student, "work").get_by_label("Your name").fill("Zoë")
    work.reset(student, "the course")
    expect(student.page.locator(".meter:not(:empty)")).to_have_count(0)
    expect(onward).to_contain_text("Start")
    assert "Zoë" not in str(work.stored(student))


SMALL = {
    "c/1-a/lesson.md": FRONT
    + """
::: predict guess
Up or down?

- [ ] Up
- [x] Down
:::

::: predict legs text
How many legs has a spider?

- [x] eight
- [ ] otherwise
:::

::: question sky
Is it blue?

- [x] Yes
- [ ] No
:::
""",
    "c/2-b/lesson.md": FRONT + "::: question two\nOne and one?\n\n- [x] Two\n- [ ] Six\n:::\n",
}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return dict(built(course(tmp_path_factory.mktemp("small").resolve(), SMALL)).files)


def check(page, name, option):
    question = page.locator(f"#question-{name}")
    question.get_by_role("radio", name=option).check()
    question.get_by_role("button").click()
    expect(question).to_have_attribute("data-result", re.compile("."))
    return question


def test_a_finished_lesson_offers_a_copy_and_stays_finished(student, server, small):
    server.sites["/c/"], home = small, f"{server.origin}/c/"
    page = student.open(home + "c/a/").page
    expect(page.get_by_text("The right answer").filter(visible=True)).to_have_count(0)
    guess = check(page, "guess", "Up")
    expect(
        guess.locator(".option", has_text="Down").get_by_text("The right answer")
    ).to_be_visible()

    student.answer("legs", text="six")
    expect(student.question("legs").get_by_text("The right answer: eight")).to_be_visible()

    check(page, "sky", "Yes")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a copy").click()
    copy = json.loads(download.value.path().read_bytes())
    assert copy["lessons"]["c/a"]["questions"]["sky"]["right"]

    expect(check(page, "sky", "No").get_by_text("still counts as done")).to_be_visible()
    page.reload()
    expect(page.locator('[data-lesson="c/a"] .meter')).to_have_text("Finished")
    expect(page.locator(".copy-offer")).to_have_count(0)


def test_continue_leads_to_the_tab_last_worked_in_and_not_to_a_glance(student, server, small):
    server.sites["/c/"], home = small, f"{server.origin}/c/"
    student.page.goto(home + "c/b/")
    other = student.page.context.new_page()
    other.goto(home + "c/a/")
    check(other, "guess", "Up")
    student.page.get_by_label("Six").check()
    other.goto(home)
    expect(other.locator("#continue")).to_have_attribute("href", home + "c/b/")

    Student(other).open(home + "c/a/")
    other.goto(home)
    expect(other.locator("#continue")).to_have_attribute("href", home + "c/b/")


def test_a_frame_without_forms_or_downloads_still_checks_and_exports(
    student, server, small, complaints
):
    frame = b"""<link rel=icon href=data:,>
        <iframe sandbox="allow-scripts allow-same-origin" src="c/a/" width=900 height=700>"""
    server.sites["/c/"] = small | {"host.html": frame}
    student.page.goto(f"{server.origin}/c/host.html")
    lesson = student.page.frame_locator("iframe")
    check(lesson, "guess", "Up")
    lesson.get_by_label("Yes").check()
    lesson.get_by_label("Yes").press("Enter")
    lesson.get_by_role("button", name="Save a copy").click()
    lesson.get_by_role("button", name="Export").click()
    expect(lesson.locator("#work-dialog .outcome")).to_contain_text("If no file arrives")
    text = lesson.get_by_label("Your work as text").input_value()
    assert json.loads(text)["lessons"]["c/a"]["questions"]["sky"]["right"]
    lesson.get_by_role("button", name="Copy the text").click()
    student.page.keyboard.press("ControlOrMeta+v")
    expect(lesson.locator("#import-dialog")).to_contain_text("Lessons with work: 1.")
    complaints[:] = [each for each in complaints if "allow-downloads" not in each]


def test_work_and_links_follow_a_moved_lesson_and_a_renamed_id(student, server, small, tmp_path):
    server.sites["/c/"], home = small, f"{server.origin}/c/"
    check(student.open(home + "c/b/").page, "two", "Two")
    front = '+++\ntitle = "T"\nformerly = ["c/b"]\nrenamed.question.two = "sum"\n+++\n'
    moved = SMALL["c/2-b/lesson.md"].replace(FRONT, front).replace("question two", "question sum")
    server.sites["/c/"] = dict(built(course(tmp_path, {"c/2-adding/lesson.md": moved})).files)
    student.page.goto("about:blank")
    student.page.goto(home + "c/b/?fresh#question-sum")
    expect(student.page).to_have_url(home + "c/adding/?fresh#question-sum")
    expect(student.question("sum")).to_have_attribute("data-result", "right")
