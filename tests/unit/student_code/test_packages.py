import json
import shutil
import zipfile

import pytest

from support.authoring import SETTINGS, course, faults_of
from support.cells import CODE_COURSE
from support.sites import built
from tinkerbook.author.commands.build import build_site
from tinkerbook.author.faults import CourseError, Faults, SetupError
from tinkerbook.author.packages import lesson_packages
from tinkerbook.author.packages.distribution import MIRROR, catalogue
from tinkerbook.author.packages.wheels import MARKERS
from tinkerbook.author.reading.course import read_course
from tinkerbook.author.runtime.fetch import stock_runtime
from tinkerbook.author.runtime.host import Host

REAL_MARKERS = (
    "python_full_version",
    "sys_platform",
    "os_name",
    "platform_system",
    "platform_machine",
)


def test_a_package_with_no_browser_build_fails_the_build_by_name(tmp_path):
    root = shutil.copytree(CODE_COURSE, tmp_path / "course")
    lesson = root / "code/2-packages/lesson.md"
    lesson.write_text('+++\ntitle = "Packages"\npackages = ["psutil"]\n+++\n\nText.\n')
    with pytest.raises(CourseError, match="no build of psutil for the browser"):
        built(root, "code/packages")


def wheel(folder, name, version, *needs, tag="py3-none-any", code=""):
    folder.mkdir(exist_ok=True)
    info, file = f"{name}-{version}.dist-info", folder / f"{name}-{version}-{tag}.whl"
    about = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(f"{name}.py", code)
        archive.writestr(
            f"{info}/METADATA", "\n".join(about + [f"Requires-Dist: {n}" for n in needs])
        )
        archive.writestr(
            f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
        )
        archive.writestr(f"{info}/RECORD", "")
    return file


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder that is all that pip can see."""
    stock_runtime()
    catalogue()
    monkeypatch.setenv(MIRROR, str(tmp_path / "mirror"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    return tmp_path / "index"


def course_with(root, *packages, body=""):
    text = f'+++\ntitle = "T"\npackages = {json.dumps(packages)}\n+++\n{body}'
    return course(root, {"c/1-a/lesson.md": text})


def chosen(root, *packages):
    """The wheels' names and versions, or else the faults."""
    faults = Faults()
    read = read_course(course_with(root, *packages), faults)
    wheels = lesson_packages(read, read.lessons[0], faults).wheels
    return " ".join(map(str, faults)) or ["-".join(w.file.name.split("-")[:2]) for w in wheels]


def test_dependencies_are_chosen_for_the_browser(tmp_path, index):
    wheel(index, "top", "2", "numpy>=99")
    needs = ['web; sys_platform == "emscripten"', 'desk; platform_machine != "wasm32"']
    wheel(index, "top", "1", *needs, 'old; python_version < "3.14"', 'more; extra == "x"', "numpy")
    wheel(index, "web", "1")
    wheel(index, "more", "1")
    assert chosen(tmp_path, "top[x]<3") == ["more-1", "top-1", "web-1"]


def test_the_lock_keeps_a_version_and_refuses_other_bytes(tmp_path, index):
    wheel(index, "top", "1")
    assert chosen(tmp_path, "top") == ["top-1"]
    wheel(index, "top", "2")
    assert chosen(tmp_path, "top") == ["top-1"]
    lock = tmp_path / "packages.lock"
    lock.write_text(lock.read_text()[:-65] + "0" * 64)
    assert "top-1-py3-none-any.whl is not the file that" in chosen(tmp_path, "top")
    lock.write_text("<<<<<<< HEAD")
    assert "packages.lock:1" in chosen(tmp_path, "top")
    lock.unlink()
    assert chosen(tmp_path, "top") == ["top-2"]


def test_pyodides_wheels_are_checked_and_a_missing_one_names_the_remedy(tmp_path, index):
    with pytest.raises(SetupError, match=f"Could not get affine.*set {MIRROR}"):
        chosen(tmp_path, "affine")
    wheel(index, "affine", "1")
    assert chosen(tmp_path, "affine") == ["affine-1"]
    (tmp_path / "packages.lock").unlink()
    wheel(tmp_path / "mirror", "affine", "2.4.0")
    with pytest.raises(SetupError, match=r"not the file that Pyodide .* released"):
        chosen(tmp_path, "affine")
    assert "affine>=9 (Pyodide has 2.4.0)" in chosen(tmp_path, "affine>=9")


def test_a_whole_course_can_name_packages(tmp_path, index):
    wheel(index, "top", "1")
    wheel(index, "more", "1")
    root, faults = course_with(tmp_path, "more"), Faults()
    for name, found in [("top", ["more", "top"]), ("gone", [])]:
        (root / "course.toml").write_text(f'{SETTINGS}packages = ["{name}"]')
        read = read_course(root, faults)
        wheels = lesson_packages(read, read.lessons[0], faults).wheels
        assert [each.name for each in wheels] == found
    assert [(each.file.name, each.line) for each in faults] == [("course.toml", 3)]


def test_a_wheel_kept_in_the_course_is_published_afresh_when_it_changes(tmp_path):
    snippet = "```python run s\nimport mine\nassert mine.N\n```\n"
    root, addresses = course_with(tmp_path, "../../w/mine-1-py3-none-any.whl", body=snippet), set()
    with Host() as host:
        for number in (1, 2):
            wheel(root / "w", "mine", "1", code=f"N = {number}")
            addresses |= {
                name for name in build_site(root, host).files if name.endswith("/mine.pack")
            }
        assert faults_of(root, host) == []
    assert len(addresses) == 2


def test_a_package_that_cannot_be_used_says_why(tmp_path):
    beside = course_with(tmp_path) / "c/1-a"
    native = wheel(beside, "native", "1", tag="cp314-cp314-win_amd64")
    greedy = wheel(beside, "greedy", "1", "numpy>=99")
    (beside / "cut-1-py3-none-any.whl").write_bytes(b"PK")
    for written, reason in {
        native.name: "not built for the browser",
        greedy.name: "numpy>=99 (which greedy needs)",
        "cut-1-py3-none-any.whl": "is damaged",
        "gone.whl": "no file 'gone.whl'",
        "two words": "names no package",
    }.items():
        assert reason in chosen(tmp_path, written)


def test_the_markers_describe_the_real_runtime(tmp_path):
    snippet = f"""```python run s
import os, platform, sys
found = platform.python_version(), sys.platform, os.name, platform.system(), platform.machine()
assert found == {tuple(MARKERS[key] for key in REAL_MARKERS)}, found
```"""
    with Host() as host:
        assert faults_of(course_with(tmp_path, body=snippet), host) == []
