"""Merges, other tabs, closing pages and tabs of earlier releases lose no work."""

import json
from copy import deepcopy

import pytest

from support.tabs import HOUR, KEY, LESSON, codes, fixture, node_browsers


@pytest.fixture(scope="module")
def start():
    yield from node_browsers()


def exchange(a, b):
    files = a.do("export"), b.do("export")
    for browser, file in zip((b, a), files, strict=True):
        browser.do("import", file, True)
        assert not browser.do("import", file, True)


def crowd_out(browser, name):
    for n in range(32):
        browser.write_and_run(f"{name} {n}")
        browser.do("use", "exercises", "starter")


def test_a_merge_keeps_code_that_passed_in_both_directions(start):
    a, b = start(0, 0)
    a.write_and_run("right in a")
    a.do("edit", "exercises", "edited since")
    crowd_out(b, "wrong")
    b.write_and_run("right in b")
    exchange(a, b)
    for browser in (a, b):
        assert {"right in a", "right in b"} <= codes(browser.look())


def test_no_limit_drops_code_that_ever_passed(start):
    [browser] = start(0)
    passed = {f"right {n}" for n in range(10)} | {"right " + "x" * 30_000}
    for code in sorted(passed):
        browser.write_and_run(code)
    browser.do("reset_lesson")
    crowd_out(browser, "wrong")
    assert passed <= codes(browser.look())


def test_code_that_passed_here_is_kept_though_it_failed_later_elsewhere(start):
    [browser] = start(0)
    browser.write_and_run("right")
    file = browser.do("export")
    [version] = file["lessons"][LESSON]["exercises"]["code"]["history"]
    version |= {"at": version["at"] + 1, "verdict": {"passed": False, "functions": []}}
    browser.do("import", file, True)
    crowd_out(browser, "wrong")
    assert "right" in codes(browser.look())


def test_passing_code_of_format_1_outlasts_the_limits(start):
    [browser] = start(0)
    file = fixture("v1")
    file["lessons"][LESSON]["exercises"]["code"]["passedAt"] = file["exportedAt"]
    browser.do("import", file, True)
    browser.do("use", "exercises", "starter")
    crowd_out(browser, "wrong")
    assert file["lessons"][LESSON]["exercises"]["code"]["code"] in codes(browser.look())


def test_a_draft_hides_no_right_answer_in_either_direction(start):
    a, b = start(0, 0)
    a.do("answer", "rise", True)
    for question in ("rise", "run"):
        b.do("draft", question, "7")
    before = b.lessons()
    exchange(a, b)
    for browser in (a, b):
        assert browser.lessons()[LESSON]["drafts"] == {"questions run": "7"}
    b.do("undo_import")
    assert b.lessons() == before


def test_a_tab_that_heard_nothing_adds_to_the_work_of_another(start):
    [browser] = start(0)
    browser.do("edit", "exercises", "first")
    browser.do("draft", "rise", "7")
    browser.do("open_tab")
    browser.do("tick", "elsewhere")
    browser.write_and_run("right")
    browser.do("draft", "rise", None)
    browser.do("in_tab", "tick", "here")
    assert (browser.look()["code"], browser.look()["earlier"]) == ("right", [])

    browser.do("edit", "exercises", "elsewhere")
    browser.do("in_tab", "edit", "exercises", "here")
    record = browser.lessons()[LESSON]
    assert (set(record["tasks"]), record["drafts"]) == ({"here", "elsewhere"}, {})
    assert (browser.look()["code"], browser.look()["earlier"]) == ("here", ["elsewhere", "right"])


def test_a_tab_that_heard_nothing_adds_to_an_import_but_not_to_a_reset(start):
    browser, other = start(0, 0)
    other.do("tick", "imported")
    browser.do("open_tab")
    browser.do("import", other.do("export"), True)
    browser.do("in_tab", "tick", "here")
    assert set(browser.lessons()[LESSON]["tasks"]) == {"imported", "here"}

    browser.do("open_tab")
    browser.do("reset_lesson")
    browser.do("in_tab", "tick", "too late")
    assert browser.lessons() == {}


def test_the_last_edit_of_a_closing_page_is_taken_in_once(start):
    browser, ahead = start(0, HOUR)
    browser.do("edit", "exercises", "x =")
    browser.do("closing", "edit", "exercises", "x = 1")
    assert "x = 1" in str(browser.do("local_storage"))
    assert (browser.look()["code"], browser.look()["earlier"]) == ("x = 1", [])
    assert browser.do("local_storage") == {}

    ahead.do("edit", "exercises", "from the future")
    browser.do("import", ahead.do("export"), True)
    browser.do("closing", "edit", "exercises", "from the present")
    assert browser.look()["code"] == "from the present"


def old_tab_writes(browser, version, record):
    browser.do("store", {KEY: json.dumps({"version": version, "epoch": 0, "record": record})})


@pytest.mark.parametrize("version", [1, 2])
def test_what_a_tab_of_an_earlier_release_goes_on_to_do_is_added(start, version):
    [browser] = start(0)
    record = deepcopy(fixture(f"v{version}")["lessons"][LESSON])
    old_tab_writes(browser, version, record)
    browser.do("tick", "new")
    browser.do("edit", "exercises", "in the new tab")

    record["tasks"]["old"] = {"doneAt": 5}
    old_tab_writes(browser, version, record)
    assert {"old", "new"} <= set(browser.lessons()[LESSON]["tasks"])
    assert browser.look()["code"] == "in the new tab"

    earlier = browser.look()["earlier"]
    for n in range(1, 4):
        later = browser.look()["record"]["at"] + 1
        record["exercises"]["code"] |= {"code": "x" * n, "at": later}
        old_tab_writes(browser, version, record)
        assert browser.look()["code"] == "x" * n
    assert browser.look()["earlier"] == ["in the new tab", *earlier]


def test_erasing_reaches_the_copy_of_an_earlier_release_for_good(start):
    [browser] = start(0)
    record = fixture("v2")["lessons"][LESSON]
    old_tab_writes(browser, 2, record)
    browser.do("store", {"tinkerbook / student": json.dumps({"id": "1", "name": "Zoë"})})
    assert browser.do("export")["student"] == {"id": "1", "name": "Zoë"}
    browser.do("erase_course")
    for _ in range(2):
        [left] = browser.do("local_storage").values()
        assert json.loads(left)["record"]["exercises"] == {}
        # As if the browser was killed before localStorage reached the disk.
        old_tab_writes(browser, 2, record)
        file = browser.do("export")
        assert (file["lessons"], file["student"]["name"]) == ({}, "")


def test_resetting_a_moved_lesson_blanks_the_copy_under_its_old_address(start):
    [browser] = start(0)
    text = json.dumps({"version": 2, "epoch": 0, "record": fixture("v2")["lessons"][LESSON]})
    browser.do("store", {KEY.replace(LESSON, "ch1/old"): text})
    browser.do("deploy", {"renames": {"lessons": {"ch1/old": LESSON}, "ids": {}}})
    assert "def slope" in browser.look()["code"]
    browser.do("reset_lesson")
    assert "def slope" not in str(browser.do("local_storage"))


@pytest.mark.parametrize(("tries", "first_right"), [(1, True), (2, False)])
def test_an_undone_import_makes_no_later_try_the_first(start, tries, first_right):
    [browser] = start(0)
    browser.do("import", fixture("v2"), False)
    record = browser.lessons()[LESSON]
    answer = record["questions"]["rise"]
    answer |= {"right": True, "at": answer["at"] + HOUR, "attempts": answer["attempts"] + tries}
    browser.do("put", f"lesson {LESSON}", json.dumps({"version": 2, "record": record}))
    browser.do("undo_import")
    answer = browser.lessons()[LESSON]["questions"]["rise"]
    assert (answer["attempts"], answer["firstRight"]) == (tries, first_right)
    assert answer["doneAt"] == answer["at"]
