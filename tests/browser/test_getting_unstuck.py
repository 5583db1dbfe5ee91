"""input() asks in the page, a run can be stepped through, and the scratch page takes files."""

import pytest
from playwright.sync_api import expect

from support.authoring import FRONT, course
from support.axe import violations
from support.cells import CODE_COURSE, SOLUTION, Cell
from support.sites import built


@pytest.fixture
def basics(server):
    server.sites["/code/"] = built(CODE_COURSE, "code/basics").files
    return f"{server.origin}/code/code/basics/"


def answer(cell, text):
    expect(cell.root).to_have_attribute("data-asking", "")
    expect(cell.root.locator("textarea")).to_be_focused()
    cell.page.keyboard.insert_text(text)
    cell.page.keyboard.press("Enter")


def test_input_asks_in_the_page(student, basics):
    cell = Cell(student.open(basics).page, "[data-snippet]")
    cell.start(
        "import numpy as np\nprint(np.random.default_rng().random())\n"
        "while True:\n try: n = int(input('n? ')); break\n except: print('<again>')\n"
        "print(n, input(), input())"
    )
    expect(cell.root).to_have_attribute("data-asking", "")
    start = cell.output.text_content()
    answer(cell, "x")
    expect(cell.output).to_contain_text("<again>")
    answer(cell, "4\né\n🙂")
    assert cell.finished() == "passed"
    assert cell.output.text_content() == f"{start}x\n<again>\nn? 4\né\n🙂\n4 é 🙂\n"

    cell.start("import os\nprint(os.urandom(8).hex())\ninput('a'); input('b')")
    answer(cell, "1")
    expect(cell.output).to_contain_text("a1\nb")
    assert cell.output.text_content()[16:] == "\na1\nb"
    cell.button("Stop").click()
    assert cell.finished() == "stopped"
    expect(cell.root.locator("textarea")).to_have_count(0)
    expect(cell.output).to_contain_text("a1\nb")


def test_what_is_drawn_before_a_question_stands_above_it_once(student, basics):
    cell = Cell(student.open(basics).page, "[data-snippet]")
    in_order = "output => [...output.childNodes].map(each => each.textContent).join('|')"
    code = "from tinkerbook import *\nfor n in 1, 2: display(Readout('n', n)); input('Next? ')"
    cell.start(code)
    expect(cell.root).to_have_attribute("data-asking", "")
    assert cell.output.evaluate(in_order) == "n1|Next? "
    answer(cell, "a")
    expect(cell.output.locator(".shown")).to_have_text(["n1", "n2"])
    answer(cell, "b")
    assert cell.finished() == "passed"
    assert cell.output.evaluate(in_order) == "n1|Next? a\n|n2|Next? b\n"

    cell.start(code)
    expect(cell.root).to_have_attribute("data-asking", "")
    cell.button("Stop").click()
    assert (cell.finished(), cell.output.evaluate(in_order)) == ("stopped", "n1|Next? ")


def test_the_failing_call_is_stepped_through_on_a_phone(new_student, basics):
    page = new_student("touch").open(basics).page
    cell = Cell(page)
    wrong = "def average(x):\n t = 0\n for v in x:\n  t += v\n  print(t)\n return t / (len(x) + 1)"
    assert cell.run(SOLUTION + wrong) == "failed"
    printed = cell.output.text_content()
    expect(cell.root.locator("[data-cause]")).to_have_attribute(
        "data-line", str(SOLUTION.count("\n") + 6)
    )
    cell.button("Step through").tap()
    line, note = cell.root.locator(".next-line"), cell.root.locator(".step-note")
    expect(line).to_have_text(" return t / (len(x) + 1)")
    expect(cell.root.locator(".step-opening")).to_contain_text("where the slip was found")
    assert not violations(page)
    cell.button("Go to the start").tap()
    expect(cell.root.get_by_role("slider")).to_be_focused()
    expect(line).to_have_text(" t = 0")
    expect(cell.root.locator("[data-variable=x]")).to_contain_text("array (2,) float64")
    for _ in range(4):
        cell.button("Next").tap()
    expect(cell.root.locator(".step-output")).to_have_text("1.0")
    cell.button("Back").tap()
    expect(cell.root.locator(".step-output")).to_be_hidden()
    changed = cell.root.locator("[data-changed]")
    expect(changed).to_have_attribute("data-variable", "t")
    for each in (line, changed, cell.button("Next")):
        expect(each).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not violations(page)

    cell.root.get_by_role("slider").press("End")
    expect(note).to_contain_text("Step 11 of 11")
    cell.root.get_by_role("combobox").select_option(label="The whole program")
    expect(line).to_have_text("import numpy as np")
    cell.root.get_by_role("slider").press("Escape")
    expect(cell.button("Step through")).to_be_focused()
    assert (cell.finished(), cell.output.text_content()) == ("failed", printed)

    cell.write(f"{SOLUTION}def average(x):\n while True: x = x + 1")
    cell.button("Step through").tap()
    expect(note).to_contain_text("Step 1 of 2001")
    cell.write(SOLUTION)
    expect(note).to_have_count(0)


@pytest.mark.full
def test_a_forbidden_call_is_known_through_the_browsers_numpy(student, server, tmp_path):
    exercise = (
        "import numpy as np\nfrom tinkerbook import Exercise\nexercise = Exercise()\n"
        '@exercise.solution\ndef top(x):\n    "The largest."\n    return np.max(x)\n'
        'top.case("two", x=[1, 2])\ntop.generate(lambda rng: {"x": rng.uniform(0, 9, 3)})\n'
        'top.forbid("sort", "argsort", "abs", "add")\n'
    )
    files = {"c/1-a/lesson.md": f"{FRONT}::: exercise\n:::\n", "c/1-a/exercise.py": exercise}
    server.sites["/"] = built(course(tmp_path, files)).files
    cell = Cell(student.open(f"{server.origin}/c/a/").page)
    start = "import numpy as np\nfrom numpy import sort as f\ndef top(x):\n return "
    assert cell.run(f"{start}np.max(x)") == "passed"
    for name, result in {
        "sort": "f(x)[-1]",
        "argsort": "x[x.argsort()[-1]]",
        "abs": "np.abs(x).max()",
        "add": "np.add(x, 0).max()",
    }.items():
        assert cell.run(start + result) == "failed"
        expect(cell.results).to_contain_text(f"Line 4 uses {name},")
        expect(cell.marks).to_have_count(1)


@pytest.mark.first_visit
@pytest.mark.full
def test_the_scratch_page_has_the_data_takes_files_and_works_offline(new_student, server, tmp_path):
    lesson = f"{FRONT}```python run read\nopen('a.csv'), '_key.csv'\n```\n"
    files = {"c/1-a/a.csv": "first", "c/2-b/a.csv": "second", "c/1-a/_key.csv": "hidden"}
    files |= {"c/1-a/lesson.md": lesson, "c/2-b/lesson.md": lesson}
    server.sites["/s/"] = built(course(tmp_path, files)).files
    page = new_student(service_workers="allow").page
    page.goto(f"{server.origin}/s/")
    page.get_by_role("link", name="Scratch page").click()
    cell = Cell(page, "[data-snippet]")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    expect(page.locator("html")).to_have_attribute("data-stocked", "true")
    cell.write(code := "import os\n{n: open(n).read() for n in os.listdir() if n != 'c'}")
    page.context.set_offline(True)
    page.reload()
    assert cell.code == code

    def add(name, content):
        expect(page.get_by_role("button", name="Add a file")).to_be_enabled()
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.locator("#own-files input").set_input_files(file)
        return expect(page.locator("#own-files [role=status]"))

    add('<b>"an\u0303o"\u202f1.csv', b"\xef\xbb\xbfown").to_contain_text(r'"<b>\"año\" 1.csv"')
    add("a.csv", b"mine").to_contain_text('open("a-2.csv")')
    add("big.bin", bytes(25_000_001)).to_contain_text("more than 25 MB")
    assert cell.run(code) == "passed"
    found = eval(cell.output.text_content())
    assert found == {"a.csv": "first", '<b>"año" 1.csv': "own", "a-2.csv": "mine"}
    page.get_by_role("button", name="Remove a-2.csv").click()
    assert cell.run("print(open('c/b/a.csv').read()); open('a-2.csv')") == "error"
    expect(cell.output).to_contain_text("second")
    assert not violations(page)

    page.get_by_role("button", name="Your work").click()
    with page.expect_download() as download:
        page.locator("[data-action=export]").click()
    assert "os.listdir()" in download.value.path().read_text("utf-8")


@pytest.mark.full
def test_a_cell_above_asks_first_and_a_cell_below_is_stepped_through(student, server, tmp_path):
    cells = ["n = int(input('n? '))", "m = n * 2\nprint(m)"]
    lesson = FRONT + "".join(f"```python cell\n{code}\n```\n" for code in cells)
    server.sites["/"] = built(course(tmp_path, {"c/1-a/lesson.md": lesson})).files
    page = student.open(f"{server.origin}/c/a/").page
    first, second = (Cell(page, f"[data-cell='{number}']") for number in (1, 2))
    second.button("Run").click()
    answer(first, "21")
    assert (second.finished(), second.output.text_content()) == ("passed", "42\n")
    second.button("Step through").click()
    second.button("Next").click()
    expect(second.root.locator("[data-changed] dd")).to_have_text("42")
