"""Labs and editors on a small phone. Finishing a lesson by touch measures the rest."""

import pytest
from playwright.sync_api import expect

from support import phone, pictures, work
from support.authoring import FRONT, course
from support.cells import CODE_COURSE, Cell
from support.sites import built
from support.student import centre


@pytest.fixture
def address(server):
    server.sites["/sub/"] = dict(built(CODE_COURSE, "code/basics").files)
    return f"{server.origin}/sub/code/basics/"


def test_a_slider_follows_a_slide_or_a_tap_but_not_a_scroll(new_student, demo):
    student = new_student("touch").open(f"{demo}demo/controls/")
    slider, size = student.lab().locator("[name=size]"), student.readout("Size")
    slider.evaluate(phone.REACH)
    x, y = centre(slider)

    slider.tap()
    expect(size).to_have_text("50")
    with phone.measured(slider):
        student.swipe((x, y), (x - 30, y + 2), (5, y + 30))
        expect(size).to_have_text("0")

    student.swipe((x + 60, y), (x + 62, y - 30), (x + 64, y - 90))
    student.page.wait_for_function("document.querySelector('#lab-tasks .controls').scrollTop > 0")
    student.settled()
    expect(slider).to_have_value("0")
    expect(size).to_have_text("0")


def test_a_lab_keeps_what_matters_in_sight_and_still(new_student, demo):
    student = new_student("touch").open(f"{demo}demo/controls/")
    lab, page = student.lab(), student.page
    more = lab.locator('[data-control=size] [data-step="1"]')

    # The view comes back to a plot that changes.
    lab.locator(".view").evaluate("view => { view.style.paddingBottom = '400px' }")
    lab.locator(".view").evaluate("view => { view.scrollTop = view.scrollHeight }")
    student.activate(more)
    expect(lab.locator(".frame")).to_be_in_viewport(ratio=0.99)
    lab.locator(".view").evaluate("view => { view.style.paddingBottom = '' }")

    # A readout that grows to many lines moves no control, with or without tasks.
    for name in ["tasks", "small"]:
        button = student.lab(name).locator('[data-control=size] [data-step="1"]')
        with phone.measured(button):
            student.activate(button)
            student.readout("Rate", name).evaluate("it => { it.textContent = '1234 '.repeat(30) }")

    # Nor does a hint, the end of a solution, or a message about a typed value.
    student.using = phone.measured
    pinned = lab.locator(".pinned")
    student.activate(pinned.get_by_text("Hint"))
    expect(pinned.get_by_text("Slide it.")).to_be_in_viewport(ratio=1)
    pinned.get_by_text("Show me").tap()
    expect(student.readout("Size")).to_have_text("42")
    student.activate(more)
    student.set("size", "many")
    student.activate(more)

    student.activate(student.task("divide").locator(".task-text"))
    pinned.get_by_text("Start").tap()
    expect(lab.locator("[name=guess]")).to_be_in_viewport(ratio=1)
    student.do({"type": "leave"})

    for width, height in [(360, 740), (740, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        phone.survey(lab)


def test_the_next_tasks_controls_come_into_sight_once_the_student_pauses(new_student, demo):
    student = new_student("touch")
    student.page.clock.install()
    lab = student.open(f"{demo}demo/controls/").lab()
    student.set("size", 41)
    student.page.clock.pause_at(student.page.evaluate("Date.now()") / 1000 + 60)
    more = lab.locator('[data-control=size] [data-step="1"]')
    more.evaluate(phone.REACH)
    before = more.bounding_box()
    more.tap()
    expect(student.task("grow")).to_have_attribute("data-done", "true")
    expect(lab).to_have_attribute("aria-busy", "false")
    assert more.bounding_box() == before

    student.page.clock.run_for(1000)
    for name in ["fruit", "lit"]:
        expect(lab.locator(f"[data-control={name}]")).to_be_in_viewport(ratio=0.99)


def test_a_keyboard_that_shortens_the_page_leaves_the_box_its_message_and_a_plot(new_student, demo):
    student = new_student("touch").open(f"{demo}demo/controls/")
    lab = student.lab()
    box = lab.locator("[name=count]")
    box.evaluate(phone.REACH)
    box.tap()
    student.page.set_viewport_size({"width": 360, "height": phone.ABOVE_KEYBOARD})
    student.set("count", "many")
    problem = lab.locator("[data-control=count] .problem")
    expect(problem).to_contain_text("number")
    for part in [box, problem, lab.locator(".pinned"), lab.locator(".frame")]:
        expect(part).to_be_in_viewport(ratio=0.99)

    student.page.set_viewport_size({"width": 360, "height": 640})
    expect(lab.get_by_role("button", name="Step")).to_be_visible()


def test_a_wide_formula_stacks_or_breaks_or_else_shows_that_it_scrolls(
    new_student, server, tmp_path
):
    terms = [f"x_{{{n}}}" for n in range(30)]
    formulas = [
        r"m = \beta_1 m + (1 - \beta_1) g \qquad v = \beta_2 v + (1 - \beta_2) g^2 + \epsilon",
        " + ".join(terms),
        r"\left(" + r" \qquad ".join(terms) + r"\right)",
    ]
    prose = "".join(f"\n$$\n{formula}\n$$\n" for formula in formulas)
    server.sites["/wide/"] = built(course(tmp_path, {"c/1-a/lesson.md": FRONT + prose})).files
    page = new_student("touch").open(f"{server.origin}/wide/c/a/").page
    pair, long_sum, unbreakable = page.locator(".maths").all()

    first, second = (each.bounding_box() for each in pair.locator(".katex-display").all())
    assert second["y"] >= first["y"] + first["height"]
    is_cut = "it => it.scrollWidth > it.clientWidth"
    assert [each.evaluate(is_cut) for each in (pair, long_sum, unbreakable)] == [False, False, True]

    def has_shadow(formula):
        formula.evaluate("it => { it.style.color = 'transparent' }")
        drawn = formula.screenshot()
        formula.evaluate("it => { it.style.background = 'none' }")
        return pictures.difference(page, drawn, formula.screenshot())["most"] > 5

    assert has_shadow(unbreakable)
    assert not has_shadow(long_sum)


def test_the_extra_keys_type_as_a_keyboard_does(new_student, address):
    cell = Cell(new_student("touch").open(address).page)
    cell.write("f")
    for key in "([*])":
        cell.button(key).tap()
    assert cell.code == "f([*])"
    cell.button("Indent").tap()
    assert cell.code == "    f([*])"
    cell.button("Undo typing").tap()
    assert cell.code == "f([*])"
    expect(cell.editor).to_be_focused()


def test_a_key_tapped_after_reset_loses_no_code(new_student, address):
    student = new_student("touch").open(address)
    cell = Cell(student.page)
    cell.write("mine = 1")
    cell.button("Reset").tap()
    cell.editor.tap()
    cell.button("*").tap()
    expect(cell.button("Reset")).to_be_visible()
    expect(work.earlier_code(student).locator("pre")).to_have_text(["mine = 1"])


def test_a_notice_keeps_clear_of_run_and_expires(new_student, address):
    student = new_student("touch")
    student.page.clock.install()
    cell = Cell(student.open(f"{address}#lab=gone").page)
    notice = cell.page.locator(".notice", has_text="no longer has")
    cell.write("x = 1\n" * 60)
    cell.page.evaluate("location.hash = 'lab=lost'")
    cell.root.locator(".source").evaluate("source => source.scrollIntoView()")
    expect(notice).to_have_count(1)
    cell.page.wait_for_function("""() => document.querySelector("#notices").getBoundingClientRect()
        .bottom <= document.querySelector(".exercise .toolbar").getBoundingClientRect().top""")
    expect(notice).to_be_in_viewport(ratio=1)
    expect(cell.button("Run")).to_be_in_viewport(ratio=1)
    cell.page.clock.fast_forward(6000)
    expect(notice).to_have_count(0)


def test_an_editor_shows_the_way_out_and_prints_long_lines_whole(student, address):
    cell = Cell(student.open(address).page)
    way_out = cell.root.get_by_text("Esc, then Tab")
    expect(way_out).to_be_hidden()
    cell.write(f"total = {' + '.join(map(str, range(100)))}")
    expect(way_out).to_be_visible()
    cell.page.emulate_media(media="print")
    assert cell.root.locator(".cm-scroller").evaluate("it => it.scrollWidth <= it.clientWidth")
