"""Reliances on insides that could break with no other test noticing."""

import json

import pytest

from support.sites import DEMO, ROOT, built, compiled
from tinkerbook.author.runtime.halves import UNUSED, light_half, split
from tinkerbook.author.runtime.packs import startup_modules
from tools.upgrade.light_half import light_halves, wrong_answers
from tools.upgrade.replay import INTERPRETER, replay
from tools.upgrade.visits import running


def test_the_manual_lists_each_file_that_relies_on_pyodides_insides():
    page = (ROOT / "docs/maintaining/upgrading.md").read_text(encoding="utf-8")
    listed = "".join(line.split("|")[1] for line in page.splitlines() if line.startswith("|"))
    files = [file.name for file in (ROOT / "site/src/runtime/worker/pyodide").iterdir()]
    assert files and [name for name in files if f"`{name}`" not in listed] == []


def test_on_the_light_half_a_use_of_a_zeroed_table_traps_or_is_right(host):
    whole = startup_modules()
    assert wrong_answers(whole, light_halves(whole), host) == []


@pytest.mark.full
def test_zeroed_tables_would_give_wrong_answers_if_their_readers_stayed(host):
    whole = startup_modules()
    tables = json.loads(UNUSED.read_bytes())[INTERPRETER]["data"]
    careless = whole | {INTERPRETER: light_half(split(whole[INTERPRETER], set(), tables))}
    visit = running("codec", ['print("中".encode("gb2312", "replace").hex())'], host)
    assert replay([visit], whole).outcomes[0][1]["output"] == "d6d0\n"
    assert replay([visit], careless).outcomes[0][1]["output"] not in ("d6d0\n", "")


def test_the_interpreter_still_imports_the_webgl_pointers_that_linking_leaves_null():
    assert b"\x08GOT.func\x12emscripten_glClear" in startup_modules()[INTERPRETER]


def printed_by(code, host):
    compiled(built(DEMO), "demo/controls").mount(host)
    assert host.ask({"op": "run", "exercise": None, "code": code})["traceback"] == ""
    return host.output


def test_numpy_still_refuses_a_64_bit_count_in_the_words_that_are_looked_for(host):
    """Only then does core/whole_numbers/calls.py try the call again with 32 bits."""
    code = (
        "import numpy as np\nprint(np.repeat([5, 7], np.array([2, 1])), np.bincount(np.arange(2)))"
    )
    assert printed_by(code, host) == "[5 5 7] [1 1]\n"


def test_an_import_still_reads_its_file_from_the_code_that_trace_imports_looks_for(host):
    code = """from importlib.machinery import SourceFileLoader
print(SourceFileLoader.get_data.__code__.co_filename)"""
    assert "importlib._bootstrap" in printed_by(code, host)
