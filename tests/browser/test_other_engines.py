"""The engine in Firefox and WebKit. tests/lessons finishes a real lesson in each on every run."""

import pytest
from selenium.webdriver import Keys

from support.authoring import FRONT, LAB, TASK, TASKS, course
from support.cells import CODE_COURSE, PATIENCE
from support.deploys import EXERCISE, PROSE
from support.fence import DEEP, FRAME, KEPT_IN, OVERFLOW, REACH_OUT
from support.sites import DEMO, built, compiled

pytestmark = [pytest.mark.full, pytest.mark.first_visit]

SNIPPET = "[data-snippet]"


def test_a_student_can_finish_a_lesson_and_return_to_it(visitor, server, tmp_path):
    parts = {"lesson.md": FRONT + TASKS + PROSE, "lab.py": LAB + TASK, "exercise.py": EXERCISE}
    site = built(course(tmp_path, {f"c/1-a/{name}": text for name, text in parts.items()}))
    server.sites["/course/"] = site.files
    visitor.driver.get(f"{server.origin}/course/c/a/")
    visitor.find('[data-python="ready"][data-start="light"]')
    visitor.run("import functools\ndef f(): functools.partial(f)()\nf()", "error")
    visitor.run("import numpy as np\nprint(np.random.rand())", "failed")
    visitor.finish(compiled(site, "c/a"))
    visitor.find('[data-start="light"][data-stocked="true"]')

    visitor.driver.refresh()
    visitor.find('[data-python="ready"][data-start="snapshot"]')
    assert not visitor.driver.find_elements("css selector", '[data-task][data-done="false"]')
    visitor.run("while True: pass", "stopped")


def test_code_runs_and_stops_inside_the_fence(visitor, server):
    server.sites["/code/"] = built(CODE_COURSE, "code/basics").files
    visitor.driver.get(f"{server.origin}/code/code/basics/")
    visitor.find('[data-stocked="true"]')
    for code, printed in [*DEEP, (REACH_OUT.replace("ADDRESS", server.origin), KEPT_IN)]:
        visitor.run(code, "passed", SNIPPET)
        assert visitor.find(f"{SNIPPET} [data-output]").text == printed
    visitor.run(OVERFLOW, "error", SNIPPET)
    assert "Line 3" in visitor.find(f"{SNIPPET} .results").text

    visitor.run("import random\nprint(random.random())\nprint(input('? ') * 2)", "running", SNIPPET)
    visitor.find(f"{SNIPPET}[data-asking]")
    drawn = visitor.find(f"{SNIPPET} [data-output]:not(:empty)").text.split()[0]
    visitor.type(f"{SNIPPET} textarea", "é")
    output = visitor.find(f'{SNIPPET}[data-status="passed"] [data-output]')
    assert output.text.split() == [drawn, "?", "é", "éé"]
    visitor.click(f"{SNIPPET} [data-action=step]")
    visitor.find(f"{SNIPPET} .stepper input").send_keys(Keys.END)
    assert visitor.find(f"{SNIPPET} .step-output").text.split() == [drawn, "?", "é", "éé"]

    visitor.run("print('going')\nwhile True: pass", "running", SNIPPET)
    visitor.find(f"{SNIPPET} [data-output]:not(:empty)")
    frame = visitor.find(f'{FRAME}[data-start="snapshot"]')
    visitor.driver.execute_script(PATIENCE)
    visitor.click(f"{SNIPPET} [data-action=stop]")
    visitor.run("1", "passed", SNIPPET)
    assert visitor.find(FRAME) == frame


def test_every_kind_of_control_works(visitor, demo):
    visitor.driver.get(f"{demo}demo/controls/")
    visitor.finish(compiled(built(DEMO), "demo/controls"))
    assert not visitor.driver.find_elements("css selector", '[data-task][data-done="false"]')
