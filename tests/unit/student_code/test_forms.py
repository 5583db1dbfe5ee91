"""Lists, arrays, generators and keywords: the form of an answer never decides its grade."""

import pytest

from support.exercises import bench_of, text_of
from tinkerbook.core.door import handle

WITH_TOTAL = """
@exercise.solution{options}
def f(numbers, extra=0):
    "Do it."
    {body}
f.case("three", numbers=[1, 2, 3])
f.generate(lambda rng: {{"numbers": {drawn}, "extra": rng.integer(0, 3)}})
"""
ARRAY, LIST = "rng.integers(1, 9, 4)", "[rng.integer(1, 9) for _ in range(4)]"


def bench(folder, body="return numbers + [sum(numbers) + extra]", drawn=ARRAY, options=""):
    return bench_of(folder, WITH_TOTAL.format(body=body, drawn=drawn, options=options))


@pytest.mark.parametrize(
    ("body", "drawn", "options", "expected"),
    [
        ("return numbers + [sum(numbers)]", ARRAY, "", "[1, 2, 3, 6]"),
        ("return numbers + [sum(numbers)]", LIST, "", "[1, 2, 3, 6]"),
        ("numbers.append(0); return numbers", ARRAY, "", "[1, 2, 3, 0]"),
        ("return numbers[1:] + numbers[:1]", LIST, "", "[2, 3, 1]"),
        ("return numbers * 2", ARRAY, "(lists=True)", "[1, 2, 3, 1, 2, 3]"),
        ("return numbers * 2", ARRAY, "(lists=False)", "[2, 4, 6]"),
        ("return np.abs(numbers * 2)", LIST, "", "[2.0, 4.0, 6.0]"),
        ("return numbers - 1", ARRAY, "", "[0, 1, 2]"),
    ],
)
def test_a_solution_gets_what_it_was_written_for(tmp_path, body, drawn, options, expected):
    reply = bench(tmp_path, body, drawn, options).run("def f(a, b=0): return [0]")
    assert f"Expected{expected}" in text_of(reply)


def test_a_solution_with_two_readings_must_choose(tmp_path):
    lesson = bench(tmp_path, "return numbers * 2").lesson
    reply = handle(lesson, {"op": "describe_exercise", "file": "exercise"})
    assert "lists=True" in reply["error"]["message"]


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("def f(a, *, b=0): return [*a, sum(a) + b]", "passed"),
        ("def f(a, b=0, *, loud=False): return [*a, sum(a) + b]", "passed"),
        ("def f(a, *, b=0): return [*a, sum(a)]", "failed"),
        ("def f(a, b=0):\n yield from a\n yield sum(a) + b", "passed"),
        ("def f(a, b=0): return map(int, [*a, sum(a) + b])", "passed"),
        ("def f(a, b=0):\n while True: yield 1", "failed"),
    ],
)
def test_keywords_and_generators_are_graded_on_their_results(tmp_path, code, status):
    assert bench(tmp_path).run(code)["status"] == status


def test_a_large_failing_call_is_abbreviated_with_the_whole_in_a_fold(tmp_path):
    reply = bench(tmp_path, "return len(numbers)", "np.arange(344)").run("def f(a, b=0): return 3")
    shown, fold = reply["html"].split("<details>")
    assert "[0, 1, 2, 3, 4, … 339 more]" in shown and "342, 343" not in shown
    assert "342, 343" in fold
