"""A student at a lesson's page, who works by mouse, by touch or by keyboard alone."""

import json
import math
import time
from contextlib import nullcontext

from playwright.sync_api import expect

from support import crowds, on_demand_controls, phone
from tinkerbook.core.view.plot.scales import Frame

TRAINING_MS = 300_000

LEAVE_NO_SPARE = """addEventListener("pagehide", () => {
    for (const key of Object.keys(sessionStorage)) {
        if (key.startsWith("tinkerbook-spare:")) sessionStorage.removeItem(key);
    }
})"""

IS_SETTLED = "!document.querySelector('[aria-busy=true]')"
# One message to the browser, where `wait_for_function` sends seven. It needs a page that stays.
SETTLES_SOON = f"""async () => {{
    for (let frames = 0; frames < 60 && !({IS_SETTLED}); frames++) {{
        await new Promise(requestAnimationFrame);
    }}
    return {IS_SETTLED};
}}"""


class Student:
    def __init__(self, page, by="mouse"):
        self.page = page
        self.by = by
        self.using = nullcontext
        self._is_finishing = False

    def open(self, url):
        """As on another day, when no spare Python is waiting."""
        if self.page.url.startswith("http"):
            self.page.evaluate(LEAVE_NO_SPARE)
        self.page.goto(url)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector('html[data-python="ready"]', state="attached")
        return self.settled()

    def settled(self):
        if not (self._is_finishing and self.page.evaluate(SETTLES_SOON)):
            self.page.wait_for_function(IS_SETTLED)
        return self

    def lab(self, name="tasks"):
        return self.page.locator(f'[data-lab="{name}"]')

    def task(self, name):
        return self.page.locator(f'[data-task="{name}"]')

    def readout(self, label, lab="tasks"):
        return self.lab(lab).locator(f'dt:text-is("{label}") + dd').first

    def activate(self, element):
        with self.using(element):
            if self.by == "keyboard":
                element.press("Space")
            elif self.by == "touch":
                element.tap()
            else:
                element.click()
            self.settled()

    def type(self, field, text):
        with self.using(field):
            field.fill(text)
            field.press("Enter")
            self.settled()

    def do(self, event, lab="tasks"):
        """One event of a solution, through the real controls."""
        form, kind, name = self.lab(lab), event["type"], event.get("name")
        key = json.dumps(event.get("key"), ensure_ascii=False)
        if kind == "set":
            self.set(name, event["value"], lab)
        elif kind == "drag":
            self.drag(form.locator(f'[data-moves="{name}"][data-key={key}]').first, event["to"])
        elif kind == "pick" and (crowd := form.locator(f'.crowd[data-picks="{name}"]')).count():
            crowds.pick(self, crowd.first, int(event["key"]))
        elif kind == "train":
            on_demand_controls.train(self, form.locator(f'[data-control="{name}"]'))
        elif kind == "stroke":
            on_demand_controls.draw(
                self, form.locator(f'[data-control="{name}"] .pad'), event["to"]
            )
        elif kind == "begin":
            self.activate(self.task(name).locator(".task-text"))
            self.activate(self.task(name).locator("[data-do=begin]"))
        else:
            selector = {
                "pick": f'[data-picks="{name}"][data-key={key}]',
                "press": f'[data-press="{name}"]',
                "restart": f'[data-control="{name}"] [data-restart]',
                "choose": f'[data-control="{name}"] [data-choose={key}]',
                "add": f'[data-control="{name}"] [data-add={key}]',
                "remove": f'[data-control="{name}"] [data-remove={key}]',
            }.get(kind, f"[data-do={kind}]")
            self.activate(form.locator(selector).first)

    def set(self, name, value, lab="tasks"):
        control = self.lab(lab).locator(f'[data-control="{name}"]')
        field = control.locator(f'[name="{name}"]').first
        kind = field.get_attribute("type")
        if kind == "radio":
            self.activate(control.locator(f"[value={json.dumps(str(value), ensure_ascii=False)}]"))
        elif kind == "checkbox":
            if field.is_checked() != value:
                self.activate(field)
        else:
            self.type(control.locator("[type=text]"), str(value))

    def drag(self, handle, to):
        frame = handle.locator("..")
        frame.evaluate(phone.REACH)
        with self.using(frame):
            self._drag(handle, frame, to)

    def _drag(self, handle, frame, to):
        box = frame.bounding_box()
        axes = Frame.from_json(json.loads(frame.get_attribute("data-frame")))
        across, down = axes.fractions(to)[0].tolist()
        target = box["x"] + across * box["width"], box["y"] + down * box["height"]
        if self.by == "keyboard":
            self._nudge(handle, across, down)
        elif self.by == "touch":
            # A very short move is taken for a tap, so the finger swings wide first.
            x, y = centre(handle)
            self.swipe((x, y), (x + 20, y + 20), target)
        else:
            self.page.mouse.move(*centre(handle))
            self.page.mouse.down()
            self.page.mouse.move(*target, steps=2)
            self.page.mouse.up()
        self.settled()

    def swipe(self, *places):
        touch = self.page.context.new_cdp_session(self.page)
        # A quick move is taken for a fling, which swallows the next tap, so they are dated apart.
        kinds = ["touchStart", *["touchMove"] * (len(places) - 1), "touchEnd"]
        for i, kind in enumerate(kinds):
            points = [{"x": x, "y": y} for x, y in places[i : i + 1]]
            when = time.time() - (len(places) - i) / 4
            moment = {"type": kind, "touchPoints": points, "timestamp": when}
            touch.send("Input.dispatchTouchEvent", moment)
        touch.detach()

    def _nudge(self, handle, across, down):
        """Press each arrow key for as long as that brings the handle nearer."""

        def distance():
            place = handle.evaluate("h => [h.style.left, h.style.top].map(parseFloat)")
            return math.dist(place, (100 * across, 100 * down))

        def press(key):
            self.page.keyboard.press(key)
            self.settled()
            return distance()

        handle.focus()
        arrows = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]
        for modifier in ("Shift+", ""):
            for i, arrow in enumerate(arrows):
                before = distance()
                while (after := press(modifier + arrow)) < before:
                    before = after
                if after > before:
                    press(modifier + arrows[i ^ 1])

    def solve_task(self, task, lab="tasks"):
        for place, event in enumerate(task["events"]):
            # A challenge's first event starts it.
            if self.using is phone.measured and place == task["challenge"]:
                phone.survey_task(self.task(task["id"]), task)
            self.do(event, lab)
        if task["challenge"]:
            self.do({"type": "commit"}, lab)
            self.do({"type": "leave"}, lab)
        expect(self.task(task["id"])).to_have_attribute("data-done", "true")

    def question(self, name):
        return self.page.locator(f"#question-{name}")

    def answer(self, name, *, option=None, text=None, ticks=None, order=None):
        form = self.question(name)
        if option:
            self.activate(form.locator(f'[value="{option}"]'))
        elif ticks:
            for box in form.locator("[name=answer]").all():
                if box.is_checked() != (box.get_attribute("value") in ticks):
                    self.activate(box)
        elif order:
            for place, step in enumerate(order):
                for _ in range(self.steps(name).index(step) - place):
                    self.activate(form.locator(f'[data-step="{step}"] [data-move="-1"]'))
        else:
            form.locator("[name=answer]").fill(text)
        self.activate(form.locator("fieldset > button"))

    def steps(self, name):
        steps = self.question(name).locator("[data-step]")
        return steps.evaluate_all("steps => steps.map(step => step.dataset.step)")

    def answer_rightly(self, question):
        keys = [option for option in question["options"] if option["right"]]
        ids, typed = [key["id"] for key in keys], keys[0]["accepts"]
        if question["form"] == "choice":
            self.answer(question["id"], option=ids[0])
        elif typed is None:
            how = {
                "choice": {"option": ids[0]},
                "multiple": {"ticks": ids},
                "order": {"order": ids},
            }
            self.answer(question["id"], **how[question["form"]])
        else:
            self.answer(question["id"], text=typed if isinstance(typed, str) else f"{typed:.6g}")
        expect(self.question(question["id"])).to_have_attribute("data-result", "right")

    def solve_exercise(self, record):
        exercise = self.page.locator(f'[data-exercise="{record["id"]}"]')
        exercise.scroll_into_view_if_needed()
        exercise.locator(".cm-content").focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(record["solution"])
        if self.by == "touch":
            exercise.get_by_role("button", name="Run").tap()
        else:
            self.page.keyboard.press("ControlOrMeta+Enter")
        expect(exercise).not_to_have_attribute("data-status", "running", timeout=TRAINING_MS)
        expect(exercise).to_have_attribute("data-status", "passed")

    def finish(self, lesson):
        """The whole lesson, top to bottom, from its own records. A phone is measured too."""
        if self.by == "touch":
            self.using = phone.measured
        self._is_finishing = True
        for block in lesson.blocks:
            if block["kind"] in ("predict", "question"):
                self.answer_rightly(block)
            elif block["kind"] == "exercise":
                self.solve_exercise(block)
            elif block["kind"] in ("lab", "tasks") and self.by == "touch":
                phone.survey(self.lab(block["id"]))
            for task in block.get("tasks", []):
                self.solve_task(task, block["id"])
        self._is_finishing = False


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
