"""Export and import."""

import json

import pytest
from playwright.sync_api import expect

from support import work
from support.deploys import LESSON, deploy
from support.sites import ROOT
from tinkerbook.author.report import write_report

VERSION_1 = (ROOT / "tests/fixtures/progress-v1.json").read_bytes()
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

    work.offer(laptop, file)
    work.expect_notice(laptop, "the older is kept")
    laptop.ready()
    work.expect_ticks(laptop, "grow", "count_three")
    expect(laptop.readout("Size")).to_have_text("42")
    expect(work.editor(laptop)).to_have_text("def double(x): return x * x")

    before = work.stored(laptop)
    expect(work.offer(laptop, file)).to_contain_text("already here")
    assert work.stored(laptop) == before

    laptop.activate(laptop.page.locator(".set-aside summary"))
    laptop.page.get_by_role("button", name="Use this version").press("Enter")
    work.expect_notice(laptop, "back in its editor")
    expect(work.editor(laptop.ready())).to_have_text("older = 'laptop'")
    merged = work.export(laptop)
    expect(laptop.page.locator(".set-aside pre")).to_have_text("def double(x): return x * x")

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
    exported, original = work.export(student), json.loads(VERSION_1)
    assert (exported["lessons"], exported["student"]) == (original["lessons"], original["student"])


def test_a_merge_keeps_first_answers_and_all_that_was_earned_in_either_order(new_student, home):
    other = json.loads(OURS)
    lesson = other["lessons"]["ch1/slope"]
    later = other["exportedAt"]
    lesson["tasks"] = {"steep": {"doneAt": later}, "exact": {"attempts": 1, "doneAt": later}}
    lesson["questions"]["rise"] |= {"first": "9", "firstAt": later, "last": "9", "right": False}
    lesson["questions"]["rise"]["at"] = later
    lesson["exercises"]["code"] = {"at": later, "passedAt": later, "mistakes": {"Another.": 1}}
    lesson["snippets"]["try"] = {"code": "newer", "at": later}

    expected = json.loads(OURS)["lessons"]["ch1/slope"]
    expected["tasks"]["exact"]["doneAt"] = expected["exercises"]["code"]["passedAt"] = later
    expected["exercises"]["code"]["mistakes"]["Another."] = 1
    expected["setAside"].append({"section": "snippets", "id": "try"} | expected["snippets"]["try"])
    expected["snippets"] = lesson["snippets"]
    for files in [(OURS, other), (other, OURS)]:
        student = new_student()
        student.page.goto(home)
        for file in files:
            with student.page.expect_event("load"):
                work.offer(student, file)
        assert work.export(student)["lessons"]["ch1/slope"] == expected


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
        (OURS.replace(b'"version": 1', b'"version": 2'), "newer version"),
        (OURS + b" " * 10**7, "over 10 MB"),
    ]:
        expect(work.offer(student, content)).to_contain_text(reason)
        assert work.stored(student) == {}


def test_an_import_that_does_not_fit_is_undone(student, home):
    file = json.loads(OURS)
    big = {"snippets": {"try": {"code": "x" * 6 * 10**6, "at": 1}}}
    file["lessons"]["ch1/second"] = file["lessons"]["ch1/slope"] | big
    student.page.goto(home)
    expect(work.offer(student, file)).to_contain_text("blocked or full")
    assert work.stored(student) == {}
