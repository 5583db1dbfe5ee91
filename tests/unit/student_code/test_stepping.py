"""Step through records each line, with the calls, variables and output at that moment."""

import json

import pytest

from support.cells import CODE_COURSE, SOLUTION
from support.exercises import Bench, bench_of, text_of
from tinkerbook.core.grading import replay
from tinkerbook.core.runner.recorder import STEP_LIMIT

BASICS = Bench(CODE_COURSE, "code/1-basics")


def record(code, exercise=None, step="", bench=BASICS, **more):
    return bench.ask("run", exercise=exercise, code=code, step=step, **more)["recording"]


def variables(recording, step=-1, call=0, which="variables"):
    places = recording["steps"][step]["calls"][call][which]
    return {name: (kind, text) for name, kind, text in (recording["variables"][p] for p in places)}


def test_lines_calls_changes_and_output():
    recording = record("def f(v):\n  v.append(2)\n  return len(v)\na = [1]\nprint(f(a))\nb = 0")
    steps = recording["steps"]
    assert [step["line"] for step in steps] == [1, 4, 5, 2, 3, 3, 6, 0]
    assert [call["title"] for call in steps[4]["calls"]] == ["f, line 3", "Top level, line 5"]
    assert variables(recording, 3, 1) == {"a": ("list (1)", "[1]")}
    assert variables(recording, 4, 1, "changed") == {"a": ("list (2)", "[1, 2]")}
    assert steps[5]["note"] == "`f` returns `2`."
    assert [step["printed"] for step in steps] == [""] * 6 + ["2\n", ""]
    assert variables(recording, which="changed") == {"b": ("int", "0")}


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        ("np.eye(2)", "array (2, 2) float64", "[[1., 0.],\n [0., 1.]]"),
        ("np.arange(100)", "array (100,) int64", "[ 0,  1,  2, ..., 97, 98, 99]"),
        ("np.array(1.5)", "array () float64", "1.5"),
        ("np.ones((0, 3))", "array (0, 3) float64", "[]"),
        ("pd.DataFrame({'a': [1], 'b': [2]})", "DataFrame (1, 2)", "['a', 'b']"),
        ("pd.Series([0.5, 2], ['b', 'b'])", "Series (2,) float64", "{'b': 0.5, 'b': 2.0}"),
        ("pd.Series([7, None, 9], dtype='Int8')[1:]", "Series (2,) Int8", "{1: <NA>, 2: 9}"),
        ("pd.Series({('a', 1): True})", "Series (1,) bool", "{('a', 1): True}"),
        ("pd.Series(1, [pd.Period('2020-03')])", "Series (1,) int64", "{2020-03: 1}"),
        ("pd.Index([3, 1])", "Index (2,) int64", "[3, 1]"),
        ("np.float32(0.5)", "float32", "0.5"),
        ("{'a': (1,), 'b': set()}", "dict (2)", "{'a': (1,), 'b': set()}"),
        ("[0] * 10**6", "list (1000000)", f"[{'0, ' * 40}…]"),
        ("2**100_000", "int", "≈ 2**100000"),
        ("iter([1])", "list_iterator", "<list_iterator>"),
        ("Own()", "Own", "Own(me=Own(me=Own(…)))"),
        ("__import__('datetime').tzinfo()", "tzinfo", "<tzinfo>"),
    ],
)
def test_a_value_is_shown_briefly_without_running_its_code(value, kind, text):
    own = "class Own:\n  def __init__(s): s.me = s\n  def __repr__(s): print('ran')\n"
    recording = record(f"import numpy as np, pandas as pd\n{own}x = {value}")
    assert variables(recording) == {"x": (kind, text)}
    assert not any(step["printed"] for step in recording["steps"])


def test_an_error_ends_at_its_line_with_its_variables():
    recording = record("def f(n):\n  return 1 / n\nf(0)")
    raised, last = recording["steps"][-2:]
    assert (raised["note"], last["line"]) == ("Line 2 raises `ZeroDivisionError`.", 2)
    assert variables(recording) == {"n": ("int", "0")}
    assert [step["line"] for step in record("x = 1\nif x")["steps"]] == [2]


@pytest.mark.parametrize(
    "code", ["a = []\nwhile True: a.append(len(a))", "def f(n):\n  m = n\n  m += 1\n  f(m)\nf(0)"]
)
def test_endless_code_stops_at_the_limit_with_a_small_recording(code):
    recording = record(code)
    assert len(recording["steps"]) == STEP_LIMIT + 1
    assert f"first {STEP_LIMIT} steps" in recording["steps"][-1]["note"]
    assert len(json.dumps(recording)) < 600 * STEP_LIMIT


def test_typed_answers_are_replayed_or_asked_for():
    typing = {"seed": "1", "answers": [{"text": "7", "seconds": 1}]}
    assert variables(record("n = input()", typing=typing)) == {"n": ("str", "'7'")}
    reply = BASICS.ask("run", exercise=None, code="input(); input('?')", step="", typing=typing)
    assert reply["question"] == "?"


def test_an_exercise_replays_the_call_that_the_student_was_shown():
    code = f"{SOLUTION}def average(x):\n  return x.mean() if len(x) < 3 else 0"
    recording = record(code, "exercise")
    assert recording["chosen"] == "average"
    assert recording["call"] in text_of(BASICS.run(code))
    assert recording["steps"][-1]["note"].replace("`", "") in text_of(BASICS.run(code))
    assert [name for name, _ in recording["choices"]] == ["total", "average", "*"]
    assert record(code, "exercise", "*")["steps"][0]["line"] == 1
    assert record(f"{code}\n1 / 0", "exercise")["chosen"] == "*"


def test_a_call_that_never_ends_is_the_one_replayed(monkeypatch):
    monkeypatch.setattr(replay, "_PATIENCE", 0.2)
    recording = record(f"{SOLUTION}def average(x):\n  while True: x = x + 1", "exercise")
    assert (recording["chosen"], len(recording["steps"])) == ("average", STEP_LIMIT + 1)


def test_a_script_is_replayed_on_its_failing_case(tmp_path):
    source = """
        @exercise.script
        def echo():
            "Print twice the number."
            print(2 * int(input()))
        echo.case("two", input=["2"])
        echo.case("three", input=["3"])
    """
    bench = bench_of(tmp_path, source)
    recording = record("n = int(input())\nprint(n * n)", "exercise", bench=bench)
    assert "".join(step["printed"] for step in recording["steps"]) == "3\n9\n"
