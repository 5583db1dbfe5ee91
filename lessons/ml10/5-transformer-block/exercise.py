import numpy as np

from tinkerbook import Exercise, Gallery, Sequential

exercise = Exercise()

Tensor = exercise.builds_on("ml8/array-autograd", "Tensor")
residual = exercise.builds_on("ml9/signal-and-depth", "residual")
causal_attend = exercise.builds_on("ml10/order-and-masks", "causal_attend")


@exercise.given
def linear(x, W):
    """x @ W, as one large product, which is much quicker.

    x is a Tensor of shape (..., inputs), and W is a Tensor of
    shape (inputs, outputs). The result is (..., outputs).
    """
    rows = x.reshape(-1, x.data.shape[-1])
    return (rows @ W).reshape(*x.data.shape[:-1], -1)


@exercise.given
def join_heads(x):
    """The opposite of split_heads."""
    names, _, length, _ = x.data.shape
    return x.swapaxes(1, 2).reshape(names, length, -1)


def some_tokens(rng):
    heads = rng.integer(1, 4)
    width = heads * rng.integer(3 if heads == 1 else 2, 4)
    shape = rng.integer(1, 3), rng.integer(1, 4), width
    return {"tokens": rng.uniform(-2, 2, shape).round(1) * 0.987654321, "heads": heads}


def with_weights(rng):
    case = some_tokens(rng)
    width = case["tokens"].shape[-1]
    shapes = dict.fromkeys("qkvo", (width, width)) | {"up": (width, 3), "down": (3, width)}
    return case | {"weights": {k: rng.uniform(-1, 1, size).round(1) for k, size in shapes.items()}}


@exercise.solution
def split_heads(x, heads):
    """Return a Tensor of shape (names, heads, length, share).

    x is a Tensor of shape (names, length, heads * share). Head 0
    gets the first `share` numbers of each token, and so on.
    """
    names, length, _ = x.data.shape
    return x.reshape(names, length, heads, -1).swapaxes(1, 2)


@exercise.scenario("split_heads")
def split(tokens, heads):
    x = Tensor(tokens)
    out = split_heads(x, heads)
    out.backward(out.data)
    return out.data, x.grad


TWO = [[[1, 2, 3, 4], [8, 6, 7, 5]]]
split.case("two tokens, two heads", tokens=TWO, heads=2)
split.case("one head", tokens=TWO, heads=1)
split.generate(some_tokens)
split.hint("Reshape to (names, length, heads, share) first. Then swap two axes.")
split.mistake(
    "The shape is right, but one reshape mixes up the tokens. Split the last axis, and then swap.",
    lambda right, tokens: (tokens.reshape(right[0].shape), right[1]),
)
split.mistake(
    "The heads' axis must come before the tokens' axis. Use `swapaxes`.",
    lambda right: (right[0].swapaxes(1, 2), right[1]),
)


@split.picture
def _(yours):
    heads = yours(np.tile(np.arange(12.0), (1, 4, 1)), 3)[0][0]
    captions = [f"head {i}" for i in range(len(heads))]
    title = "Your split of 4 tokens with 12 columns"
    return [Gallery(heads, captions=captions, scale=Sequential("column", 0, 11), title=title)]


@exercise.solution
def multi_head(x, p, heads):
    """Return a Tensor like x: masked multi-head self-attention.

    p is a dict of Tensors. Multiply x by p["q"], p["k"] and
    p["v"], split each into heads, and attend. Join the heads,
    and multiply by p["o"].
    """
    Q, K, V = (split_heads(linear(x, p[name]), heads) for name in "qkv")
    return linear(join_heads(causal_attend(Q, K, V)), p["o"])


@exercise.scenario("multi_head")
def attended(tokens, weights, heads):
    x, p = Tensor(tokens), {name: Tensor(w) for name, w in weights.items()}
    out = multi_head(x, p, heads)
    out.backward()
    grads = {name: p[name].grad for name in "qkvo"}
    return out.data, x.grad, grads


EYE = np.eye(4)
PLAIN = {"q": 0 * EYE, "k": EYE, "v": EYE, "o": 10 * EYE, "up": EYE, "down": 2 * EYE}
attended.case("equal scores", tokens=TWO, weights=PLAIN, heads=2)
attended.generate(count=10)(with_weights)
attended.hint('The queries are `split_heads(linear(x, p["q"]), heads)`.')
attended.hint("`causal_attend` handles all the heads at once, as a stack.")
attended.mistake(
    'The last step is missing: multiply the joined heads by `p["o"]`.',
    lambda x, p, heads: join_heads(causal_attend(*(split_heads(x @ p[k], heads) for k in "qkv"))),
)
attended.mistake(
    "That is one wide head. Split Q, K and V before you attend.",
    lambda tokens, weights: attended(tokens, weights, 1),
)


@exercise.solution
def block(x, p, heads):
    """Return a Tensor like x: attention, and then the MLP.

    x is (names, length, width), p is a dict of Tensors, and
    heads is the number of heads. Attention is `multi_head`.
    Each part goes inside `residual`. The MLP multiplies by
    p["up"], applies ReLU, and multiplies by p["down"].
    """
    x = residual(x, lambda z: multi_head(z, p, heads))
    return residual(x, lambda z: linear(linear(z, p["up"]).relu(), p["down"]))


@exercise.scenario("block")
def transformed(tokens, weights, heads):
    x, p = Tensor(tokens), {name: Tensor(w) for name, w in weights.items()}
    out = block(x, p, heads)
    out.backward()
    grads = {name: w.grad for name, w in p.items()}
    return out.data, x.grad, grads


SILENT = PLAIN | {"o": 0 * EYE, "down": 0 * EYE}
transformed.case("both parts add nothing", tokens=TWO, weights=SILENT, heads=2)
transformed.case("equal scores", tokens=TWO, weights=PLAIN, heads=2)
transformed.generate(count=10)(with_weights)
transformed.hint(
    "`residual(x, layer)` returns `x + layer(layer_norm(x))`, so `layer` is a function."
)
transformed.hint("The first half is `x = residual(x, lambda z: multi_head(z, p, heads))`.")
transformed.mistake(
    "The MLP is missing. It follows the attention, in a `residual` of its own.",
    lambda x, p, heads: residual(x, lambda z: multi_head(z, p, heads)),
)


@transformed.mistake(
    "The attention reads `x` itself. It must read what `residual` passes to your function."
)
def _(x, p, heads):
    y = residual(x, lambda _: multi_head(x, p, heads))
    return residual(y, lambda z: (z @ p["up"]).relu() @ p["down"])
