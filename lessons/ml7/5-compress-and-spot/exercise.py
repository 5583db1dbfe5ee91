import numpy as np

from models.digits import split_digits
from models.pca import pca
from tinkerbook import Exercise, Gallery, Greys

exercise = Exercise()

covariance = exercise.builds_on("ml7/principal-components", "covariance")


@exercise.solution
def load_images(digit, count):
    """Return the first count images of this digit in digits.csv.

    Give a row of 64 pixels for each, scaled to run from 0 to 1.
    count is from 1 to 100.
    """
    table = np.loadtxt("digits.csv", delimiter=",", skiprows=1)
    return table[table[:, -1] == digit][:count, :-1] / 16


load_images.case("the first zero", digit=0, count=1)
load_images.generate(count=2)(lambda rng: {"digit": rng.integer(1, 10), "count": rng.integer(2, 9)})
load_images.hint('`np.loadtxt("digits.csv", delimiter=",", skiprows=1)` gives the whole table.')
load_images.hint("`table[:, -1] == digit` is a mask of the rows. Leave out that last column.")
load_images.mistake("The pixels still run to 16. Divide by 16.", lambda right: right * 16)
load_images.mistake(
    "The last column is the digit, and not a pixel. Leave it out.",
    lambda right, digit: np.column_stack([right, np.full(len(right), digit / 16)]),
)


@exercise.solution
def components(X, k):
    """Return the first k principal components of X, one a row.

    Each has length 1, and either sign is right. k is at least 1,
    and no two components have the same variance.
    """
    vectors = np.linalg.eigh(covariance(X))[1]
    return vectors.T[::-1][:k]


components.case("a wide cross", X=[[3, 0], [-3, 0], [0, 1], [0, -1]], k=1)
components.case("far from the origin", X=[[11, 2], [12, 6], [16, 5]], k=2)
components.case("a component with no variance", X=[[1, 5], [2, 5], [6, 5]], k=2)
components.hint("Transpose the eigenvectors, so that each is a row. `[::-1]` reverses the rows.")


@components.generate
def _(rng):
    columns = rng.integer(1, 5)
    X = rng.uniform(-9, 9, (columns + 4, columns)).round(1) * rng.choice([1, 1e-3, 1e3])
    return {"X": X.round(6), "k": rng.integer(1, columns + 1)}


@components.judge
def _(result, X, k):
    right = components(X, k)
    if np.shape(result) != right.shape:
        return f"The shape should be {right.shape}, with one component in each row."
    signs = np.where((result * right).sum(axis=1, keepdims=True) < 0, -1, 1)
    if not np.allclose(result * signs, right, rtol=0, atol=1e-8):
        return "Those are not the directions of most variance, in order and with length 1."
    return None


components.mistake(
    "Those have the least variance. `eigh` puts the smallest first.",
    lambda X, k: np.linalg.eigh(covariance(X))[1].T[:k],
)
components.mistake(
    "`eigh` puts each eigenvector in a column. Transpose before you take rows.",
    lambda X, k: np.linalg.eigh(covariance(X))[1][::-1][:k],
)


def rows_and_components(rng):
    columns = rng.integer(1, 5)
    V = np.linalg.qr(rng.normal(0, 1, (columns, columns)))[0][: rng.integer(1, columns + 1)]
    both = rng.integers(-9, 10, (rng.integer(2, 7), columns)) * rng.choice([1, 0.1, 1e-3])
    return {"X": both[1:].round(6), "mean": both[0].round(6), "V": V}


TWO_PIXELS = {"X": [[0.8, 0.9], [0.9, 0.2]], "mean": [0.5, 0.5], "V": [[0.6, 0.8]]}


@exercise.solution
def rebuild(X, mean, V):
    """Return each row of X, compressed and then rebuilt.

    mean is the mean training row. V has a component in each row.
    """
    return mean + (X - mean) @ V.T @ V


rebuild.case("the worked example", **TWO_PIXELS)
rebuild.generate(rows_and_components)
rebuild.hint("`(X - mean) @ V.T` holds the positions. Multiply them by `V` to go back.")
rebuild.mistake("Add the mean back at the end.", lambda right, mean: right - mean)
rebuild.mistake("Subtract the mean before you project.", lambda X, mean, V: mean + X @ V.T @ V)
rebuild.mistake(
    "Use the given mean, which comes from the training rows.",
    lambda X, V: rebuild(X, X.mean(axis=0), V),
)


@rebuild.picture
def _(yours):
    training, _, held_out, _ = split_digits()
    mean, V, _ = pca(training)
    counts = [1, 2, 5, 10, 20, 40]
    copies = [np.reshape(yours(held_out[2:3], mean, V[:k]), (8, 8)) for k in counts]
    gallery = Gallery(
        [*copies, held_out[2].reshape(8, 8)],
        captions=[*(f"k = {k}" for k in counts), "image"],
        scale=Greys("", 0, 1),
        alt="A held-out 8, as your function rebuilds it from more and more components.",
    )
    return [gallery]


@exercise.solution
def errors(X, mean, V):
    """Return the reconstruction error of each row of X."""
    return ((X - rebuild(X, mean, V)) ** 2).sum(axis=1)


errors.case("the worked example", **TWO_PIXELS)
errors.generate(rows_and_components)
errors.hint("Square the gaps between `X` and its rebuilt copy, and sum along each row.")
errors.mistake("That is the distance. The error is its square.", lambda right: np.sqrt(right))
errors.mistake("Sum over the pixels, instead of averaging.", lambda right, X: right / X.shape[1])
errors.mistake("Give one error for each row. Sum with `axis=1`.", lambda right: right.sum())
