"""The labs of ML8, one step away from their solutions, and what its exercises promise."""

import re

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from models.digits import split_digits
from support.exercises import Bench, text_of, verdicts
from support.labs import NativeLab
from support.sites import COURSE
from tinkerbook.core.exercise.exercise import load_exercise


def lab(folder):
    return NativeLab(COURSE, f"ml8/{folder}")


def shown(reply):
    return " ".join(re.sub(r"<[^>]+>", " ", reply["view"]).split())


@pytest.mark.parametrize("start", ["zero", "equal"])
@pytest.mark.parametrize("data", ["stripe", "ring"])
def test_neurons_that_start_equal_stay_equal(start, data):
    net = lab("2-learned-features")
    net.set(start=start, data=data, width=7)
    reply = net.send("train", name="run", value=400)
    assert "Different neurons 1" in shown(reply)


@pytest.mark.parametrize("guess", [6, 18])
def test_one_path_of_two_is_called_that(guess):
    sheet = lab("3-backpropagation")
    sheet.pick("node", "x")
    sheet.set(guess=guess)
    assert "two paths" in sheet.send("press", name="write")["notes"]["two_paths"]


def test_a_rule_that_runs_too_soon_is_named():
    order = lab("4-build-autograd")
    order.set(graph="shortcut")
    reply = [order.send("add", name="order", key=name) for name in "Lrqp"][-1]
    assert reply["notes"]["wait_for_the_long_path"] == "r ran before p, which uses it."


def test_the_mean_is_not_the_gradient_of_a_bias():
    assert "mean" in lab("5-array-autograd").set(guess=1.25)["notes"]["bias_gradient"]


@pytest.mark.parametrize(
    ("right", "wrong", "operation", "words"),
    [
        ("grad * b,", "grad * a,", "Tensor.__mul__", "a.grad"),
        ("unbroadcast(grad * a, b.shape)", "grad * a", "Tensor.__mul__", "Tensor.__mul__ gave"),
        ("swapaxes(-1, -2)", "T", "Tensor.__matmul__", "The gradient of @"),
        ("one_hot) / len(labels)", "one_hot)", "cross_entropy", "gradient of cross_entropy"),
    ],
)
def test_a_wrong_gradient_is_blamed_on_its_operation(right, wrong, operation, words):
    bench = Bench(COURSE, "ml8/5-array-autograd")
    code = bench.describe()["solution"].replace(right, wrong)
    reply = bench.run(code)
    assert [name for name, state in verdicts(reply).items() if state != "passed"] == [operation]
    assert words in text_of(reply)


def test_the_digit_reader_and_its_bar_are_near_scikit_learn():
    X, y, X_test, y_test = split_digits()
    goal = MLPClassifier(max_iter=1000, random_state=0).fit(X, y).score(X_test, y_test) - 0.015
    exercise = load_exercise(COURSE / "ml8/6-reading-digits/exercise.py")
    assert exercise.functions["train"].scoring.beat >= goal - 0.015 - 1e-9
    code = exercise.definitions
    for seed in range(5):
        np.random.seed(seed)
        model = code["new_model"]()
        list(code["train"](model, X, y))
        assert np.mean(code["scores_of"](model, X_test).data.argmax(axis=1) == y_test) > goal


def test_a_click_on_the_picked_box_leaves_it_picked():
    sheet = lab("3-backpropagation")
    sheet.pick("node", "s")
    sheet.set(guess=6)
    assert "last_step" in sheet.send("press", name="write")["earned"]
