"""The reference pages' examples, put together as one course. The tutorial is a browser test."""

import inspect
import re
import runpy

import pytest

import tinkerbook
from support.authoring import FRONT, contents, examples, faults_of, write
from support.sites import ROOT
from tinkerbook.author.cli import app
from tinkerbook.author.commands.build import build_site
from tinkerbook.author.reading import blocks, settings

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
# The API reference has every name by construction, and the recipe's mark is only an example.
GUIDES = [page for page in DOCS.rglob("*.md") if page.name not in ("api.md", "new-mark.md")]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in GUIDES)


def joined(page, language):
    return "\n".join(code for info, code in examples(page) if info == language)


def test_the_examples_make_a_course_with_its_own_look(tmp_path, host):
    lesson = {
        "lesson.md": joined("lessons.md", "markdown"),
        "lab.py": joined("labs.md", "python") + joined("lessons.md", "python"),
        "throws.csv": joined("labs.md", "csv"),
        "exercise.py": examples("exercises.md")[0][1],
        "ball.svg": "<svg/>",
    }
    files = {
        "course.toml": joined("course.md", "toml"),
        "logo.svg": "<svg>logo</svg>",
        "preview.png": b"preview",
        "extra.css": "/* url(unused.png) */ body { background: url('logo.svg') }",
        "primers/angles.md": FRONT,
        "basics/chapter.md": FRONT,
    }
    write(write(tmp_path, files) / "basics/1-throwing", lesson)
    assert faults_of(tmp_path, host) == []

    site = contents(build_site(tmp_path, host).files)
    page = site["basics/throwing/index.html"].decode()
    assert "At 12 m/s and 45° that is 14.6789 m" in page
    assert "Goals" in page and "Unit 1" in page
    image = re.search(r'"og:image" content="https://example.org/physics/(.*?)"', page)[1]
    logo = re.search(r'"brand".*?<img src="../../(.*?)"', page)[1]
    css = site[re.findall(r'"stylesheet" href="../../(.*?)"', page)[-1]].decode()
    assert (site[image], site[logo]) == (b"preview", b"<svg>logo</svg>")
    assert re.search("--accent: .*#0b6b5d.*#6fd6c4", css) and f'url("../{logo}")' in css


def test_each_plot_example_draws_and_has_its_picture(tmp_path, host):
    names = runpy.run_path(ROOT / "tools/draw_plots.py")["write_gallery"](tmp_path)
    assert faults_of(tmp_path, host) == []
    assert set(names) == {picture.stem for picture in DOCS.glob("writing/pictures/*.png")}


def test_the_example_course_passes(host):
    assert faults_of(ROOT / "examples/azar/lessons", host) == []


def test_the_manual_covers_every_name_setting_block_and_command():
    models = [settings.CourseSettings, settings.ChapterSettings, settings.LessonSettings]
    names = [
        *tinkerbook.__all__,
        *(name for model in [*models, blocks.LabSettings] for name in model.model_fields),
        *blocks.CONTAINERS,
        *(f"tinkerbook {command.callback.__name__}" for command in app.registered_commands),
    ]
    assert [name for name in names if not re.search(rf"(`|tb\.|::: |\[|# ){name}\b", MANUAL)] == []


def test_the_manuals_signatures_name_real_parameters():
    """A name's first row is its signature. Later ones show other ways to call it."""
    wrong, rows = [], re.findall(r"^\| `(\w+)\((.*?)\)` \|", MANUAL, re.MULTILINE)
    for name, written in dict(reversed(rows)).items():
        if name in tinkerbook.__all__:
            real = inspect.signature(getattr(tinkerbook, name)).parameters
            if any(each.kind is each.VAR_KEYWORD for each in real.values()):
                continue
            shown = re.findall(r"(?:^|, )(\w+)", re.sub(r"\(.*?\)", "", written))
            wrong += [(name, each) for each in shown if each not in real]
    assert wrong == []


def test_the_index_lists_every_page():
    index = (DOCS / "README.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| \[.*?\]\((\w.*?)\)", index, re.MULTILINE)
    assert sorted(DOCS / path for path in listed) == sorted(DOCS.glob("*/*.md"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_links_lead_somewhere(page):
    prose = re.sub(r"(`+).*?\1", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
