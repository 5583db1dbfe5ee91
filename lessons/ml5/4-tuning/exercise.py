import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Rule, Seeded

exercise = Exercise()


def best_near_a_hundredth(value):
    return -abs(np.log10(value) + 2)


def larger_is_better(value):
    return value


def all_equal(value):
    return 0.8


@exercise.solution(tiny=True)
def random_search(score, low, high, u):
    """Return the value with the highest score(value).

    Each number in u, from 0 to 1, gives one value to try, on a
    log scale: low * (high / low) ** u. Here 0 < low < high.
    If several values tie, return the first.
    """
    return max(low * (high / low) ** u, key=score)


RANGE = {"low": 0.0001, "high": 1}
random_search.case("three trials", score=best_near_a_hundredth, **RANGE, u=[0, 0.5, 0.75])
random_search.case("the last is best", score=larger_is_better, low=1, high=100, u=[0.25, 0.5])
random_search.case("a tie", score=all_equal, **RANGE, u=[0.5, 1, 0])
random_search.case("tiny scores", score=larger_is_better, low=1e-14, high=1e-12, u=[0.25, 0.5])
random_search.hint("`low * (high / low) ** u` gives all the values. Score them one at a time.")
random_search.hint("`np.argmax(scores)` is the place of the first highest score.")


@random_search.generate
def _(rng):
    return {
        "score": rng.choice([best_near_a_hundredth, larger_is_better, all_equal]),
        "low": rng.choice([1e-8, 0.0003, 0.02]),
        "high": rng.choice([0.07, 1, 500]),
        "u": rng.uniform(0, 1, rng.integer(1, 8)).round(3),
    }


random_search.mistake(
    "That is the best score. Return the value that earned it.", lambda score, right: score(right)
)
random_search.mistake(
    "Those values are evenly spread, so nearly all are large. Use the log scale.",
    lambda score, low, high, u: max(low + (high - low) * u, key=score),
)
random_search.mistake(
    "That value has the lowest score. Here a higher score is better.",
    lambda score, low, high, u: min(low * (high / low) ** u, key=score),
)


@exercise.solution
def nested_score(inner, outer):
    """Return the mean outer score of the settings that inner chooses.

    Both tables have a row per outer fold and a column per
    setting. In each row, the highest inner score chooses the
    setting. If several tie, the first does.
    """
    return outer[np.arange(len(outer)), inner.argmax(axis=1)].mean()


nested_score.case("the worked example", inner=[[86, 82], [80, 84]], outer=[[79, 83], [78, 81]])
nested_score.case("a tie", inner=[[70, 90, 90]], outer=[[88, 75, 85]])
nested_score.case("nearly a tie", inner=[[0.9, 0.900000000001]], outer=[[0.8, 0]])
nested_score.hint("`inner.argmax(axis=1)` gives the column that each fold chooses.")


@nested_score.generate
def _(rng):
    shape, sign = (rng.integer(1, 6), rng.integer(1, 5)), rng.choice([1, 1, -1])
    return {
        "inner": sign * rng.integers(5, 10, shape) / 10,
        "outer": sign * rng.uniform(0.5, 1, shape).round(2),
    }


nested_score.mistake(
    "Those are the winners' inner scores, which include their luck. Report the outer ones.",
    lambda inner: inner.max(axis=1).mean(),
)
nested_score.mistake(
    "The outer scores chose the setting. They may only judge it.",
    lambda outer: outer.max(axis=1).mean(),
)
nested_score.mistake(
    "You chose one setting for all folds. Each fold must choose from its own inner scores.",
    lambda inner, outer: outer[:, inner.mean(axis=0).argmax()].mean(),
)


@exercise.solution
def lead_interval(right_a, right_b, samples):
    """Return (low, high): a 95% interval for A's lead in accuracy.

    right_a and right_b say, with a boolean per test row, whether
    each model was right. Each row of samples holds the row
    numbers of one bootstrap sample. A lead is a fraction, such
    as 0.03. Use np.percentile(leads, [2.5, 97.5]).
    """
    leads = right_a[samples].mean(axis=1) - right_b[samples].mean(axis=1)
    return tuple(np.percentile(leads, [2.5, 97.5]))


A, B = [True, True, False, True], [True, False, True, False]
lead_interval.case("one sample", right_a=A, right_b=B, samples=[[0, 1, 1, 3]])
lead_interval.case("two samples", right_a=A, right_b=B, samples=[[0, 1, 1, 3], [2, 2, 0, 1]])
lead_interval.case("equal models", right_a=A, right_b=A, samples=[[0, 1, 1, 3], [2, 2, 0, 1]])
lead_interval.hint("`right_a[samples]` has a row per sample. Its row means are A's accuracies.")
lead_interval.hint("NumPy cannot subtract booleans, so take the means first.")


@lead_interval.generate
def _(rng):
    n = rng.integer(3, 8)
    right_a, right_b = rng.uniform(0, 1, (2, n)) < 0.6
    return {
        "right_a": right_a,
        "right_b": right_b,
        "samples": rng.integers(0, n, (rng.integer(2, 8), n)),
    }


lead_interval.mistake(
    "That is B's lead over A. Subtract the other way round.", lambda right: (-right[1], -right[0])
)
lead_interval.mistake(
    "Give fractions, and not percentage points.", lambda right: (100 * right[0], 100 * right[1])
)
lead_interval.mistake(
    "You averaged across the samples. Each sample is a row, so use `axis=1`.",
    lambda right_a, right_b, samples: lead_interval(right_a, right_b, samples.T),
)


@lead_interval.picture
def _(yours):
    sizes, ends = [100, 200, 400, 800], []
    for n in sizes:
        place = np.arange(n) % 100
        samples = Seeded(n).integers(0, n, (150, n))
        ends.append(yours(place >= 5, (place < 5) | (place >= 13), samples))
    plot = Plot(
        Rule(y=0, color="red", name="no lead"),
        Line(sizes, np.array(ends, float).T, color="purple", name="the ends of your interval"),
        x=Axis("test rows", 0, 900),
        y=Axis("A's lead"),
        aspect=2.2,
        alt="Your interval for a lead of 0.03. It should narrow as the test set grows.",
    )
    return [plot]
