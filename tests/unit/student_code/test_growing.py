"""Classes, and a program that grows through several lessons."""

import signal
import subprocess
import sys

import pytest

from support.exercises import Bench, text_of, verdicts
from support.sites import ROOT

VALUES, SLOPES, DESCENT = (
    Bench(ROOT / "tests/growing_course", f"grow/{name}")
    for name in ("1-values", "2-slopes", "3-descent")
)
MUL, BACKWARD = "Value.__mul__", "Value.backward"
OVERWRITES = ("other.grad +=", "other.grad =")


def solution(bench, *change):
    code = bench.describe()["solution"]
    assert not change or change[0] in code
    return code.replace(*change) if change else code


@pytest.mark.parametrize("bench", [VALUES, SLOPES, DESCENT])
def test_check_finds_no_fault(bench):
    assert bench.faults() == []


def test_a_starter_blanks_only_the_graded_methods():
    starter = VALUES.describe()["starter"]
    assert starter.startswith("class Value:") and "self.push = lambda: None" in starter
    assert starter.count("        ...  #") == 2
    assert verdicts(VALUES.run(starter)) == {MUL: "unwritten", BACKWARD: "unwritten"}


def test_a_wrong_gradient_is_named_by_its_operation():
    code = solution(VALUES, "+= other.data", "+= self.data").replace(
        "other.grad += self.data", "other.grad += other.data"
    )
    reply = VALUES.run(code)
    assert verdicts(reply) == {MUL: "failed", BACKWARD: "passed"}
    assert reply["mistakes"] == ["The gradient of a product uses the other factor."]
    assert "x.grad is 4.0, but should be 6.0" in text_of(reply)
    assert "def product(a, b):" in text_of(reply)


def test_one_wrong_method_gets_one_failure():
    reply = VALUES.run(solution(VALUES, "self.grad = 1.0", "self.grad = 2.0"))
    assert verdicts(reply) == {MUL: "waiting", BACKWARD: "failed"}


def test_a_class_may_keep_its_data_another_way():
    code = solution(VALUES, "push", "send")
    assert VALUES.run(code)["status"] == "passed"
    reply = VALUES.run(code.replace("self.grad = 1.0", "self.grad = 2.0"))
    assert "push" not in text_of(reply).replace("pushed", "")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("class Value", "class Val"), "no class called Value"),
        (("def backward", "def back"), "no method called backward"),
        (("    def backward", "def backward"), "is not a method of Value"),
    ],
)
def test_a_missing_part_is_named(change, words):
    assert words in text_of(VALUES.run(solution(VALUES, *change)))


def test_a_starter_imports_what_it_builds_on():
    described = DESCENT.describe()
    assert described["starter"].startswith("from grow_slopes import step\n\n\ndef descend")
    assert [each["lesson"] for each in described["builds_on"]] == ["grow/values", "grow/slopes"]


def test_the_students_own_code_runs_without_its_experiments():
    own = solution(VALUES) + "NAME = 'mine'\nValue.name = NAME\nx = input()\nwhile True: pass\n"
    code = solution(SLOPES) + "assert Value.name == 'mine'"
    assert SLOPES.run(code, earlier={"grow/values": own})["status"] == "passed"
    assert SLOPES.run(code)["status"] == "error"


def both_runs(code, earlier):
    first = DESCENT.run(code, earlier=earlier)
    assert first["status"] != "passed"
    return DESCENT.run(code, earlier=earlier, doubt=first["doubt"])


def test_an_earlier_fault_is_named_and_costs_no_grade():
    own = solution(VALUES, *OVERWRITES)
    assert VALUES.run(own)["status"] == "passed"
    second = both_runs(solution(DESCENT), {"grow/values": own, "grow/slopes": solution(SLOPES)})
    assert (second["status"], second["overrules"]) == ("passed", True)
    assert "your Value.__mul__ in grow/values:" in text_of(second)


def test_a_fault_here_is_not_blamed_on_earlier_code():
    second = both_runs(solution(DESCENT, "x - 0.1", "x + 0.1"), {"grow/values": solution(VALUES)})
    assert not second["overrules"]


def test_earlier_code_that_never_ends_is_named():
    stop = f"import signal; signal.raise_signal({signal.SIGINT})"
    second = both_runs(
        solution(DESCENT), {"grow/values": solution(VALUES, "self.grad = 1.0", stop)}
    )
    assert second["status"] == "passed"
    assert "It was in your Value.backward in grow/values" in text_of(second)


def test_the_download_runs_alone_though_lessons_reuse_names(tmp_path):
    values = solution(VALUES, "self.grad = 1.0", "self.grad = step(max)")
    values += "\nmax = 1.0  # Mine.\ndef step(step):\n    return step\n"
    code = solution(DESCENT) + "Value = max(1, 2)\n"
    reply = DESCENT.ask("download", exercise="exercise", code=code, earlier={"grow/values": values})
    (file := tmp_path / "grown.py").write_text(reply["file"], encoding="utf-8")
    assert subprocess.check_output([sys.executable, "-I", "-S", file], text=True) == "4.0\n"
    assert "# Mine." in reply["file"]
