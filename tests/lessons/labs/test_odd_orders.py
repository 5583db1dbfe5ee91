"""What labs say and tick when their controls are used in an odd order."""

import pytest

from support.labs import NativeLab
from support.sites import COURSE


@pytest.mark.parametrize("head", range(4))
def test_the_map_to_be_read_is_not_the_first_that_anyone_clicks(head):
    reply = NativeLab(COURSE, "ml10/5-transformer-block").pick("off", head)
    assert ("read_a_map" in reply["earned"]) == (head == 3)


def test_a_test_error_says_when_it_is_of_other_data():
    hill = NativeLab(COURSE, "ml2/2-overfitting")
    assert "earlier data" not in str(hill.send("press", name="unseal"))
    assert "earlier data" not in str(hill.set(degree=5))
    assert "at p = 0, on earlier data" in str(hill.set(noise=20))
    assert "earlier data" not in str(hill.set(noise=6))
    assert "earlier data" in str(hill.set(rows=100))


def test_names_say_when_another_temperature_wrote_them():
    writer = NativeLab(COURSE, "ml10/6-language-model")
    writer.send("train", name="run", value=2)
    assert "At temperature" not in str(writer.send("press", name="write"))
    assert "At temperature 1: " in str(writer.set(temperature=0.2))
    assert "At temperature" not in str(writer.send("press", name="write"))


def test_labels_of_one_class_are_not_said_to_be_split():
    reply = NativeLab(COURSE, "ml3/2-logistic-regression").pick("changed", *range(5))
    assert reply["notes"]["settle_by_overlap"].startswith("With only one class")


def test_a_cheapest_threshold_may_miss_no_fraud():
    reply = NativeLab(COURSE, "ml3/4-choosing-a-threshold").set(alarm=2, miss=10)
    assert reply["notes"]["costly_alarms"].endswith("misses none.")
