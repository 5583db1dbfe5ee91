"""What is said of a wrong result must be true, whatever the task."""

import pytest

from support.exercises import bench_of, text_of
from tinkerbook.core.results.compare import Tolerance, difference


@pytest.mark.parametrize(
    ("actual", "expected", "said"),
    [
        ((0, 2.5, 0, 1), 1, "is a `tuple` of length 4, but should be a single number"),
        (0.03774955135, 0.03774955413, "only if the task asks for one"),
        (0 * float("inf"), 0.0, "arithmetic on `inf`"),
    ],
)
def test_the_sentence_fits_the_result(actual, expected, said):
    assert said in difference(actual, expected, Tolerance(1e-9, 0)).sentence()


def test_a_wrong_version_of_a_function_can_call_the_right_one(tmp_path):
    source = """
        @exercise.solution
        def double(x):
            return 2 * x

        @exercise.scenario("double")
        def doubled(n):
            return double(n)

        doubled.case("three", n=3)
        doubled.mistake("That is one too many.", lambda x: double(x) + 1)
    """
    reply = bench_of(tmp_path, source).run("def double(x):\n    return 2 * x + 1")
    assert "That is one too many." in text_of(reply)
