"""The rows that judge a project are out of reach, and a look at later rows is always found."""

import sys
from textwrap import dedent

import numpy as np
import pytest

from support.exercises import bench_of, text_of

ROWS = [f"{i},{2 * i}\n" for i in range(40)]
LOAD = 'np.loadtxt({!r}, delimiter=",", skiprows=1)'
SCORE = """
predict.score("error", beat=0.1, lower=True)(lambda result, truth: np.abs(result - truth).max())
"""
PREDICT = """
from sealed_models.rows import hidden

@exercise.solution
def predict(x):
    "Learn from known.csv, and not from all.csv."
    known = np.loadtxt("known.csv", delimiter=",", skiprows=1)
    return x * known[-1, 1] / known[-1, 0]

predict.case("hidden rows", x=hidden()[:, 0], truth=hidden()[:, 1])
"""
LOADER = """
@exercise.given
def load():
    table = np.loadtxt("all.csv", delimiter=",", skiprows=1)
    return table[:20], table[20:]

@exercise.solution
def fit(known):
    "The slope."
    return known[-1, 1] / known[-1, 0]

@exercise.scenario("fit")
def predict():
    known, hidden = load()
    return fit(known) * hidden[:, 0]

predict.case("hidden rows", truth=2.0 * np.arange(20, 40))
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    def make(source, known=ROWS[:20]):
        bench = bench_of(tmp_path, dedent(source) + SCORE)
        folder = bench.lesson.folder
        for name, rows in {"known.csv": known, "_hidden.csv": ROWS[20:], "all.csv": ROWS}.items():
            (folder / name).write_text("".join(["x,y\n", *rows]))
        np.save(folder / "copy.npy", np.arange(40))
        (tmp_path / "sealed_models").mkdir()
        (tmp_path / "sealed_models/rows.py").write_text(
            "import functools, numpy as np\n"
            f"hidden = functools.cache(lambda: {LOAD.format('_hidden.csv')})"
        )
        monkeypatch.chdir(folder)
        assert bench.faults() == []
        return bench, bench.describe()["solution"]

    yield make
    for name in ("sealed_models", "sealed_models.rows"):
        sys.modules.pop(name, None)
    sys.path.remove(str(tmp_path))


@pytest.mark.parametrize(
    "reach",
    [
        LOAD.format("_hidden.csv"),
        LOAD.format("../lesson/all.csv"),
        "np.load('copy.npy')",
        "import os; os.open(b'_hidden.csv', os.O_RDONLY)",
        "import pathlib; pathlib.Path('exercise.py').read_text()",
        "import shutil; shutil.copy('_hidden.csv', 'mine.csv')",
        "from sealed_models.rows import hidden",
        "import importlib; importlib.import_module('sealed_models.rows')",
    ],
)
def test_with_no_declaration_a_run_opens_only_what_the_solution_does(project, reach):
    bench, solution = project(PREDICT)
    assert "is closed" in text_of(bench.run(f"{solution}\n{reach}"))
    assert "is closed" in text_of(
        bench.run(solution.replace("    known =", f"    {reach}; known ="))
    )
    assert bench.run(solution)["status"] == "passed"


def test_a_run_reads_its_own_files_and_those_that_are_offered(project):
    bench, solution = project(PREDICT + "exercise.offer('*.npy')")
    code = f"{solution}\nnp.save('mine.npy', np.load('copy.npy')); np.load('mine.npy')"
    assert bench.run(code)["status"] == "passed"


def test_a_given_loader_works_for_the_exercise_alone(project):
    bench, solution = project(LOADER)
    assert bench.run(solution)["status"] == "passed"
    for code in (f"{solution}\nload()", solution.replace("return known", "return load()[1]")):
        assert "all.csv is closed" in text_of(bench.run(code))


def test_held_out_rows_are_missing_from_their_file_and_from_a_copy(project, capfd):
    source = PREDICT + "exercise.hold_out('all.csv', slice(1, None, 2))"
    bench, solution = project(source, known=ROWS[:30])
    shown = "".join(
        f"\nprint({LOAD.format(name)}[:, 0].astype(int))" for name in ("all.csv", "known.csv")
    )
    assert bench.run(solution + shown)["status"] == "passed"
    printed = capfd.readouterr().out.splitlines()
    assert printed == [str(np.arange(0, 40, 2)), str(np.arange(0, 20, 2))]


FORECAST = """
DAYS = np.sin(np.arange(121.0) / 2) + 2 + (np.arange(121) == 2) * 9

@exercise.solution
def predict(days):
    "Tomorrow."
    return days

predict.case("a season", days=DAYS[:-1], truth=DAYS[1:])
predict.score("error", beat=9, lower=True, in_order="days")(lambda result: 0)
"""


def forecast(bench, body):
    return text_of(bench.run(f"import numpy as np\ndef predict(days):\n    {body}"))


def test_a_leak_is_found_wherever_it_lies(tmp_path):
    bench = bench_of(tmp_path, FORECAST)
    assert "from the future" in forecast(bench, "return days / days.max()")
    for row in (0, 1, 13, 29, 30, 77, 118):
        one_row = f"return [days[min(i + (i == {row}), len(days) - 1)] for i in range(len(days))]"
        assert "from the future" in forecast(bench, one_row), row
    assert "from the future" in forecast(
        bench, "return [days[i + (i < 9)] for i in range(len(days))]"
    )


def test_honest_code_may_need_a_week_of_rows(tmp_path):
    bench = bench_of(tmp_path, FORECAST)
    for body in ("return np.append(np.zeros(7), days[:-7])", "days[6]; return days"):
        assert "✓ a season" in forecast(bench, body)
