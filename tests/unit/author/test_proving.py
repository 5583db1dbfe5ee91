"""`check` finds what lies off the solved path."""

import pytest

from support.authoring import FRONT, TASKS, course, faults_of
from tinkerbook.author.checks.giveaways import giveaways
from tinkerbook.author.commands.check import check_course

LAB = """\
from dataclasses import dataclass
from tinkerbook import *

@dataclass(frozen=True)
class State:
    size: int = slider("Size", 0, {top}, start=1)
    axis: int = choice("Axis", [0, 1])
    gone: frozenset = picks({rows})

def view(s):
    assert not ({breaks})
    return [Plot(Points(range({rows}), 0, picks="gone", picked=s.gone))]

lab = Lab(State, view)

@lab.task("Reach 2.", hint="Slide.", solution=[Set(size=5)])
def grow(s):
    return {verdict}
"""


def course_with(folder, top=5, rows=3, breaks="False", verdict="s.size == 5"):
    code = LAB.format(top=top, rows=rows, breaks=breaks, verdict=verdict)
    return course(folder, {"c/1-a/lesson.md": FRONT + TASKS, "c/1-a/lab.py": code})


@pytest.mark.parametrize(
    "lab",
    [
        {"breaks": "(s.size, s.axis, s.gone) == (3, 1, {0, 2})"},
        {"breaks": "s.axis == 1 and len(s.gone) == 1", "top": 300, "rows": 40},
    ],
    ids=["one state of a small lab", "two moves into a large one"],
)
def test_an_error_off_the_path_is_found(tmp_path, host, lab):
    [fault] = faults_of(course_with(tmp_path, **lab), host)
    assert "AssertionError" in fault and "'axis': 1" in fault


@pytest.mark.parametrize(
    ("verdict", "words"),
    [
        ("s.size == 5 or len(s.gone) == 3", ["just by picking [0, 1, 2]"]),
        ("s.size == 5 or NotYet(f'At {s.size * 0.49:.1f}.')", ["“At 0.0.” may read as if"]),
        ("s.size == 5 or NotYet(f'At {show(s.size * 0.49, 1)}.')", []),
    ],
)
def test_a_doubtful_task_gets_a_warning(tmp_path, host, verdict, words):
    warnings = check_course(course_with(tmp_path, verdict=verdict), host).course.warnings
    assert all(each in warning.message for each, warning in zip(words, warnings, strict=True))


def test_options_that_come_out_the_same_get_a_warning(tmp_path, host):
    options = (
        "- [x] {{ 3 }}\n  > Yes.\n- [ ] {{ 2 + 2 }}\n  > Sum.\n- [ ] {{ 2 * 2 }}\n  > Product.\n"
    )
    root = course(tmp_path, {"c/1-a/lesson.md": f"{FRONT}::: question q\nWhich?\n\n{options}:::\n"})
    [warning] = check_course(root, host).course.warnings
    assert "options both read “4”" in warning.message


def warnings_for(keys, options=lambda key: ["one", "two", "six"]):
    blocks = [
        {"kind": "question", "file": "f", "line": 1, "form": "choice"}
        | {"options": [{"text": t, "right": i == key} for i, t in enumerate(options(key))]}
        for key in keys
    ]
    return " ".join(warning.message for warning in giveaways(blocks))


def test_keys_that_length_or_place_give_away_get_a_warning():
    assert warnings_for([0, 1, 2] * 4) == ""
    assert warnings_for([1, 1, 1]) == ""
    assert "option B here and in 9 of the course's 10" in warnings_for([1] * 9 + [0])
    short = warnings_for([0, 1, 2] * 4, lambda key: ["no" * (1 + (i != key)) for i in range(3)])
    assert "the shortest option" in short
    assert "an option's letter" in warnings_for([0], lambda key: ["B, as it is nearer", "A dog"])
