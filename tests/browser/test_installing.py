"""What a run gets from the rest of the site: another lesson's packages, and time zones."""

from playwright.sync_api import expect

from support.cells import CODE_COURSE, Cell
from support.sites import built

INSTALL = "import micropip\nawait micropip.install({!r})\n"
PARIS = """from zoneinfo import ZoneInfo
from dateutil.parser import parse
print(parse("3 July 2021").replace(tzinfo=ZoneInfo("Europe/Paris")))"""


def test_micropip_installs_what_another_lesson_has_and_nothing_else(student, server):
    server.sites["/installing/"] = built(CODE_COURSE).files
    cell = Cell(student.open(f"{server.origin}/installing/code/basics/").page)

    assert cell.run(INSTALL.format("seaborn")) == "error"
    expect(cell.root).to_contain_text("This site does not have the package seaborn")

    cell.run(INSTALL.format("python-dateutil") + PARIS)
    expect(cell.output).to_contain_text("2021-07-03 00:00:00+02:00")
