"""What an author can declare, and what `check` says about it."""

import re

import pytest

from support.exercises import bench_of, text_of, verdicts
from support.sites import ROOT
from tinkerbook.core.door import handle

ONE = '''
@exercise.solution{options}
def f(x):
    """Return it."""
    return {body}
f.case("small", x={x})
f.generate(lambda rng: dict(x={x}), count=1)
'''


def one(folder, body, x="[3, 1, 2]", options="", more=""):
    return bench_of(folder, ONE.format(body=body, x=x, options=options) + more)


@pytest.mark.parametrize(
    ("body", "options", "right", "wrong", "words"),
    [
        ("np.argsort(x)", "(indices=True)", "[1, 2, 0]", "[1.0, 2.0, 0.0]", "indices"),
        ("np.argsort(x)", "", "[1.0, 2.0, 0.0]", "[1, 0, 2]", "Item [1]"),
        ("[x[:1], x[1:]]", "", "([3], [1, 2])", "[[3, 1], [2]]", "shape (2,)"),
        ("x[0], x[1]", "", "x[:2]", "x[0]", "a single number"),
        ("x[x > 9]", "", "[]", "[0]", "shape (1,)"),
        ("x[0] > 1", "", "True", "1", "booleans"),
        ("'spam'", "", "np.str_('spam')", "'ham'", "'ham', but should be 'spam'"),
        ("np.array(['a', 'b'])", "", "['a', 'b']", "'ab'", "of type str"),
        ("dict(a=x[0], b=x)", "", "dict(b=[3, 1, 2], a=3)", "dict(a=3)", "lacks 'b'"),
        ("dict(a=x[0])", "", "dict(a=3)", "dict(a=4)", "Item ['a']"),
        ("{1, 2}", "", "{2, 1}", "{1, 2, 3}", "has 3"),
        ("x[0] * 1e-40", "(tiny=True)", "3e-40", "0.0", "should be 3e-40"),
        ("x[0] * 0.1 - 0.3", "", "0", "1e-9", "should be 0.0"),
        ("x[0]", "(tolerance=1e-4)", "3.0001", "3.001", "should be 3.0"),
        ("-np.inf * x[0]", "", "-np.inf", "-1e308", "should be -inf"),
    ],
)
def test_each_kind_of_result(tmp_path, body, options, right, wrong, words):
    bench = one(tmp_path, body, options=options)
    assert bench.faults() == []
    assert bench.run(f"import numpy as np\ndef f(x): return {right}")["status"] == "passed"
    assert words in text_of(bench.run(f"import numpy as np\ndef f(x): return {wrong}"))


@pytest.mark.parametrize(
    ("typed", "received"),
    [
        ("[1, 2]", "array([1., 2.])"),
        ("np.array([1, 2], dtype=np.int8)", "array([1, 2])"),
        ("[True]", "array([ True])"),
        ("[[1], [2, 3]]", "[array([1.]), array([2., 3.])]"),
        ("['a', 'b']", "['a', 'b']"),
        ("(1, 2)", "(1, 2)"),
        ("{'a': [1]}", "{'a': [1]}"),
    ],
)
def test_each_kind_of_argument(tmp_path, capfd, typed, received):
    bench = one(tmp_path, "1", x=typed)
    bench.run("def f(x): print(repr(x))")
    assert capfd.readouterr().out == f"{received}\n"
    assert bench.faults() == []


def test_a_function_as_an_argument_is_shown_with_the_call(tmp_path):
    source = "def double(v):\n    return 2 * v\n" + ONE.format(body="x(4)", x="double", options="")
    bench = bench_of(tmp_path, source)
    assert bench.faults() == []
    assert "def double(v):\n    return 2 * v\n\nf(double)" in text_of(
        bench.run("def f(x): return 4")
    )


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("from tinkerbook import Seeded", "print(Seeded(1))"),
        ("import tinkerbook as tb", "print(tb.Seeded(1))"),
        ("", "import math, tinkerbook.core"),
    ],
)
def test_a_program_for_a_laptop_may_not_import_the_engine(tmp_path, top, body):
    main = f"{top}\n@exercise.main\ndef main():\n    {body}\n"
    [fault] = one(tmp_path, "x[0]", more=main).faults()
    assert fault["line"] == 12
    assert "would import tinkerbook, which a laptop lacks" in fault["message"]


def test_a_program_for_a_laptop_may_mention_the_engine(tmp_path):
    main = '@exercise.main\ndef main():\n    print("""Made\n    from tinkerbook""")\n'
    assert one(tmp_path, "x[0]", more=main).faults() == []


def test_the_starter_has_only_what_the_student_needs(tmp_path):
    source = "import math, os\nBASE = 2\nRATE = BASE / 4\nSECRET = 3\n"
    source += ONE.format(body="math.pi * RATE", x="SECRET", options="")
    assert bench_of(tmp_path, source).describe()["starter"] == (
        "import numpy as np\nimport math\n\nBASE = 2\nRATE = BASE / 4\n\n\n"
        'def f(x):\n    """Return it."""\n    ...  # Your code goes here.\n'
    )


@pytest.mark.parametrize(
    ("body", "more", "line", "words"),
    [
        ("x", "@f.mistake('m')\ndef _(x): return x + 0", 11, "passes every case"),
        ("x", "@f.mistake('m')\ndef _(x): return y", 11, "NameError"),
        ("x", "f.mistake('a')(lambda x: 1)\nf.mistake('b')(lambda x: 1)", 12, "on line 11"),
        ("x", "@f.picture\ndef _(yours): return [3]", 11, "can't be drawn"),
        ("x", "@f.skeleton\ndef _(x):\n    return x", 5, "starter already passes"),
        ("helper(x)", "def helper(x): return x", 5, "@exercise.given"),
        ("x * np.nan", "", 9, "None or nan"),
        ("1", "f.case('a function', x=lambda: 1)", 11, "Write it with `def`"),
        ("x", "@exercise.solution\ndef g(x):\n    return x", 11, "no docstring"),
        ("x", "@exercise.solution\ndef g(x):\n    return x", 11, "no named case"),
        ("x", "@exercise.solution\ndef g(x):\n    return x", 11, "@g.generate"),
    ],
)
def test_check_names_the_fault_and_its_line(tmp_path, body, more, line, words):
    faults = one(tmp_path, body, more=more).faults()
    assert any(f["line"] == line and words in f["message"] for f in faults), faults


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("f.case('typo', y=1)", "case on line 11 does not fit f(x)"),
        ("@f.mistake\ndef _(x): pass", "needs a message"),
        ("@f.mistake('m')\ndef _(x, y): pass", "parameters differ"),
        ("other = Exercise()", "must hold one exercise"),
    ],
)
def test_a_wrong_declaration_is_an_error_for_the_author(tmp_path, more, words):
    lesson = one(tmp_path, "x", more=more).lesson
    assert (
        words in handle(lesson, {"op": "describe_exercise", "file": "exercise"})["error"]["message"]
    )


@pytest.mark.parametrize(
    ("mistake", "written"),
    [
        ("lambda right: -right", "-x.sum() / by"),
        ("lambda by, x: x.max() / by", "x.max() / by"),
        ("lambda right, x: right * x[0]", "x.sum() / by * x[0]"),
        ("lambda: 0", "0"),
    ],
)
def test_a_mistake_names_only_what_it_needs(tmp_path, mistake, written):
    source = f"""
    @exercise.solution
    def f(x, by=2):
        "Return it."
        x /= by
        return x.sum()
    f.case("small", x=[3, 1])
    f.generate(lambda rng: dict(x=rng.uniform(2, 9, 3), by=5))
    f.mistake("A known slip.", {mistake})
    """
    bench = bench_of(tmp_path, source)
    assert bench.faults() == []
    assert "A known slip." in text_of(bench.run(f"def f(x, by=2): return {written}"))
    assert "A known slip." not in text_of(bench.run("def f(x, by=2): return 99"))


@pytest.fixture
def manual(tmp_path):
    """All the manual's examples as one exercise, with cases for those that it gives none."""
    text = (ROOT / "docs/writing/exercises.md").read_text(encoding="utf-8")
    cases = """
unit_normal.case("along x", v=[2, 0])
unit_normal.generate(lambda rng: dict(v=rng.uniform(1, 5, 2)))
line = dict(w=[0], X=[[1], [2]], y=[2, 4], rate=0.1)
descend.case("one step", **line, steps=1)
descend.generate(lambda rng: dict(line, steps=rng.integer(0, 4)))
"""
    return bench_of(tmp_path, "\n".join([*re.findall(r"```python\n(.*?)```", text, re.S), cases]))


def test_the_manuals_examples_are_sound(manual):
    assert manual.faults() == []


def test_a_judge_accepts_another_right_answer(manual):
    solution = manual.describe()["solution"]
    assert manual.run(solution.replace("[-v[1], v[0]]", "[v[1], -v[0]]"))["status"] == "passed"
    reply = manual.run(solution.replace("[-v[1], v[0]]", "[v[0], v[1]]"))
    assert "not a vector of length 1 at right angles" in text_of(reply)


def test_a_skeletons_blank_is_pointed_out(manual):
    starter = manual.describe()["starter"]
    assert "    return X @ w\n" in starter
    line = starter.split("\n").index("        w = ...  # One step downhill.") + 1
    reply = manual.run(starter)
    assert verdicts(reply)["descend"] == "unwritten"
    assert f"line {line} still has a ..." in text_of(reply)
