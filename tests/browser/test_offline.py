"""The service worker, against a host that caches as GitHub Pages does."""

import re
import time

import pytest
from playwright.sync_api import expect

from support import work
from support.authoring import FRONT, LAB, TASK, TASKS, course
from support.deploys import EXERCISE, LESSON, PROSE, deploy
from support.offline import disconnect, unreliable
from support.sites import built
from support.student import Student

pytestmark = pytest.mark.first_visit

QUESTION = "::: question sky\nIs it up?\n\n- [x] Yes\n  > It is.\n- [ ] No\n  > Look.\n:::\n"
RIGHT = "def double(x): return x + x"
IS_ACTIVE = """async ([base, revision]) => {
    const found = await navigator.serviceWorker.getRegistration();
    if (!found?.scope.endsWith(base) || found.installing || found.waiting) return false;
    const kept = await (await caches.open(`tinkerbook-site:${base}`)).keys();
    const isCurrent = kept.some(({ url }) => decodeURIComponent(url).endsWith(revision));
    return isCurrent && found.active?.state === "activated";
}"""
# Requests that reach the old worker as the browser is stopping it, until a second attempt begins.
SPOIL_A_HANDOVER = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    const ask = () => registration.waiting && fetch(document.styleSheets[0].href).catch(() => {});
    const asking = setInterval(ask, 10);
    let attempts = 0;
    registration.onupdatefound = () => ++attempts > 1 && clearInterval(asking);
    navigator.serviceWorker.oncontrollerchange = () => clearInterval(asking);
}"""
KEPT = """async () => (await Promise.all((await caches.keys()).map(
    async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url)))).flat()"""


@pytest.fixture
def host(server):
    server.sites["/c/"] = deploy()
    with unreliable(server):
        yield server


@pytest.fixture
def student(new_student):
    return new_student(service_workers="allow")


def until(student, holds):
    """Playwright's own wait takes a pending promise for a true value."""
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        student.page.wait_for_timeout(100)


def install(student, host, base="/c/"):
    revision = re.search(r'"revision":"(.+?)"', host.sites[base]["sw.js"].decode())[1]
    student.open(host.origin + base + LESSON)
    student.page.wait_for_selector("html[data-stocked]", state="attached")
    until(student, lambda: student.page.evaluate(IS_ACTIVE, [base, revision]))


def test_after_one_lesson_the_whole_course_works_offline(student, host):
    home = f"{host.origin}/c/"
    install(student, host)
    big = [path for path in host.asked if path.startswith("/c/runtime/")]
    assert len(big) == len(set(big))
    assert host.asked.index("/c/sw.js") > max(
        i for i, p in enumerate(host.asked) if "/modules-" in p
    )

    host.network = "slow"
    student.open(home + "demo/marks/")
    disconnect(student, host)
    for address in ["", "licences/", "demo/marks", "demo/marks/index.html", LESSON + "?x=1"]:
        student.page.goto(home + address)
        expect(student.page.locator(".brand")).to_have_js_property("href", home)
    student.ready().set("size", 42)
    work.expect_ticks(student, "grow")
    work.run_code(student, f"import statistics\n{RIGHT}", "passed")
    outline = work.export(student)["outline"]
    assert outline["lessons"] and outline["published_at"] > 0
    student.page.keyboard.press("Escape")
    expect(work.search(student, "platypus").locator("mark")).to_have_text("platypus")


@pytest.mark.full
def test_a_dropped_download_is_resumed_and_pages_say_how_it_stands(student, host, complaints):
    home, status = f"{host.origin}/c/", student.page.locator("#offline-status")
    student.page.goto(home)
    expect(status).to_contain_text("Open a lesson")
    host.lost = {"/c/licences/"}
    student.open(home + LESSON)
    expect(status).to_contain_text("not saved for offline use yet")
    host.lost, host.asked = set(), []
    expect(status).to_contain_text("works offline")
    assert "/c/demo/marks/" not in host.asked
    complaints.clear()

    disconnect(student, host)
    student.page.goto(home + "licences/")
    expect(status).to_contain_text("works offline")


def test_the_course_can_be_installed_under_a_sub_path(student, host):
    student.page.goto(f"{host.origin}/c/licences/")
    devtools = student.page.context.new_cdp_session(student.page)
    found = devtools.send("Page.getAppManifest")
    assert found["errors"] == []
    assert {found["manifest"][key] for key in ("id", "scope", "startUrl")} == {f"{host.origin}/c/"}
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}


def test_a_redeploy_keeps_the_students_work_and_the_runtime(student, host):
    install(student, host)
    student.set("size", 42)
    student.set("fruit", "pear")
    work.write_code(student, RIGHT)

    host.sites["/c/"], host.asked = deploy(revised=True), []
    student.page.goto(f"{host.origin}/c/")
    install(student, host)
    expect(student.page.locator("main")).to_contain_text("wombat")
    expect(student.page.locator("[data-task]").first).to_have_attribute("data-task", "visit")
    work.expect_ticks(student, "grow")
    expect(student.readout("Size")).to_have_text("42")
    student.set("snack", "pear")
    expect(work.editor(student)).to_have_text(RIGHT)
    assert not [path for path in host.asked if "/runtime/" in path]


@pytest.mark.full
def test_an_old_tab_keeps_its_files_until_it_closes(student, host):
    install(student, host)
    old_files = {f"{host.origin}/c/{name}" for name in deploy()}
    host.sites["/c/"] = files = deploy(revised=True, new_runtime=True)
    old_files -= {f"{host.origin}/c/{name}" for name in files}
    new = Student(student.page.context.new_page())
    install(new, host)
    new.open(f"{host.origin}/c/{LESSON}")  # Each visit invites the worker to drop older files.

    disconnect(student, host)
    work.run_code(student, RIGHT, "passed")
    expect(work.search(student, "platypus").locator("mark")).to_have_text("platypus")

    student.page.close()
    new.open(f"{host.origin}/c/{LESSON}")
    expect(new.page.locator("main")).to_contain_text("wombat")
    until(new, lambda: old_files.isdisjoint(new.page.evaluate(KEPT)))
    assert len([url for url in new.page.evaluate(KEPT) if "/snapshot-" in url]) == 1


@pytest.mark.full
def test_a_redeploy_takes_over_though_another_tab_is_busy(student, host, complaints):
    install(student, host)
    student.page.evaluate(SPOIL_A_HANDOVER)
    host.sites["/c/"] = deploy(revised=True)
    install(Student(student.page.context.new_page()), host)
    complaints.clear()  # One of the busy tab's requests may be cut off.


@pytest.mark.full
def test_a_course_nested_in_another_shares_nothing_with_it(student, host):
    host.sites["/c/inner/"] = deploy(revised=True, new_runtime=True)
    install(student, host)
    student.set("size", 42)
    install(student, host, "/c/inner/")
    work.expect_ticks(student)
    kept = set(student.page.evaluate(KEPT))
    work.reset(student, "the course")
    student.ready()

    disconnect(student, host)
    for base, animal, ticks in [("/c/", "platypus", ["grow"]), ("/c/inner/", "wombat", [])]:
        student.open(host.origin + base + LESSON)
        expect(student.page.locator("main")).to_contain_text(animal)
        work.expect_ticks(student, *ticks)
    assert set(student.page.evaluate(KEPT)) == kept


@pytest.mark.full
def test_a_preview_has_no_service_worker(student, host, complaints):
    install(student, host)
    host.sites["/c/"] = deploy(offline=False)
    assert "sw.js" not in host.sites["/c/"]
    student.page.reload()
    until(
        student,
        lambda: (
            not student.page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)")
        ),
    )
    complaints.clear()  # The old worker's check for an update meets a 404.


@pytest.mark.full
def test_a_site_that_has_moved_still_redirects(student, host):
    install(student, host)
    host.sites["/new/"], host.network = host.sites["/c/"], "moved"
    student.page.goto(f"{host.origin}/c/{LESSON}", wait_until="commit")
    student.page.wait_for_url(f"{host.origin}/new/{LESSON}")
    student.ready().set("size", 42)
    work.expect_ticks(student, "grow")


@pytest.mark.full
def test_a_chapter_on_a_phone_half_of_it_offline_and_then_in_another_browser(
    new_student, host, tmp_path
):
    parts = {
        "lesson.md": FRONT + TASKS + PROSE + QUESTION,
        "lab.py": LAB + TASK,
        "exercise.py": EXERCISE,
    }
    files = {f"c/{at}/{name}": text for at in ("1-a", "2-b") for name, text in parts.items()}
    site = built(course(tmp_path, files))
    host.sites["/c/"] = site.files
    lessons, home = site.course.lessons, f"{host.origin}/c/"
    phone = new_student("touch", service_workers="allow")
    phone.page.goto(home)
    phone.page.locator(f'.cards [data-lesson="{lessons[0].id}"]').tap()
    for lesson in lessons:
        phone.page.wait_for_url(f"{home}{lesson.id}/")
        phone.ready().finish(site.lessons[lesson])
        if lesson is lessons[0]:
            phone.page.wait_for_selector("html[data-stocked]", state="attached")
            phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            disconnect(phone, host)
        if lesson is not lessons[-1]:
            phone.page.locator("a[rel=next]").tap()
    file = work.export(phone)

    host.network, laptop = "up", new_student()
    laptop.open(f"{home}{lessons[-1].id}/")
    work.offer(laptop, file)
    expect(laptop.page.locator('[data-task][data-done="false"]')).to_have_count(0)
    expect(laptop.page.locator('[data-quiz]:not([data-result="right"])')).to_have_count(0)
    assert work.export(laptop.ready())["lessons"].keys() == {lesson.id for lesson in lessons}
