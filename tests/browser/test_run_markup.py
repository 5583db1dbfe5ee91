"""A run's mark-up is cleaned by exercise/inert.ts, which must keep all that the engine draws."""

import ast
import re
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest

import tinkerbook
from support.authoring import examples
from support.sites import ROOT
from tinkerbook.author.reading.catalogue import load_words
from tinkerbook.author.runtime.node import NODE
from tinkerbook.core import words
from tinkerbook.core.runner.program import draw

ENGINE = ROOT / "py/tinkerbook"
NEVER_IN_A_RUN = ["author", "core/lab", "on_demand/controls"]
# Only a lab answers a click or a drag, so a run loses what a lab would listen to.
ONLY_FOR_LABS = {"data-frame", "data-picks", "data-moves", "data-key", "aria-pressed"}
ONLY_FOR_LABS |= {"data-count", "data-help", "data-picked", "data-spots"}
# A run also loses the tooltip of `Shares`, whose aria-label has the same words.
MAY_BE_LOST = ONLY_FOR_LABS | {"title"}
# This style only places a button that picks.
VALUES_THAT_ARE_LOST = re.compile(r"style=inset:")
# The manual has a picture of every other mark.
NOT_PICTURED = "Row(Plot(Residuals([1, 2], [3, 4], [2, 5])))"
ADVICE = "A run would lose these. If they are harmless, allow them in site/src/exercise/inert.ts."
LOST = """html => {
    const count = (markup) => {
        const holder = document.createElement("template");
        holder.innerHTML = markup;
        return [...holder.content.querySelectorAll("*")].flatMap((element) => [
            [element.localName, ""],
            ...[...element.attributes].map(({ name, value }) => [name, value.trim()]),
        ]);
    };
    const kept = new Set(count(cleaner.inert(html)).map(String));
    return count(html).filter((each) => !kept.has(String(each)));
}"""


@pytest.fixture(scope="module")
def cleaner(browser):
    """A blank page that has the real cleaner."""
    bundle = [NODE, "node_modules/esbuild/bin/esbuild", "site/src/exercise/inert.ts", "--bundle"]
    script = subprocess.check_output([*bundle, "--global-name=cleaner"], cwd=ROOT, encoding="utf-8")
    page = browser.new_page()
    page.add_script_tag(content=script)
    yield page
    page.close()


def written_in(source):
    """The elements and the attributes that some Python names, in `tag(…)` or in a string."""
    elements, attributes = set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("tag"), [first, *_], keywords):
                elements |= {each.value for each in ast.walk(first) if type(each) is ast.Constant}
                attributes |= {k.arg.rstrip("_").replace("_", "-") for k in keywords if k.arg}
            case ast.Constant(str(text)) if ".*" not in text:  # A pattern only reads mark-up.
                elements |= set(re.findall(r'<([a-zA-Z]+)(?= [\w-]+=")', text))
                elements |= set(re.findall(r"</([a-zA-Z]+)>", text))
                for opening in re.findall(r"<[a-zA-Z]+ [^>]*", text):
                    attributes |= set(re.findall(r' ([\w-]+)="', opening))
    return {name.lower() for name in elements}, {name.lower() for name in attributes}


def test_both_ways_to_write_markup_are_read():
    source = """tag("ellipse", class_="a", stroke_dasharray=1), f'<polyline points="{p}"/>'"""
    assert written_in(source) == ({"ellipse", "polyline"}, {"class", "stroke-dasharray", "points"})


def test_every_element_and_attribute_in_the_source_is_allowed(cleaner):
    """This reaches every branch of every mark, but not names or values that are computed."""
    tags, attributes = map(set, cleaner.evaluate("[cleaner.ALLOWED_TAGS, cleaner.ALLOWED_ATTR]"))
    lost = {}
    for file in ENGINE.rglob("*.py"):
        if not any(file.is_relative_to(ENGINE / folder) for folder in NEVER_IN_A_RUN):
            its_tags, its_attributes = written_in(file.read_text(encoding="utf-8"))
            if names := (its_tags - tags) | (its_attributes - attributes - MAY_BE_LOST):
                lost[file.relative_to(ENGINE).as_posix()] = names
    assert lost == {}, ADVICE


def test_every_mark_keeps_all_that_it_draws(cleaner):
    """This reaches what is computed, such as styles, by drawing the manual's examples."""
    words.use(load_words("en"))
    public = {name: getattr(tinkerbook, name) for name in tinkerbook.__all__}
    names = public | {"np": np, "s": SimpleNamespace(spot=(1, 0), chosen=frozenset([4]))}
    pictures, shown = [], ""
    for info, code in [*examples("plots.md"), ("python picture=rest", NOT_PICTURED)]:
        if "picture=" in info:
            exec(code.replace("Row(", "row = Row(", 1), names)
            pictures.append(draw([names["row"]]))
            shown += code
        elif info == "python":
            exec(code, names)
    kinds = {name: each for name, each in public.items() if isinstance(each, type)}
    marks = {name for name, kind in kinds.items() if issubclass(kind, tinkerbook.Mark)} - {"Mark"}
    undrawn = marks - set(re.findall(r"\w+(?=[(.])", shown))
    assert undrawn == set(), "Use each mark in a picture's example in docs/writing/plots.md."
    lost = cleaner.evaluate(LOST, "".join(pictures))
    written = {f"{name}={value}" for name, value in lost if name not in MAY_BE_LOST}
    assert {each[:80] for each in written if not VALUES_THAT_ARE_LOST.match(each)} == set(), ADVICE
