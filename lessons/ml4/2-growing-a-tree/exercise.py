import numpy as np

from tinkerbook import Axis, Exercise, Grid, Plot, Points, Regions, read_csv

exercise = Exercise()
gain = exercise.given_from("ml4/one-good-question", "gain")


@exercise.given
def best_split(X, y):
    """The best (column, threshold), or None if no column varies.

    X has a row for each example, and y has each row's label.
    """
    best, most = None, -1
    for column, x in enumerate(X.T):
        values = np.unique(x)
        for threshold in (values[:-1] + values[1:]) / 2:
            score = round(gain(y, x <= threshold), 12)
            if score > most:
                best, most = (column, float(threshold)), score
    return best


def table(rng):
    rows, columns = rng.integer(2, 9), rng.integer(1, 6)
    X = rng.integers(-3, 4, (rows, columns)) * rng.choice([1, 0.5, 1000, 3e-7])
    return {"X": X.round(9), "y": rng.integers(0, 2, rows)}


@exercise.solution
def partition(X, y, column, threshold):
    """Return (X_left, y_left, X_right, y_right).

    A row goes left if its value in that column is <= threshold.
    Rows keep their order, and one side may be empty.
    """
    left = X[:, column] <= threshold
    return X[left], y[left], X[~left], y[~left]


THREE = {"X": [[1, 30], [2, 10], [3, 20]], "y": [0, 1, 1]}
partition.case("by the first column", **THREE, column=0, threshold=1.5)
partition.case("by the second column", **THREE, column=1, threshold=25)
partition.case("equal to the threshold", **THREE, column=0, threshold=2)
partition.case("a hair above it", **THREE, column=0, threshold=1.999999999999)
partition.hint("`X[:, column] <= threshold` is a mask. Use it on both `X` and `y`.")


@partition.generate
def _(rng):
    data = table(rng)
    column = rng.integer(0, data["X"].shape[1])
    return {**data, "column": column, "threshold": float(rng.choice(data["X"][:, column]))}


partition.mistake(
    "A row that equals the threshold goes left: use `<=`.",
    lambda X, y, column, threshold: partition(X, y, column, threshold - 1e-9),
)
partition.mistake(
    "The sides are swapped. The smaller values go left.", lambda right: (*right[2:], *right[:2])
)
partition.mistake(
    "Return the left side's `X` and `y` first, and then the right side's.",
    lambda right: (right[0], right[2], right[1], right[3]),
)


@exercise.solution
def grow(X, y, depth):
    """Return a tree with at most `depth` levels of splits.

    Return a leaf if depth is 0, y is pure, or best_split gives
    None. A leaf is the most common label, or 0 for a tie.
    Otherwise return (column, threshold, left_tree, right_tree).
    y is not empty, and each label is 0 or 1.
    """
    split = best_split(X, y)
    if depth == 0 or y.min() == y.max() or split is None:
        return int(y.mean() > 0.5)
    column, threshold = split
    X_left, y_left, X_right, y_right = partition(X, y, column, threshold)
    left = grow(X_left, y_left, depth - 1)
    right = grow(X_right, y_right, depth - 1)
    return column, threshold, left, right


MIDDLE = {"X": [[1], [2], [3], [4], [5]], "y": [0, 0, 1, 1, 0]}
grow.case("no splits allowed", **THREE, depth=0)
grow.case("already pure", X=[[1], [2]], y=[1, 1], depth=3)
grow.case("a stump", **MIDDLE, depth=1)
grow.case("two levels", **MIDDLE, depth=2)
grow.case("equal rows, and a tie", X=[[1], [1]], y=[1, 0], depth=2)
grow.case("no gain at first", X=[[0, 0], [0, 1], [1, 0], [1, 1]], y=[0, 1, 1, 0], depth=2)
grow.case("nearly pure", X=[[0]] * 39 + [[1]], y=[0] * 39 + [1], depth=1)
grow.generate(lambda rng: {**table(rng), "depth": rng.integer(0, 5)}, count=14)
grow.generate(  # Enough rows that each side runs out of depth.
    lambda rng: {"X": rng.permutation(20)[:, None], "y": rng.integers(0, 2, 20), "depth": 3},
    count=4,
)
grow.hint("Deal with the three reasons to stop first. `int(y.mean() > 0.5)` is the leaf.")
grow.hint("Otherwise call `partition`, and then call `grow` on each side, with `depth - 1`.")
grow.mistake(
    "The depth never goes down. Pass `depth - 1` when you grow each side.",
    lambda X, y, depth: grow(X, y, 99 if depth else 0),
)
grow.mistake(
    "The tree stops one level early. A depth of 1 allows one split.",
    lambda X, y, depth: grow(X, y, max(depth - 1, 0)),
)


@exercise.solution
def predict(tree, row):
    """Return the label of the leaf that this one row reaches.

    tree is a label, or a tuple as grow returns.
    """
    while isinstance(tree, tuple):
        column, threshold, left, right = tree
        tree = left if row[column] <= threshold else right
    return tree


SMALL = (1, 180, 0, (0, 45, 1, 0))
predict.case("only a leaf", tree=1, row=[30, 200])
predict.case("left at once", tree=SMALL, row=[30, 150])
predict.case("right, then left", tree=SMALL, row=[30, 200])
predict.case("equal to a threshold", tree=SMALL, row=[45, 200])
predict.case("a hair above a threshold", tree=SMALL, row=[45.000000000001, 200])
predict.hint("`isinstance(tree, tuple)` is true for a split, and false for a leaf.")
predict.hint("While you are at a split, replace `tree` with its left or its right tree.")


def random_tree(rng, depth):
    if depth == 0:
        return rng.integer(0, 2)
    sides = (random_tree(rng, rng.integer(depth // 2, depth)) for _ in range(2))
    return rng.integer(0, 3), rng.integer(-4, 5) / 2, *sides


predict.generate(lambda rng: {"tree": random_tree(rng, 4), "row": rng.integers(-4, 5, 3) / 2})
predict.mistake(
    "A value that equals the threshold goes left: use `<=`.",
    lambda tree, row: predict(tree, row + 1e-9),
)


@predict.mistake("That follows only the first split. Continue until you reach a leaf.")
def _(tree, row):
    return tree[2 + int(row[tree[0]] > tree[1])] if isinstance(tree, tuple) else tree


@grow.picture
def _(yours):
    cakes = read_csv("cakes.csv")
    X = np.column_stack([cakes.numbers("minutes"), cakes.numbers("degrees")])
    y = cakes.numbers("good").astype(int)
    tree = yours(X, y, 4)
    x_axis, y_axis = Axis("minutes", 13, 62), Axis("°C", 138, 222)
    grid = Grid(x_axis, y_axis)
    right = sum(predict(tree, row) == label for row, label in zip(X, y, strict=True))
    plot = Plot(
        Regions(grid, np.array([predict(tree, row) - 0.5 for row in grid.points])),
        Points(X, group=y, names={0: "bad", 1: "good"}),
        x=x_axis,
        y=y_axis,
        title="Your tree, with a depth of 4",
        alt=f"Your tree's regions get {right} of the {len(y)} cakes right.",
    )
    return [plot]
