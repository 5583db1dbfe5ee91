import numpy as np

from tinkerbook import Axis, Exercise, Histogram, Line, Plot, read_csv

exercise = Exercise()


@exercise.solution
def density(x, mean, std):
    """Return the normal density at each value of the array x.

    mean and std are numbers, and std is above 0.
    """
    z = (x - mean) / std
    return np.exp(-(z**2) / 2) / (std * np.sqrt(2 * np.pi))


density.case("the standard bell", x=[0, 1, -1], mean=0, std=1)
density.case("a narrow bell", x=[4, 5], mean=4, std=0.25)
density.case("a very narrow bell", x=[0, 1e-13], mean=0, std=1e-13)
density.hint("Find `z = (x - mean) / std` first. The top of the fraction is `np.exp(-z**2 / 2)`.")


@density.generate
def _(rng):
    unit = rng.choice([1, 1, 1e-4, 1e4])
    x = rng.integers(-6, 7, rng.integer(1, 6))
    return {"x": x * unit, "mean": rng.integer(-3, 4) * unit, "std": rng.choice([2, 3.5]) * unit}


density.mistake("Divide by `std` too: a wider bell must be lower.", lambda right, std: right * std)
density.mistake(
    "`std` is the standard deviation, so the exponent needs its square.",
    lambda x, mean, std: density(x, mean, std**0.5) / std**0.5,
)
density.mistake(
    "The exponent is missing its half.",
    lambda x, mean, std: density(x, mean, std / 2**0.5) / 2**0.5,
)


@exercise.solution
def responsibilities(x, shares, means, stds):
    """Return an array with a row per value and a column per bell.

    Each row adds up to 1. No value is so far away that all of
    its densities round to 0.
    """
    heights = np.column_stack(
        [shares[j] * density(x, means[j], stds[j]) for j in range(len(means))]
    )
    return heights / heights.sum(axis=1, keepdims=True)


responsibilities.case("equal bells", x=[2, 3, 5], shares=[0.5, 0.5], means=[2, 4], stds=[1, 1])
responsibilities.case("unequal shares", x=[3], shares=[0.9, 0.1], means=[2, 4], stds=[1, 1])
responsibilities.case("far from both", x=[14], shares=[0.5, 0.5], means=[2, 1], stds=[1, 1.1])
responsibilities.hint("Column `j` starts as `shares[j] * density(x, means[j], stds[j])`.")
responsibilities.hint("Divide by `heights.sum(axis=1, keepdims=True)`.")


@responsibilities.generate
def _(rng):
    k = rng.integer(1, 5)
    return {
        "x": rng.uniform(-5, 5, rng.integer(1, 7)).round(1),
        "shares": np.diff([0, *np.sort(rng.permutation(9)[: k - 1] + 1), 10]) / 10,
        "means": rng.integers(-4, 5, k),
        "stds": rng.uniform(0.8, 4, k).round(1),
    }


responsibilities.mistake(
    "The shares are left out. Multiply each density by its bell's share.",
    lambda x, shares, means, stds: responsibilities(x, np.ones(len(shares)), means, stds),
)
responsibilities.mistake(
    "Those are the heights. Divide each row by its sum.",
    lambda x, shares, means, stds: shares * density(x[:, None], means, stds),
)
responsibilities.mistake(
    "That has a row for each bell. Give a row for each value.", lambda right: right.T
)


@exercise.solution
def m_step(x, r):
    """Return the new (shares, means, stds), as three arrays.

    r holds the responsibilities, with a row per value. No column
    is all 0. Measure each std around the bell's new mean.
    """
    counts = r.sum(axis=0)
    means = x @ r / counts
    variances = (r * (x[:, None] - means) ** 2).sum(axis=0) / counts
    return counts / len(x), means, np.sqrt(variances)


m_step.case("hard clusters", x=[1, 3, 6, 12], r=[[1, 0], [1, 0], [0, 1], [0, 1]])
m_step.case("a shared point", x=[0, 3, 9], r=[[1, 0], [0.5, 0.5], [0, 1]])
m_step.case("a bell with no spread", x=[2, 2, 6, 12], r=[[1, 0], [1, 0], [0, 1], [0, 1]])
m_step.case("a bell with almost no share", x=[1, 3], r=[[1, 1e-20], [1, 3e-20]])
m_step.hint("`r.sum(axis=0)` gives each bell's $n_j$, and `x @ r` the sums for the means.")
m_step.hint("`(x[:, None] - means) ** 2` has the shape of `r`.")


@m_step.generate
def _(rng):
    rows, k = rng.integer(2, 7), rng.integer(1, 4)
    r = [np.diff([0, *np.sort(rng.permutation(9)[: k - 1] + 1), 10]) / 10 for _ in range(rows)]
    return {"x": (rng.permutation(19)[:rows] - 9) * rng.choice([1, 1e-4, 1e4]), "r": np.array(r)}


m_step.mistake(
    "Those are the variances. Take their square roots.",
    lambda right: (right[0], right[1], right[2] ** 2),
)
m_step.mistake(
    "The shares must add up to 1. Divide each bell's count by the number of values.",
    lambda right, x: (right[0] * len(x), right[1], right[2]),
)
m_step.mistake(
    "Divide each variance by its bell's own count, and not by the number of values.",
    lambda right: (right[0], right[1], right[2] * np.sqrt(right[0])),
)


@m_step.picture
def _(yours):
    x, along = read_csv("waits.csv").numbers("minutes"), np.linspace(0, 12, 121)
    bells = np.array([[0.5, 0.5], [2, 10], [1, 1]])
    for _ in range(15):
        bells = np.array(yours(x, responsibilities(x, *bells)), dtype=float)
    plot = Plot(
        Histogram(x, np.arange(13), shares=True, color="grey", name="the waits"),
        Line(
            along, density(along[:, None], *bells[1:]) @ bells[0], color="purple", name="your fit"
        ),
        x=Axis("wait in minutes", 0, 12),
        y=Axis("density", 0, 0.5),
        aspect=2.2,
        alt="The mixture after 15 rounds with your M step, over a histogram of the waits.",
    )
    return [plot]
