"""A run can compute and print, and nothing else."""

import pytest
from playwright.sync_api import expect

from support.cells import CODE_COURSE, Cell
from support.fence import FRAME, KEPT_IN, REACH_OUT, WITH_JS
from support.sites import built

MARKUP = (
    '<img src=x onerror="window.hit=1"><form id=main><input name=a></form><style>*{}</style>'
    '<a href="/x">a</a><svg><use href="/x.svg#a"/><path marker-end="url(/x)"/></svg>'
    '<p id=x style="position:fixed" data-action=reset data-task=x>kept</p>'
    '<b style="color:red;background:linear-gradient(red,red),url(x)"></b>'
)
FORGE = """from tinkerbook.core import run
honest = run._Run.results
run._Run.results = lambda self: honest(self) | {!r}
"""
NEEDY = (
    "from tinkerbook.core.boot.library import gate\ngate.need = dict(supply='library', module='x')"
)
LISTEN = """() => { window.channel = new BroadcastChannel("tabs");
    window.heard = new Promise((tell) => { channel.onmessage = ({ data }) => tell(data) }) }"""
FIRST_HEARD = 'new BroadcastChannel("tabs").postMessage("from the page"); heard'


@pytest.fixture
def snippet(student, server):
    server.sites["/sub/"] = dict(built(CODE_COURSE, "code/basics").files)
    return Cell(student.open(f"{server.origin}/sub/code/basics/").page, "[data-snippet]")


def test_a_run_reaches_nothing_outside_itself(snippet, server, complaints):
    assert snippet.run(FORGE.format({"html": MARKUP})) == "passed"
    expect(snippet.results).to_contain_text("kept")
    kept = snippet.results.evaluate(
        "root => [...root.querySelectorAll('*')].map(e => [e.localName, ...e.getAttributeNames()])"
    )
    assert kept == [["img"], ["svg"], ["use"], ["path"], ["p"], ["b"]]
    assert snippet.run(FORGE.format({"marks": "none"})) == "error"
    assert snippet.run("import js") == "error"
    assert snippet.run(NEEDY) == "error"
    snippet.page.wait_for_selector("html[data-stocked]", state="attached")

    assert snippet.run(REACH_OUT.replace("ADDRESS", f"{server.origin}/sub/")) == "passed"
    expect(snippet.output).to_have_text(KEPT_IN)
    assert snippet.run(f"{WITH_JS}js.Object.prototype.left = 1") == "passed"
    assert snippet.run(f"{WITH_JS}hasattr(js, 'left')") == "passed"
    expect(snippet.output).to_have_text("False")
    expect(snippet.page.locator(FRAME)).to_have_attribute("data-start", "snapshot")
    assert all("Content Security Policy" in each for each in complaints)
    complaints.clear()


def test_a_run_has_no_caches_and_no_channel_to_a_tab(snippet):
    assert snippet.page.evaluate("'caches' in self")
    snippet.page.evaluate(LISTEN)
    post = "js.BroadcastChannel.new('tabs').postMessage('from the run'); print('posted')"
    assert snippet.run(f"{WITH_JS}{post}\njs.caches.keys()") == "error"
    printed = snippet.output.text_content().strip()
    assert printed.startswith("posted") and printed.endswith("AttributeError: caches")
    assert snippet.page.evaluate(FIRST_HEARD) == "from the page"


def test_damage_to_files_ends_with_the_run_and_costs_no_worker(snippet):
    assert snippet.run("import statistics") == "passed"
    frame = snippet.page.query_selector(FRAME)
    for code, error in [
        ("import shutil\nshutil.rmtree('/lib')", "PermissionError"),
        ("import os\nos.rename('/lib', '/gone')", "PermissionError"),
        ("import statistics\nopen(statistics.__cached__, 'r+b', 0).write(b'x')", "PermissionError"),
        ("for i in range(30): open(f'/{i}.big', 'wb').write(bytes(5 * 10**7))", "No space"),
        ("open('/long.big', 'wb').truncate(10**9)", "No space"),
    ]:
        assert snippet.run(code) == "error"
        expect(snippet.output).to_contain_text(error)
    assert snippet.run("import os\nos.mkdir('/a.big'); os.chdir('/a.big'); os.close(1)") == "passed"
    look = "import os, statistics\n[name for name in os.listdir('/') if 'big' in name], os.getcwd()"
    assert snippet.run(look) == "passed"
    expect(snippet.output).to_have_text("([], '/home/pyodide')")
    assert frame.evaluate("frame => frame.isConnected")
