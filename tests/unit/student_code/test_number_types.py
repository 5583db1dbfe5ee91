"""Results and arguments that are not float64: short floats, huge integers, and integer arrays."""

import pytest

from support.exercises import bench_of, text_of, verdicts

FACTORIAL = """
    @exercise.solution
    def factorial(n):
        '''Return n factorial.'''
        result = 1
        for each in range(n):
            result *= each + 1
        return result

    factorial.case("too large for a float", n={n})
    factorial.generate(lambda rng: {{"n": rng.integer(0, 9)}}, count=3)
    factorial.mistake("One short.", lambda n: factorial(max(n - 1, 0)))
"""
SCALED = """
    @exercise.solution
    def scaled(x, by):
        '''Return x times by.{promise}'''
        {body}

    scaled.case("thirds", x=[1, 2], by=1 / 3)
    scaled.generate(lambda rng: {{"x": rng.uniform(1, 9, 3), "by": rng.number(1, 2)}})
"""
STORED = "out = np.zeros_like(x); out[:] = x * by; return out"


def scaled(folder, answer, promise="", body="return x * by"):
    bench = bench_of(folder, SCALED.format(promise=promise, body=body))
    return bench.run(f"import numpy as np\ndef scaled(x, by):\n    {answer}")


@pytest.mark.parametrize("n", [19, 21, 171, 2000])
def test_a_whole_number_of_any_size_is_graded_exactly(tmp_path, n):
    bench = bench_of(tmp_path, FACTORIAL.format(n=n))
    assert bench.faults() == []
    for answer, state in [("", "passed"), (" + (n > 9)", "failed")]:
        reply = bench.run(f"import math\ndef factorial(n):\n    return math.factorial(n){answer}")
        assert verdicts(reply) == {"factorial": state}


@pytest.mark.parametrize(
    ("n", "answer", "words"),
    [
        (171, "7", "is 7, but should be 124101807021…000000000000 (310 digits)"),
        (25, "float(math.factorial(n))", "should be exactly 15511210043330985984000000"),
        (3, "-10**5000", "is -100000000000…000000000000 (5001 digits), but should be 6"),
    ],
)
def test_a_huge_number_is_shown_briefly(tmp_path, n, answer, words):
    bench = bench_of(tmp_path, FACTORIAL.format(n=n))
    assert words in text_of(bench.run(f"import math\ndef factorial(n):\n    return {answer}"))


def test_huge_arguments_stay_exact_and_loosen_no_tolerance(tmp_path):
    source = """
        @exercise.solution
        def share(counts):
            '''Return the first count's share of the total.'''
            return counts[0] / sum(counts)

        share.case("thousands of digits", counts=[10**5000, 2 * 10**5000])
        share.generate(lambda rng: {"counts": [2**63, 2**63 * rng.integer(1, 2)]}, count=1)
    """
    bench = bench_of(tmp_path, source)
    assert bench.faults() == []
    assert verdicts(bench.run("def share(counts):\n    return 0.5")) == {"share": "failed"}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("(x * by).astype(np.float32)", "float32"),
        ("(x * by).astype(np.float32).tolist()", "float32"),
        ("[np.float32(each * by) for each in x]", "float32"),
        ("(x * by).astype(np.float16)", "float16"),
        ("(x * by).round(6)", "Don’t round"),
        ("(x + by).astype(np.float32)", "but should be"),
    ],
)
def test_a_short_float_is_named_if_it_is_all_that_is_wrong(tmp_path, answer, words):
    text = text_of(scaled(tmp_path, f"return {answer}"))
    assert words in text
    assert ("has been through" in text) == words.startswith("float")


def test_a_result_in_the_type_of_an_integer_input_fails(tmp_path):
    reply = scaled(tmp_path, STORED)
    assert verdicts(reply) == {"scaled": "failed"}
    assert "right when the same numbers are floats" in text_of(reply)
    assert "np.array([1, 2])" in text_of(reply)


@pytest.mark.parametrize(
    "exercise",
    [
        {"answer": "x *= by; return x"},
        {"answer": STORED, "promise": " x holds floats."},
        {"answer": STORED, "body": STORED},
    ],
)
def test_integers_are_held_against_no_fair_answer(tmp_path, exercise):
    assert verdicts(scaled(tmp_path, **exercise)) == {"scaled": "passed"}
