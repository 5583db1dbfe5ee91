"""python build.py bench [PART ...] [--only LESSON] [--beside COMMIT] [--all] [--rows N]
[--programs FOLDER]"""

import argparse
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from support.sites import COURSE, LESSON_IDS, built, compiled

from . import causes, commands, interaction, packages, sizes, startup, training
from .browser import new_profile
from .network import SlowServer
from .releases import site_at
from .report import Row, section

PARTS = ["startup", "background", "controls", "slow", "sizes", "training", "packages", "commands"]
PARTS += ["causes"]
# These keep a plain run under ten minutes.
USUAL_PARTS = [part for part in PARTS if part != "slow"]
SAMPLE = slice(3, None, 20)


def work_through(playwright, server, site, lessons, rows, slowdown=1):
    controls, exercises, memory = [], [], []
    with new_profile(playwright, slowdown) as context:
        page = context.pages[0]
        startup.visit(context, server, f"/course/{lessons[0]}/")
        returns = []
        for lesson in lessons:
            returns.append(startup.visit(context, server, f"/course/{lesson}/")["ms"])
            controls += interaction.controls(page, lesson)
            exercises += interaction.exercises(page, lesson, compiled(site, lesson))
        restarts = [
            Row(
                f"runner ready, {what} stopped after {after} ms",
                interaction.after_stop(page, code, after),
                "ms",
                median(returns),
            )
            for what, code in interaction.ENDLESS.items()
            for after in (0, 1000)
        ]
        for lesson in lessons[::6] if slowdown == 1 else ():
            startup.visit(context, server, f"/course/{lesson}/")
            memory.append(interaction.memory(page, lesson))
    if slowdown > 1:
        for row in [*controls, *exercises]:
            row.most *= slowdown
    suffix = f", CPU {slowdown}× slower (targets scaled alike)" if slowdown > 1 else ""
    for title, measured in [
        ("Control to redrawn lab", controls),
        ("Ctrl+Enter to verdict", exercises),
    ]:
        middle = median(row.value for row in measured)
        section(f"{title}{suffix}: median of {len(measured)}, {middle:.3g} ms", measured, rows)
    section(f"Stop{suffix}; the target is the next lesson's start", restarts, rows)
    if memory:
        section("Wasm memory after 1,000 events", memory, 3)


def on_the_course(playwright, parts, lessons, rows, commits):
    site = built(COURSE)
    earlier = {f"/{commit}/": site_at(commit) for commit in commits}
    with SlowServer({"/course/": site.files, "/stock/": startup.stock_site(), **earlier}) as server:
        if "startup" in parts:
            measured = [*startup.measure(playwright, server, lessons, list(earlier))]
            with new_profile(playwright) as context:
                measured.append(startup.home_page(context.pages[0], server, len(LESSON_IDS)))
            section("Start-up, 20 Mbit/s and 40 ms", measured, 99)
        if "background" in parts:
            measured = []
            for lesson in lessons:
                if 'type="range"' not in compiled(site, lesson).body:
                    continue
                with new_profile(playwright) as context:
                    url = f"{server.origin}/course/{lesson}/"
                    measured.append(interaction.straight_after_ready(context.pages[0], url, lesson))
            section("Nine in ten moves of a slider, from a first visit's ready", measured, rows)
        if "controls" in parts:
            work_through(playwright, server, site, lessons, rows)
        if "slow" in parts:
            one = lessons[:1]
            slow = startup.measure(playwright, server, one, slowdown=4, is_usual=False)
            section("Start-up, CPU 4× slower", slow, rows)
            work_through(playwright, server, site, lessons[::6], 3, slowdown=4)
            server.megabits = 5
            slow = startup.measure(playwright, server, one, is_usual=False)
            section("Start-up, 5 Mbit/s", slow, rows)


def find_causes(playwright, folder, lessons, every):
    beginners, course = built(folder / "lessons"), built(COURSE)
    slips = {lesson: list(causes.slips_in(course, lesson, 6)) for lesson in lessons}
    sites = {"/beginners/": beginners.files, "/course/": course.files}
    with SlowServer(sites) as server, new_profile(playwright) as context:
        for title, path, programs, least in [
            (
                "Beginners' programs",
                "/beginners/",
                causes.programs_in(folder, beginners, every),
                70,
            ),
            ("Single slips in the course", "/course/", slips, 90),
        ]:
            section(title, [*causes.measure(context, server, path, programs, least)], 99)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--only", action="append", choices=LESSON_IDS)
    parser.add_argument(
        "--beside", action="append", default=[], help="a commit whose start-up to time as well"
    )
    parser.add_argument("--all", action="store_true", help="every lesson and every part")
    parser.add_argument("--rows", type=int, default=12, help="rows to print in each section")
    parser.add_argument(
        "--programs", type=Path, default=causes.BEGINNERS, help="failing programs to find causes in"
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    parts, rows = options.parts or (PARTS if options.all else USUAL_PARTS), options.rows
    lessons = options.only or (LESSON_IDS if options.all else LESSON_IDS[SAMPLE])

    with sync_playwright() as playwright:
        if {"startup", "background", "controls", "slow"} & set(parts):
            on_the_course(playwright, parts, lessons, rows, options.beside)
        if "sizes" in parts:
            with SlowServer({"/sizes/": sizes.sizes_site()}) as server:
                measured = sizes.measure(playwright, f"{server.origin}/sizes/a/sizes/")
                section("The page, at ten times the usual size", measured, 99)
        if "training" in parts:
            with (
                SlowServer({"/training/": training.site()}) as server,
                new_profile(playwright) as context,
            ):
                measured = training.measure(context.pages[0], f"{server.origin}/training/net/")
                section("Training, the pad and the grid", measured, 99)
        if "packages" in parts:
            with SlowServer(packages.sites()) as server:
                measured = packages.measure(playwright, server)
                section("pandas, Matplotlib and scikit-learn, 20 Mbit/s and 40 ms", measured, 99)
        if "causes" in parts:
            with_slips = options.only or (LESSON_IDS if options.all else LESSON_IDS[1::4])
            find_causes(playwright, options.programs.resolve(), with_slips, 1 if options.all else 3)
    if "commands" in parts:
        measured = commands.measure(LESSON_IDS if options.all else LESSON_IDS[::6])
        section("The command line, at ten times the usual size", measured, 99)


main()
