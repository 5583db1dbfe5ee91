import numpy as np

from tinkerbook import Diverging, Exercise, Image, Row, data_path

exercise = Exercise()


@exercise.solution(indices=True)
def output_size(size, k, padding=0, stride=1):
    """Return how many places a filter of width k has, as an int.

    The image is size pixels wide, before padding is added on
    each side. The filter fits at least once.
    """
    return (size + 2 * padding - k) // stride + 1


output_size.case("no padding", size=5, k=3)
output_size.case("the size is kept", size=8, k=3, padding=1)
output_size.case("a step that does not fit", size=8, k=3, padding=0, stride=2)
output_size.hint("The filter has `size + 2 * padding - k` pixels of room. `//` rounds down.")


@output_size.generate
def _(rng):
    k, padding = rng.integer(1, 8), rng.integer(0, 4)
    size = max(1, k - 2 * padding) + rng.choice([0, 1, 2, 7, 30, 221])
    return {"size": size, "k": k, "padding": padding, "stride": rng.integer(1, 5)}


output_size.mistake("That counts the steps. Add 1 for the first place.", lambda right: right - 1)
output_size.mistake(
    "The padding is added on both sides, so it counts twice.",
    lambda size, k, padding, stride: (size + padding - k) // stride + 1,
)
output_size.mistake(
    "Divide the room by the stride first, and add the 1 afterwards.",
    lambda size, k, padding, stride: (size + 2 * padding - k + 1) // stride,
)


@exercise.solution
def patches(image, k, stride=1):
    """Return an array of the shape (rows, columns, k, k).

    Its item [r, c] is the k by k patch whose top left pixel is
    image[r * stride, c * stride]. Keep only patches that fit.
    The image may be wider than it is tall, or taller.
    """
    rows, columns = (output_size(n, k, 0, stride) for n in image.shape)
    out = np.zeros((rows, columns, k, k))
    for r in range(rows):
        for c in range(columns):
            top, left = r * stride, c * stride
            out[r, c] = image[top : top + k, left : left + k]
    return out


def numbers(rng, shape):
    return rng.integers(-9, 10, shape) * rng.choice([1.0, 0.5, 0.123457, 1.37e-5])


def an_image(rng, least):
    return numbers(rng, (least + rng.integer(0, 5), least + rng.integer(0, 5)))


SIX = [[1, 2, 3], [4, 5, 6]]
patches.case("two patches", image=SIX, k=2)
patches.case("a stride of 2", image=[[1, 2, 3, 4, 5], [6, 7, 8, 9, 0]], k=2, stride=2)
patches.hint("Use `output_size` for the rows and the columns. Fill an array of zeros in two loops.")
patches.hint("A patch is `image[top : top + k, left : left + k]`.")


@patches.generate
def _(rng):
    k = rng.integer(1, 4)
    return {"image": an_image(rng, k), "k": k, "stride": rng.integer(1, 4)}


patches.mistake(
    "The rows and the columns are swapped. The first axis goes down the image.",
    lambda right: right.swapaxes(0, 1),
)
patches.mistake(
    "The number of patches is right, but each starts only 1 pixel on. Multiply by `stride`.",
    lambda right, image, k: patches(image, k)[: right.shape[0], : right.shape[1]],
)
patches.mistake(
    "The patches are in one long list. Keep an axis for the rows and one for the columns.",
    lambda right, k: right.reshape(-1, k, k),
)


@exercise.solution
def convolve(image, weights, padding=0, stride=1):
    """Return the 2-D output of the square filter weights.

    First put padding zeros on every side of the image. Do not
    flip the filter. It fits at least once.
    """
    cut = patches(np.pad(image, padding), len(weights), stride)
    return (cut * weights).sum(axis=(2, 3))


convolve.case("two places", image=SIX, weights=[[1, 0], [0, 10]])
convolve.case("one pixel, padded", image=[[2]], weights=[[1, 2], [3, 4]], padding=1)
convolve.case("every second pixel", image=SIX, weights=[[10]], padding=0, stride=2)
convolve.case("whole pixels, and a blur", image=np.array(SIX), weights=[[0.1, 0.1], [0.1, 0.1]])
convolve.hint("`np.pad(image, padding)` adds the zeros.")
convolve.hint("`patches(...) * weights` multiplies every patch at once. Sum the last two axes.")


@convolve.generate
def _(rng):
    k, padding = rng.integer(1, 4), rng.integer(0, 3)
    arrays = {"image": an_image(rng, max(1, k - 2 * padding)), "weights": numbers(rng, (k, k))}
    return {**arrays, "padding": padding, "stride": rng.integer(1, 4)}


@convolve.picture
def _(yours):
    image = np.loadtxt(data_path("photograph.csv"), delimiter=",") / 255
    edge, scale = np.array([[-1.0, 0, 1]] * 3), Diverging("output", -2, 2)
    found = {
        "Your upright edges": yours(image, edge, 0, 1),
        "Level edges": yours(image, edge.T, 0, 1),
    }
    images = [Image(each, title=title, scale=scale, legend=False) for title, each in found.items()]
    return [Row(*images, stack=False)]


convolve.mistake(
    "The filter is flipped. Multiply each pixel by the weight in the same place.",
    lambda image, weights, padding, stride: convolve(image, weights[::-1, ::-1], padding, stride),
)
convolve.mistake(
    "That is the mean of the products. Add them up.", lambda right, weights: right / weights.size
)
convolve.mistake(
    "`@` is a matrix product. Multiply each pixel by its own weight, with `*`.",
    lambda image, weights, padding, stride: (
        patches(np.pad(image, padding), len(weights), stride) @ weights
    ).sum(axis=(2, 3)),
)
convolve.mistake(
    "The stride is not used. Pass it on to `patches`.",
    lambda image, weights, padding: convolve(image, weights, padding),
)
convolve.mistake(
    "The fractions are lost. An output with the image's `dtype` holds only whole numbers.",
    lambda right, image: right.astype(image.dtype),
)
