import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot

exercise = Exercise()

# The line x₁ = 2, with its edges at x₁ = 1 and x₁ = 3.
STREET = {"w": [1, 0], "b": -2}


def weights(rng, size):
    w = rng.integers(-9, 10, size)
    w[rng.integer(0, size)] = rng.choice([-4, -1, 2, 5])
    return w


def labels(rng, rows):
    return 2 * rng.integers(0, 2, rows) - 1


def line_and_points(rng):
    rows, columns = rng.integer(1, 8), rng.integer(1, 5)
    w_unit, x_unit = rng.choice(
        [(1, 1), (1, 0.1), (0.1, 1), (0.13579, 0.24683), (1e-6, 1e5), (1e4, 1e-3)]
    )
    return {
        "w": (weights(rng, columns) * w_unit).round(6),
        "b": rng.choice([0, -3, 2, round(rng.number(-2, 2), 9)]),
        "X": (rng.integers(-9, 10, (rows, columns)) * x_unit).round(6),
        "y": labels(rng, rows),
    }


@exercise.solution
def hinge_loss(w, b, X, y):
    """Return the sum over the rows of max(0, 1 - y * f(x)).

    f(x) is w·x + b. X has a row per point, and y holds
    their labels, each -1 or +1.
    """
    margins = y * (X @ w + b)
    return np.maximum(0, 1 - margins).sum()


hinge_loss.case("beyond its edge", **STREET, X=[[5, 1]], y=[1])
hinge_loss.case("inside the street", **STREET, X=[[2.25, 1]], y=[1])
hinge_loss.case("on the wrong side", **STREET, X=[[4, 1]], y=[-1])
hinge_loss.case("three points", **STREET, X=[[5, 1], [2.25, 1], [4, 1]], y=[1, 1, -1])
hinge_loss.case("no weights", w=[0, 0], b=0.5, X=[[5, 1], [5, 1], [4, 1]], y=[1, 1, -1])
hinge_loss.generate(line_and_points)
hinge_loss.hint("`X @ w + b` gives $f(x)$ for every row at once.")
hinge_loss.hint("`np.maximum(0, values)` clips each value at 0. `np.max` would pick the largest.")


@hinge_loss.picture
def _(yours):
    # One point of class +1 under f(x) = x, so that its position is its margin.
    margins = np.linspace(-2, 3, 21)
    losses = [float(yours([1], 0, [[margin]], np.array([1]))) for margin in margins]
    right = np.maximum(0, 1 - margins)
    likeness = "lies on" if np.allclose(losses, right) else "departs from"
    plot = Plot(
        Line(margins, right, name="hinge loss", color="grey", faint=True, width=7),
        Line(margins, losses, name="your function", color="purple"),
        x=Axis("margin y·f(x)", -2, 3),
        y=Axis("loss of one point"),
        aspect=2.4,
        alt=f"Your loss {likeness} the hinge, which falls to 0 at a margin of 1 and stays there.",
    )
    return [plot]


hinge_loss.mistake(
    "That is the mean of the losses. This objective uses their sum.",
    lambda right, y: right / len(y),
)
hinge_loss.mistake(
    "A point beyond its edge is earning a negative loss. Clip each loss at 0.",
    lambda w, b, X, y: (1 - y * (X @ w + b)).sum(),
)
hinge_loss.mistake(
    "You clipped the total. Clip each point's loss at 0 first, and then add them up.",
    lambda w, b, X, y: max(0, (1 - y * (X @ w + b)).sum()),
)
hinge_loss.mistake("`b` is left out: f(x) is w·x + b.", lambda w, X, y: hinge_loss(w, 0, X, y))
hinge_loss.mistake(
    "The label multiplies all of f(x), with `b`. Check your brackets.",
    lambda w, b, X, y: np.maximum(0, 1 - (y * (X @ w) + b)).sum(),
)
hinge_loss.mistake(
    "The label multiplies all of f(x), with `b`. Check your brackets.",
    lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w) + b).sum(),
)
hinge_loss.mistake(
    "The labels are left out. Multiply f(x) by y, so that each class has its own side.",
    lambda w, b, X, y: hinge_loss(w, b, X, np.abs(y)),
)
hinge_loss.mistake(
    "Those are the points' separate losses. Add them up into one number.",
    lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w + b)),
)


@exercise.solution
def margin_width(w):
    """Return the width of the street, for weights w (not all 0)."""
    return 2 / np.linalg.norm(w)


margin_width.case("a 3-4-5 triangle", w=[3, 4])
margin_width.case("short weights, wide street", w=[0, -0.5])
margin_width.case("three features", w=[1, -2, 2])
margin_width.case("very short weights", w=[3e-13, 4e-13])
margin_width.hint(
    "Each edge lies $1/\\|w\\|$ from the centre line. `np.linalg.norm(w)` is $\\|w\\|$."
)


@margin_width.generate
def _(rng):
    unit = rng.choice([1, 0.1, 0.37, 1e-6, 1e5, 20000])
    return {"w": (weights(rng, rng.integer(1, 7)) * unit).round(6)}


margin_width.mistake(
    "That is the distance to one edge. The street has two.", lambda w: 1 / np.linalg.norm(w)
)
margin_width.mistake(
    "You divided by the squared length of `w`. The length needs the square root.",
    lambda w: 2 / (w @ w),
)


@exercise.solution
def support_mask(w, b, X, y, tol=1e-6):
    """Return a boolean per row: is the point on its own edge?

    It is if |y * f(x) - 1| < tol. These are the support vectors of
    a hard margin; a soft margin's include the violations too.
    """
    margins = y * (X @ w + b)
    return np.abs(margins - 1) < tol


support_mask.case("on both edges", **STREET, X=[[3, 1], [1, 4], [5, 0]], y=[1, -1, 1])
support_mask.case("inside the street", **STREET, X=[[2.5, 1]], y=[1])
support_mask.case("on the other class's edge", **STREET, X=[[3, 1]], y=[-1])
support_mask.case("a wide tolerance", **STREET, X=[[3.25, 0], [3.5, 0]], y=[1, 1], tol=0.5)
support_mask.hint("Start from the same margins $y \\cdot f(x)$ as in `hinge_loss`.")
support_mask.hint("Comparing an array, as in `np.abs(gaps) < tol`, gives an array of booleans.")


@support_mask.generate
def _(rng):
    rows, columns = rng.integer(1, 8), rng.integer(1, 5)
    given = rng.choice([{}, {}, {"tol": 1e-9}, {"tol": 1e-3}, {"tol": 0.1}])
    # Each margin is well inside the tolerance or well outside it, so rounding can't decide.
    steps = np.array([rng.choice([0, 0.8, -0.8, 1.2, -1.2, 4, -4]) for _ in range(rows)])
    margins = np.array([rng.choice([1, 1, 1, 1, -1, 0, 3]) for _ in range(rows)])
    w, b, y = rng.integers(-8, 9, columns) / 4, rng.integer(-8, 9) / 4, labels(rng, rows)
    w[-1] = rng.choice([-2, -0.5, 1, 4])
    X = rng.integers(-5, 6, (rows, columns)).astype(float)
    X[:, -1] += (y * (margins + steps * given.get("tol", 1e-6)) - X @ w - b) / w[-1]
    return {"w": w, "b": b, "X": X.round(12), "y": y, **given}


@support_mask.generate(count=4)
def _(rng):
    rows = rng.integer(4, 8)
    X = rng.integers(-1, 2, (rows, 2))
    return {"w": labels(rng, 2), "b": rng.integer(-1, 2), "X": X, "y": labels(rng, rows)}


support_mask.mistake(
    "Without the absolute value, every point short of its edge is flagged too.",
    lambda w, b, X, y, tol: y * (X @ w + b) - 1 < tol,
)
support_mask.mistake(
    "Without the absolute value, every point beyond its edge is flagged too.",
    lambda w, b, X, y, tol: 1 - y * (X @ w + b) < tol,
)
support_mask.mistake(
    "The argument `tol` is ignored. Compare with it, not with a fixed number.",
    lambda w, b, X, y: support_mask(w, b, X, y),
)
support_mask.mistake(
    "The argument `tol` is ignored. Floats are rarely exactly equal, so use it.",
    lambda w, b, X, y: y * (X @ w + b) == 1,
)
support_mask.mistake(
    "That flags a point on either edge. Use its label to ask for its own edge.",
    lambda w, b, X, tol: np.abs(np.abs(X @ w + b) - 1) < tol,
)
support_mask.mistake(
    "`b` is left out: f(x) is w·x + b.", lambda w, X, y, tol: support_mask(w, 0, X, y, tol)
)
support_mask.mistake(
    "A gap of exactly `tol` is outside the tolerance: use `<`, not `<=`.",
    lambda w, b, X, y, tol: np.abs(y * (X @ w + b) - 1) <= tol,
)


@exercise.solution
def svm_objective(w, b, X, y, C):
    """Return half of w's squared length, plus C * the hinge loss.

    C is positive. The other arguments are those of hinge_loss.
    """
    return 0.5 * (w @ w) + C * hinge_loss(w, b, X, y)


svm_objective.case("no loss", w=[3, 4], b=0, X=[[1, 1]], y=[1], C=1)
svm_objective.case("a loss of 3, with C = 10", **STREET, X=[[5, 1], [4, 1]], y=[1, -1], C=10)
svm_objective.hint("`w @ w` is $\\|w\\|^2$, and you have already written `hinge_loss`.")


@svm_objective.generate
def _(rng):
    return {**line_and_points(rng), "C": rng.choice([0.001, 0.25, 1, 3, 100.0, 1e6])}


svm_objective.mistake(
    "The length of `w` is not squared: the first term is ½‖w‖².",
    lambda w, b, X, y, C: 0.5 * np.linalg.norm(w) + C * hinge_loss(w, b, X, y),
)
svm_objective.mistake(
    "The half is missing: the first term is ½‖w‖².",
    lambda w, b, X, y, C: w @ w + C * hinge_loss(w, b, X, y),
)
svm_objective.mistake(
    "`C` is left out. It multiplies the hinge loss.",
    lambda w, b, X, y: svm_objective(w, b, X, y, 1),
)
svm_objective.mistake(
    "`C` is on the wrong term. It multiplies the hinge loss, not ½‖w‖².",
    lambda w, b, X, y, C: C * 0.5 * (w @ w) + hinge_loss(w, b, X, y),
)
svm_objective.mistake(
    "That uses the mean of the hinge losses. This objective uses their sum.",
    lambda w, b, X, y, C: svm_objective(w, b, X, y, C / len(y)),
)
