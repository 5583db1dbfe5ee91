import numpy as np

from tinkerbook import Axis, Contours, Exercise, Grid, Plot, Points, Regions, show

exercise = Exercise()


@exercise.given
def squared_distances(A, B):
    """A row for each row of A, and a column for each row of B."""
    return ((A[:, None] - B) ** 2).sum(axis=2)


def table(rng, features):
    return rng.uniform(-2, 2, (rng.integer(1, 6), features)).round(1)


@exercise.solution
def rbf_kernel(A, B, gamma):
    """Return exp(-gamma * squared distance) for every pair of rows.

    The result has a row for each row of A, and a column for each
    row of B. gamma is positive.
    """
    return np.exp(-gamma * squared_distances(A, B))


rbf_kernel.case("a point and itself", A=[[1, 2]], B=[[1, 2]], gamma=3)
rbf_kernel.case("two apart", A=[[0, 0]], B=[[2, 0]], gamma=0.25)
rbf_kernel.case("two against three", A=[[0, 0], [1, 1]], B=[[0, 1], [1, 1], [2, 2]], gamma=0.5)
rbf_kernel.hint("`np.exp` works on a whole table at once.")


@rbf_kernel.generate
def _(rng):
    features = rng.integer(1, 5)
    return {
        "A": table(rng, features),
        "B": table(rng, features),
        "gamma": rng.choice([0.01, 0.3, 2]),
    }


def in_another_unit(rng, features):
    """Two tables of whole or tiny numbers, and a gamma that suits their size."""
    unit = rng.choice([1, 1000, 0.001])
    A, B = ((rng.integers(-3, 4, (rng.integer(2, 5), features)) * unit).round(3) for _ in "AB")
    return A, B, {1: 1, 1000: 2e-7, 0.001: 2e5}[unit]


@rbf_kernel.generate(count=8)
def _(rng):
    A, B, gamma = in_another_unit(rng, rng.integer(1, 4))
    return {"A": A, "B": B, "gamma": gamma}


rbf_kernel.mistake(
    "The minus sign is missing, so your similarity grows with distance.",
    lambda A, B, gamma: rbf_kernel(A, B, -gamma),
)
rbf_kernel.mistake(
    "That uses the distance. The kernel wants its square, so take no root.",
    lambda A, B, gamma: np.exp(-gamma * np.sqrt(squared_distances(A, B))),
)
rbf_kernel.mistake(
    "`squared_distances` has squared them already. Don't square them again.",
    lambda A, B, gamma: np.exp(-gamma * squared_distances(A, B) ** 2),
)


@exercise.solution
def decision(points, support, y, alpha, b, gamma):
    """Return an array with f(x) for each row x of points.

    f(x) is b plus the sum, over the support vectors s, of
    alpha * y * k(x, s), where k is the RBF kernel.
    support has a row for each support vector. y holds their labels
    (-1 or +1), and alpha their weights.
    """
    return rbf_kernel(points, support, gamma) @ (alpha * y) + b


PAIR = {"support": [[0, 0], [2, 0]], "y": [1, -1], "alpha": [2, 2], "b": 0.5, "gamma": 1}
decision.case("half-way, the bumps cancel", points=[[1, 0]], **PAIR)
decision.case("on each support vector", points=[[0, 0], [2, 0]], **PAIR)
decision.case("far away, only b is left", points=[[9, 9]], **PAIR)
decision.case("tiny weights count", points=[[0, 0]], **PAIR | {"alpha": [2e-9, 2e-9], "b": 0})
decision.hint("`rbf_kernel(points, support, gamma)` has a row of bump heights for each point.")
decision.hint("Take the dot product of each row with `alpha * y`, using `@`. Add `b` once.")


@decision.generate
def _(rng):
    features = rng.integer(1, 6)
    support = table(rng, features)
    return {
        "points": table(rng, features),
        "support": support,
        "y": 2 * rng.integers(0, 2, len(support)) - 1,
        "alpha": rng.uniform(0.1, 5, len(support)).round(1),
        "b": round(rng.number(-1, 1), 2),
        "gamma": rng.choice([0.1, 0.5, 2]),
    }


@decision.generate(count=8)
def _(rng):
    points, support, gamma = in_another_unit(rng, rng.integer(1, 4))
    return {
        "points": points,
        "support": support,
        "y": 2 * rng.integers(0, 2, len(support)) - 1,
        "alpha": rng.integers(1, 1000, len(support)),
        "b": rng.integer(-3, 4),
        "gamma": gamma,
    }


@decision.mistake("Every bump points up. Multiply each weight by its label.")
def _(points, support, y, alpha, b, gamma):
    return decision(points, support, np.abs(y), alpha, b, gamma)


decision.mistake(
    "`b` is left out. Far from every bump, it is all that remains.",
    lambda points, support, y, alpha, gamma: decision(points, support, y, alpha, 0, gamma),
)
decision.mistake(
    "That is the predicted class. Return the score itself, without taking its sign.",
    lambda right: np.sign(right),
)


@decision.picture
def _(yours):
    support = np.array([(-1, 0), (0.8, 0.5), (0, -1), (0, 1.5), (1.6, -1), (-1.8, -1.3)])
    y = np.repeat([1, -1], 3)
    across, up = Axis("x₁", -3, 3), Axis("x₂", -2, 2)
    grid = Grid(across, up, 32)
    f = yours(grid.points, support, y, np.ones(6), -0.2, 1)
    marks = [Regions(grid, f), Contours(grid, f, [0], color="purple"), Points(support, group=y)]
    return [Plot(*marks, x=across, y=up, equal=True, title="Your f, from six support vectors")]


@exercise.solution
def feature_map(x):
    """Return an array of six features for the point x = (x1, x2).

    For any points p and q, feature_map(p) @ feature_map(q) must
    equal (p @ q + 1) ** 2. Each is a positive number times powers
    of x1 and x2. Give the six in any order, the same for every x.
    """
    x1, x2 = x
    root2 = np.sqrt(2)
    return np.array([x1**2, x2**2, root2 * x1 * x2, root2 * x1, root2 * x2, 1])


feature_map.case("the origin", x=[0, 0])
feature_map.case("on an axis", x=[3, 0])
feature_map.case("both features", x=[1, 2])
feature_map.generate(lambda rng: {"x": rng.uniform(-5, 5, 2).round(1)})
feature_map.generate(count=4)(lambda rng: {"x": rng.integers(-900, 900, 2)})
feature_map.hint(
    "Multiply out $(p_1 q_1 + p_2 q_2 + 1)^2$. You get six terms, three of them doubled."
)
feature_map.hint(
    "Split each term into a $p$ half and a matching $q$ half: $2 p_1 q_1$ is "
    "$(\\sqrt2\\,p_1)(\\sqrt2\\,q_1)$, so one feature is $\\sqrt2\\,x_1$."
)


@feature_map.judge
def _(result, x, yours):
    if np.shape(result) != (6,):
        return "Return six numbers, in one array."
    product, kernel = np.dot(result, result), (x @ x + 1) ** 2
    if not np.isclose(product, kernel):
        return (
            f"With p and q both at x, your features give {show(product)} and the kernel gives "
            f"{show(kernel)}. Both points bring each factor, so it ends up squared."
        )
    if not np.allclose(np.sort(result), np.sort(feature_map(x)), 1e-9, 1e-12):
        return f"Expected {show(feature_map(x))}, in any order."
    # One point alone cannot show whether the order changes from point to point.
    q = np.array([-2.0, 3.0])
    product, kernel = np.dot(result, yours(q)), (x @ q + 1) ** 2
    if not np.isclose(product, kernel, atol=1e-6):
        return (
            f"With p at x and q at {show(q)}, your features give {show(product)} and the kernel "
            f"gives {show(kernel)}. Keep each feature's sign, and the same order at every point."
        )
    return None


feature_map.mistake(
    "The terms are right, but three of them need a factor, to make the kernel's 2s.",
    lambda x: np.array([x[0] ** 2, x[1] ** 2, x[0] * x[1], x[0], x[1], 1]),
)
feature_map.mistake(
    "Both points bring the factor, so 2 becomes 4. Each should bring √2.",
    lambda x: np.array([x[0] ** 2, x[1] ** 2, 2 * x[0] * x[1], 2 * x[0], 2 * x[1], 1]),
)
