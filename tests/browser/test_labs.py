import re

import pytest
from playwright.sync_api import expect

from support.authoring import FRONT, LAB, TASK, TASKS, course
from support.full_only import fuller
from support.sites import DEMO, built, compiled


@pytest.mark.parametrize("by", ["mouse", *fuller("touch", "keyboard")])
def test_every_kind_of_control_works(new_student, demo, by):
    student = new_student(by).open(f"{demo}demo/controls/")
    student.finish(compiled(built(DEMO), "demo/controls"))
    expect(student.page.locator('[data-task][data-done="false"]')).to_have_count(0)


@pytest.fixture
def at_lab(student, demo):
    return student.open(f"{demo}demo/controls/")


def done(student, task):
    return student.task(task).get_attribute("data-done") == "true"


def test_the_page_is_whole_without_scripts(new_student, demo):
    student = new_student(java_script_enabled=False)
    student.page.goto(f"{demo}demo/controls/")
    expect(student.page.locator("h1")).to_have_text("Controls </script> & <b>all</b>")
    expect(student.readout("Size")).to_have_text("10")
    expect(student.readout("Size", "small")).to_have_text("20")
    expect(student.lab().locator(".formula .katex-html")).to_have_text("2×10=20")
    expect(student.task("grow")).to_contain_text("32 to go.")
    expect(student.lab().locator(".note")).to_have_text("<i>apple</i>")


@pytest.mark.first_visit
def test_what_is_done_while_python_loads_is_applied(student, demo):
    held = []
    student.page.context.route("**/*.wasm.zst", lambda route: held.append(route))
    with student.page.context.expect_event("request", lambda request: ".wasm" in request.url):
        student.page.goto(f"{demo}demo/controls/")
    student.lab().locator("[name=size]").fill("42")
    student.lab().locator("[data-press=step]").click(click_count=2)
    expect(student.page.locator("#python-status progress")).to_be_visible()
    expect(student.lab()).to_have_attribute("aria-busy", "true")
    held[0].continue_()
    student.ready()
    assert done(student, "grow")
    expect(student.readout("Steps")).to_have_text("2")


def test_a_hundred_fast_moves_end_on_the_last(at_lab):
    slider = at_lab.lab().locator("[name=size]")
    slider.focus()
    slider.evaluate("""input => {
        for (let value = 100; value > 0; value--) {
            input.value = value > 1 ? value : 42;
            input.dispatchEvent(new Event("input", { bubbles: true }));
        }
    }""")
    at_lab.settled()
    assert at_lab.readout("Size").inner_text() == "42"
    assert done(at_lab, "grow")
    expect(slider).to_be_focused()

    box, mouse = slider.bounding_box(), at_lab.page.mouse
    mouse.move(box["x"] + 0.42 * box["width"], box["y"] + 10)
    mouse.down()
    mouse.move(box["x"] + box["width"] + 30, box["y"] + 10, steps=100)
    mouse.up()
    assert at_lab.settled().readout("Size").inner_text() == "100"
    assert done(at_lab, "grow"), "a task stays ticked"


def test_typed_values(at_lab):
    problem = at_lab.lab().locator("[data-control=count] .problem")
    at_lab.set("count", "three")
    expect(problem).to_contain_text("“three” is not a number")
    at_lab.set("count", "3.1")
    assert not done(at_lab, "count_three")
    at_lab.set("count", " 3,0 ")
    assert done(at_lab, "count_three")
    expect(problem).to_be_empty()

    at_lab.set("size", "101")
    expect(at_lab.lab().locator("[data-control=size] .problem")).to_contain_text("0 to 100")
    at_lab.set("size", "40 cm")
    at_lab.activate(at_lab.lab().locator('[data-control=size] [data-step="1"]'))
    expect(at_lab.task("grow")).to_contain_text("1 to go.")
    at_lab.lab().locator("[name=rate]").fill("-2")
    expect(at_lab.readout("Rate")).to_have_text("0.01")

    for text, result in [("2", "wrong"), ("6/2", "right")]:
        at_lab.answer("three", text=text)
        expect(at_lab.question("three")).to_have_attribute("data-result", result)
    at_lab.answer("three", text="three")
    expect(at_lab.question("three").locator(".problem")).to_contain_text("not a number")


def test_a_prediction_opens_its_explanation_once_committed(at_lab):
    form = at_lab.question("sunrise")
    expect(form.get_by_text("It has so far.")).to_be_hidden()
    key = form.locator(".option", has_text="Yes").get_by_text("The right answer")
    form.get_by_label("No").check()
    expect(key).to_be_hidden()
    at_lab.activate(form.locator("button"))
    expect(key).to_be_visible()
    expect(form.get_by_text("It has so far.")).to_be_visible()
    expect(form).to_have_attribute("data-result", "wrong")
    expect(form.get_by_label("Yes")).to_be_disabled()


def test_answers_that_are_not_yet_checked_outlast_a_reload(at_lab):
    typed, chosen = at_lab.question("three"), at_lab.question("colour")
    at_lab.answer("three", text="2")
    typed.locator("input").fill("3")
    chosen.get_by_label("Blue").check()
    at_lab.page.reload()
    expect(typed.locator("input")).to_have_value("3")
    expect(chosen.get_by_label("Blue")).to_be_checked()
    expect(at_lab.page.locator("[data-quiz][data-result]")).to_have_count(0)


def test_maths_is_typeset_in_a_solution_and_announced_once(student, server, tmp_path):
    lab = LAB.replace('slider("Size"', r'slider(r"Learning rate $\eta$"') + TASK
    files = {"c/1-a/lesson.md": FRONT + TASKS, "c/1-a/lab.py": lab}
    server.sites["/c/"] = built(course(tmp_path, files)).files
    student.open(f"{server.origin}/c/c/a/")
    student.task("grow").get_by_role("button", name="Show me").click()
    expect(student.page.locator("#announcer")).to_contain_text("Set “Learning rate η” to")
    expect(student.lab().locator(".guest .katex")).to_be_visible()


def test_controls_act_on_the_solution_on_show_and_earn_nothing(at_lab):
    at_lab.set("size", 7)
    at_lab.task("grow").get_by_role("button", name="Show me").click()
    expect(at_lab.readout("Size")).to_have_text("42")
    assert not done(at_lab, "grow")
    at_lab.do({"type": "back"})
    expect(at_lab.readout("Size")).to_have_text("7")

    at_lab.task("grow").get_by_role("button", name="Show me").click()
    expect(at_lab.readout("Size")).to_have_text("42")
    expect(at_lab.task("grow")).to_contain_text("This meets the goal.")
    at_lab.activate(at_lab.lab().locator('[data-control=size] [data-step="1"]'))
    expect(at_lab.readout("Size")).to_have_text("43")
    expect(at_lab.task("grow")).to_contain_text("1 to go.")
    at_lab.set("size", 42)
    assert not done(at_lab, "grow")

    at_lab.activate(at_lab.task("divide").locator(".task-text"))
    at_lab.task("divide").get_by_role("button", name="Show me").click()
    expect(at_lab.lab().locator("[name=guess]")).to_have_value("4.28571")
    at_lab.do({"type": "commit"})
    expect(at_lab.task("divide")).to_contain_text("This meets the goal.")
    assert not done(at_lab, "divide")
    at_lab.do({"type": "leave"})
    expect(at_lab.readout("Size")).to_have_text("7")
    expect(at_lab.task("grow")).to_contain_text("35 to go.")

    at_lab.set("size", 42)
    helped = at_lab.task("grow").locator(".task-text")
    expect(helped).to_have_attribute("data-helped", "After Show me")


def test_a_challenge_has_its_own_state_and_waits_for_a_commit(at_lab):
    at_lab.set("size", 7)
    expect(at_lab.lab().locator("[name=guess]")).to_be_hidden()
    at_lab.do({"type": "begin", "name": "divide"})
    expect(at_lab.lab().locator(".stage")).to_be_focused()
    expect(at_lab.readout("Size")).to_have_text("30")
    expect(at_lab.lab().locator("[name=size]")).to_be_disabled()
    expect(at_lab.lab().locator("[data-moves=resize]")).to_be_disabled()
    at_lab.set("guess", "4")  # It ends with Enter, which commits.
    expect(at_lab.task("divide")).to_contain_text("Not yet.")
    at_lab.lab().locator("[name=guess]").fill("30/7")
    at_lab.page.keyboard.press("Tab")
    at_lab.settled()
    assert not done(at_lab, "divide")
    at_lab.do({"type": "commit"})
    assert done(at_lab, "divide")
    at_lab.do({"type": "leave"})
    expect(at_lab.lab().locator(".stage")).to_be_focused()
    expect(at_lab.readout("Size")).to_have_text("7")


def test_play_runs_to_the_end_and_stops(at_lab):
    play = at_lab.lab().locator("[data-play]")
    play.click()
    expect(at_lab.readout("Steps")).to_have_text("5")
    expect(play).to_have_text("Play")
    play.click()
    expect(at_lab.page.locator("#notices")).to_contain_text("That changes nothing from here.")


def test_a_drag_across_a_point_does_not_pick_it(at_lab):
    at_lab.drag(at_lab.lab().locator("[data-moves=spot]"), (4, 8))
    expect(at_lab.lab().locator("[data-moves=spot]")).to_have_accessible_name(re.compile("4, 8"))
    expect(at_lab.lab().locator("[data-picks=gone][aria-pressed=true]")).to_have_count(0)


def test_a_link_shows_a_state_but_earns_and_overwrites_nothing(new_student, demo):
    teacher = new_student()
    teacher.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    teacher.open(f"{demo}demo/controls/").set("size", 42)
    teacher.do({"type": "copy"})
    link = teacher.page.evaluate("navigator.clipboard.readText()")

    student = new_student().open(f"{demo}demo/controls/")
    student.set("size", 7)
    student.page.goto("about:blank")
    student.open(link)
    expect(student.readout("Size")).to_have_text("42")
    student.set("lit", True)
    assert not done(student, "grow")
    student.do({"type": "back"})
    expect(student.readout("Size")).to_have_text("7")

    student.page.goto(link)
    expect(student.readout("Size")).to_have_text("42")
    student.page.go_back()
    expect(student.readout("Size")).to_have_text("7")

    for bad in ['{"size":999}', '{"size":"x"}', '{"gone":[7]}', '{"other":1}', "[1]", "{"]:
        student.page.goto(f"{demo}demo/controls/#lab=tasks&state={bad}")
        notice = student.page.locator("#notices .notice", has_text="This link is damaged")
        notice.get_by_role("button").click()
        expect(student.readout("Size")).to_have_text("7")


def test_a_printed_page_keeps_the_plots_and_drops_the_controls(at_lab):
    at_lab.page.emulate_media(media="print", color_scheme="dark")
    expect(at_lab.lab().locator(".frame")).to_be_visible()
    expect(at_lab.lab().locator("[name=size]")).to_be_hidden()
    expect(at_lab.lab().locator("[data-control=size] [data-typed]")).to_be_visible()
    expect(at_lab.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
