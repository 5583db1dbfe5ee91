"""How often a failing program gets a cause, at which line, and how soon after its verdict."""

import ast
import json
import random
from collections import Counter
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import expect

from support.answers import answers_to
from support.cells import Cell
from support.mutants import mutants
from support.sites import ROOT, compiled
from tinkerbook.core.exercise.source import find

from . import startup
from .report import Row

BEGINNERS = ROOT / "tests/bench/beginners"

# From the verdict until the search ends, and what it found.
WATCH = """root => {
    new MutationObserver(() => {
        if (root.hasAttribute("data-diagnosing")) bench.searched = performance.now();
        else bench.searched = performance.now() - bench.searched;
    }).observe(root, { attributeFilter: ["data-diagnosing"] });
}"""


class Program(NamedTuple):
    code: str
    faulty_lines: list[int] | None


def programs_in(folder: Path, site, every):
    """By lesson. wrong.json lists each one's programs, under the last part of its address."""
    wrong = json.loads((folder / "wrong.json").read_bytes())
    labels = folder / "faulty_lines.json"
    lines = json.loads(labels.read_bytes()) if labels.exists() else {}
    return {
        lesson.id: [
            Program(code, lines[name][place] if lines else None)
            for place, code in [*enumerate(wrong[name])][every - 1 :: every]
        ]
        for lesson in site.lessons
        if (name := lesson.id.rpartition("/")[2]) in wrong
    }


def slips_in(site, lesson_id, count):
    """One random change each, in turn to the solution and to a right answer of another style."""
    [record] = compiled(site, lesson_id).exercises
    chance, solution = random.Random(f"slips {lesson_id}"), record["solution"]
    blank = ast.parse(record["starter"]).body
    graded = {name.split(" ")[0] for title in record["functions"] for name in title.split(", ")}
    tree = ast.parse(solution).body
    own = [
        (solution, name)
        for name in sorted(graded)
        if isinstance(node := find(tree, name), ast.FunctionDef)
        and ast.dump(node) != ast.dump(find(blank, name))
    ]
    answers = (each for each in answers_to(lesson_id, solution) if each.is_right)
    others = [(each.code, name) for each in answers for name in each.targets if name in graded]
    for turn in range(count if own and not record["trains"] else 0):
        code, name = chance.choice(others if others and turn % 2 else own)
        tree = ast.parse(code)
        before, node = ast.unparse(tree).split("\n"), find(tree.body, name)
        changes = sorted(set(map(ast.unparse, mutants(node))) - {ast.unparse(node)})
        # A branch that is switched off is no slip that a person makes.
        if changes := [each for each in changes if "if False" not in each]:
            vars(node).update(vars(ast.parse(chance.choice(changes)).body[0]))
            after = ast.unparse(tree).split("\n")
            line = next(n for n, (a, b) in enumerate(zip(before, after, strict=False), 1) if a != b)
            yield Program("\n".join(after), [line])


def measure(context, server, path, programs, least):
    """A program that passes, or that gets the author's own message, needs no cause."""
    page, counts, times, fruitless = context.pages[0], Counter(), [], []
    for lesson, listed in programs.items():
        if listed:
            startup.visit(context, server, f"{path}{lesson}/")
            cell = Cell(page)
            cell.root.evaluate(WATCH)
            cell.root.scroll_into_view_if_needed()
        for code, faulty_lines in listed:
            page.evaluate("bench.searched = null")
            cell.run(code)
            expect(cell.root).not_to_have_attribute("data-diagnosing", "")
            if (waited := page.evaluate("bench.searched")) is None:
                continue
            found = cell.root.locator("[data-cause]").evaluate_all(
                "causes => causes.map(each => Number(each.dataset.line))"
            )
            (times if found else fruitless).append(waited)
            if found and faulty_lines:
                counts[set(found) <= set(faulty_lines)] += 1
    total = len(times) + len(fruitless)
    share = 100 * len(times) / total
    yield Row(f"no cause ({share:.1f}% of {total} have one)", 100 - share, "%", 100 - least)
    if counts:
        yield Row(
            f"causes at a line not marked as faulty, of {counts.total()}", counts[False], "", 0
        )
    yield Row("verdict to cause, median", median(times), "ms", 1000)
    yield Row("verdict to cause, worst", max(times), "ms", 3000)
    yield Row("longest search that found none", max(fruitless, default=0), "ms", 3000)
