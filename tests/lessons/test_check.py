"""`check` finds no fault in the course, and has nothing to warn of."""

import shutil
from dataclasses import replace

import pytest

from support.sites import COURSE, built, compiled
from tinkerbook.author.checks.ids import IDS_FILE, review_ids
from tinkerbook.author.commands.check import check_course


def test_the_whole_course_proves_itself_with_no_warning(host):
    assert list(map(str, check_course(COURSE, host).course.warnings)) == []


def test_the_lesson_has_every_part(site, lesson_id):
    lesson = compiled(site, lesson_id)
    challenges = sum(task["challenge"] for task in lesson.tasks)
    assert 4 <= len(lesson.tasks) - challenges <= 6
    assert challenges
    assert list(map(len, [lesson.predictions, lesson.exercises, lesson.questions])) == [1, 1, 3]
    assert "mistake-callout" in lesson.body and "context-callout" in lesson.body
    assert lesson.picture and lesson.reference


@pytest.fixture
def id_warnings(tmp_path):
    """The review adds new ids to the record, so it is given a copy."""
    shutil.copy(COURSE / IDS_FILE, tmp_path)
    site = built(COURSE)
    return review_ids(replace(site, course=replace(site.course, root=tmp_path)), accept=False)


def test_no_recorded_id_is_gone(id_warnings):
    assert [warning.message for warning in id_warnings] == []


@pytest.mark.full
def test_every_id_is_recorded(id_warnings, tmp_path):
    reviewed, committed = ((root / IDS_FILE).read_text("utf-8") for root in (tmp_path, COURSE))
    assert reviewed == committed, f"Run `python build.py check`, and commit {IDS_FILE}."
