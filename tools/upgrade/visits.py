"""What students do in the repository's courses, as requests to Python."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

from bs4 import BeautifulSoup

from tinkerbook.author.commands.build import compile_course
from tinkerbook.author.faults import Faults
from tinkerbook.author.records.blocks import LabBlock
from tinkerbook.author.records.compiled import Compiled
from tinkerbook.author.runtime.host import Host
from tinkerbook.core.messages.labs import Event, LabRequest
from tinkerbook.core.messages.questions import MarkRequest
from tinkerbook.core.messages.runs import RunRequest

from .replay import Request, Visit

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "lessons"
# These are small, and between them they have every control and figure.
TEST_COURSES = [ROOT / "tests" / name for name in ("course", "figure_course", "training_course")]
_COMMON_PYTHON = Path(__file__).with_name("common_python.txt")
_TYPED = ["0", "-1.5e3", "12,5 %", "1/3", "2^10", "Él no sé", ""]


def all_visits() -> list[Visit]:
    visits: list[Visit] = []
    with Host() as host:
        for root in [*TEST_COURSES, COURSE]:
            for name, lesson in _lessons(root, host).items():
                visits += _lab_visits(name, lesson, is_test=root != COURSE)
                visits += _runner_visits(name, lesson)
        common = _COMMON_PYTHON.read_text(encoding="utf-8")
        return [*visits, running(_COMMON_PYTHON.name, [common], host)]


def running(name: str, programs: list[str], host: Host) -> Visit:
    """A visit that only runs these."""
    lesson = next(iter(_lessons(TEST_COURSES[0], host).values()))
    requests: list[Request] = [{"op": "open_runner"}, *map(_run, programs)]
    return {"name": name, "start": "runner", "pack": lesson.encoded_pack, "requests": requests}


def _lessons(root: Path, host: Host) -> dict[str, Compiled]:
    faults = Faults()
    _, lessons = compile_course(root, host, (), faults)
    faults.raise_if_any()
    return {f"{root.name}/{lesson.id}": each for lesson, each in lessons.items()}


def _lab_visits(name: str, lesson: Compiled, is_test: bool) -> Iterator[Visit]:
    """Both starts are the same for every lesson, so the test courses alone try the slow one."""
    requests: list[Request] = [{"op": "open_lab", "draw": True}]
    for turn, lab in enumerate(lesson.labs):
        requests += [{"op": "rehearse", "turn": turn}, *_lab_requests(lab)]
    requests += _marking(lesson)
    pack = lesson.encoded_pack
    if is_test:
        yield {"name": name, "start": "first", "pack": pack, "requests": requests}
        # The proof of a lab wanders among its controls and marks, as a student might.
        proofs: list[Request] = [{"op": "check_lab", "lab": lab["id"]} for lab in lesson.labs]
        requests = [*requests, *proofs]
    yield {"name": name, "start": "return", "pack": pack, "requests": requests}


def _lab_requests(lab: LabBlock) -> Iterator[Request]:
    def event(**details: Unpack[Event]) -> LabRequest:
        return {"op": "lab", "lab": lab["id"], "event": details}

    yield event(type="link", state={})
    for task in lab["tasks"]:
        for each in task["events"]:
            if each["type"] == "drag":
                yield event(type="nudge", name=each["name"], key=each["key"], by=[1, -1])
            yield event(**each)
        if task["challenge"]:
            yield from (event(type="commit"), event(type="leave"))
    for task in lab["tasks"][:1]:
        yield {"op": "show", "lab": lab["id"], "task": task["id"]}


def _marking(lesson: Compiled) -> Iterator[MarkRequest]:
    for form in BeautifulSoup(lesson.body, "html.parser").select("[data-marking]"):
        key = json.loads(str(form["data-marking"]))
        options = key["options"]
        answers = [" ".join(option["id"] for option in options if option["right"])]
        if key["form"] in ("number", "text"):
            answers = [*(str(option["accepts"]) for option in options), *_TYPED]
        for answer in answers:
            yield {"op": "mark", "key": key, "answer": answer}


def _runner_visits(name: str, lesson: Compiled) -> Iterator[Visit]:
    """A runner is never light, but its code stands for what another teacher's lab might do."""
    exercises = [block for block in lesson.exercises if not block["trains"]]
    requests: list[Request] = [_run(block["solution"], block["id"]) for block in exercises]
    if requests:
        requests.insert(0, {"op": "open_runner"})
        yield {"name": name, "start": "runner", "pack": lesson.encoded_pack, "requests": requests}


def _run(code: str, exercise: str | None = None) -> RunRequest:
    return {"op": "run", "exercise": exercise, "code": code}
