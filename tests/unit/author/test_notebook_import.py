"""`add --from` carries what it can of a notebook, and names the rest."""

import base64

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from support.authoring import course, faults_of, tinkerbook, write
from tinkerbook.author.commands.new.notebook import add_notebook

PICTURE = {"image.png": {"image/png": base64.b64encode(b"picture").decode()}}
PROSE = [
    ("# Throws\n\nFrom $5 to $10.", r"From \$5 to \$10."),
    (r"Pay $60 or $4. Fit $\hat y$.", r"Pay \$60 or \$4. Fit $\hat y$."),
    ("Pay 5$ for $n$ ($2 n $ in all)", r"Pay 5\$ for $n$ ($2 n$ in all)"),
    ("# First\n\n[Back](#First), [away](other.ipynb)", "## First\n\n[Back](#first), away"),
    (r"So $ a_1 * b_2 $ and $$x^{{a}}$$ then", "So $a_1 * b_2$ and\n\n$$x^{ {a} }$$\n\nthen"),
    ("\\begin{align}\na &= 1 % one\n\\end{align}", r"$$\begin{align} a &= 1 \end{align}$$"),
    (r"$\newcommand{\R}{\mathbb R}$ In $\R$", r"In $\def\R{\mathbb R}\R$"),
    (r"$\nonsense$ and `$a$`", r"`\nonsense` and `$a$`"),
    ("<div><b>Bold</b> {{ x }}</div><!-- private -->", "**Bold** `{{` x `}}`"),
    ("| a | b |\n|--|--|\n| $|x|$ | 2 |", r"| $\vert x\vert$ | 2 |"),
    ("![A dot](attachment:image.png)", "![A dot](image.png)"),
    ("<img src='my dot.png'>", "![my dot](<my dot.png>)"),
    ("![Far](https://example.org/a.png)", "[Far](https://example.org/a.png)"),
    ("::: note\nA\n:::", "```text\n::: note\nA\n:::\n```"),
]  # fmt: skip
CODE = [
    "%matplotlib inline\nimport os\nimport numpy as np\nfrom IPython.display import display, HTML",
    "%%time\nrows = np.loadtxt('../data/throws.csv')\nrows.size % 2",
    "open(os.path.join('more', 'b.txt')).read()\nnp.savetxt('out.csv', rows)",
    "HTML(str(rows))",
    "%%bash\nls",
    "url, key = 'https://example.org/a.csv', '../.secret/key.txt'",
]


def test_a_notebook_becomes_a_lesson_that_passes(tmp_path, host):
    beside = {"my dot.png": "dot", "more/b.txt": "b", "out.csv": "old", "marks.csv": "private"}
    write(tmp_path / "own/books", beside | {"../data/throws.csv": "1\n2", "../.secret/key.txt": ""})
    failure = new_output("error", ename="ZeroDivisionError", evalue="", traceback=[])
    cells = [new_markdown_cell(source, attachments=PICTURE) for source, _ in PROSE]
    cells += [*map(new_code_cell, CODE), new_code_cell("1 / 0", outputs=[failure])]
    nbformat.write(new_notebook(cells=cells), file := tmp_path / "own/books/a.ipynb")
    root = course(tmp_path / "course", {})

    made = add_notebook(root, "c/throws", "", file, host)
    text = (root / "c/2-throws/lesson.md").read_text(encoding="utf-8")
    assert text.startswith('+++\ntitle = "Throws"\nfiles = ["more/b.txt"]\n+++\n')
    assert [wanted for _, wanted in PROSE if wanted not in text] == []
    assert text.count("```python cell") == 4 and "private" not in text
    assert made.files == ["data/throws.csv", "image.png", "more/b.txt", "my dot.png"]
    named = ["other.ipynb", "nonsense", "<div>", "a.png", "%matplotlib", "HTML needs", "%%bash"]
    named += ["https://example.org/a.csv", "Cell 21: It ended in ZeroDivisionError"]
    assert [each for each in named if each not in "\n".join(made.remarks)] == []
    assert faults_of(root, host) == []


@pytest.mark.parametrize("content", ["print(1)", "[]", "{}", '{"nbformat": 4, "cells": [{}]}'])
def test_another_kind_of_file_is_refused(tmp_path, content):
    root = course(tmp_path, {"a.ipynb": content})
    said = tinkerbook("add", "c/b", "--from", root / "a.ipynb", "--project", root, status=1)
    assert "is not a Jupyter notebook" in " ".join(said.split())
    assert not (root / "c/2-b").exists()
