"""The shell's saving, merging and migrating, run under Node by support/tabs.mjs."""

import json
from copy import deepcopy

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from support.tabs import DAY, HOUR, KEY, LESSON, codes, fixture, node_browsers


@pytest.fixture(scope="module")
def start():
    yield from node_browsers()


def tries(lessons):
    return set(lessons.get(LESSON, {}).get("reviews", {}).get("rise", {}).items())


class TwoBrowsers(RuleBasedStateMachine):
    """`owed` is the code that each browser must still show, and `tried` its reviews."""

    which = st.sampled_from([0, 1])

    def __init__(self, start):
        super().__init__()
        self.start, self.files, self.written = start, [], 0
        self.owed, self.before_import = [set(), set()], [None, None]
        self.tried, self.tries_brought = [set(), set()], [set(), set()]

    @initialize(
        skew=st.sampled_from([0, HOUR, -HOUR]),
        section=st.sampled_from(["exercises", "snippets"]),
        writers=st.sampled_from([(0, 1), (1, 0), ()]),
        runs=st.booleans(),
    )
    def begin(self, skew, section, writers, runs):
        self.browsers, self.section = self.start(0, skew), section
        for n, kind in zip(writers, ["right", "wrong"], strict=False):
            self.edit(n, kind, runs)

    def look(self, n):
        return self.browsers[n].look(self.section)

    def owe_what_is_in_the_editor(self, n):
        self.owed[n] |= {self.look(n)["code"]} - {"starter"}

    @rule(n=which, kind=st.sampled_from(["right", "wrong"]), runs=st.booleans())
    def edit(self, n, kind, runs):
        # Typing over code is the one way that the student may be rid of it.
        typed_over = {self.look(n)["code"]}
        for owed in [self.owed[n], *(self.before_import[n] or [])[:1]]:
            owed -= typed_over
        self.written += 1
        self.browsers[n].do("edit", self.section, f"{kind} {self.written}")
        if runs:
            self.run(n)

    @rule(n=which)
    def run(self, n):
        before = self.look(n)
        self.browsers[n].do("run", self.section)
        assert self.look(n)["record"]["at"] == before["record"]["at"]

    @rule(n=which, right=st.booleans())
    def review(self, n, right):
        self.browsers[n].do("answer", "rise", right)
        self.browsers[n].do("review", "rise", right)
        [new] = tries(self.browsers[n].lessons()) - self.tried[n]
        assert new[1] == right
        self.tried[n].add(new)

    @rule(n=which, how=st.sampled_from(["editor", "reset_lesson", "reset_course"]))
    def reset(self, n, how):
        code = self.look(n)["code"]
        self.owe_what_is_in_the_editor(n)
        if how == "editor":
            self.browsers[n].do("use", self.section, "starter")
        else:
            self.browsers[n].do(how)
            self.tried[n] = set()
            self.before_import[n] = None
        seen = self.look(n)
        assert seen["code"] == "starter"
        assert code in ("starter", seen.get("beforeReset"))

    @rule(n=which, place=st.integers(0, 5))
    def restore(self, n, place):
        if earlier := self.look(n)["earlier"]:
            code = earlier[place % len(earlier)]
            self.owe_what_is_in_the_editor(n)
            self.browsers[n].do("use", self.section, code)
            assert self.look(n)["code"] == code

    @rule(n=which)
    def export(self, n):
        self.files.append((self.browsers[n].do("export"), self.owed[n] | {self.look(n)["code"]}))

    @rule(n=which, age=st.integers(0, 3), is_own=st.booleans(), regrets=st.booleans())
    def import_a_file(self, n, age, is_own, regrets):
        self.export(1 - n)
        browser, (file, theirs) = self.browsers[n], self.files[-1 - age % len(self.files)]
        before, seen = browser.do("export"), self.look(n)
        if not browser.do("import", file, is_own):
            assert browser.lessons() == before["lessons"]
            return
        assert not browser.do("import", file, is_own)
        assert browser.do("export")["student"] == (file if is_own else before)["student"]
        if seen.get("verdict", {}).get("passed"):
            assert self.look(n)["code"].startswith("right")
        if regrets:
            browser.do("undo_import")
            after = browser.do("export")
            assert (after["lessons"], after["student"]) == (before["lessons"], before["student"])
            self.before_import[n] = None
        else:
            owed = self.owed[n] | {seen["code"]} - {"starter"}
            self.before_import[n] = owed, codes(self.look(n)) - codes(seen)
            self.owed[n] = owed | theirs - {"starter"}
            self.tries_brought[n] = tries(file["lessons"]) - self.tried[n]
            self.tried[n] |= self.tries_brought[n]

    @rule(n=which)
    def undo_an_import_later(self, n):
        if self.before_import[n]:
            owed, brought = self.before_import[n]
            self.owe_what_is_in_the_editor(n)
            self.browsers[n].do("undo_import")
            self.owed[n] = (self.owed[n] - brought) | owed
            self.tried[n] -= self.tries_brought[n]
            assert not brought & codes(self.look(n))
            self.before_import[n] = None

    @invariant()
    def no_work_is_lost(self):
        for n, owed in enumerate(self.owed):
            seen = self.look(n)
            assert owed <= codes(seen)
            assert set(seen["tries"].items()) == self.tried[n]


def test_no_order_of_edits_runs_resets_and_imports_loses_code(start):
    limits = settings(
        phases=[Phase.generate],
        max_examples=100,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        database=None,
    )
    run_state_machine_as_test(lambda: TwoBrowsers(start), settings=limits)


def test_running_old_code_does_not_make_it_the_newer(start):
    a, b = start(0, 0)
    a.write_and_run("wrong, and older")
    b.do("edit", "exercises", "wrong, but newer")
    a.do("run", "exercises")
    b.do("import", a.do("export"), True)
    assert (b.look()["code"], b.look()["earlier"]) == ("wrong, but newer", ["wrong, and older"])


def test_code_that_passes_takes_the_editor_from_newer_code_that_does_not(start):
    a, b = start(0, 0)
    b.write_and_run("right")
    a.write_and_run("wrong")
    files = a.do("export"), b.do("export")
    for browser, file in zip((b, a), files, strict=True):
        browser.do("import", file, True)
        assert (browser.look()["code"], browser.look()["earlier"]) == ("right", ["wrong"])


def test_history_is_bounded_and_runs_push_out_nothing_that_matters(start):
    [browser] = start(0)
    browser.write_and_run("right")
    for n in range(35):
        browser.do("edit", "exercises", f"reset {n}")
        browser.do("use", "exercises", "starter")
    for n in range(20):
        browser.write_and_run(f"run {n}")
    runs, resets = [f"run {n}" for n in range(12, 20)], [f"reset {n}" for n in range(5, 35)]
    assert codes(browser.look()) == {"right", *runs, *resets}


def test_code_that_is_pasted_over_is_kept(start):
    [browser] = start(0)
    mine = "def slope(rise, run):\n    return 'a long attempt that was never run'"
    for code in [mine[:-5], mine, "pasted"]:
        browser.do("edit", "exercises", code)
    assert browser.look()["earlier"] == [mine]


def test_an_undone_import_keeps_what_was_earned_since(start):
    mine, theirs = start(0, 0)
    theirs.write_and_run("right, theirs")
    theirs.do("tick", "theirs")
    mine.do("import", theirs.do("export"), False)
    mine.write_and_run("right, mine")
    mine.do("tick", "mine")
    mine.do("undo_import")
    assert list(mine.lessons()[LESSON]["tasks"]) == ["mine"]
    assert codes(mine.look()) == {"right, mine"}
    assert mine.look()["record"]["passedAt"] == mine.look()["record"]["history"][0]["at"]


def test_an_undone_import_takes_its_right_answer_from_under_a_later_wrong_one(start):
    [browser] = start(0)
    browser.do("import", fixture("v2"), False)
    record = browser.lessons()[LESSON]
    wrong = {"last": "9", "right": False, "at": record["visitedAt"] + HOUR}
    record["questions"]["rise"] |= wrong | {"attempts": 3}
    browser.do("put", f"lesson {LESSON}", json.dumps({"version": 2, "record": record}))
    browser.do("undo_import")
    first = {"first": "9", "firstRight": False, "firstAt": wrong["at"], "attempts": 1}
    assert browser.lessons()[LESSON]["questions"] == {"rise": first | wrong}


@pytest.mark.parametrize(
    ("old", "today"), [("v1", "v2"), *((v, v) for v in ["v2", "v2-timed", "v2-reviewed"])]
)
def test_every_released_format_opens_whole_from_a_file_or_from_storage(start, old, today):
    imports, stored = start(0, 0)
    file = fixture(old)
    imports.do("import", file, True)
    for lesson, record in file["lessons"].items():
        text = json.dumps({"version": file["version"], "epoch": 0, "record": record})
        stored.do("store", {KEY.replace(LESSON, lesson): text})
    assert imports.lessons() == stored.lessons() == fixture(today)["lessons"]


def test_format_1_keeps_its_drafts_its_undo_of_a_reset_and_a_right_answer_since_changed(start):
    [browser] = start(0)
    record = fixture("v1")["lessons"][LESSON]
    del record["exercises"]["code"]["code"]
    record["drafts"] = {"reset code": "before", "reset other": "snippet", "questions rise": "4"}
    record["questions"]["rise"] |= {"firstRight": True, "right": False}
    browser.do("store", {KEY: json.dumps({"version": 1, "record": record})})
    opened = browser.lessons()[LESSON]
    assert browser.look()["beforeReset"] == "before"
    assert [each["code"] for each in opened["snippets"]["other"]["history"]] == ["snippet"]
    assert opened["drafts"] == {"questions rise": "4"}
    assert opened["questions"]["rise"]["doneAt"] == record["questions"]["rise"]["firstAt"]


def test_a_merge_keeps_first_answers_and_all_that_was_earned_in_either_order(start):
    file = fixture("v2-timed")
    other, expected = deepcopy(file), deepcopy(file["lessons"][LESSON])
    lesson, later = other["lessons"][LESSON], file["exportedAt"]
    lesson["tasks"] = {"steep": {"doneAt": later, "hintedAt": later}, "exact": {"doneAt": later}}
    lesson["questions"]["rise"] |= {"first": "9", "firstAt": later, "doneAt": later}
    lesson["exercises"]["code"] = {
        "at": 0,
        "passedAt": later,
        "attemptsToPass": 1,
        "hints": {"slope 1": later, "rise 1": later},
    }
    expected["tasks"]["exact"]["doneAt"] = expected["exercises"]["code"]["hints"]["rise 1"] = later
    for browser, files in zip(start(0, 0), [(file, other), (other, file)], strict=True):
        for each in files:
            browser.do("import", each, True)
        assert browser.lessons()[LESSON] == expected


def test_stored_and_imported_work_follows_new_names(start):
    before, after = start(0, 0)
    ids = {"tasks": {"flat": "level"}, "exercises": {"code": "program"}}
    renames = {"lessons": {LESSON: "ch2/gradient"}, "ids": {"ch2/gradient": ids}}
    expected = fixture("v2")["lessons"][LESSON]
    expected["tasks"]["level"] = expected["tasks"].pop("flat")
    expected["exercises"]["program"] = expected["exercises"].pop("code")
    before.do("import", fixture("v1"), True)
    for browser in (before, after):
        browser.do("deploy", {"renames": renames, "lesson": None})
    after.do("import", fixture("v1"), True)
    assert before.lessons() == after.lessons() == {"ch2/gradient": expected}
    before.do("undo_import")
    assert before.lessons() == {}


def test_reviews_follow_a_renamed_question(start):
    [browser] = start(0)
    browser.do("import", fixture("v2-reviewed"), True)
    renames = {"lessons": {}, "ids": {LESSON: {"questions": {"rise": "climb"}}}}
    browser.do("deploy", {"renames": renames})
    earlier = fixture("v2-reviewed")["lessons"][LESSON]["reviews"]["rise"]
    assert browser.lessons()[LESSON]["reviews"] == {"climb": earlier}


def test_a_question_waits_longer_after_each_right_answer_and_one_day_after_a_miss(start):
    [browser] = start(0)
    browser.do("answer", "a", True)
    waits = []
    for right in [*[True] * 7, False, True]:
        [[_, wait]] = browser.do("cards", ["a"])
        waits.append(wait)
        browser.do("wait", wait * DAY)
        assert browser.do("cards", ["a"]) == [["a", 0]]
        browser.do("review", "a", right)
    assert waits == [1, 3, 7, 16, 35, 80, 180, 180, 1]


def test_early_practice_can_shorten_a_wait_but_not_lengthen_it(start):
    [browser] = start(0)
    browser.do("answer", "a", True)
    browser.do("wait", DAY)
    for right, wait in [(True, 3), (True, 3), (False, 1), (True, 1)]:
        browser.do("review", "a", right)
        assert browser.do("cards", ["a"]) == [["a", wait]]


def test_a_day_ends_at_the_students_midnight(start):
    [browser] = start(0)  # It is 03:00 there, five hours behind UTC.
    browser.do("answer", "a", True)
    for hours, wait in [(20, 1), (1, 0)]:
        browser.do("wait", hours * HOUR)
        assert browser.do("cards", ["a"]) == [["a", wait]]


def test_missed_questions_come_first_and_only_from_a_finished_lesson(start):
    [browser] = start(0)
    for question, right in {"a": True, "b": True, "c": False}.items():
        browser.do("answer", question, right)
    assert browser.do("cards", [*"abc"], ["task"]) == []
    browser.do("wait", 5 * DAY)
    browser.do("review", "b", False)
    expected = [["c", -4], ["b", 1], ["a", -4]]
    assert browser.do("cards", [*"abc"]) == expected
    assert browser.do("cards", [*"abcd"], ["added later"]) == expected


def test_a_clock_that_ran_years_ahead_puts_nothing_off(start):
    here, ahead = start(0, 4000 * DAY)
    here.do("answer", "a", True)
    ahead.do("answer", "a", True)
    ahead.do("review", "a", True)
    here.do("import", ahead.do("export"), True)
    assert here.do("cards", ["a"]) == [["a", 1]]


def test_questions_from_format_1_come_back_too(start):
    [browser] = start(0)
    browser.do("import", fixture("v1"), True)
    [[_, wait]] = browser.do("cards", ["rise"])
    assert wait < 0
    browser.do("review", "rise", True)
    assert browser.do("cards", ["rise"]) == [["rise", 3]]
