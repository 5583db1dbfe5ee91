"""Scripts, output, input, exceptions, frames and projects. The exercises are the manual's own."""

import numpy as np
import pytest

from support.authoring import FRONT, course, examples, faults_of
from support.exercises import bench_of, text_of
from tinkerbook.core.results.notation import literal


@pytest.fixture
def manual(tmp_path):
    def bench(name):
        [code] = [code for _, code in examples("grading.md") if f"def {name}(" in code]
        return bench_of(tmp_path, code)

    return bench


@pytest.mark.parametrize("name", ["last_in", "bill", "root", "heaviest", "predict"])
def test_each_example_is_sound(manual, name):
    assert manual(name).faults() == []


ANSWERS = {
    "last_in": [
        ("self.items.pop()", "self.items.pop(0)", "A stack gives back its newest"),
    ],
    "bill": [
        ('"How many people? "', '"n: "', None),
        ("total = sum(prices)", "total = 0\nfor p in prices:\n    total += p", None),
        ("sum(prices)", "12.5", "total is 12.5, but"),
        ("total", "whole", "without a variable called total"),
        ("Each pays", "Each  pays", "Line 1 of the output is 'Each  pays"),
        ("print(", "str(", "Nothing was printed"),
        ("total / people", "total", "Share the total"),
        ("total = ", "input()\ntotal = ", "more input than this case has"),
        (':.2f}")', ':.2f}")\nexit()', None),
    ],
    "root": [
        ('"x must not be negative"', "", None),
        ("raise ValueError", "raise TypeError", "raised TypeError, but should raise ValueError"),
        ("raise ValueError", "return str", "Raise the error"),
        ("x < 0", "x < -1e9", "should raise ValueError, but nothing"),
        ("x < 0", "x < 5", "ValueError"),
    ],
    "heaviest": [
        (".max()", ".agg('max').astype(float)", None),
        (".max()", ".min()", "Item ['Adelie'] of the result is 3.5"),
        (".max()", ".max().to_numpy()", "should be a Series of shape (2,)"),
        (".max()", ".max()[::-1]", "has the label 'Gentoo'"),
        ("    return", "    birds['mass'] += 1\n    birds['mass'] -= 1\n    return", None),
    ],
    "predict": [
        ("X_new @ w > 0", "[x[0] + x[1] > 0 for x in X_new]", None),
        ("X_new @ w > 0", "X_new @ w < 0", "It must be above 0.8."),
        ("X_new @ w > 0", "(X_new - X_new.mean(0)) @ w > 0", "changes with the other rows"),
        ("X_new @ w > 0", "(X_new @ w > 0)[:, None]", "each of the 100 rows"),
        ("X_new @ w > 0", "np.random.default_rng().random(len(X_new)) > 0.5", "a seed"),
    ],
}


@pytest.mark.parametrize("name", ANSWERS)
def test_each_answer_gets_its_verdict(manual, name):
    bench = manual(name)
    solution = bench.describe()["solution"]
    for old, new, words in ANSWERS[name]:
        assert old in solution
        reply = bench.run(solution.replace(old, new))
        assert (reply["status"] == "passed") == (words is None), (new, text_of(reply))
        assert (words or "") in text_of(reply)


def test_a_script_starts_with_its_variables_and_its_task(manual):
    bench = manual("bill")
    starter = bench.describe()["starter"]
    assert "prices = [4.5, 8.0]\n\n# Set total" in starter
    assert "not written yet" in text_of(bench.run(starter))


def test_a_project_shows_its_score_beside_the_bar(manual):
    bench = manual("predict")
    assert "(to beat: 0.8)" in text_of(bench.run(bench.describe()["solution"]))


def test_a_look_at_the_next_row_is_a_leak(tmp_path):
    source = """
    DAYS = np.sin(np.arange(41.0) / 2) > 0

    @exercise.solution
    def tomorrow(days):
        "Rain?"
        return days

    tomorrow.case("a month", days=DAYS[:-1], truth=DAYS[1:])
    tomorrow.score("accuracy", beat=lambda truth: truth.mean(), in_order="days")(
        lambda result, truth: np.mean(result == truth)
    )
    """
    bench = bench_of(tmp_path, source)
    assert bench.faults() == []
    for last in ("days[-1]", "True", "False"):
        reply = bench.run(f"def tomorrow(days): return [*days[1:], {last}]")
        assert "from the future" in text_of(reply)


def test_a_picture_that_runs_out_of_time_leaves_the_grade(tmp_path):
    source = """
    import signal

    @exercise.solution
    def same(x):
        return x

    same.case("one", x=1)
    same.picture(lambda yours: signal.raise_signal(signal.SIGINT))
    """
    reply = bench_of(tmp_path, source).run("def same(x): return x")
    assert (reply["status"], reply["passed"]) == ("passed", ["same"])
    assert "A picture could not be finished" in text_of(reply)


def test_the_examples_are_sound_in_the_browsers_python(tmp_path, host):
    codes = [code for _, code in examples("grading.md") if "def " in code and "pandas" not in code]
    header = "import numpy as np\nfrom tinkerbook import Exercise\nexercise = Exercise()\n"
    page = FRONT + "::: exercise\n:::\n"
    files = {"c/1-a/lesson.md": page, "c/1-a/exercise.py": header + "\n".join(codes)}
    assert faults_of(course(tmp_path, files), host) == []


def test_long_text_and_large_dicts_are_abbreviated(tmp_path):
    source = """
    @exercise.solution
    def count(text, table):
        return len(text) + len(table)

    count.case("long", text="ab" * 500, table=dict.fromkeys(range(100), 0))
    """
    shown = text_of(bench_of(tmp_path, source).run("def count(text, table): return 0"))
    assert "… 800 more" in shown and "… 85 more" in shown


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ([float("nan"), -float("inf")], '[float("nan"), float("-inf")]'),
        (np.array([np.nan, -np.inf]), "np.array([np.nan, -np.inf])"),
    ],
)
def test_a_call_with_a_gap_needs_numpy_only_for_an_array(value, written):
    assert literal(value) == written


def test_a_hint_that_no_student_would_see_is_a_fault(tmp_path):
    source = """
        @exercise.solution
        def double(x):
            'Return twice x.'
            return 2 * x

        @exercise.scenario("double")
        def twice(x):
            return double(double(x))

        twice.case("one", x=1)
        twice.generate(lambda rng: {"x": rng.number(1, 9)})
        double.hint("Multiply.")
    """
    [fault] = bench_of(tmp_path, source).faults()
    assert "Give them to the scenario" in fault["message"]
