"""The course's projects: what judges them is out of reach, and a failure has a cause."""

import tracemalloc

import pytest

from support.exercises import Bench, text_of, verdicts
from support.sites import COURSE

RAIN, LABELS, DIGITS = "ml5/rain-tomorrow", "ml7/thirty-labels", "ml8/reading-digits"
SHIFTED, NAMES, ADAM = "ml9/convolutional-network", "ml10/language-model", "ml9/momentum-and-adam"
RATE = "0.5 if epoch < 15 else 0.1"


@pytest.fixture
def bench(lesson, bench_at):
    return bench_at(lesson)


def changed(bench, *changes):
    code = bench.describe()["solution"]
    for old, new in changes:
        assert old in code
        code = code.replace(old, new)
    return code


def trained(bench, code, **more):
    reply = bench.run(code, **more)
    while reply.get("held"):
        reply = bench.ask("resume")
    return reply


@pytest.mark.parametrize(
    ("lesson", "reach"),
    [
        (RAIN, "open('_sealed.csv')"),
        (LABELS, "open('digits.csv')"),
        (DIGITS, "from models.digits import split_digits"),
        (SHIFTED, "import models.digits"),
        (NAMES, "from models.names import split_names"),
    ],
)
def test_the_rows_that_judge_are_closed(bench, reach):
    assert "is closed" in text_of(bench.run(reach))


@pytest.mark.parametrize(
    ("lesson", "rows", "count"),
    [
        (DIGITS, "load('digits.csv')[1]", 1347),
        (SHIFTED, "load('digits.csv')[1]", 1347),
        (NAMES, "sum(load_names(), [])", 4646),
    ],
)
def test_a_file_that_is_split_has_only_its_training_rows(bench, rows, count, capfd):
    bench.run(f"{changed(bench)}\nprint(len({rows}))\nraise SystemExit")
    assert capfd.readouterr().out == f"{count}\n"


@pytest.mark.parametrize("lesson", [DIGITS])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("epochs", [8, 30])
def test_a_last_minibatch_of_three_does_not_decide(bench, epochs, seed):
    loop = ("range(20)", f"range(np.random.seed({seed}) or {epochs})")
    assert trained(bench, changed(bench, loop, (RATE, "0.5")))["status"] == "passed"


@pytest.mark.parametrize("lesson", [DIGITS])
@pytest.mark.parametrize(
    ("loop", "rate", "cause"),
    [
        ("0", "0.5", "too soon"),
        ("2", "0.05", "still falling"),
        ("2", "0.05", "too low or too high"),
        ("20", "2", "lower learning rate"),
        ("20", "3", "lower learning rate"),
        ("3", "1e-5", "hardly fell"),
        ("6", "4", "lower learning rate"),
        ("8", "0.5 if epoch < 7 else 4", "lower learning rate"),
        ("(y := y[:64]).size * 2", "0.5", "does not carry over"),
    ],
)
def test_a_low_score_gets_its_cause(bench, loop, rate, cause):
    code = changed(
        bench, ("for epoch in range(20)", f"n = {loop}\n    for epoch in range(n)"), (RATE, rate)
    )
    assert cause in text_of(trained(bench, code))


@pytest.mark.parametrize("lesson", [DIGITS])
@pytest.mark.parametrize("rate", ["1e-6", "1e-3"])
def test_the_noise_of_tiny_minibatches_is_no_leap(bench, rate):
    code = changed(bench, ("range(20)", "range(2)"), ("len(y)), 32", "len(y)), 1"), (RATE, rate))
    assert "too low" in text_of(trained(bench, code))


@pytest.mark.parametrize("lesson", [SHIFTED])
def test_a_network_that_died_in_its_first_steps_needs_a_lower_rate(bench):
    code = changed(bench, ("0.02, step", "0.1, step"))
    assert "lower learning rate" in text_of(trained(bench, code))


@pytest.mark.parametrize("lesson", [NAMES])
def test_the_score_does_not_come_from_given_code(bench):
    zero = ("    groups = by_length(names).values()", "    return 0.0")
    reply = trained(bench, changed(bench, zero, ("= 700", "= 3")))
    assert reply["status"] == "failed"
    assert "also changed held_out_loss" in text_of(reply)


@pytest.mark.parametrize("lesson", [ADAM])
@pytest.mark.parametrize("edit", [("self.t += 1", "self.t = 1"), (", p.grad", ", -p.grad")])
def test_a_broken_adam_fails_its_own_lesson(bench, edit):
    reply = bench.run(changed(bench, edit))
    assert [name for name, state in verdicts(reply).items() if state != "passed"] == ["Adam"]
    assert "You have changed Adam" in text_of(reply)


@pytest.mark.parametrize("lesson", [SHIFTED])
@pytest.mark.parametrize(("steps", "status"), [(400, "passed"), (40, "failed")])
def test_a_broken_adam_that_passed_is_named_and_costs_no_grade(bench, steps, status):
    own = changed(Bench(COURSE, "ml9/1-momentum-and-adam"), (", p.grad", ", -p.grad"))
    code, earlier = changed(bench, ("), 400", f"), {steps}")), {ADAM: own}
    first = trained(bench, code, earlier=earlier)
    second = trained(bench, code, earlier=earlier, doubt=first["doubt"])
    assert (first["status"], second["status"], second["overrules"]) == ("failed", status, True)
    assert f"your Adam in {ADAM}:" in text_of(second)


@pytest.mark.parametrize("lesson", [SHIFTED])
def test_sound_earlier_code_is_not_trained_on_twice(bench):
    code = changed(bench, ("), 400", "), 12"))
    earlier = {ADAM: changed(Bench(COURSE, "ml9/1-momentum-and-adam"))}
    first = trained(bench, code, earlier=earlier)
    second = bench.run(code, earlier=earlier, doubt=first["doubt"])
    assert (second.get("held"), second["overrules"]) == (None, False)


@pytest.mark.parametrize("lesson", [RAIN])
@pytest.mark.parametrize("memory", ["seen[0]", "max(seen, key=len)"])
def test_remembering_the_sealed_year_does_not_pass(bench, memory):
    code = changed(bench) + (
        "\nseen = []\ndef forecast(days):\n    seen.append(days)\n"
        f"    return np.append({memory}[1:, RAIN] > 0, np.full(365, 0.5))[: len(days)]"
    )
    assert bench.run(code)["status"] == "failed"


@pytest.mark.parametrize("lesson", [SHIFTED])
def test_shifts_that_are_left_out_are_suspected_and_shown(bench):
    text = text_of(trained(bench, changed(bench, ("randint(-2, 3,", "randint(-1, 2,"))))
    assert "as the hidden ones do" in text and "Accuracy by shift" in text


@pytest.mark.parametrize("lesson", [LABELS])
def test_reading_by_the_pseudo_labels_of_the_whole_pool_fits_in_a_browser(bench):
    pseudo = "spread(pool, spread(pool[chosen], ask(chosen), pool), X_new)"
    code = changed(bench, ("spread(pool[chosen], ask(chosen), X_new)", pseudo))
    tracemalloc.start()
    try:
        reply = bench.run(code)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert reply["status"] == "passed"
    assert peak < 100 * 2**20
