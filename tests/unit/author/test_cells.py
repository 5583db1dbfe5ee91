"""A cell gives what running the page's cells from the top would give."""

import re

import pytest

from support.authoring import FRONT, course, faults_of
from tinkerbook.author.checks import proof
from tinkerbook.author.commands.build import build_site

SLOW_EXERCISE = """\
import time
from tinkerbook import Exercise

exercise = Exercise(time_limit=0.01)

@exercise.solution
def twice(x):
    "Return twice x."
    time.sleep(0.02 * (x == 3))
    return 2 * x

twice.case("three", x=3)
twice.generate(lambda rng: {"x": int(rng.integer(4, 99))})
"""


def lesson(*cells):
    return FRONT + "".join(f"```python cell\n{code}\n```\n" for code in cells)


@pytest.fixture
def run(tmp_path, host):
    """Runs the last of some cells. Returns what it printed if it passed, or else the reply."""
    [compiled] = build_site(course(tmp_path, {}), host).lessons.values()
    compiled.mount(host)
    host.ask({"op": "import_ahead", "cells": ["import tempfile, numpy as np\nnp.random"]})

    def run(*cells):
        reply = host.ask({"op": "run", "exercise": None, "code": cells[-1], "above": cells[:-1]})
        return host.output.strip() if reply.get("status") == "passed" else reply

    return run


def test_a_cell_starts_from_what_the_cells_above_left(run):
    first, second = "import numpy as np\nx = np.zeros(10**6)", "x += 1\nint(x.sum())"
    assert run(first, second) == {"behind": True}
    run(first)
    assert [run(first, second), run(first, second)] == ["1000000", "1000000"]
    assert run(first, second, "y = 1\nx += 1\n1 / 0")["status"] == "error"
    assert run(first, second, "'y' in dir(), int(x[-1])") == "(False, 1)"
    assert run("x = 1", second) == {"behind": True}


def test_seeds_files_and_warning_filters_carry_on(run, host):
    cells = [
        "import numpy as np, random, warnings\nnp.random.seed(0); random.seed(0)",
        "warnings.simplefilter('ignore')\nimport os; os.mkdir('d'); os.chdir('d')",
        "f = open('a.txt', 'w'); f.write('one '); f.flush()",
        "f.write('two'); f.close(); warnings.warn('no')\n"
        "open('a.txt').read(), np.random.randint(1000), random.randrange(1000)",
    ]
    for count in (1, 2, 3, 4, 4):
        printed = run(*cells[:count])
    assert printed == "('one two', 684, 864)"
    host.ask({"op": "run", "exercise": None, "code": "import os\nos.listdir(), 'f' in dir()"})
    assert host.output == "([], False)\n"
    assert run(*cells[:3], "open('a.txt').read()") == "'one '"


def test_an_error_in_a_function_from_above_names_both_cells(run):
    first = "def half(n):\n    display('halving')\n    return n / 0"
    run(first)
    reply = run(first, "half(1)")
    assert [mark["line"] for mark in reply["marks"]] == [1]
    assert 'File "<cell 1>", line 3, in half\n    return n / 0' in reply["traceback"]


def test_the_topmost_checkpoints_go_when_memory_is_short(run):
    cells = ["import numpy as np\nx = np.ones(10**7)", "x += 1", "x += 1", "x += 1"]
    for count in range(1, 5):
        run(*cells[:count])
    assert run(*cells, "int(x[0])") == "4"
    assert run(cells[0], "int(x[0])") == {"behind": True}


def test_check_runs_the_cells_in_order_and_names_the_first_to_fail(tmp_path, host):
    cells = lesson("x = 1", "x += 1", "x += 1", "import this\nassert x == 3\nz", "z")
    [fault] = faults_of(course(tmp_path, {"c/1-a/lesson.md": cells}), host)
    assert fault.startswith("c/1-a/lesson.md:16: This cell stops here: NameError")


def test_check_passes_over_a_cell_that_may_fail(tmp_path, host):
    cells = lesson("x = 1", "x = 2\n1 / 0", "assert x == 1\nz")
    cells = cells.replace("cell\nx = 2", "cell may-fail\nx = 2")
    [fault] = faults_of(course(tmp_path, {"c/1-a/lesson.md": cells}), host)
    assert "NameError" in fault


def test_check_gives_code_no_longer_than_students_get(tmp_path, host, monkeypatch):
    assert proof.TIME_LIMIT == 10
    monkeypatch.setattr(proof, "TIME_LIMIT", 0.2)
    slow = "import time\ntime.sleep(5)"
    text = lesson(slow) + f"```python run a\n{slow}\n```\n::: exercise\nWait.\n:::\n"
    files = {"c/1-a/lesson.md": text, "c/1-a/exercise.py": SLOW_EXERCISE}
    faults = faults_of(course(tmp_path, files), host)
    late = [each.partition(": ")[0] for each in faults if re.search("time.limit", each)]
    assert sorted(late) == ["c/1-a/exercise.py:1", "c/1-a/lesson.md:10", "c/1-a/lesson.md:6"]
