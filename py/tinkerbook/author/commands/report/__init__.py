"""The class report: a one-page summary, a spreadsheet and grades, from progress files."""

from collections import Counter
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ....core import words
from ...faults import SetupError
from ...reading.catalogue import load_words
from ...records.outline import Outline
from .files import BadFile, Skipped, Submission, read_all
from .gradebooks import Gradebook
from .hurdles import MANY_RUNS, Hurdles
from .identities import students_of, warnings_about
from .outlines import Choice, latest_outline, words_of
from .rows import Row, row_of
from .shared_work import sharers
from .spreadsheet import as_csv, spreadsheet
from .students import Student, tidy
from .submissions import submissions
from .versions import Versions

WRITTEN = ("report.html", "report.csv", "grades.csv", "moodle.csv", "canvas.csv")


@dataclass(frozen=True)
class Report:
    out: Path
    rows: list[Row]
    skipped: list[Skipped]
    gradebook: Gradebook

    @property
    def page(self) -> Path:
        return self.out / WRITTEN[0]

    @property
    def table(self) -> Path:
        return self.out / WRITTEN[1]

    @property
    def students(self) -> list[Student]:
        return [row.student for row in self.rows]

    @property
    def caveat(self) -> str:
        return words.say("report.caveat")

    @property
    def remarks(self) -> list[str]:
        skipped = [words.say("report.skipped", **each._asdict()) for each in self.skipped]
        return skipped + self.warnings + self.gradebook.remarks

    @cached_property
    def warnings(self) -> list[str]:
        groups = sharers({row.student.name: row.traces for row in self.rows})
        shared = [words.say("report.shared_work", students="; ".join(each)) for each in groups]
        return [*warnings_about(self.students), *shared]


def write_report(
    source: Path,
    out: Path,
    course: str | None = None,
    only: Collection[str] = (),
    *,
    title: str = "",
    unaided: bool = False,
) -> Report:
    """`course` defaults to that of most files. `only` names lessons or chapters."""
    if not source.exists():
        raise SetupError(f"There is no {source}: name the folder or zip of the students' files.")
    words.use(load_words("en"))
    with ExitStack() as stack:
        ignored = {(out / name).resolve() for name in WRITTEN}
        files, bad = read_all(submissions(source, ignored, stack))
        course = course or main_course(files)
        for name in [name for name, file in files.items() if file.course != course]:
            bad[name] = BadFile("report.foreign", course=files.pop(name).course)
        if not files:
            reasons = "".join(f"\n  {name}: {reason}" for name, reason in sorted(bad.items()))
            raise SetupError(
                f"{source} has no progress file that can be used: ask students to export theirs "
                f"from “Your work”, and put them there.{reasons}"
            )
        choice = Choice(only, list(files.values()))
        outline = choice.within(latest_outline(list(files.values())))
        words.use(words_of(outline))
        hurdles, versions = Hurdles(), Versions(outline.lessons, list(files.values()), choice)
        rows = [
            row_of(student, outline.lessons, versions.set_for(student), hurdles)
            for student in students_of(files)
        ]

    title = title.strip() or tidy(" ".join([outline.title, *only]))
    gradebook = Gradebook(rows, title, unaided=unaided)
    skipped = [Skipped(tidy(name), str(reason)) for name, reason in sorted(bad.items())]
    report = Report(out, rows, skipped, gradebook)
    # Excel needs a byte-order mark to read accents, but an LMS may take it as part of a heading.
    contents = [
        summary(report, outline, hurdles).encode("utf-8", "replace"),
        as_csv(spreadsheet(outline.lessons, rows)).encode("utf-8-sig", "replace"),
        as_csv(gradebook.in_full()).encode("utf-8-sig", "replace"),
        as_csv(gradebook.for_moodle()).encode("utf-8", "replace"),
        as_csv(gradebook.for_canvas()).encode("utf-8", "replace"),
    ]
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, content in zip(WRITTEN, contents, strict=True):
            (out / name).write_bytes(content)
    except OSError as error:
        raise SetupError(
            f"Could not write {error.filename} ({error.strerror}): close it if it is open, "
            "or choose another folder with --out."
        ) from error
    return report


def main_course(files: dict[str, Submission]) -> str | None:
    counts = Counter(file.course for file in files.values())
    leaders = [course for course, count in counts.items() if count == max(counts.values())]
    if len(leaders) > 1:
        raise SetupError(
            f"The files come from several courses ({', '.join(leaders)}): choose one with --course."
        )
    return next(iter(leaders), None)


def summary(report: Report, outline: Outline, hurdles: Hurdles) -> str:
    templates = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("report.html").render(
        say=words.say,
        language=outline.language,
        outline=outline,
        report=report,
        rows=[row.standings for row in report.rows],
        steps=hurdles.worst_steps(),
        mistakes=hurdles.worst_mistakes(),
        many_runs=MANY_RUNS,
    )
