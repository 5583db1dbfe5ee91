"""The pack for a page that needs Python but is not a lesson."""

import json
from collections.abc import Mapping

from ...core.messages.rendering import Settings
from ..reading.course import Course
from ..runtime import time_zones
from ..runtime.packs import make_pack


def empty_lesson(course: Course, files: Mapping[str, bytes] | None = None) -> bytes:
    settings: Settings = {
        "folder": ".",
        "words": course.words,
        "formulas": {},
        "exercises": [],
        "labs": {},
    }
    own = {"/course/lesson.json": json.dumps(settings).encode(), **(files or {})}
    return make_pack(own | time_zones.mounted())
