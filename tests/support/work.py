"""What a student does with their saved work and the masthead's dialogs."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support.student import Student

ROWS = """async (written) => {
    const answer = (request) => new Promise((resolve, reject) =>
        Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
    const found = {};
    for (const { name } of await indexedDB.databases()) {
        if (!/^tinkerbook .* work$/.test(name)) continue;
        const database = await answer(indexedDB.open(name));
        const rows = database.transaction("rows", "readwrite").objectStore("rows");
        if (written) rows.put(written[1], written[0]);
        const [keys, texts] = await Promise.all([rows.getAllKeys(), rows.getAll()].map(answer));
        keys.forEach((key, place) => (found[key] = texts[place]));
        database.close();
    }
    return found;
}"""
BLOCK = """for (const name of ["localStorage", "indexedDB", "BroadcastChannel"])
    Object.defineProperty(window, name, {
        get() { throw new DOMException("Access is denied", "SecurityError") } })"""


def limit_storage(student, origin, size):
    """Set the origin's real quota in bytes. Call it before the origin first uses IndexedDB."""
    devtools = student.page.context.new_cdp_session(student.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": size})


def another_tab(student, url):
    return Student(student.page.context.new_page(), student.by).open(url)


def editor(student):
    exercise = student.page.locator("[data-exercise]")
    exercise.scroll_into_view_if_needed()
    return exercise.locator(".cm-content")


def write_code(student, code):
    editor(student).focus()
    student.page.keyboard.press("ControlOrMeta+a")
    student.page.keyboard.insert_text(code)


def run_code(student, code, status):
    write_code(student, code)
    student.page.keyboard.press("ControlOrMeta+Enter")
    expect(student.page.locator("[data-exercise]")).to_have_attribute("data-status", status)


def expect_ticks(student, *tasks):
    expect(student.page.locator('[data-task][data-done="true"]')).to_have_count(len(tasks))
    for task in tasks:
        expect(student.task(task)).to_have_attribute("data-done", "true")


def stored(student):
    """Every row of saved work at the page's origin, once the page has stored its changes."""
    student.page.wait_for_selector("html:not([data-saving])", state="attached")
    return student.page.evaluate(ROWS)


def store(student, key, text):
    """Put a row in the database that the page has already opened."""
    student.page.evaluate(ROWS, [key, text])


def open_dialog(student, name):
    dialog = student.page.locator(f"#{name}-dialog")
    if not dialog.is_visible():
        student.activate(student.page.locator(f"[data-opens={name}]"))
    expect(dialog).to_have_attribute("data-state", "ready")
    return dialog


def search(student, query):
    dialog = open_dialog(student, "search")
    dialog.get_by_role("searchbox").fill(query)
    return dialog


def export(student):
    button = open_dialog(student, "work").get_by_role("button", name="Export")
    with student.page.expect_download() as download:
        student.activate(button)
    return json.loads(Path(download.value.path()).read_bytes())


def choose(student, content):
    """Choose a file to import. Returns the dialog's answer."""
    dialog = open_dialog(student, "work")
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    with student.page.expect_file_chooser() as chooser:
        student.activate(dialog.get_by_role("button", name="Import", exact=True))
    chooser.value.set_files({"name": "work.json", "mimeType": "application/json", "buffer": data})
    return dialog.get_by_role("status")


def offer(student, content):
    """Import a good file, agreeing to the question that comes first."""
    answer = choose(student, content)
    student.activate(student.page.get_by_role("button", name="Merge it with my work"))
    return answer


def earlier_code(student):
    """Open the exercise's history. Returns its versions."""
    fold = student.page.locator("[data-exercise] .earlier-code")
    student.activate(fold.locator("> summary"))
    return fold.locator(".code-version")


def expect_notice(student, words):
    expect(student.page.locator("#notices > p", has_text=words)).to_have_count(1)


def reset(student, what, *, erase_code=False):
    open_dialog(student, "work").get_by_role("button", name=f"Reset {what}").click()
    question = student.page.get_by_role("dialog", name="?")
    question.get_by_role("checkbox").set_checked(erase_code)
    question.get_by_role("button", name="Reset").click()
    expect_notice(student, "was reset")
