import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tinkerbook as tb
from support.marks import FRAME, TEN, assert_well_formed, loops
from tinkerbook.core.faults import LessonError
from tinkerbook.core.view.parts import render_parts
from tinkerbook.core.view.plot.scales import Frame

ANY_FLOAT = st.floats() | st.floats(-5, 5)


def test_points_stand_where_their_data_says_and_classes_differ_by_shape():
    drawn = tb.Points([(2, 7.5), (10, 0)], group=[-1, 1]).draw(FRAME)
    assert '<use href="#mark-circle" x="20.00%" y="25.00%">' in drawn
    assert '<use href="#mark-square" x="100.00%" y="100.00%">' in drawn


def test_a_point_beyond_the_axes_is_an_arrow_at_the_edge():
    drawn = tb.Points([(5, 1e30), (-3, 5)]).draw(FRAME)
    assert '#mark-up" x="50.00%" y="0.00%"' in drawn
    assert '#mark-left" x="0.00%" y="50.00%"' in drawn


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (tb.Axis("", 0, 1), ["0", "0.2", "0.4", "0.6", "0.8", "1"]),
        (tb.Axis("", -7, 13), ["−5", "0", "5", "10"]),
        (tb.Axis("", 1e-7, 100, log=True), ["10⁻⁶", "0.0001", "0.01", "1", "100"]),
    ],
)
def test_ticks_are_round(axis, texts):
    assert [text for _, text in axis.labelled_ticks(5)] == texts


def test_equal_scales_set_the_aspect():
    assert "--aspect:2;" in tb.Plot(x=TEN, y=tb.Axis("y", 0, 5), equal=True).html()


def test_a_drag_inverts_a_logarithmic_scale():
    frame = Frame(tb.Axis("", 0.01, 100, log=True), TEN)
    assert Frame.from_json(frame.to_json()).point_at(0.75, 0.1) == pytest.approx((10, 9))


def test_a_boundary_follows_its_equation_across_the_frame():
    [ends] = loops(tb.Boundary((1, 2), -12, level=1).path(FRAME))
    assert ends @ (1, 2) - 12 == pytest.approx([1, 1], abs=0.01)
    assert ends[:, 0].min() < 0 and ends[:, 0].max() > 10


def test_a_line_breaks_where_it_is_undefined():
    pieces = loops(tb.Line([0, 1, 2, 3, 4], [1, 1, np.nan, 2, 2]).path(FRAME))
    assert [len(piece) for piece in pieces] == [2, 2]


def test_contours_lie_on_their_level_with_a_loop_for_each_edge():
    grid = tb.Grid(TEN, TEN)
    radius = np.linalg.norm(grid.points - 5, axis=1)
    rings = [
        np.linalg.norm(loop - 5, axis=1) for loop in loops(grid.above(FRAME, -abs(radius - 3), -1))
    ]
    assert sorted(ring.mean() for ring in rings) == pytest.approx([2, 4], abs=0.01)
    assert max(ring.std() for ring in rings) < 0.01


@given(st.integers(0, 1000))
def test_a_region_holds_exactly_the_grid_points_above_its_level(seed):
    grid = tb.Grid(TEN, TEN, size=6)
    values = np.sign(tb.Seeded(seed).normal(0, 1, 36))
    (x, y), crossings = (grid.points + 0.001).T, 0
    for loop in loops(grid.above(FRAME, values, 0)):
        for (x0, y0), (x1, y1) in zip(loop, np.roll(loop, 1, axis=0), strict=True):
            if y0 != y1:
                crossings += ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    assert np.all(crossings % 2 == (values > 0))


@given(st.lists(st.tuples(ANY_FLOAT, ANY_FLOAT), max_size=5), st.booleans())
def test_any_numbers_draw_well_formed(rows, log):
    points = np.array(rows).reshape(-1, 2)
    x, y = points.T
    marks = [tb.Points(points), tb.Line(x, y), tb.Rings(points), tb.Area(x, 0, y), tb.Bars(y)]
    marks += [tb.Arrows((0, 0), points), tb.Rectangles((0, 0), points)]
    assert_well_formed(tb.Plot(*marks, y=tb.Axis(log=log)))


def test_text_stays_text():
    nasty = '</svg><script>&"'
    points = tb.Points([(1, 1)], labels=[nasty], name=nasty, picks="p")
    plot = tb.Plot(points, x=tb.Axis(nasty), y=tb.Axis(names=[nasty] * 2), title=nasty, alt=nasty)
    table = tb.Table([nasty], [[tb.Cell(nasty, picks="p", key=nasty)]], title=nasty)
    for part in (plot, table, tb.Note(nasty), tb.Readout(nasty, nasty)):
        assert "<script" not in part.html()
        assert nasty in ElementTree.fromstring(part.html()).itertext()


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (lambda: tb.Points([1, 2, 3]), "column_stack"),
        (lambda: tb.Plot([tb.Points((1, 1))]), "Unpack a list"),
        (lambda: tb.Plot(tb.Line([1], [1], color="teal")).html(), "Use one of: blue"),
        (lambda: tb.Plot(x=tb.Axis("x", 0, 1, log=True)).html(), "above 0"),
    ],
)
def test_a_mistake_comes_with_its_remedy(mistake, remedy):
    with pytest.raises(LessonError, match=remedy):
        mistake()


@pytest.mark.parametrize(
    ("x", "y", "rows"),
    [
        ([1, 2], [3, 4], [(1, 3), (2, 4)]),
        (5, [3, 4], [(5, 3), (5, 4)]),
        (range(2), 0, [(0, 0), (1, 0)]),
        (1, 2, [(1, 2)]),
        ([], 2, []),
    ],
)
def test_points_can_be_given_as_two_lists(x, y, rows):
    assert tb.Points(x, y).draw(FRAME) == tb.Points(rows).draw(FRAME)


@pytest.mark.parametrize(("x", "y"), [([1, 2], [3]), ([[1, 2]], 3)])
def test_lists_that_do_not_pair_up_are_refused(x, y):
    with pytest.raises(LessonError, match="two lists of one length"):
        tb.Points(x, y)


def test_residuals_run_from_each_point_to_its_prediction():
    mark = tb.Residuals([1, 4], [2, 9], [5, 6])
    assert np.allclose(loops(mark.path(FRAME)), [[(1, 2), (1, 5)], [(4, 9), (4, 6)]])
    assert 'class="line red"' in mark.draw(FRAME)


def test_ten_classes_each_have_their_own_look_and_an_eleventh_is_a_fault():
    grid = tb.Grid(TEN, TEN, size=12)
    centres = np.column_stack([np.arange(11), np.arange(11)])
    scores = -np.linalg.norm(grid.points[:, None] - centres, axis=2)
    points = tb.Points(centres[:10], group=range(10)).draw(FRAME)
    colors = re.findall(r'class="points (\w+)', points)
    assert len(set(colors)) == len(set(re.findall(r"#mark-\w+", points))) == 10
    regions = tb.Regions(grid, scores[:, :10]).draw(FRAME)
    assert re.findall(r'd="M[^"]+" class="region (\w+)', regions) == colors
    with pytest.raises(LessonError, match="10 classes apart, and this one has 11"):
        tb.Points(centres, group=range(11))
    with pytest.raises(LessonError, match="10 classes apart, and this one has 11"):
        tb.Regions(grid, scores)


def label_boxes(plot, width, height):
    """Left, right and baseline of each label, for letters 6.5 px wide."""
    for text in ElementTree.fromstring(plot.html()).iterfind(".//text[@text-anchor]"):
        x, y = (float(text.get(name)[:-1]) / 100 for name in "xy")
        length = 6.5 * len(text.text)
        before = {"start": 0, "middle": length / 2, "end": length}[text.get("text-anchor")]
        left = x * width + float(text.get("dx")) - before
        yield left, left + length, y * height + float(text.get("dy"))


@given(st.lists(st.tuples(st.floats(3, 7), st.floats(3, 7)), min_size=1, max_size=5))
def test_labels_never_overlap_at_any_size(rows):
    marks = tb.Points(rows, labels=["−12.5"] * len(rows)), tb.Text(rows[0], "the first")
    plot = tb.Plot(*marks, x=TEN, y=TEN)
    for size in [(300, 160), (300, 270), (700, 440)]:
        boxes = list(label_boxes(plot, *size))
        assert len(boxes) == len(rows) + 1
        for (left, right, base), (start, end, other) in combinations(boxes, 2):
            assert right <= start or end <= left or abs(base - other) >= 11


def test_crowded_names_take_more_rows_and_crowded_numbers_give_way():
    def ticks(axis):
        drawn = ElementTree.fromstring(tb.Plot(x=axis).html()).find(".//g[@class='x-ticks']")
        return [text.get("class") or text.get("dy") for text in drawn]

    assert ticks(tb.Axis(names=["fig", "pear", "plum"])) == ["16"] * 3
    assert ticks(tb.Axis(names=["blackcurrant"] * 6)) == ["16", "30"] * 3
    assert ticks(tb.Axis("", 0, 100, ticks=[0, 10, 12, 50])) == ["16", "16", "crowded", "16"]


@pytest.mark.parametrize(
    ("label", "name"), [("Train on age", "Train on age: no"), ("No age", "No age")]
)
def test_a_cells_button_is_named_by_its_visible_words_too(label, name):
    cell = tb.Cell("no", picks="used", key=0, label=label)
    assert f'aria-label="{name}"' in render_parts([tb.Table(["Used"], [[cell]])])
