"""Answers as students write them: the right ones pass, and the wrong ones don't.

answers/CHAPTER/SLUG.py holds a lesson's, as `right_FUNCTION__WHY` and `wrong_FUNCTION__WHY`.
A class named `right_CLASS__WHY` or `wrong_CLASS__WHY` replaces just the methods that it has.
Anything else in the file is there for them to use.
"""

import ast
import re
from pathlib import Path

import pytest

from support.exercises import verdicts
from support.sites import LESSON_IDS
from tinkerbook.core.exercise.source import find
from tinkerbook.core.grading.loading import prepared

ANSWER = re.compile(r"(right|wrong)_(\w+?)__(\w+)")
ANSWERS = Path(__file__).with_name("answers")


def answered(solution, node, name):
    answer = ast.unparse(node).replace(node.name, name)
    if not isinstance(node, ast.ClassDef):
        return f"{solution}\n{answer}"
    tree = ast.parse(solution)
    find(tree.body, name).body += ast.parse(answer).body[0].body
    return ast.unparse(tree)


def functions_in(title):
    """`Tensor.relu, dense` grades `Tensor` and `dense`."""
    return re.findall(r"(?<!\.)\b\w+", title)


def test_each_file_of_answers_has_a_lesson():
    names = {file.relative_to(ANSWERS).with_suffix("").as_posix() for file in ANSWERS.rglob("*.py")}
    assert names <= set(LESSON_IDS)


def test_each_answer_gets_the_grade_that_it_deserves(bench, lesson_id):
    file = ANSWERS / f"{lesson_id}.py"
    if not file.exists():
        pytest.skip("No answers are written for this lesson.")
    solution = bench.describe()["solution"]
    nodes = ast.parse(file.read_text(encoding="utf-8")).body
    answers = {node: match for node in nodes if (match := ANSWER.match(getattr(node, "name", "")))}
    shared = "\n".join(ast.unparse(node) for node in nodes if node not in answers)
    suites = prepared(bench.lesson, "exercise")[1]
    trained = {name for suite in suites if suite.function.trains for name in suite.function.targets}
    misgraded = []
    for node, match in answers.items():
        kind, function, _ = match.groups()
        reply = bench.run(f"import math\n{shared}\n{answered(solution, node, function)}")
        if reply.get("held") and function not in trained:
            # Training starts only once the other parts pass, so these need not wait for it.
            graded = {suite.function.name: "passed" for suite in suites}
        else:
            while reply.get("held"):
                reply = bench.ask("resume")
            graded = verdicts(reply)
        states = [state for name, state in graded.items() if function in functions_in(name)]
        assert states, f"Nothing grades {function}."
        if (set(states) == {"passed"}) != (kind == "right"):
            misgraded.append(node.name)
    assert answers
    assert not misgraded
