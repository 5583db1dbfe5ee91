"""The cache that spares an unchanged lesson the work of compiling."""

import json
import os
from dataclasses import asdict
from functools import cache
from pathlib import Path

from ..cache.folders import PACKAGE, SHELL, cache_folder, digest
from ..faults import Faults
from ..packages.packing import files_to_publish
from ..reading.course import Chapter, Course, Lesson, Primer
from ..records.compiled import Compiled
from ..runtime.fetch import PINS_FILE
from ..runtime.host import Host
from .earlier_answers import Recall


def compile_cached(course: Course, lesson: Lesson, host: Host, faults: Faults) -> Compiled:
    """A lesson with faults comes back without its faulty parts."""
    folder = lesson.file.parent
    entry = cache_folder() / "lessons" / f"{digest(str(folder))}.json"
    stored = json.loads(entry.read_bytes()) if entry.exists() else None
    if stored and stored["key"] == _key(course, lesson, stored["inputs"]):
        kept = Compiled(**stored["compiled"])
        packages = [*map(Path, kept.wheels), *files_to_publish(kept.packages).values()]
        if all(map(Path.exists, packages)):
            entry.touch()  # What goes unused for weeks is cleared away.
            return kept

    host.start()
    # Imported here because Markdown is slow to load, and an unchanged course has no use for it.
    from .compiler import Compiler

    recall = Recall(host, stored["answers"] if stored and stored.get("engine") == _engine() else {})
    compiler = Compiler(course, lesson, recall)
    before = _key(course, lesson, compiler.inputs)
    compiled = compiler.compile()
    faults += compiler.faults
    # Not if a file was saved meanwhile.
    if not compiler.faults and before == _key(course, lesson, compiler.inputs):
        inputs = [*compiler.inputs, *compiled.files.values()]
        stored = {
            "key": _key(course, lesson, inputs),
            "inputs": inputs,
            "engine": _engine(),
            "answers": recall.answers,
            "compiled": asdict(compiled),
        }
        entry.parent.mkdir(exist_ok=True)
        draft = entry.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(stored), encoding="utf-8")
        draft.replace(entry)
    return compiled


def _key(course: Course, lesson: Lesson, inputs: list[str]) -> str:
    primers = [course.primers.get(name) for name in lesson.settings.primers]
    documents: list[Lesson | Chapter | Primer] = [lesson, lesson.chapter, *filter(None, primers)]
    return digest(
        _engine(),
        json.dumps([course.words, course.settings.packages]),
        *(repr(each.settings) + each.body for each in documents),
        *sorted(path.name for path in lesson.file.parent.glob("*.*")),
        *map(_contents, map(Path, inputs)),
    )


def _contents(path: Path) -> bytes | str:
    """For a folder, the names in it."""
    return path.read_bytes() if path.is_file() else repr(sorted(path.glob("*")))


@cache
def _engine() -> str:
    files = [
        *PACKAGE.rglob("*.py"),
        *PACKAGE.rglob("usual.toml"),
        PINS_FILE,
        *SHELL.glob("templates/*"),
        *SHELL.glob("node/*"),
    ]
    return digest(*map(Path.read_bytes, sorted(files)))
