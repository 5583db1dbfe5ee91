# ruff: noqa: F841, B007
import numpy as np

from models.digits import split_digits
from tinkerbook import Exercise, Gallery, Seeded, Table

exercise = Exercise()
Tensor, cross_entropy = exercise.builds_on("ml8/array-autograd", "Tensor", "cross_entropy")
load = exercise.builds_on("ml8/reading-digits", "load")
Adam, decayed_rate = exercise.builds_on("ml9/momentum-and-adam", "Adam", "decayed_rate")
he_init = exercise.builds_on("ml9/signal-and-depth", "he_init")
conv2d, max_pool = exercise.builds_on("ml9/channels-and-pooling", "conv2d", "max_pool")
exercise.hold_out("digits.csv", slice(0, None, 4))
TEST_IMAGES, TEST_DIGITS = split_digits()[2:]


@exercise.given
def new_model(first=16, second=32):
    """A dict of parameters, with these numbers of filters."""
    model = {}
    for layer, shape in [
        ("1", (3, 3, 1, first)),
        ("2", (3, 3, first, second)),
        ("3", (second, 10)),
    ]:
        noise = np.random.normal(size=shape).reshape(-1, shape[-1])
        model["W" + layer] = Tensor(he_init(noise).reshape(shape))
        model["b" + layer] = Tensor(np.zeros(shape[-1]))
    return model


@exercise.solution
def place(images, shifts):
    """Return each image in a frame of zeros, 4 taller and 4 wider.

    images is (n, height, width), and shifts has a row of integers
    (down, right) for each, from -2 to 2. With (0, 0), the image
    is in the middle of its frame.
    """
    n, height, width = images.shape
    frames = np.zeros((n, height + 4, width + 4))
    for i, (top, left) in enumerate(shifts + 2):
        frames[i, top : top + height, left : left + width] = images[i]
    return frames


place.case("the middle", images=[[[7]]], shifts=[[0, 0]])
place.case("up 2, and right 1", images=[[[7, 8]]], shifts=[[-2, 1]])
place.case("each has its own shift", images=[[[7]], [[8]]], shifts=[[2, 2], [0, -1]])
place.case("zeros and negative pixels", images=[[[0, -3]], [[0, 0]]], shifts=[[1, 1], [1, 1]])
place.hint("Make all the frames with `np.zeros`. Then copy each image into a slice of its frame.")
place.hint("The top row of an image goes to row `2 + down`.")


@place.generate(count=12)
def _(rng):
    shape = tuple(rng.integer(1, 4) for _ in range(3))
    return {"images": rng.integers(1, 17, shape) / 17, "shifts": rng.integers(-2, 3, (shape[0], 2))}


@place.picture
def _(yours):
    shifts = np.array([(0, 0), (-2, 0), (2, 0), (0, -2), (0, 2)])
    images = np.tile(split_digits()[0][2].reshape(8, 8), (5, 1, 1))
    captions = ["middle", "up", "down", "left", "right"]
    return [Gallery(yours(images, shifts), captions=captions, title="Your frames")]


place.mistake(
    "Down and right are swapped. The first number of a shift moves the rows.",
    lambda images, shifts: place(images, shifts[:, ::-1]),
)
place.mistake(
    "The images move the opposite way. Add the shift to 2.",
    lambda images, shifts: place(images, -shifts),
)
place.mistake(
    "Every image gets the first shift. Use each image's own row of `shifts`.",
    lambda images, shifts: place(images, shifts[:1].repeat(len(shifts), axis=0)),
)


@exercise.solution
def forward(model, frames):
    """Return a Tensor of scores, with a row for each frame.

    frames is an array (n, 12, 12). Make it a Tensor with one
    channel, of the shape (n, 12, 12, 1). Then:
    convolve with W1, add b1, ReLU, and pool blocks of 2;
    convolve with W2, add b2, ReLU, and pool blocks of 3;
    make one row for each frame, multiply by W3, and add b3.
    """
    x = Tensor(frames[..., None])
    x = max_pool((conv2d(x, model["W1"]) + model["b1"]).relu(), 2)
    x = max_pool((conv2d(x, model["W2"]) + model["b2"]).relu(), 3)
    return x.reshape(len(frames), -1) @ model["W3"] + model["b3"]


@exercise.scenario("forward")
def scores_and_gradient(arrays, frames):
    model = {name: Tensor(array) for name, array in arrays.items()}
    scores = forward(model, frames)
    scores.sum().backward()
    return scores.data, model["W1"].grad


def small_network(rng):
    first, second, classes = (rng.integer(2, 4) for _ in range(3))
    shapes = {"W1": (3, 3, 1, first), "W2": (3, 3, first, second), "W3": (second, classes)}
    arrays = {name: rng.uniform(-1, 1, shape) for name, shape in shapes.items()}
    arrays |= {f"b{name[1]}": rng.uniform(-2, 1, shape[-1]) for name, shape in shapes.items()}
    return {"arrays": arrays, "frames": rng.uniform(-1, 1, (rng.integer(1, 4), 12, 12))}


ONES = {"W1": np.ones((3, 3, 1, 1)), "W2": np.ones((3, 3, 1, 1)), "W3": np.array([[1.0, 2]])}
BIASES = {"b1": np.array([-8.0]), "b2": np.array([1.0]), "b3": np.array([0.0, 5])}
scores_and_gradient.case("all ones", arrays=ONES | BIASES, frames=np.ones((1, 12, 12)))
scores_and_gradient.case("random weights", **small_network(Seeded(0)))
scores_and_gradient.generate(count=10)(small_network)
scores_and_gradient.hint("`Tensor(frames[..., None])` has the shape (n, 12, 12, 1).")
scores_and_gradient.hint(
    'The first line of the network is `max_pool((conv2d(x, model["W1"]) + model["b1"]).relu(), 2)`.'
)
scores_and_gradient.mistake(
    "The scores are right, but no gradient reaches `W1`. Reshape the Tensor, not its `.data`.",
    lambda right: (right[0], 0.0),
)
scores_and_gradient.mistake(
    "The filters' biases are missing. Add each one before its ReLU.",
    lambda arrays, frames: scores_and_gradient(
        arrays | {name: 0 * arrays[name] for name in ("b1", "b2")}, frames
    ),
)
scores_and_gradient.mistake(
    "The last bias, `b3`, is missing.", lambda right, arrays: (right[0] - arrays["b3"], right[1])
)


@exercise.solution(indices=True)
def worst_errors(scores, labels, count):
    """Return an array of up to count misread rows, worst first.

    scores is an array (rows, classes). A row's gap is its largest
    score minus its true class's score. It is misread if the gap
    is above 0. A larger gap is worse, and no two such gaps tie.
    """
    gaps = scores.max(axis=1) - scores[np.arange(len(labels)), labels]
    order = np.argsort(-gaps)
    return order[gaps[order] > 0][:count]


THREE = [[2, 1], [0, 5], [9, 3]]
worst_errors.case("two are misread", scores=THREE, labels=[1, 0, 0], count=3)
worst_errors.case("only the worst", scores=THREE, labels=[1, 0, 1], count=1)
worst_errors.case("none is misread", scores=[[2, 1], [4, 4]], labels=[0, 1], count=2)
worst_errors.case("tiny gaps", scores=[[1e-12, 0], [2e-12, 0]], labels=[1, 1], count=2)
worst_errors.hint("`scores[np.arange(len(labels)), labels]` has each row's true score.")
worst_errors.hint("`np.argsort(-gaps)` puts the largest first. Keep those whose gap is above 0.")


@worst_errors.generate
def _(rng):
    rows, classes = rng.integer(2, 9), rng.integer(2, 5)
    scores = rng.uniform(-9, 9, (rows, classes)).round(4) * rng.choice([1, 0.01])
    labels = rng.integers(0, classes, rows)
    labels[-1] = scores[-1].argmin()
    return {"scores": scores, "labels": labels, "count": rng.integer(1, 7)}


worst_errors.mistake(
    "The mildest error comes first. Sort from the largest gap down.",
    lambda scores, labels, count: worst_errors(scores, labels, len(labels))[::-1][:count],
)
worst_errors.mistake(
    "The misread rows are in their original order. Sort them by their gaps.",
    lambda scores, labels, count: np.flatnonzero(scores.argmax(axis=1) != labels)[:count],
)


@exercise.solution
def train(model, images, y):
    """Train model in place, and yield the loss of each step.

    images is (n, 8, 8), and y has their digits. You choose the
    steps, the size of a minibatch, the shifts and the rate.
    """
    adam, steps = Adam(model), 400
    for step in range(steps):
        rows = np.random.randint(0, len(y), 32)
        frames = place(images[rows], np.random.randint(-2, 3, (32, 2)))
        loss = cross_entropy(forward(model, frames), y[rows])
        loss.backward()
        adam.step(decayed_rate(0.02, step, steps))
        yield float(loss.data)


def at_each_place(images):
    """Frames that put the images at the 25 places in turn."""
    turns = np.arange(len(images)) % 25
    return place(images, np.column_stack([turns // 5, turns % 5]) - 2)


@exercise.project("train")
def read_shifted_digits(path, frames, digits):
    X, y = load(path)
    model = new_model()
    yield from train(model, X.reshape(-1, 8, 8), y)
    scores = forward(model, frames).data
    guesses = scores.argmax(axis=1)
    worst = worst_errors(scores, digits, 10)
    return {"guesses": guesses, "worst": worst, "frames": frames[worst]}


read_shifted_digits.case(
    "450 shifted images that it has not seen",
    path="digits.csv",
    frames=at_each_place(TEST_IMAGES.reshape(-1, 8, 8)),
    digits=TEST_DIGITS,
)
read_shifted_digits.hint("`np.random.randint(-2, 3, (32, 2))` gives new shifts for 32 images.")
read_shifted_digits.hint(
    "Call `loss.backward()`, and then `adam.step(decayed_rate(0.02, step, steps))`."
)


@read_shifted_digits.skeleton
def _(model, images, y):
    adam, steps = Adam(model), 400
    for step in range(steps):
        rows = np.random.randint(0, len(y), 32)
        frames = ...  # These images, each at a random place.
        loss = ...
        # Find the gradients, and take a step.
        yield float(loss.data)


@read_shifted_digits.score("accuracy", beat=0.9)
def _(result):
    return np.mean(result["guesses"] == TEST_DIGITS)


@read_shifted_digits.picture
def _(yours, result):
    captions = [f"{TEST_DIGITS[i]} as {result['guesses'][i]}" for i in result["worst"]]
    right = (result["guesses"] == TEST_DIGITS).reshape(-1, 5, 5)
    by_shift = [
        [way, *(f"{share:.0%}" for share in right.mean(axis=(0, other)))]
        for way, other in (("down", 2), ("right", 1))
    ]
    return [
        Table(["Accuracy by shift", "−2", "−1", "0", "1", "2"], by_shift),
        Gallery(result["frames"], captions=captions, title="Your network's worst errors"),
    ]


@exercise.main
def main():
    X, y = load("digits.csv")
    images, is_test = X.reshape(-1, 8, 8), np.arange(len(y)) % 4 == 0
    model = new_model()
    for step, loss in enumerate(train(model, images[~is_test], y[~is_test])):
        if step % 50 == 0:
            print(f"step {step}: loss {loss:.3f}")
    frames = place(images[is_test], np.random.randint(-2, 3, (is_test.sum(), 2)))
    guesses = forward(model, frames).data.argmax(axis=1)
    print(f"test accuracy {np.mean(guesses == y[is_test]):.3f}")
