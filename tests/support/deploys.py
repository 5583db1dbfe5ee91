"""The test course with code to write in it, as first published and as its author revises it."""

import shutil
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

from support.sites import DEMO, shared_host
from tinkerbook.author.cache.folders import digest
from tinkerbook.author.commands.build import build_site
from tinkerbook.author.site import assets

LESSON = "demo/controls/"

PROSE = """
## Writing

A platypus types `<img src=x>` here.

::: exercise
Write a doubler.
:::
"""

EXERCISE = '''
from tinkerbook import Exercise

exercise = Exercise()


@exercise.solution
def double(x):
    """Twice x."""
    return 2 * x


double.case("three", x=3)


@double.generate
def _(rng):
    return {"x": float(rng.uniform(3, 9, 1)[0])}


@double.mistake("That is the square.")
def _(x):
    return x * x
'''


def _revise(lesson):
    """New prose, a new starter, a renamed field and reordered tasks."""
    lab, *tasks = (lesson / "lab.py").read_text("utf-8").split("@lab.task")
    reordered = "@lab.task".join([lab, tasks[1], tasks[0], *tasks[2:]])
    (lesson / "lab.py").write_text(reordered.replace("fruit", "snack"), "utf-8")
    (lesson / "exercise.py").write_text(EXERCISE.replace("Twice x.", "Two times x."))
    prose = (lesson / "lesson.md").read_text("utf-8")
    (lesson / "lesson.md").write_text(prose.replace("platypus", "wombat"), "utf-8")


@cache
def deploy(*, revised=False, new_runtime=False, offline=True):
    """A site's files. With `new_runtime`, each file of the runtime has a new address."""
    salted = (lambda *parts: digest("new", *parts)) if new_runtime else digest
    with tempfile.TemporaryDirectory() as temporary:
        root = shutil.copytree(DEMO, Path(temporary).resolve() / "course")
        lesson = root / "demo/1-controls"
        (lesson / "exercise.py").write_text(EXERCISE)
        with (lesson / "lesson.md").open("a") as file:
            file.write(PROSE)
        if revised:
            _revise(lesson)
        with patch.object(assets, "digest", salted):
            files = build_site(root, shared_host(), offline=offline).files
        return {
            name: data if isinstance(data, bytes) else data.read_bytes()
            for name, data in files.items()
        }
