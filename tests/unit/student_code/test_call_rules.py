"""An author can forbid or require a call, and the student's code is judged by what it calls."""

import pytest

from support.exercises import bench_of, text_of, verdicts

EXERCISE = '''
@exercise.given
def checked(values):
    return sorted(values) and values

@exercise.solution(lists=True)
def smallest(values):
    """Return the smallest value."""
    return min(values)

smallest.case("some", values=[3, 1, 9])
smallest.generate(lambda rng: {"values": rng.integers(1, 99, 5).tolist()})
smallest.forbid("sorted", "sort", "abs", "set", why="Look at each value once.")

@exercise.solution(lists=True)
def above(values):
    """Return how far the first value is above the smallest."""
    return values[0] - smallest(values)

above.case("some", values=[3, 1, 9])
above.generate(lambda rng: {"values": rng.integers(1, 99, 5).tolist()})
above.require("smallest")
'''
SMALLEST = "def smallest(v): return min(v)\n"


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return bench_of(tmp_path_factory.mktemp("rules"), EXERCISE)


@pytest.mark.parametrize(
    ("code", "line", "called"),
    [
        ("def smallest(v):\n  return sorted(v)[0]", 2, "sorted"),
        ("def smallest(v):\n  v.sort()\n  return v[0]", 2, "sort"),
        ("s = sorted\ndef smallest(v):\n  return s(v)[0]", 3, "sorted"),
        ("from numpy import sort as f\ndef smallest(v):\n  return f(v)[0]", 3, "sort"),
        ("def f(v):\n  return sorted(v)\ndef smallest(v):\n  return f(v)[0]", 2, "sorted"),
        ("def smallest(v):\n  return next(map(sorted, [v]))[0]", 2, "sorted"),
        ("def smallest(v):\n  return min(*map(set, [v]))", 2, "set"),
        ("def smallest(v):\n  getattr(v, 'so' + 'rt')()\n  return v[0]", 2, "sort"),
        ("import numpy as np\ndef smallest(v):\n  return min(np.abs(v))", 3, "abs"),
        ("import functools as t\nf = t.partial(sorted)\nsmallest = lambda v: f(v)[0]", 3, "sorted"),
        ("x = 1\nsmallest = sorted", 2, "sorted"),
        ("def smallest(v):\n  return sorted(v)[1]", 2, "sorted"),
    ],
)
def test_a_forbidden_call_fails_at_its_line_under_any_name(bench, code, line, called):
    reply = bench.run(code)
    assert verdicts(reply)["smallest"] == "failed"
    sentence = f"Line {line} uses {called}, which is not allowed in smallest. Look at each value"
    assert sentence in text_of(reply)
    assert [mark["line"] for mark in reply["marks"]] == [line]
    assert "smallest" not in reply["unexplained"]


@pytest.mark.parametrize(
    "code",
    [
        "def smallest(v):\n  sorted = min(v)\n  return int(sorted)",
        "def smallest(v):\n  sort = min\n  return sort(v)",
        "def sort(v): return [min(v)]\ndef smallest(v):\n  return sort(v)[0]",
        "def smallest(v):\n  return 0 if isinstance(v, set) else min(v)",
        f"{SMALLEST}print(sorted([2, 1]))\ndef unused(v): return sorted(v)",
        "FIRST = sorted([2, 0])[0]\ndef smallest(v): return min(v) + FIRST",
        "def checked(values):\n  return sorted(values) and values\n"
        "def smallest(v): return min(checked(v))",
    ],
)
def test_a_mere_name_an_experiment_and_given_code_break_no_rule(bench, code):
    assert verdicts(bench.run(code))["smallest"] == "passed"


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("def above(v): return v[0] - smallest(v)", "passed"),
        ("f = smallest\ndef g(v): return f(v)\ndef above(v): return v[0] - g(v)", "passed"),
        ("def above(v): return v[0] - min(v)\nsmallest([1])", "failed"),
        ("def above(v):\n  if not v: smallest(v)\n  return v[0] - min(v)", "failed"),
        ("def above(v):\n  def smallest(v): return min(v)\n  return v[0] - smallest(v)", "failed"),
    ],
)
def test_a_required_call_must_really_be_made(bench, code, verdict):
    reply = bench.run(SMALLEST + code)
    assert verdicts(reply) == {"smallest": "passed", "above": verdict}
    sentence = "above, which starts on line 2, must call smallest"
    assert (sentence in text_of(reply)) == (verdict == "failed")


def test_a_script_and_a_scenario_can_have_rules(tmp_path):
    source = """
        @exercise.solution
        class Bag:
            def total(self, v):
                "Add them up."
                return v[0] + v[1]
        @exercise.scenario("Bag.total")
        def adding():
            return Bag().total([1, 2])
        adding.case("two")
        adding.forbid("sum")
        @exercise.script
        def greet():
            "Print 2."
            print(len("ab"))
        greet.require("len")
    """
    bench = bench_of(tmp_path, source)
    assert bench.run(bench.describe()["solution"])["status"] == "passed"
    reply = bench.run("class Bag:\n  def total(self, v):\n    return sum(v)\nprint(2)")
    assert set(verdicts(reply).values()) == {"failed"}
    assert [mark["line"] for mark in reply["marks"]] == [3, 1]


def test_check_faults_a_solution_that_breaks_its_own_rule(bench, tmp_path):
    assert bench.faults() == []
    source = f'{EXERCISE}above.forbid("min")\nsmallest.require("max", "len")'
    forbidden, required = bench_of(tmp_path, source).faults()
    assert "above breaks this rule, since it calls min" in forbidden["message"]
    assert "never calls max or len" in required["message"]
    assert required["line"] == source.count("\n") + 4


@pytest.mark.parametrize(("rule", "is_offered"), [("", True), ('low.forbid("min")', False)])
def test_no_cause_is_offered_whose_change_would_break_a_rule(tmp_path, rule, is_offered):
    source = f"""
        @exercise.solution
        def low(a, b):
            "Return the smaller."
            return a if a < b else b
        low.case("two", a=1, b=2)
        low.generate(lambda rng: dict(a=rng.integer(0, 99), b=rng.integer(0, 99)))
        {rule}
    """
    search = {"exercise": "exercise", "earlier": {}, "functions": ["low"], "seconds": 60}
    code = "def low(a, b):\n  return max(a, b)"
    causes = bench_of(tmp_path, source).ask("find_causes", code=code, **search)["causes"]
    assert any("min(" in cause["mended"] for cause in causes) == is_offered
