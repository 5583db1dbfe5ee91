"""Tests of the real course.

One that takes `lesson_id` runs for each lesson. With `page_id`, it runs for chapters' reviews too.
"""

import pytest

from support.exercises import Bench
from support.sites import COURSE, LESSON_IDS, PAGES, built

IDS = {"lesson_id": LESSON_IDS, "page_id": list(PAGES)}


def pytest_generate_tests(metafunc):
    for name in IDS.keys() & metafunc.fixturenames:
        metafunc.parametrize(name, IDS[name])


@pytest.fixture(scope="session")
def site(request):
    """One build, of just the pages that the chosen tests are about."""
    chosen = {
        item.callspec.params[name]
        for item in request.session.items
        if "site" in item.fixturenames
        for name in IDS.keys() & item.fixturenames
    }
    return built(COURSE) if chosen == PAGES.keys() else built(COURSE, *sorted(chosen))


@pytest.fixture
def bench_at(monkeypatch, tmp_path):
    """A lesson's exercise, under CPython. Its data files open by name, as in the browser."""

    def bench(lesson_id):
        folder = PAGES[lesson_id].file.parent
        files = {file.name: file for each in (COURSE / "data", folder) for file in each.iterdir()}
        for name, file in files.items():
            (tmp_path / name).symlink_to(file)
        monkeypatch.chdir(tmp_path)
        return Bench(COURSE, folder.relative_to(COURSE).as_posix())

    return bench


@pytest.fixture
def bench(lesson_id, bench_at):
    return bench_at(lesson_id)


@pytest.fixture
def home(server, site):
    """The address of the course, under a sub-path."""
    server.sites["/sub/course/"] = site.files
    return f"{server.origin}/sub/course/"
