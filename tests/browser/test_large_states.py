"""A state that grows past what a link can hold."""

from playwright.sync_api import expect

from support.authoring import FRONT, course
from support.sites import built

LAB = """\
from dataclasses import dataclass
import numpy as np
import tinkerbook as tb

@dataclass(frozen=True)
class State:
    weights: tb.Floats = tb.stored(np.zeros(0), rows=3000)

lab = tb.Lab(State, lambda s: [tb.Readout("Size", len(s.weights))])

@lab.button("Grow")
def grow(s):
    return State(tb.Seeded(0).normal(0, 1, min(len(s.weights) + 1500, 3000)))
"""


def test_a_link_is_copied_only_if_it_will_open(student, server, tmp_path):
    root = course(tmp_path, {"c/1-a/lab.py": LAB, "c/1-a/lesson.md": FRONT + "```lab big\n```\n"})
    server.sites["/"] = dict(built(root).files)
    student.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = student.open(f"{server.origin}/c/a/").page
    for size, notice in [("1500", "Link copied"), ("3000", "too much to fit in a link")]:
        student.do({"type": "press", "name": "grow"}, "big")
        expect(student.readout("Size", "big")).to_have_text(size)
        student.do({"type": "copy"}, "big")
        expect(page.locator("#notices")).to_contain_text(notice)
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(student.readout("Size", "big")).to_have_text("1500")
