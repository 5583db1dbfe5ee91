from dataclasses import dataclass, replace
from functools import cache

import numpy as np

import tinkerbook as tb
from models.bigram import BLIND, census_loss
from models.names import listed, split_names
from models.transformer import Transformer, Weights, first_weights, no_moments
from tinkerbook import NotYet, require, show

TRAINING, HELD_OUT = split_names()
BIGRAM = census_loss()
MODEL, COUNT = Transformer(heads=2), 50
FIRST = first_weights(16, tb.Seeded(0))
ZEROS = no_moments(FIRST)[0]
SETS = {"all": TRAINING, "few": TRAINING[::232][:20]}


@cache
def known(data: str) -> frozenset[str]:
    return frozenset(SETS[data])


def learn(s: "Writer") -> tuple["Writer", float]:
    weights, (m, v), loss = MODEL.step(s.weights, (s.m, s.v), SETS[s.data], s.run.steps + 1, 0.01)
    return replace(s, weights=weights, m=m, v=v, written=""), loss


@dataclass(frozen=True)
class Writer:
    run: tb.Run = tb.training(learn, most=600, restart_on=["data"])
    data: str = tb.choice("Train on", {"all": "All the names", "few": "20 names"})
    temperature: float = tb.slider("Temperature", 0.1, 2, step=0.1, start=1)
    weights: Weights = tb.stored(FIRST)
    m: Weights = tb.stored(ZEROS)
    v: Weights = tb.stored(ZEROS)
    written: str = tb.stored("")
    written_at: float | None = tb.stored(None)
    held_out_loss: float = tb.stored(0.0)

    @property
    def names(self) -> list[str]:
        return self.written.split(",") if self.written and self.run.steps else []

    @property
    def copied(self) -> int:
        return sum(name in known(self.data) for name in self.names)


def view(s: Writer) -> list[tb.Part]:
    curve = s.run.plot(
        tb.Rule(y=BIGRAM, color="orange", dashed=True, name="bigram, held out"),
        y=tb.Axis("training loss", 0, 3.5),
    )
    if not s.names:
        return [curve, tb.Note("Train, and then press “Write and test”.")]
    shown = [name + "*" * (name in known(s.data)) for name in s.names[:8]]
    earlier = "" if s.written_at in (None, s.temperature) else f"At temperature {s.written_at:g}: "
    return [
        curve,
        tb.Readout("Held-out loss", s.held_out_loss, decimals=2),
        tb.Readout("Copied*", f"{s.copied} of {COUNT}"),
        tb.Readout("Different", len(set(s.names))),
        tb.Note(earlier + listed(shown) + "…"),
    ]


lab = tb.Lab(Writer, view)


@lab.button("Write and test")
def write(s: Writer) -> Writer:
    if not s.run.steps:
        return s
    names = MODEL.write(s.weights, COUNT, tb.Seeded(s.run.steps), s.temperature)
    loss = MODEL.loss(s.weights, HELD_OUT)
    return replace(s, written=",".join(names), written_at=s.temperature, held_out_loss=loss)


def require_names(s: Writer) -> None:
    require(bool(s.names), "Train, and then press “Write and test”.")


def beats_bigram(s: Writer) -> bool | NotYet:
    require_names(s)
    return s.held_out_loss < BIGRAM or NotYet(
        f"The held-out loss is {show(s.held_out_loss, 2)}, and the bigram's is {show(BIGRAM, 2)}."
    )


def copies(s: Writer, least: int) -> bool | NotYet:
    return s.copied >= least or NotYet(f"{s.copied} of the {COUNT} are copied.")


@lab.task(
    "Train a model that beats the bigram model on held-out names.",
    hint="Train on all the names for a few hundred steps. Then write and test.",
    solution=[tb.Train(200), tb.Press("write")],
)
def beat_the_bigram(s: Writer) -> bool | NotYet:
    return beats_bigram(s)


@lab.task(
    "Train on all the names to step 600. Then make at least 20 of its 50 names copies.",
    hint="Its most probable names tend to be real ones. Change the temperature, and write again.",
    solution=[tb.Train(600), tb.Set(temperature=0.2), tb.Press("write")],
)
def play_safe(s: Writer) -> bool | NotYet:
    # Earlier in training, the most probable names are often not real ones at any temperature.
    require(s.run.steps >= 600, f"Train to step 600. This is step {s.run.steps}.")
    return beats_bigram(s) and copies(s, 20)


@lab.task(
    "Make a model that writes 40 real names or more, yet tests worse than a blind guess.",
    hint="A blind guess has a loss of 3.3. What can a model do with very few names?",
    solution=[tb.Set(data="few", temperature=0.3), tb.Train(200), tb.Press("write")],
)
def recite(s: Writer) -> bool | NotYet:
    require_names(s)
    loss = show(s.held_out_loss, 2)
    require(s.held_out_loss > BLIND, f"Its held-out loss is {loss}, which beats a blind guess.")
    return copies(s, 40)


@lab.task(
    "Make that reciting model look inventive: at least 45 different names, and at most 5 copies.",
    hint="New is easy. Flatten the wheel, write again, and read what you get.",
    solution=[tb.Set(data="few", temperature=2), tb.Train(200), tb.Press("write")],
)
def babble(s: Writer) -> bool | NotYet:
    require_names(s)
    # An untrained model is bad and inventive too, but it has memorised nothing to hide.
    has_memorised = s.data == "few" and MODEL.loss(s.weights, SETS["few"]) < BLIND / 2
    require(has_memorised, "Train on the 20 names until the model has memorised them.")
    require(s.held_out_loss > BLIND, "Train on, until it is worse than a blind guess.")
    require(s.copied <= 5, f"{s.copied} of the {COUNT} are copied.")
    return len(set(s.names)) >= 45 or NotYet(f"Only {len(set(s.names))} are different.")


lab.ask(
    "lowest_loss",
    "A model trains on just “ann” and “amy”, equally often. What is the lowest mean training loss "
    "that it can approach, to three decimals?",
    hint="Each name has four steps, with the closing dot. At how many is there any doubt?",
    label="The loss is",
    start={},
    answer=np.log(2) / 4,
    mistakes={
        0: "After a, even a perfect model cannot know which name this is.",
        np.log(2): "That is the loss of one step. Take the mean over all four.",
        np.log(2) / 3: "The closing dot is a step too.",
    },
)


def two_losses(rng: tb.Seeded) -> dict[str, object]:
    return {"before": rng.integer(24, 33) / 10, "gain": rng.integer(3, 9) / 10}
