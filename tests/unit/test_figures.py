import base64
import re
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tinkerbook as tb
from tinkerbook.core.faults import LessonError
from tinkerbook.core.lab.plot_controls import Picks
from tinkerbook.core.lab.walks import marks_in
from tinkerbook.core.numbers import Unreadable

TEN = tb.Axis("x", 0, 10)


def parsed(part):
    return ElementTree.fromstring(part.html())


def pixels_of(part):
    """Each image's rows of bytes."""
    for image in parsed(part).iter("image"):
        file = base64.b64decode(image.get("href").partition(",")[2])
        rows = np.frombuffer(zlib.decompress(file[41:-16]), np.uint8)
        yield rows.reshape(int.from_bytes(file[20:24]), -1)[:, 1:].tolist()


def keys_in(part):
    return [key for _, _, key in marks_in(part.html())]


def test_a_histogram_counts_each_class_in_the_same_bins():
    values, group = [0, 0.5, 1, 2, 2, np.nan, 7], [0, 0, 0, 1, 0, 1, 1]
    mark = tb.Histogram(values, [0, 1, 2], group=group, shares=True)
    assert mark.counts.tolist() == [[2, 2], [0, 1]]
    assert mark.extent()[:, 1].max() == 0.5
    assert tb.Histogram([1, 2, 2, 4], 3).counts.tolist() == [[1, 2, 1]]


def test_pictures_are_the_same_in_both_themes_and_scales_are_not():
    assert list(pixels_of(tb.Image([[3, 9]]))) == [[[0, 0, 0, 255, 255, 255, 255, 255]]]
    for rgb in ([[[255, 0, 51]]], [[[1.0, -1, 0.2]]]):
        assert list(pixels_of(tb.Image(rgb))) == [[[255, 0, 51]]]
    light, dark = pixels_of(tb.Matrix([[0], [5], [np.nan]]))
    assert sum(light[0]) > sum(light[1]) and sum(dark[0]) < sum(dark[1])
    assert light[2][3] == dark[2][3] == 0


def test_a_diverging_scale_keeps_its_middle():
    values = np.array([-1, 0, 4])
    assert tb.Diverging().fitted(values).marked() == [-4, 0, 4]
    assert tb.Diverging("", -1, 2).fitted(values).levels(values).tolist() == [0, 127, 254]


def test_shading_has_the_highest_y_at_the_top():
    grid = tb.Grid(TEN, TEN, size=2)
    plot = tb.Plot(tb.Shading(grid, grid.points @ (1, 2), tb.Greys()), x=TEN, y=TEN)
    [rows] = pixels_of(plot)
    assert np.array(rows)[:, ::4] == pytest.approx(np.array([[170, 255], [0, 85]]), abs=1)


def test_a_crowd_has_one_button_and_check_finds_all_its_keys():
    plot = tb.Plot(tb.Points(tb.Seeded(1).uniform(0, 1, (3000, 2)), picks="p"))
    assert len(list(parsed(plot).iter())) < 50
    assert keys_in(plot) == list(map(str, range(3000)))
    assert keys_in(tb.Matrix(np.eye(2, 3), picks="p")) == list("012345")


def test_a_trees_regions_follow_its_cuts_and_share_its_keys():
    leaf = tb.Node("leaf")
    root = tb.Node("x", [leaf, tb.Node("y", [leaf, leaf], cut=(1, 2))], cut=(0, 4))
    tree = tb.Tree(root, picks="p", picked={5})
    assert keys_in(tree) == list("01256")
    buttons = parsed(tb.Plot(tree.regions(), x=TEN, y=TEN)).iter("button")
    assert {b.get("data-key"): (b.get("style"), b.get("aria-pressed")) for b in buttons} == {
        "1": ("inset:0.00% 60.00% 0.00% 0.00%", "false"),
        "5": ("inset:80.00% 0.00% 0.00% 40.00%", "true"),
        "6": ("inset:0.00% 0.00% 20.00% 40.00%", "false"),
    }


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=9))
def test_a_graphs_edges_run_forwards_and_no_two_nodes_share_a_place(pairs):
    edges = [(min(pair), max(pair), 1) for pair in pairs if len(set(pair)) == 2]
    slots = parsed(tb.Graph(dict(enumerate("abcdef")), edges)).iterfind(".//*[@class='slot']")
    places = [tuple(map(float, re.findall(r"[\d.]+", s.get("style"))[:2])) for s in slots][:6]
    assert len(set(places)) == 6
    assert all(places[start][0] < places[end][0] for start, end, _ in edges)


def test_a_networks_keys_count_the_units_that_it_does_not_show():
    network = tb.Network([np.ones((20, 2))], picks="p")
    assert keys_in(network) == list(map(str, [*range(16), 20, 21]))
    assert "16 of 20" in network.html()


@given(
    st.lists(
        st.floats(-1e300, 1e300) | st.sampled_from([np.nan, np.inf, 0]), min_size=4, max_size=4
    )
)
def test_any_numbers_draw_well_formed(numbers):
    square = np.reshape(numbers, (2, 2))
    points = tb.Points(range(4), 0, values=numbers, scale=tb.Sequential())
    parts = [tb.Matrix(square), tb.Image(square, scale=tb.Diverging()), tb.Gallery([square])]
    for part in [*parts, tb.Network([square]), tb.Plot(points, tb.Histogram(numbers))]:
        assert not re.search(r"\b(nan|inf)\b", re.sub(r'"data:[^"]*"', "", part.html()))
        parsed(part)


def test_text_stays_text():
    nasty = '</svg><script>&"'
    for part in [
        tb.Matrix([[1]], rows=[nasty], x=nasty, scale=tb.Sequential(nasty), picks="p"),
        tb.Gallery([[[1]]], captions=[nasty], title=nasty),
        tb.Tree(tb.Node(nasty, [tb.Node(nasty, edge=nasty)])),
        tb.Graph({nasty: nasty, 1: ""}, [(nasty, 1, nasty)], picks="p"),
        tb.Network([[[1]]], names=[nasty] * 2),
    ]:
        assert "<script" not in part.html()
        assert nasty in parsed(part).itertext()


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (lambda: tb.Image(np.zeros(64)), "Use reshape"),
        (lambda: tb.Matrix(np.eye(2), rows="abc"), "2 rows, and 3 names"),
        (lambda: tb.Graph({1: "a", 2: "b"}, [(1, 2), (2, 1)]), "in a circle"),
        (lambda: tb.Graph({1: "a"}, [(1, 2)]), "no node called 2"),
        (lambda: tb.Network([np.eye(2), np.eye(3)]), "as many inputs"),
        (lambda: tb.Tree(tb.Node("a", [tb.Node("b")] * 2)).regions(), "cut="),
        (lambda: tb.Points((1, 1), values=[1]), "scale="),
        (lambda: tb.Diverging("", 1, 2), "between its ends"),
        (lambda: tb.picks(3, start=[0, 1], most=1), "hold all of"),
    ],
)
def test_a_mistake_comes_with_its_remedy(mistake, remedy):
    with pytest.raises(LessonError, match=remedy):
        mistake()


def test_a_pick_too_many_takes_out_the_oldest_even_after_saving():
    field, stored = Picks("", (), range(9), most=2), []
    for key in "725":
        stored = field.store(field.read(field.after(stored, {"key": key})))
    assert stored == [2, 5]
    assert field.after(stored, {"key": "5"}) == [2]
    assert [event["key"] for event in field.events_to("p", stored, {2, 8})] == ["5", "8"]
    assert max(map(len, [*field.sweep(), *field.every(), field.sample(tb.Seeded(1))])) == 2
    with pytest.raises(Unreadable):
        field.read([1, 2, 3])


def test_marks_that_share_a_scale_share_its_bar():
    scale = tb.Sequential("height", 0, 1)
    marks = [tb.Points([(x, 0)], values=[x], scale=scale) for x in (0, 1)]
    assert tb.Plot(*marks).html().count("color-bar") == 1
