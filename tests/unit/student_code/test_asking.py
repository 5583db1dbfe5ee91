"""A run that calls input() ends at its first unanswered question, and repeats itself up to it."""

import pytest

from support.exercises import bench_for, bench_of, text_of
from tinkerbook.core.runner.keyboard import ANSWER_LIMIT


def typing(*answers, seed="c0ffee" * 5):
    return {"seed": seed, "answers": [{"text": text, "seconds": 60} for text in answers]}


@pytest.fixture
def run(capfd):
    def run(code, *answers, **more):
        bench = bench_for("margins")
        reply = bench.ask("run", exercise=None, code=code, typing=typing(*answers, **more))
        return reply.get("question", text_of(reply) or reply["status"]), capfd.readouterr().out

    return run


def test_each_answer_takes_the_run_one_question_further(run):
    code = "a = input('A? ')\nb = input('B? ')\nprint(repr(a), repr(b))"
    assert run(code) == ("A? ", "A? ")
    assert run(code, " é ") == ("B? ", "A?  é \nB? ")
    assert run(code, " é ", "") == ("passed", "A?  é \nB? \n' é ' ''\n")


@pytest.mark.parametrize(
    "clause", ["except: print('no')", "except BaseException: pass", "finally: print('no')"]
)
def test_code_cannot_catch_the_wait(run, clause):
    assert run(f"while True:\n  try: input('?')\n  {clause}") == ("?", "?")


def test_the_input_can_be_ended(run):
    assert run("import sys; print(sys.stdin.read().split())", "1", "2", None)[1].endswith("'2']\n")
    assert run("try: input()\nexcept EOFError: print('over')", None) == ("passed", "\nover\n")
    assert "had ended" in run("input(); input()", None)[0]


def test_chance_repeats_within_a_run_and_not_between_runs(run):
    code = """import random, secrets, numpy as np
print(random.random(), np.random.rand(), np.random.default_rng().random(), secrets.token_hex())
random.seed()
print(random.random(), random.Random().random(), random.Random(1).random())
input();"""
    run(code)  # The worker, too, starts again after importing np.random.
    first = run(code)[1]
    assert run(code, "")[1] == f"{first}\n"
    assert set(run(code, seed="1")[1].split()) & set(first.split()) == {"0.13436424411240122"}


def test_the_clock_counts_the_wait_and_old_pauses_are_skipped(run):
    code = "import time; t = time.time(); time.sleep(6000); input(); (time.time() - t) // 60"
    assert run(code, "") == ("passed", "\n101.0\n")


def test_endless_asking_is_ended(run):
    assert "more than 1000" in run("while True: input()", *[""] * ANSWER_LIMIT)[0]


def test_a_graded_call_does_not_ask_but_the_lines_around_it_do(tmp_path):
    source = """
        @exercise.solution
        def double(x):
            "Twice x."
            return 2 * x
        double.case("one", x=1)
    """
    bench = bench_of(tmp_path, source)
    assert "being tested" in text_of(bench.run("def double(x): input()", typing=typing()))
    code = "def double(x): return x + x\nprint(double(int(input('x'))))"
    assert bench.run(code, typing=typing())["question"] == "x"
    assert bench.run(code, typing=typing("4"))["status"] == "passed"
