"""Step through opens where things first go wrong, and steps over given code."""

import pytest

from support.exercises import Bench, bench_of

EXERCISE = '''
@exercise.given
class Box:
    def __init__(self, data, parents=()):
        self._label = "box"
        self.data = np.asarray(data)
        self.parents = parents

    def mapped(self, change):
        return Box(change(self.data), (self,))

@exercise.solution
def centre(X):
    """Take each row's mean from it."""
    rows = [row for row in X]
    means = X.mean(axis=1, keepdims=True)
    return X - means

centre.case("square", X=[[1, 2], [3, 8]])

@exercise.solution(lists=True)
def count_above(values, least):
    """Count the values that are more than least."""
    return sum(each > least for each in values)

count_above.case("a tie", values=[1, 7, 5, 9], least=5)
'''


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return bench_of(tmp_path_factory.mktemp("stepping"), EXERCISE)


def record(bench, code, step="", **more):
    return bench.run(code, step=step, **more)["recording"]


def values(recording, step):
    shown = (recording["variables"][place] for place in step["calls"][0]["variables"])
    return {name: text for name, _, text in shown}


def opened(recording, code):
    """The marked line, the variables, and the reason."""
    step = recording["steps"][recording["opening"]["step"]]
    line = code.split("\n")[step["line"] - 1].strip() if step["line"] else ""
    return line, values(recording, step), recording["opening"]["note"]


def with_centre(bench, *lines):
    return bench.describe()["solution"] + "\ndef centre(X):\n  " + "\n  ".join(lines)


def test_it_opens_on_the_pass_of_the_loop_where_the_cause_matters(bench):
    code = bench.describe()["solution"] + (
        "\ndef count_above(values, least):\n  count = 0\n  for each in values:\n"
        "    if each >= least:\n      count += 1\n  return count"
    )
    search = {"exercise": "exercise", "earlier": {}, "functions": ["count_above"], "seconds": 60}
    causes = bench.ask("find_causes", code=code, **search)["causes"]
    line, shown, note = opened(record(bench, code, causes=causes), code)
    assert (line, shown["each"]) == ("if each >= least:", "5")
    assert f"line {causes[0]['line']} is where the slip" in note

    # With a line added, the two runs can't be compared, so it opens on the first pass.
    longer = [causes[0] | {"mended": "\n" + causes[0]["mended"]}]
    assert opened(record(bench, code, causes=longer), code)[1]["each"] == "1"
    never_runs = [causes[0] | {"line": 1}]
    assert opened(record(bench, code, causes=never_runs), code)[0] == "return count"


def test_it_opens_at_the_error_that_escapes(bench):
    code = with_centre(bench, "try: 1 / 0", "except Exception: means = 0", "return X[5]")
    line, _, note = opened(record(bench, code), code)
    assert (line, note) == ("return X[5]", "Opened here because this error ends the run.")
    assert opened(record(bench, "x = 1\nx[0]\ny = 2"), "x = 1\nx[0]")[0] == "x[0]"


def test_it_opens_at_the_first_shape_that_the_solution_never_has(bench):
    filling = "rows = []", "for row in X: rows.append(row)"
    code = with_centre(bench, *filling, "means = X.mean(1)", "out = X - means", "return out")
    line, _, note = opened(record(bench, code), code)
    assert line == "out = X - means"
    assert "`means` now has shape `(2,)`, while the solution’s `means` has shape `(2, 1)`" in note

    code = with_centre(bench, "rows = list(X)[1:]", "means = X.mean()", "return X - means")
    assert "`rows` now has length 1" in opened(record(bench, code), code)[2]


def test_it_opens_at_the_return_if_nothing_else_shows_and_at_the_start_if_all_is_right(bench):
    code = with_centre(bench, "means = X.sum(1, keepdims=True)", "return X - means")
    recording = record(bench, code)
    assert recording["steps"][recording["opening"]["step"]]["note"].startswith("`centre` returns")
    assert record(bench, code, "count_above")["opening"] is None
    assert record(bench, code, "*")["opening"] is None


def test_given_code_is_one_step_until_it_is_changed(bench):
    def titles(code):
        steps = record(bench, code)["steps"]
        return {step["calls"][0]["title"].partition(",")[0] for step in steps}

    code = with_centre(bench, "def half(x): return x / 2", "return Box(X).mapped(half).data")
    assert titles(code) == {"centre", "centre.half"}
    assert titles(code.replace('"box"', '"mine"')) == {"centre", "centre.half", "Box.__init__"}

    code = with_centre(bench, "return Box(X).mapped(None)")
    assert {step["line"] for step in record(bench, code)["steps"]} == {code.count("\n") + 1}


def test_an_object_shows_its_fields_with_those_inside_it_cut_short(bench):
    code = with_centre(bench, "box = Box(range(5)).mapped(len)", "box = box.parents[0].mapped(abs)")
    assert (
        "box",
        "Box (5,)",
        "Box(data=[0, 1, 2, 3, 4], parents=(Box(data=array (5,), …),), _label='box')",
    ) in [tuple(each) for each in record(bench, code)["variables"]]


def test_an_object_from_an_earlier_lesson_shows_its_fields(tmp_path):
    header = "import numpy as np\nfrom tinkerbook import Exercise\nexercise = Exercise()\n"
    later = (
        'Box = exercise.builds_on("c/a", "Box")\n@exercise.solution\ndef boxed(x):\n'
        '    "Box it."\n    return Box(x).data\nboxed.case("one", x=1)\n'
    )
    for folder, source in {"1-a": EXERCISE, "2-b": later}.items():
        (tmp_path / "c" / folder).mkdir(parents=True)
        (tmp_path / "c" / folder / "exercise.py").write_text(header + source)
    recording = record(Bench(tmp_path, "c/2-b"), "from c_a import Box\nbox = Box(3)", "*")
    shown = values(recording, recording["steps"][-1])
    assert shown == {"box": "Box(data=3, parents=(), _label='box')"}
