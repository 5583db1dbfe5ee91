"""What works in a notebook on a laptop, under the Pyodide that students get."""

import pytest
import zstandard

from support.authoring import FRONT, LAB, course, faults_of
from support.sites import built, compiled, shared_host

CELL = "```python cell first\nimport helpers, models.sums\nfrom kit.tools import TOOL\n```\n"
FILES = {
    "c/1-a/lesson.md": f"{FRONT}{{{{ NOON }}}}\n\n```lab first\n```\n\n{CELL}",
    "c/1-a/lab.py": "from datetime import datetime\nfrom zoneinfo import ZoneInfo\n"
    f"NOON = str(datetime(2024, 7, 1, 12, tzinfo=ZoneInfo('Asia/Tokyo')))\n{LAB}",
    "c/1-a/helpers.py": "import numpy as np\nfrom more import N\nBIG = np.array([N]).max() ** 2\n"
    "def rows(): return open('rows.txt').read()",
    "c/1-a/more.py": "N = 70000",
    "c/1-a/rows.txt": "1 2",
    "c/1-a/kit/tools.py": "from .names import TOOL",
    "c/1-a/kit/names.py": "TOOL = 'saw'",
    "c/1-a/answers.py": "SECRET = 1",
    "models/sums.py": "def double(n): return 2 * n",
    "models/unused.py": "SECRET = 1",
}


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return compiled(built(course(tmp_path_factory.mktemp("ordinary"), FILES)), "c/a")


@pytest.fixture
def shown(lesson, host):
    def run(code, seconds=60, **more):
        answers = [{"text": text, "seconds": 0} for text in ("one", "q", None)]
        request = {"op": "run", "exercise": None, "code": code, **more}
        reply = host.ask(request | {"typing": {"seed": "1", "answers": answers}}, seconds)
        return host.output + reply["advice"]

    lesson.mount(shared_host())
    return run


TWICE = "import asyncio\nasync def twice(n): return await asyncio.sleep(0.01, 2 * n)\n"
PARIS = "from zoneinfo import *; from datetime import *\nparis = ZoneInfo('Europe/Paris')\n"
GIVES = {
    f"{TWICE}await twice(1)": "2",
    f"{TWICE}await asyncio.gather(twice(1), twice(2))": "[2, 4]",
    f"{TWICE}asyncio.run(twice(1)), await twice(2), asyncio.run(twice(3))": "(2, 4, 6)",
    f"{TWICE}async with asyncio.TaskGroup() as g: t = g.create_task(twice(4))\nt.result()": "8",
    f"{TWICE}asyncio.run(twice(1)); asyncio.get_event_loop().run_until_complete(twice(2))": "4",
    "import micropip; await micropip.install(['NumPy>=2', 'numpy~=2.0', 'sqlite3']); 1": "1",
    "import piplite; await piplite.install('numpy==2.*', keep_going=True); 1": "1",
    f"{PARIS}str(datetime(2024, 7, 1, tzinfo=paris).utcoffset())": "'2:00:00'",
    f"{PARIS}'America/Argentina/Salta' in available_timezones()": "True",
    "import random; random.shuffle.__doc__[:12]": "'Shuffle list'",
    "import json, inspect; inspect.getdoc(json.loads)[:11]": "'Deserialize'",
    "import collections as c; getattr(c.Counter, '__doc__')[:13], c.__doc__[:4]": (
        "('Dict subclass', 'This')"
    ),
    "import pathlib; pathlib.Path().name, pathlib.Path.name.__doc__[:9]": "('', 'The final')",
    "def f():\n 'Mine'\nf.__doc__": "'Mine'",
    "open('out/deep/a.txt', 'w').write('ab'), open('../up/a.txt', 'a').write('c')": "(2, 1)",
    "import os; os.path.exists('out'), os.mkdir('out')": "(False, None)",
    "import helpers; helpers.BIG, helpers.rows()": "(np.int64(4900000000), '1 2')",
    "from models.sums import double; from kit.tools import TOOL; double(TOOL)": "'sawsaw'",
    "import csv, sys; csv.field_size_limit(sys.maxsize)": "131072",
    "import getpass; getpass.getpass('Key: ')": "Key: one\n'one'",
    "import fileinput; list(fileinput.input())": "one\nq\n\n['one\\n', 'q\\n']",
    "import sys; sys.stdin.buffer.readline(), sys.__stdin__.readline()": (
        "one\nq\n(b'one\\n', 'q\\n')"
    ),
    "import sys, io; sys.stdin = io.StringIO('5'); input()": "'5'",
    "import sys; sys.stdout.buffer.write('é'.encode())": "é2",
}
SAYS = {
    "import asyncio\nawait asyncio.sleep(0)\n1 / 0": "Line 3: This divides by zero",
    "import micropip; await micropip.install('torch')": "does not have the package torch",
    "import micropip; await micropip.install('numpy<2')": "has only version 2.",
    f"{PARIS}ZoneInfo('Europe/Pariss')": "ZoneInfoNotFoundError",
    "open('missing/a.txt')": "There is no file called 'missing/a.txt'",
    "import answers": "answers is not available",
    "import lab": "Line 1",
    "help()": "No Python documentation found for 'one'",
    "import pdb; one = 'looked up'; pdb.set_trace()": "(Pdb) one\n'looked up'",
    "breakpoint()": "no debugger",
    "open(0).read()": "no terminal",
    "open('/dev/tty').read()": "no terminal",
    "import sys, tty; tty.setraw(sys.stdin.fileno())": "no terminal",
    "import os; os.get_terminal_size()": "no terminal",
    "import os; os.system('echo hello'); print('on')": "“echo hello” was not run.]\non",
}


@pytest.mark.parametrize("code", GIVES)
def test_it_gives_what_a_laptop_gives(shown, code):
    assert shown(code) == f"{GIVES[code]}\n"


@pytest.mark.parametrize("code", SAYS)
def test_it_works_in_the_page_or_says_why_not(shown, code):
    assert SAYS[code] in shown(code)


def test_a_cell_awaits_a_task_that_one_above_it_started(shown):
    first = f"{TWICE}task = asyncio.create_task(twice(4))"
    assert shown(first, above=[]) == ""
    assert shown("await task", above=[first]) == "8\n"


def test_stepping_shows_what_a_coroutine_returns_and_not_its_pauses(lesson, host):
    lesson.mount(host)
    reply = host.ask({"op": "run", "exercise": None, "step": "", "code": f"{TWICE}await twice(2)"})
    notes = [step["note"] for step in reply["recording"]["steps"]]
    assert [note for note in notes if "returns" in note] == ["`twice` returns `4`."]


def test_an_endless_task_meets_the_time_limit(shown):
    code = """import asyncio
async def spin():
    while True: pass
task = asyncio.create_task(spin())
while True: await asyncio.sleep(0)"""
    assert shown(code, seconds=0.2).startswith("Line 3")


def test_a_lab_has_time_zones(lesson):
    assert "2024-07-01 12:00:00+09:00" in lesson.body


def test_only_the_helpers_that_the_page_imports_are_published(lesson):
    assert b"SECRET" not in zstandard.decompress(lesson.pack)


def test_a_cell_cannot_have_an_exercise_published(tmp_path, host):
    files = {
        "c/1-a/lesson.md": f"{FRONT}```python cell first\nimport _draft\n```\n",
        "c/1-a/_draft.py": "from tinkerbook import Exercise\nexercise = Exercise()",
    }
    [fault] = faults_of(course(tmp_path, files), host)
    assert "_draft" in fault
