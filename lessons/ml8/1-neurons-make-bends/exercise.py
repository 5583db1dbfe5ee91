import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points

exercise = Exercise()


def numbers(rng, shape, unit=None):
    return rng.integers(-9, 10, shape) * (unit or rng.choice([1.0, 0.25, 0.0123457, 1000.0]))


@exercise.solution
def relu(z):
    """Return z with each negative number replaced by 0.

    z is an array of any shape.
    """
    return np.maximum(0, z)


relu.case("three numbers", z=[-2, 0, 3])
relu.case("a table", z=[[1.5, -1], [-0.25, 0.5]])
relu.case("tiny numbers", z=[1e-10, -1e-10])
relu.generate(lambda rng: {"z": numbers(rng, rng.choice([1, 5, (3, 2), (1, 4), (2, 2, 2)]))})
relu.hint("`np.maximum(a, b)` compares number by number. `np.max` gives only the largest.")
relu.mistake("A negative number becomes 0, not positive.", lambda z: np.abs(z))
relu.mistake("A positive number stays as it is. It does not become 1.", lambda z: (z > 0) * 1)
relu.mistake("`np.max` finds the largest. Use `np.maximum`.", lambda z: np.max(z, 0))


@exercise.solution
def dense(X, W, b):
    """Return each neuron's weighted sum plus its bias, for each row.

    X is (rows, inputs), W is (inputs, neurons) and b is (neurons,).
    The result is (rows, neurons). Apply no activation.
    """
    return X @ W + b


dense.case("one row, one neuron", X=[[2, 3]], W=[[10], [1]], b=[0.5])
dense.case("one input, two neurons", X=[[0], [1], [4]], W=[[1, 2]], b=[-1, -6])
dense.case("two of each", X=[[1, 0], [2, 1]], W=[[1, 2], [3, 4]], b=[0, -10])
dense.hint("`X @ W` has a row for each example and a column for each neuron.")


@dense.generate
def _(rng):
    rows, inputs, neurons = (rng.integer(1, 5) for _ in range(3))
    shapes = {"X": (rows, inputs), "W": (inputs, neurons), "b": neurons}
    return {name: numbers(rng, shape) for name, shape in shapes.items()}


dense.mistake("The biases are left out.", lambda X, W: X @ W)
dense.mistake("`dense` has no activation. ReLU comes later.", lambda right: relu(right))
dense.mistake(
    "`W` has a column for each neuron already. Use it as it is.", lambda X, W, b: X @ W.T + b
)
dense.mistake("`*` does not add up the products. Use `@`.", lambda X, W, b: X * W + b)


@exercise.solution
def two_layers(X, W1, b1, W2, b2):
    """Return the outputs of a network with one hidden layer.

    The hidden layer has W1, b1 and ReLU. The output layer has W2
    and b2, and no activation. Shapes are as for dense.
    """
    return dense(relu(dense(X, W1, b1)), W2, b2)


RAMP = {"W1": [[1, 1]], "b1": [-2, -4], "W2": [[1], [-1]]}
two_layers.case("the ramp", X=[[1], [3], [6]], **RAMP, b2=[0])
two_layers.case("the ramp, moved down", X=[[1], [3], [6]], **RAMP, b2=[-5])
two_layers.hint("Call `dense`, then `relu`, and then `dense` again.")


@two_layers.generate
def _(rng):
    rows, inputs, hidden, outputs = (rng.integer(1, 5) for _ in range(4))
    first = {"X": (rows, inputs), "W1": (inputs, hidden), "b1": hidden}
    shapes = first | {"W2": (hidden, outputs), "b2": outputs}
    return {name: numbers(rng, shape, rng.choice([0.5, 0.123])) for name, shape in shapes.items()}


two_layers.mistake(
    "With no ReLU between them, the two layers make one linear model.",
    lambda X, W1, b1, W2, b2: dense(dense(X, W1, b1), W2, b2),
)
two_layers.mistake(
    "The output has no ReLU. With one, the network could never predict a negative number.",
    lambda right: relu(right),
)
two_layers.mistake(
    "Add the bias before ReLU. It is the bias that moves the bend.",
    lambda X, W1, b1, W2, b2: dense(relu(X @ W1) + b1, W2, b2),
)


@exercise.solution
def output_weights(xs, ys):
    """Return the weights v that join the points with straight lines.

    xs increases, and has two numbers or more. Neuron j bends at
    xs[j], and the last point has no neuron. The output is
    ys[0] + the sum of v[j] * relu(x - xs[j]).
    """
    slopes = np.diff(ys) / np.diff(xs)
    return np.diff(slopes, prepend=0)


output_weights.case("one piece", xs=[0, 2], ys=[1, 7])
output_weights.case("the tent", xs=[1, 3, 5, 6], ys=[0, 3, 0, 0])
output_weights.case("three points on a line", xs=[0, 1, 4], ys=[5, 3, -3])
output_weights.case("points that are close together", xs=[0, 1e-10], ys=[0, 3e-10])
output_weights.hint("`np.diff(ys) / np.diff(xs)` is the slope of each piece.")
output_weights.hint("Each weight is its piece's slope minus the slope before. The first is 0.")


@output_weights.generate
def _(rng):
    count = rng.integer(2, 8)
    xs = (np.cumsum(rng.integers(1, 5, count)) - 6) * rng.choice([1.0, 0.25, 100.0])
    return {"xs": xs, "ys": numbers(rng, count)}


@output_weights.picture
def _(yours):
    xs, x = np.linspace(0, 6, 10), np.linspace(0, 6, 91)
    output = relu(x[:, None] - xs[:-1]) @ yours(xs, np.sin(xs))
    passes = "passes through" if np.allclose(output[::10], np.sin(xs)) else "misses"
    plot = Plot(
        Line(x, output, color="purple", name="your network"),
        Points(xs, np.sin(xs), color="grey", name="the points"),
        x=Axis("x", 0, 6),
        aspect=2.4,
        alt=f"Your network {passes} ten points on a wave.",
    )
    return [plot]


output_weights.mistake(
    "Those are the slopes. Earlier neurons are still active, so each weight is a change of slope.",
    lambda xs, ys: np.diff(ys) / np.diff(xs),
)
output_weights.mistake(
    "The first neuron is missing. It changes the slope from 0 to that of the first piece.",
    lambda right: right[1:],
)
output_weights.mistake(
    "A slope is the rise divided by the width of its piece.",
    lambda ys: np.diff(np.diff(ys), prepend=0),
)
