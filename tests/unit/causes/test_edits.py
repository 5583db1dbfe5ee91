"""Patches compose exactly, and every slip in the catalogue has its sentence."""

import re

from hypothesis import given
from hypothesis import strategies as st

from support.sites import ROOT
from tinkerbook.author.reading.catalogue import load_words
from tinkerbook.core.causes.edits import Edit, Patch

STEP = st.tuples(st.integers(0, 30), st.integers(0, 4), st.text("XYZ", max_size=4))


@given(st.lists(STEP, max_size=4))
def test_a_patch_gives_what_its_edits_give_one_after_another(steps):
    text = "abcdefghijklmnop"
    patch = Patch(text)
    for place, length, new in steps:
        start = place % (len(text) + 1)
        end = min(start + length, len(text))
        text = text[:start] + new + text[end:]
        patch = patch.then(Edit(start, end, new, "slip", 1, start))
        assert patch.result == text
    assert all(0 <= edit.at <= len(patch.original) for edit in patch.edits)


def test_a_later_edit_keeps_its_place_in_the_original():
    patch = Patch("a\nb").then(Edit(0, 0, "new\n", "first", 1, 0))
    assert patch.then(Edit(6, 7, "c", "second", 1, 6)).edits[-1].at == 2


def test_each_slip_that_is_named_has_a_sentence():
    files = (ROOT / "py/tinkerbook/core/causes").rglob("*.py")
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    with_cost = re.findall(r'"(\w+)",\s+(?:\d|cost\b|slip\b)', source)
    assigned = re.findall(r'\bslip = "(\w+)" if .*? else "(\w+)"', source)
    slips = {*with_cost, *(each for pair in assigned for each in pair)}
    words = load_words("en")
    assert len(slips) > 50
    assert {each for each in slips if f"causes.slip_{each}" not in words} == set()
