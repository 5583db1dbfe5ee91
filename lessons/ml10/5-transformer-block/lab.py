from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

import numpy as np

import tinkerbook as tb
from models.bigram import BLIND, census_loss
from models.names import encode, listed
from models.transformer import Transformer, load_checkpoint
from tinkerbook import Floats, NotYet, require, show

WEIGHTS = load_checkpoint("name-model.npz")
LOSSES = WEIGHTS.pop("losses")
"""Indexed by whether each of the four heads, the MLP and the skip is there."""
HEADS = "ABCD"
WIDTH = len(WEIGHTS["q"])
BIGRAM, WHOLE = census_loss(), float(LOSSES[1, 1, 1, 1, 1, 1])
NAMES = ["martin", "sophia", "deborah"]


@cache
def maps(name: str) -> Floats:
    return np.asarray(Transformer().run(WEIGHTS, encode(name)[None, :-1])[1][0])


@lru_cache(maxsize=64)
def samples(model: Transformer) -> str:
    return listed(model.write(WEIGHTS, 4, tb.Seeded(1)))


@dataclass(frozen=True)
class OneHead:
    head: str = tb.choice("Head", list(HEADS), start="D")
    name: str = tb.choice("Name", NAMES)


def head_view(s: OneHead) -> list[tb.Part]:
    tokens, weights = "." + s.name, maps(s.name)[HEADS.index(s.head)]
    pairs = zip(tokens, weights.argmax(axis=1), strict=True)
    return [
        tb.Matrix(
            np.where(np.tri(len(tokens)), weights, np.nan),
            rows=tokens,
            columns=tokens,
            y="query",
            x="key",
            scale=tb.Sequential("weight", 0, 1),
            decimals=1,
            alt=f"The largest weights: {', '.join(f'{a} on {tokens[i]}' for a, i in pairs)}.",
        )
    ]


head_lab = tb.Lab(OneHead, head_view)


@dataclass(frozen=True)
class Parts:
    off: frozenset[int] = tb.picks(len(HEADS))
    mlp: bool = tb.checkbox("MLP", start=True)
    skip: bool = tb.checkbox("Skip connection around attention", start=True)

    @property
    def loss(self) -> float:
        there = [*(head not in self.off for head in range(len(HEADS))), self.mlp, self.skip]
        return float(LOSSES[tuple(map(int, there))])


def view(s: Parts) -> list[tb.Part]:
    captions = [f"{name} {'off' if i in s.off else 'on'}" for i, name in enumerate(HEADS)]
    return [
        tb.Gallery(
            maps(NAMES[0]),
            captions=captions,
            colors=["red" if i in s.off else "ink" for i in range(len(HEADS))],
            scale=tb.Sequential("weight", 0, 1),
            size=60,
            picks="off",
            picked=s.off,
            alt=f"The four heads' weights on “{NAMES[0]}”: {', '.join(captions)}.",
        ),
        tb.Plot(
            tb.Bars([s.loss], color="purple", horizontal=True, decimals=2),
            tb.Rule(x=WHOLE, color="green", name="whole"),
            tb.Rule(x=BIGRAM, color="orange", dashed=True, name="bigram"),
            tb.Rule(x=BLIND, color="red", dotted=True, name="blind guess"),
            x=tb.Axis("held-out loss", 0, 4.5),
            y=tb.Axis("", -0.6, 0.6, ticks=[]),
            aspect=3.6,
            alt=f"The loss is {show(s.loss, 2)}. With every part, it is {show(WHOLE, 2)}.",
        ),
        tb.Note(f"It writes: {samples(Transformer(silenced=s.off, mlp=s.mlp, skip=s.skip))}"),
    ]


lab = tb.Lab(Parts, view)


def least_loss(count: int) -> float:
    return min(Parts(frozenset(off)).loss for off in combinations(range(len(HEADS)), count))


def require_heads_off(s: Parts, count: int) -> None:
    require(s.mlp and s.skip, "Keep the MLP and the skip connection on.")
    require(len(s.off) == count, f"Heads that are off: {len(s.off)}. This task needs {count}.")


@lab.task(
    "Switch off just the head in which the n of “martin” looks most at the t.",
    hint="The n is the last query, so read the bottom rows. The t is the third key from the right.",
    solution=[tb.Set(off={3})],
)
def read_a_map(s: Parts) -> bool | NotYet:
    require_heads_off(s, 1)
    on_t = maps(NAMES[0])[:, -1, -3]
    return int(on_t.argmax()) in s.off or NotYet(
        f"In that head, the n gives the t {show(100 * on_t[min(s.off)], 0)}% of its weight."
    )


@lab.task(
    "Switch off two heads, and keep the loss below 2.18.",
    hint="Try each head alone first. Keep the one whose removal raises the loss most.",
    solution=[tb.Set(off={1, 3})],
)
def best_pair(s: Parts) -> bool | NotYet:
    require_heads_off(s, 2)
    return s.loss < 2.18 or NotYet(f"Without these two, the loss is {show(s.loss, 2)}.")


@lab.task(
    "Make the model unable to tell “mar” from “tur”, with a loss below 2.5.",
    hint="Which is the only part that carries anything from one token to another?",
    solution=[tb.Set(off={0, 1, 2, 3})],
)
def no_context(s: Parts) -> bool | NotYet:
    require(len(s.off) == len(HEADS), "Something still carries the earlier letters to the r.")
    return s.loss < 2.5 or NotYet(f"It cannot tell them apart, but the loss is {show(s.loss, 2)}.")


@lab.task(
    "Do the most harm that you can without taking away any parameters.",
    hint="Each head and the MLP have weights of their own. What has none?",
    solution=[tb.Set(skip=False)],
)
def no_skip(s: Parts) -> bool | NotYet:
    require(not s.off and s.mlp, "That takes parameters away.")
    return not s.skip or NotYet("The model is still whole.")


lab.ask(
    "count_attention",
    f"Rebuild this model with 8 heads, at the same width of {WIDTH}. How many parameters do its "
    "four attention matrices have in all?",
    hint="How wide is each head's share of $W_q$ now?",
    label="Parameters",
    start={},
    answer=4 * WIDTH**2,
    mistakes={
        32 * WIDTH**2: "The heads share the width. Each does not get all of it.",
        8 * WIDTH**2: "Twice as many heads are each half as wide.",
        3 * WIDTH**2: "Count the output matrix too.",
    },
)


def a_block(rng: tb.Seeded) -> dict[str, object]:
    return {"heads": rng.choice([2, 4, 8]), "width": rng.choice([48, 96, 160])}
