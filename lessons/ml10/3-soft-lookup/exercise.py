# ruff: noqa: F841
import numpy as np

from tinkerbook import Exercise, Matrix, Seeded, Sequential

exercise = Exercise()

Tensor = exercise.builds_on("ml8/array-autograd", "Tensor")


def numbers(rng, *shape):
    return rng.uniform(-2, 2, shape).round(1)


def some_items(rng):
    stack = rng.choice([(), (), (2,), (2, 1)])
    queries, keys, width = rng.integer(1, 4), rng.integer(1, 5), rng.integer(1, 5)
    return {
        "queries": numbers(rng, *stack, queries, width),
        "keys": numbers(rng, *stack, keys, width),
        "values": numbers(rng, *stack, keys, rng.integer(1, 4)),
    }


@exercise.solution
def softmax(x):
    """Return a Tensor: the softmax along the last axis of x.

    x is a Tensor with any number of axes. Scores can be in the
    thousands. Some can be -inf, but never all of a row.
    """
    e = np.exp(x.data - x.data.max(axis=-1, keepdims=True))
    p = e / e.sum(axis=-1, keepdims=True)

    def rule(grad):
        average = (p * grad).sum(axis=-1, keepdims=True)
        return (p * (grad - average),)

    return Tensor(p, (x,), rule)


@exercise.scenario("softmax")
def weights_of(row, grad):
    x = Tensor(row)
    p = softmax(x)
    p.backward(grad)
    return p.data, x.grad


weights_of.case("two equal scores", row=[0, 0], grad=[1, 0])
weights_of.case("two rows", row=[[0, 0], [1, 3]], grad=[[4, 0], [5, 5]])
weights_of.case("large scores", row=[[1000, 0], [-2000, -2000]], grad=[[1, 0], [0, 8]])
weights_of.case("large scores that are close", row=[1000, 999], grad=[1, 0])
weights_of.case("a score of -inf", row=[1, 1, -np.inf], grad=[1, 3, 5])
weights_of.hint("Use `axis=-1, keepdims=True` in every `max` and `sum`.")
weights_of.hint(
    "The gradient is $p \\, (g - \\bar g)$, where $\\bar g = \\sum_j p_j g_j$ in each row."
)


@weights_of.generate
def _(rng):
    shape = rng.choice([(1,), (4,), (2, 3), (3, 3), (2, 2, 3), (2, 1, 2, 2)])
    return {"row": numbers(rng, *shape), "grad": numbers(rng, *shape)}


@weights_of.skeleton
def _(x):
    # Subtracting each row's largest score keeps exp in range.
    e = np.exp(x.data - x.data.max(axis=-1, keepdims=True))
    p = ...

    def rule(grad):
        average = ...  # Of grad in each row, weighted by p.
        return (...,)

    return Tensor(p, (x,), rule)


weights_of.mistake(
    "The gradient of `softmax` treats each weight alone, as for a sigmoid. But one score changes "
    "every weight in its row.",
    lambda right, grad: (right[0], right[0] * (1 - right[0]) * grad),
)
weights_of.mistake(
    "The gradient of `softmax` uses the plain mean of `grad`. Weight it by p.",
    lambda right, grad: (right[0], right[0] * (grad - grad.mean(axis=-1, keepdims=True))),
)
weights_of.mistake(
    "The gradient of `softmax` must subtract the weighted average of `grad`.",
    lambda right, grad: (right[0], right[0] * grad),
)


@exercise.solution
def scores(Q, K):
    """Return a Tensor: each query's scaled score for each key.

    Q is a Tensor of shape (..., queries, d), and K has the shape
    (..., keys, d). The result is (..., queries, keys). Divide
    each dot product by the square root of d.
    """
    return Q @ K.swapaxes(-1, -2) / np.sqrt(K.shape[-1])


@exercise.scenario("scores")
def scores_of(queries, keys):
    Q, K = Tensor(queries), Tensor(keys)
    out = scores(Q, K)
    out.backward(out.data)
    return out.data, Q.grad, K.grad


scores_of.case("one number each", queries=[[2]], keys=[[3], [-1]])
scores_of.case("four numbers each", queries=[[1, 1, 1, 1]], keys=[[2, 0, 0, 4], [0, -2, 0, 0]])
scores_of.generate(lambda rng: {k: v for k, v in some_items(rng).items() if k != "values"})
scores_of.hint("`K.swapaxes(-1, -2)` transposes each matrix, and `K.shape[-1]` is $d$.")
scores_of.hint("Multiply `Q` by the transposed `K` with `@`, and divide by `np.sqrt(d)`.")


def rescaled(result, factor):
    """The scores are their own gradient here, so the factor enters the gradients twice."""
    found, to_queries, to_keys = result
    return found * factor, to_queries * factor**2, to_keys * factor**2


scores_of.mistake(
    "The dot products are not scaled. Divide them by √d.",
    lambda right, keys: rescaled(right, keys.shape[-1] ** 0.5),
)
scores_of.mistake(
    "You divided by d. Divide by its square root.",
    lambda right, keys: rescaled(right, keys.shape[-1] ** -0.5),
)
scores_of.mistake(
    "d is the number of entries in one key, not the number of keys. It is the last axis.",
    lambda right, keys: rescaled(right, (keys.shape[-1] / keys.shape[-2]) ** 0.5),
)


@exercise.solution
def attend(Q, K, V):
    """Return a Tensor: for each query, its mix of the values.

    Q and K are as in `scores`. V has a row for each key, so its
    shape is (..., keys, width).
    """
    return softmax(scores(Q, K)) @ V


@exercise.scenario("attend")
def look_up(queries, keys, values):
    Q, K, V = Tensor(queries), Tensor(keys), Tensor(values)
    out = attend(Q, K, V)
    out.backward()
    return out.data, Q.grad, K.grad, V.grad


look_up.case("a query of 0", queries=[[0]], keys=[[3], [-1]], values=[[10], [50]])
look_up.case("two queries", queries=[[1], [-1]], keys=[[1], [0]], values=[[10, 1], [50, 0]])
look_up.generate(some_items)
look_up.hint("The weights are the softmax of the scores. One `@` then mixes the values.")


@look_up.picture
def _(yours):
    # With one-hot values, the output is the weights themselves.
    keys = Seeded(2).normal(0, 1, (5, 4))
    weights = yours(np.outer([0, 0.5, 1, 2, 4], keys[1]), keys, np.eye(5))[0]
    names = {"rows": ["0", "½B", "B", "2B", "4B"], "columns": "ABCDE", "y": "query", "x": "key"}
    scale = Sequential("weight", 0, 1)
    return [Matrix(weights, **names, scale=scale, title="Your weights, as the query grows")]


@look_up.mistake("The scores are used as weights. Pass them through `softmax` first.")
def _(queries, keys, values):
    Q, K, V = Tensor(queries), Tensor(keys), Tensor(values)
    out = scores(Q, K) @ V
    out.backward()
    return out.data, Q.grad, K.grad, V.grad


@look_up.mistake("No gradient reaches `V`. Multiply by the Tensor `V` itself, and not `V.data`.")
def _(right):
    return *right[:3], 0.0
