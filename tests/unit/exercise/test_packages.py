import shutil

import pytest

from support.cells import CODE_COURSE
from support.sites import built
from tinkerbook.author.faults import CourseError


def test_a_package_with_no_browser_build_fails_the_build_by_name(tmp_path):
    course = shutil.copytree(CODE_COURSE, tmp_path / "course")
    lesson = course / "code/2-packages/lesson.md"
    lesson.write_text('+++\ntitle = "Packages"\npackages = ["psutil"]\n+++\n\nText.\n')
    with pytest.raises(CourseError, match="no build of psutil for the browser"):
        built(course, "code/packages")
