"""Tests that need the wheels of Pyodide's distribution."""

import os
import shutil
import tempfile
from functools import cache
from http.client import HTTPException
from pathlib import Path
from unittest.mock import patch
from urllib.request import urlopen

import pytest

from tinkerbook.author.packages import packing
from tinkerbook.author.packages.distribution import CDN, MIRROR

from .sites import ROOT, built

SCIENCE_COURSE = ROOT / "tests/science_course"
PATIENCE_SECONDS = 10
needs_distribution = pytest.mark.usefixtures("distribution")


@cache
def science_site():
    """Compressing the packages tightly takes most of a minute, and only the benchmark needs it."""
    # The build caches a lesson by its folder, so the benchmark never meets the packs of a copy.
    with (
        tempfile.TemporaryDirectory() as temporary,
        patch.multiple(packing, _LAYER_LEVEL=1, _WHEEL_LEVEL=1),
    ):
        return built(shutil.copytree(SCIENCE_COURSE, Path(temporary).resolve() / "course"))


def skip_without_a_source(cdn):
    """A mirror is taken on trust, so that a mistyped one fails the tests and does not hide them."""
    if os.environ.get(MIRROR):
        return
    try:
        urlopen(f"{cdn}pyodide-lock.json", timeout=PATIENCE_SECONDS).close()
    except (OSError, HTTPException) as error:
        pytest.skip(f"Pyodide's wheels have no source: {MIRROR} is not set, and {cdn} gave {error}")


@pytest.fixture(scope="session")
def distribution():
    """The CDN is asked once, and only when a test that needs it is about to run."""
    skip_without_a_source(CDN)
