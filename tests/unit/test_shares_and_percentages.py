"""A share typed for a percentage, or the reverse, is sent back with its cause."""

import pytest

from tinkerbook.core.quiz import mark

IN_PERCENT, AS_SHARE = "What is its recall, in percent?", "What is its recall?"


@pytest.mark.parametrize(
    ("asks", "right", "typed", "expected"),
    [
        (IN_PERCENT, 68, "0.68", "asks for a percentage"),
        (IN_PERCENT, 68, "17/25", "asks for a percentage"),
        (AS_SHARE, 0.68, "68", "100 times too large"),
        (IN_PERCENT, 68, "0.5", ["otherwise"]),
        (AS_SHARE, 0.68, "50", ["otherwise"]),
        (AS_SHARE, 0.25, "25", ["listed"]),
        (AS_SHARE, 0.001, "0.2", ["otherwise"]),
        ("How many rows are there?", 68, "0.68", ["otherwise"]),
        ("How many rows are there?", 68, "6800", ["otherwise"]),
    ],
)
def test_only_a_slip_of_scale_is_sent_back(asks, right, typed, expected):
    options = [
        {"id": "right", "accepts": right, "right": True},
        {"id": "listed", "accepts": 25, "right": False},
        {"id": "otherwise", "accepts": None, "right": False},
    ]
    key = {"form": "number", "asks": asks, "tolerance": 0.005, "options": options}
    reply = mark(None, {"key": key, "answer": typed})
    if isinstance(expected, str):
        assert expected in reply["problem"]
    else:
        assert reply == {"right": False, "explains": expected}
