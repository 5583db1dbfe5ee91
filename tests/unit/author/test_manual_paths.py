"""A page that names a source file goes out of date silently when the file is moved."""

import re

import pytest

from support.sites import ROOT

STARTING_FOLDERS = ["", "py/tinkerbook", "py/tinkerbook/author", "site/src", "tests"]
SOURCE_FILE = re.compile(r"`((?:[\w.-]+/)+[\w-]+\.(?:py|ts|mjs|css|toml|json|yml))`")


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/maintaining/*.md")), ids=lambda p: p.name)
def test_each_source_file_that_a_page_names_exists(page):
    text = page.read_text(encoding="utf-8")
    # A recipe has its reader create files, and shows what goes in them.
    created = re.findall(r"^```\w+ file=(\S+)", text, re.MULTILINE)
    assert [
        path
        for path in SOURCE_FILE.findall(text)
        if path not in created
        and not any((ROOT / folder / path).exists() for folder in STARTING_FOLDERS)
    ] == []
