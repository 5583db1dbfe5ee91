"""An imported notebook keeps its meaning, and puts no answer or hidden test on show."""

import base64
import json
import re

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_notebook, new_output
from nbformat.v4 import new_raw_cell as raw

from support.authoring import course, faults_of, write
from tinkerbook.author.commands.build import build_site
from tinkerbook.author.commands.new import notebook
from tinkerbook.author.commands.new.notebook import add_notebook
from tinkerbook.author.faults import SetupError

GAP = "...  # Your code here"
PNG = base64.b64encode(b"picture").decode()
GRADED = {"nbgrader": {"solution": True, "grade": False}}


@pytest.fixture
def imported(tmp_path, host):
    def imported(*cells, beside=(), **settings):
        saved = json.dumps(new_notebook() | {"cells": cells} | settings)
        folder = write(tmp_path / "own", {"a.ipynb": saved, **dict(beside)})
        made = add_notebook(course(tmp_path / "course", {}), "c/b", "", folder / "a.ipynb", host)
        made.text = (tmp_path / "course/c/2-b/lesson.md").read_text(encoding="utf-8")
        made.said = "\n".join(made.remarks)
        return made

    return imported


def tagged(cell, *tags):
    return cell | {"metadata": {"tags": tags}}


def block(name, *cells, make=raw):
    return [make(f"# BEGIN {name}"), *cells, make(f"# END {name}")]


def fenced(text):
    return prose(f"```otter\n{text}\n```")


WITHHELD = [
    ([code("def f():\n    ### BEGIN SOLUTION\n    secret\n    ### END SOLUTION")], f"\n    {GAP}"),
    ([code("a\n#begin solution\nsecret\n#end solution\nb")], f"a\n{GAP}\nb"),
    ([code("a\n### BEGIN SOLUTION\nsecret"), code("b")], "cell\nb"),
    ([code("### BEGIN SOLUTON\nsecret\n### END SOLUTION\nb")], f"{GAP}\nb"),
    ([code("a\n# BEGIN SOLUTION"), code("secret"), code("secret\n# END SOLUTION\nb")], "\nb"),
    ([code("a\n### START CODE HERE ### (≈ 1 line)\nsecret\n### END CODE HERE ###")], f"a\n{GAP}"),
    ([code("### START CODE HERE ###\ny = None  # Add\n### END CODE HERE ###")], "y = None"),
    ([code("# **START OF YOUR CODE (KEEP)**\nsecret\n# **END OF YOUR CODE (KEEP)**\nb")], "\nb"),
    ([code("# Your code starts here\nsecret\n# Your code ends here")], GAP),
    ([code("### BEGIN ANSWER\nsecret\n### END ANSWER"), code("# <SOL>\nsecret\n# </SOL>")], GAP),
    ([code("def f():\n  ### YOUR CODE HERE (~2 lines)\n  # Add\n  secret\n  ### END YOUR CODE\nb")],
     f"def f():\n  ### YOUR CODE HERE (~2 lines)\n  # Add\n  {GAP}\nb"),
    ([code("# TODO: a\nsecret\n# END OF YOUR CODE #\nb\n# TODO: c\nsecret\n# END OF YOUR CODE #")],
     f"# TODO: a\n{GAP}\nb\n# TODO: c\n{GAP}"),
    ([code("# TODO\na\n# Your code here\nsecret\n# TODO\nsecret\n# End your code")], "\na\n"),
    ([code("a\n# YOUR CODE HERE\ny = None\n# END YOUR CODE")], "a\n# YOUR CODE HERE\ny = None"),
    ([code("# STRAT CODE HERE\nsecret\n# END CODE HERE\nb")], f"{GAP}\nb"),
    ([code("a\n# BEGIN_YOUR_CODE (1 line)\nsecret\n# END_YOUR_CODE\nb")], f"a\n{GAP}\nb"),
    ([tagged(prose("secret"), "teacher-only"), tagged(code("secret"), "Instructor_notes"),
      tagged(prose("secret"), "teacher"), tagged(code("b"), "teacher-forcing")], "cell\nb"),
    ([code("# Start your code with a loop\nb\n# End your code with a print")], "\nb\n"),
    ([code("k = 1  # SOLUTION"), code("m = k"),
      tagged(code("m", outputs=[new_output("stream", text="secret")]), "remove-input")], "m = k"),
    ([code("secret", metadata=GRADED)], GAP),
    ([code("# YOUR CODE HERE\nsecret", metadata=GRADED)], GAP),
    ([code("a\n# YOUR CODE HERE\nraise NotImplementedError()", metadata=GRADED)], "may-fail\na"),
    ([prose("secret", metadata=GRADED)], "*Write your answer.*"),
    ([prose("Why?\n=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ===")], "Why?"),
    ([prose("<!-- BEGIN SOLUTION -->\nsecret\n<!-- END SOLUTION -->\nb")], "b"),
    ([prose("Mark it with `### BEGIN SOLUTION`.\n\nb")], "SOLUTION`.\n\nb"),
    ([code("a\n### BEGIN HIDDEN TESTS\nsecret\n### END HIDDEN TESTS")], "cell\na\n```"),
    ([code("a\n### HASHED AUTOTEST secret")], "cell\na\n```"),
    ([code("def f(x):\n    y = secret # SOLUTION\n    return secret #SOLUTION")], "= ...\n    re"),
    ([code("x = f(secret,\n      secret)  # SOLUTION\nb")], "x = ...\nb"),
    ([code("x = f(secret,  # SOLUTION\n      secret)\nb")], "x = ...\nb"),
    ([code("if secret:  # SOLUTION\n    b")], "if ...:\n    b"),
    ([code("f(secret, a=1)  # SOLUTION")], "may-fail\n...\n"),
    ([code("a\n# SOLUTION\nsecret")], f"a\n{GAP}"),
    ([code('secret # SOLUTION NO PROMPT\n""" # BEGIN PROMPT\nf(...)\n""" # END PROMPT')], "\nf("),
    ([code("a\n# BEGIN SOLUTION NO PROMPT\nsecret\n# END SOLUTION\nb")], "a\nb"),
    ([code("seed(secret) # SEED\nsecret # IGNORE\n# BEGIN IGNORE\nsecret\n# END IGNORE\nb")], "b"),
    (block("SOLUTION", code("a = 1\nb = secret # SOLUTION")), "a = 1\nb = ..."),
    (block("SOLUTION", code("secret"), prose("secret")), GAP),
    (block("SOLUTION", code("seed(1) # SEED\nsecret")), GAP),
    ([raw("# begin question"), code("x = secret  # solution")], "x = ..."),
    ([prose("BEGIN SOLUTION secret END SOLUTION"), prose("Onward")], "Onward"),
    (block("SOLUTION", prose("**Solution:** secret"), make=fenced), "Write your answer"),
    (block("SOLUTION", prose("secret"), make=prose), "Write your answer"),
    ([*block("TESTS", code("secret"), code("# HIDDEN\nsecret")), code("b")], "cell\nb"),
    ([raw("# BEGIN TESTS"), code("secret"), raw("# END QUESTION"), code("b")], "cell\nb"),
    ([code('""" # BEGIN TEST CONFIG\nhidden: true\n""" # END TEST CONFIG\nsecret')], ""),
    ([prose("Why?\n```\nBEGIN QUESTION\na: secret\n```"), prose("**SOLUTION:** secret")], "Why?"),
    ([prose("```\nBEGIN QUESTION\n```"), code("## Test ##\nsecret"), code("# TEST\nsecret")], ""),
    ([code("## Hidden Test ##\nsecret"), code("# HIDDEN TEST\nsecret")], ""),
    ([raw("# ASSIGNMENT CONFIG\nseed: secret"), code("## Ignore ##\nsecret")], ""),
    ([code("import otter\ng = otter.Notebook()\na = 1"), code("g.check('secret')")], "cell\na = 1"),
    ([code("# %load solutions/1.py\nsecret"), tagged(code("secret"), "solution")], GAP),
    ([tagged(code("secret"), "remove-cell"), tagged(prose("secret"), "remove_cell")], ""),
    ([code("#| include: false\nsecret"), tagged(code("secret"), "remove-input")], ""),
    ([code("x = ..."), tagged(code("x = secret"), "remove-cell"), code("x")], "may-fail\nx\n"),
    ([tagged(code("answer = secret"), "remove-cell"), code("answer")], "may-fail\nanswer\n"),
    ([prose('a <span style="display: none">secret</span><p hidden>secret</p>')], "a"),
    ([prose("```{solution} one\n:hidden:\nsecret\n```")], ""),
]  # fmt: skip


@pytest.mark.parametrize(("cells", "kept"), WITHHELD)
def test_what_is_withheld_is_not_in_the_lesson(imported, cells, kept):
    made = imported(*cells)
    assert "secret" not in made.text and kept in made.text


FOLDED = [
    [prose("<details><summary>Show $x$</summary>\n\nsecret\n\n</details>")],
    [prose("1. Why?\n   <details>secret</details>\n2. {{ And }}?")],
    [prose("> | a |\n> |-|\n> | <details>secret</details> |")],
    [prose("<details>\n\n::: note\nsecret\n\n<details>secret</details></details>")],
    [prose("````{admonition} Answer\n:class: dropdown\n```python\nsecret\n```\n````")],
    [prose(":::{solution} one\nsecret\n:::")],
    [prose("Why?\n```{solution-start} one\n```\nsecret"), code("secret"),
     prose("```{solution-end}\n```")],
    [prose('::: {.callout-tip collapse="true"}\n## Answer\nsecret\n:::')],
    [code("from IPython.display import HTML\nHTML('<details>secret</details>')")],
    [prose("Why?\n<details><summary>Show</summary>\nsecret"), code("secret = 1"),
     prose("secret</details>")],
    [prose('It is <span style="color: white">secret</span> <font color="#FFF">secret</font>')],
    [prose("secret", metadata={"slideshow": {"slide_type": "notes"}})],
    [tagged(code("secret = 1"), "hide-input")],
    [code("#@title Solution\nsecret", metadata={"cellView": "form"})],
    [code("secret = 1", metadata={"jupyter": {"source_hidden": True}}), code("# Solution\nsecret")],
    [prose("secret", metadata={"solution2": "hidden"})],
    [prose("### Solution", metadata={"jp-MarkdownHeadingCollapsed": True}), code("secret")],
]  # fmt: skip


def test_an_answer_stays_folded_in_the_page_and_its_download(imported, tmp_path, host):
    imported(*(cell for cells in FOLDED for cell in [prose("## Open"), *cells]))
    compiled = list(build_site(tmp_path / "course", host).lessons.values())[1]

    def on_show(text):
        while (less := re.sub(r"(?s)<details((?!<details).)*?</details>", "", text)) != text:
            text = less
        return text

    assert ["secret" in each for each in compiled.body.split("<h2")[1:]] == [True] * len(FOLDED)
    assert "secret" not in on_show(compiled.body)
    cells = json.loads(compiled.notebook)["cells"]
    shown = [on_show(each["source"]) for each in cells if "jupyter" not in each["metadata"]]
    assert "secret" not in "".join(shown) and "secret" in compiled.notebook


def test_an_assignment_passes_check_with_its_gaps(imported, tmp_path, host):
    solved = "def f():\n    ### BEGIN SOLUTION\n    np.save('f.npy', 1)\n    ### END SOLUTION"
    printed = new_output("stream", name="stdout", text="It is 3")
    made = imported(
        tagged(code("%pdb\nimport numpy as np\nrows = []\nrows.append(3)\nsecret"), "remove-cell"),
        tagged(code("print('secret')", outputs=[printed]), "remove-input"),
        code(solved),
        code("y = f() + 1"),
        code("assert y == np.load('f.npy')"),
        code("assert rows == [3]"),
        beside={"f.npy": "secret"},
    )
    assert "Cell 3: A solution is left out" in made.said and made.files == []
    assert "secret" not in made.text and "```text\nIt is 3\n```" in made.text
    assert made.text.count("may-fail") == 3
    assert faults_of(tmp_path / "course", host) == []


MEANINGS = [
    ("10<sup>6</sup>, H<sub>2</sub>O", "10⁶, H₂O"),
    ("x<sub>max</sub> ~~no~~", r"x${}_{\text{max} }$ $\sout{\text{no} }$"),
    (r"See \[smith_2020\] \(again\).", r"See \[smith_2020\] (again)."),
    (r"\[lee\_2021\]", r"&#91;lee_2021\]"),
    (r"\[ x_1 = 2 \] and \(y\)", "$$x_1 = 2$$\n\nand $y$"),
    (r"$\def\a{\b}\def\b{1}$ So $\a$", r"So $\def\a{\b}\def\b{1}\a$"),
    ("```{note}\nMind {math}`x`.\n```", "::: note\nMind $x$.\n:::"),
    (":::{warning} Hot\n:::", "::: note Warning\nHot\n:::"),
    ("(here)=\n```{math}\n:label: a\nz\n```", "\n$$z$$"),
    ('<div class="alert alert-info">Look</div>', "::: note\nLook\n:::"),
    ("> [!TIP]\n> Wait", "::: note Tip\nWait\n:::"),
    ("So[^1]\n\n[^1]: Ibid.", "So¹\n\n¹ Ibid."),
    ("The 4<sup>th</sup> day", r"The 4&NoBreak;${}^{\text{th} }$ day"),
    ("<ol><li>c<li>d<li>e</ol>", "1. c\n2. d\n3. e"),
    ("<table><tr><th>a<th>b</tr><tr><td rowspan=2>1<td>2</tr><tr><td>3</tr></table>", "| 1 | 3 |"),
    ('<img src="pic.png" alt="P">\n*See [it](https://a.org)*', "*See [it](https://a.org)*"),
    ('<p style="background: red"><span style="color: white">Seen</span></p>', "\n\nSeen\n\n"),
    ("| a || b |\n|---||---|\n| 4 || 5 |", "| --- | --- | --- |\n| 4 |  | 5 |"),
    ("|||\n|-|\n|6|7|8|", "| 6 | 7 | 8 |"),
    ("|a|b|\n|-|-|\n|<code>p &#124; q</code>|r \\| s|", r"| `p \| q` | r \| s |"),
    ("```\nu||v\n-||-\n```", "u||v\n-||-"),
    ("- [ ] Read", "- ☐ Read"),
    ("At https://example.org.", "At [https://example.org](https://example.org)."),
    ("![Shot](attachment:Screen Shot 1.png)", "![Shot](screen-shot-1.png)"),
    ("![Again](attachment:Screen%20Shot%201.png)", "![Again](screen-shot-1.png)"),
]
RUNNING = [
    ("import sys\n!{sys.executable} -m pip install \\\nnumpy\nimport os", "import sys\nimport os"),
    ("# begin tests\nv = 1  # solution\nv  # SEED\n# end tests",) * 2,
    ("import re, ipywidgets\nimport json\nipywidgets.Layout()", "import re\nimport json\n```"),
    (" x = 1\n y = 2", "x = 1\ny = 2"),
    ("%time z = (7\n%x)", "z = (7\n%x)"),
    (">>> z + 1\n1", "z + 1"),
    ("import math; from IPython.display import Image, clear_output", "import math"),
    ("print(1)\nclear_output()\ndisplay(Image(filename='pic.png'))", "print(1)\n```\n\n![pic]"),
]  # fmt: skip


def test_prose_and_code_keep_their_meaning(imported, tmp_path, host):
    pictures = {"Screen Shot 1.png": {"image/png": PNG}}
    made = imported(
        *(prose(source, attachments=pictures) for source, _ in MEANINGS),
        *(code(source) for source, _ in RUNNING),
        beside={"pic.png": "picture"},
    )
    wanted = [text for _, text in MEANINGS] + [f"```python cell\n{text}" for _, text in RUNNING]
    assert [each for each in wanted if each not in made.text] == []
    assert faults_of(tmp_path / "course", host) == []


@pytest.mark.parametrize(
    ("other", "metadata", "is_shown"),
    [
        ("Plain, with `{a}` and `b`", {}, True),
        ("```{note}\nMind\n```", {}, False),
        ("See {ref}`this`", {}, False),
        ("Plain", {"jupytext": {"text_representation": {"format_name": "myst"}}}, False),
    ],
)
def test_a_line_that_starts_with_percent_is_a_comment_in_myst(imported, other, metadata, is_shown):
    made = imported(prose("Hi\n% aside\n\n```\n%time\n```"), prose(other), metadata=metadata)
    assert ("aside" in made.text) == is_shown and "%time" in made.text


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        (["**Throws**", "# Setup"], "Throws"),
        (["# Setup", "# More"], "B"),
        (["**Name:**", "# Throws"], "Throws"),
        (["## Throws", "### One"], "Throws"),
        (["---\ntitle: 'Throws'\n---", "# One"], "Throws"),
    ],
)
def test_the_title(imported, opening, title):
    made = imported(*map(prose, opening), nbformat=4.0, nbformat_minor="5")
    assert f'title = "{title}"' in made.text and made.text.count("Throws") <= 1


def test_packages_and_modules_that_the_code_needs(imported, monkeypatch):
    monkeypatch.setattr(notebook, "lesson_packages", lambda *_: None)
    made = imported(
        code("from sklearn.datasets import load_iris\nload_iris(as_frame=True)"),
        code("%%writefile made.py\nimport scipy"),
        code("import helpers, made"),
        beside={"helpers.py": "x = 'secret'  # SOLUTION", "unused.py": ""},
    )
    assert made.packages == ["scikit-learn", "pandas", "scipy"]
    assert made.files == ["helpers.py", "made.py"]
    assert (made.folder / "helpers.py").read_text().strip() == "x = ..."


def test_a_file_that_is_written_again_changes_down_the_page(imported, tmp_path, host):
    odd = 'a\\n """ "'
    made = imported(
        code("%%writefile d.txt\n1"),
        code(f"%%writefile -a d.txt\n{odd}"),
        code(f"assert open('d.txt').read().splitlines() == ['1', {odd!r}]"),
        code("%%writefile d.txt\n3"),
        code("assert open('d.txt').read() == '3\\n'"),
        beside={"d.txt": "3"},
    )
    assert made.files == [] and faults_of(tmp_path / "course", host) == []


def test_a_failed_download_leaves_no_lesson(imported, monkeypatch, tmp_path):
    def offline(*_):
        raise SetupError("No network")

    monkeypatch.setattr(notebook, "lesson_packages", offline)
    with pytest.raises(SetupError):
        imported(code("import pandas"))
    assert not (tmp_path / "course/c/2-b").exists()
