import numpy as np

from models.digits import split_digits
from tinkerbook import Exercise, Gallery

exercise = Exercise(time_limit=40)
init_layer = exercise.builds_on("ml8/learned-features", "init_layer")
Tensor, cross_entropy = exercise.builds_on("ml8/array-autograd", "Tensor", "cross_entropy")
exercise.hold_out("digits.csv", slice(0, None, 4))
TEST_IMAGES, TEST_DIGITS = split_digits()[2:]


@exercise.given
def new_model():
    """A dict of parameters, for 64 pixels, 64 neurons, 10 digits."""
    W1, b1 = init_layer(np.random.normal(size=(64, 64)))
    W2, b2 = init_layer(np.random.normal(size=(64, 10)))
    arrays = {"W1": W1, "b1": b1, "W2": W2, "b2": b2}
    return {name: Tensor(array) for name, array in arrays.items()}


@exercise.given
def scores_of(model, X):
    """A Tensor with the model's scores for each row of X."""
    hidden = (Tensor(X) @ model["W1"] + model["b1"]).relu()
    return hidden @ model["W2"] + model["b2"]


@exercise.solution(indices=True)
def load(path):
    """Return (X, y) from a CSV file whose first line holds names.

    Each other line has pixels from 0 to 16, and then the digit.
    X has the pixels, divided by 16. y has the digits, as integers.
    """
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    return table[:, :-1] / 16, table[:, -1].astype(int)


load.case("three tiny images", path="tiny-digits.csv")
load.generate(count=1)(lambda rng: {"path": "digits.csv"})
load.hint('`np.loadtxt(path, delimiter=",", skiprows=1)` gives a table of floats.')
load.hint("`table[:, -1]` is the last column. `.astype(int)` makes it integers.")
load.mistake(
    "The pixels still run to 16. Divide them by 16.", lambda right: (right[0] * 16, right[1])
)
load.mistake(
    "The last column is the answer. Leave it out of `X`.",
    lambda right: (np.column_stack([right[0], right[1] / 16]), right[1]),
)


@exercise.solution(indices=True)
def minibatches(order, size):
    """Cut the array order into a list of arrays, from its start.

    Each holds size row numbers. The last may hold fewer, but is
    never empty.
    """
    return [order[i : i + size] for i in range(0, len(order), size)]


minibatches.case("it divides evenly", order=[3, 0, 2, 1], size=2)
minibatches.case("one is left over", order=[4, 1, 3, 0, 2], size=2)
minibatches.case("fewer rows than the size", order=[1, 0], size=5)
minibatches.hint("`range(0, len(order), size)` gives each start. A slice may pass the end.")


@minibatches.generate
def _(rng):
    return {"order": rng.permutation(rng.integer(1, 13)), "size": rng.integer(1, 6)}


minibatches.mistake(
    "The rows that are left over are lost. They make a last, smaller minibatch.",
    lambda right, size: [rows for rows in right if len(rows) == size],
)
minibatches.mistake(
    "`size` is the length of each minibatch, not their number.",
    lambda order, size: np.array_split(order, size),
)


@exercise.solution
def step(model, X, y, rate):
    """Take one step down the cross-entropy of these rows.

    Change the .data of every Tensor in the dict model. Return
    the loss from before the step, as a float.
    """
    loss = cross_entropy(scores_of(model, X), y)
    loss.backward()
    for p in model.values():
        p.data = p.data - rate * p.grad
    return float(loss.data)


@exercise.scenario("step")
def one_step(arrays, X, y, rate):
    model = {name: Tensor(array) for name, array in arrays.items()}
    loss = step(model, X, y, rate)
    after = {name: p.data for name, p in model.items()}
    return loss, after


TINY = {"W1": np.ones((1, 1)), "b1": np.zeros(1), "W2": np.zeros((1, 2)), "b2": np.zeros(2)}
one_step.case("one row, one neuron", arrays=TINY, X=[[2]], y=[1], rate=0.1)
one_step.hint("Use `scores_of` and `cross_entropy`, and call `.backward()` on the loss.")
one_step.hint("For each `p` in `model.values()`, subtract `rate * p.grad` from `p.data`.")


@one_step.generate(count=8)
def _(rng):
    rows, inputs, width, classes = (rng.integer(2, 4) for _ in range(4))
    shapes = {"W1": (inputs, width), "b1": width, "W2": (width, classes), "b2": classes}
    return {
        "arrays": {name: rng.uniform(-1, 1, shape).round(3) for name, shape in shapes.items()},
        "X": rng.uniform(0.1, 1, (rows, inputs)).round(2),
        "y": rng.integers(0, classes, rows),
        "rate": rng.choice([0.01, 0.3, 2]),
    }


one_step.mistake(
    "That steps uphill. Subtract the gradient.",
    lambda arrays, X, y, rate: one_step(arrays, X, y, -rate),
)
one_step.mistake(
    "No parameter moved. Call `loss.backward()`, and then assign to each `p.data`.",
    lambda right, arrays: (right[0], arrays),
)
one_step.mistake(
    "The biases did not move. Step every Tensor in `model`.",
    lambda right, arrays: (right[0], right[1] | {name: arrays[name] for name in ("b1", "b2")}),
)


@exercise.solution
def train(model, X, y):
    """Train model in place, and yield the loss of each step.

    You choose the epochs, the minibatch size and the rate.
    """
    for epoch in range(20):
        rate = 0.5 if epoch < 15 else 0.1
        for rows in minibatches(np.random.permutation(len(y)), 32):
            yield step(model, X[rows], y[rows], rate)


@exercise.project("train")
def read_digits(path, X_test):
    X, y = load(path)
    model, recent = new_model(), []
    for loss in train(model, X, y):
        recent = [*recent[-9:], {name: Tensor(p.data.copy()) for name, p in model.items()}]
        yield loss
    # One unlucky minibatch can spoil the last step, so keep the best of the last ten.
    right = [np.sum(scores_of(each, X).data.argmax(axis=1) == y) for each in recent]
    model.update(recent[np.argmax(right)] if recent else {})
    return scores_of(model, X_test).data.argmax(axis=1)


read_digits.case(
    "450 images that it has not seen", path="digits.csv", X_test=TEST_IMAGES, truth=TEST_DIGITS
)
read_digits.hint("`np.random.permutation(len(y))` gives a new order. Make one for each epoch.")
read_digits.hint("Try 20 epochs, minibatches of 32 and a rate of 0.5. Lower the rate near the end.")


@read_digits.skeleton
def _(model, X, y):
    for _epoch in range(...):
        for rows in ...:
            yield step(model, X[rows], y[rows], rate=...)


@read_digits.score("accuracy", beat=0.95)
def _(result, truth):
    return np.mean(result == truth)


@read_digits.picture
def _(yours, result):
    images, digits = TEST_IMAGES, TEST_DIGITS
    wrong = np.flatnonzero(result != digits)
    first = wrong[:15]
    captions = [f"{digits[i]} as {result[i]}" for i in first]
    title = f"Misread: {len(wrong)} of {len(digits)}"
    return [Gallery(images[first].reshape(-1, 8, 8), captions=captions, title=title)]


@exercise.main
def main():
    X, y = load("digits.csv")
    is_test = np.arange(len(y)) % 4 == 0
    model = new_model()
    for number, loss in enumerate(train(model, X[~is_test], y[~is_test])):
        if number % 100 == 0:
            print(f"step {number}: loss {loss:.3f}")
    guesses = scores_of(model, X[is_test]).data.argmax(axis=1)
    print(f"test accuracy {np.mean(guesses == y[is_test]):.3f}")
