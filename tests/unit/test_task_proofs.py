"""What `check` finds in a lab's tasks, and what a gesture earns."""

import pytest

from support.authoring import write
from support.labs import NativeLab, without_katex
from support.sites import DEMO

LAB = """\
from dataclasses import dataclass, replace
from tinkerbook import *

HEIGHTS = [1, 2, 7]

def step(s):
    return s, 1.0

@dataclass(frozen=True)
class State:
    size: int = slider("Size", 0, 9, start=0)
    gone: frozenset = picks(3)
    guess: float | None = answer("Guess")
    run: Run = training(step, most=100)

    @property
    def left(self):
        return [height for row, height in enumerate(HEIGHTS) if row not in self.gone]

def view(s):
    return [Plot(Points(range(3), HEIGHTS, picks="gone", picked=s.gone))]

lab = Lab(State, view)
lab.counter("more", "More", counts="size")
"""


def task(name, solution, verdict):
    head = f'@lab.task("Do it.", hint="So.", solution=[{solution}])'
    return f"{head}\ndef {name}(s):\n    return {verdict}\n"


def ask(mistakes):
    return f'lab.ask("sum", "Add.", hint="So.", label="Is", answer=55, mistakes={mistakes})\n'


@pytest.fixture
def warned(tmp_path):
    def check(*code):
        write(tmp_path, {"c/a/lab.py": LAB + "".join(code)})
        proof = NativeLab(tmp_path, "c/a").ask("check_lab")
        assert proof.get("errors") == [], proof
        return " ".join(each["message"] for each in proof["doubts"])

    return check


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (('Press("more", 5)', "s.size == 5"), ("Set(size=3)", "s.size == 3")),
        (("Set(size=9)", "s.size > 2"), ("Set(size=8)", "s.size > 7")),
        (("Train(90)", "s.run.steps == 90"), ("Train(40)", "30 < s.run.steps < 50")),
    ],
    ids=["between presses", "at its end", "while it trains"],
)
def test_a_solution_that_earns_a_later_task_is_found(warned, first, later):
    found = warned(task("first", *first), task("later", *later))
    assert "The solution of 'first' also earns the later task 'later'" in found


def test_a_solution_may_earn_an_earlier_task_and_slide_past_a_later_one(warned):
    assert not warned(
        task("some", "Set(size=1)", "s.size > 0"),
        task("five", "Set(size=5)", "s.size == 5"),
        task("three", "Set(size=3)", "s.size == 3"),
    )


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("Set(size=8)", "s.size > max(s.left, default=9)"),
        ("Set(guess=3)", "s.guess == len(s.left)"),
    ],
)
def test_a_task_that_deleting_finishes_is_found(warned, solution, verdict):
    assert "can be earned by deleting [" in warned(task("clear", solution, verdict))
    assert not warned(task("clear", solution, f"not s.gone and {verdict}"))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (ask('{2 * 64: "Twice.", HEIGHTS[1] ** 7: "A power."}'), "are both 128"),
        (
            "def asking(n):\n    " + ask('{n + n: "Sum.", n * n: "Product."}') + "asking(2)",
            "both 4",
        ),
        (ask('{0.333: "A third.", 0.33: "Rounded."}'), "cannot tell 0.333 from 0.33"),
        (
            task(
                "typed",
                "Set(guess=5)",
                "NotYet('Sum.') if near(s.guess, 2 + 2) else "
                "NotYet('Product.') if near(s.guess, 2 * 2) else near(s.guess, 5)",
            ),
            "cannot tell 4 from 4",
        ),
    ],
)
def test_two_mistakes_with_one_value_are_found(warned, code, words):
    assert words in warned(code)


def test_a_wider_range_may_follow_a_mistake(warned):
    assert not warned(ask('{20: "Four times.", (20, 10): "Far too large."}'))


@pytest.fixture
def lab(monkeypatch):
    without_katex(monkeypatch)
    return NativeLab(DEMO, "demo/1-controls")


def test_what_a_gesture_passes_is_neither_earned_nor_remembered(lab):
    lab.set(lit=True)
    assert lab.send("set", name="fruit", value="pear", passing=True)["earned"] == []
    assert lab.send("set", name="fruit", value="apple", passing=True)["earned"] == []
    assert lab.send("release")["earned"] == []
    lab.send("set", name="fruit", value="pear", passing=True)
    assert lab.send("release")["earned"] == ["visit"]


def test_show_me_names_the_marks_that_it_picks(lab):
    captions = lab.ask("show", task="the_rest")["captions"]
    assert {"Select “Point at 7, 8”", "Select “b”"} <= set(captions)
