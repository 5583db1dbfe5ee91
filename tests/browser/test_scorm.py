"""Packed lessons, inside an LMS."""

from datetime import datetime, timedelta
from functools import cache

import pytest
from playwright.sync_api import expect

from support.lms import SCORE, Learner, Moodle
from support.sites import ROOT, compiled, shared_host
from tinkerbook.author.commands.scorm import pack_scorm

pytestmark = pytest.mark.first_visit


@pytest.fixture
def server():
    with Moodle() as moodle:
        yield moodle


@cache
def package(course, only):
    return pack_scorm(ROOT / "tests" / course, shared_host(), [only])


@pytest.fixture
def chapter(server):
    """Two lessons of one question each, and a review of four."""
    site = package("review_course", "sums")
    server.upload("week-1", site.files)
    return site.lessons


@pytest.fixture
def lesson(server):
    """It has one question."""
    site = package("review_course", "sums/adding")
    server.upload("week-1", site.files)
    return compiled(site, "sums/adding")


def shows(learner, score):
    expect(learner.status).to_have_text(f"Score recorded: {score}%")
    assert learner.held == (score, "completed" if score == 100 else "incomplete")


def forget_network_errors(complaints):
    complaints[:] = [each for each in complaints if not each.startswith("Failed to load")]


def test_a_chapter_is_finished_on_two_devices_and_the_score_never_falls(
    new_student, server, chapter
):
    first, *others = chapter
    laptop, library = new_student().page, new_student().page
    ana = Learner(server, laptop, "ana").go_to(first)
    ana.finish(chapter[first])
    shows(ana, 16)
    ana.page.wait_for_selector("html[data-stocked]")
    laptop.goto("about:blank")  # An open page may still be fetching what an upload removes.

    server.upload("week-1", package("review_course", "sums").files)
    ben = Learner(server, laptop, "ben")
    expect(ben.page.locator("#continue b")).to_have_text("Start")
    shows(ben, 0)
    ben.go_to(first)
    assert laptop.evaluate("caches.keys()") == ["tinkerbook-runtime:/tinkerbook-scorm/"]
    assert ben.page.locator("html").get_attribute("data-start") in ("snapshot", "spare")

    server.scores.clear()
    ana = Learner(server, library, "ana")
    expect(ana.page.locator(".meter[data-finished]")).to_have_count(1)
    for lesson in others:
        ana.go_to(lesson).finish(chapter[lesson])
    shows(ana, 100)
    assert server.scores == sorted(server.scores)

    ana.attempts[-1]["cmi.suspend_data"] = ""
    shows(Learner(server, laptop, "ana"), 100)


def test_a_score_is_called_recorded_only_once_it_is(new_student, server, chapter, complaints):
    adding, halving, review = chapter
    tab = new_student().page
    ana = Learner(server, tab, "ana").go_to(adding)
    tab.context.set_offline(True)
    ana.finish(chapter[adding])
    expect(ana.status).to_contain_text("has not been recorded yet")
    assert ana.held == (0, "incomplete")
    tab.context.set_offline(False)
    shows(ana, 16)

    server.is_down = True
    ana.go_to(halving).finish(chapter[halving])
    expect(ana.status).to_contain_text("has not been recorded yet")
    server.is_down = False
    shows(ana, 33)

    # A beacon that the server drops, which a reload makes good.
    server.is_down = True
    tab.evaluate("cannotWait = true")
    ana.go_to(review).finish(chapter[review])
    expect(ana.status).to_contain_text("Score sent: 100%")
    assert ana.held == (33, "incomplete")
    server.is_down = False
    ana.page.wait_for_selector("html:not([data-saving])")
    shows(Learner(server, tab, "ana"), 100)
    forget_network_errors(complaints)


LOOK_AT_THE_TAB = """() => {
  parent.cannotWait = false;
  document.dispatchEvent(new Event("visibilitychange"));
  return new Promise((resolve) => setTimeout(resolve));
}"""


@pytest.mark.parametrize("fate", ["sent", pytest.param("lost", marks=pytest.mark.full)])
def test_an_old_tab_does_not_repeat_its_score_over_a_higher_one(
    new_student, server, chapter, complaints, fate
):
    adding, *_ = chapter
    tab = new_student().page
    ana = Learner(server, tab, "ana").go_to(adding)
    shows(ana, 0)
    tab.evaluate("cannotWait = true")
    tab.context.set_offline(fate == "lost")
    ana.finish(chapter[adding])
    expect(ana.status).to_contain_text("sent: 16%" if fate == "sent" else "not been recorded yet")
    if fate == "lost":
        tab.clock.set_fixed_time(datetime.now() + timedelta(hours=1))
    ana.attempts[-1][SCORE] = "40"  # As another device leaves it.
    tab.context.set_offline(False)

    said = "sent: 16%" if fate == "sent" else "When you are online, reload"
    ana.launch.evaluate(LOOK_AT_THE_TAB)
    expect(ana.status).to_contain_text(said)
    expect(ana.open_from_contents().status).to_contain_text(said)
    assert ana.held == (40, "incomplete")
    shows(Learner(server, tab, "ana"), 40)
    forget_network_errors(complaints)


@pytest.mark.parametrize(
    "how",
    [
        "expired",
        pytest.param("expired, and by beacon", marks=pytest.mark.full),
        pytest.param("another student signed in", marks=pytest.mark.full),
    ],
)
def test_a_student_who_is_signed_out_is_told_to_reload(
    new_student, server, lesson, how, complaints
):
    tab = new_student().page
    ana = Learner(server, tab, "ana").ready()
    ana.page.wait_for_selector("html[data-stocked]")
    if "expired" in how:
        server.sessions.clear()
    else:
        server.log_in(tab, "ben")
    tab.evaluate("yes => (cannotWait = yes)", "beacon" in how)
    ana.finish(lesson)
    expect(ana.status).to_contain_text("Reload the page, sign in")
    server.log_in(tab, "ana")
    tab.evaluate("cannotWait = true")
    expect(ana.open_from_contents().status).to_contain_text("Reload the page, sign in")
    assert ana.held == (0, "incomplete")
    shows(Learner(server, tab, "ben"), 0)
    shows(Learner(server, tab, "ana"), 100)
    forget_network_errors(complaints)


@pytest.mark.parametrize("has_any_arrived", [True, pytest.param(False, marks=pytest.mark.full)])
def test_what_the_lms_page_gives_back_is_not_taken_for_recorded(
    new_student, server, lesson, complaints, has_any_arrived
):
    tab = new_student().page
    server.is_down = not has_any_arrived
    ana = Learner(server, tab, "ana").ready()
    server.is_down = True
    ana.finish(lesson)
    expect(ana.status).to_contain_text("has not been recorded yet")
    expect(ana.open_from_contents().ready().status).to_contain_text("has not been recorded yet")
    if not has_any_arrived:
        ana = Learner(server, tab, "ana").ready()
    server.is_down = False
    shows(ana, 100)
    shows(ana.open_from_contents(), 100)
    forget_network_errors(complaints)


@pytest.mark.full
def test_ticks_outlast_a_package_that_lacks_their_steps(new_student, server, chapter):
    _, halving, _ = chapter
    tab = new_student().page
    ana = Learner(server, tab, "ana").go_to(halving)
    ana.finish(chapter[halving])
    shows(ana, 16)
    tab.goto("about:blank")  # An open page may still be fetching what an upload removes.
    server.upload("week-1", package("review_course", "sums/adding").files)
    shows(Learner(server, tab, "ana"), 16)
    tab.goto("about:blank")
    server.upload("week-1", package("review_course", "sums").files)
    ana = Learner(server, new_student().page, "ana")
    expect(ana.page.locator(".meter[data-finished]")).to_have_count(1)


def is_unanswered(learner):
    expect(learner.ready().question("pair")).not_to_have_attribute("data-result", "right")
    shows(learner, 0)


def test_a_new_attempt_starts_with_nothing_done(new_student, server, lesson):
    laptop = new_student().page
    for anew in (False, True):
        is_unanswered(ana := Learner(server, laptop, "ana", anew=anew))
        ana.finish(lesson)
        shows(ana, 100)


@pytest.mark.full
def test_so_does_one_begun_on_another_device_or_in_another_activity(new_student, server, lesson):
    laptop, phone = new_student().page, new_student().page
    ana = Learner(server, laptop, "ana").ready()
    ana.finish(lesson)
    shows(ana, 100)
    is_unanswered(Learner(server, phone, "ana", anew=True))
    is_unanswered(Learner(server, laptop, "ana"))

    server.upload("resit", package("review_course", "sums/adding").files)
    is_unanswered(Learner(server, laptop, "ana", "resit"))


@pytest.mark.full
def test_an_attempt_from_a_package_that_gave_no_ids_keeps_its_work(new_student, server, lesson):
    tab = new_student().page
    ana = Learner(server, tab, "ana").ready()
    ana.finish(lesson)
    shows(ana, 100)
    del ana.attempts[-1]["cmi.core.lesson_location"]
    ana = Learner(server, tab, "ana").ready()
    expect(ana.question("pair").locator("[value=two]")).to_be_checked()
    shows(ana, 100)


@pytest.mark.full
def test_a_preview_is_not_called_recorded(new_student, server, lesson):
    server.is_preview = True
    expect(Learner(server, new_student().page, "ana").status).to_contain_text("may not count")


@pytest.mark.full
def test_a_second_tab_takes_nothing_back(new_student, server, chapter):
    adding, halving, _ = chapter
    tab = new_student().page
    one = Learner(server, tab, "ana").go_to(adding)
    shows(one, 0)
    other = Learner(server, tab.context.new_page(), "ana").go_to(halving)
    other.finish(chapter[halving])
    shows(other, 16)
    one.finish(chapter[adding])
    shows(one, 33)


@pytest.mark.full
def test_an_attempt_of_which_nothing_arrived_is_taken_up_again(
    new_student, server, lesson, complaints
):
    tab = new_student().page
    server.is_down = True
    ana = Learner(server, tab, "ana").ready()
    ana.finish(lesson)
    expect(ana.status).to_contain_text("has not been recorded yet")
    ana = Learner(server, tab, "ana").ready()
    expect(ana.status).to_contain_text("has not been recorded yet")
    assert ana.attempts == [{}]
    server.is_down = False
    shows(ana, 100)
    forget_network_errors(complaints)


@pytest.mark.full
def test_so_is_one_that_another_device_has_gone_on_with(new_student, server, chapter, complaints):
    adding, halving, _ = chapter
    laptop, phone = new_student().page, new_student().page
    server.is_down = True
    ana = Learner(server, laptop, "ana").go_to(adding)
    ana.finish(chapter[adding])
    expect(ana.status).to_contain_text("has not been recorded yet")
    ana.page.wait_for_selector("html:not([data-saving])")
    laptop.context.set_offline(True)
    laptop.goto("about:blank")
    server.is_down = False
    ana = Learner(server, phone, "ana").go_to(halving)
    ana.finish(chapter[halving])
    shows(ana, 16)
    laptop.context.set_offline(False)
    shows(Learner(server, laptop, "ana"), 33)
    shows(Learner(server, laptop, "ana", anew=True).go_to(adding), 0)
    forget_network_errors(complaints)


def test_a_laptop_gets_its_own_layout_and_keeps_the_score_in_sight(new_student, server):
    server.upload("week-1", package("course", "demo/controls").files)
    tab = new_student(viewport={"width": 1280, "height": 600}).page
    ana = Learner(server, tab, "ana").ready()
    view, panel = (ana.lab().locator(part).bounding_box() for part in (".view", ".panel"))
    assert view["x"] + view["width"] <= panel["x"] + 1
    for scrolled in (0, 240, 1000):
        tab.evaluate("y => scrollTo(0, y)", scrolled)
        expect(ana.status).to_be_in_viewport(ratio=0.99)


@pytest.mark.full
def test_one_lesson_runs_code_and_reaches_nothing_that_was_left_out(new_student, server):
    site = package("code_course", "code/basics")
    server.upload("week-1", site.files)
    exercise = compiled(site, "code/basics").exercises[0]
    tab = new_student().page
    ana = Learner(server, tab, "ana").ready()
    ana.solve_exercise(exercise)
    shows(ana, 100)

    ana = Learner(server, tab, "ana", anew=True).ready()
    shows(ana, 0)
    editor = ana.page.locator(f'[data-exercise="{exercise["id"]}"]')
    editor.get_by_text("Earlier code").click()
    expect(editor.locator("details pre").first).to_have_text(exercise["solution"])

    ana.page.evaluate("document.querySelector('.brand').href = '../packages/'")
    ana.page.locator(".brand").click()
    expect(ana.page.locator("#notices")).to_contain_text("not part of this activity")
    assert ana.page.evaluate("navigator.serviceWorker.getRegistrations()") == []

    tab.goto(ana.page.url)
    expect(tab.locator("#notices")).to_contain_text("outside your learning platform")
    expect(tab.locator(".meter[data-finished]")).to_have_count(0)
