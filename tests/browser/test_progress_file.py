"""Export and import."""

import json
import random

import pytest
from playwright.sync_api import expect

from support import work
from support.deploys import LESSON, deploy
from support.sites import ROOT
from tinkerbook.author.commands.report import write_report

VERSION_1 = (ROOT / "tests/fixtures/progress-v1.json").read_bytes()
VERSION_2 = (ROOT / "tests/fixtures/progress-v2.json").read_bytes()
OURS = VERSION_1.replace(b'"course": "lines"', b'"course": "engine-tests"')


@pytest.fixture
def home(server):
    server.sites["/c/"] = deploy()
    return f"{server.origin}/c/"


def test_work_moves_to_another_browser_and_to_the_teacher(new_student, home, tmp_path):
    phone, laptop = new_student("touch"), new_student("keyboard")
    laptop.open(home + LESSON).set("count", 3)
    work.write_code(laptop, "older = 'laptop'")
    phone.open(home + LESSON).set("size", 42)
    work.run_code(phone, "def double(x): return x * x", "failed")
    work.open_dialog(phone, "work").get_by_label("Your name").fill("Zoë <b>")
    file = work.export(phone)

    work.choose(laptop, file)
    question = laptop.page.get_by_role("dialog", name="Import this file?")
    expect(question).to_contain_text("the work of Zoë <b>.")
    question.get_by_label("my own work").check()
    laptop.activate(question.get_by_role("button", name="Merge"))
    work.expect_notice(laptop, "Imported")
    laptop.ready()
    work.expect_ticks(laptop, "grow", "count_three")
    expect(laptop.readout("Size")).to_have_text("42")
    expect(work.editor(laptop)).to_have_text("def double(x): return x * x")

    before = work.stored(laptop)
    expect(work.offer(laptop, file)).to_contain_text("already here")
    assert work.stored(laptop) == before

    laptop.page.keyboard.press("Escape")
    laptop.activate(work.earlier_code(laptop).locator("summary"))
    laptop.page.get_by_role("button", name="Use this version").press("Enter")
    expect(work.editor(laptop)).to_have_text("older = 'laptop'")
    expect(work.earlier_code(laptop).locator("pre").first).to_have_text(
        "def double(x): return x * x"
    )
    merged = work.export(laptop)

    (tmp_path / "phone.json").write_text(json.dumps(file))
    (tmp_path / "laptop.json").write_text(json.dumps(merged))
    report = write_report(tmp_path, tmp_path / "report")
    assert ([each.name for each in report.students], report.remarks) == (["Zoë <b>"], [])
    for words in ["2 of 7", "That is the square.", "Light both fruits."]:
        assert words in report.page.read_text("utf-8")


def test_a_version_1_file_opens_whole_even_with_a_bom_and_crlf(student, home):
    student.page.goto(home)
    work.offer(student, b"\xef\xbb\xbf" + OURS.replace(b"\n", b"\r\n"))
    work.expect_notice(student, "Imported")
    exported, today = work.export(student), json.loads(VERSION_2)
    assert (exported["lessons"], exported["student"]) == (today["lessons"], today["student"])


def test_a_classmates_file_is_named_first_and_can_be_taken_out_again(student, home):
    file = json.loads(OURS)
    file["lessons"]["demo/controls"] = file["lessons"].pop("ch1/slope") | {
        "tasks": {"count_three": {"doneAt": 5}},
        "exercises": {"exercise": {"code": "theirs = 1", "at": 5, "passedAt": 5}},
    }
    student.open(home + LESSON)
    work.write_code(student, "mine = 1")
    before = work.stored(student)
    work.choose(student, file)
    expect(student.page.locator("#import-dialog")).to_contain_text("the work of Zoë Example")
    student.page.get_by_role("button", name="Cancel").click()
    assert work.stored(student) == before

    work.offer(student, file)
    work.expect_notice(student, "Imported")
    student.ready().set("size", 42)
    work.expect_ticks(student, "grow", "count_three")
    dialog = work.open_dialog(student, "work")
    expect(dialog.get_by_label("Your name")).to_have_value("")
    expect(dialog.locator(".stray-code pre")).to_contain_text(["pass", 'print("é")'])
    dialog.get_by_role("button", name="Undo this import").click()
    work.expect_notice(student, "undone")
    work.expect_ticks(student.ready(), "grow")
    expect(work.editor(student)).to_have_text("mine = 1")
    assert "theirs" not in str(work.stored(student))


def test_a_bad_file_is_refused_and_changes_nothing(student, home):
    half_good = json.loads(OURS)
    half_good["lessons"]["ch1/second"] = half_good["lessons"]["ch1/slope"] | {"tasks": []}
    student.page.goto(home)
    for content, reason in [
        (VERSION_1, "another course, “lines”"),
        (OURS[:900], "damaged"),
        (b"\x89PNG", "not a progress file"),
        (half_good, "damaged"),
        (b"[]", "not a progress file"),
        (OURS.replace(b'"version": 1', b'"version": 3'), "newer version"),
        (OURS + b" " * 10**7, "over 10 MB"),
    ]:
        expect(work.choose(student, content)).to_contain_text(reason)
        assert work.stored(student) == {}


@pytest.mark.first_visit
def test_an_import_that_does_not_fit_is_undone(student, server, home):
    file = json.loads(OURS)
    big = {"snippets": {"try": {"code": random.Random(0).randbytes(10**6).hex(), "at": 1}}}
    file["lessons"]["ch1/second"] = file["lessons"]["ch1/slope"] | big
    work.limit_storage(student, server.origin, 10**6)
    student.page.goto(home)
    expect(work.offer(student, file)).to_contain_text("storage is full")
    assert work.stored(student) == {}
