import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Seeded

exercise = Exercise()


def refits(rng):
    count, places = rng.integer(2, 7), rng.integer(1, 6)
    truth = rng.uniform(-10, 25, places).round(1)
    predictions = truth + rng.normal(0, 3, places) + rng.normal(0, 2, (count, places))
    unit = rng.choice([1, 1, 2.0**-14, 1e5])
    return {"predictions": predictions.round(1) * unit, "truth": truth * unit}


def whole_refits(rng):
    """Whole numbers, with repeats and zeros."""
    count, places = rng.integer(2, 6), rng.integer(1, 5)
    predictions, truth = rng.integers(-2, 4, (count, places)), rng.integers(-2, 4, places)
    return {"predictions": predictions, "truth": truth}


@exercise.solution
def squared_bias(predictions, truth):
    """Return the squared bias, averaged over the places.

    predictions has a row per refit and a column per place.
    """
    bias = predictions.mean(axis=0) - truth
    return np.mean(bias**2)


WORKED = [[15], [17], [19], [21]]
squared_bias.case("the worked example", predictions=WORKED, truth=[21])
squared_bias.case("right on average", predictions=[[0, 9], [4, 1]], truth=[2, 5])
squared_bias.case("too high, then too low", predictions=[[4, 2], [4, 2], [4, 2]], truth=[1, 5])
squared_bias.case("a single refit", predictions=[[1, 7]], truth=[2, 4])
squared_bias.hint("`predictions.mean(axis=0)` is the average refit: one number for each place.")
squared_bias.hint("Subtract the truth, square, and only then take the mean over the places.")
squared_bias.generate(refits)
squared_bias.generate(count=8)(whole_refits)

squared_bias.mistake(
    "That includes the variance. Average the refits first, and then square.",
    lambda predictions, truth: np.mean((predictions - truth) ** 2),
)
squared_bias.mistake(
    "Too high at one place cancelled too low at another. Square each bias first.",
    lambda predictions, truth: np.mean(predictions - truth) ** 2,
)
squared_bias.mistake(
    "That is the mean bias. Square it at each place.",
    lambda predictions, truth: np.mean(predictions - truth),
)
squared_bias.mistake(
    "You added the places up. Take their mean.", lambda right, truth: right * len(truth)
)


@exercise.solution
def variance(predictions):
    """Return the variance of the refits, averaged over the places.

    At each place, divide by the number of refits.
    """
    gaps = predictions - predictions.mean(axis=0)
    return np.mean(gaps**2)


variance.case("the worked example", predictions=WORKED)
variance.case("refits that agree", predictions=[[1, 5, 9], [1, 5, 9]])
variance.case("one place in doubt", predictions=[[3, 0], [3, 6]])
variance.case("a single refit", predictions=[[1, 7]])
variance.hint("The truth plays no part. Measure each refit from the average refit.")
variance.hint("Square `predictions - predictions.mean(axis=0)`, and take the mean of it all.")
variance.generate(lambda rng: {"predictions": refits(rng)["predictions"]})
variance.generate(count=8)(lambda rng: {"predictions": whole_refits(rng)["predictions"]})

variance.mistake(
    "You measured from one overall mean. Each place has its own: pass `axis=0`.",
    lambda predictions: predictions.var(),
)
variance.mistake(
    "That is how each curve varies from place to place. Compare refits: `axis=0`.",
    lambda predictions: predictions.var(axis=1).mean(),
)
variance.mistake(
    "That is the standard deviation. The variance has no square root.",
    lambda predictions: predictions.std(axis=0).mean(),
)


@exercise.solution
def expected_error(predictions, truth, noise):
    """Return the expected squared error on a new reading.

    Average it over the places. noise is the standard deviation
    of a reading.
    """
    missed = squared_bias(predictions, truth) + variance(predictions)
    return missed + noise**2


expected_error.case("no noise", predictions=WORKED, truth=[21], noise=0)
expected_error.case("a perfect model", predictions=[[2, 5], [2, 5]], truth=[2, 5], noise=3)
expected_error.case("a single refit", predictions=[[1, 7]], truth=[2, 2], noise=1)
expected_error.hint("Add three parts. You have written two of them, and the third is $\\sigma^2$.")
expected_error.generate(lambda rng: refits(rng) | {"noise": rng.choice([0, 0.5, 1.5, 2, 3])})
expected_error.generate(count=8)(
    lambda rng: whole_refits(rng) | {"noise": rng.choice([0.01, 2, 500])}
)

expected_error.mistake(
    "A new reading has noise of its own. Add `noise**2`.",
    lambda predictions, truth: expected_error(predictions, truth, 0),
)
expected_error.mistake(
    "`noise` is a standard deviation. Square it, like the other two parts.",
    lambda predictions, truth, noise: expected_error(predictions, truth, 0) + noise,
)


@expected_error.picture
def _(yours):
    x, degrees = np.linspace(-1, 1, 12), range(9)
    truth = 5 * np.sin(3 * x + 1)
    y, new_y = truth + Seeded(1).normal(0, 3, (2, 300, len(x)))
    fits = [(np.vander(x, p + 1) @ np.polyfit(x, y.T, p)).T for p in degrees]
    measured = [np.mean((new_y - fit) ** 2) for fit in fits]
    summed = [float(yours(fit, truth, 3)) for fit in fits]
    plot = Plot(
        Line(degrees, measured, color="orange", faint=True, width=7, name="on new readings"),
        Line(degrees, summed, color="purple", name="your sum"),
        x=Axis("degree p", 0, 8),
        y=Axis("error", 0),
        aspect=2.4,
        alt="Your expected error at each degree, over that of 300 refits on new readings.",
    )
    return [plot]
