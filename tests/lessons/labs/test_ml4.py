"""The labs of ML4, one step away from their solutions."""

from support.labs import NativeLab
from support.sites import COURSE


def lab(folder):
    return NativeLab(COURSE, f"ml4/{folder}")


def test_relabelling_does_not_stand_in_for_finding_a_split():
    cakes = lab("1-one-good-question")
    notes = cakes.pick("flipped", 6, 7, 8, 9)["notes"]
    assert "original labels" in notes["raise_accuracy"]
    assert "both classes" in notes["no_gain"]


def test_the_split_that_corrects_a_mistake_does_not_have_the_largest_gain():
    reply = lab("1-one-good-question").set(feature="sugar", threshold=47)
    assert "raise_accuracy" in reply["earned"]
    assert "Another split" in reply["notes"]["largest_gain"]


def test_pruning_forgets_the_splits_below_and_units_change_no_leaf():
    tree = lab("2-growing-a-tree")
    for key in (2, 5):
        tree.send("press", name="split")
        tree.pick("chosen", key)
    for kind in ("seconds", "squared"):
        assert "same cakes" in tree.set(kind=kind)["notes"]["change_the_tree"]
    tree.pick("chosen", 0)
    tree.send("press", name="prune")
    assert "three leaves" in tree.send("press", name="split")["notes"]["change_the_tree"]


def test_a_poor_fit_does_not_stand_in_for_extrapolation():
    assert "to 0 first" in lab("3-trees-for-numbers").set(day=30)["notes"]["far_from_the_trend"]


def test_equal_trees_are_not_a_forest():
    forest = lab("4-forests")
    forest.pick("well", 0)
    notes = forest.set(stumps=True, trees=60)["notes"]
    assert "all the same" in notes["bias_remains"]
    assert "none is out of bag" in notes["memorised_well"]


def test_copies_of_two_stumps_are_not_sixty_different_trees():
    notes = lab("4-forests").set(stumps=True, one_feature=True, trees=60)["notes"]
    assert "only two different stumps" in notes["bias_remains"]


def test_the_first_threshold_gains_nothing_the_second_time():
    notes = lab("5-boosting").set(threshold=6.5, rounds=1)["notes"]
    assert "has 0% of" in notes["second_stump"]


def test_a_model_with_no_columns_predicts_the_common_class_and_earns_nothing():
    bench = lab("6-what-did-it-use")
    bench.set(kind="forest")
    reply = bench.pick("used", 4, 3, 2, 0, 1)
    assert "Fewer removals" in reply["notes"]["remove_the_information"]
    assert "60" in reply["view"]


def test_with_no_bootstrap_the_out_of_bag_error_says_why_it_has_no_number():
    assert "none left out<" in lab("4-forests").send()["view"]
