"""The `tinkerbook` command."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from .build import build_site
from .check import check_site
from .console import console, step
from .faults import CourseError, SetupError
from .output import write_site
from .reading.course import find_course
from .runtime.host import Host
from .server import SiteServer

app = typer.Typer(
    help="Turn Markdown and Python into a course that runs in the browser.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Project = Annotated[Path, typer.Argument(help="The course's folder.")]
Only = Annotated[
    list[str] | None, typer.Option(help="Just this lesson, such as ml6/margins. Repeatable.")
]


@contextmanager
def plain_errors() -> Iterator[None]:
    """The author's mistakes get a message; only our bugs get a traceback."""
    try:
        yield
    except (CourseError, SetupError) as error:
        console.print(str(error), style="red")
        raise typer.Exit(1) from None


@app.command()
def build(
    project: Project = Path(),
    out: Annotated[Path | None, typer.Option(help="Where to write the site: dist/.")] = None,
    only: Only = None,
) -> None:
    """Write the site."""
    out = out or project / "dist"
    with plain_errors(), Host() as host, step("Building"):
        site = build_site(find_course(project), host, only or ())
        write_site(site.files, out)
    console.print(f"Wrote {len(site.lessons)} lesson(s) to {out}.")


@app.command()
def check(project: Project = Path(), only: Only = None) -> None:
    """Prove every task, exercise, snippet and link."""
    with plain_errors(), Host() as host, step("Checking"):
        site = build_site(find_course(project), host, only or ())
        check_site(site, host)
    console.print(f"No faults in {len(site.lessons)} lesson(s).", style="green")


@app.command()
def serve(project: Project = Path(), port: int = 8000, only: Only = None) -> None:
    """Build the site and serve it on this machine."""
    with plain_errors(), Host() as host, step("Building"):
        site = build_site(find_course(project), host, only or (), offline=False)
    with SiteServer({"/": site.files}, port) as server:
        print(f"Serving at {server.origin}/", flush=True)
        threading.Event().wait()


@app.command()
def report(
    folder: Annotated[Path, typer.Argument(help="The progress files that students exported.")],
    out: Annotated[Path, typer.Option(help="Where to write the report.")] = Path("report"),
    course: Annotated[str | None, typer.Option(help="A course's id, if there are several.")] = None,
) -> None:
    """Summarise a class's progress, as a page and a spreadsheet."""
    from .report import write_report  # Imported here so that a build doesn't wait for it.

    with plain_errors():
        made = write_report(folder, out, course)
    for remark in made.remarks:
        console.print(remark, style="yellow")
    console.print(f"Wrote {made.page} and {made.table}, for {len(made.students)} student(s).")
    console.print(made.caveat)
