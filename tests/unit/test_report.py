import csv
import json
import tracemalloc

import pytest

from support.reports import VERSION_1, did, progress, pupil, table, zipped
from tinkerbook.author.commands.report import write_report
from tinkerbook.author.faults import SetupError


def with_work(file, section, id, **record):
    file["lessons"]["ch1/slope"][section][id] = record
    return file


def rows(report):
    with report.table.open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def words_in(report, section):
    page = report.page.read_text(encoding="utf-8")
    return " ".join(page.split(f'id="{section}"')[1].split("</section>")[0].split())


def test_a_version_1_file_gives_the_students_row(report_on):
    (row,) = rows(report_on({"zoe.json": VERSION_1.read_bytes()}))
    assert list(row.items())[:8] == [
        ("Student", "Zoë Example"),
        ("Last export", "2026-09-21"),
        ("Lessons finished", "0"),
        ("Finished: 1.1 Slope", "0"),
        ("Tasks (of 2): 1.1 Slope", "2"),
        ("Exercises (of 1): 1.1 Slope", "0"),
        ("Questions (of 1): 1.1 Slope", "1"),
        ("Questions right first time (of 1): 1.1 Slope", "0"),
    ]


def test_a_students_files_are_merged_however_the_name_was_typed(report_on):
    phone = with_work(progress(" zoe\u0308  example", id="phone"), "exercises", "code", passedAt=5)
    phone["lessons"]["ch1/slope"]["tasks"] = {}
    report = report_on({"a.json": progress(), "late/b.json": phone})
    (row,) = rows(report)
    assert (row["Finished: 1.1 Slope"], row["Files"]) == ("1", "a.json, late/b.json")
    assert not report.warnings


def test_two_students_with_one_name_have_a_row_each(report_on):
    one = did("Sam", "one", tasks={"flat": {"doneAt": 5}})
    two = did("sam", "two", tasks={"flat": {"doneAt": 6}, "steep": {"doneAt": 7}})
    report = report_on({"a.json": one, "b.json": two})
    done = [(row["Student"], row["Tasks (of 2): 1.1 Slope"]) for row in rows(report)]
    assert done == [("Sam (a.json)", "1"), ("sam (b.json)", "2")]
    (warning,) = report.warnings
    assert "a.json, b.json" in warning


@pytest.mark.parametrize(
    ("version", "section", "record", "held_up"),
    [
        (1, "exercises", {"passedAt": 5, "attempts": 1, "solutionSeen": True}, False),
        (1, "exercises", {"passedAt": 5, "hints": 2, "solutionSeen": True}, True),
        (2, "exercises", {"passedAt": 5, "hints": {"f 1": 6}, "solutionSeenAt": 7}, False),
        (2, "exercises", {"passedAt": 5, "solutionSeenAt": 4}, True),
        (2, "exercises", {"at": 5, "history": [{"code": "x", "at": 4}]}, False),
        (2, "exercises", {"at": 5, "code": "x"}, True),
        (2, "tasks", {"doneAt": 5, "hintedAt": 6, "shownAt": 7}, False),
        (2, "exercises", {"passedAt": 5, "attempts": 9, "attemptsToPass": 1}, False),
        (2, "tasks", {"doneAt": 5, "hintedAt": 4}, True),
    ],
)
def test_only_trouble_before_success_holds_a_student_up(
    report_on, version, section, record, held_up
):
    steps = {"code": record} if section == "exercises" else {"flat": record, "steep": {"doneAt": 9}}
    report = report_on({"a.json": did("A", version=version, **{section: steps})})
    assert words_in(report, "steps").count("<li>") == held_up


def test_a_student_who_is_stuck_on_the_first_task_has_started(report_on):
    report = report_on({"a.json": did("A", labs={"line": {"session": {}, "at": 5}})})
    assert '"started">0 of 4' in report.page.read_text(encoding="utf-8")
    assert "Make the line flat." in words_in(report, "steps")


def test_both_formats_give_the_same_report(report_on):
    old = report_on({"a.json": VERSION_1.read_bytes()})
    expected = rows(old), words_in(old, "steps")
    new = report_on({"a.json": VERSION_1.with_name("progress-v2.json").read_bytes()})
    assert (rows(new), words_in(new, "steps")) == expected


def test_work_under_former_ids_counts(report_on):
    newer = progress("B", exportedAt=2 * 10**12, lessons={})
    lesson = newer["outline"]["lessons"][0]
    lesson |= {"id": "ch1/gradient", "formerly": ["ch1/slope"]}
    lesson["tasks"][0] |= {"id": "level", "formerly": ["flat"]}
    report = report_on({"a.json": progress("A"), "b.json": newer})
    assert [row["Tasks (of 2): 1.1 Slope"] for row in rows(report)] == ["2", "0"]


def test_the_first_answer_is_the_earliest_in_any_file(report_on):
    again = with_work(
        progress(), "questions", "rise", firstRight=True, firstAt=2 * 10**12, right=True
    )
    (row,) = rows(report_on({"a.json": again, "b.json": progress()}))
    assert row["Questions right first time (of 1): 1.1 Slope"] == "0"


def test_files_without_a_name_go_by_their_id(report_on):
    people = [("A", "one"), ("", "one"), ("", "two"), ("", "two"), ("B", "lab"), ("C", "lab")]
    report = report_on({f"{n}.json": progress(*who) for n, who in enumerate(people)})
    assert {student.name: len(student.files) for student in report.students} == {
        "A": 2,
        "B": 1,
        "C": 1,
        "No name (2.json)": 2,
    }
    (said,) = report.warnings
    assert "same work, and it counts for each of them: A; B; C; No name (2.json)." in said


def test_hurdles_count_students_not_files(report_on):
    at_ease = with_work(progress("B"), "tasks", "steep", doneAt=1)
    stopped = progress("C")
    stopped["lessons"]["ch1/slope"] |= {"tasks": {"flat": {"doneAt": 1}}, "exercises": {}}
    files = {
        "a.json": progress("A"),
        "a2.json": progress("A"),
        "b.json": at_ease,
        "c.json": stopped,
    }
    report = report_on(files)
    steep = next(item for item in words_in(report, "steps").split("<li>") if "slope 2" in item)
    for words in ["2 of 3", "took a hint: 1", "saw the answer: 1", "not done: 1"]:
        assert words in steep
    assert "Make the line flat." not in words_in(report, "steps")
    assert "2 of 2" in words_in(report, "mistakes")
    assert "That is run over rise." in words_in(report, "mistakes")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "007", "1/2", "TRUE", "May 5"])
def test_names_stay_text_in_a_spreadsheet(report_on, name):
    assert rows(report_on({"a.json": progress(name)}))[0]["Student"] == f"'{name}"


def test_names_stay_text_in_the_page(report_on):
    name = 'May <script>x</script>, "Q"'
    report = report_on({"a.json": progress(name)})
    assert rows(report)[0]["Student"] == name
    page = report.page.read_text(encoding="utf-8")
    assert "<script" not in page
    assert "self-reported" in page


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param(b"", "not a progress file", id="empty"),
        pytest.param(b"\x89PNG\xff", "not a progress file", id="picture"),
        pytest.param(b"[" * 10**5, "not a progress file", id="deep"),
        pytest.param(b" " * (10**7 + 1), "over 10 MB", id="large"),
        pytest.param(VERSION_1.read_bytes()[:500], "cut short", id="cut"),
        (progress(version=3), "newer Tinkerbook"),
        (progress(course="other"), "another course, “other”"),
        (progress(exportedAt=10**30), "damaged at exportedAt"),
        (with_work(progress(), "tasks", "flat", doneAt="x"), "ch1/slope.tasks.flat.doneAt"),
    ],
)
def test_a_bad_file_is_named_and_skipped(report_on, content, reason):
    report = report_on({"a.json": progress("A"), "b.json": progress("B"), "bad.json": content})
    assert [student.name for student in report.students] == ["A", "B"]
    ((file, why),) = report.skipped
    assert file == "bad.json"
    assert reason in why
    assert "Skipped bad.json" in report.page.read_text(encoding="utf-8")


def test_a_bom_crlf_system_files_and_the_last_report_change_nothing(report_on):
    clean = rows(report_on({"a.json": VERSION_1.read_bytes()}))
    windows = b"\xef\xbb\xbf" + VERSION_1.read_bytes().replace(b"\n", b"\r\n")
    report = report_on({"a.json": windows, ".DS_Store": b"x", "__MACOSX/a.json": b"x"})
    assert (rows(report), report.skipped) == (clean, [])


def test_an_even_split_between_courses_needs_a_choice(report_on):
    files = {"a.json": progress("A"), "b.json": progress("B", course="other")}
    with pytest.raises(SetupError, match="--course"):
        report_on(files)
    assert [row["Student"] for row in rows(report_on(files, course="other"))] == ["B"]


def test_a_folder_with_nothing_usable_says_why(report_on):
    with pytest.raises(SetupError, match=r"all\.zip: it is a zip archive"):
        report_on({"all.zip": b"PK"})


def test_a_chapters_review_is_reported_but_not_counted_as_a_lesson(report_on):
    file = json.loads(VERSION_1.with_name("progress-v2-reviewed.json").read_bytes())
    (row,) = rows(report_on({"zoe.json": file}))
    finished = [value for heading, value in row.items() if heading.startswith("Finished: ")]
    assert row["Finished: 1.R Review of lines"] == finished[-1] == "1"
    assert int(row["Lessons finished"]) == finished.count("1") - 1

    file["lessons"]["ch1/slope"]["reviews"]["rise"]["soon"] = True
    [skipped] = report_on({"damaged.json": file}).skipped
    assert "reviews.rise.soon" in skipped.reason


HELPED = {
    "tasks": {"flat": {"doneAt": 5, "hintedAt": 9}, "steep": {"doneAt": 7, "hintedAt": 6}},
    "exercises": {"code": {"passedAt": 8, "solutionSeenAt": 4}},
}


def test_grades_tell_unaided_work_from_helped_work(report_on):
    files = {"a.json": pupil("Ana", " 007 ", **HELPED), "b.json": pupil("Ben", "12")}
    report = report_on(files, only=["ch1/slope"], title="Week 1")
    assert table(report, "grades.csv")[1] == ["Ana", "'007", "75.0", "25.0", "4", "1", "1", "1"]
    assert table(report, "moodle.csv") == [["ID number", "Week 1"], ["007", "75.0"], ["12", "0.0"]]
    assert table(report, "canvas.csv")[:3] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Points Possible", "", "", "", "", "100"],
        ["Ana", "", "007", "007", "", "75.0"],
    ]
    assert not report.remarks
    assert table(report_on({}, only=["1.1"], unaided=True), "moodle.csv")[1] == ["007", "25.0"]
    with pytest.raises(SetupError, match="no lesson 'ch1/slop'"):
        report_on({}, only=["ch1/slop"])


def test_no_score_goes_to_an_lms_under_a_doubtful_login(report_on):
    people = [("A", "a@x.org"), ("B", "A@x.org"), ("C", ""), ("D", "=1+1"), ("E", "e@x.org")]
    files = {f"{name}.json": pupil(name, login) for name, login in people}
    again = pupil("e", "E@x.org", **HELPED)
    again["student"]["id"] = "another browser"
    report = report_on(files | {"E2.json": again}, only=["ch1/slope"])
    assert table(report, "moodle.csv")[1:] == [["e@x.org", "75.0"]]
    assert [remark[0] for remark in report.remarks] == list("ABCD")


def test_the_zip_from_an_lms_is_read_as_it_comes(tmp_path):
    files = {
        "Ana_31_assignsubmission_file/work.json": progress("Ana"),
        "ben_late_7_99_work.zip": zipped({"work.json": progress("Ben"), "__MACOSX/._work": b"x"}),
        "cy.zip": b"PK",
        "huge.json": b" " * (10**7 + 1),
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    report = write_report(tmp_path / "all.zip", tmp_path / "out")
    assert [student.name for student in report.students] == ["Ana", "Ben"]
    assert [each.file for each in report.skipped] == ["cy.zip", "huge.json"]


def test_the_report_uses_the_courses_own_words_where_they_are_sound(report_on):
    file = progress()
    own = {"report.student": "Élève", "report.share": "{count.__class__}", "report.score": "{"}
    file["outline"] |= {"language": "fr", "words": own}
    report = report_on({"a.json": file})
    assert table(report, "grades.csv")[0][:3] == ["Élève", "Student ID or email", "Score (%)"]
    assert "3 of 4" in report.page.read_text(encoding="utf-8")


def test_memory_does_not_hold_the_classs_work(tmp_path):
    def peak(count):
        for n in range(count):
            file = did(str(n), labs={"line": {"session": "x" * 200_000, "at": 1}})
            (tmp_path / f"{n}.json").write_text(json.dumps(file))
        tracemalloc.start()
        write_report(tmp_path, tmp_path / ".out")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(4) + 500_000 > peak(40)
