"""What the page says of imported names, and what a call with swapped arguments is told."""

import ast

import pytest

from support.exercises import Bench, bench_of, text_of
from support.sites import ROOT
from tinkerbook.core.exercise.exercise import load_exercise
from tinkerbook.core.exercise.starter import solution
from tinkerbook.core.grading.given import changed_parts

HEADER = "from tinkerbook import Exercise\nexercise = Exercise()\n"
EARLIER = '''
@exercise.given
class Shape:
    def __init__(self, width, height=1):
        self.width, self._secret = width, height

    def __rmul__(self, factor): ...

    def _private(self): ...

@exercise.solution
class Box(Shape):
    """A box that
    can grow.

    >>> Box(2)
    a box
    """

    @property
    def area(self):
        """In square metres."""
        return 12345

    @staticmethod
    def unit(side, *, name="u"): ...

    def __getitem__(self, corner): ...

@exercise.solution
class Counter:
    def __init__(self, start):
        """Begin at start."""
        self.hidden = start

@exercise.scenario("Counter")
def counted(start):
    return bool(Counter(start))
'''
LATER = """
Box, Counter = exercise.builds_on("a/one", "Box", "Counter")

@exercise.solution
def double(x):
    return 2 * x
"""


def test_an_imported_class_lists_its_public_members_and_none_of_its_solution(tmp_path):
    for folder, source in {"a/1-one": EARLIER, "a/2-two": LATER}.items():
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "exercise.py").write_text(HEADER + source)
    box, counter = Bench(tmp_path, "a/2-two").describe()["builds_on"][0]["imported"]
    assert box["signature"] == "(width, height=1)"
    assert box["doc"] == "A box that can grow.\n>>> Box(2)\na box"
    assert [tuple(each.values()) for each in box["members"]] == [
        (".width", "", ""),
        ("factor * self", "", ""),
        (".area", "", "In square metres."),
        (".unit", "(side, *, name='u')", ""),
        ("self[corner]", "", ""),
    ]
    assert list(counter.values()) == ["Counter", "(start)", "Begin at start.", []]


GIVEN = """
def shrunk(size, steps):
    return size / steps

def gap(size, steps):
    return abs(size - steps)

class Ruler:
    def part(self, size, steps):
        return size / steps
"""
EXERCISE = """
@exercise.solution
def stride(size, steps):
    return size / steps + abs(size - steps)

stride.case("six in two", size=6, steps=2)
stride.case("nine in three", size=9, steps=3)
"""


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return bench_of(tmp_path_factory.mktemp("swaps"), EXERCISE)


@pytest.mark.parametrize(
    ("result", "told"),
    [
        ("shrunk(steps, size) + gap(size, steps)", "shrunk(size, steps)"),
        ("shrunk(float(steps), size + 0) + gap(steps, size)", "shrunk(size, steps)"),
        ("Ruler().part(steps, size) + gap(size, steps)", "Ruler().part(size, steps)"),
        ("helper(size, steps) + gap(size, steps)", "shrunk(size, steps)"),
        # Another slip remains, but the swap is what raises the error.
        ("shrunk(steps, size * 0) - 1", "shrunk(size, steps)"),
        # The callee is symmetric, or the swap is meant. The slip is elsewhere.
        ("shrunk(size, steps) - gap(steps, size)", None),
        ("1 / shrunk(steps, size) - gap(size, steps)", None),
        ("shrunk(steps=steps, size=size) - gap(size, steps)", None),
    ],
)
def test_a_swap_is_named_only_when_undoing_it_helps(bench, result, told):
    helper = "def helper(size, steps): return shrunk(steps, size)"
    text = text_of(bench.run(f"def stride(size, steps):\n    return {result}\n{GIVEN}{helper}"))
    assert ("wrong order" in text) == bool(told)
    assert not told or f"It is called as {told}." in text


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("slope(w, X[", "slope(X[rows], w, y[rows])  # ", "of slope are in the wrong order"),
        (
            "0.05 *",
            "share(count, rate) ** -4 *",
            "another order. It is called as share(rate, count)",
        ),
    ],
)
def test_a_project_is_told_of_a_swap_in_its_first_steps_or_after_them(old, new, told, monkeypatch):
    bench = Bench(ROOT / "tests/training_course", "net/3-project")
    monkeypatch.chdir(bench.lesson.folder)
    code = bench.describe()["solution"].replace(old, new)
    reply = bench.run(f"{code}rate, count = 1, 20\ndef share(rate, count): return rate / count")
    while reply.get("held"):
        reply = bench.ask("resume")
    assert told in reply["advice"]


def test_a_changed_docstring_is_no_change_to_given_code():
    exercise = load_exercise(ROOT / "tests/growing_course/grow/1-values/exercise.py")
    code = solution(exercise).replace("parents=()):", 'parents=()):\n        "A note."')
    assert changed_parts(exercise, ast.parse(code).body) == []
    assert changed_parts(exercise, ast.parse(code.replace("0.0", "1.0")).body) == ["Value.__init__"]
