"""No grade is changed or dropped unannounced."""

import html
import json
import re
import warnings
import zipfile

import pytest

from support.reports import pupil, table, zipped
from tinkerbook.author.commands.report import write_report

ALL_DONE = {
    "tasks": {"flat": {"doneAt": 5}, "steep": {"doneAt": 6}},
    "exercises": {"code": {"passedAt": 7, "code": "if a<b and c>d: print('&')\n"}},
    "questions": {"rise": {"firstRight": True, "firstAt": 8, "doneAt": 8}},
}


def all_done(day):
    """Steps that are done on different days are not one person's work."""
    text = re.sub(r'(?<=At": )\d+', lambda time: f"{day}{time[0]}", json.dumps(ALL_DONE))
    return json.loads(text)


def export(name, login="", day=1, id=None, work=None):
    """Of a course with one lesson of four steps."""
    work = work or all_done(day)
    file = pupil(name, login, **work) | {"exportedAt": day * 86_400_000}
    file["student"]["id"] = id or name
    del file["outline"]["lessons"][1:]
    return file


def scores(report):
    return {login: float(score) for login, score in table(report, "moodle.csv")[1:]}


def with_question(file):
    file["outline"]["lessons"][0]["questions"].append({"id": "new", "text": "New?"})
    return file


def with_lesson(file):
    lessons = file["outline"]["lessons"]
    lessons.append(lessons[0] | {"id": "ch1/next", "number": "1.2", "title": "Next"})
    return file


@pytest.mark.parametrize(
    ("ana", "ben", "expected", "remark"),
    [
        (dict, with_question, (100, 80), "Ana has 100% and not 80%"),
        (with_question, dict, (80, 100), "Ana has 80% and not 100%"),
        (with_lesson, dict, (50, 100), "Ben has 100% and not 50%"),
        (dict, with_lesson, (50, 50), "had 1.2 Next, so that work counts as not done: Ana."),
    ],
    ids=["question added", "question removed", "lesson removed", "lesson added"],
)
def test_a_course_that_changes_between_exports(report_on, ana, ben, expected, remark):
    files = {"a.json": ana(export("Ana", "a")), "b.json": ben(export("Ben", "b", day=2))}
    report = report_on(files)
    assert scores(report) == dict(zip("ab", expected, strict=True))
    (said,) = report.remarks
    assert remark in said and remark in report.page.read_text(encoding="utf-8")


def test_a_students_newest_file_says_what_they_were_set(report_on):
    files = {"1.json": export("Ana", "a"), "2.json": with_question(export("Ana", "a", day=2))}
    assert scores(report_on(files)) == {"a": 80}


def test_an_older_file_does_not_bring_a_removed_lesson_back(report_on):
    files = {"1.json": with_lesson(export("Ana", "a")), "2.json": export("Ana", "a", day=2)}
    report = report_on(files)
    assert scores(report) == {"a": 100}
    assert "Ana has 100% and not 50%" in report.remarks[0]


def published(file, day):
    file["outline"]["published_at"] = day * 86_400_000
    return file


@pytest.mark.parametrize("evidence", ["dates", "the new one's date", "an earlier export"])
def test_nor_does_a_late_export_from_an_old_copy(report_on, evidence):
    ana, ben = with_lesson(export("Ana", "a", day=5)), export("Ben", "b", day=4)
    files = {"a.json": ana, "b.json": ben}
    if evidence == "an earlier export":
        files["c.json"] = with_lesson(export("Cy", "c"))
    else:
        published(ben, 2)
    if evidence == "dates":
        published(ana, 1)
    report = report_on(files)
    assert (scores(report)["a"], scores(report)["b"]) == (50, 100)
    (said,) = report.remarks
    assert "Ben has 100% and not 50%" in said


def test_a_late_export_from_an_old_copy_does_not_remove_a_new_lesson(report_on):
    ana, ben = export("Ana", "a", day=5), with_lesson(export("Ben", "b", day=4))
    report = report_on({"a.json": published(ana, 1), "b.json": published(ben, 2)})
    assert scores(report) == {"a": 50, "b": 50}
    assert "counts as not done: Ana." in report.remarks[0]


def test_a_file_from_a_package_does_not_show_that_other_lessons_were_removed(report_on):
    files = {"a.json": with_lesson(export("Ana", "a"))}
    for name in "Ana", "Ben":
        files[f"{name}.json"] = export(name, name[0].lower(), day=2)
        files[f"{name}.json"]["outline"]["is_partial"] = True
    assert scores(report_on(files)) == {"a": 50, "b": 50}


def test_a_student_who_was_set_nothing_gets_no_score(report_on):
    files = {"a.json": with_lesson(export("Ana", "a")), "b.json": export("Ben", "b", day=2)}
    report = report_on(files, only=["ch1/next"])
    assert scores(report) == {"a": 0}
    assert table(report, "grades.csv")[2][:5] == ["Ben", "b", "", "", "0"]
    (said,) = report.remarks
    assert "Ben had no steps" in said


def moved(file, **places):
    """Each named lesson has a new address, and its work has followed."""
    for lesson in file["outline"]["lessons"]:
        old = lesson["id"]
        if new := places.get(old.removeprefix("ch1/")):
            lesson |= {"id": new, "formerly": [old]}
            file["lessons"] = {new if id == old else id: r for id, r in file["lessons"].items()}
    return file


@pytest.mark.parametrize("day", [1, 3], ids=["old version first", "old version last"])
@pytest.mark.parametrize(
    ("places", "only", "expected"),
    [
        ({"slope": "ch1/lines"}, [], (50, 50)),
        ({"next": "ch2/next"}, ["ch1"], (50, 100)),
        ({"slope": "ch2/slope"}, ["ch2"], (100, 100)),
        ({"slope": "ch2/slope", "next": "ch2/next"}, ["ch1"], (50, 50)),
    ],
    ids=["renamed", "moved out", "moved in", "chapter renamed"],
)
def test_a_lesson_that_moves_counts_once_and_where_it_was(report_on, places, only, expected, day):
    ana = with_lesson(export("Ana", "a", day=day))
    ben = moved(with_lesson(export("Ben", "b", day=2)), **places)
    report = report_on({"a.json": ana, "b.json": ben}, only=only)
    assert scores(report) == dict(zip("ab", expected, strict=True))
    assert bool(report.remarks) == (expected == (50, 100))


def with_own_steps(file):
    """A second lesson, whose one question is not done."""
    question = {"id": "new", "text": "New?"}
    with_lesson(file)["outline"]["lessons"][1] |= {
        "tasks": [],
        "exercises": [],
        "questions": [question],
    }
    return file


def joined(file):
    """That lesson has become a part of the first, which has lost a task."""
    (lesson,) = with_question(file)["outline"]["lessons"]
    lesson |= {"formerly": ["ch1/next"], "tasks": [t for t in lesson["tasks"] if t["id"] != "flat"]}
    return file


@pytest.mark.parametrize("day", [1, 3], ids=["old version first", "old version last"])
@pytest.mark.parametrize(
    ("only", "steps"), [([], 5), (["ch1"], 5), (["ch1/slope"], 4), (["1.1"], 4), (["ch1/next"], 1)]
)
def test_lessons_that_were_joined_count_once_and_as_each_student_had_them(
    report_on, only, steps, day
):
    ana, ben = with_own_steps(export("Ana", "a", day=day)), joined(export("Ben", "b", day=2))
    report = report_on({"a.json": ana, "b.json": ben}, only=only)
    assert [row.grade.total for row in report.rows] == [steps, 4]
    assert scores(report) == {"a": {5: 80, 4: 100, 1: 0}[steps], "b": 75}
    assert "The course changed between exports, in 1." in report.remarks[0]


def test_a_student_who_exported_before_and_after_a_join_has_each_step_once(report_on):
    files = {
        "1.json": with_own_steps(export("Ana", "a")),
        "2.json": joined(export("Ana", "a", day=2)),
    }
    assert scores(report_on(files)) == {"a": 75}


@pytest.mark.parametrize("browser", ["library", "her own, after an import"])
def test_work_that_counts_for_two_students_is_pointed_out(report_on, browser):
    files = {
        "a.json": export("Ana", "a", id="library"),
        "b.json": export("Ben", "b", day=2, id="library"),
        "z.json": export("Zoe", "z", day=3, id=browser, work=all_done(1)),
    }
    report = report_on(files)
    (said,) = report.remarks
    assert "counts for each of them: Ana; Zoe." in said
    assert "Ana; Zoe" in report.page.read_text(encoding="utf-8")


def test_one_move_in_the_same_millisecond_is_chance(report_on):
    work = {"tasks": {"flat": {"doneAt": 5}, "steep": {"doneAt": 5}}}
    files = {f"{name}.json": export(name, name, work=work) for name in ("Ana", "Ben")}
    assert not report_on(files).remarks


OTHER_WORK = {"tasks": {"flat": {"doneAt": 99}}}


@pytest.mark.parametrize(
    ("name", "login", "browser", "work"),
    [
        ("Kate", "k@x.org", "laptop", OTHER_WORK),
        ("Kate", "", "laptop", OTHER_WORK),
        ("bush, kate", "K@x.org", "phone", OTHER_WORK),
        ("Káte Bsuh", "k@x.org", "laptop", ALL_DONE),
        ("Katie Bush", "k@x.org", "phone", OTHER_WORK),
        ("Cathy", "k@x.org", "laptop", ALL_DONE),
    ],
)
def test_a_student_who_changes_their_name_is_one_student(report_on, name, login, browser, work):
    later = export("Kate Bush", "k@x.org", day=2, id="laptop", work=ALL_DONE)
    report = report_on({"1.json": export(name, login, id=browser, work=work), "2.json": later})
    assert [student.name for student in report.students] == ["Kate Bush"]
    assert scores(report) == {"k@x.org": 100}
    (said,) = report.remarks
    assert f"(Kate Bush, {name})" in said


@pytest.mark.parametrize(
    "people",
    [
        [("Kate Bush", "k"), ("Paddy Bush", "k")],
        [("Kate", "k"), ("Kate Bush", "kb")],
        [("Kate", ""), ("Kate Bush", ""), ("Kate Moss", "")],
        [("", ""), ("Kate", ""), ("Paddy", "")],
    ],
)
def test_students_who_share_a_browser_stay_apart(report_on, people):
    files = {
        f"{n}.json": export(*who, id="library", work={"tasks": {"flat": {"doneAt": n + 1}}})
        for n, who in enumerate(people)
    }
    assert len(report_on(files).students) == len(people)


def test_a_change_of_login_is_pointed_out(report_on):
    report = report_on({"1.json": export("Ana", "old"), "2.json": export("Ana", "new", day=2)})
    assert scores(report) == {"new": 100}
    assert "(new, old)" in report.remarks[0]


def test_no_member_of_a_zip_vanishes(tmp_path):
    members = [
        ("work.json", json.dumps(export("Ana", "a"))),
        ("work.json", json.dumps(export("Ben", "b"))),
        ("work.json", "{}"),
        (". Cy_31_assignsubmission_file/work.json", json.dumps(export("Cy", "c"))),
        ("empty.zip", zipped({})),
    ]
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for member in members:
            archive.writestr(*member)
    report = write_report(tmp_path / "all.zip", tmp_path / "out")
    assert scores(report) == {"a": 100, "b": 100, "c": 100}
    assert [each.file for each in report.skipped] == ["empty.zip", "work.json (3)"]


NAME = "Zoë <O'Neil> & co"
TEXT = json.dumps(export(NAME, "z"), indent=1, ensure_ascii=False)
ESCAPED = html.escape(TEXT, quote=False)
PAGE = '<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>{}</body></html>'


@pytest.mark.parametrize(
    "body",
    [
        "<p>" + ESCAPED.replace("\n ", "<br>&nbsp;").replace("\n", "<br>") + "</p>",
        "".join(f'<p dir="ltr">{line}</p>\r\n' for line in html.escape(TEXT).splitlines()),
        f"<h1>Week 1: {{Zoë}}</h1><pre>{ESCAPED}</pre><p>Thanks!</p>",
        f"Here it is:\r\n{TEXT}",
    ],
    ids=["line breaks", "paragraphs", "among other words", "plain text box"],
)
def test_a_file_pasted_as_online_text_is_read(report_on, body):
    report = report_on({"onlinetext.html": PAGE.format(body).encode()})
    assert (report.students[0].name, scores(report)) == (NAME, {"z": 100})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (PAGE.format(ESCAPED[:-50]).encode(), "cut short"),
        (TEXT[:-50].encode("utf-16"), "cut short"),
        ((TEXT + TEXT).encode(), "damaged"),
        (TEXT.encode("cp1252"), "other than UTF-8"),
        (PAGE.format("See my file.").encode(), "not a progress file"),
    ],
    ids=["cut", "cut, in UTF-16", "two in one", "ANSI", "a comment"],
)
def test_text_that_cannot_be_read_is_named_with_the_cause(report_on, content, reason):
    (skipped,) = report_on({"a.json": export("Ana"), "b.html": content}).skipped
    assert reason in skipped.reason


@pytest.mark.parametrize("title", ["1.2 Quiz", "May 5", "(Late) work", "¿Qué?", 'A, "b"', "007"])
def test_an_lms_gets_the_title_exactly(report_on, title):
    report = report_on({"a.json": export("Ana", "a")}, title=title)
    assert [table(report, name)[0][-1] for name in ("moodle.csv", "canvas.csv")] == [title] * 2
    assert not report.remarks


def test_a_title_that_cannot_go_to_an_lms_is_pointed_out(report_on):
    file = export("Ana", "a")
    file["outline"]["title"] = " =1+1"
    report = report_on({"a.json": file})
    assert table(report, "canvas.csv")[0][-1] == "'=1+1"
    assert "as a formula" in report.remarks[0]
    assert "Canvas ignores" in report_on({}, title="ML1 Final Score").remarks[0]
