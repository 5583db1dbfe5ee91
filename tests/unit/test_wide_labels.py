"""A label of one wide letter needs more room than one of an ordinary letter."""

import numpy as np
import pytest

from tinkerbook.core.view.plot.labels import Label, arranged


@pytest.mark.parametrize(("letter", "is_moved"), [("n", False), ("m", True)])
def test_a_wide_letter_keeps_its_neighbour_further_off(letter, is_moved):
    facing = [Label((0.3, 0.5), letter, ways=((1, 1),)), Label((0.4, 0.5), "b", ways=((-1, 1),))]
    _, neighbour = arranged(facing, np.empty((0, 2)), np.array([290.0, 160.0]))
    assert ("leader" in neighbour) == is_moved
