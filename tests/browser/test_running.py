"""Whatever a student runs, they get a plain answer, and a right answer passes on the next run."""

import pytest
from playwright.sync_api import expect

from support import chromium
from support.cells import CODE_COURSE, PATIENCE, SOLUTION, Cell
from support.fence import DEEP, FRAME, OVERFLOW
from support.full_only import fuller
from support.sites import built
from support.student import Student
from tinkerbook.author.site.server import SiteServer

HELD = "print('before')\n"
BREAK_NEXT_WORKER = """() => {
    const Real = Worker;
    Worker = function (url, options) {
        Worker = Real;
        const worker = new Real(`${url}.missing`, options);
        worker.addEventListener("error", () => { window.workerFailed = true });
        return worker;
    };
}"""


@pytest.fixture(scope="module")
def shared(browser):
    errors = []
    with SiteServer({"/sub/": dict(built(CODE_COURSE, "code/basics").files)}) as server:
        context = browser.new_context(**chromium.LAPTOP)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: errors.append(error.error))
        page = Student(context.new_page()).open(f"{server.origin}/sub/code/basics/").page
        yield page
        context.close()
    assert not errors


@pytest.fixture
def exercise(shared):
    cell = Cell(shared)
    yield cell
    assert cell.run(SOLUTION) == "passed"
    expect(cell.output).to_be_empty()


@pytest.fixture
def snippet(shared, exercise):
    """It has the full ten seconds, which a busy machine can need."""
    return Cell(shared, "[data-snippet]")


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("while True: pass", "Line 2"),
        ("import time\ntime.sleep(600)", "Line 3"),
        ("while True:\n  try:\n    while True: pass\n  except: pass", "Line 4"),
        ("def total(x):\n  while True: pass", "during this call"),
        # These never hear the stop, so their worker is replaced and no line can be named.
        *fuller(("print('more', end='')\nsum(range(10**11))", None)),
        ("import signal\nsignal.signal(2, signal.SIG_IGN)\nwhile True: pass", None),
    ],
)
def test_endless_code_stops_at_the_time_limit(exercise, code, line):
    assert exercise.run(HELD + code) == "stopped"
    expect(exercise.output).to_have_text("before more" if "more" in code else "before")
    expect(exercise.results).to_contain_text("time limit of 1 s")
    if line:
        expect(exercise.results).to_contain_text(line)
    else:
        expect(exercise.results).not_to_contain_text("Line")


def test_output_streams_and_is_capped(snippet):
    snippet.start("while True: print(1)")
    expect(snippet.output).to_contain_text("Output cut")
    snippet.button("Stop").click()
    assert snippet.finished() == "stopped"
    assert snippet.run("print('x' * 10**8)") == "passed"
    assert 100_000 < len(snippet.output.text_content()) < 100_200
    assert snippet.run("import os\nos.write(1, b'x' * 10**7);") == "passed"
    assert len(snippet.output.text_content()) < 10**6


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f(): f()\nf()", "RecursionError"),
        ("from functools import partial\ndef f(): partial(f)()\nf()", "RecursionError"),
        (
            "import sys\nsys.setrecursionlimit(10**8)\ndef f(x): list(map(f, [x]))\nf(1)",
            "Recursion",
        ),
        ("import numpy as np\nnp.ones((10**5, 10**5))", "out of memory"),
        ("import numpy as np\nnp.ones((10**4, 10**4))", "out of memory"),
        ("a = []\nwhile True: a.append(bytes(10**6))", "out of memory"),
        (
            "def f():\n  a = []\n  while True: a.append('x' * (40000 + len(a) % 2))\nf()",
            "of memory",
        ),
        ("exit()", "exit()"),
        ("raise SystemExit", "exit()"),
        ("import os\nos._exit(1)", "exit"),
        ("import sklearn", "sklearn is not available here"),
        ("import matplotlib.pyplot as plt", "To draw"),
        ("import nunpy", "Did you mean numpy?"),
    ],
)
def test_a_fatal_error_gets_a_plain_message(snippet, code, words):
    assert snippet.run(code) == "error"
    expect(snippet.results).to_contain_text(words)
    assert not any(word in snippet.root.text_content() for word in ("wheel", "micropip", "Pyodide"))


def test_a_stop_with_much_memory_in_use_says_so(snippet):
    signal = "import signal\nsignal.raise_signal(signal.SIGINT)"
    assert snippet.run(f"a = bytes(2 * 10**8)\n{signal}") == "stopped"
    expect(snippet.results).to_contain_text("running out of memory")


def test_exit_in_a_graded_function(exercise):
    assert exercise.run("def total(x): exit()") == "error"
    expect(exercise.results).to_contain_text("exit()")


def test_every_run_starts_clean(exercise, snippet):
    vandal = "import numpy as np, sys, builtins\nnp.mean = builtins.len = None\nsys.stdout.close()"
    snippet.run(f"open('note', 'w').write('x')\n{vandal}")
    assert snippet.run("import os\nos.listdir()") == "passed"
    expect(snippet.output).to_have_text("[]")
    assert exercise.run(SOLUTION) == "passed"
    assert exercise.run("# deleted") == "failed"


def test_a_seed_does_not_outlive_its_run(snippet):
    snippet.run("import numpy as np, random\nnp.random.seed(0); random.seed(0)")
    draws = []
    for _ in range(2):
        snippet.run("import numpy as np, random\nprint(np.random.rand(), random.random())")
        draws += snippet.output.text_content().split()
    assert len(set(draws)) == 4


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("print('hi', end='')", "hi"),
        ("print(type(10), '<b>x</b>', '🙂 é')", "<class 'int'> <b>x</b> 🙂 é\n"),
        ("import numpy as np\nv = np.array([52000, 30]); v @ v", "np.int64(2704000900)\n"),
        ("import statistics\nstatistics.mean([1, 3])", "2\n"),
        ("import numpy as np\nprint('once')\nprint(np.fft.fft([1, 1]).real)", "once\n[2. 0.]\n"),
        ("import numpy as np\nnp.testing.assert_allclose(1, 1)", ""),
        ("from numpy import *\nprint(sqrt(4))", "2.0\n"),
        ("from dataclasses import dataclass\n@dataclass\nclass P:\n  x: int\nP(1)", "P(x=1)\n"),
    ],
)
def test_exactly_what_is_printed_is_shown(snippet, code, printed):
    assert snippet.run(code) == "passed"
    assert snippet.output.text_content() == printed


def test_help_shows_the_manuals_of_numpy_and_tinkerbook(snippet):
    assert snippet.run("import tinkerbook as tb\nhelp(tb.Bars)\nhelp(tb.Histogram)") == "passed"
    expect(snippet.output).to_contain_text("Draw a bar from `base`")
    expect(snippet.output).to_contain_text("fall in each bin")
    assert snippet.run("import numpy as np\nhelp(np.std)") == "passed"
    expect(snippet.output).to_contain_text("Compute the standard deviation")


def test_a_student_can_draw(snippet):
    assert snippet.run("from tinkerbook import *\nPlot(Line([0, 1], [0, 1]), alt='Up')") == "passed"
    expect(snippet.output.get_by_role("img", name="Up")).to_be_visible()
    images = "[Matrix(np.eye(30)), Gallery(np.eye(6).reshape(2, 3, 6))]"
    assert snippet.run(f"import numpy as np\nfrom tinkerbook import *\n{images}") == "passed"
    for kept in ("image[href^='data:image/png']", "[style*='--dark:#']", "[style*=aspect-ratio]"):
        expect(snippet.output.locator(kept).first).to_be_attached()


def test_an_error_is_marked_on_its_line(exercise):
    assert exercise.run("import numpy as np\ndef total(x):\n    return np.ones(3) + x") == "error"
    expect(exercise.marks).to_have_text(["return np.ones(3) + x"])
    assert exercise.output.text_content().count("File") == 1
    expect(exercise.results).to_contain_text("don’t broadcast")


def test_pasted_characters_are_fixed_in_one_click(snippet):
    assert snippet.run("print('🙂', “a”, 3 − 1)") == "error"
    expect(snippet.marks).to_have_text(["“", "”", "−"])
    snippet.button("Fix these characters").click()
    expect(snippet.output).to_have_text("🙂 a 2")
    assert snippet.code == "print('🙂', \"a\", 3 - 1)"


@pytest.mark.parametrize("stuck", ["sum(range(10**11))", "while True: print(end='')"])
def test_a_new_run_replaces_one_that_is_stuck(snippet, stuck):
    snippet.start(HELD + stuck)
    expect(snippet.output).to_have_text("before")
    assert snippet.run("print('after')") == "passed"
    expect(snippet.output).to_have_text("after")


def test_stop_interrupts_a_loop_and_keeps_its_worker(shared, snippet):
    assert snippet.run("1") == "passed"
    frame = shared.query_selector(FRAME)
    snippet.start(HELD + "while True: pass")
    expect(snippet.output).to_have_text("before")
    shared.evaluate(PATIENCE)
    snippet.button("Stop").click()
    assert snippet.finished() == "stopped"
    shared.evaluate("() => { setTimeout = wait }")
    expect(snippet.results).not_to_contain_text("time limit")
    assert snippet.run("1") == "passed"
    assert frame.evaluate("frame => frame.isConnected")


@pytest.mark.parametrize(("code", "printed"), DEEP)
def test_deep_and_asynchronous_code_gives_its_result(snippet, code, printed):
    assert snippet.run(code) == "passed"
    expect(snippet.output).to_have_text(printed)


def test_recursion_too_deep_for_the_browser_is_called_that(snippet):
    assert snippet.run(OVERFLOW) == "error"
    expect(snippet.results).to_contain_text("Line 3: The calls went too deep")


@pytest.mark.parametrize("deaf", ["sum(range(10**11))", "signal.signal(2, print)\nwhile 1: pass"])
def test_stop_ends_code_that_cannot_be_interrupted(snippet, deaf):
    snippet.start(f"import signal\n{HELD}{deaf}")
    expect(snippet.output).to_have_text("before")
    snippet.button("Stop").click()
    assert snippet.finished() == "stopped"
    expect(snippet.output).to_have_text("before")


def test_a_standby_that_failed_to_load_is_not_used(shared, snippet):
    assert snippet.run("1") == "passed"
    shared.evaluate(BREAK_NEXT_WORKER)
    snippet.start("sum(range(10**11))")
    shared.wait_for_function("window.workerFailed")
    assert snippet.run("print('new')") == "passed"


def test_a_browser_that_blocks_blobs_does_not_stop_a_long_run(shared, snippet):
    assert snippet.run("1") == "passed"
    worker = [each for each in shared.workers if each.url.startswith("blob:")][-1]
    worker.evaluate("""() => {
        self.realSend = XMLHttpRequest.prototype.send;
        XMLHttpRequest.prototype.send = () => { self.refused = true; throw Error() };
    }""")
    assert snippet.run("import time\ntime.sleep(0.2)") == "passed"
    assert worker.evaluate("XMLHttpRequest.prototype.send = realSend, self.refused")


def test_thirty_stops_leave_no_workers_behind(shared, snippet):
    shared.wait_for_selector("html[data-stocked]", state="attached")
    snippet.write(HELD + "while True: pass")
    for round in range(30):
        snippet.button("Run").click()
        if round % 3 == 0:  # The others are stopped as they begin.
            expect(snippet.output).to_have_text("before")
        snippet.button("Stop").click()
        assert snippet.finished() == "stopped"
    assert snippet.run("1") == "passed"
    # Chromium takes a moment to end a busy worker, and Playwright has no wait for a count.
    for _ in range(600):
        if len(shared.workers) > 3:
            shared.wait_for_timeout(100)
    assert len(shared.workers) == 3  # One for labs, one for code, and its supplier.
