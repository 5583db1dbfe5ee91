import shutil

from support.authoring import FRONT, LAB, TASK, TASKS, course
from support.sites import DEMO, built, compiled
from tinkerbook.author.cache.folders import SHELL
from tinkerbook.author.runtime import host


def test_two_installs_can_share_a_cached_snapshot(tmp_path, monkeypatch):
    lesson = compiled(built(DEMO), "demo/controls")
    option = {"id": "a", "right": True, "accepts": 3}
    key = {"form": "number", "tolerance": 0.01, "options": [option]}
    for shell in (SHELL, tmp_path / ("far" * 60)):
        if not shell.exists():
            shutil.copytree(SHELL / "node", shell / "node")
        monkeypatch.setattr(host, "SHELL", shell)
        with host.Host() as python:
            lesson.mount(python)
            reply = python.ask({"op": "mark", "key": key, "answer": "3"})
        assert reply["right"]


def test_a_published_lesson_opens_without_compiling_anything(tmp_path):
    model = "from dataclasses import dataclass\n@dataclass(frozen=True)\nclass Line:\n    w: float"
    files = {
        "models/line.py": model,
        "c/1-a/lab.py": "from models.line import Line\n" + LAB + TASK,
        "c/1-a/lesson.md": FRONT + TASKS,
    }
    code = """
import sys
from tinkerbook.core import door
compiled = []
sys.addaudithook(lambda event, details: event == "compile" and compiled.append(details[1]))
door.handle(door._lesson, {"op": "open_lab", "draw": False})
print("models.line" in sys.modules, compiled)
"""
    with host.Host() as python:
        compiled(built(course(tmp_path, files)), "c/a").mount(python)
        python.ask({"op": "run", "code": code})
        assert python.output == "True []\n"
