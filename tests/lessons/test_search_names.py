"""Search finds each lesson by its code, and by each other name that it lists."""

from support import work

# In one trip to the page, since there are hundreds of names.
CODES_FOUND = """async (box, names) => {
    const found = {};
    for (const name of names) {
        box.value = name;
        await box.oninput();
        const codes = document.querySelectorAll(".search-results .eyebrow");
        found[name] = [...codes].map((code) => code.textContent);
    }
    return found;
}"""


def test_each_lesson_is_found_by_its_names(student, home, site):
    names = [
        (name, lesson.code)
        for lesson in site.lessons
        if not lesson.is_review
        for name in (lesson.code, *lesson.settings.aliases)
    ]
    student.page.goto(home)
    work.search(student, names[0][0]).locator("h3").first.wait_for()
    found = student.page.get_by_role("searchbox").evaluate(CODES_FOUND, list(dict(names)))
    assert [(name, code) for name, code in names if code not in found[name]] == []

    leaders = {"ML 3.4": "ML3.4", "ML1": "ML1.1", "ml10": "ML10.1", "neighbors": "ML6.1"}
    leaders["R²"] = "ML1.3"
    # A shard builds only some of the lessons.
    here = {lesson.code for lesson in site.lessons}
    leaders = {name: code for name, code in leaders.items() if code in here}
    found = student.page.get_by_role("searchbox").evaluate(CODES_FOUND, list(leaders))
    # The glossary, which may lead, has no code.
    assert {name: next(filter(None, found[name])) for name in leaders} == leaders
