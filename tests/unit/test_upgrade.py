"""`python build.py upgrade`, and that the files which it writes agree with each other."""

import json
import subprocess
import sys

import pytest

from support.authoring import SETTINGS, course, faults_of, write
from support.sites import ROOT
from tinkerbook.author.faults import SetupError
from tinkerbook.author.runtime.fetch import PINS, PLATFORM
from tinkerbook.author.runtime.packs import startup_modules
from tinkerbook.author.runtime.wasm import function_bodies
from tools.upgrade.__main__ import change_a_copy
from tools.upgrade.light_half import SHORTEST_GAP, unused_in, used_in
from tools.upgrade.records import is_stale, lock_again, lock_files, with_todays_versions
from tools.upgrade.replay import INTERPRETER, Replayed, replay
from tools.upgrade.visits import running
from tools.upgrade.wanted import wanted_releases

OLD_WHEEL = f"contourpy-1.3.1-cp313-cp313-pyemscripten_2025_0_wasm32.whl pypi {'0' * 64}\n"


@pytest.mark.parametrize(
    "written",
    [
        "pyodide==314.0.3 numpy==2.5.1",
        "pyodide@314.0.3, numpy=2.5.1",
        "--pyodide 314.0.3 --numpy=2.5.1",
        "NumPy 2.5.1 Pyodide v314.0.3",
        "pyodide-314.0.3 numpy == 2.5.1 --retrace",
    ],
)
def test_releases_can_be_named_in_the_usual_ways(written):
    assert wanted_releases(written.split()) == {"pyodide": "314.0.3", "numpy": "2.5.1"}


@pytest.mark.parametrize(
    ("written", "refusal"),
    [
        ("", "Name the releases"),
        ("pyodide", "one exact version"),
        ("314.0.3", "one exact version"),
        ("pyodide@latest", "one exact version"),
        ("numpy>=2.5.1", "one exact version"),
        ("numpy==2.5", "one exact version"),
        ("pandas==3.0.2", "does not move 'pandas'"),
        ("numpy==2.5.1 numpy==2.6.0", "one version of numpy"),
    ],
)
def test_anything_else_is_refused(written, refusal):
    with pytest.raises(SetupError, match=refusal):
        wanted_releases(written.split())


def test_files_change_only_if_every_step_succeeds(tmp_path):
    write(tmp_path, {"a/pin": "old", "other": "same", "node_modules/kept": ""})

    def change(copy):
        assert not (copy / "node_modules").exists()
        write(copy, {"a/pin": "new", "node_modules/made": ""})

    def fail(copy):
        change(copy)
        raise SetupError

    def meet_an_edit(copy):
        change(copy)
        write(tmp_path, {"a/pin": "edited"})

    for attempt, left in [(fail, "old"), (meet_an_edit, "edited")]:
        with pytest.raises(SetupError):
            change_a_copy(tmp_path, attempt)
        assert (tmp_path / "a/pin").read_text() == left
    assert [path.as_posix() for path in change_a_copy(tmp_path, change)] == ["a/pin"]
    assert (tmp_path / "a/pin").read_text() == "new"


@pytest.mark.full
def test_a_release_that_does_not_exist_is_refused():
    command = [sys.executable, ROOT / "build.py", "upgrade", "pyodide==314.0.999"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode
    assert "npm has no Pyodide 314.0.999" in done.stderr and "No file was changed" in done.stderr


def test_a_trace_is_refused_if_it_failed_or_is_empty_or_has_everything(host):
    modules = startup_modules()
    module = modules[INTERPRETER]
    trace = replay([running("sums", ["1 + 1", "1 / 0"], host)], modules)
    assert len(used_in(INTERPRETER, module, [trace])) > 2000
    with pytest.raises(SetupError, match=r"1 of the replayed requests failed here(?s:.*)request 3"):
        trace.refuse_failures("here")
    sizes = list(map(len, function_bodies(module)))
    first = max(range(2000), key=lambda n: len(trace.calls & set(enumerate(sizes[:500], n))))
    for calls in (set(), set(enumerate(sizes, first))):
        with pytest.raises(SetupError, match="cannot be right"):
            used_in(INTERPRETER, module, [trace, Replayed([], [], calls, {})])


def test_a_short_gap_in_a_trace_stays_in_the_light_half():
    module = startup_modules()[INTERPRETER]
    short, long = range(10, 9 + SHORTEST_GAP), range(100, 100 + SHORTEST_GAP)
    used = set(range(len(function_bodies(module)))).difference(short, long)
    assert unused_in(module, used) == set(long)


def test_npm_and_the_build_have_the_same_pyodide():
    lock = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    assert lock["node_modules/pyodide"]["version"] == PINS["pyodide"]["version"]
    assert [name for name, package in lock.items() if "resolved" in package] == []


def test_the_manual_names_the_pinned_versions():
    for page, text in with_todays_versions().items():
        assert page.read_text(encoding="utf-8") == text


@pytest.mark.parametrize("file", lock_files(), ids=lambda file: file.parent.name)
def test_a_locked_wheel_is_for_this_abi_and_distribution(file):
    assert list(filter(is_stale, file.read_text(encoding="utf-8").splitlines())) == []


def test_a_wheel_for_another_abi_is_a_fault_until_it_is_locked_again(tmp_path, host):
    good = (ROOT / "tests/code_course/packages.lock").read_text(encoding="utf-8")
    [six] = [line for line in good.splitlines(keepends=True) if line.startswith("six-")]
    settings = SETTINGS + 'packages = ["six"]\n'
    course(tmp_path, {"course.toml": settings, "packages.lock": OLD_WHEEL + six})
    [fault] = faults_of(tmp_path, host)
    assert fault.startswith("packages.lock:1: contourpy-1.3.1") and PLATFORM in fault
    lock_again(tmp_path / "packages.lock")
    assert (tmp_path / "packages.lock").read_text() == six
