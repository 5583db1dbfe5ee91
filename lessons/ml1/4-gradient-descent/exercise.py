import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points

exercise = Exercise()

MORNING = {"x": [-1, 0, 1, 2, 3], "y": [2, 2, 5, 6, 10]}


def rows(rng):
    n = rng.integer(1, 8)
    x = rng.choice([rng.uniform(-3, 3, n).round(1), rng.integers(-3, 4, n)])
    return {"x": x, "y": (rng.integers(-9, 10, n) * rng.choice([1, 1, 0.1, 1000])).round(1)}


def line_and_rows(rng):
    return {"w": round(rng.number(-3, 3), 1), "b": rng.integer(-8, 9) / 2, **rows(rng)}


@exercise.solution
def gradient(x, y, w, b):
    """Return (dw, db): the MSE's derivatives for w and for b."""
    r = y - (w * x + b)
    return -2 * np.mean(r * x), -2 * np.mean(r)


gradient.case("one row", w=1, b=1, x=[3], y=[6])
gradient.case("the worked example", w=0, b=0, **MORNING)
gradient.case("at the bottom", w=2, b=3, **MORNING)
gradient.generate(line_and_rows)
gradient.hint("Start with the residuals, `r = y - (w * x + b)`.")
gradient.hint(
    r"$-\frac2n \sum r\,x$ is `-2 * np.mean(r * x)`. Return two numbers: `return dw, db`."
)

gradient.mistake(
    "The signs are reversed. With r = y − ŷ, both derivatives begin with −2.",
    lambda right: tuple(-np.array(right)),
)
gradient.mistake(
    "The factor of 2 is missing. It comes from the derivative of r².",
    lambda right: tuple(np.array(right) / 2),
)
gradient.mistake(
    "Those are sums. The loss is a mean, so divide by the number of rows.",
    lambda right, y: tuple(np.array(right) * len(y)),
)
gradient.mistake(
    "`b` has the wrong sign in the residual. Use brackets: `y - (w * x + b)`.",
    lambda x, y, w, b: gradient(x, y, w, -b),
)


@exercise.solution
def step(x, y, w, b, rate):
    """Return the new (w, b) after one step of gradient descent."""
    dw, db = gradient(x, y, w, b)
    return w - rate * dw, b - rate * db


step.case("one row", w=1, b=1, x=[3], y=[6], rate=0.05)
step.case("the worked example", w=0, b=0, **MORNING, rate=0.1)
step.case("targets of 0", w=1, b=1, x=[3, 0], y=[0, 0], rate=0.05)
step.hint("Call `gradient` once: `dw, db = gradient(x, y, w, b)`.")
step.hint("Take `rate * dw` from `w`, and do likewise for `b`.")
step.generate(lambda rng: {**line_and_rows(rng), "rate": rng.choice([0.001, 0.05, 0.3, 2])})

step.mistake(
    "That step goes uphill. Subtract the gradient.",
    lambda x, y, w, b, rate: step(x, y, w, b, -rate),
)
step.mistake(
    "`rate` is left out. It scales both derivatives.", lambda x, y, w, b: step(x, y, w, b, 1)
)


@step.mistake("`b` was stepped using the new `w`. Find both derivatives before you change either.")
def _(x, y, w, b, rate):
    w = step(x, y, w, b, rate)[0]
    return w, step(x, y, w, b, rate)[1]


@exercise.solution
def descend(x, y, rate, steps):
    """Start at w = 0, b = 0. Return (w, b) after that many steps.

    Take every step, even if the loss rises. steps is from 0 to 300.
    """
    w, b = 0, 0
    for _ in range(steps):
        w, b = step(x, y, w, b, rate)
    return w, b


descend.case("no steps", **MORNING, rate=0.1, steps=0)
descend.case("two steps", **MORNING, rate=0.1, steps=2)
descend.case("nearly there", **MORNING, rate=0.2, steps=25)
descend.case("a rate that diverges", **MORNING, rate=0.4, steps=12)
descend.case("a long crawl", **MORNING, rate=0.001, steps=300)
descend.case("tiny targets", x=[1, 2], y=[2e-7, 5e-7], rate=0.01, steps=30)
descend.hint("Loop with `for _ in range(steps):`, and return after the loop.")
descend.hint("Keep what each step returns: `w, b = step(x, y, w, b, rate)`.")


@descend.generate
def _(rng):
    return {**rows(rng), "rate": rng.choice([0.01, 0.03, 0.08]), "steps": rng.integer(1, 15)}


descend.mistake(
    "Only one step counts. Feed each result to the next, and return after the loop.",
    lambda x, y, rate, steps: descend(x, y, rate, min(steps, 1)),
)
descend.mistake(
    "`w` and `b` never change. Keep what `step` returns: `w, b = step(...)`.", lambda: (0, 0)
)
descend.mistake(
    "That is one step too few. `range(steps)` runs exactly `steps` times.",
    lambda x, y, rate, steps: descend(x, y, rate, steps - 1),
)
descend.mistake(
    "The first gradient is used for every step. Work it out again at each step.",
    lambda x, y, rate, steps: descend(x, y, rate * steps, 1),
)


@descend.picture
def _(yours):
    x, y = (np.array(values, dtype=float) for values in MORNING.values())
    marks = []
    for rate, color, shape in [(0.02, "blue", "circle"), (0.26, "purple", "square")]:
        path = np.array([yours(x, y, rate, steps) for steps in range(16)])
        marks.append(Line(*path.T, color=color))
        marks.append(Points(path, color=color, shape=shape, small=True, name=f"rate {rate}"))
    return [
        Plot(
            *marks,
            Points((2, 3), color="green", shape="star", name="best line"),
            x=Axis("weight w", -0.5, 5),
            y=Axis("intercept b", -0.5, 4),
            title="Fifteen steps of your descent, at two rates",
            alt="The (w, b) that your function returns after 0 to 15 steps, at two rates.",
        )
    ]
