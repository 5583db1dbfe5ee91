"""Pyodide's script, as the build rewrites it."""

import pytest

from tinkerbook.author.runtime.fetch import stock_runtime
from tinkerbook.author.runtime.glue import glue

LOADER = 'function isClassic(){return globalThis.importScripts("data:text/javascript,"),!0}'


@pytest.fixture(scope="module")
def script():
    return (stock_runtime() / "package/pyodide.asm.mjs").read_text("utf-8")


def test_only_the_symbols_that_the_script_names_are_copied(script):
    rewritten = glue(script, LOADER)
    assert '_malloc=Module["_malloc"]=wasmExports["malloc"]' in rewritten
    assert "_sqlite3_sql" in script
    assert "_sqlite3_sql" not in rewritten
    assert len(rewritten) < 0.7 * len(script)


@pytest.mark.parametrize(
    "landmark", ["updateGOT(origExports)", "function assignWasmExports", "data:text/javascript,"]
)
def test_a_pyodide_that_lacks_what_is_rewritten_stops_the_build(script, landmark):
    with pytest.raises(ValueError, match=r"not enough values|not found"):
        glue(script.replace(landmark, "changed"), LOADER)


def test_a_script_whose_copies_look_different_stops_the_build(script):
    with pytest.raises(ValueError, match="copies of symbols"):
        glue(script.replace("=wasmExports[", "=exported["), LOADER)


@pytest.mark.parametrize(
    "more", ["import.meta.dirname", ";export{a}", ';import"a"', ";export default a"]
)
def test_module_syntax_that_the_runner_cannot_load_stops_the_build(script, more):
    with pytest.raises(ValueError, match="classic script"):
        glue(script, LOADER + more)
