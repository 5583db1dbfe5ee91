"""Copy the course to a folder, and repeat its lessons up to a number, to time a larger course."""

import shutil
import sys
from itertools import count, islice
from pathlib import Path

COURSE = Path(__file__).parents[1] / "lessons"

if __name__ == "__main__":
    grown, size = shutil.copytree(COURSE, Path(sys.argv[1])), int(sys.argv[2])
    lessons = sorted(file.parent for file in COURSE.glob("*/*/lesson.md"))
    repeats = ((number, lesson) for number in count(1) for lesson in lessons)
    for number, lesson in islice(repeats, max(0, size - len(lessons))):
        # Beside its original, a copy's links still lead somewhere.
        place, slug = lesson.name.split("-", 1)
        name = f"{100 * number + int(place)}-{slug}-{number}"
        shutil.copytree(lesson, grown / lesson.parent.name / name)
