"""Progress files as a class hands them in, and the report on them."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from tinkerbook.author.commands.report import write_report

# Frozen: files like it are on students' devices. A new version gets a new fixture.
VERSION_1 = Path(__file__).parent.parent / "fixtures/progress-v1.json"


def progress(name="Zoë Example", id=None, **changes):
    file = json.loads(VERSION_1.read_bytes())
    return file | {"student": {"id": id or name, "name": name}} | changes


def did(name, id=None, version=1, **sections):
    """A file with only this work in it."""
    record = {"tasks": {}, "questions": {}, "exercises": {}} | sections
    return progress(name, id, version=version, lessons={"ch1/slope": record})


def pupil(name, login, **sections):
    file = did(name, version=2, **sections)
    file["student"]["login"] = login
    return file


def zipped(files):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return written.getvalue()


@pytest.fixture
def report_on(tmp_path):
    def report_on(files, **options):
        for name, content in files.items():
            path = tmp_path / "class" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(
                content if isinstance(content, bytes) else json.dumps(content).encode()
            )
        return write_report(tmp_path / "class", tmp_path / "class", **options)

    return report_on


def table(report, name):
    with (report.out / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))
