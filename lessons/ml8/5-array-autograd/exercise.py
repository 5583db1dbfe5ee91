# ruff: noqa: F841
import numpy as np

from tinkerbook import Diverging, Exercise, Matrix, Row

exercise = Exercise()
topological_order = exercise.builds_on("ml8/build-autograd", "topological_order")


@exercise.given
def tensor(x):
    """Wrap a number or an array, unless it is a Tensor already."""
    return x if isinstance(x, Tensor) else Tensor(x)


@exercise.given
def check_shape(rule, grad, shape):
    """Stop at a gradient of the wrong shape, and name its maker."""
    if np.shape(grad) != shape:
        name = rule.__qualname__.split(".<")[0]
        shapes = f"{np.shape(grad)} for a parent of shape {shape}"
        raise ValueError(f"{name} gave a gradient of shape {shapes}")


@exercise.solution
def unbroadcast(grad, shape):
    """Return the gradient of an array that was broadcast.

    The array had this shape, a tuple, which is () for a number.
    It was stretched to grad.shape. Sum grad over each axis that
    was added or stretched, so that the result has this shape.
    """
    while grad.ndim > len(shape):
        grad = grad.sum(axis=0)
    for axis, size in enumerate(shape):
        if size == 1:
            grad = grad.sum(axis=axis, keepdims=True)
    return grad


def numbers(rng, shape):
    return rng.integers(-9, 10, shape) * rng.choice([1.0, 0.5, 0.123457, 1e-4])


def shapes_that_broadcast(rng, most):
    """Two shapes, and the one that they make."""
    whole = [rng.integer(1, 4) for _ in range(rng.integer(0, most + 1))]
    a, b = (
        tuple(rng.choice([size, size, 1]) for size in whole[rng.choice([0, 0, 1, 2]) :])
        for _ in "ab"
    )
    return a, b, np.broadcast_shapes(a, b)


SIX = [[1, 2, 3], [10, 20, 30]]
unbroadcast.case("a bias, copied to two rows", grad=SIX, shape=(3,))
unbroadcast.case("a column, copied three times", grad=SIX, shape=(2, 1))
unbroadcast.case("a row that has two axes", grad=SIX, shape=(1, 3))
unbroadcast.case("one number", grad=SIX, shape=())
unbroadcast.case("nothing was copied", grad=SIX, shape=(2, 3))
unbroadcast.case("added and stretched", grad=[[[1, 2], [3, 4]], [[5, 6], [7, 9]]], shape=(2, 1))
unbroadcast.hint("NumPy adds axes on the left. While `grad` has too many, sum over axis 0.")
unbroadcast.hint("Then, wherever `shape` has a 1, sum over that axis with `keepdims=True`.")


@unbroadcast.generate(count=30)
def _(rng):
    whole = [rng.integer(1, 4) for _ in range(rng.integer(1, 5))]
    shape = tuple(rng.choice([size, 1]) for size in whole[rng.integer(0, len(whole) + 1) :])
    return {"grad": numbers(rng, tuple(whole)) / 8, "shape": shape}


@unbroadcast.picture
def _(yours):
    grad = np.array([[1.0, -2, 0], [3, 1, -1], [-2, 4, 2], [0, 2, -3]])
    shown = {"grad": grad, "Yours, for (3,)": yours(grad, (3,)), "for (4, 1)": yours(grad, (4, 1))}
    scale = Diverging("gradient", -6, 6)
    grids = [Matrix(np.atleast_2d(v), title=k, scale=scale, legend=False) for k, v in shown.items()]
    return [Row(*grids, stack=False)]


unbroadcast.mistake(
    "That is the mean over the copies. Each copy changes the loss, so their gradients add up.",
    lambda right, grad: right * np.size(right) / grad.size,
)
unbroadcast.mistake(
    "The added axes are gone, but an axis of size 1 is stretched too. Sum over it as well.",
    lambda grad, shape: grad.sum(axis=tuple(range(grad.ndim - len(shape)))),
)
unbroadcast.mistake(
    "A stretched axis must stay, with size 1. Sum over it with `keepdims=True`.",
    lambda right, shape: np.reshape(right, [size for size in shape if size != 1]),
)


@exercise.solution
class Tensor:
    """An array that remembers how it was made.

    .data is the array, and backward sets .grad to its gradient.
    rule(grad) takes this tensor's gradient, and returns a tuple
    with the gradient that goes to each of its parents.
    """

    __array_ufunc__ = None  # So that array * Tensor comes here.

    def __init__(self, data, parents=(), rule=None):
        self.data = np.asarray(data, dtype=float)
        self.grad = 0.0
        self.parents, self.rule = parents, rule

    @property
    def shape(self):
        return self.data.shape

    def __add__(self, other):
        other = tensor(other)
        a, b = self.data, other.data

        def rule(grad):
            return unbroadcast(grad, a.shape), unbroadcast(grad, b.shape)

        return Tensor(a + b, (self, other), rule)

    def __mul__(self, other):
        """Return self * other. Either one may be broadcast."""
        other = tensor(other)
        a, b = self.data, other.data

        def rule(grad):
            to_a = unbroadcast(grad * b, a.shape)
            to_b = unbroadcast(grad * a, b.shape)
            return to_a, to_b

        return Tensor(a * b, (self, other), rule)

    def __matmul__(self, other):
        """Return self @ other. Each has two axes or more.

        The last two axes hold the matrices. Any axes before
        those count a stack of matrices, and may be broadcast.
        """
        other = tensor(other)
        a, b = self.data, other.data

        def rule(grad):
            to_a = unbroadcast(grad @ b.swapaxes(-1, -2), a.shape)
            to_b = unbroadcast(a.swapaxes(-1, -2) @ grad, b.shape)
            return to_a, to_b

        return Tensor(a @ b, (self, other), rule)

    def __truediv__(self, divisor):
        """Divide by a number or an array, but not by a Tensor."""
        return self * (1 / divisor)

    def __radd__(self, other):
        return tensor(other) + self

    def __rmul__(self, other):
        return tensor(other) * self

    def __rmatmul__(self, other):
        return tensor(other) @ self

    def relu(self):
        """Return a Tensor with 0 for each negative number."""
        a = self.data
        return Tensor(np.maximum(a, 0), (self,), lambda g: (g * (a > 0),))

    def sum(self):
        """Return a Tensor with one number: the sum of them all."""
        ones = np.ones_like(self.data)
        return Tensor(self.data.sum(), (self,), lambda g: (g * ones,))

    def reshape(self, *shape):
        """Return a Tensor of this shape. One size may be -1."""
        out, old = self.data.reshape(*shape), self.data.shape
        return Tensor(out, (self,), lambda g: (g.reshape(old),))

    def swapaxes(self, i, j):
        """Return a Tensor with the axes i and j exchanged."""
        out = self.data.swapaxes(i, j)
        return Tensor(out, (self,), lambda g: (g.swapaxes(i, j),))

    def backward(self, grad=1.0):
        """Set every .grad afresh. grad is this tensor's own."""
        order = topological_order(self)
        for node in order:
            node.grad = 0.0
        self.grad = grad * np.ones_like(self.data)
        for node in reversed(order):
            parts = node.rule(node.grad) if node.rule else ()
            for parent, part in zip(node.parents, parts, strict=True):
                check_shape(node.rule, part, parent.data.shape)
                parent.grad = parent.grad + part


def with_rule(operation, rule):
    """A wrong method, from its rule for (grad, a, b)."""

    def method(self, other):
        other = tensor(other)
        a, b = self.data, other.data
        return Tensor(operation(a, b), (self, other), lambda grad: rule(grad, a, b))

    return method


def fitted(rule):
    return lambda g, a, b: tuple(map(unbroadcast, rule(g, a, b), (a.shape, b.shape)))


@exercise.scenario("Tensor.__mul__")
def multiply(a, b, grad):
    a, b = Tensor(a), Tensor(b)
    out = a * b
    out.backward(grad)
    return out.data, a.grad, b.grad


multiply.case("equal shapes", a=[2, 3], b=[5, -1], grad=[1, 10])
multiply.case("a row, used twice", a=[[1, 2], [3, 4]], b=[5, -1], grad=[[1, 1], [10, 0]])
multiply.case("a column times a row", a=[[2], [3]], b=[5, 0], grad=[[1, 2], [10, 20]])
multiply.hint("As with single numbers, each factor gets `grad` times the *other* factor.")
multiply.hint("That has the result's shape. Pass it through `unbroadcast`, as `__add__` does.")


@multiply.generate
def _(rng):
    a, b, out = shapes_that_broadcast(rng, 3)
    drawn = {"a": numbers(rng, a), "b": numbers(rng, b), "grad": numbers(rng, out)}
    return {name: each if np.ndim(each) else float(each) for name, each in drawn.items()}


@multiply.skeleton
def _(self, other):
    other = tensor(other)
    a, b = self.data, other.data

    def rule(grad):
        to_a = ...
        to_b = ...
        return to_a, to_b

    return Tensor(a * b, (self, other), rule)


multiply.mistake(
    "In the gradient of `*`, each factor is multiplied by the other one, not by itself.",
    with_rule(np.multiply, fitted(lambda g, a, b: (g * a, g * b))),
)
multiply.mistake(
    "The gradient of `*` leaves out `grad`. The chain rule multiplies by it.",
    with_rule(np.multiply, fitted(lambda g, a, b: np.broadcast_arrays(b, a))),
)
multiply.mistake(
    "A gradient of `*` has the wrong shape. Multiply first, and then `unbroadcast` the product.",
    with_rule(np.multiply, lambda g, a, b: (g * b, g * a)),
)


@exercise.scenario("Tensor.__matmul__")
def matrix_product(a, b, grad):
    a, b = Tensor(a), Tensor(b)
    out = a @ b
    out.backward(grad)
    return out.data, a.grad, b.grad


SQUARE = [[1, 2], [3, 4]]
matrix_product.case("one row, one unit", a=[[2, 3]], b=[[5], [-1]], grad=[[10]])
matrix_product.case("square matrices", a=SQUARE, b=[[0, 1], [5, -1]], grad=[[1, 0], [0, 10]])
matrix_product.case("a stack of two", a=[[[2, 3]], [[1, 0]]], b=SQUARE, grad=[[[1, 0]], [[0, 10]]])
matrix_product.hint(
    "For $Z = AB$ with the gradient $G$, $A$ gets $GB^\\top$ and $B$ gets $A^\\top G$."
)
matrix_product.hint(
    "`b.swapaxes(-1, -2)` transposes each matrix of a stack. Finish with `unbroadcast`."
)


@matrix_product.generate(count=30)
def _(rng):
    a, b, out = shapes_that_broadcast(rng, rng.choice([0, 2, 2]))
    rows, inner, columns = (rng.integer(1, 4) for _ in range(3))
    shapes = {"a": (*a, rows, inner), "b": (*b, inner, columns), "grad": (*out, rows, columns)}
    return {name: numbers(rng, shape) for name, shape in shapes.items()}


@matrix_product.skeleton
def _(self, other):
    other = tensor(other)
    a, b = self.data, other.data

    def rule(grad):
        to_a = ...
        to_b = ...
        return to_a, to_b

    return Tensor(a @ b, (self, other), rule)


matrix_product.mistake(
    "The gradient of `@` needs the other matrix transposed.",
    with_rule(np.matmul, fitted(lambda g, a, b: (g @ b, a @ g))),
)
matrix_product.mistake(
    "The gradient of `@` is right for two matrices, but `.T` reverses all the axes of a stack. "
    "Use `.swapaxes(-1, -2)`, and then `unbroadcast`.",
    with_rule(np.matmul, fitted(lambda g, a, b: (g @ b.T, a.T @ g))),
)
matrix_product.mistake(
    "In `@`, one matrix can serve a whole stack. Use `unbroadcast` to add up its gradients.",
    with_rule(np.matmul, lambda g, a, b: (g @ b.mT, a.mT @ g)),
)


@exercise.solution
def cross_entropy(scores, labels):
    """Return a Tensor: the mean of -log(p of the true class).

    scores is a Tensor of shape (rows, classes), and p is the
    softmax of each row. labels is an array with each row's
    class, from 0. Scores can be in the thousands.
    """
    z = scores.data - scores.data.max(axis=1, keepdims=True)
    log_p = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
    one_hot = np.eye(z.shape[1])[labels]
    loss = -(log_p * one_hot).sum() / len(labels)

    def rule(grad):
        to_scores = grad * (np.exp(log_p) - one_hot) / len(labels)
        return (to_scores,)

    return Tensor(loss, (scores,), rule)


@exercise.scenario("cross_entropy")
def loss_of(table, labels, grad):
    scores = Tensor(table)
    loss = cross_entropy(scores, labels)
    loss.backward(grad)
    return loss.data, scores.grad


loss_of.case("two equal scores", table=[[0, 0]], labels=[1], grad=1)
loss_of.case("two rows", table=[[0, 0], [1, 3]], labels=[1, 0], grad=1)
loss_of.case("a loss that is tripled later", table=[[0, 0]], labels=[1], grad=3)
loss_of.case("large scores", table=[[1000, 0], [-2000, -2000]], labels=[1, 0], grad=1)
loss_of.hint("`log_p * one_hot` keeps each row's true class, and makes the others 0.")
loss_of.hint("The scores get `grad` times $(p - \\text{one-hot}) / n$, for $n$ rows.")


@loss_of.generate
def _(rng):
    rows, classes = rng.integer(1, 6), rng.integer(2, 5)
    table = rng.uniform(-3, 3, (rows, classes)).round(1) * rng.choice([1, 1, 1, 1, 900])
    labels = rng.integers(0, classes, rows)
    return {"table": table, "labels": labels, "grad": rng.choice([1, 1, -2, 0.5])}


@loss_of.skeleton
def _(scores, labels):
    # Subtracting each row's largest score keeps exp in range.
    z = scores.data - scores.data.max(axis=1, keepdims=True)
    log_p = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
    one_hot = np.eye(z.shape[1])[labels]
    loss = ...  # From log_p and one_hot.

    def rule(grad):
        to_scores = ...
        return (to_scores,)

    return Tensor(loss, (scores,), rule)


loss_of.mistake(
    "The gradient of `cross_entropy` is not divided by the number of rows, but the loss is a mean.",
    lambda right, table: (right[0], right[1] * len(table)),
)
loss_of.mistake(
    "`cross_entropy` is the mean over the rows, not the sum. So is its gradient.",
    lambda right, table: (right[0] * len(table), right[1] * len(table)),
)
loss_of.mistake(
    "The gradient of `cross_entropy` has the wrong sign. It is p minus the one-hot row.",
    lambda right: (right[0], -right[1]),
)
loss_of.mistake(
    "The gradient of `cross_entropy` leaves out `grad`, which is not always 1.",
    lambda right, grad: (right[0], right[1] / grad),
)
loss_of.mistake(
    "The loss has the wrong sign. The log of a probability is negative, so take minus it.",
    lambda right: (-right[0], right[1]),
)
