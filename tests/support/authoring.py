"""Courses that a test writes, and the manual's examples."""

from contextlib import chdir
from textwrap import dedent

from markdown_it import MarkdownIt
from typer.testing import CliRunner

from tinkerbook.author.cli import app
from tinkerbook.author.commands.check import check_course
from tinkerbook.author.faults import CourseError

from .sites import ROOT

FRONT = '+++\ntitle = "T"\n+++\n'
SETTINGS = 'id = "test"\ntitle = "Test"\n'
LAB = """\
from dataclasses import dataclass
from tinkerbook import *

@dataclass(frozen=True)
class State:
    size: int = slider("Size", 0, 9, start=1)

def view(s):
    return [Readout("Size", s.size)]

lab = Lab(State, view)
"""
TASK = """
@lab.task("Grow.", hint="Slide.", solution=[Set(size=5)])
def grow(s):
    return s.size == 5
"""
TASKS = "```tasks\n```\n"


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else dedent(content).encode()
        (root / name).write_bytes(data)
    return root


def course(root, files):
    """Chapter `c`, whose first lesson is in `c/1-a`."""
    least = {"course.toml": SETTINGS, "c/chapter.md": FRONT, "c/1-a/lesson.md": FRONT}
    return write(root, least | files)


def faults_of(root, host):
    """What `check` says, with paths from the course's folder."""
    try:
        check_course(root, host)
    except CourseError as error:
        with chdir(root):
            return list(map(str, error.faults))
    return []


def contents(files):
    return {name: f if isinstance(f, bytes) else f.read_bytes() for name, f in files.items()}


def tinkerbook(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def examples(page):
    """An authoring page's code blocks, as (info, code)."""
    tokens = MarkdownIt().parse((ROOT / "docs/writing" / page).read_text(encoding="utf-8"))
    return [(token.info, token.content) for token in tokens if token.type == "fence"]
