"""Redraw docs/writing/pictures/ from the examples in docs/writing/plots.md.

PYTHONPATH=py .venv/bin/python tools/draw_plots.py [NAME…]

With names, it draws only those pictures. It also draws each in the dark theme, which the manual
does not keep, and prints where it put both.
"""

import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from tinkerbook.author.commands.build import build_site
from tinkerbook.author.runtime.host import Host
from tinkerbook.author.site.server import SiteServer

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs/writing"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chromium-headless-shell"]
PREAMBLE = """\
from dataclasses import dataclass
import numpy as np
from tinkerbook import *

@dataclass(frozen=True)
class State:
    spot: tuple = position((1, 0), x=(-3, 3), y=(-2, 2))
    chosen: frozenset = picks(10_000, start=[4], most=1)
"""
BARE_LABS = ".panel { display: none } .stage { display: block !important; padding: 8px }"


def write_gallery(root: Path) -> list[str]:
    """A course with a lab for each example. Returns their names."""
    code, prose, names = [PREAMBLE], ['+++\ntitle = "Plots"\n+++'], []
    for fence in MarkdownIt().parse((DOCS / "plots.md").read_text(encoding="utf-8")):
        name = fence.info.partition("picture=")[2]
        if name:
            body = textwrap.indent(fence.content.replace("Row(", "row = Row(", 1), "    ")
            code.append(f"def view(s):\n{body}    return [row]\n\n{name} = Lab(State, view)")
            prose.append(f'```lab {name}\nlab = "{name}"\n```')
            names.append(name)
        elif fence.info == "python":
            code.append(fence.content)
    files = {
        "course.toml": 'id = "plots"\ntitle = "Plots"',
        "manual/chapter.md": prose[0],
        "manual/plots/lesson.md": "\n\n".join(prose) + "\n",
        "manual/plots/lab.py": "\n\n".join(code),
    }
    (root / "manual/plots").mkdir(parents=True)
    for name, text in files.items():
        (root / name).write_text(text, encoding="utf-8")
    return names


def main(*wanted: str) -> None:
    # A mark's styles may have changed since the last build.
    subprocess.run([sys.executable, ROOT / "tools/bundle_shell.py"], check=True)
    with tempfile.TemporaryDirectory() as temporary, Host() as host:
        course = Path(temporary).resolve()
        names = write_gallery(course)
        if unknown := sorted(set(wanted) - set(names)):
            sys.exit(f"No example in plots.md begins with ```python picture={unknown[0]}.")
        site = build_site(course, host, offline=False)
    folders = {"light": DOCS / "pictures", "dark": Path(tempfile.mkdtemp(prefix="dark-plots-"))}
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    with SiteServer({"/": site.files}) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        page = browser.new_page(viewport={"width": 900, "height": 800})
        page.goto(f"{server.origin}/manual/plots/")
        page.wait_for_selector('[data-python="ready"]')
        page.add_style_tag(content=BARE_LABS)
        for theme, folder in folders.items():
            page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
            for name in wanted or names:
                page.locator(f'[data-lab="{name}"] .view').screenshot(path=folder / f"{name}.png")
                print(folder / f"{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
