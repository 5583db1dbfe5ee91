"""States that would tick a task without its idea, and notes that tell slips apart."""

import pytest

from support.labs import NativeLab, without_katex
from support.sites import COURSE


@pytest.fixture
def lab(monkeypatch):
    without_katex(monkeypatch)
    return lambda folder: NativeLab(COURSE, folder)


def test_deleting_the_points_inside_the_street_earns_neither_its_width_nor_a_count(lab):
    margins = lab("ml6/4-margins")
    margins.set(angle=45, offset=6, half_width=2.3)
    margins.pick("removed", 0, 1)
    reply = margins.set(support_count="2")
    assert not {"nearly_widest", "count_supports"} & set(reply["earned"])
    assert "are deleted" in reply["notes"]["nearly_widest"]
    assert "rested on" in reply["notes"]["count_supports"]


def test_the_support_vectors_can_be_counted_with_bystanders_deleted(lab):
    margins = lab("ml6/4-margins")
    margins.pick("removed", 4, 10)
    assert "count_supports" in margins.set(support_count="3")["earned"]


def test_each_wrong_conversion_gets_its_own_note(lab):
    audit = lab("ml5/1-meet-a-file")
    audit.pick("aside", audit.lesson.names["FAHRENHEIT"])
    typed = ["", "48", "16", "26.7", "-5.3", "28.8", "10"]
    notes = {audit.set(celsius=each)["notes"]["convert_the_unit"] for each in typed}
    assert len(notes) == len(typed)


def test_equal_opportunity_does_not_bring_equal_errors_with_it(lab):
    reply = lab("ml5/5-who-gets-the-errors").set(columns="income", cut_a=0.4, cut_b=0.26)
    assert reply["earned"] == ["equal_opportunity"]


def test_the_open_map_has_one_colour_bar_and_trials_in_ink(lab):
    search = lab("ml5/4-tuning")
    assert search.send("press", name="try_grid")["view"].count("color-bar") == 1
    view = search.send("press", name="reveal")["view"]
    assert view.count("color-bar") == 1 and "points ink" in view


def test_a_number_that_two_slips_give_names_both(lab):
    sheet = lab("ml8/3-backpropagation")
    sheet.send("begin", name="three_paths")
    sheet.set(three_paths="128")
    note = sheet.send("commit")["notes"]["three_paths"]
    assert "uses x directly" in note and "used twice" in note


@pytest.mark.parametrize(
    ("segments", "is_earned"),
    [([[2, 0, 6, 0], [6, 0, 3, 7]], True), ([[6, 0, 2, 7]], False), ([[7, 0, 4, 4]], False)],
)
def test_a_slanting_line_is_no_seven(lab, segments, is_earned):
    pad = lab("ml8/6-reading-digits")
    pad.lesson.settings["labs"]["tasks"]["lab"] = "pad_lab"
    pad.send("remove", name="ink", key="all")
    reply = pad.send("stroke", name="ink", to=segments)
    assert "reads 7" in reply["view"]
    assert ("draw_a_seven" in reply["earned"]) == is_earned


def test_momentum_does_no_harm_with_no_memory(lab):
    reply = lab("ml9/1-momentum-and-adam").set(method="momentum", beta=0, rate=0.0492)
    assert "never passes the star" in reply["notes"]["too_much_memory"]


@pytest.mark.parametrize("data", ["all", "few"])
def test_an_untrained_model_is_not_a_reciter_in_disguise(lab, data):
    writer = lab("ml10/6-language-model")
    writer.set(data=data)
    writer.send("train", name="run", play="start", value=1)
    reply = writer.send("press", name="write")
    assert reply["earned"] == [] and "memorised" in reply["notes"]["babble"]
