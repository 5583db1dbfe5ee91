"""Training in a lab and in a project, the drawing pad and the grid of numbers."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support import axe, phone
from support.full_only import fuller
from support.labs import NativeLab
from support.sites import ROOT, built, compiled

COURSE = ROOT / "tests/training_course"
COUNT_WRITES = """() => { window.writes = 0; const write = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...all) { writes++; return write.apply(this, all) } }"""

NOTE_STATUS_WHEN_KEPT = """() => { const write = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        const { status } = document.querySelector("[data-exercise]").dataset;
        if (this.name === "trainings") window.statusWhenKept = status;
        return write.apply(this, given); }; }"""


@pytest.fixture
def home(server):
    server.sites["/training/"] = dict(built(COURSE).files)
    return f"{server.origin}/training/net/"


def test_training_yields_to_controls_pauses_out_of_sight_and_survives_a_reload(student, home):
    page = student.open(f"{home}lab/").page
    train, count = page.locator("[data-train]"), page.locator(".training-control .live")

    def passes(steps):
        page.wait_for_function("([e, n]) => e.textContent > n", arg=[count.element_handle(), steps])

    train.click()
    passes(50)
    student.set("rate", 0.1)
    expect(student.task("fit")).to_have_attribute("data-done", "true")
    expect(train).to_have_text("Pause")

    page.evaluate(COUNT_WRITES)
    for _ in range(12):
        passes(int(count.text_content()))
    assert page.evaluate("writes") < 12

    # Each move is answered after any slice that was on its way.
    page.evaluate("document.querySelector('.stage').style.translate = '0 -9999px'")
    slide = "range => range.dispatchEvent(new Event('input', {bubbles: true}))"
    page.evaluate("new Promise(done => new IntersectionObserver(done).observe(document.body))")
    seen = []
    for _ in range(3):
        page.locator("[name=rate]").evaluate(slide)
        student.settled()
        seen.append(int(count.text_content()))
    assert seen[1] == seen[2]
    page.evaluate("document.querySelector('.stage').style.translate = ''")
    passes(seen[2])

    page.reload()
    student.ready()
    expect(train).to_have_text("Train")
    assert int(count.text_content()) > seen[2]


def test_a_solution_trains_exactly_and_divergence_is_said(new_student, home):
    student = new_student("touch").open(f"{home}lab/")
    lesson = compiled(built(COURSE), "net/lab")
    student.finish(lesson)
    expect(student.lab().locator(".training-control .problem")).to_contain_text("diverged at step")
    student.solve_task(lesson.blocks[0]["tasks"][0])
    native = NativeLab(COURSE, "net/1-lab")
    native.set(rate=0.1, run=200)
    assert f">{student.readout('Loss').text_content()}<" in native.send("train", name="run")["view"]
    assert not axe.violations(student.page)


@pytest.mark.parametrize("by", ["mouse", *fuller("touch", "keyboard")])
def test_a_pad_and_a_grid_give_the_same_values_by_any_means(new_student, home, by):
    student = new_student(by).open(f"{home}inputs/")
    lesson = compiled(built(COURSE), "net/inputs")
    student.finish(lesson)
    native, seven = NativeLab(COURSE, "net/2-inputs"), lesson.blocks[0]["tasks"][0]
    student.solve_task(seven)
    ink = native.send("stroke", name="digit", to=seven["events"][-1]["to"])["view"]
    assert f">{student.readout('Ink').text_content()}<" in ink
    assert by != "keyboard" or not axe.violations(student.page)


def test_a_pad_that_follows_a_slider_is_whole_on_a_phone(new_student, home):
    student = new_student("touch").open(f"{home}inputs/")
    pad = student.lab().locator("[data-control=digit]")
    pad.evaluate(phone.REACH)
    expect(pad).to_be_in_viewport(ratio=0.99)


def test_a_project_resumes_after_other_work_and_its_results_survive_a_reload(student, home):
    page = student.open(f"{home}project/").page
    [record] = compiled(built(COURSE), "net/project").exercises
    cell, snippet = page.locator("[data-exercise]"), page.locator("[data-snippet]")
    resume = cell.get_by_role("button", name="Resume training")

    def stop_once_training():
        expect(cell.locator(".run-status")).to_contain_text("After step")
        cell.get_by_role("button", name="Stop").click()
        expect(resume).to_be_visible()
        return int(re.search(r"After step (\d+)", cell.locator(".loss-curve").inner_html())[1])

    endless = "print('begun')\n    open('left', 'w')\n    while True:"
    cell.locator(".cm-content").fill(record["solution"].replace("for _ in range(60):", endless))
    cell.get_by_role("button", name="Run").click()
    first = stop_once_training()
    resume.click()
    assert (second := stop_once_training()) > first
    expect(cell.locator("[data-output]")).to_have_text("begun")

    snippet.scroll_into_view_if_needed()
    snippet.locator(".cm-content").fill("import os\nprint(os.path.exists('left'))")
    snippet.get_by_role("button", name="Run").click()
    expect(snippet.locator("[data-output]")).to_have_text("False")
    with page.expect_download() as download:
        cell.locator("[data-download]").click()
    assert "'rows.csv': b'" in download.value.path().read_text()
    cell.locator("[data-action=step]").click()
    expect(cell).to_have_attribute("data-stepping", "")
    resume.click()
    assert stop_once_training() > second

    def model_after_a_reload():
        page.reload()
        with page.expect_download() as download:
            cell.get_by_role("button", name="Download the trained model").click()
        expect(cell.locator(".loss-curve")).to_be_visible()
        expect(resume).to_have_count(0)
        return np.load(download.value.path())["w"]

    assert model_after_a_reload().any()
    expect(cell.locator(".results")).to_contain_text("can’t go on")

    student.ready()
    cell.locator(".cm-content").fill(f"{record['solution']}\nopen('../3-project/exercise.py')")
    cell.get_by_role("button", name="Run").click()
    expect(cell.locator(".results")).to_contain_text("exercise.py is closed")
    page.evaluate(NOTE_STATUS_WHEN_KEPT)
    student.solve_exercise(record)
    assert page.evaluate("statusWhenKept") == "running"
    expect(cell.locator("[data-download-model]")).to_be_visible()
    assert model_after_a_reload() == pytest.approx([2, -1], abs=0.1)
    expect(cell.locator(".results")).to_contain_text("First prediction")
    expect(cell).to_have_attribute("data-status", "passed")

    # The training keeps its grade when an edit is taken back after a reload.
    editor = cell.locator(".cm-content")
    editor.press("Control+End")
    editor.press("#")
    model_after_a_reload()
    expect(cell.locator(".run-status")).to_have_text("Changed since the last run.")
    editor.press("Control+End")
    editor.press("Backspace")
    expect(cell.locator(".run-status")).to_contain_text("This code passed")
