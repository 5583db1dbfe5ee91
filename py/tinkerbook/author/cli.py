"""The `tinkerbook` command. Each subcommand imports what it needs, to keep start-up quick."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import console, step
from .faults import CourseError, Fault, SetupError

if TYPE_CHECKING:
    from .records.compiled import Site

app = typer.Typer(
    help="Turn Markdown and Python into a course that runs in the browser.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

_PROJECT_HELP = "The course's folder."
Project = Annotated[Path, typer.Argument(help=_PROJECT_HELP)]
ProjectOption = Annotated[Path, typer.Option(help=_PROJECT_HELP)]
Only = Annotated[
    list[str] | None,
    typer.Option(help="Just this lesson or chapter, as in basics/waves. Repeatable."),
]
Title = Annotated[str, typer.Option(help="Its title, if not the name.", show_default=False)]


@contextmanager
def plain_errors() -> Iterator[None]:
    """The author's mistakes get a message; only our bugs get a traceback."""
    try:
        yield
    except CourseError as error:
        console.print(f"{error}\n{len(error.faults)} fault(s).", style="red")
    except SetupError as error:
        console.print(str(error), style="red")
    except OSError as error:
        if not error.filename:
            raise
        message = f"Could not use {error.filename} ({error.strerror}): put that right, then retry."
        console.print(message, style="red")
    else:
        return
    raise typer.Exit(1)


def _warn(warnings: Iterable[Fault]) -> None:
    for warning in warnings:
        console.print(f"Warning: {warning}", style="yellow")


def _tidy_cache(site: "Site") -> None:
    from .cache.clearing import clear_unused, mark_used

    mark_used(file for file in site.files.values() if isinstance(file, Path))
    mark_used(Path(wheel) for lesson in site.lessons.values() for wheel in lesson.wheels)
    clear_unused()


def _open_course(project: Path) -> Path:
    from .cache.clearing import mark_used
    from .reading.course import find_course
    from .runtime.packs import prepare_runtime

    root, runtime = find_course(project), prepare_runtime()
    mark_used([runtime.stock, runtime.packs])
    return root


def _print_version(asked: bool) -> None:
    if asked:
        from .commands.new.pinning import identity

        print(f"Tinkerbook {identity().version}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version)
    ] = False,
) -> None:
    # What is printed is meant for a course's files, which are UTF-8. Windows would use cp1252.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(help="Where to make it.")], title: Title = ""
) -> None:
    """Make a course, with a sample lesson and a workflow that publishes it."""
    from .commands.new.scaffold import new_course

    with plain_errors():
        kept = new_course(folder, title)
    for file in kept:
        console.print(f"Kept your own {file}.", style="yellow")
    console.print(f"Made a course in {folder}. Go there, and run `tinkerbook serve`.")


@app.command()
def add(
    name: Annotated[str, typer.Argument(help="CHAPTER/LESSON, or LESSON for the last chapter.")],
    title: Title = "",
    project: ProjectOption = Path(),
    notebook: Annotated[
        Path | None, typer.Option("--from", help="A Jupyter notebook to make it from.")
    ] = None,
) -> None:
    """Add a lesson, and its chapter if that is new."""
    from .commands.new.scaffold import add_lesson
    from .reading.course import find_course

    with plain_errors():
        if notebook:
            _add_notebook(_open_course(project), name, title, notebook)
        else:
            folder = add_lesson(find_course(project), name, title)
            console.print(f"Added {folder}, with a sample to write over.")


def _add_notebook(root: Path, name: str, title: str, notebook: Path) -> None:
    from .commands.new.notebook import add_notebook
    from .runtime.host import Host

    with Host() as host:
        made = add_notebook(root, name, title, notebook, host)
    for remark in made.remarks:
        console.print(remark, style="yellow")
    for label, names in {
        "Files, which will be published": made.files,
        "Packages": made.packages,
    }.items():
        if names:
            console.print(f"{label}: {', '.join(names)}")
    console.print(f"Added {made.folder}. Run `tinkerbook check` to see that each cell runs.")


@app.command()
def serve(
    project: Project = Path(),
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8000, or the next that is free.")
    ] = None,
    only: Only = None,
) -> None:
    """Serve the course on this machine, and rebuild it on every save."""
    from .commands.build import build_site
    from .commands.serve import Preview, open_server
    from .runtime.host import Host

    def rebuild(host: Host) -> "Site":
        site = build_site(_open_course(project), host, only or (), offline=False)
        _tidy_cache(site)
        return site

    with plain_errors():
        Preview(_open_course(project), open_server(port), rebuild).run()


@app.command()
def check(
    project: Project = Path(),
    only: Only = None,
    accept_ids: Annotated[
        bool, typer.Option("--accept-ids", help="Record the ids as they are now, in ids.txt.")
    ] = False,
) -> None:
    """Prove every task, exercise, snippet and link."""
    from .checks.ids import review_ids
    from .commands.check import check_course
    from .runtime.host import Host

    with plain_errors(), Host() as host:
        root = _open_course(project)
        with step("Checking"):
            site = check_course(root, host, only or ())
        _warn([*site.course.warnings, *review_ids(site, accept=accept_ids)])
    _tidy_cache(site)
    console.print(f"No faults in {site.lesson_count} lesson(s).", style="green")


@app.command()
def build(
    project: Project = Path(),
    out: Annotated[Path | None, typer.Option(help="Where to write the site: dist/.")] = None,
    only: Only = None,
) -> None:
    """Write the site."""
    from .commands.build import build_site
    from .runtime.host import Host
    from .site.output import write_site

    out = out or project / "dist"
    with plain_errors(), Host() as host:
        root = _open_course(project)
        with step("Building"):
            site = build_site(root, host, only or ())
            write_site(site.files, out)
    _tidy_cache(site)
    _warn(site.course.warnings)
    console.print(f"Wrote {site.lesson_count} lesson(s) to {out}.")


@app.command()
def scorm(
    project: Project = Path(),
    out: Annotated[Path, typer.Option(help="The zip file to write.")] = Path("scorm.zip"),
    only: Only = None,
) -> None:
    """Pack lessons as SCORM 1.2, for Moodle, Canvas or another LMS."""
    from .commands.scorm import pack_scorm, write_zip
    from .runtime.host import Host

    with plain_errors(), Host() as host:
        root = _open_course(project)
        with step("Packing"):
            site = pack_scorm(root, host, only or ())
            write_zip(site.files, out)
    _warn(site.course.warnings)
    console.print(f"Wrote {site.lesson_count} lesson(s) to {out}.")


@app.command()
def words(
    language: Annotated[str, typer.Argument(help="A code, such as fr. Without it: list all.")] = "",
    project: ProjectOption = Path(),
) -> None:
    """Start a translation of the interface, or list the words that it still lacks."""
    from .commands.words import all_words, start_translation, untranslated
    from .reading.course import find_course

    with plain_errors():
        if not language:
            print(all_words())
        elif file := start_translation(find_course(project), language):
            console.print(f'Wrote {file}. Translate it, and set language = "{language}".')
        else:
            print(untranslated(find_course(project), language) or "# Nothing is missing.")


@app.command()
def report(
    folder: Annotated[
        Path, typer.Argument(help="The folder or zip of the files that students exported.")
    ],
    out: Annotated[Path, typer.Option(help="Where to write the report.")] = Path("report"),
    course: Annotated[str | None, typer.Option(help="A course's id, if there are several.")] = None,
    only: Only = None,
    title: Annotated[
        str, typer.Option(help="The grade's name in the LMS.", show_default=False)
    ] = "",
    unaided: Annotated[
        bool, typer.Option("--unaided", help="Give the LMS the score for unaided work alone.")
    ] = False,
) -> None:
    """Summarise a class's progress, and give each student a score."""
    from .commands.report import WRITTEN, write_report

    with plain_errors():
        made = write_report(folder, out, course, only or (), title=title, unaided=unaided)
    for remark in made.remarks:
        console.print(remark, style="yellow")
    console.print(f"Wrote {', '.join(WRITTEN)} in {out}, for {len(made.students)} student(s).")
    if left_out := len(made.students) - len(made.gradebook.known):
        console.print(
            f"The LMS's files leave out {left_out} with no score or no ID or email of their own."
        )
    console.print(made.caveat)
