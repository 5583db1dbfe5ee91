"""A project that trains the student's model a slice at a time."""

import base64
import io
import subprocess
import sys

import numpy as np
import pytest

from support.exercises import Bench, text_of, verdicts
from support.sites import ROOT
from tinkerbook.core import run

PROJECT = Bench(ROOT / "tests/training_course", "net/3-project")
LOSS = "np.mean((X @ w - y) ** 2)"


@pytest.fixture(autouse=True)
def beside_the_data(monkeypatch):
    monkeypatch.chdir(PROJECT.lesson.folder)


def solution(old="", new=""):
    code = PROJECT.describe()["solution"]
    assert old in code
    return code.replace(old, new)


def replies(code, **more):
    every = [PROJECT.run(code, **more)]
    while every[-1].get("held"):
        every.append(PROJECT.ask("resume"))
    return every


def test_the_project_is_sound():
    assert PROJECT.faults() == []


def test_the_grade_does_not_depend_on_where_training_pauses(monkeypatch):
    at_once = replies(solution())[-1]
    monkeypatch.setattr(run, "_SLICE_SECONDS", 0)
    *slices, last = replies(solution(), typing={"seed": "ab", "answers": []})
    assert slices[-1]["headline"].startswith("After step 60, the loss is")
    assert (last["status"], last["passed"]) == ("passed", ["slope", "train"])
    assert last == at_once
    assert "First prediction" in text_of(last)


def test_a_cycle_that_one_step_leaves_is_freed_before_the_next(capfd):
    graph = "import weakref\nclass Graph: pass\nalive = weakref.WeakSet()\n"
    step = "g = Graph(); g.nodes = [[g] for _ in range(200)]; "
    step += "alive.add(g); del g; print(len(alive)); rows ="
    assert replies(graph + solution("rows =", step))[-1]["status"] == "passed"
    assert capfd.readouterr().out.split()[-50:] == ["1"] * 50


def test_training_waits_for_the_other_parts():
    [reply] = replies(solution("2 * X.T", "X.T"))
    assert verdicts(reply) == {"slope": "failed", "train": "waiting"}
    assert reply["passed"] == []


def test_a_second_opinion_that_is_no_better_does_not_train():
    [reply] = replies(solution(), doubt={"standing": [9], "stuck": None})
    assert reply["status"] != "passed"


@pytest.mark.parametrize(
    ("old", "new", "status", "advice"),
    [
        ("yield np", "return np", "failed", "train has no yield"),
        (LOSS, "w", "failed", "Step 1 yielded a ndarray"),
        ("w -= 0.05", "w += 5", "failed", "Training diverged"),
        ("range(60)", "range(3)", "failed", "It must be below 0.01"),
        ("range(60)", "range(0)", "failed", "It must be below 0.01"),
        (LOSS, "1 / (30 - _)", "error", "ZeroDivisionError"),
        (LOSS, "exit() if _ == 30 else 1", "error", "exit"),
    ],
)
def test_a_training_that_goes_wrong_says_how(old, new, status, advice):
    last = replies(solution(old, new))[-1]
    assert last["status"] == status
    assert advice.lower() in (text_of(last) + last["traceback"]).lower()


def test_the_model_is_what_training_changed_so_far(monkeypatch):
    def weights(reply):
        with np.load(io.BytesIO(base64.b64decode(reply["model"]))) as file:
            assert list(file) == ["w"]
            return file["w"]

    assert weights(replies(solution())[-1]) == pytest.approx([2, -1], abs=0.1)
    monkeypatch.setattr(run, "_SLICE_SECONDS", 0)
    PROJECT.run(solution())
    first, paused = PROJECT.ask("resume"), PROJECT.ask("pause")
    assert paused["held"] and paused["headline"] == first["headline"]
    assert 0 < weights(paused)[0] < 1


def test_the_download_trains_with_no_other_file(tmp_path):
    program = PROJECT.ask("download", exercise="exercise", code=solution())["file"]
    (tmp_path / "fit.py").write_text(program, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "-I", "fit.py"], cwd=tmp_path, text=True)
    assert printed == "60 [ 2. -1.]\n"
