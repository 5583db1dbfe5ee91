"""The command line, as a teacher runs it."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from support.sites import COURSE

from .report import Row


def seconds(*arguments):
    began = time.perf_counter()
    command = [sys.executable, "-m", "tinkerbook", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def measure():
    """A copy in a new folder has no cached lessons. The runtime is already downloaded."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "course")
        shutil.copytree(COURSE, project / "lessons")
        full = seconds("build", project)
        yield Row("build, every lesson", full, "s")
        rebuilds = []
        for file in sorted(project.glob("lessons/*/*/lesson.md"))[::4]:
            file.write_text(file.read_text(encoding="utf-8") + "\nMore.\n", encoding="utf-8")
            rebuilds.append(seconds("build", project))
        yield Row("build, after editing one lesson", median(rebuilds), "s", full / 5)
        yield Row("build, nothing changed", seconds("build", project), "s")
        yield Row("check", seconds("check", project), "s")
        yield Row("new", seconds("new", Path(scratch, "new")), "s")


def ten_times_the_lessons():
    times = []
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            lessons = shutil.copytree(COURSE, Path(scratch, "lessons"))
            for chapter in [file.parent for file in lessons.glob("*/chapter.md")]:
                for copy in range(1, copies):
                    shutil.copytree(chapter, lessons / f"z{copy}{chapter.name}")
            times.append(seconds("build", scratch))
    return Row("build, 10× the lessons", times[1], "s", 10 * times[0], f"1×: {times[0]:.3g} s")
