"""Code that keeps the rows that it is shown gains nothing by them."""

import pytest

from support.exercises import bench_of, text_of

EXERCISE = """
DAYS = np.sin(np.arange(121.0) / 2) + np.arange(121) / 50

@exercise.solution
def predict(days):
    "Tomorrow."
    return days

predict.case("a season", days=DAYS[:-1], truth=DAYS[1:])
predict.score("error", beat=2.114, lower=True, {}="days")(lambda result: 1.23456)
"""


def run(tmp_path, option, *lines):
    body = "\n    ".join(lines)
    code = f"import numpy as np\nkept = {{}}\ndef predict(days):\n    {body}"
    return bench_of(tmp_path, EXERCISE.format(option)).run(code)


def test_tomorrow_cannot_be_read_from_an_earlier_call(tmp_path):
    tomorrow = "return np.append(kept[max(kept)][1:], 0)[: len(days)]"
    assert "from the future" in text_of(
        run(tmp_path, "in_order", "kept[len(days)] = days", tomorrow)
    )


@pytest.mark.parametrize("option", ["in_order", "alone"])
def test_a_kept_statistic_is_not_that_of_all_the_rows(tmp_path, capfd, option):
    count = "kept.setdefault('count', len(days))"
    run(tmp_path, option, f"print({count}, len(days))", "return days")
    assert capfd.readouterr().out == "2 120\n"


@pytest.mark.parametrize("option", ["in_order", "alone"])
def test_honest_code_may_keep_its_model_and_the_bar_is_shown_whole(tmp_path, option):
    reply = run(tmp_path, option, "return kept.setdefault('w', np.random.rand()) * days")
    assert "✓ a season: error 1.235 (to beat: 2.114)" in text_of(reply)
