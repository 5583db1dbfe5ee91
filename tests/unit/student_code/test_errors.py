"""Errors get the real traceback and one plain sentence. Limits get a plain refusal."""

import pytest

from support.exercises import bench_for, text_of
from tinkerbook.core.runner.output import OUTPUT_LIMIT
from tinkerbook.core.runner.program import PICTURE_LIMIT, SOURCE_LIMIT

ARRAYS = "import numpy as np; X = np.ones((3, 2)); v = np.ones(3)\n"


def run(code):
    return bench_for("margins").ask("run", exercise=None, code=code)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("X + v", "shapes (3,2) and (3,) don’t broadcast"),
        ("X @ v", "matrix product"),
        ("X.dot(v)", "matrix product"),
        ("max(0, v)", "need one True or False"),
        ("v.sum(axis=1)", "no axis 1"),
        ("np.meen(v)", "Did you mean mean?"),
        ("print(x)", "Did you mean X?"),
        ("qqq", "Nothing is called qqq at this point"),
        ("math.pi", "import math"),
        ("  X", "indentation"),
        ("print(X", "( opened here"),
        ("if X", "must end in :"),
        ("if v = 1: pass", "Use == to compare"),
        ("return X", "outside any function"),
        ("v ^ 2", "not a power"),
        ("v[3]", "indices run from 0 to 2"),
        ("v[1 / 1]", "whole number"),
        ("v[0, 0]", "fewer dimensions"),
        ("v(0)", "Round brackets"),
        ("v.sum / 2", "with brackets"),
        ("[1, 2] * 0.5", "plain list"),
        ("[1, 2].mean()", "plain list"),
        ("v.sort() + 1", "None"),
        ("a, b = v", "more values than the 2 names"),
        ("n = np.arange(3); n /= 2", "can’t be changed in place"),
        ("np.ones((10**10, 10**10))", "out of memory"),
        ("f = lambda: f(); f()", "RecursionError"),
        ("exit()", "exit()"),
        ("input('Name?')", "keyboard"),
        ("import sys; sys.stdin.readline()", "keyboard"),
        ("import sys; list(sys.stdin)", "keyboard"),
        ("breakpoint()", "no debugger"),
        ("!pip install numpy", "Nothing needs installing"),
        ("pip install numpy", "Nothing needs installing"),
        ("%timeit v.sum()", "notebook command"),
        (">>> v.sum()", "starts with a prompt"),
        ("```python", "backticks"),
        ("import nunpy", "Did you mean numpy?"),
        ("import keras.ops", "keras is not available here. Write the calculation with NumPy"),
        ("import qqqq", "standard library"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("from tinkerbook import Plot; Plot(X)", "A Plot takes marks"),
    ],
)
def test_a_common_error_gets_a_sentence_and_its_line(code, words):
    reply = run(ARRAYS + code)
    assert reply["status"] == "error"
    assert words in text_of(reply)
    assert [mark["line"] for mark in reply["marks"]] == [2]


def test_a_notebooks_plot_settings_do_nothing():
    settings = "%matplotlib inline\nimport math\n%config InlineBackend.figure_format = 'svg'\n"
    reply = run(settings + "kept = '''\n%matplotlib inline'''\nraise ValueError(kept.strip())")
    assert reply["traceback"].endswith("ValueError: %matplotlib inline")
    assert [mark["line"] for mark in reply["marks"]] == [6]


def test_the_traceback_has_only_the_students_frames():
    reply = run("import statistics\ndef f():\n    return statistics.mean([])\nf()")
    assert reply["traceback"] == (
        "Traceback (most recent call last):\n"
        '  File "<your code>", line 4, in <module>\n    f()\n'
        '  File "<your code>", line 3, in f\n    return statistics.mean([])\n'
        "StatisticsError: mean requires at least one data point"
    )


@pytest.mark.parametrize(
    ("pasted", "plain", "words"),
    [
        ("print(“a − b”)", 'print("a − b")', "curly quote"),
        ("print(‘a’, 'it’s')  # ‘x’", "print('a', 'it’s')  # ‘x’", "curly quote"),
        ("“““doc”””", '"""doc"""', "curly quote"),
        ("x = 1 − 2 × 3", "x = 1 - 2 * 3", "multiplication sign"),
        ("if 1 ≤ 2²:\n\xa0\xa0pass", "if 1 <= 2**2:\n  pass", "no-break space"),
        ("x\u200b = （1）", "x = (1)", "invisible"),
        ("if 1:\n    x = 1\n\ty = 2", "if 1:\n    x = 1\n    y = 2", "tab"),
        ("if 1:\n        x = 1\n\ty = 2", "if 1:\n        x = 1\n        y = 2", "tab"),
    ],
)
def test_pasted_characters_are_named_and_repaired(pasted, plain, words):
    reply = run(pasted)
    assert words in text_of(reply)
    assert reply["repaired"] == plain
    assert run(plain)["status"] == "passed"


def test_a_pasted_character_is_marked_exactly():
    (mark,) = run("x = 1\ny = x − 2")["marks"]
    assert (mark["line"], mark["columns"]) == (2, (6, 7))


def test_tabs_alone_are_not_blamed_for_another_error():
    assert run("if 1:\n\tx = (")["repaired"] is None


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("1 + 1", "2\n"),
        ("1 + 1;", ""),
        ("None", ""),
        ("'a'\nx = 1", ""),
        ("", ""),
        ("display(1)", "1\n"),
    ],
)
def test_a_last_bare_expression_is_shown(capfd, code, printed):
    assert run(code)["status"] == "passed"
    assert capfd.readouterr().out == printed


def test_output_is_cut_at_the_limit(capfd):
    assert run("for _ in range(3): print('x' * 10**6)")["status"] == "passed"
    printed = capfd.readouterr().out
    assert (printed.count("x"), printed.count("Output cut")) == (OUTPUT_LIMIT, 1)


def test_source_past_the_limit_is_refused():
    assert run("#" * SOURCE_LIMIT)["status"] == "passed"
    assert "too long to run" in text_of(run("#" * (SOURCE_LIMIT + 1)))


def test_pictures_past_the_limit_are_refused():
    reply = run("from tinkerbook import *\nwhile True: display(Plot(Line([0, 1], [0, 1])))")
    assert reply["html"].count("<figure") == PICTURE_LIMIT
    assert "at most" in text_of(reply)


def test_an_errors_text_stays_text():
    reply = bench_for("margins").run("def margin_width(w): raise ValueError('<img src=x>')")
    assert "<img" not in reply["html"]
    assert "<img src=x>" in text_of(reply)


def test_the_standard_library_finds_the_students_names_in_main():
    code = """
import doctest, pickle
def double(x):
    '''
    >>> double(2)
    5
    '''
    return 2 * x
assert pickle.loads(pickle.dumps(double)) is double
assert doctest.testmod(verbose=False) == (1, 1)
"""
    assert run(code)["status"] == "passed"
