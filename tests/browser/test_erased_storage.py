"""An open lesson outlasts the browser's erasing of storage, but not a reset."""

import pytest
from playwright.sync_api import expect

from support import work
from support.deploys import LESSON, deploy


@pytest.fixture
def lesson(student, server):
    server.sites["/c/"] = deploy()
    student.open(f"{server.origin}/c/{LESSON}").set("size", 42)
    work.write_code(student, "kept = ")
    work.stored(student)
    return student


def test_an_open_lesson_saves_its_work_again(lesson, server):
    devtools = lesson.page.context.new_cdp_session(lesson.page)
    erased = {"origin": server.origin, "storageTypes": "indexeddb,local_storage"}
    devtools.send("Storage.clearDataForOrigin", erased)
    lesson.page.keyboard.type("1")
    work.expect_notice(lesson, "has erased your saved work")
    lesson.page.reload()
    expect(work.editor(lesson)).to_have_text("kept = 1")
    work.expect_ticks(lesson, "grow")


def test_a_row_that_a_reset_deleted_is_not_written_back(lesson):
    lesson.page.evaluate("""() => new Promise((resolve) => {
        indexedDB.open("tinkerbook /c/ work").onsuccess = ({ target }) => {
            const transaction = target.result.transaction("rows", "readwrite");
            transaction.objectStore("rows").clear();
            transaction.oncomplete = () => resolve();
        };
    })""")
    with lesson.page.expect_event("load"):
        lesson.page.keyboard.type("1")
    expect(work.editor(lesson)).not_to_contain_text("kept")
