import numpy as np

from tinkerbook import Axis, Exercise, Line, Plot, Points

exercise = Exercise()


def arrays(rng, *names):
    shape = rng.choice([(1,), (3,), (2, 2), (2, 1, 2)])
    unit = rng.choice([1, 1, 0.123457, 1e-6, 1e4])
    return {name: rng.integers(-9, 10, shape) * float(unit) for name in names}


def valley_plot(step, memory, right):
    """Forty steps down the lesson's valley, by the student's rule and by the right one."""

    def walk(rule):
        path, kept = [np.array([-4.0, 1])], memory
        for t in range(1, 41):
            w, *kept = step(rule, path[-1].copy(), path[-1] * [1, 36], kept, t)
            path.append(np.array(w))
        return np.array(path)

    def draw(yours):
        theirs, expected = walk(yours), walk(right)
        likeness = "lies on" if np.allclose(theirs, expected) else "departs from"
        plot = Plot(
            Line(*expected.T, name="expected", color="grey", faint=True, width=7),
            Line(*theirs.T, name="your function", color="purple"),
            Points((0, 0), color="green", shape="star"),
            x=Axis("weight w₁", -4.5, 1.5),
            y=Axis("weight w₂", -1.2, 1.2),
            aspect=2.4,
            alt=f"Your path down the valley {likeness} the expected one.",
        )
        return [plot]

    return draw


@exercise.solution
def momentum_step(w, grad, velocity, rate, beta=0.9):
    """Return (new w, new velocity) after one step of momentum.

    w, grad and velocity are arrays of one shape. The velocity
    keeps beta of its old value, and gains the whole of grad.
    """
    velocity = beta * velocity + grad
    return w - rate * velocity, velocity


momentum_step.case("the first step", w=[1, 2], grad=[4, -2], velocity=[0, 0], rate=0.5)
momentum_step.case("the same gradient again", w=[1], grad=[4], velocity=[4], rate=0.5, beta=0.5)
momentum_step.case("at the bottom, still moving", w=[0], grad=[0], velocity=[10], rate=0.1)
momentum_step.hint("Update the velocity first. Then step against the *new* velocity.")


@momentum_step.generate
def _(rng):
    beta = rng.choice([{}, {"beta": 0}, {"beta": 0.5}, {"beta": 0.99}])
    return {**arrays(rng, "w", "grad", "velocity"), "rate": rng.choice([0.003, 0.1, 2]), **beta}


@momentum_step.picture
def _(yours):
    def step(rule, w, grad, kept, t):
        return rule(w, grad, *np.array(kept), 0.05, 0.6)

    return valley_plot(step, np.zeros((1, 2)), momentum_step)(yours)


momentum_step.mistake(
    "The step uses the old velocity. Update the velocity first.",
    lambda right, w, velocity, rate: (w - rate * velocity, right[1]),
)
momentum_step.mistake(
    "The step uses `grad`, so the velocity has no effect. Step against the velocity.",
    lambda right, w, grad, rate: (w - rate * grad, right[1]),
)
momentum_step.mistake(
    "That goes uphill. Subtract the step from `w`.",
    lambda right, w: (2 * w - right[0], right[1]),
)
momentum_step.mistake(
    "That is a running mean, as in Adam. This velocity gains the whole of `grad`.",
    lambda w, grad, velocity, rate, beta: momentum_step(w, (1 - beta) * grad, velocity, rate, beta),
)


@exercise.solution
def adam_step(w, grad, m, v, t, rate, beta1=0.9, beta2=0.999):
    """Return (new w, new m, new v) after step t of Adam.

    w, grad, m and v are arrays of one shape, and t counts from 1.
    Correct m and v for the step, but return them uncorrected.
    Add 1e-8 to the divisor, after taking its square root.
    """
    m = beta1 * m + (1 - beta1) * grad
    v = beta2 * v + (1 - beta2) * grad**2
    m_hat = m / (1 - beta1**t)
    v_hat = v / (1 - beta2**t)
    return w - rate * m_hat / (np.sqrt(v_hat) + 1e-8), m, v


FRESH = {"m": [0, 0], "v": [0, 0], "t": 1, "rate": 0.1}
adam_step.case("a large and a small gradient", w=[1, 1], grad=[100, -0.01], **FRESH)
adam_step.case("a gradient of 0", w=[1, 1], grad=[0, 2], **FRESH)
adam_step.case("step 2", w=[1], grad=[4], m=[1], v=[2], t=2, rate=1, beta1=0.5, beta2=0.5)
adam_step.hint("Update `m` with `grad` and `v` with `grad**2`. Each has its own beta.")
adam_step.hint(r"Give $\hat m$ and $\hat v$ their own names, so that `m` and `v` stay unchanged.")


@adam_step.generate
def _(rng):
    drawn = arrays(rng, "w", "grad", "m", "v")
    betas = rng.choice([{}, {}, {"beta1": 0, "beta2": 0.9}, {"beta1": 0.5, "beta2": 0.99}])
    drawn["v"] = drawn["v"] ** 2 + drawn["m"] ** 2
    return {**drawn, "t": rng.choice([1, 2, 7, 500]), "rate": rng.choice([0.003, 0.1, 2]), **betas}


@adam_step.picture
def _(yours):
    def step(rule, w, grad, kept, t):
        return rule(w, grad, *np.array(kept), t, 0.3)

    return valley_plot(step, np.zeros((2, 2)), adam_step)(yours)


def corrected(right, t, beta1, beta2):
    return right[1] / (1 - beta1**t), right[2] / (1 - beta2**t)


def with_step(size):
    """A wrong Adam, whose step is `size` of the corrected means."""
    return lambda right, w, t, rate, beta1, beta2: (
        w - rate * size(*corrected(right, t, beta1, beta2)),
        *right[1:],
    )


adam_step.mistake(
    "The step uses `m` and `v` uncorrected. Divide each by 1 minus its beta to the power `t`.",
    lambda right, w, rate: (w - rate * right[1] / (np.sqrt(right[2]) + 1e-8), *right[1:]),
)
adam_step.mistake(
    "You return the corrected means, so the next step would correct them twice.",
    lambda right, t, beta1, beta2: (right[0], *corrected(right, t, beta1, beta2)),
)
adam_step.mistake(
    "The 1e-8 is inside the square root. Add it afterwards.",
    with_step(lambda m, v: m / np.sqrt(v + 1e-8)),
)
adam_step.mistake(
    "The square root is missing: `v` is a mean of squares.", with_step(lambda m, v: m / (v + 1e-8))
)
adam_step.mistake(
    "Add 1e-8 to the divisor, or a gradient of 0 gives 0 / 0.",
    with_step(lambda m, v: m / np.sqrt(v)),
)


@exercise.solution
def decayed_rate(rate, step, steps):
    """Return the learning rate at this step, by cosine decay.

    It is rate at step 0, and 0 when step equals steps.
    """
    return rate * (1 + np.cos(np.pi * step / steps)) / 2


decayed_rate.case("the start", rate=0.1, step=0, steps=100)
decayed_rate.case("a third of the way", rate=1, step=10, steps=30)
decayed_rate.case("the end", rate=0.1, step=100, steps=100)
decayed_rate.hint(r"`np.cos` falls from 1 to −1 as its angle goes from 0 to `np.pi`.")


@decayed_rate.generate
def _(rng):
    steps = rng.choice([1, 7, 50, 3000])
    return {"rate": rng.choice([1e-4, 0.03, 2]), "step": rng.integer(0, steps + 1), "steps": steps}


decayed_rate.mistake("1 + cos starts at 2, so halve it.", lambda right: 2 * right)
decayed_rate.mistake(
    "That falls in a straight line. Use the cosine.",
    lambda rate, step, steps: rate * (1 - step / steps),
)
decayed_rate.mistake(
    "The angle must reach π at the last step. Multiply it by `np.pi`.",
    lambda rate, step, steps: rate * (1 + np.cos(step / steps)) / 2,
)


@exercise.given
class Adam:
    """Keeps m and v for params, a dict of Tensors."""

    def __init__(self, params):
        self.params, self.t = params, 0
        self.m = {k: np.zeros_like(p.data) for k, p in params.items()}
        self.v = {k: np.zeros_like(p.data) for k, p in params.items()}

    def step(self, rate):
        """Move each Tensor, by its .grad and this learning rate."""
        self.t += 1
        for k, p in self.params.items():
            old = p.data, p.grad, self.m[k], self.v[k]
            p.data, self.m[k], self.v[k] = adam_step(*old, self.t, rate)


@exercise.scenario("Adam")
def steps_of_adam(w, b, grads):
    class Parameter:
        """It stands in for a Tensor."""

    params = {"w": Parameter(), "b": Parameter()}
    params["w"].data, params["b"].data = w, b
    adam = Adam(params)
    for step, grad in enumerate(grads):
        params["w"].grad, params["b"].grad = grad, grad[:1] - 1
        adam.step(0.1 / (step + 1))
    return params["w"].data, params["b"].data


steps_of_adam.case("two steps", w=[1, 1], b=[0], grads=[[4, -2], [2, 3]])


@steps_of_adam.generate(count=4)
def _(rng):
    grads = rng.uniform(-9, 9, (rng.choice([3, 12, 40]), 2)).round(1)
    return {"w": rng.uniform(-1, 1, 2).round(2), "b": np.zeros(1), "grads": grads}
