"""The mark in docs/maintaining/new-mark.md passes the tests that the page gives for it."""

import re
import shutil
import subprocess
import sys

from support.authoring import examples
from support.sites import ROOT

RECIPE = examples("../maintaining/new-mark.md")


def test_following_the_recipe_gives_a_mark_that_passes_its_tests(tmp_path):
    unneeded = shutil.ignore_patterns("shell", "__pycache__")
    shutil.copytree(ROOT / "py", tmp_path / "py", ignore=unneeded)
    for info, code in RECIPE:
        path = info.partition(" file=")[2]
        if path.startswith(("py/", "tests/")):
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            with (tmp_path / path).open("a", encoding="utf-8") as file:
                file.write(code)
    [export] = [code for info, code in RECIPE if info == "python"]
    init = tmp_path / "py/tinkerbook/__init__.py"
    exported = re.sub("with deferred_imports.*\n", rf"\g<0>    {export}", init.read_text("utf-8"))
    init.write_text(exported, "utf-8")
    (tmp_path / "conftest.py").write_text(
        f"import sys; sys.path[:0] = ['py', {str(ROOT / 'tests')!r}]\n"
        "from tinkerbook.author.reading.catalogue import load_words\n"
        "from tinkerbook.core import words; words.use(load_words('en'))\n",
        "utf-8",
    )
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "tests"], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout


def test_the_recipe_names_only_files_that_exist_or_that_it_adds():
    page = (ROOT / "docs/maintaining/new-mark.md").read_text(encoding="utf-8")
    paths = set(re.findall(r"\b(?:py|site|tests|tools|docs)/[\w/.-]*\w", page))
    assert [path for path in paths if "stems" not in path and not (ROOT / path).exists()] == []
