"""Every public name has a docstring, and docs/reference/api.md is made from them."""

import inspect
import re
import runpy

import pytest

import tinkerbook
from support.sites import ROOT

TOOL = runpy.run_path(ROOT / "tools/write_api_reference.py")
ENTRIES = {each.name: each for group in TOOL["entries_by_subject"]().values() for each in group}
OF_EVERY_MARK = {"style", *inspect.signature(tinkerbook.Mark).parameters}


def test_every_public_name_has_an_entry_with_a_link_of_its_own():
    assert set(tinkerbook.__all__) <= set(ENTRIES)
    assert len({name.lower() for name in ENTRIES}) == len(ENTRIES)


@pytest.mark.parametrize("name", ENTRIES)
def test_its_docstring_is_in_sentences_and_names_each_parameter(name):
    entry = ENTRIES[name]
    assert re.fullmatch(r"[A-Z].*\.", entry.docstring, re.DOTALL), f"Give {name} a docstring."
    parameters = set(entry.signature.parameters if entry.signature else ())
    kind = getattr(tinkerbook, name, None)
    if isinstance(kind, type) and tinkerbook.Mark in kind.__mro__[1:]:
        parameters -= OF_EVERY_MARK
    unexplained = parameters - set(re.findall(r"`(\w+)", entry.docstring))
    assert not unexplained, f"Say in {name}'s docstring what these are, with each in backticks."


def test_every_method_that_the_guides_use_has_an_entry():
    guides = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/writing/*.md"))
    owners = {"lab": "Lab", "exercise": "Exercise", "f": "Function", "rng": "Seeded"}
    used = re.findall(rf"[`@ ]({'|'.join(owners)})\.(?!py\b)(\w+)", guides)
    missing = {f"{owners[owner]}.{method}" for owner, method in used} - set(ENTRIES)
    assert used and not missing, "Add these to MEMBERS in tools/write_api_reference.py."


def test_the_page_is_up_to_date():
    is_current = TOOL["PAGE"].read_text(encoding="utf-8") == TOOL["page"]()
    assert is_current, "Run: PYTHONPATH=py .venv/bin/python tools/write_api_reference.py"
