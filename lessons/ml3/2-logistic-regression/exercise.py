import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points

exercise = Exercise()
probabilities = exercise.builds_on("ml3/scores-to-chances", "probabilities")


def examples(rng):
    rows, columns = rng.integer(1, 7), rng.integer(1, 6)
    X = rng.integers(-3, 4, (rows, columns)) * rng.choice([1, 0.5, 0.37])
    return {"X": X.round(2), "y": rng.integers(0, 2, rows)}


@exercise.solution
def log_loss(p, y):
    """Return the mean of -log(the probability of the true label).

    p holds probabilities of class 1, each above 0 and below 1, if
    only just. y holds the labels, 0 or 1, and is not empty.
    """
    of_true_label = np.where(y == 1, p, 1 - p)
    return -np.log(of_true_label).mean()


log_loss.case("a label of 1", p=[0.9], y=[1])
log_loss.case("a label of 0", p=[0.9], y=[0])
log_loss.case("three examples", p=[0.5, 0.8, 0.25], y=[1, 1, 0])
log_loss.case("a very sure mistake", p=[0.00001, 0.5], y=[1, 0])
log_loss.case("a mistake that is surer still", p=[1e-20], y=[1])
log_loss.case("several very sure mistakes", p=[1e-90] * 4, y=[1] * 4)
log_loss.hint(
    "`np.where(y == 1, a, b)` takes from `a` where the label is 1, and from `b` elsewhere."
)


@log_loss.generate
def _(rng):
    rows = rng.integer(1, 8)
    return {"p": rng.uniform(0.01, 0.99, rows).round(3), "y": rng.integers(0, 2, rows)}


log_loss.mistake("That is the sum of the losses. Take their mean.", lambda right, y: right * len(y))
log_loss.mistake("The minus sign is missing. A loss is never negative.", lambda right: -right)
log_loss.mistake("Use the natural logarithm, `np.log`.", lambda right: right / np.log(10))
log_loss.mistake("Use the natural logarithm, `np.log`.", lambda right: right / np.log(2))
log_loss.mistake(
    "Where the label is 0, the true label's probability is `1 - p`.", lambda p: -np.log(p).mean()
)
log_loss.mistake(
    "Examples with a label of 0 have a loss too: `-np.log(1 - p)`.",
    lambda p, y: -(y * np.log(p)).mean(),
)
log_loss.mistake(
    "A product of many small probabilities rounds to 0. Take the logs first, and then their mean.",
    lambda p, y: -np.log(np.where(y == 1, p, 1 - p).prod()) / len(y),
)
log_loss.mistake("The two labels are swapped.", lambda p, y: log_loss(p, 1 - y))
log_loss.mistake(
    "Don't clip `p`. It is never 0 or 1 here, and clipping hides the worst mistakes.",
    lambda p, y: log_loss(np.clip(p, 1e-15, 1 - 1e-15), y),
)


@exercise.solution
def gradient(w, b, X, y):
    """Return (dw, db), the gradient of the mean log loss.

    dw is an array like w, and db is one number.
    """
    errors = probabilities(w, b, X) - y
    return X.T @ errors / len(y), errors.mean()


gradient.case("the worked example", w=[0, 0], b=0, X=[[2, -1]], y=[1])
gradient.case("three examples", w=[1, -1], b=0.5, X=[[1, 2], [3, 0], [0, 1]], y=[1, 0, 0])
gradient.hint("Start with the errors, `probabilities(w, b, X) - y`. Their mean is `db`.")
gradient.hint(r"`X.T @ errors` gives $\sum (p - y)\,x$ for each feature.")


@gradient.generate
def _(rng):
    data = examples(rng)
    w = rng.integers(-2, 3, data["X"].shape[1]) * rng.choice([1, 0.3])
    return {"w": w.round(1), "b": rng.choice([0, 1, -0.7]), **data}


gradient.mistake(
    "The signs are reversed. The error is `p - y`.", lambda right: (-right[0], -right[1])
)
gradient.mistake(
    "Those are sums. Divide both by the number of examples.",
    lambda right, y: (right[0] * len(y), right[1] * len(y)),
)
gradient.mistake(
    "`dw` is a sum. Divide it by the number of examples.",
    lambda right, y: (right[0] * len(y), right[1]),
)
gradient.mistake(
    "`db` is a sum. Take the mean of the errors.", lambda right, y: (right[0], right[1] * len(y))
)
gradient.mistake(
    "The factor 2 belongs to the squared error. Log loss has none.",
    lambda right: (2 * right[0], 2 * right[1]),
)
gradient.mistake(
    "The error uses the probability, not the score.",
    lambda w, b, X, y: (X.T @ (X @ w + b - y) / len(y), (X @ w + b - y).mean()),
)


@exercise.solution
def fit(X, y, rate, steps):
    """Return (w, b) after that many steps of gradient descent.

    Start with w and b at 0. steps may be 0.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(w, b, X, y)
        w, b = w - rate * dw, b - rate * db
    return w, b


fit.case("the worked example", X=[[2, -1]], y=[1], rate=0.5, steps=1)
fit.case("no steps", X=[[2, -1]], y=[1], rate=0.5, steps=0)
fit.case("long after all are right", X=[[-1], [2]], y=[0, 1], rate=1, steps=120)
fit.hint("`np.zeros(X.shape[1])` has a weight for each column.")
fit.hint("In each step, call `gradient` once, and then move both `w` and `b`.")


@fit.generate(count=12)
def _(rng):
    return {**examples(rng), "rate": rng.choice([0.01, 0.2, 0.5]), "steps": rng.integer(1, 8)}


@fit.picture
def _(yours):
    hours, passed = np.arange(-4.0, 5), np.array([0, 0, 0, 0, 0, 1, 1, 1, 1])
    x = np.linspace(-5, 5, 81)
    curves = []
    for steps, color in [(2, "grey"), (20, "green"), (200, "purple")]:
        w, b = yours(hours[:, None], passed, 0.5, steps)
        p = probabilities(w, b, x[:, None])
        curves.append(Line(x, p, color=color, name=f"{steps} steps"))
    plot = Plot(
        *curves,
        Points(hours, passed, group=passed, names={0: "class 0", 1: "class 1"}),
        x=Axis("x", -5, 5),
        y=Axis("probability", -0.1, 1.1, ticks=[0, 0.5, 1]),
        aspect=2,
        title="Your fit, on separable classes",
        alt="The curves that your code fits in 2, 20 and 200 steps. Each should be steeper.",
    )
    return [plot]


fit.mistake(
    "That goes uphill. Subtract the rate times the gradient.",
    lambda X, y, rate, steps: fit(X, y, -rate, steps),
)


@fit.mistake("`b` moves by a gradient from the new `w`. Compute both before you move either.")
def _(X, y, rate, steps):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        w = w - rate * gradient(w, b, X, y)[0]
        b = b - rate * gradient(w, b, X, y)[1]
    return w, b


fit.mistake("The rate is left out.", lambda X, y, steps: fit(X, y, 1, steps))
fit.mistake(
    "That stops after one step. Is `return` inside the loop?",
    lambda X, y, rate, steps: fit(X, y, rate, min(steps, 1)),
)
fit.mistake(
    "The gradient must be computed again at each step, from the new weights.",
    lambda X, y, rate, steps: fit(X, y, rate * steps, 1),
)
