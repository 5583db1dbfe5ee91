"""Python's start: snapshots, failed downloads and stuck workers."""

import json
import shutil

import pytest
import zstandard
from playwright.sync_api import expect

from support.full_only import fuller
from support.profiles import HAS_LEFT_THE_LIGHT_HALF
from support.sites import DEMO, built
from support.student import Student
from tinkerbook.author.runtime.halves import light_half, split, the_rest
from tinkerbook.author.runtime.packs import make_pack, startup_modules
from tinkerbook.author.runtime.wasm import function_bodies

pytestmark = pytest.mark.first_visit

SNAPSHOT = """async change => {
    const cache = await caches.open((await caches.keys()).find(name => name.includes("runtime")));
    const key = (await cache.keys()).find(request => request.url.includes("snapshot"));
    const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
    await cache.delete(key);
    if (change === "flipped") bytes[bytes.length >> 1] ^= 1;
    const kept = change === "cut short" ? bytes.subarray(0, 1e6) : change === "empty" ? "" : bytes;
    const name = change === "stale" ? `${key.url}0` : key.url;
    if (change !== "missing") await cache.put(name, new Response(kept));
}"""

KEPT_LIGHT_HALVES = """async () => {
    const cache = await caches.open((await caches.keys()).find(name => name.includes("runtime")));
    return (await cache.keys()).map(request => request.url).filter(url => url.includes("/light-"));
}"""

LAB = """
import random
import time
import unicodedata
from dataclasses import dataclass

from tinkerbook import Lab, Readout, choice


@dataclass(frozen=True)
class State:
    act: str = choice("Act", ["rest", "draw", "stick", "fail", "encode", "name"])


def view(s):
    if s.act == "encode":
        return [Readout("Act", "中".encode("gb2312").hex())]
    if s.act == "name":
        return [Readout("Act", unicodedata.name("é"))]
    if s.act == "draw":
        import numpy.random

        drawn = {"Python": random.random(), "NumPy": numpy.random.rand()}
        return [Readout(source, number, decimals=12) for source, number in drawn.items()]
    while s.act == "stick":
        time.monotonic()
    return [Readout("Act", {"rest": "resting"}[s.act])]


lab = Lab(State, view)
"""


def stocked(student):
    student.page.wait_for_selector('html[data-stocked="true"]', state="attached")


def has_a_spare(student):
    student.page.wait_for_selector('html[data-spare="true"]', state="attached")


def how_it_started(student):
    return student.page.locator("html").get_attribute("data-start")


@pytest.fixture(scope="module")
def unruly_site(tmp_path_factory):
    root = tmp_path_factory.mktemp("unruly")
    for name, act in {"1-lab": "rest", "2-next": "rest", "3-rare": "name"}.items():
        (root / "a" / name).mkdir(parents=True)
        lab = f'```lab one\nstart = {{ act = "{act}" }}\n```\n'
        (root / "a" / name / "lesson.md").write_text(f'+++\ntitle = "{name}"\n+++\n{lab}')
        (root / "a" / name / "lab.py").write_text(LAB, encoding="utf-8")
    shutil.copy(DEMO / "course.toml", root)
    (root / "a/chapter.md").write_text('+++\ntitle = "A"\n+++\n')
    return built(root)


@pytest.fixture
def unruly(server, unruly_site):
    server.sites["/unruly/"] = unruly_site.files
    return f"{server.origin}/unruly/a/lab/"


@pytest.mark.parametrize("change", ["flipped", *fuller("missing", "stale", "cut short", "empty")])
def test_a_good_snapshot_is_used_and_a_bad_one_is_not(student, demo, change):
    stocked(student.open(f"{demo}demo/marks/"))
    assert how_it_started(student) == "light"
    student.page.evaluate(SNAPSHOT, change)
    stocked(student.open(f"{demo}demo/marks/"))
    assert how_it_started(student) == ("light" if change in ("missing", "stale") else "normal")
    student.open(f"{demo}demo/controls/").set("size", 42)
    assert how_it_started(student) == "snapshot"
    assert len(student.page.evaluate(KEPT_LIGHT_HALVES)) == 2
    expect(student.task("grow")).to_have_attribute("data-done", "true")


@pytest.mark.full
def test_the_home_page_gets_python_ready_for_the_first_lesson(student, demo):
    student.page.goto(demo)
    has_a_spare(student)
    student.page.context.route("**/*.zst", lambda route: route.abort())
    student.page.goto(f"{demo}demo/controls/")
    assert how_it_started(student.ready()) == "spare"
    student.open(f"{demo}demo/controls/")
    assert how_it_started(student) == "snapshot"


@pytest.mark.parametrize(
    ("act", "shown"), [("encode", "d6d0"), ("name", "LATIN SMALL LETTER E WITH ACUTE")]
)
def test_a_move_that_the_light_half_cannot_make_is_made_by_the_whole(student, unruly, act, shown):
    assert how_it_started(student.open(unruly)) == "light"
    student.set("act", act, "one")
    expect(student.readout("Act", "one")).to_have_text(shown)
    assert how_it_started(student) != "light"
    assert student.page.evaluate(HAS_LEFT_THE_LIGHT_HALF)


@pytest.mark.parametrize("lesson", ["lab", "rare"], ids=["for a move", "to open"])
def test_a_return_that_needs_the_whole_gets_it_from_then_on(student, unruly, lesson):
    stocked(student.open(unruly))
    assert student.page.evaluate(KEPT_LIGHT_HALVES)
    student.open(unruly.replace("/lab/", f"/{lesson}/")).set("act", "encode", "one")
    expect(student.readout("Act", "one")).to_have_text("d6d0")
    assert how_it_started(student) == "snapshot"
    assert student.page.evaluate(KEPT_LIGHT_HALVES) == []
    assert student.page.evaluate(HAS_LEFT_THE_LIGHT_HALF)


def test_a_lab_that_the_light_half_cannot_open_starts_on_the_whole(student, unruly):
    student.open(unruly.replace("/lab/", "/rare/")).set("act", "rest", "one")
    expect(student.readout("Act", "one")).to_have_text("resting")
    assert how_it_started(student) == "normal"


@pytest.mark.parametrize("lacking", [1, *fuller(None)], ids=["the largest function", "everything"])
def test_a_light_half_that_cannot_start_is_replaced(student, server, demo, complaints, lacking):
    files = server.sites["/sub/demo/"]
    halves = [
        next(address for address in files if f"/{half}-pyodide-" in address)
        for half in ("light", "rest")
    ]
    whole = startup_modules()["pyodide.asm.wasm"]
    sizes = list(map(len, function_bodies(whole)))
    largest = sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True)[:lacking]
    pieces = split(whole, set(largest))
    files[halves[0]] = zstandard.compress(light_half(pieces))
    files[halves[1]] = make_pack(the_rest(pieces), 1)
    student.open(f"{demo}demo/controls/").set("size", 42)
    expect(student.task("grow")).to_have_attribute("data-done", "true")
    assert how_it_started(student) == "normal"
    complaints.clear()


def test_the_next_lesson_claims_a_spare_python_once(student, unruly):
    page = student.open(unruly).page
    has_a_spare(student)
    notes = page.evaluate("({ ...sessionStorage })")
    page.locator("a[rel=next]").click()
    page.wait_for_url("**/next/")
    assert how_it_started(student.ready()) == "spare"

    duplicate = Student(page.context.new_page())
    duplicate.page.add_init_script(f"Object.assign(sessionStorage, {json.dumps(notes)})")
    assert how_it_started(duplicate.open(unruly)) == "snapshot"
    duplicate.page.close()
    student.set("act", "encode", "one")
    expect(student.readout("Act", "one")).to_have_text("d6d0")
    assert how_it_started(student) == "spare"


def test_the_home_page_fetches_no_python_for_a_student_who_saves_data(student, demo):
    fetched = []
    student.page.context.on("request", lambda request: fetched.append(request.url))
    student.page.add_init_script(
        "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
    )
    student.page.goto(demo)
    expect(student.page.locator("html")).to_have_attribute("data-stocked", "false")
    assert fetched and [name for name in fetched if "/runtime/" in name] == []


@pytest.mark.full
def test_a_lab_can_import_anything_and_random_numbers_differ_between_visits(student, unruly):
    stocked(student.open(unruly))
    drawn = set()
    for _ in range(2):
        student.open(unruly).set("act", "draw", "one")
        assert how_it_started(student) == "snapshot"
        drawn |= {student.readout(source, "one").inner_text() for source in ("Python", "NumPy")}
        student.do({"type": "reset"}, "one")
    assert len(drawn) == 4


def test_a_lab_survives_an_error_and_an_endless_loop(student, unruly):
    student.page.clock.install()
    failure = student.open(unruly).lab("one").locator(".failure")
    student.set("act", "fail", "one")
    expect(failure).to_contain_text("KeyError")
    student.lab("one").locator("[value=stick]").check()
    student.page.clock.fast_forward(11_000)
    expect(failure).to_contain_text("timeout")
    student.do({"type": "reset"}, "one")
    expect(failure).to_be_empty()
    expect(student.readout("Act", "one")).to_have_text("resting")


@pytest.mark.parametrize("file", ["/light-pyodide-", *fuller("/light-native-", "/controls-")])
@pytest.mark.parametrize("how", ["missing", "garbled"])
def test_a_failed_download_offers_retry(student, server, demo, complaints, file, how):
    files = server.sites["/sub/demo/"]
    [address] = [address for address in files if file in address and ".ipynb" not in address]
    good = files.pop(address)
    if how == "garbled":
        files[address] = b"<html>Sign in to this network</html>"
    student.page.goto(f"{demo}demo/controls/")
    expect(student.page.locator("html")).to_have_attribute("data-python", "failed")
    expect(student.page.get_by_text("The size starts at 10.")).to_be_visible()
    student.lab().locator("[name=size]").fill("42")

    files[address] = good
    student.page.get_by_role("button", name="Retry").click()
    expect(student.ready().task("grow")).to_have_attribute("data-done", "true")
    complaints.clear()


def test_a_stalled_download_offers_retry(new_student, demo, complaints):
    student = new_student(service_workers="block")
    student.page.context.route("**/*.wasm.zst", lambda route: None)
    # The worker's patience is real time, so its timers are made to run fast.
    hurry = "const wait = setTimeout; self.setTimeout = (f, ms) => wait(f, ms / 20);"
    student.page.context.route(
        "**/worker-*.js",
        lambda route: route.fulfill(
            body=f"{{{hurry}}}{route.fetch().text()}", content_type="text/javascript"
        ),
    )
    student.page.goto(f"{demo}demo/controls/")
    expect(student.page.get_by_role("button", name="Retry")).to_be_visible()
    complaints.clear()


def test_a_stalled_script_offers_retry(student, demo):
    student.page.clock.install()
    student.page.context.route("**/worker-*.js", lambda route: None)
    student.page.goto(f"{demo}demo/controls/", wait_until="domcontentloaded")
    student.page.clock.fast_forward(61_000)
    expect(student.page.get_by_role("button", name="Retry")).to_be_visible()


@pytest.mark.parametrize(
    ("lack", "cause"),
    [("WebAssembly", "WebAssembly is turned off"), ("Array.prototype.toSorted", "too old")],
)
def test_a_browser_that_cannot_run_python_is_told_why(student, demo, lack, cause):
    student.page.add_init_script(f"delete globalThis.{lack}")
    student.page.goto(f"{demo}demo/controls/")
    expect(student.page.locator("#python-status .failed")).to_contain_text(cause)
    expect(student.page.locator("html")).to_have_attribute("data-python", "failed")


def test_scripts_served_as_plain_text_are_named_as_the_cause(student, demo, complaints):
    student.page.context.route(
        "**/*.js", lambda route: route.fulfill(body="", content_type="text/plain")
    )
    student.page.goto(f"{demo}demo/controls/")
    expect(student.page.get_by_text("sends its scripts as “text/plain”")).to_be_visible()
    complaints.clear()
