"""Firefox and WebKit, through Selenium. Playwright can't drive the system's builds."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tinkerbook.core.view.plot.scales import Frame


def program(name):
    """`python build.py test` fails on a missing one, unless it runs on somebody's laptop."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed.")


@pytest.fixture(scope="session")
def display():
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def webkit(environment):
    # With no graphics card, compositing would emulate one on the processor.
    environment = environment | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(params=[firefox, webkit])
def visitor(request, display, tmp_path_factory):
    # Firefox refuses a home that another user owns, such as the one in GitHub's containers.
    home = tmp_path_factory.mktemp("home")
    with request.param(os.environ | {"DISPLAY": display, "HOME": str(home)}) as driver:
        driver.set_window_size(1300, 950)
        yield Visitor(driver)


class Visitor:
    """As much of support.student as Selenium needs to replay a lesson's records."""

    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        wait = WebDriverWait(self.driver, 90, poll_frequency=0.05)
        element = wait.until(lambda driver: driver.find_element("css selector", selector), selector)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def click(self, selector):
        self.find(selector).click()

    def type(self, selector, text, then=Keys.ENTER):
        field = self.find(selector)
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text, then)

    def do(self, event, lab):
        kind, name, key = event["type"], event.get("name"), event.get("key")
        control = f'{lab} [data-control="{name}"]'
        if kind == "set" and isinstance(event["value"], bool):
            self.click(f"{control} input")
        elif kind == "set" and self.driver.find_elements("css selector", f"{control} .choices"):
            self.click(f'{control} [value="{event["value"]}"]')
        elif kind == "set":
            self.type(f"{control} [type=text]", str(event["value"]))
        elif kind == "drag":
            self.drag(self.find(f'{lab} [data-moves="{name}"][data-key="{key}"]'), event["to"])
        elif kind == "begin":
            self.click(f'[data-task="{name}"] .task-text')
            self.click(f'[data-task="{name}"] [data-do=begin]')
        else:
            selectors = {
                "pick": f'{lab} [data-picks="{name}"][data-key="{key}"]',
                "press": f'{lab} [data-press="{name}"]',
                "add": f'{control} [data-add="{key}"]',
            }
            self.click(selectors.get(kind, f"{lab} [data-do={kind}]"))
        self.find(f'{lab}[aria-busy="false"]')

    def drag(self, handle, to):
        frame = handle.find_element("xpath", "..")
        axes = Frame.from_json(json.loads(frame.get_attribute("data-frame")))
        x, y = (axes.fractions(to)[0] - 0.5) * (frame.size["width"], frame.size["height"])
        moves = ActionChains(self.driver).click_and_hold(handle)
        moves.move_to_element_with_offset(frame, round(x), round(y)).release().perform()

    def run(self, code, status, cell="[data-exercise]"):
        self.find(cell)
        editor = self.find(f"{cell} .cm-content")
        editor.send_keys(Keys.CONTROL, "a")
        self.driver.execute_script("document.execCommand('insertText', false, arguments[0])", code)
        editor.send_keys(Keys.CONTROL, Keys.ENTER)
        if status != "running":
            self.find(f'{cell}:not([data-status="running"])')
        assert self.find(cell).get_attribute("data-status") == status, self.find(cell).text

    def finish(self, lesson):
        for block in lesson.labs:
            for task in block["tasks"]:
                closing = [{"type": "commit"}, {"type": "leave"}] * task["challenge"]
                for event in task["events"] + closing:
                    self.do(event, f'[data-lab="{block["id"]}"]')
                self.find(f'[data-task="{task["id"]}"][data-done="true"]')
        for block in lesson.exercises:
            self.run(block["solution"], "passed")
        for block in lesson.predictions + lesson.questions:
            form = f"#question-{block['id']}"
            keys = [option for option in block["options"] if option["right"]]
            if (typed := keys[0]["accepts"]) is not None:
                self.type(f"{form} input", typed if isinstance(typed, str) else f"{typed:.6g}")
            else:
                for place, key in enumerate(keys):
                    if block["form"] != "order":
                        self.click(f'{form} [value="{key["id"]}"]')
                    too_late = f'{form} [data-step="{key["id"]}"]:nth-child(n + {place + 2})'
                    while self.driver.find_elements("css selector", too_late):
                        self.click(f'{too_late} [data-move="-1"]')
                self.click(f"{form} fieldset > button")
            self.find(f'{form}[data-result="right"]')
