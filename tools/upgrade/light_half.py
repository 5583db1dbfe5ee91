"""Write unused.json, which says what the runtime's light half leaves out, and prove it."""

import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import zstandard

from tinkerbook.author.cache.folders import digest
from tinkerbook.author.console import console, step
from tinkerbook.author.faults import SetupError
from tinkerbook.author.runtime.halves import UNUSED, light_half, pieces_of
from tinkerbook.author.runtime.host import Host
from tinkerbook.author.runtime.packs import prepare_runtime, startup_modules
from tinkerbook.author.runtime.wasm import function_bodies

from .replay import INTERPRETER, Modules, Replayed, Visit, replay
from .tables import PROGRAMS, find_tables
from .visits import all_visits, running

# Neighbours come from one source file. A short gap is most likely a path that the trace missed,
# and that another course's lab takes.
SHORTEST_GAP = 12
# The share of a module's functions that a sound trace calls lies well inside these.
_FEWEST_USED, _MOST_USED = 0.05, 0.6
# Pyodide takes other paths in a browser that can suspend wasm, as Chrome can and Node cannot yet.
_LIKE_CHROME = ["--experimental-wasm-jspi"]


def record_light_half() -> None:
    modules = startup_modules()
    _let_the_build_run(modules)
    prepare_runtime()
    with step("Building the courses"):
        visits = all_visits()
    with step(f"Tracing {len(visits)} visits"):
        traces = _replay_as_both_browsers(visits, modules, "on the whole runtime")
    used = {name: used_in(name, module, traces) for name, module in modules.items()}
    with Host() as host:
        with step("Finding the tables"):
            tables = find_tables(modules, used[INTERPRETER], host).values()
        record = {name: _entry(each, unused_in(each, used[name])) for name, each in modules.items()}
        unused = unused_in(modules[INTERPRETER], used[INTERPRETER])
        unused = unused.union(*(each.readers for each in tables))
        addresses = [stretch for each in tables for stretch in each.addresses]
        record[INTERPRETER] = _entry(modules[INTERPRETER], unused, addresses)
        UNUSED.write_bytes(json.dumps(record).encode() + b"\n")
        light = light_halves(modules)
        with step("Trying the light half"):
            labs = [visit for visit in visits if visit["start"] != "runner"]
            _replay_as_both_browsers(labs, light, "on the light half")
            if wrong := wrong_answers(modules, light, host):
                raise SetupError(f"On the light half, this gives a wrong answer:\n{wrong[0]}")
    size = sum(len(zstandard.compress(each, 19)) for each in light.values())
    console.print(f"The light half is {size / 1e6:.2f} MB as it is downloaded.")


def _let_the_build_run(modules: Modules) -> None:
    """A build refuses wasm that has no record, and tracing needs a build. So leave nothing out."""
    record = json.loads(UNUSED.read_bytes())
    if {name: each["digest"] for name, each in record.items()} != {
        name: digest(each) for name, each in modules.items()
    }:
        UNUSED.write_text(json.dumps({name: _entry(each) for name, each in modules.items()}))


def _replay_as_both_browsers(visits: list[Visit], modules: Modules, where: str) -> list[Replayed]:
    """Each of two processes takes half. Both start Python in every way, as the first visits do."""
    with ThreadPoolExecutor() as pool:
        plain = pool.submit(replay, [*visits[:2], *visits[2::2]], modules)
        other = pool.submit(replay, [*visits[:2], *visits[3::2]], modules, flags=_LIKE_CHROME)
    for replayed in (traces := [plain.result(), other.result()]):
        replayed.refuse_failures(where)
    return traces


def used_in(name: str, module: bytes, traces: Iterable[Replayed]) -> set[int]:
    used: set[int] = set()
    count = len(function_bodies(module))
    for trace in traces:
        called = trace.called_in(module)
        if not _FEWEST_USED < len(called) / count < _MOST_USED:
            raise SetupError(
                f"A trace has {len(called):,} of the {count:,} functions in {name}, which cannot "
                "be right. See whether Node still logs them as tools/upgrade/replay.py expects."
            )
        used |= called
    return used


def unused_in(module: bytes, used: set[int]) -> set[int]:
    runs = _runs(set(range(len(function_bodies(module)))) - used)
    return {function for run in runs if len(run) >= SHORTEST_GAP for function in run}


def _runs(numbers: Iterable[int]) -> list[range]:
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    return [range(run[0], run[-1] + 1) for run in runs]


def _entry(
    module: bytes, functions: Iterable[int] = (), tables: Iterable[range] = ()
) -> dict[str, object]:
    return {
        "digest": digest(module),
        "functions": [[run.start, run.stop] for run in _runs(functions)],
        "data": sorted([table.start, table.stop] for table in tables),
    }


def light_halves(modules: Modules) -> Modules:
    return {name: light_half(pieces_of(name, module)) for name, module in modules.items()}


def wrong_answers(whole: Modules, light: Modules, host: Host) -> list[str]:
    """The programs that use the tables, and on the light half neither trap nor are right."""
    programs = [program for each in PROGRAMS.values() for program in each]
    tried = replay([running("the tables' programs", programs, host)], light)
    [[opening, *outcomes]] = tried.outcomes
    if "failure" in opening:
        tried.refuse_failures("on the light half")
    answers = {
        program: outcome
        for program, outcome in zip(programs, outcomes, strict=True)
        if "unreachable" not in str(outcome.get("failure"))
    }
    if not answers:
        return []
    right = replay([running("the tables' programs", [*answers], host)], whole)
    right.refuse_failures("on the whole runtime")
    [[_, *wanted]] = right.outcomes
    return [each for each, outcome in zip(answers, wanted, strict=True) if answers[each] != outcome]
