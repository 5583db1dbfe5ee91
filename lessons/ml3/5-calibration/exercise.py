import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points, Seeded

exercise = Exercise()
sigmoid = exercise.builds_on("ml3/scores-to-chances", "sigmoid")


def forecasts(rng):
    # No probability is on the edge of a bin, where rounding would decide.
    rows = rng.integer(1, 10)
    return {"p": (10 * rng.integers(0, 100, rows) + 5) / 1000, "y": rng.integers(0, 2, rows)}


@exercise.solution
def brier_score(p, y):
    """Return the mean squared gap between probabilities and labels.

    y holds 0s and 1s. There is at least one example.
    """
    return np.mean((p - y) ** 2)


brier_score.case("the worked example", p=[0.8, 0.8, 0.8, 0.8, 0.8], y=[1, 1, 1, 1, 0])
brier_score.case("sure, and wrong once", p=[1.0, 0.0, 0.0], y=[1, 0, 1])
brier_score.generate(forecasts)
brier_score.hint("It is the MSE, with the labels as the targets.")
brier_score.mistake("That is the sum. Take the mean.", lambda right, y: right * len(y))
brier_score.mistake("Square each gap.", lambda p, y: np.abs(p - y).mean())
brier_score.mistake("Square each gap before you take the mean.", lambda p, y: np.mean(p - y) ** 2)


@exercise.solution
def reliability(p, y, bins):
    """Return two arrays: each bin's mean p, and its mean y.

    Cut 0 to 1 into that many equal bins, lowest first. A value on
    an edge goes in the higher bin, but 1 goes in the last bin.
    Leave out the empty bins.
    """
    bin_of = np.minimum((p * bins).astype(int), bins - 1)
    used = np.unique(bin_of)
    means = [p[bin_of == k].mean() for k in used]
    shares = [y[bin_of == k].mean() for k in used]
    return np.array(means), np.array(shares)


reliability.case("two bins", p=[0.1, 0.3, 0.7, 0.8, 0.9], y=[0, 1, 1, 0, 1], bins=2)
reliability.case("empty bins", p=[0.9, 0.1, 0.8], y=[1, 0, 0], bins=4)
reliability.case("on an edge", p=[0.0, 0.4, 0.5, 0.7], y=[0, 0, 1, 0], bins=2)
reliability.case("a probability of 1", p=[0.8, 1.0], y=[0, 1], bins=4)
reliability.case("a bin of zeros", p=[0.0, 0.0, 0.9], y=[0, 1, 1], bins=2)
reliability.case("a hair below an edge", p=[0.499999999999, 0.7], y=[0, 1], bins=2)
reliability.hint("`(p * bins).astype(int)` numbers each example's bin. Only $p = 1$ needs mending.")
reliability.hint("Loop over `np.unique` of those numbers, and take both means with a mask.")


@reliability.generate
def _(rng):
    return {**forecasts(rng), "bins": rng.choice([1, 2, 3, 4, 5, 10])}


@reliability.picture
def _(yours):
    rng = Seeded(5)
    z = rng.normal(0, 1.5, 2000)
    y = (rng.uniform(0, 1, 2000) < sigmoid(z)).astype(int)
    marks = []
    for factor, color, name in [(1, "green", "calibrated"), (3, "purple", "overconfident")]:
        means, shares = yours(sigmoid(factor * z), y, 6)
        marks += [Line(means, shares, color=color, name=name), Points(means, shares, color=color)]
    plot = Plot(
        Line([0, 1], [0, 1], color="grey", dashed=True),
        *marks,
        x=Axis("mean probability", 0, 1),
        y=Axis("share of positives", 0, 1),
        title="Your diagram of two models, on 2,000 examples",
        alt="Your reliability diagram. The calibrated model should follow the diagonal, and the "
        "overconfident one should be flatter.",
    )
    return [plot]


def by_bins(p, y, bin_of, wanted):
    masks = [bin_of == k for k in wanted]
    return tuple(np.array([v[m].mean() if m.any() else np.nan for m in masks]) for v in (p, y))


reliability.mistake("Return the mean probabilities first.", lambda right: right[::-1])
reliability.mistake(
    "An empty bin has no mean. Leave it out.",
    lambda p, y, bins: by_bins(p, y, np.minimum(np.floor(p * bins), bins - 1), range(bins)),
)
reliability.mistake(
    "A probability of 1 has a bin of its own. Put it in the last bin.",
    lambda p, y, bins: by_bins(p, y, np.floor(p * bins), np.unique(np.floor(p * bins))),
)
reliability.mistake(
    "A probability of 1 is left out. Put it in the last bin.",
    lambda p, y, bins: reliability(p[p < 1], y[p < 1], bins),
)
reliability.mistake(
    "Those are the bins' middles. Use the mean of the probabilities in each bin.",
    lambda right, bins: ((np.floor(right[0] * bins) + 0.5) / bins, right[1]),
)


@exercise.solution
def with_temperature(p, T):
    """Return the probabilities after dividing their logits by T.

    Each p is above 0 and below 1, and T is from 0.1 to 100.
    """
    logits = np.log(p / (1 - p))
    return sigmoid(logits / T)


with_temperature.case("less sure", p=[0.1, 0.5, 0.9], T=2)
with_temperature.case("more sure", p=[0.75], T=0.5)
with_temperature.case("very sure at first", p=[0.00001, 0.9999], T=10)
with_temperature.case("surer still", p=[1e-20, 0.999999999999], T=50)
with_temperature.hint("There are three steps: to logits, divide, and back through `sigmoid`.")


@with_temperature.generate
def _(rng):
    return {"p": forecasts(rng)["p"], "T": rng.choice([0.1, 0.4, 1, 1.5, 3, 100])}


with_temperature.mistake(
    "That multiplies the logits by `T`. Divide them.", lambda p, T: with_temperature(p, 1 / T)
)
with_temperature.mistake(
    "`p` holds probabilities. Turn them into logits before you divide.", lambda p, T: sigmoid(p / T)
)
with_temperature.mistake(
    "Those are the new logits. Turn them back into probabilities.",
    lambda p, T: np.log(p / (1 - p)) / T,
)
with_temperature.mistake(
    "The logit is the logarithm of the odds, `p / (1 - p)`, not of `p`.",
    lambda p, T: sigmoid(np.log(p) / T),
)
