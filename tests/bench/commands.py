"""The command line, as a teacher runs it, on a usual input and on one ten times as large."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import nbformat

from support.sites import COURSE, ROOT

from .report import Row, tenfold
from .slow_cpu import slowed

# pip compiles what it installs, so a setting that forbids bytecode would be unfair to a checkout.
AS_INSTALLED = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
EDITS = {"lesson.md": "\nMore.\n", "lab.py": "\nMORE = 1\n", "exercise.py": "\nMORE = 1\n"}
STUDENTS, CELLS = 30, 20


def seconds(*arguments, slowdown=1):
    began = time.perf_counter()
    command = [sys.executable, "-m", "tinkerbook", *map(str, arguments)]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with (
        subprocess.Popen(command, env=AS_INSTALLED, process_group=0, **quiet) as process,
        slowed(process.pid, slowdown),
    ):
        printed, _ = process.communicate()
    assert not process.returncode, printed
    return time.perf_counter() - began


def measure(lessons):
    """`lessons` is the large input. The runtime is already downloaded and compiled."""
    with tempfile.TemporaryDirectory() as name:
        temporary, numbers = Path(name), count()

        def unused_path():
            return temporary / str(next(numbers))

        def on_lessons(command):
            def timed(times, slowdown):
                # A copy in a new folder has no cached lessons.
                project = shutil.copytree(COURSE, unused_path() / "lessons").parent
                only = [f"--only={lesson}" for lesson in lessons[:: 10 // times]]
                out = [] if command == "check" else ["--out", unused_path()]
                return seconds(command, project, *only, *out, slowdown=slowdown)

            return timed

        def report(times, slowdown):
            folder = _class_of(STUDENTS * times, unused_path())
            return seconds("report", folder, "--out", unused_path(), slowdown=slowdown)

        def add(times, slowdown):
            seconds("new", project := unused_path())
            notebook = _notebook_of(CELLS * times, project / "notebook.ipynb")
            return seconds("add", "n", "--project", project, "--from", notebook, slowdown=slowdown)

        for what, timed in {
            f"build, {len(lessons)} lessons": on_lessons("build"),
            f"check, {len(lessons)} lessons": on_lessons("check"),
            f"scorm, {len(lessons)} lessons": on_lessons("scorm"),
            f"report, {10 * STUDENTS} students": report,
            f"add --from, {10 * CELLS} cells": add,
        }.items():
            yield tenfold(what, "s", timed(1, 1), timed(10, 1), timed(1, 4))
        yield from _rebuilds(unused_path())
        yield Row("new", seconds("new", project := unused_path()), "s", 1)
        yield Row("add", seconds("add", "more", "--project", project), "s", 1)
        yield Row("words", seconds("words"), "s", 1)


def _rebuilds(project):
    shutil.copytree(COURSE, project / "lessons")
    yield Row("build, the whole course", full := seconds("build", project), "s")
    yield Row("build, nothing changed", seconds("build", project), "s", full / 5)
    for name, addition in EDITS.items():
        file = sorted(project.glob(f"lessons/*/*/{name}"))[20]
        file.write_text(file.read_text(encoding="utf-8") + addition, encoding="utf-8")
        yield Row(f"build, after editing one {name}", seconds("build", project), "s", full / 5)


def _class_of(students, folder):
    exported = json.loads((ROOT / "tests/fixtures/progress-v2.json").read_bytes())
    folder.mkdir()
    for number in range(students):
        student = {"name": f"Student {number}", "id": str(number)}
        (folder / f"{number}.json").write_text(json.dumps(exported | {"student": student}))
    return folder


def _notebook_of(cells, file):
    notebook = nbformat.v4.new_notebook()
    for number in range(cells // 2):
        prose = f"## Part {number}\n\nThe mean of $x^{{{number}}}$ is **next**.\n" + "Words. " * 80
        code = f"import numpy as np\nx{number} = np.arange({number} + 1)\nx{number}.mean()"
        notebook.cells += [nbformat.v4.new_markdown_cell(prose), nbformat.v4.new_code_cell(code)]
    nbformat.write(notebook, file)
    return file
