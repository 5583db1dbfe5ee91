"""The names on `tinkerbook`, and which of them a page downloads when."""

import ast
import builtins
import subprocess
import sys

import pytest
import zstandard

import tinkerbook as tb
from support.sites import ROOT
from tinkerbook.author.reading.on_demand import on_demand_files
from tinkerbook.author.runtime.engine_docstrings import without_docstrings
from tinkerbook.author.runtime.packs import prepare_runtime
from tinkerbook.core.deferred_imports import deferred_imports

PACKAGE = ROOT / "py/tinkerbook"


def carried(code):
    return {path.partition("/tinkerbook/")[2] for path in on_demand_files([code])}


def test_the_public_names_are_those_that_a_type_checker_sees():
    nodes = ast.walk(ast.parse((PACKAGE / "__init__.py").read_bytes()))
    written = [node.name for node in nodes if isinstance(node, ast.alias) and node.asname]
    assert sorted(written) == tb.__all__, "Export a name as `from .module import Name as Name`."
    assert all(getattr(tb, name) is not None for name in tb.__all__)
    assert not hasattr(tb, "Histogramme")


def test_every_public_mark_is_in_the_folder_of_marks():
    kinds = [getattr(tb, name) for name in tb.__all__ if name != "Mark"]
    marks = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, tb.Mark)]
    assert {mark.__module__.rpartition(".")[0] for mark in marks} == {"tinkerbook.marks"}


def test_a_deferred_import_loads_nothing_and_leaves_other_imports_alone():
    namespace, before = {}, builtins.__import__
    with deferred_imports(namespace) as modules:
        exec("from .no.such import One as One", namespace)
        from math import pi
    assert (modules, pi) == ({"One": "no.such"}, pytest.approx(3.14159))
    assert "One" not in namespace and builtins.__import__ is before


def test_a_lesson_carries_only_the_rare_parts_that_it_names():
    assert not carried("tb.Plot(tb.Points(training_rows))  # Run the training.")
    assert carried("tb.Histogram(values)") == {"marks/histogram.py"}
    assert carried("tb.Tree(root)") == {"marks/tree.py", "marks/diagram.py"}
    assert "on_demand/training/loss_history.py" in carried("@exercise.project('step')")
    assert carried("from tinkerbook import *") == carried("(".join([*tb.ON_DEMAND, ""]))


@pytest.mark.parametrize("module", sorted(set(tb.ON_DEMAND.values())))
def test_a_rare_part_is_not_loaded_at_the_start_and_travels_with_all_that_it_imports(module):
    """An import that is in neither place would make the page wait for all of Python's library."""
    program = f"""
import sys, tinkerbook.core.door, tinkerbook.core.render, tinkerbook.core.run
before = set(sys.modules)
import tinkerbook.{module}
for name in set(sys.modules) - before:
    if name.startswith("tinkerbook."):
        print(sys.modules[name].__file__.rpartition("/tinkerbook/")[2])
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT / "py", text=True)
    name = next(name for name in tb.ON_DEMAND if tb.ON_DEMAND[name] == module)
    assert set(loaded.split()) == carried(f"{name}(") != set()


def test_docstrings_are_not_in_what_a_lesson_waits_for():
    at_start = zstandard.decompress((prepare_runtime().packs / "modules.pack").read_bytes())
    in_lesson = b"".join(on_demand_files(["tb.Histogram"]).values())
    for kind, download in [(tb.Seeded, at_start), (tb.Histogram, in_lesson)]:
        assert kind.__name__.encode() in download
        assert kind.__doc__.splitlines()[0].encode() not in download


def test_code_without_its_docstrings_keeps_its_lines():
    source = '''class A:
    """Él.

    More."""
    def f(self):
        "Only this."
    x = "kept"
    """Of x."""
'''
    stripped = without_docstrings(source.encode()).decode()
    assert stripped.split("\n") == [
        *("class A:", '    "..."', "", "", "    def f(self):", "        ..."),
        *('    x = "kept"', "    ...", ""),
    ]
