import shutil

from support.sites import DEMO, built, compiled
from tinkerbook.author.places import SHELL
from tinkerbook.author.runtime import host


def test_two_installs_can_share_a_cached_snapshot(tmp_path, monkeypatch):
    lesson = compiled(built(DEMO), "demo/controls")
    for shell in (SHELL, tmp_path / ("far" * 60)):
        if not shell.exists():
            shutil.copytree(SHELL / "node", shell / "node")
        monkeypatch.setattr(host, "SHELL", shell)
        with host.Host() as python:
            lesson.mount(python)
            reply = python.ask({"op": "mark", "question": "three", "answer": "3"})
        assert reply["right"]
