"""A packed chapter, inside an LMS."""

import pytest
from playwright.sync_api import expect

from support.lms import FilesOnly, Learner, lms_files
from support.sites import ROOT, compiled, shared_host
from tinkerbook.author.commands.scorm import pack_scorm
from tinkerbook.author.site.server import SiteServer


@pytest.fixture
def server():
    with SiteServer({}, handler=FilesOnly) as server:
        yield server


def pack(server, course, *only):
    site = pack_scorm(ROOT / "tests" / course, shared_host(), only)
    server.sites["/lms/"] = lms_files(site.files)
    return site, f"{server.origin}/lms/"


def go_to(learner, lesson):
    learner.page.locator(f'a[data-lesson="{lesson}"]').click()
    learner.page.wait_for_url(f"**/{lesson}/index.html")
    learner.ready()


@pytest.mark.first_visit
def test_a_chapter_is_finished_on_two_devices_and_the_score_never_falls(new_student, server):
    site, home = pack(server, "review_course", "sums")
    first, *others = site.lessons
    steps = [len(each.questions) + len(each.tasks) for each in site.lessons.values()]
    laptop, library = new_student().page, new_student().page

    ana = Learner(laptop, home, "ana")
    go_to(ana, first.id)
    laptop.evaluate("window.isDown = true")
    ana.finish(site.lessons[first])
    expect(ana.launch.locator("#status")).to_contain_text("has not been recorded")
    laptop.evaluate("window.isDown = false")
    share = 100 * steps[0] // sum(steps)
    ana.wait_for_score(share)
    expect(ana.launch.locator("#status")).to_have_text(f"Score recorded: {share}%")
    held = ana.held
    assert held["cmi.core.lesson_status"] == "incomplete"

    ben = Learner(laptop, home, "ben")
    expect(ben.page.locator("#continue b")).to_have_text("Start")
    expect(ben.page.locator(".meter[data-finished]")).to_have_count(0)
    assert ben.held["cmi.core.score.raw"] == "0"

    ana = Learner(library, home, "ana", held)
    expect(ana.page.locator(".meter[data-finished]")).to_have_count(1)
    for lesson in others:
        go_to(ana, lesson.id)
        ana.finish(site.lessons[lesson])
    ana.wait_for_score(100)
    assert ana.held["cmi.core.lesson_status"] == "completed"
    commits = library.evaluate("commits")
    assert commits == sorted(commits) and commits[0] == share

    ana = Learner(laptop, home, "ana", {**ana.held, "cmi.suspend_data": ""})
    expect(ana.launch.locator("#status")).to_have_text("Score recorded: 100%")
    assert ana.held["cmi.core.lesson_status"] == "completed"


@pytest.mark.first_visit
@pytest.mark.full
def test_one_lesson_runs_code_and_reaches_nothing_that_was_left_out(new_student, server):
    site, home = pack(server, "code_course", "code/basics")
    lesson = compiled(site, "code/basics")
    ana = Learner(new_student().page, home, "ana").ready()
    ana.solve_exercise(lesson.exercises[0])
    ana.wait_for_score(100)

    ana.page.evaluate("document.querySelector('.brand').href = '../packages/'")
    ana.page.locator(".brand").click()
    expect(ana.page.locator("#notices")).to_contain_text("not part of this activity")
    assert ana.page.evaluate("navigator.serviceWorker.getRegistrations()") == []

    ana.lms.goto(ana.page.url)
    expect(ana.lms.locator("#notices")).to_contain_text("outside your learning platform")
    expect(ana.lms.locator(".meter[data-finished]")).to_have_count(0)


@pytest.mark.first_visit
def test_activities_share_one_stored_python(new_student, server):
    site, home = pack(server, "review_course", "sums")
    server.sites["/week-2/"] = server.sites["/lms/"]
    laptop, first = new_student().page, next(iter(site.lessons))
    ana = Learner(laptop, home, "ana")
    go_to(ana, first.id)
    ana.page.wait_for_selector("html[data-stocked]")

    ana = Learner(laptop, f"{server.origin}/week-2/", "ana")
    go_to(ana, first.id)
    assert ana.page.locator("html").get_attribute("data-start") in ("snapshot", "spare")
    assert laptop.evaluate("caches.keys()") == ["tinkerbook-runtime:/tinkerbook-scorm/"]
