"""Work outlasts a killed browser, a closing page, a large import and a slow start."""

import json
import os
import signal
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import Error, expect

from support import chromium, work
from support.deploys import LESSON, deploy
from support.full_only import fuller
from support.sites import ROOT
from support.student import Student

KEY = "lesson demo/controls"
# Each transaction waits behind this one, which never ends.
STALL = """() => new Promise((resolve) => {
    indexedDB.open("tinkerbook /c/ work").onsuccess = ({ target }) => {
        const rows = target.result.transaction("rows", "readwrite").objectStore("rows");
        const again = () => (rows.get("nothing").onsuccess = again);
        rows.get("nothing").onsuccess = () => resolve(void again());
    };
})"""


@pytest.fixture
def home(server):
    server.sites["/c/"] = deploy()
    return f"{server.origin}/c/"


def hold_python(context):
    held = []
    context.route("**/*.wasm.zst", lambda route: held.append(route))
    return held


def large_file(size):
    """Sixty lessons with thirty versions each, in just under `size` bytes."""
    file = json.loads((ROOT / "tests/fixtures/progress-v2.json").read_bytes())
    record = file["lessons"].pop("ch1/slope")
    for lesson in range(60):
        history = [
            {"code": f"# {lesson} {n} ".ljust(size // 1800 - 120, "x"), "at": n, "keptAt": n}
            for n in range(30, 0, -1)
        ]
        editor = {"code": f"x = {lesson}", "at": 31, "history": history}
        file["lessons"][f"big/{lesson}"] = record | {"exercises": {"code": editor}}
    return file | {"course": "engine-tests"}


@contextmanager
def killed_afterwards(browser, profile, home):
    """A student in a Chromium of their own, every process of which then gets SIGKILL."""
    context = browser.browser_type.launch_persistent_context(
        profile, executable_path=chromium.headless(), service_workers="block"
    )
    hold_python(context)
    context.pages[0].goto(home + LESSON)
    yield Student(context.pages[0])
    devtools = context.browser.new_browser_cdp_session()
    for process in devtools.send("SystemInfo.getProcessInfo")["processInfo"]:
        with suppress(ProcessLookupError):
            os.kill(process["id"], signal.SIGKILL)
    context.close()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL")
def test_a_killed_browser_keeps_an_import_and_the_typing_after_it(browser, home, tmp_path):
    file = large_file(900_000)
    with killed_afterwards(browser, tmp_path, home) as student:
        work.offer(student, file)
        work.expect_notice(student, "Imported")
        work.write_code(student, "typed = ")
        student.page.keyboard.type("123")
        student.page.wait_for_selector("html:not([data-saving])", state="attached")
    with killed_afterwards(browser, tmp_path, home) as student:
        expect(work.editor(student)).to_have_text("typed = 123")
        assert work.export(student)["lessons"].items() >= file["lessons"].items()


def test_a_file_at_the_limit_imports_twice_exports_and_is_undone(student, home):
    file = large_file(10**7)
    assert 9.8e6 < len(json.dumps(file)) <= 1e7
    student.page.goto(home)
    work.offer(student, file)
    work.expect_notice(student, "Imported")
    expect(work.offer(student, file)).to_contain_text("already here")
    assert work.export(student)["lessons"] == file["lessons"]
    expect(student.page.locator("#work-dialog .outcome")).not_to_contain_text("over 10 MB")
    student.page.get_by_role("button", name="Undo this import").click()
    work.expect_notice(student, "undone")
    assert work.export(student)["lessons"] == {}


@pytest.mark.parametrize("database", ["late", *fuller("silent")])
def test_a_page_that_closes_before_the_database_answers_loses_nothing(student, home, database):
    work.stored(student.open(home + LESSON))
    other = student.page.context.new_page()
    other.goto(home + "licences/")
    other.evaluate(STALL)
    work.write_code(student, "last = 'words'")
    student.page.goto(home + LESSON)
    student.question("colour").get_by_label("Blue").check()
    student.question("colour").get_by_role("button").click()
    if database == "silent":
        work.expect_notice(student.ready(), "storage is not answering")
    other.close()
    expect(work.editor(student)).to_have_text("last = 'words'")
    expect(student.question("colour")).to_have_attribute("data-result", "right")
    expect(student.page.locator("#notices > p")).to_have_count(0)


def test_a_tab_of_an_earlier_release_is_heard_as_it_writes(student, home):
    old = student.page.context.new_page()
    old.goto(home + "licences/")
    record = json.loads((ROOT / "tests/fixtures/progress-v1.json").read_bytes())["lessons"]
    record = record["ch1/slope"] | {"labs": {}, "tasks": {}}

    def write():
        text = json.dumps({"version": 1, "epoch": 0, "record": record})
        old.evaluate(
            "([k, text]) => localStorage.setItem(k, text)", [f"tinkerbook /c/ {KEY}", text]
        )

    record["exercises"] = {"exercise": {"code": "old = 1", "at": 1}}
    write()
    student.open(home + LESSON).set("size", 42)
    expect(work.editor(student)).to_have_text("old = 1")
    record["exercises"] = {"exercise": {"code": "old = 2", "at": 2}}
    record["tasks"] = {"count_three": {"doneAt": 2}}
    write()
    expect(work.editor(student)).to_have_text("old = 2")
    work.expect_ticks(student, "grow", "count_three")


@pytest.mark.first_visit
def test_a_saved_lab_takes_no_orders_until_it_is_on_show(student, home):
    student.open(home + LESSON).set("size", 42)
    page, lab = student.page, student.lab()
    page.evaluate(
        "caches.keys().then((all) => Promise.all(all.map((each) => caches.delete(each))))"
    )
    held = hold_python(page.context)
    with page.context.expect_event("request", lambda request: ".wasm" in request.url):
        page.reload()
    for control in ["[name=size]", "[data-press=step]", "[data-do=reset]", "[data-moves]"]:
        expect(lab.locator(control).first).to_be_disabled()
    lab.locator("[name=size]").dispatch_event("input")
    expect(student.lab("small").locator("[name=size]")).to_be_enabled()
    page.context.unroute_all()
    for route in held:
        with suppress(Error):
            route.continue_()
    expect(student.ready().readout("Size")).to_have_text("42")
    student.activate(lab.locator("[data-press=step]"))
    expect(student.readout("Steps")).to_have_text("1")


def test_unsaved_work_is_not_left_by_a_link_and_an_embed_can_export_it(student, server, home):
    frame = (
        f'<link rel=icon href=data:,><iframe src="{LESSON}?embed=exercise" width=900 height=600>'
    )
    server.sites["/c/"] = deploy() | {"host.html": frame.encode()}
    student.page.add_init_script(work.BLOCK)
    student.page.goto(home + "host.html")
    embed = student.page.frame_locator("iframe")
    embed.locator(".cm-content").fill("mine = 1")
    embed.locator("[data-exercise] .brief").evaluate(
        "brief => brief.insertAdjacentHTML('beforeend', '<a href=../marks/>A term</a>')"
    )
    with student.page.context.expect_page():
        embed.get_by_role("link", name="A term").click()
    notice = embed.locator(".notice", has_text="can’t save")
    notice.get_by_role("button", name="Your work").click()
    expect(embed.locator("#work-dialog")).to_have_attribute("data-state", "ready")
    embed.get_by_role("button", name="Export").click()
    expect(embed.locator("#work-dialog .outcome")).to_contain_text("only what you did on this page")
    assert "mine = 1" in embed.get_by_label("Your work as text").input_value()

    with student.page.expect_event("dialog") as asked:
        student.page.once("dialog", lambda dialog: dialog.dismiss())
        student.page.evaluate("frames[0].location.reload()")
    assert asked.value.type == "beforeunload"
    expect(embed.locator(".cm-content")).to_have_text("mine = 1")
