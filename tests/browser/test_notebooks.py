"""Data files, cells that build on each other, and the lesson as a notebook."""

import io
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from support.authoring import FRONT, LAB, course
from support.cells import Cell
from support.fence import FRAME, WITH_JS
from support.sites import ROOT, built

DATA_LESSON = """\
+++
title = "Data"
files = ["extra.csv"]
+++

It is [{{ 2 + 2 }}]{.blue}, and $x = {{ 2 * 2 }}$. ![A dot](dot.svg)

```lab first
```

```python run read
import numpy as np

int(np.load("squares.npy").sum())
```
"""
DATA_LAB = LAB.replace("s.size)", "np.load(data_path('squares.npy'))[s.size])")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a notebook").click()
    assert download.value.suggested_filename.endswith(".ipynb")
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    return notebook


def printed_by(notebook, folder):
    """Its cells, under this machine's Python."""
    code = "\n".join(each.source for each in notebook.cells if each.cell_type == "code")
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True)


@pytest.mark.full
def test_data_opens_offline_and_leaves_in_a_notebook(tmp_path, server, new_student):
    np.save(squares := io.BytesIO(), np.arange(10) ** 2)
    files = {
        "c/1-a/lesson.md": DATA_LESSON,
        "c/1-a/lab.py": f"import numpy as np\n{DATA_LAB}",
        "data/squares.npy": squares.getvalue(),
        "c/1-a/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        "data/extra.csv": "a\n1\n",
    }
    server.sites["/"] = dict(built(course(tmp_path, files)).files)
    student = new_student(service_workers="allow").open(f"{server.origin}/c/a/")
    page, cell = student.page, Cell(student.page, "[data-snippet]")
    page.locator("[name=size]").fill("9")
    expect(page.locator("[data-lab]")).to_contain_text("81")

    page.get_by_text("Downloads").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="extra.csv").click()
    assert download.value.suggested_filename == "extra.csv"
    assert download.value.path().read_text() == "a\n1\n"

    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    server.sites.clear()
    cell.button("Run").click()
    expect(cell.output).to_have_text("285")
    assert cell.run("with open('extra.csv') as f: print(f.read())") == "passed"
    expect(cell.output).to_have_text("a 1")
    assert cell.run("open('extra.csv', 'w')") == "error"

    cell.write("import numpy as np\nprint(np.load('squares.npy')[3], '$&')")
    notebook = downloaded(page)
    [prose] = [each for each in notebook.cells if "attachments" in each]
    [(name, forms)] = prose.attachments.items()
    assert f"It is 4, and $x = 4$. ![A dot](attachment:{name})" in prose.source
    assert f"({server.origin}/c/a/)" in prose.source and list(forms) == ["image/svg+xml"]
    assert printed_by(notebook, tmp_path) == "9 $&\n"


def test_an_exercise_leaves_with_the_code_that_it_builds_on(tmp_path, server, student):
    server.sites["/"] = dict(built(ROOT / "tests/growing_course").files)
    page = student.open(f"{server.origin}/grow/slopes/").page
    exercise = Cell(page)
    exercise.write(f"{exercise.code}\nprint('mine')")
    page.get_by_text("Downloads").click()
    assert printed_by(downloaded(page), tmp_path) == "mine\n"


CELLS = [
    "import random\n\nx = 1\nrandom.random()",
    "x += 1\nx",
    "import numpy as np\n\nnp.random.seed(0)\nx * 10",
]


def test_cells_build_on_each_other(tmp_path, server, student):
    lesson = FRONT + "".join(f"```python cell\n{code}\n```\n" for code in CELLS)
    lesson += "```python run alone\n'x' in dir()\n```\n"
    server.sites["/"] = dict(built(course(tmp_path, {"c/1-a/lesson.md": lesson})).files)
    page = student.open(f"{server.origin}/c/a/").page
    first, second, third = (Cell(page, f"[data-cell='{n}']") for n in (1, 2, 3))

    def press_run(cell):
        cell.button("Run").click()
        return cell.finished()

    assert press_run(third) == "passed"
    assert (second.output.inner_text(), third.output.inner_text()) == ("2\n", "20\n")
    drawn = first.output.inner_text()
    alone = Cell(page, "[data-snippet=alone]")
    assert press_run(alone) == "passed" and alone.output.inner_text() == "False\n"
    assert press_run(second) == "passed" and second.output.inner_text() == "2\n"
    assert first.output.inner_text() == drawn
    expect(third.root).to_contain_text("Out of date")

    first.write("x = 1 / 0")
    expect(second.root).to_have_attribute("data-stale", "")
    assert press_run(third) == "stopped"
    expect(first.root).to_have_attribute("data-status", "error")
    expect(third.results.get_by_role("link")).to_have_text("Go to cell 1")

    first.write("print('looping')\nwhile True: pass")
    third.button("Run").click()
    expect(first.output).to_have_text("looping")
    third.button("Stop").click()
    assert (first.finished(), second.finished(), third.finished()) == ("stopped",) * 3

    # A cell that reaches JavaScript spoils its worker, which must serve the cells that wait.
    first.write(f"{WITH_JS}x = len(js.origin)")
    assert press_run(third) == "passed" and third.output.inner_text() == "50\n"
    expect(page.locator(FRAME)).to_have_count(0)

    first.write("x = 4")
    assert press_run(third) == "passed" and third.output.inner_text() == "50\n"
    expect(page.locator("[data-stale]")).to_have_count(0)


def test_cells_go_on_past_a_gap_and_through_a_fold(tmp_path, server, student):
    lesson = f"{FRONT}::: fold Set-up\n```python cell\nx = 1\n```\n:::\n"
    lesson += "```python cell may-fail\nx = 2\ny = ... + 1\n```\n```python cell\nx * 10\n```\n"
    server.sites["/"] = dict(built(course(tmp_path, {"c/1-a/lesson.md": lesson})).files)
    page = student.open(f"{server.origin}/c/a/").page
    folded, gap, last = (Cell(page, f"[data-cell='{n}']") for n in (1, 2, 3))
    expect(folded.root).to_be_hidden()
    assert last.run("x * 10") == "passed" and last.output.inner_text() == "10\n"
    expect(gap.root).to_have_attribute("data-status", "error")
    gap.write("x = 2")
    assert last.run("x * 10") == "passed" and last.output.inner_text() == "20\n"
    assert gap.run("x = 3\n1 / 0") == "error"
    assert last.run("x * 10") == "passed" and last.output.inner_text() == "10\n"
    expect(gap.root).to_have_attribute("data-status", "error")


def test_a_sign_in_page_is_not_read_as_data(tmp_path, server, student, complaints):
    lesson = f"{FRONT}```python run read\nprint(len(open('long.txt').read()))\n```\n"
    files = {"c/1-a/lesson.md": lesson, "data/long.txt": " ".join(map(str, range(30_000)))}
    served = server.sites["/signed-out/"] = dict(built(course(tmp_path, files)).files)
    [address] = [address for address in served if address.startswith("assets/long-")]
    good, served[address] = served[address], b"<html>Sign in</html>"
    cell = Cell(student.open(f"{server.origin}/signed-out/c/a/").page, "[data-snippet]")
    assert cell.run("print(len(open('long.txt').read()))") == "error"
    served[address] = good
    assert cell.run("print(len(open('long.txt').read()))") == "passed"
    expect(cell.output).to_have_text(str(len(files["data/long.txt"])))
    complaints.clear()
