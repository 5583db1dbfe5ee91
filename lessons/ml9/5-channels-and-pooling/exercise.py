# ruff: noqa: F841
import numpy as np

from models.digits import load_digits
from tinkerbook import Exercise, Gallery

exercise = Exercise()
Tensor = exercise.builds_on("ml8/array-autograd", "Tensor")


def numbers(rng, *shape):
    return rng.integers(-9, 10, shape) * rng.choice([1.0, 0.5, 0.123457, 1.37e-5])


def grey(*rows):
    """A batch of one image, with one channel."""
    return np.array(rows, float)[None, :, :, None]


def sizes(rng, count):
    return (rng.integer(1, 4) for _ in range(count))


@exercise.solution
def windows_of(x, k):
    """Return a Tensor with every k by k patch of the Tensor x.

    x is (n, height, width, channels), and the result is
    (n, rows, columns, k * k * channels). Write its rule, which
    returns the gradient of x.
    """
    _, height, width, _ = x.data.shape
    rows, columns = height - k + 1, width - k + 1
    # x.data[cut] holds the pixel (i, j) of every patch.
    cuts = [np.s_[:, i : i + rows, j : j + columns] for i, j in np.ndindex(k, k)]
    out = np.concatenate([x.data[cut] for cut in cuts], axis=-1)

    def rule(grad):
        parts = np.split(grad, k * k, axis=-1)  # One for each cut.
        to_x = np.zeros_like(x.data)
        for cut, part in zip(cuts, parts, strict=True):
            to_x[cut] += part
        return (to_x,)

    return Tensor(out, (x,), rule)


@exercise.scenario("windows_of")
def cut_patches(images, k, grad):
    x = Tensor(images)
    out = windows_of(x, k)
    out.backward(grad)
    return out.data, x.grad


SIX = grey([1, 2, 3], [4, 5, 6])
cut_patches.case("one patch", images=grey([1, 2], [3, 4]), k=2, grad=[[[[5, 6, 7, 8]]]])
cut_patches.case("two that overlap", images=SIX, k=2, grad=[[[[1, 2, 3, 4], [10, 20, 30, 40]]]])
cut_patches.hint("Start from zeros with the shape of `x.data`. Each part came from one cut.")
cut_patches.hint("Loop over `zip(cuts, parts)`, and add each part to `to_x[cut]`.")


@cut_patches.generate(count=12)
def _(rng):
    n, rows, columns, channels, k = sizes(rng, 5)
    images = numbers(rng, n, rows + k - 1, columns + k - 1, channels)
    return {"images": images, "k": k, "grad": numbers(rng, n, rows, columns, k * k * channels)}


@cut_patches.skeleton
def _(x, k):
    _, height, width, _ = x.data.shape
    rows, columns = height - k + 1, width - k + 1
    # x.data[cut] holds the pixel (i, j) of every patch.
    cuts = [np.s_[:, i : i + rows, j : j + columns] for i, j in np.ndindex(k, k)]
    out = np.concatenate([x.data[cut] for cut in cuts], axis=-1)

    def rule(grad):
        parts = np.split(grad, k * k, axis=-1)  # One for each cut.
        to_x = ...
        return (to_x,)

    return Tensor(out, (x,), rule)


@cut_patches.mistake("The gradient of `windows_of` overwrites where patches overlap. Use `+=`.")
def _(right, images, k, grad):
    to_x, (_, rows, columns, _) = np.zeros_like(images), grad.shape
    for (i, j), part in zip(np.ndindex(k, k), np.split(grad, k * k, axis=-1), strict=True):
        to_x[:, i : i + rows, j : j + columns] = part
    return right[0], to_x


cut_patches.mistake(
    "The gradient of `windows_of` is the mean over a pixel's copies. It should be their sum.",
    lambda right, images, k, grad: (right[0], right[1] / cut_patches(images, k, grad**0)[1]),
)


@exercise.solution
def conv2d(x, filters):
    """Return a Tensor of the shape (n, rows, columns, count).

    x is (n, height, width, channels), and filters is
    (k, k, channels, count). Both are Tensors. There is no
    padding, and the stride is 1. Use only Tensor operations,
    so that you need no rule.
    """
    k, _, _, count = filters.data.shape
    patches = windows_of(x, k)
    n, rows, columns, length = patches.data.shape
    out = patches.reshape(-1, length) @ filters.reshape(length, count)
    return out.reshape(n, rows, columns, count)


@exercise.scenario("conv2d")
def convolve(images, weights, grad):
    x, filters = Tensor(images), Tensor(weights)
    out = conv2d(x, filters)
    out.backward(grad)
    return out.data, x.grad, filters.grad


convolve.case(
    "one filter, two places",
    images=SIX,
    weights=np.array([1.0, 0, 0, 10]).reshape(2, 2, 1, 1),
    grad=grey([1, 2]),
)
convolve.case("two channels", images=[[[[2, 3]]]], weights=[[[[1], [10]]]], grad=grey([1]))
convolve.hint("Reshape `windows_of(x, k)` to have one row for each patch, of every image.")
convolve.hint("Reshape `filters` to `(k * k * channels, count)`. Use `@`, and reshape the result.")


@convolve.generate(count=12)
def _(rng):
    n, rows, columns, channels, k, count = sizes(rng, 6)
    return {
        "images": numbers(rng, n, rows + k - 1, columns + k - 1, channels),
        "weights": numbers(rng, k, k, channels, count),
        "grad": numbers(rng, n, rows, columns, count),
    }


convolve.mistake(
    "No gradient passes through `conv2d` to the filters. Reshape the Tensor, not its `.data`.",
    lambda right: (right[0], right[1], 0.0),
)
convolve.mistake(
    "No gradient passes through `conv2d` to `x`. Reshape the Tensor of patches, not its `.data`.",
    lambda right: (right[0], 0.0, right[2]),
)
convolve.mistake(
    "No gradient passes through `conv2d`. Compute with the Tensors, not with their `.data`.",
    lambda right: (right[0], 0.0, 0.0),
)


@exercise.solution
def max_pool(x, size):
    """Return a Tensor with the largest value of each block.

    x is (n, height, width, channels), and size divides both its
    height and its width. Each channel is pooled by itself.
    Values that tie for largest share the gradient equally.
    """
    n, height, width, channels = x.data.shape
    rows, columns = height // size, width // size
    blocks = x.data.reshape(n, rows, size, columns, size, channels)
    top = blocks.max(axis=(2, 4), keepdims=True)

    def rule(grad):
        wins = blocks == top
        ties = wins.sum(axis=(2, 4), keepdims=True)
        to_blocks = wins * (grad.reshape(top.shape) / ties)
        return (to_blocks.reshape(x.data.shape),)

    return Tensor(top.reshape(n, rows, columns, channels), (x,), rule)


@exercise.scenario("max_pool")
def pool(images, size, grad):
    x = Tensor(images)
    out = max_pool(x, size)
    out.backward(grad)
    return out.data, x.grad


pool.case("two blocks", images=grey([1, 3, -4, -2], [2, 0, -5, -6]), size=2, grad=grey([10, 20]))
pool.case("a tie", images=grey([5, 1], [0, 5]), size=2, grad=grey([8]))
pool.case("nearly a tie", images=grey([5, 1], [0, 5.000000000001]), size=2, grad=grey([8]))
pool.hint("Axes 2 and 4 run inside a block. Take the largest over both, with `keepdims=True`.")
pool.hint("`blocks == top` marks the winners. Divide by their number in each block.")


@pool.generate(count=16)
def _(rng):
    n, rows, columns, channels, size = sizes(rng, 5)
    images = numbers(rng, n, rows * size, columns * size, channels)
    return {"images": images, "size": size, "grad": numbers(rng, n, rows, columns, channels)}


@pool.skeleton
def _(x, size):
    n, height, width, channels = x.data.shape
    rows, columns = height // size, width // size
    blocks = x.data.reshape(n, rows, size, columns, size, channels)
    top = ...  # Its shape is (n, rows, 1, columns, 1, channels).

    def rule(grad):
        grad = grad.reshape(top.shape)
        to_blocks = ...
        return (to_blocks.reshape(x.data.shape),)

    return Tensor(top.reshape(n, rows, columns, channels), (x,), rule)


@pool.picture
def _(yours):
    digit = load_digits()[0][3].reshape(1, 8, 8, 1)
    pooled = [yours(digit, size, np.ones((1, 8 // size, 8 // size, 1))) for size in (2, 4)]
    images = [digit, spread(pooled[0][0], 2), pooled[0][1], spread(pooled[1][0], 4), pooled[1][1]]
    captions = ["a digit", "size 2", "gradient", "size 4", "gradient"]
    return [Gallery(np.array(images)[:, 0, :, :, 0], captions=captions, title="Your pooling")]


def spread(pooled, size):
    """Each block's value, in every cell of that block."""
    return np.repeat(np.repeat(pooled, size, axis=1), size, axis=2)


pool.mistake(
    "The gradient of `max_pool` goes in full to each value of a tie. Divide it by their number.",
    lambda right, images, size, grad: (
        right[0],
        (images == spread(right[0], size)) * spread(grad, size),
    ),
)
pool.mistake(
    "The gradient of `max_pool` goes to the whole block. Only the largest value gets it.",
    lambda right, size, grad: (right[0], spread(grad, size)),
)
pool.mistake(
    "The gradient of `max_pool` leaves out `grad`. The chain rule multiplies by it.",
    lambda images, size, grad: pool(images, size, np.ones_like(grad)),
)
pool.mistake(
    "In `max_pool`, a value that is only close to the largest does not tie. Compare with `==`.",
    lambda right, images, size, grad: (right[0], pool(images.round(10), size, grad)[1]),
)
