from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

import tinkerbook as tb
from models.distances import circle
from models.optimisers import adam_step, decayed_rate, momentum_step
from tinkerbook import Floats, NotYet, require, show

CURVATURES = np.array([1.0, 36])  # Along the valley and across it, so the stretch is 6.
START = np.array([-4.0, 1])
STEPS = 120
ARRIVED = 0.01 * float(np.linalg.norm(START))
FAR = 1e3
LIMIT = 2 / CURVATURES[1]
NOISE = tb.Seeded(3).normal(0, 1, (STEPS, 2))
CIRCLE = circle((0, 0), 1)[:-1]
METHODS = {"plain": "Plain", "momentum": "Momentum", "adam": "Adam"}


@dataclass(frozen=True)
class Race:
    method: str = tb.choice("Optimiser", METHODS)
    rate: float = tb.slider(r"Learning rate $\eta$", 0.001, 1, start=0.01, log=True)
    beta: float = tb.slider(r"Memory $\beta$", 0, 0.95, step=0.05, start=0.3)
    turned: bool = tb.checkbox("Turn the valley")
    noisy: bool = tb.checkbox("Noisy gradients")
    decay: bool = tb.checkbox("Decay the rate")
    hidden: bool = tb.stored(False)

    @property
    def axes(self) -> Floats:
        """The directions along and across the valley, as rows."""
        return np.array([[1, 1], [-1, 1]]) / np.sqrt(2) if self.turned else np.eye(2)


@lru_cache(maxsize=64)
def path(s: Race) -> Floats:
    """The weights at the start and after each step. It ends early if they diverge."""
    slopes = s.axes.T @ np.diag(CURVATURES) @ s.axes
    w, m, v = START @ s.axes, np.zeros(2), np.zeros(2)
    visited = [w]
    for step in range(STEPS):
        grad = slopes @ w + s.noisy * NOISE[step]
        rate = decayed_rate(s.rate, step, STEPS) if s.decay else s.rate
        if s.method == "adam":
            w, m, v = adam_step(w, grad, m, v, step + 1, rate, s.beta)
        else:
            w, m = momentum_step(w, grad, m, rate, s.beta * (s.method == "momentum"))
        visited.append(w)
        if w @ w > FAR**2:
            break
    return np.array(visited)


def distances(s: Race) -> Floats:
    return np.asarray(np.linalg.norm(path(s), axis=1))


def needed(s: Race) -> int | None:
    """The steps after which the weights stay near the bottom. A brief pass does not count."""
    steps = int(np.flatnonzero(distances(s) > ARRIVED)[-1]) + 1
    return steps if steps <= STEPS - 10 and len(path(s)) > STEPS else None


def outcome(s: Race) -> str:
    if distances(s)[-1] > FAR:
        return "diverges"
    if s.noisy:
        return f"ends within {show(distances(s)[-20:].max(), 2)} of the star"
    return f"arrives in {needed(s)} steps" if needed(s) else "does not arrive"


RIVAL = Race(rate=0.05)
TUNED = Race("momentum", 0.063, 0.6)
HEAVY = replace(RIVAL, method="momentum", beta=0.95)


def view(s: Race) -> list[tb.Part | None]:
    rival = replace(RIVAL, turned=s.turned, noisy=s.noisy)
    mine = path(s)[:2] if s.hidden else path(s)
    result = "is shown for one step" if s.hidden else outcome(s)
    valley = tb.Plot(
        *(
            tb.Polygon(size * CIRCLE / np.sqrt(CURVATURES) @ s.axes, color="red", faint=True)
            for size in (1.5, 4, 7)
        ),
        tb.Line(*path(rival).T, color="grey", width=1, name="plain, at 0.05"),
        tb.Line(*mine.T, color="purple", name="yours"),
        tb.Points(mine[:40], color="purple", small=True),
        tb.Points((0, 0), color="green", shape="star"),
        x=tb.Axis("weight w₁", -5, 5),
        y=tb.Axis("weight w₂", -3.2, 3.2),
        equal=True,
        alt=f"Two paths down a narrow valley. Yours {result}. Plain descent {outcome(rival)}.",
    )
    progress = tb.Plot(
        tb.Rule(y=ARRIVED, color="green", dashed=True),
        tb.Line(np.arange(STEPS + 1), distances(rival), color="grey", width=1),
        tb.Line(np.arange(len(mine)), distances(s)[: len(mine)].clip(1e-4), color="purple"),
        x=tb.Axis("step", 0, STEPS),
        y=tb.Axis("distance left", 0.001, 10, log=True),
        aspect=3,
        alt=f"The distance to the star at each step. Yours {result}.",
    )
    return [valley, tb.Readout("Yours", result, color="purple"), progress]


lab = tb.Lab(Race, view)


def using(s: Race, method: str) -> None:
    require(s.method == method, f"Choose {METHODS[method]} for this one.")
    require(not (s.noisy or s.decay), "Turn the noise and the decay off for this one.")


def within(s: Race, most: int) -> bool | NotYet:
    return (needed(s) or STEPS + 1) <= most or NotYet(f"It {outcome(s)}.")


@lab.task(
    "With momentum, arrive in 25 steps or fewer.",
    hint="Start from a rate near 0.05. Raise β until the path begins to pass the star.",
    solution=[tb.Set(method="momentum", rate=TUNED.rate, beta=TUNED.beta)],
)
def quick_momentum(s: Race) -> bool | NotYet:
    using(s, "momentum")
    return within(s, 25)


@lab.task(
    "Make momentum do harm: at a rate of 0.05, pass the star and need more steps than plain "
    "descent.",
    hint="What stops the weights at the bottom, if the old gradients are hardly forgotten?",
    solution=[tb.Set(method="momentum", rate=0.05, beta=0.95)],
)
def too_much_memory(s: Race) -> bool | NotYet:
    using(s, "momentum")
    require(tb.near(s.rate, RIVAL.rate, 0.001), "Set the rate to 0.05.")
    along_the_valley = path(s) @ s.axes[0]
    require(along_the_valley.max() > ARRIVED, "It never passes the star. Give it more memory.")
    return (needed(s) or STEPS) > (needed(RIVAL) or 0) or NotYet(
        f"It {outcome(s)}, and plain descent {outcome(RIVAL)}."
    )


@lab.task(
    f"Plain descent diverges at any rate above {show(LIMIT, 3)}. Arrive with momentum at a rate "
    "of 0.1.",
    hint="The gradient across the valley changes sign at each step. What makes those cancel?",
    solution=[tb.Set(method="momentum", rate=0.1, beta=0.85)],
)
def past_the_limit(s: Race) -> bool | NotYet:
    using(s, "momentum")
    require(tb.near(s.rate, 0.1, 0.001), "Set the rate to 0.1.")
    return within(s, STEPS)


@lab.task(
    "Find settings with which Adam arrives in 25 steps or fewer, but not if you turn the valley.",
    hint="Adam moves each weight by about the rate, and $w_1$ has 4 units to go. Keep β moderate.",
    solution=[tb.Set(method="adam", rate=0.5, beta=0.5)],
)
def adam_likes_axes(s: Race) -> bool | NotYet:
    using(s, "adam")
    level, turned = replace(s, turned=False), replace(s, turned=True)
    require(bool(within(level, 25)), f"In the level valley, it {outcome(level)}.")
    return not within(turned, 25) or NotYet(f"In the turned valley, it also {outcome(turned)}.")


@lab.task(
    "With noisy gradients, be within 0.5 of the star at step 15, and stay within 0.1 of it for "
    "the last 20 steps.",
    hint="The first needs large steps, and the second needs small ones.",
    solution=[tb.Set(method="momentum", rate=0.05, beta=0.6, noisy=True, decay=True)],
)
def settle(s: Race) -> bool | NotYet:
    require(s.noisy, "Turn the noise on.")
    require(outcome(s) != "diverges", "It diverges.")
    early, late = distances(s)[15], distances(s)[-20:].max()
    require(early < 0.5, f"At step 15 it is still {show(early, 2)} away.")
    return late < 0.1 or NotYet(f"In the last 20 steps it moves as far as {show(late, 2)} away.")


BY_HAND = Race("momentum", 0.1, 0.5, hidden=True)

lab.ask(
    "second_step",
    r"The gradient of $w_1$ is $w_1$ itself, which starts at −4. With momentum, $\eta = 0.1$ and "
    r"$\beta = 0.5$, where is $w_1$ after two steps?",
    hint="After one step the velocity is −4 and $w_1$ is −3.6. Update the velocity first.",
    label="$w_1$ will be",
    start=BY_HAND,
    answer=path(BY_HAND)[2, 0],
    mistakes={
        -3.24: "That is plain descent. The second step also keeps half of the old velocity.",
        -3.0: "The gradient has changed: at the second step it is −3.6.",
    },
    otherwise="Not yet. The new velocity is 0.5 × the old one, plus the new gradient.",
)


def two_gradients(rng: tb.Seeded) -> dict[str, object]:
    return {"old": rng.integer(2, 9), "g": -rng.integer(1, 9), "beta": rng.choice([0.6, 0.8, 0.9])}
