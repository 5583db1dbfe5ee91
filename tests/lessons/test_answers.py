"""Answers as students write them: the right ones pass, and the wrong ones don't.

answers/CHAPTER/SLUG.py holds a lesson's, as `right_FUNCTION__WHY` and `wrong_FUNCTION__WHY`.
A class named `right_CLASS__WHY` or `wrong_CLASS__WHY` replaces just the methods that it has.
Anything else in the file is there for them to use.
"""

import re

import pytest

from support.answers import ANSWERS, answers_to
from support.exercises import verdicts
from support.sites import LESSON_IDS
from tinkerbook.core.grading.loading import prepared


def functions_in(title):
    """`Tensor.relu, dense` grades `Tensor` and `dense`."""
    return re.findall(r"(?<!\.)\b\w+", title)


def test_each_file_of_answers_has_a_lesson():
    names = {file.relative_to(ANSWERS).with_suffix("").as_posix() for file in ANSWERS.rglob("*.py")}
    assert names <= set(LESSON_IDS)


def test_each_answer_gets_the_grade_that_it_deserves(bench, lesson_id):
    answers = list(answers_to(lesson_id, bench.describe()["solution"]))
    if not answers:
        pytest.skip("No answers are written for this lesson.")
    suites = prepared(bench.lesson, "exercise")[1]
    trained = {name for suite in suites if suite.function.trains for name in suite.function.targets}
    misgraded = []
    for name, is_right, function, _, code in answers:
        reply = bench.run(code)
        if reply.get("held") and function not in trained:
            # Training starts only once the other parts pass, so these need not wait for it.
            graded = {suite.function.name: "passed" for suite in suites}
        else:
            while reply.get("held"):
                reply = bench.ask("resume")
            graded = verdicts(reply)
        states = [state for title, state in graded.items() if function in functions_in(title)]
        assert states, f"Nothing grades {function}."
        if (set(states) == {"passed"}) != is_right:
            misgraded.append(name)
    assert not misgraded
