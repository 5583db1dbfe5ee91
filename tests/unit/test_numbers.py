import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tinkerbook import Seeded, near, show
from tinkerbook.core.numbers import Unreadable, read_number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2 / 3, "0.6667"),
        (14000.00003, "14000"),
        (1234567.5, "1234567.5"),
        (math.cos(math.pi / 2), "0"),
        (-0.0, "0"),
        (-2.5, "−2.5"),
        (1e-4, "0.0001"),
        (3e-7, "3 × 10⁻⁷"),
        (-2.5e12, "−2.5 × 10¹²"),
        (math.inf, "∞"),
        (None, "undefined"),
        (np.array([6e-17, 2 / 3]), "(0, 0.6667)"),
        (np.bool_(True), "yes"),
    ],
)
def test_show(value, text):
    assert show(value) == text


def test_a_really_tiny_quantity_is_not_noise():
    assert show(4e-30, tiny=True) == "4 × 10⁻³⁰"
    assert show(0.003, 2, tiny=True) == "3 × 10⁻³"


def test_fewer_decimals_round_small_numbers_to_zero():
    assert show(0.003, 2) == show(-1.57e-5, 2) == "0"


@pytest.mark.parametrize(
    "text",
    ["3", " 3 ", "3.0", "3,0", "3.", "+3", "6/2", "6 / 2", "300%", "3e0", "30 × 10^-1", "３"],
)
def test_three(text):
    assert read_number(text) == pytest.approx(3)


@pytest.mark.parametrize(("text", "value"), [("−2", -2), ("0,125", 0.125), ("52\u00a0000", 52000)])
def test_other_spellings(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text", ["three", "", "1/0", "nan", "inf", "1e999", "1 2", "1.2.3", "9" * 200]
)
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(Unreadable):
        read_number(text)


def test_a_comma_that_could_be_either_is_named():
    with pytest.raises(Unreadable, match=r"could mean 1250 or 1\.250"):
        read_number("1,250")


@given(st.floats(-1e15, 1e15))
def test_what_is_shown_can_be_typed_back(number):
    assert read_number(show(number)) == pytest.approx(number, rel=0.006, abs=1e-4)


def test_near_includes_its_edge_and_never_an_empty_answer():
    assert near(0.13, 0.125)
    assert not near(0.131, 0.125)
    assert not near(None, 0)


def test_seeded_numbers_repeat_and_follow_their_distributions():
    assert (Seeded(1).normal(0, 1, 5) == Seeded(1).normal(0, 1, 5)).all()
    assert (Seeded(1).normal(0, 1, 5) != Seeded(2).normal(0, 1, 5)).all()
    assert stats.kstest(Seeded(0).normal(3, 2, 5000), stats.norm(3, 2).cdf).pvalue > 0.01
    assert stats.kstest(Seeded(0).uniform(1, 3, 5000), stats.uniform(1, 2).cdf).pvalue > 0.01
    assert set(Seeded(0).integers(-2, 3, 500)) == {-2, -1, 0, 1, 2}
    assert sorted(Seeded(0).permutation(9)) == list(range(9))
