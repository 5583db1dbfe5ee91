import numpy as np

from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution
def total(x):
    """Return the sum of x."""
    return np.sum(x)


@exercise.solution
def average(x):
    """Return the mean of x."""
    return total(x) / len(x)


def numbers(rng):
    return {"x": rng.uniform(-9, 9, rng.integer(1, 6)).round(2)}


total.case("two numbers", x=[1, 2])
total.generate(numbers)
total.hint("Add them up.")
total.hint("`np.sum` does that.")
average.case("two numbers", x=[1, 2])
average.generate(numbers)
average.hint("Divide by $n$.")


@total.mistake("That is the <largest>.")
def _(x):
    return x.max()
