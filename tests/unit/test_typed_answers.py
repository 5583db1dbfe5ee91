"""Numbers and words as students type them: a clean result, or a message that names the cause."""

import json
import math
import re

import pytest

from support.authoring import FRONT, course
from tinkerbook import show
from tinkerbook.author.commands.build import build_site
from tinkerbook.core.lab.asking import judge_of
from tinkerbook.core.lab.controls import Answer, Slider
from tinkerbook.core.numbers import Unreadable, read_number
from tinkerbook.core.quiz import mark


def outcome(key, answer):
    reply = mark(None, {"key": key, "answer": answer})
    return reply.get("problem") or reply["right"]


def is_expected(found, expected):
    return found is expected if isinstance(expected, bool) else expected in str(found)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,250,000", 1_250_000),
        ("1.250.000", 1_250_000),
        ("1,250.5", 1250.5),
        ("1.250,5", 1250.5),
        ("1’250", 1250),
        ("1.250", 1.25),
        ("1\N{NARROW NO-BREAK SPACE}250,5", 1250.5),
        ("\N{LEFT-TO-RIGHT MARK}－ 2", -2),
        ("−½", -0.5),
        ("−1½", -1.5),
        ("2 3/4", 2.75),
        ("1/-4", -0.25),
        ("w1 = 3.5.", 3.5),
        ("≈ 0,3", 0.3),
        ("10⁻³", 0.001),
        ("-10^2", -100),
        ("68 per cent", 0.68),
    ],
)
def test_a_number_is_read_however_it_is_written(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize("text", ["1,25,0", "2+3", "2x = 6", "3 or 4", "3-4", "2²/", "2²", "3k"])
def test_no_part_of_what_is_typed_is_dropped(text):
    with pytest.raises(Unreadable):
        read_number(text, "How many?")


def test_an_answer_box_takes_the_unit_of_its_label_and_no_other():
    box = Answer("The high in °C", None)
    assert {box.read(text) for text in ["8.9°C", "8,9 ºc", "8.9 ° C", "8.9 C", "8.9℃", "8.9°"]} == {
        8.9
    }
    assert box.read("8.9°F") is None
    assert "Type the number alone" in box.display("8.9°F")["problem"]
    assert Answer("Accuracy, %", None).read("68%") == 68


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("The score", "68%", "% sign"),
        ("The score", "68 per cent", "% sign"),
        ("The score", "0.68", "Count again."),
        ("Recall, %", "0.68", "Multiply your fraction by 100"),
        ("Recall, %", "0.68%", "Multiply your fraction by 100"),
    ],
)
def test_a_challenge_blames_a_percent_sign_only_if_one_divided_the_answer(label, text, expected):
    verdict = judge_of(68, 0.5, False, {}, "Count again.")(read_number(text, label), text, label)
    assert expected in verdict.message


def test_a_slider_rounds_a_typed_number_only_slightly():
    def typed(step, text):
        return Slider("Weight", 0, -4, 4, step).after(0, {"type": "set", "value": text})

    assert (typed(0.01, "1/3"), typed(1, "−2"), typed(0.1, "0")) == (0.33, -2, 0)
    with pytest.raises(Unreadable, match="steps of 1, so it can’t be 1/9"):
        typed(1, "1/9")


@pytest.mark.parametrize(
    ("asks", "right", "answer", "expected"),
    [
        ("What is its recall, in percent?", 68, "68%", True),
        ("What is its recall, in percent?", 68, "68 percent", True),
        ("What is its recall, in percent?", 68, "6800%", False),
        ("What is its recall, in percent?", 68, "0.68%", False),
        ("By how many percentage points?", 3, "3 points", True),
        ("What share, as a fraction or a percentage?", 0.68, "68%", True),
        ("What share?", 0.68, "68%", True),
        ("At what score is it 50%?", 6, "6%", "without the % sign"),
        ("How many metres does it go at 10 m/s?", 9, "9 metres", True),
        ("How many metres does it go at 10 m/s?", 9, "9 m/s", "number alone"),
        ("What is its area, in m²?", 9, "9 m²", True),
        ("What is its area, in m²?", 9, "9 m", "number alone"),
        ("What is 48 °F in °C?", 8.9, "8.9 °C", True),
        ("What is 48 °F in °C?", 8.9, "8.9 °F", "number alone"),
        ("What is 48 °F in °C?", 8.9, "9.9 °C", False),
        ("What does it cost, in $?", 5, "$5", True),
        ("How many?", 3680, "3.680", "could mean 3680 or 3.68"),
        ("How many?", 3680, "3.690", False),
        ("How far?", 3.68, "3.680", True),
    ],
)
def test_a_question_takes_the_unit_that_it_asks_for(asks, right, answer, expected):
    options = [{"id": "a", "right": True, "accepts": right}]
    key = {"form": "number", "tolerance": 0.005, "options": options, "asks": asks}
    assert is_expected(outcome(key, answer), expected)


def test_the_unit_comes_from_the_sentence_that_asks(tmp_path, host):
    prompt = "It is in miles.\n\nAt {{ 2 }} m/s and $t$, how\nfar is it? Use km."
    text = f"{FRONT}::: question far tolerance=0.1\n{prompt}\n\n- [x] 7\n  > Yes.\n:::\n"
    [lesson] = build_site(course(tmp_path, {"c/1-a/lesson.md": text}), host).lessons.values()
    key = json.loads(re.search("data-marking='(.*?)'", lesson.body)[1])
    taken = [unit for unit in ["km", "miles", "m/s", "t"] if outcome(key, f"7 {unit}") is True]
    assert taken == ["km"]


@pytest.mark.parametrize(
    ("right", "answer", "expected"),
    [
        ("data leakage", "The data-leakage.", True),
        ("data leakage", "data leak", "close"),
        ("data leakage", "“data leakage”!", "close"),
        ("calibrated", "callibrated", "close"),
        ("calibrated", "callibratd", "close"),
        ("calibrated", "calibration", "close"),
        ("calibrated", "uncalibrated", False),
        ("calibrated", "it is not calibrated", "term alone"),
        ("false negative", "flase negatives", "close"),
        ("false negative", "false positive", False),
        ("overfitting", "underfitting", False),
        ("variance", "covariance", False),
        ("variance", "bias or variance", False),
        ("biased", "the bias", False),
        ("bias term", "bias term (intercept)", "term alone"),
        ("bias term", "bias terms", "close"),
        ("bias term", "bias term or bias", False),
        ("bias term", "bias", False),
        ("la mano", "el mano", "close"),
        ("b", "a b", False),
        ("FN", "FP", False),
        ("(200, 300)", "(200, 30)", False),
    ],
)
def test_words_that_are_nearly_right_are_neither_accepted_nor_failed(right, answer, expected):
    options = [
        {"id": "a", "right": True, "accepts": right},
        {"id": "b", "right": False, "accepts": "bias"},
    ]
    assert is_expected(
        outcome({"form": "text", "tolerance": None, "options": options}, answer), expected
    )


def test_a_whole_number_too_large_for_a_float_is_shown():
    assert (show(math.factorial(171)), show(-(10**5000))) == ("1.24 × 10³⁰⁹", "−1 × 10⁵⁰⁰⁰")
