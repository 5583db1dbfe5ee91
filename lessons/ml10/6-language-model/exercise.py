# ruff: noqa: PTH123
import numpy as np

from models.names import split_names
from tinkerbook import Exercise, Note, Readout

exercise = Exercise()

Tensor, cross_entropy = exercise.builds_on("ml8/array-autograd", "Tensor", "cross_entropy")
Adam, decayed_rate = exercise.builds_on("ml9/momentum-and-adam", "Adam", "decayed_rate")
layer_norm = exercise.builds_on("ml9/signal-and-depth", "layer_norm")
encode, draw = exercise.builds_on("ml10/next-letter", "encode", "draw")
softmax = exercise.builds_on("ml10/soft-lookup", "softmax")
with_positions = exercise.builds_on("ml10/order-and-masks", "with_positions")
block, linear = exercise.builds_on("ml10/transformer-block", "block", "linear")
exercise.hold_out("names.txt", slice(0, None, 10))

LETTERS = ".abcdefghijklmnopqrstuvwxyz"


@exercise.given
def load_names():
    """Names to train on, and a tenth that you can validate on."""
    with open("names.txt", encoding="utf-8") as file:
        names = file.read().split()
    return [n for i, n in enumerate(names) if i % 10], names[::10]


@exercise.given
def new_model(width=32):
    """p: a dict of random Tensors. The width is a multiple of 4."""
    rng = np.random.RandomState(0)
    shapes = dict.fromkeys("qkvo", (width, width))
    shapes |= {"up": (width, 2 * width), "down": (2 * width, width)}
    shapes |= {"out": (width, 27)}
    p = {k: rng.normal(0, 0.1, size) for k, size in shapes.items()}
    p["letters"] = rng.normal(0, 0.5, (27, width))
    p["places"] = rng.normal(0, 0.5, (12, width))
    return {name: Tensor(w) for name, w in p.items()}


@exercise.given
def by_length(names):
    """For each length, an array with a row of ids for each name."""
    groups = {}
    for name in names:
        groups.setdefault(len(name), []).append(encode(name))
    return {n: np.array(rows) for n, rows in groups.items()}


@exercise.given
def batches(names, steps, size=32):
    """A list of `steps` arrays of ids, from a list of names.

    Each has `size` rows, for random names of one length.
    """
    rng, groups = np.random.RandomState(0), by_length(names)
    chosen = rng.randint(len(names), size=steps)
    pools = [groups[len(names[i])] for i in chosen]
    return [rows[rng.randint(len(rows), size=size)] for rows in pools]


@exercise.solution
def forward(p, ids):
    """Return a Tensor of scores, of shape (names, length, 27).

    p is from new_model, and the array ids is (names, length).
    Embed ids with p["letters"] and p["places"]. Apply one block
    with 4 heads, then layer_norm, and multiply by p["out"].
    """
    x = with_positions(p["letters"], p["places"], ids)
    return linear(layer_norm(block(x, p, 4)), p["out"])


def some_ids(rng):
    ids = rng.integers(1, 27, (rng.integer(1, 4), rng.integer(3, 7)))
    ids[:, [0, -1]] = 0
    return {"ids": ids}


@exercise.scenario("forward")
def scores_for(ids):
    p = new_model(width=8)
    scores = forward(p, ids)
    scores.backward()
    return scores.data, p["places"].grad, p["out"].grad[0]


scores_for.case("the dot and a", ids=[[0, 1]])
scores_for.generate(count=4)(some_ids)
scores_for.hint("Call `with_positions`, `block`, `layer_norm` and `linear`, in that order.")


@scores_for.mistake("The last `layer_norm` is missing. It comes between the block and the output.")
def _(p, ids):
    return linear(block(with_positions(p["letters"], p["places"], ids), p, 4), p["out"])


@exercise.solution
def next_token_loss(p, ids):
    """Return a Tensor: the mean cross-entropy of the next token.

    Each row of the array ids is a name, with a dot at each end.
    The model reads all but the last id, and at each place its
    target is the id that follows.
    """
    scores = forward(p, ids[:, :-1])
    return cross_entropy(scores.reshape(-1, 27), ids[:, 1:].ravel())


@exercise.scenario("next_token_loss")
def loss_for(ids):
    p = new_model(width=8)
    loss = next_token_loss(p, ids)
    loss.backward()
    return loss.data, p["out"].grad[0]


loss_for.case("ada", ids=[[0, 1, 4, 1, 0]])
loss_for.generate(count=4)(some_ids)
loss_for.hint("The inputs are `ids[:, :-1]`, and the targets are `ids[:, 1:]`.")
loss_for.hint(
    "`cross_entropy` needs rows: `.reshape(-1, 27)` the scores, and `.ravel()` the targets."
)


@loss_for.mistake("Each token is its own target, so the model would learn to copy. Shift by one.")
def _(p, ids):
    return cross_entropy(forward(p, ids[:, :-1]).reshape(-1, 27), ids[:, :-1].ravel())


@exercise.solution
def generate(p, spins, temperature):
    """Return a new name, as a string with no dots.

    Start from the id 0. For each spin, divide the scores of the
    last place by the temperature, apply softmax, and draw an id.
    Stop at the id 0, or when the spins (12 at most) run out.
    Your softmax takes a Tensor, and your draw takes an array.
    """
    ids = [0]
    for spin in spins:
        last = forward(p, np.array([ids])).data[0, -1]
        chosen = draw(softmax(Tensor(last / temperature)).data, spin)
        if chosen == 0:
            break
        ids.append(chosen)
    return "".join(LETTERS[i] for i in ids[1:])


@exercise.scenario("generate")
def written(spins, temperature):
    return generate(new_model(width=8), spins, temperature)


written.case("the spins run out", spins=[0.5, 0.1, 0.9], temperature=1)
written.case("a dot ends the name", spins=[0.5, 0.001, 0.9], temperature=1)
written.case("a low temperature", spins=[0.3, 0.7, 0.5], temperature=0.1)
written.case("a dot at once", spins=[0.001, 0.5], temperature=1)
written.case("all 12 spins", spins=[0.2, 0.5, 0.8] * 4, temperature=1)
written.hint("The last place's scores are `forward(p, np.array([ids])).data[0, -1]`.")
written.hint("`softmax(Tensor(last / temperature)).data` is the wheel for `draw`.")
written.mistake("The temperature is not used.", lambda spins: written(spins, 1))
written.mistake(
    "Divide the scores by the temperature. You multiplied.",
    lambda spins, temperature: written(spins, 1 / temperature),
)


@written.generate(count=8)
def _(rng):
    spins = rng.uniform(0, 1, rng.integer(1, 9)).round(2)
    return {"spins": spins, "temperature": rng.choice([0.1, 0.3, 2])}


@exercise.given
def held_out_loss(p, names):
    """The model p's mean loss over every token of these names."""
    groups = by_length(names).values()
    losses = [float(next_token_loss(p, ids).data) for ids in groups]
    return np.average(losses, weights=[g[:, 1:].size for g in groups])


@exercise.solution
def train(p, names):
    """Train p in place, and yield each step's loss as a float.

    Use Adam on batches(names, steps). You choose the number of
    steps and the learning rate. Learn from no other names.
    """
    steps, optimiser = 700, Adam(p)
    for step, ids in enumerate(batches(names, steps)):
        loss = next_token_loss(p, ids)
        loss.backward()
        optimiser.step(decayed_rate(0.01, step, steps))
        yield float(loss.data)


def mean_loss(p, names):
    """The score does not use held_out_loss, which the student can edit."""
    total = 0
    for length in sorted(set(map(len, names))):
        ids = np.array([encode(name) for name in names if len(name) == length])
        total += float(next_token_loss(p, ids).data) * ids[:, 1:].size
    return total / sum(len(name) + 1 for name in names)


@exercise.project("train")
def language_model(unseen):
    training, p = load_names()[0], new_model()
    yield from train(p, training)
    spins = np.random.RandomState(1).rand(20, 11)
    names = [generate(p, row, 0.8) for row in spins]
    return {"loss": mean_loss(p, unseen), "names": names, "training": training}


language_model.case("517 names that it has not seen", unseen=list(split_names()[1]))
language_model.hint(
    "Make one `Adam(p)`. For each batch: the loss, `backward`, a step, and `yield`."
)
language_model.hint("Try 700 steps, with the rate `decayed_rate(0.01, step, steps)`.")


# The bar is nine tenths of the bigram model's held-out loss.
@language_model.score("held-out loss", beat=2.114, lower=True)
def _(result):
    return result["loss"]


@language_model.picture
def _(yours, result):
    training = set(result["training"])
    names = [str(name) for name in result["names"]]
    new = [name for name in names if name and name not in training]
    copied = [name for name in names if name in training]
    return [
        Readout("Perplexity", np.exp(result["loss"]), decimals=1),
        Readout("Copied from training", f"{len(copied)} of {len(names)}"),
        Note(f"New: {', '.join(new) or 'none'}"),
        Note(f"Copied: {', '.join(copied) or 'none'}"),
    ]


@exercise.main
def main():
    training, held_out = load_names()
    p = new_model()
    for step, loss in enumerate(train(p, training)):
        if step % 100 == 0:
            print(f"step {step}: loss {loss:.3f}")
    print(f"held-out loss {held_out_loss(p, held_out):.3f}")
    for spins in np.random.rand(20, 11):
        name = generate(p, spins, 0.8)
        print(name, "(copied)" if name in training else "(new)")
