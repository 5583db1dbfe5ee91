import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points

exercise = Exercise()
Tensor = exercise.builds_on("ml8/array-autograd", "Tensor")


@exercise.solution
def decay_step(w, grad, rate, decay):
    """Return w after one step of descent with weight decay.

    w and grad are arrays of one shape, and decay is lambda.
    Shrink the old w, and then take the usual step.
    """
    return (1 - rate * decay) * w - rate * grad


decay_step.case("no gradient", w=[10, -20], grad=[0, 0], rate=0.1, decay=0.5)
decay_step.case("no decay", w=[10, -20], grad=[4, 4], rate=0.1, decay=0)
decay_step.case("they balance", w=[10], grad=[-5], rate=0.1, decay=0.5)
decay_step.hint(r"The old weights are multiplied by $1 - \eta\lambda$.")


@decay_step.generate
def _(rng):
    shape, unit = rng.choice([(1,), (4,), (2, 3)]), rng.choice([1.0, 0.123457, 1e-6, 1e4])
    w, grad = (rng.integers(-9, 10, shape) * unit for _ in range(2))
    settings = {"rate": rng.choice([0.003, 0.1, 0.7]), "decay": rng.choice([1e-4, 0.03, 1])}
    return {"w": w, "grad": grad, **settings}


decay_step.mistake(
    "The share that is lost is `rate * decay`, and not `decay` alone.",
    lambda w, grad, rate, decay: (1 - decay) * w - rate * grad,
)
decay_step.mistake(
    "That shrinks the step too. Shrink only the old `w`.",
    lambda w, grad, rate, decay: (1 - rate * decay) * (w - rate * grad),
)
decay_step.mistake(
    "That makes the weights grow. Subtract `rate * decay` from 1.",
    lambda w, grad, rate, decay: decay_step(w, grad, rate, -decay),
)


@exercise.solution
def dropout(x, noise, p, training):
    """Return a Tensor: x after dropout, with p from 0 to below 1.

    x is a Tensor. noise is an array of its shape, from 0 to 1.
    In training, a cell becomes 0 if its noise is below p, and
    the others are rescaled. Otherwise x is returned unchanged.
    """
    if not training:
        return x
    return x * ((noise >= p) / (1 - p))


@exercise.scenario("dropout")
def dropped(table, noise, p, training, grad):
    x = Tensor(table)
    out = dropout(x, noise, p, training)
    out.backward(grad)
    return out.data, x.grad


ROW = {"table": [3, 6, -9], "noise": [0.1, 0.9, 0.4], "grad": [1, 1, 3]}
dropped.case("one is dropped", **ROW, p=0.25, training=True)
dropped.case("predicting", **ROW, p=0.25, training=False)
dropped.case("noise that equals p", table=[4], noise=[0.5], p=0.5, training=True, grad=[1])
dropped.case(
    "noise a hair below p", table=[4], noise=[0.499999999999], p=0.5, training=True, grad=[1]
)
dropped.hint("`noise >= p` is True for each cell that stays, and True counts as 1.")
dropped.hint("Multiply `x` by that array, and divide the result by `1 - p`.")


@dropped.generate
def _(rng):
    shape = rng.choice([(3,), (2, 3), (2, 1, 2)])
    return {
        "table": rng.integers(-9, 10, shape) * rng.choice([1.0, 0.123457, 1e4]),
        "noise": rng.uniform(0, 1, shape).round(2),
        "p": rng.choice([0, 0.1, 0.3, 0.8]),
        "training": rng.choice([True, True, True, False]),
        "grad": rng.integers(-9, 10, shape) / 2,
    }


dropped.mistake(
    "The cells that stay are not rescaled. Divide them by `1 - p`.",
    lambda x, noise, p, training: x * (noise >= p) if training else x,
)
dropped.mistake(
    "`p` is the share that is dropped. A cell stays if its noise is `p` or more.",
    lambda x, noise, p, training: x * ((noise < p) / (1 - p)) if training else x,
)
dropped.mistake(
    "A cell whose noise equals `p` stays: use `>=`.",
    lambda x, noise, p, training: x * ((noise > p) / (1 - p)) if training else x,
)
dropped.mistake(
    "Dropout must do nothing when `training` is False.",
    lambda x, noise, p, training: dropout(x, noise, p, True),
)
dropped.mistake(
    "No gradient passes through `dropout`. Multiply the Tensor `x` itself, and not `x.data`.",
    lambda x, noise, p, training: Tensor(dropout(x, noise, p, True).data) if training else x,
)


@exercise.solution(indices=True)
def early_stop(losses, patience):
    """Return the index of the check whose weights are kept.

    losses holds one validation loss or more, in order. Stop at
    the end, or after patience checks in a row with no new best.
    A tie is not a new best. patience is at least 1.
    """
    best = 0
    for i, loss in enumerate(losses):
        if loss < losses[best]:
            best = i
        if i - best == patience:
            break
    return best


BUMPY = [9, 6, 7, 5, 6, 8, 4]
early_stop.case("no patience for a rise", losses=BUMPY, patience=1)
early_stop.case("one rise is allowed", losses=BUMPY, patience=2)
early_stop.case("it never stops", losses=BUMPY, patience=3)
early_stop.case("a tie", losses=[5, 3, 3, 4, 1], patience=2)
early_stop.case("falling, but no new best", losses=[2, 9, 8, 7, 1], patience=3)
early_stop.case("the count starts again", losses=[9, 10, 8, 9, 7, 8, 6], patience=2)
early_stop.case("a new best, by a hair", losses=[2, 1.999999999999, 3], patience=1)
early_stop.case("a loss of 0", losses=[1, 0, 2, 3], patience=2)
early_stop.hint("Keep the index of the best loss so far. How many checks ago was that?")


@early_stop.generate(count=30)
def _(rng):
    count = rng.integer(1, 11)
    losses = (rng.integers(10, 15, count) - np.arange(count) // 2) * rng.choice([1.0, 1e-7, 1e3])
    return {"losses": losses, "patience": rng.integer(1, 5)}


@early_stop.picture
def _(yours):
    losses = np.array([9, 7, 7.4, 5.8, 5, 5.3, 5.2, 4.4, 4.8, 4.7, 5.1, 5.5, 5.4, 6.1])
    kept = [int(yours(losses.copy(), patience)) for patience in (1, 2, 3)]
    labels = [f"patience {patience}" for patience in (1, 2, 3)]
    plot = Plot(
        Line(range(len(losses)), losses, color="orange"),
        Points(kept, losses[kept], labels=labels, color="purple"),
        x=Axis("check"),
        y=Axis("validation loss", 3, 10),
        aspect=2.2,
        alt=f"With a patience of 1, 2 and 3, your function keeps the checks {kept}.",
    )
    return [plot]


early_stop.mistake(
    "That is the lowest loss of all. Training may have stopped before it.",
    lambda losses: int(np.argmin(losses)),
)
early_stop.mistake(
    "That is where training stops. Return the best check before it.",
    lambda right, losses, patience: min(right + patience, len(losses) - 1),
)
early_stop.mistake(
    "That waits one check too long. Stop as soon as the count equals `patience`.",
    lambda losses, patience: early_stop(losses, patience + 1),
)
early_stop.mistake(
    "A tie is not a new best. Use `<`.",
    lambda losses, patience: early_stop(losses * (1 - 1e-9 * np.arange(len(losses))), patience),
)
